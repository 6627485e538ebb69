#pragma once

// What the addresses of one access cost: the lines that they touch, and the banks.

#include <bit>
#include <utility>

#include "models/memory/cache.h"
#include "models/trace.h"

namespace halfwave {

// Calls `visit(line, bytes touched in it)` for each line, in order.
template <class Visit>
void ForEachLine(Address base, std::span<const ByteRange> ranges, uint32_t line_bytes, Visit visit) {
  const auto shift = static_cast<unsigned>(std::countr_zero(line_bytes));
  uint64_t line = 0;
  uint32_t bytes = 0;
  for (const ByteRange& range : ranges) {
    const uint64_t end = Bits(base) + static_cast<uint64_t>(int64_t{range.end});
    for (uint64_t at = Bits(base) + static_cast<uint64_t>(int64_t{range.first}); at != end;) {
      if (at >> shift != line && bytes != 0) visit(Line{line}, std::exchange(bytes, 0));
      line = at >> shift;
      const uint64_t part = std::min(end - at, ((line + 1) << shift) - at);
      bytes += static_cast<uint32_t>(part);
      at += part;
    }
  }
  if (bytes != 0) visit(Line{line}, bytes);
}

// The most different dwords that fall in one of `banks` banks. Lanes at one address share a read.
uint32_t BankCycles(const ShapePool& pool, const AccessShape& shape, uint32_t banks);

}  // namespace halfwave
