#pragma once

#include "sim/rdna2/images/descriptors.h"

namespace halfwave::rdna2 {

// The two texels that each lane lies between on one axis. A lane that takes the nearest has it twice.
struct Between {
  std::array<LaneIntegers, 2>
      texel;          // Outside the image only in the modes with a border, and by one at most.
  LaneFloats weight;  // Of the second, in steps of 1/256.
};

struct AxisQuery {
  const LaneFloats& coordinate;
  const LaneIntegers& size;
  const LaneIntegers& offset;  // In texels.
  uint32_t linear_lanes;
  WrapMode mode;
  bool unnormalized;
  bool truncates;
};

Between LocateOnAxis(const AxisQuery& query);

}  // namespace halfwave::rdna2
