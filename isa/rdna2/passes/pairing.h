#pragma once

// Whether two 16-bit operations can be one packed instruction, and what that asks of their values.

#include "isa/rdna2/passes/def_use.h"

namespace halfwave::rdna2::passes {

// Which values are to share a VGPR, and in which halves. This is a plan: the allocator checks it.
class SharedRegisters {
 public:
  explicit SharedRegisters(const Kernel& kernel);

  bool Together(Value low, Value high) const;
  bool CanShare(Value low, Value high) const;
  void Share(Value low, Value high);

 private:
  enum Side : uint8_t { kFree = 0, kLow = 1, kHigh = 2 };
  Value Root(Value value) const;
  void Place(Value value, Side side);
  void Learn(const Kernel& kernel, const Node& node, const Ref& ref);

  std::vector<Side> side_;
  mutable std::vector<Value> parent_;
  std::vector<uint8_t> taken_;  // By root: the sides in use.
};

// The packed instruction that does this node twice; v_mov_b32 for a copy.
std::optional<Op> PackedOp(const Node& node);

struct Pairing {
  Node packed;
  // The operands that lie side by side already. Those that do not have yet to be made to share a VGPR.
  unsigned evidence = 0;
  std::vector<std::pair<Value, Value>> to_share;
};
// Both nodes must have the same PackedOp.
std::optional<Pairing> Pair(const Kernel& kernel, const DefUse& def_use, const SharedRegisters& shared,
                            const Node& first, const Node& second);

}  // namespace halfwave::rdna2::passes
