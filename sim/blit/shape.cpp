#include "sim/blit/shape.h"

#include <fmt/core.h>

namespace halfwave::blit {
namespace {

constexpr uint32_t kGroupLanes = 64;
constexpr auto kCommonGroups = std::to_array<Coordinates>({{8, 8, 1},
                                                           {4, 4, 4},
                                                           {64, 1, 1},
                                                           {16, 4, 1},
                                                           {4, 16, 1},
                                                           {8, 4, 1},
                                                           {16, 16, 1},
                                                           {256, 1, 1},
                                                           {8, 8, 4}});

// From the corner of the first block that the rectangle touches to the rectangle's end.
Coordinates Covered(const Task& task) {
  Coordinates covered = rdna2::BlockExtent(task.target);
  for (size_t axis = 0; axis < 3; ++axis) covered[axis] = task.offset[axis] % covered[axis] + task.size[axis];
  return covered;
}

// Covers a block, then doubles its shortest side that still has room; in a linear image, its width.
Coordinates FittedGroup(const Task& task, const Coordinates& lane) {
  const Coordinates block = rdna2::BlockExtent(task.target);
  const Coordinates covered = Covered(task);
  Coordinates group{};
  for (size_t axis = 0; axis < 3; ++axis)
    group[axis] = CeilDiv(std::min(block[axis], std::bit_ceil(covered[axis])), lane[axis]);
  const bool rows =
      task.target.tiling == rdna2::Tiling::Linear && task.source.tiling == rdna2::Tiling::Linear;
  while (Extent{group}.Volume() < kGroupLanes) {
    const auto rank = [&](size_t axis) {
      const bool full = group[axis] * lane[axis] >= covered[axis];
      const bool across_slices = axis == 2 && block[2] == 1;
      return std::tuple(full, across_slices, rows ? 0 : group[axis]);
    };
    group[std::ranges::min({size_t{0}, size_t{1}, size_t{2}}, {}, rank)] *= 2;
  }
  return group;
}

}  // namespace

std::string Shape::Name() const {
  std::string name = stage == Stage::Pixel
                         ? fmt::format("ps-w{}", wave)
                         : fmt::format("cs-{}-{}-w{}", SizeText(lane), SizeText(group), wave);
  if (clauses) name += "-clause";
  if (data != Data::Wide) name += data == Data::D16 ? "-d16" : "-fp16";
  if (a16) name += "-a16";
  return off_blocks ? name + "-split" : name;
}

Dispatch::Dispatch(const Task& task, const Shape& shape) {
  const Coordinates block = rdna2::BlockExtent(task.target);
  bool aligned = true;
  for (size_t axis = 0; axis < 3; ++axis) aligned &= task.offset[axis] % block[axis] == 0;
  for (size_t axis = 0; axis < 3; ++axis) {
    // To break the rule, start at the rectangle; or, if that would keep it, half a block before.
    const bool cut = aligned && task.size[axis] > block[axis];
    const uint32_t lead = shape.stage == Stage::Pixel ? 0
                          : !shape.off_blocks         ? task.offset[axis] % block[axis]
                          : cut                       ? block[axis] / 2
                                                      : 0;
    origin[axis] = static_cast<int32_t>(task.offset[axis] - lead);
    lanes[axis] = CeilDiv(lead + task.size[axis], shape.lane[axis]);
  }
  if (shape.stage == Stage::Pixel && task.Reads()) lanes[2] *= task.target.samples;
}

// Groups and blocks are boxes, so each count is a product over the axes.
BlockWrites CountBlockWrites(const Task& task, const Shape& shape) {
  const Coordinates block = rdna2::BlockExtent(task.target);
  const Dispatch dispatch(task, shape);
  uint64_t visits = task.target.samples;
  uint64_t whole = visits;
  uint64_t unshared = visits;
  for (size_t axis = 0; axis < 3; ++axis) {
    const auto group_of = [&](uint32_t pixel) {
      return (pixel - static_cast<uint32_t>(dispatch.origin[axis])) / (shape.lane[axis] * shape.group[axis]);
    };
    uint64_t visits_here = 0;
    uint64_t whole_here = 0;
    uint64_t unshared_here = 0;
    for (uint32_t first = task.offset[axis] / block[axis] * block[axis]; first < task.End(axis);
         first += block[axis]) {
      const uint32_t end = std::min(first + block[axis], task.target.size[axis]);
      const uint32_t groups =
          group_of(std::min(end, task.End(axis)) - 1) - group_of(std::max(first, task.offset[axis])) + 1;
      visits_here += groups;
      unshared_here += groups == 1 ? 1 : 0;
      whole_here += groups == 1 && first >= task.offset[axis] && end <= task.End(axis) ? 1U : 0U;
    }
    visits *= visits_here;
    whole *= whole_here;
    unshared *= unshared_here;
  }
  return {visits - whole, BlocksUnder(task.target, task.offset, task.size) * task.target.samples - unshared};
}

uint64_t BlocksUnder(const rdna2::ImageSpec& image, const Coordinates& offset, const Coordinates& size) {
  const Coordinates block = rdna2::BlockExtent(image);
  uint64_t count = 1;
  for (size_t axis = 0; axis < 3; ++axis)
    count *= CeilDiv(offset[axis] % block[axis] + size[axis], block[axis]);
  return count;
}

std::vector<Coordinates> LaneBlocks(const Task& task) {
  const bool thick = task.target.tiling == rdna2::Tiling::Thick || task.source.tiling == rdna2::Tiling::Thick;
  const Coordinates covered = Covered(task);
  const Coordinates most = {std::min(covered[0], 16U), std::min(covered[1], 4U),
                            std::min(covered[2], thick ? 2U : 1U)};
  std::vector<Coordinates> lanes;
  for (uint32_t bytes = kLeastLaneBytes; bytes <= kMostLaneBytes; bytes *= 2) {
    const uint32_t pixels = bytes / task.BytesOfPixel();
    for (uint32_t z = 1; z <= most[2]; z *= 2) {
      for (uint32_t y = 1; y <= most[1] && y * z <= pixels; y *= 2) {
        if (pixels / y / z <= most[0]) lanes.push_back({pixels / y / z, y, z});
      }
    }
  }
  if (lanes.empty()) lanes.push_back({1, 1, 1});
  return lanes;
}

std::vector<Coordinates> WorkGroups(const Task& task, const Coordinates& lane) {
  const Coordinates covered = Covered(task);
  std::vector<Coordinates> groups = {FittedGroup(task, lane)};
  for (const Coordinates& group : kCommonGroups) {
    bool fits = group != groups[0];
    for (size_t axis = 0; axis < 3; ++axis) fits &= group[axis] / 2 * lane[axis] < covered[axis];
    if (fits && CountBlockWrites(task, {.lane = lane, .group = group}).shared == 0) groups.push_back(group);
  }
  return groups;
}

}  // namespace halfwave::blit
