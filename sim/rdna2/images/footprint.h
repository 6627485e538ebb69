#pragma once

#include <boost/container/small_vector.hpp>

#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {

// The memory that one row's sampling reads, for timing. The taps of neighbouring lanes overlap, and the
// texture unit asks for what they share only once.
class Footprint {
 public:
  static constexpr int kChunkBits = 6;

  void Add(uint32_t chunk) {
    if (std::exchange(recent_[chunk % recent_.size()], chunk + 1) != chunk + 1) chunks_.push_back(chunk);
  }
  // Counts bilinear lookups: `count` for each lane of the mask.
  void AddPasses(uint32_t count, uint32_t mask) {
    passes_ += count * static_cast<uint32_t>(std::popcount(mask));
  }
  // Ends the row's records.
  void Record(const RowAccess& access, AccessSite& site, Address base);

 private:
  static constexpr uint32_t kChunkBytes = 1 << kChunkBits;

  boost::container::small_vector<uint32_t, 128> chunks_;
  std::array<uint32_t, 16> recent_{};  // One more than a chunk's number.
  uint32_t passes_ = 0;
};

}  // namespace halfwave::rdna2
