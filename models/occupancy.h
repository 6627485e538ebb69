#pragma once

#include <cstdint>
#include <string>

namespace halfwave {

struct Occupancy {
  uint32_t waves_per_simd = 0;
  uint32_t most_waves_per_simd = 0;  // What the hardware has slots for.
  uint32_t resident_groups = 0;      // On one work-group processor, or one Cypress SIMD.
  std::string limited_by;
  std::string for_one_more_wave;  // Empty if nothing would help.
};

}  // namespace halfwave
