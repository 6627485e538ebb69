#pragma once

// From the address registers of one row to its texels.

#include "sim/rdna2/images/descriptors.h"
#include "sim/rdna2/images/footprint.h"

namespace halfwave::rdna2 {

enum class LodSource : uint8_t { FromQuad, FromGradients, Given };

struct SamplerJob {
  enum class Kind : uint8_t {
    Filter,
    // The one channel of four texels: of a square, anticlockwise from its lower left, or of a row.
    GatherSquare,
    GatherRow,
    Levels,  // The level of detail within the view, and before any clamp.
  };

  Kind kind;
  LodSource lod_source;
  const RowAccess& access;
  const ImageView& image;
  const Sampler& sampler;
  uint32_t lanes = 0;
  uint32_t channels = 0;           // Of the format, one bit each. The others are left undefined.
  Footprint* footprint = nullptr;  // Null without timing.
};

void RunSampler(const SamplerJob& job, Texels& texels);

// For loads, stores and atomics. Returns those of `lanes` that are within the view.
uint32_t LocateTexels(const RowAccess& access, const ImageView& image, uint32_t lanes,
                      uint32_t further_samples, RowOffsets& offsets);

}  // namespace halfwave::rdna2
