#pragma once

// The GDS, and the barriers, semaphores and ordered counters that come with it.

#include <deque>

#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {

struct GlobalShare {
  struct Resource {
    uint32_t counter = 0;
    std::deque<Wave*> queue;
  };
  // A work-group's number, and a wave's index in it.
  using Turn = std::pair<uint64_t, uint32_t>;
  // The waves that have released an ordered count n times go on in the order of their launch.
  struct Order {
    Turn next;
    std::map<Turn, std::pair<Crew*, uint32_t>> queue;
  };

  // M0 holds the base, and below it the size.
  std::span<uint8_t> Window(uint32_t m0) {
    return std::span(bytes).subspan(m0 >> 16, std::min<size_t>(m0 & 0xffff, bytes.size() - (m0 >> 16)));
  }

  std::vector<uint8_t> bytes = std::vector<uint8_t>(65536);
  std::array<Resource, 64> resources;
  std::deque<Order> orders;
  std::map<Turn, uint32_t> releases;
  std::map<const Wave*, const LaneJob*>
      counting;  // The instruction of each wave that is in an Order's queue.
};

// ds_gws_* and ds_ordered_count.
void LowerGlobalSync(Lowering& lowering);

}  // namespace halfwave::rdna2
