#include "sim/launch/access_log.h"

#include <algorithm>

#include "isa/bits.h"
#include "sim/lanes/transfer.h"

namespace halfwave {

void AccessLog::Add(Touch touch, uint64_t first, uint64_t bytes) {
  constexpr size_t kMostSpans = 1 << 21;
  std::vector<Span>& spans = touch == Touch::Read ? reads_ : writes_;
  if (!spans.empty() && first - spans.back().first <= spans.back().end - spans.back().first) {
    spans.back().end = std::max(spans.back().end, first + bytes);
    return;
  }
  if (spans.size() == kMostSpans) throw NeedsOneThread();
  spans.push_back({first, first + bytes});
}

void AccessLog::AddLanes(Touch touch, uint64_t base, std::span<const uint32_t, 32> offsets, uint32_t mask,
                         uint32_t bytes) {
  if (AreSideBySide(offsets, mask, bytes)) return Add(touch, base + offsets[0], offsets.size() * bytes);
  for (const unsigned lane : SetBits(mask)) Add(touch, base + offsets[lane], bytes);
}

}  // namespace halfwave
