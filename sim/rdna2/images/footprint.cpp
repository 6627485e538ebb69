#include "sim/rdna2/images/footprint.h"

#include <algorithm>

namespace halfwave::rdna2 {

void Footprint::Record(const RowAccess& access, AccessSite& site, Address base) {
  std::ranges::sort(chunks_);
  chunks_.erase(std::unique(chunks_.begin(), chunks_.end()), chunks_.end());
  for (size_t first = 0; first < chunks_.size(); first += kRowLanes) {
    const auto count = static_cast<uint32_t>(std::min<size_t>(chunks_.size() - first, kRowLanes));
    RowOffsets offsets{};
    for (uint32_t i = 0; i < count; ++i) offsets.at[i] = chunks_[first + i] * kChunkBytes;
    access.crew.machine.recorder.Add(*access.wave.trace, site.recent, base, offsets, LowBits(count),
                                     kChunkBytes);
  }
  access.Close();
  const auto lanes = static_cast<uint32_t>(std::popcount(access.crew.exec[access.row]));
  access.wave.trace->accesses.back().filter_passes =
      static_cast<uint8_t>(std::max((passes_ + lanes / 2) / lanes, 1U));
}

}  // namespace halfwave::rdna2
