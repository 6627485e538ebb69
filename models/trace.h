#pragma once

// What execution hands to timing: the instructions that each wave ran, and the addresses that they touched.

#include <memory>
#include <span>
#include <vector>

#include "models/address.h"

namespace halfwave {

// Consecutive instructions, run `repeats` times over.
struct Segment {
  uint32_t first = 0;
  uint32_t end = 0;
  uint32_t repeats : 30 = 1;
  uint32_t halves : 2 = 1;  // Which halves of 32 lanes had any lane on.
};

// Bytes from an access's base, `end` not included.
struct ByteRange {
  int32_t first = 0;
  int32_t end = 0;
};

// The bytes that up to 32 lanes touch together. Most accesses of a kernel share a few shapes.
struct AccessShape {
  uint32_t first_range = 0;
  uint8_t ranges = 0;  // Sorted, and apart from each other.
  uint8_t lanes = 0;
  uint8_t bytes_per_lane = 0;
  uint8_t most_at_one_address = 0;
  mutable uint16_t memo = 0;  // For the model, to keep a cost that it has worked out.
};

struct ShapePool {
  static constexpr uint32_t kNoLanes = 0;

  std::vector<AccessShape> shapes = {AccessShape{}};
  std::vector<ByteRange> ranges;

  std::span<const ByteRange> RangesOf(const AccessShape& shape) const {
    return std::span(ranges).subspan(shape.first_range, shape.ranges);
  }
};

// A vector instruction with an Access leaves one or more of these for each half that ran. A scalar load
// leaves one, with no shape.
struct AccessRecord {
  Address base{};
  uint32_t shape = ShapePool::kNoLanes;
  bool last = true;           // Of this half.
  bool lds = false;           // The address is in LDS, although the instruction might have meant either.
  uint8_t filter_passes = 1;  // In the last record: the bilinear lookups that a lane took on average.
};

struct WaveTrace {
  std::vector<Segment> path;
  std::vector<AccessRecord> accesses;
};

struct GroupTrace {
  uint64_t number = 0;
  uint64_t instructions = 0;
  std::vector<WaveTrace> waves;
  std::shared_ptr<const ShapePool> shapes;
};

// Timing asks for a work-group when the chip has room for it, so few are held at a time.
class GroupSource {
 public:
  virtual ~GroupSource() = default;
  // Null after the last.
  virtual std::shared_ptr<const GroupTrace> Next() = 0;
  // Timing has got through the instructions of about this many more groups.
  virtual void NoteTimed(uint64_t /*groups*/) {}
};

}  // namespace halfwave
