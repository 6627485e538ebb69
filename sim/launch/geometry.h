#pragma once

#include <algorithm>

#include "isa/bits.h"
#include "sim/launch/launch.h"

namespace halfwave {

using Coordinates = std::array<uint32_t, 3>;

// How a grid falls into work-groups. Groups are numbered with x fastest; those at the far edges may be
// smaller.
struct Geometry {
  Extent grid;
  Extent workgroup;

  Coordinates GroupCounts() const {
    Coordinates counts{};
    for (size_t axis = 0; axis < 3; ++axis)
      counts[axis] = static_cast<uint32_t>(CeilDiv<uint64_t>(grid[axis], workgroup[axis]));
    return counts;
  }
  uint64_t GroupCount() const { return Extent{GroupCounts()}.Volume(); }
  Coordinates GroupId(uint64_t group) const { return Unflatten(group, GroupCounts()); }
  Extent GroupSize(const Coordinates& id) const {
    Extent size = workgroup;
    for (size_t axis = 0; axis < 3; ++axis)
      size.size[axis] = std::min(workgroup[axis], grid[axis] - id[axis] * workgroup[axis]);
    return size;
  }

  static Coordinates Unflatten(uint64_t index, const Coordinates& counts) {
    if (index < counts[0]) return {static_cast<uint32_t>(index), 0, 0};
    return {static_cast<uint32_t>(index % counts[0]), static_cast<uint32_t>(index / counts[0] % counts[1]),
            static_cast<uint32_t>(index / counts[0] / counts[1])};
  }
};

}  // namespace halfwave
