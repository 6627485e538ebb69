#pragma once

#include <vector>

#include "sim/rdna2/images/per_lane.h"
#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {

// The memory that one row's sampling reads, for timing. The taps of neighbouring lanes overlap, and the
// texture unit asks for what they share only once.
class Footprint {
 public:
  void Add(const RowOffsets& offsets, uint32_t mask);
  // Counts bilinear lookups: `count` for each lane of the mask.
  void AddPasses(uint32_t count, uint32_t mask) {
    passes_ += count * static_cast<uint32_t>(std::popcount(mask));
  }
  // Ends the row's records.
  void Record(const RowAccess& access, AccessSite& site, Address base);

 private:
  static constexpr uint32_t kChunkBytes = 64;

  std::vector<uint32_t> chunks_;
  std::array<uint32_t, 64> recent_{};  // One more than a chunk's number.
  uint32_t passes_ = 0;
};

}  // namespace halfwave::rdna2
