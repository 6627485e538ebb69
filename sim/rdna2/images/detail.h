#pragma once

#include "sim/rdna2/images/address.h"

namespace halfwave::rdna2 {

// Levels of detail, counted from the view's first level, in steps of 1/256.
struct Detail {
  Detail(const SampleAddress& address, const ImageView& image, const Sampler& sampler);

  LaneFloats raw;      // With the biases, before any clamp.
  LaneFloats clamped;  // By the sampler and the instruction. Up to zero, the image is magnified.
  LaneFloats level;    // Within the view, and whole unless the mip filter is linear.

  // Anisotropic filtering spreads `probes` lookups along the longer gradient.
  struct Stretch {
    LaneIntegers probes;
    std::array<LaneFloats, 3> along;
  };
  std::optional<Stretch> stretch;
};

}  // namespace halfwave::rdna2
