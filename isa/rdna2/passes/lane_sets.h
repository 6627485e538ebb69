#pragma once

#include <vector>

#include "isa/rdna2/control_flow.h"

namespace halfwave::rdna2::passes {

// Names the latest value of one EXEC mask. A set always has a higher number than those that contain it.
using LaneSet = uint32_t;

// Which EXEC masks provably contain which. Where nothing can be proved, a mask lies only within kAll.
class LaneSets {
 public:
  static constexpr LaneSet kAll = 0;
  static constexpr LaneSet kLaunchedQuads = 1;
  static constexpr LaneSet kLaunched = 2;

  LaneSets() = default;
  LaneSets(const Program& program, const ControlFlow& flow);

  LaneSet Active(BlockIndex block) const { return active_[block]; }
  bool Contains(LaneSet outer, LaneSet inner) const { return Within(inner, outer + 1) == outer; }
  LaneSet Union(LaneSet a, LaneSet b) const;
  LaneSet WholeQuads(LaneSet set) const { return Contains(kLaunchedQuads, set) ? kLaunchedQuads : kAll; }
  // The smallest set around this one that no block from `block` on computes. Only such a set means the
  // same on both sides of a branch back to `block`.
  LaneSet ComputedBefore(LaneSet set, BlockIndex block) const { return Within(set, AtMerge(block)); }

 private:
  friend class LaneSetProver;

  static LaneSet AtMerge(BlockIndex block) { return kLaunched + 1 + 2 * block; }
  static LaneSet WrittenBy(BlockIndex block) { return AtMerge(block) + 1; }
  LaneSet Within(LaneSet set, LaneSet end) const {
    while (set >= end) set = tree_[set].jump >= end ? tree_[set].jump : tree_[set].parent;
    return set;
  }
  void Nest(LaneSet set, LaneSet parent);

  // Masks that are never provably restored make long chains. Skew-binary jumps climb them in log time.
  struct Link {
    LaneSet parent = kAll;
    LaneSet jump = kAll;
    uint32_t depth = 0;
  };
  std::vector<Link> tree_;
  std::vector<LaneSet> active_;
};

}  // namespace halfwave::rdna2::passes
