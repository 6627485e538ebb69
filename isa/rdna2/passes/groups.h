#pragma once

#include <map>

#include "isa/rdna2/passes/def_use.h"

namespace halfwave::rdna2::passes {

// The positions at which a register or half is taken.
class Occupancy {
 public:
  void Add(Span span);
  void Add(const Occupancy& other);
  bool Overlaps(const Occupancy& other) const;
  Position first() const { return spans_.empty() ? 0 : spans_.begin()->first; }

 private:
  std::map<Position, Position> spans_;
};

// Values whose places relative to one another are settled. Places count SGPRs, or halves of VGPRs.
struct Group {
  std::vector<Value> members;
  std::map<int, Occupancy> places;  // By offset.
  // The place of offset zero leaves `remainder` when divided by `alignment`.
  int alignment = 1;
  int remainder = 0;

  bool MayStartAt(int place) const { return ((place - remainder) & (alignment - 1)) == 0; }
};

// Joins values into groups, so long as no two of them need one place at one time.
class Groups {
 public:
  Groups(const Kernel& kernel, std::vector<Occupancy> lives);

  // Each of these returns false, and changes nothing, if it cannot be done.
  bool Pin(Value value, int place);
  bool Align(Value value, int alignment, int remainder);
  bool Join(Value first, Value second, int distance);
  bool CanAlign(Value value, int alignment, int remainder) const;

  // Those with no members have been joined to others.
  std::span<const Group> unpinned() const { return std::span(groups_).first(kernel_.values.size()); }
  // Its offsets are places.
  const Group& Pinned(bool vector) const { return groups_[Anchor(vector)]; }
  int offset(Value value) const { return offset_[value]; }

 private:
  Value Anchor(bool vector) const { return static_cast<Value>(kernel_.values.size() + (vector ? 1 : 0)); }
  bool FitsFile(const Group& group, int shift) const;

  const Kernel& kernel_;
  std::vector<Group> groups_;
  std::vector<Value> group_of_;
  std::vector<int> offset_;
};

}  // namespace halfwave::rdna2::passes
