#include "models/stalls.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "isa/enum_array.h"

namespace halfwave {
namespace {

constexpr EnumArray<StallCause, std::pair<std::string_view, std::string_view>> kNames = {{{
    {"dependency", "ALU result not ready"},
    {"unit_busy", "unit busy"},
    {"branch", "branch"},
    {"barrier", "barrier"},
    {"wait_instruction", "cost of a wait or sleep"},
    {"scalar_load", "scalar load"},
    {"vector_load", "vector load"},
    {"vector_store", "vector store"},
    {"lds", "LDS access"},
    {"lds_conflict", "LDS bank conflict"},
    {"vgpr_bank", "VGPR bank conflict"},
    {"export", "export"},
    {"clause_switch", "clause switch"},
    {"instruction_fetch", "instruction fetch"},
}}};

}  // namespace

std::string_view Key(StallCause cause) { return kNames[cause].first; }
std::string_view Phrase(StallCause cause) { return kNames[cause].second; }

void StallTable::Drain() {
  for (const Entry& stall : std::span(log_).first(std::exchange(logged_, 0))) {
    Entry& entry = Find(stall.key);
    entry.lost += stall.lost;
    if (entry.key == stall.key) continue;
    entry.key = stall.key;
    if (++used_ * 6 < entries_.size()) continue;
    --shift_;
    for (const Entry& old : std::exchange(entries_, std::vector<Entry>(entries_.size() * 2))) {
      if (old.key != 0) Find(old.key) = old;
    }
  }
}

std::vector<Stall> StallTable::Rows() const {
  std::vector<Stall> rows;
  StallTable drained = *this;
  drained.Drain();
  for (const Entry& entry : drained.entries_) {
    if (entry.lost == Cycles{}) continue;
    const uint64_t key = entry.key - 1;
    rows.push_back({static_cast<uint32_t>(key >> 32), static_cast<uint32_t>(key) >> 8,
                    static_cast<StallCause>(key & 0xff), entry.lost});
  }
  std::ranges::sort(rows, [](const Stall& a, const Stall& b) {
    return std::tie(b.lost, a.instruction, a.producer, a.cause) <
           std::tie(a.lost, b.instruction, b.producer, b.cause);
  });
  return rows;
}

}  // namespace halfwave
