#pragma once

#include <cstdint>
#include <functional>

namespace halfwave {

// `asked`, or all the cores that this process may use if it is zero.
unsigned ThreadCount(unsigned asked);

// Calls `work` for 0 to count - 1 on several threads. What the calls return is run in the order of the
// indices, one at a time, and only a bounded number wait their turn. The first exception stops all.
using Delivery = std::function<void()>;
void WorkInOrder(uint64_t count, unsigned threads, const std::function<Delivery(uint64_t)>& work,
                 size_t waiting_per_thread = 256);

// For a cheap step on each of `count` elements: calls `work` on pieces of them, in any order. `threads` may
// be zero for all cores.
void WorkInPieces(uint64_t count, unsigned threads,
                  const std::function<void(uint64_t first, uint64_t end)>& work);

}  // namespace halfwave
