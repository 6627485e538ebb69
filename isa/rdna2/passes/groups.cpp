#include "isa/rdna2/passes/groups.h"

#include <algorithm>
#include <numeric>

namespace halfwave::rdna2::passes {
namespace {

bool Agrees(const Group& group, int alignment, int remainder) {
  return ((group.remainder - remainder) & (std::min(group.alignment, alignment) - 1)) == 0;
}

void Tighten(Group& group, int alignment, int remainder) {
  if (alignment <= group.alignment) return;
  group.alignment = alignment;
  group.remainder = remainder;
}

}  // namespace

void Occupancy::Add(Span span) {
  auto next = spans_.upper_bound(span.end);
  while (next != spans_.begin() && std::prev(next)->second >= span.first) {
    const auto touching = std::prev(next);
    span = {std::min(span.first, touching->first), std::max(span.end, touching->second)};
    spans_.erase(touching);
  }
  spans_.emplace_hint(next, span.first, span.end);
}

void Occupancy::Add(const Occupancy& other) {
  for (const auto& [first, end] : other.spans_) Add(Span{first, end});
}

bool Occupancy::Overlaps(const Occupancy& other) const {
  if (other.spans_.size() > spans_.size()) return other.Overlaps(*this);
  return std::ranges::any_of(other.spans_, [&](const auto& span) {
    const auto next = spans_.lower_bound(span.second);
    return next != spans_.begin() && std::prev(next)->second > span.first;
  });
}

Groups::Groups(const Kernel& kernel, std::vector<Occupancy> lives)
    : kernel_(kernel), groups_(lives.size() + 2), group_of_(groups_.size()), offset_(groups_.size()) {
  std::iota(group_of_.begin(), group_of_.end(), 0);
  for (Value value = 0; value < lives.size(); ++value) {
    groups_[value].members = {value};
    groups_[value].places.emplace(0, std::move(lives[value]));
  }
  for (const bool vector : {false, true}) groups_[Anchor(vector)].alignment = Reg::kCount;
}

bool Groups::Pin(Value value, int place) {
  return Join(Anchor(kernel_.values[value].IsVector()), value, place);
}

bool Groups::CanAlign(Value value, int alignment, int remainder) const {
  return Agrees(groups_[group_of_[value]], alignment, remainder - offset_[value]);
}

bool Groups::Align(Value value, int alignment, int remainder) {
  if (!CanAlign(value, alignment, remainder)) return false;
  Tighten(groups_[group_of_[value]], alignment, remainder - offset_[value]);
  return true;
}

bool Groups::FitsFile(const Group& group, int shift) const {
  const ValueInfo& member = kernel_.values[group.members[0]];
  const unsigned end = member.IsVector() ? 2 * kVgprCount : member.home.IsSgpr() ? kSgprCount : Reg::kCount;
  return group.places.begin()->first + shift >= 0 &&
         group.places.rbegin()->first + shift < static_cast<int>(end);
}

bool Groups::Join(Value first, Value second, int distance) {
  const int shift = offset_[first] + distance - offset_[second];
  const Value kept = group_of_[first];
  if (kept == group_of_[second]) return shift == 0;
  Group& into = groups_[kept];
  Group& from = groups_[group_of_[second]];
  const bool pins = kept >= Anchor(false);
  if (group_of_[second] >= Anchor(false) || (!pins && from.members.size() > into.members.size()))
    return Join(second, first, -distance);
  if (!Agrees(into, from.alignment, from.remainder - shift) || (pins && !FitsFile(from, shift))) return false;
  for (const auto& [offset, taken] : from.places) {
    const auto same = into.places.find(offset + shift);
    if (same != into.places.end() && same->second.Overlaps(taken)) return false;
  }
  Tighten(into, from.alignment, from.remainder - shift);
  for (const auto& [offset, taken] : from.places) into.places[offset + shift].Add(taken);
  for (const Value member : from.members) {
    group_of_[member] = kept;
    offset_[member] += shift;
    into.members.push_back(member);
  }
  from = {};
  return true;
}

}  // namespace halfwave::rdna2::passes
