#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "models/cycles.h"

namespace halfwave {

enum class StallCause : uint8_t {
  // clang-format off
  Dependency, UnitBusy, Branch, Barrier, WaitInstruction, ScalarLoad, VectorLoad, VectorStore, Lds, LdsConflict,
  VgprBank, Export, ClauseSwitch, InstructionFetch,
  Count
  // clang-format on
};

// The name in JSON, and the phrase in text.
std::string_view Key(StallCause cause);
std::string_view Phrase(StallCause cause);

// Cycles that waves spent before one instruction, waiting for another. Both are positions in the code.
struct Stall {
  uint32_t instruction = 0;
  uint32_t producer = 0;
  StallCause cause = StallCause::Dependency;
  Cycles lost;
};

// Sums stalls by instruction, cause and producer. It sits on the hot path of the cycle models.
class StallTable {
 public:
  // Whether there was a stall at all is hard to predict, so this does not branch on it: stalls are
  // logged, and summed in bulk.
  void Add(uint32_t instruction, StallCause cause, uint32_t producer, Cycles lost) {
    log_[logged_] = {
        (uint64_t{instruction} << 32 | uint64_t{producer} << 8 | static_cast<uint64_t>(cause)) + 1, lost};
    logged_ += lost.count != 0 ? 1 : 0;
    if (logged_ == log_.size()) Drain();
  }
  // The largest first.
  std::vector<Stall> Rows() const;

 private:
  struct Entry {
    uint64_t key = 0;
    Cycles lost;
  };

  Entry& Find(uint64_t key) {
    size_t at = key * 0x9e3779b97f4a7c15 >> shift_;
    while (entries_[at].key != key && entries_[at].key != 0) at = (at + 1) & (entries_.size() - 1);
    return entries_[at];
  }
  void Drain();

  std::array<Entry, 256> log_{};
  uint32_t logged_ = 0;
  std::vector<Entry> entries_ = std::vector<Entry>(256);
  unsigned shift_ = 64 - 8;
  size_t used_ = 0;
};

}  // namespace halfwave
