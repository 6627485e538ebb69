#pragma once

#include "models/chip.h"

namespace halfwave::rdna2 {

// Of the colour block of one shader array.
struct ColourBlockRates {
  explicit ColourBlockRates(const Chip& chip)
      : pixels_per_cycle(chip.Number("colour_block.pixels_per_cycle", 0.25, 1024)),
        bytes_per_cycle(chip.Number("colour_block.bytes_per_cycle", 0.25, 1024)),
        resolve_samples_per_cycle(chip.Number("colour_block.resolve_samples_per_cycle", 0.25, 1024)),
        write_bytes(chip.Integer("colour_block.write_bytes", 1, 256)),
        bytes_per_clear_key(chip.Integer("colour_block.bytes_per_clear_key", 1, 1 << 16)) {}

  double pixels_per_cycle;
  double bytes_per_cycle;
  double resolve_samples_per_cycle;
  uint32_t write_bytes;
  uint32_t bytes_per_clear_key;
};

}  // namespace halfwave::rdna2
