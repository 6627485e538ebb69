#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "models/cycles.h"

namespace halfwave {

// The cycles in which one unit is busy, for a window of time that moves on. Waves book it in order of
// priority rather than of time, so each can be simulated for many cycles without looking at the others.
class Calendar {
 public:
  // No booking may end further than this from the start of the window.
  static constexpr uint64_t kSpan = 2048;

  Cycles FirstFree(Cycles from) const {
    uint64_t time = from.count;
    uint64_t free = ~Word(time) >> time % 64;
    while (free == 0) {
      time += 64 - time % 64;
      free = ~Word(time);
    }
    return {time + static_cast<uint64_t>(std::countr_zero(free))};
  }

  // `limit` if it is free until then.
  Cycles FirstBusy(Cycles from, Cycles limit) const {
    for (uint64_t time = from.count; time < limit.count; time += 64 - time % 64) {
      const uint64_t busy = Word(time) >> time % 64;
      if (busy != 0) return std::min(limit, Cycles{time + static_cast<uint64_t>(std::countr_zero(busy))});
    }
    return limit;
  }

  // Books the `count` first free cycles from `start` on, which is itself free. Returns the end of the last.
  Cycles Book(Cycles start, uint32_t count, uint32_t owner) {
    for (uint64_t time = start.count;; time = FirstFree({time}).count) {
      uint64_t& word = busy_[time / 64 % kWords];
      const uint64_t room = static_cast<uint64_t>(std::countr_zero(word >> time % 64 | uint64_t{1} << 63));
      const uint64_t piece = std::min({uint64_t{count}, room, 64 - time % 64});
      word |= ((uint64_t{1} << piece) - 1) << time % 64;
      time += piece;
      owners_[(time - 1) % kOwners] = owner;
      count -= static_cast<uint32_t>(piece);
      if (count == 0) return {time};
    }
  }

  // Who had the cycle before `time`, if that was the last of a busy stretch.
  uint32_t OwnerBefore(Cycles time) const { return owners_[(time.count - 1) % kOwners]; }

  // Tells the host that these cycles are about to be booked.
  void Prefetch(Cycles from, Cycles to) const {
    __builtin_prefetch(&busy_[from.count / 64 % kWords], 1);
    for (uint64_t time = from.count; time < to.count; time += 16)
      __builtin_prefetch(&owners_[time % kOwners], 1);
  }

  // Both are multiples of 64.
  void Forget(Cycles from, Cycles to) {
    for (uint64_t time = from.count; time < to.count && time < from.count + kSpan; time += 64)
      busy_[time / 64 % kWords] = 0;
  }

 private:
  static constexpr uint64_t kWords = kSpan / 64;
  static constexpr uint64_t kOwners = 512;

  uint64_t Word(uint64_t time) const { return busy_[time / 64 % kWords]; }

  std::array<uint64_t, kWords> busy_{};
  std::array<uint32_t, kOwners> owners_{};
};

}  // namespace halfwave
