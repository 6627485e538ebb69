#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "models/cycles.h"

namespace halfwave {

// An address divided by the size of a cache line.
enum class Line : uint64_t {};

// The tags of a set-associative cache that replaces the least recently used line.
class Cache {
 public:
  struct Entry {
    uint32_t tag : 31;  // Zero if empty.
    uint32_t dirty : 1;
    uint32_t ready;  // The low bits of the time when the line's data arrives.

    void SetReady(Cycles time) { ready = static_cast<uint32_t>(time.count); }
    // For a line still on its way, when it arrives; else `time`.
    Cycles NotBefore(Cycles time) const {
      constexpr uint32_t kLongestWait = 1 << 24;
      const uint32_t wait = ready - static_cast<uint32_t>(time.count);
      return wait < kLongestWait ? time + Cycles{wait} : time;
    }
  };
  struct Lookup {
    Entry& entry;
    bool hit = false;
    std::optional<Line> written_back;
  };

  Cache(uint64_t lines, uint32_t ways)
      : ways_(static_cast<uint32_t>(std::clamp<uint64_t>(lines, 1, ways))),
        sets_(std::max<uint64_t>(lines / ways_, 1)),
        blocks_((sets_ + kBlockSets - 1) / kBlockSets) {}

  // Makes the line the most recently used of its set, bringing it in if it is absent.
  Lookup Touch(Line line) {
    const uint64_t page = static_cast<uint64_t>(line) / sets_;
    const uint64_t within = static_cast<uint64_t>(line) % sets_;
    const uint32_t tag = static_cast<uint32_t>(page % kTags + 1);
    uint64_t index = within + Rotation(tag);
    if (index >= sets_) index -= sets_;
    std::unique_ptr<Entry[]>& block = blocks_[index / kBlockSets];
    if (!block) [[unlikely]]
      block = std::make_unique<Entry[]>(std::min(sets_, kBlockSets) * ways_);
    Entry* set = &block[index % kBlockSets * ways_];
    Entry moved = set[0];
    for (uint32_t way = 1; way < ways_ && moved.tag != tag; ++way) std::swap(moved, set[way]);
    const bool hit = moved.tag == tag;
    set[0] = hit ? moved : Entry{tag & kTags, 0, 0};
    if (hit || moved.dirty == 0) return {set[0], hit};
    return {set[0], false, Line{(moved.tag - 1U) * sets_ + (index + sets_ - Rotation(moved.tag)) % sets_}};
  }

 private:
  static constexpr uint32_t kTags = (1U << 31) - 1;
  static constexpr uint64_t kBlockSets = 64;

  // Each run of `sets_` lines starts at a set of its own, so that large strides do not collide.
  uint64_t Rotation(uint32_t tag) const { return uint64_t{tag * 0x9e3779b1U} * sets_ >> 32; }

  uint32_t ways_;
  uint64_t sets_;
  // Each is made when first touched, since a small launch needs next to none of a million lines.
  std::vector<std::unique_ptr<Entry[]>> blocks_;
};

}  // namespace halfwave
