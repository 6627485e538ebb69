#include "models/memory/coalescer.h"

#include <array>
#include <limits>

namespace halfwave {

// Moving all lanes by whole dwords only renames the banks, so the answer is kept with the shape.
uint32_t BankCycles(const ShapePool& pool, const AccessShape& shape, uint32_t banks) {
  if (shape.memo >> 8 == banks) return shape.memo & 0xffU;
  std::array<uint8_t, 256> dwords{};
  uint8_t most = 0;
  int32_t next = std::numeric_limits<int32_t>::min();
  for (const ByteRange& range : pool.RangesOf(shape)) {
    for (next = std::max(next, range.first >> 2); next <= (range.end - 1) >> 2; ++next) {
      most = std::max(most, ++dwords[static_cast<uint32_t>(next) % banks]);
    }
  }
  shape.memo = static_cast<uint16_t>(banks << 8 | most);
  return most;
}

}  // namespace halfwave
