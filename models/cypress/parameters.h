#pragma once

#include "models/chip.h"
#include "models/cycles.h"

namespace halfwave::cypress {

// Two wavefronts take turns on a SIMD, so each issues a bundle every other turn.
inline constexpr unsigned kAlternatingWaves = 2;

// The chip file, checked. See models/gpus/evergreen.json for the sources.
struct Parameters {
  explicit Parameters(const Chip& chip);

  Cycles bundle_latency() const { return bundle * kAlternatingWaves; }
  // Multiply-adds in all five slots.
  double PeakFlops() const;

  double clock_hertz;
  uint32_t simds;
  uint32_t shader_engines;
  double dispatch_cycles;  // Between two new wavefronts, chip-wide.
  Cycles bundle;
  Cycles clause_switch;
  Cycles control;
  uint32_t line_bytes;
  uint32_t lds_banks;
  uint32_t gds_banks;
  Cycles gds_latency;
  Cycles fetch;  // For the addresses of one wavefront.
  // For a quarter of a wavefront on the export path of one shader engine.
  uint32_t export_bytes_per_cycle;
  uint32_t scattered_export_cycles;
  uint32_t atomic_export_cycles;
};

}  // namespace halfwave::cypress
