#pragma once

#include "isa/rdna2/passes/kernel.h"

namespace halfwave::rdna2::passes {

// Counts through the code. An instruction reads at its position, and writes at the next.
using Position = uint32_t;

struct Span {
  Position first = 0;
  Position end = 0;
};

// Where each value is written, read and alive. Valid until the nodes change.
//
// A write to a VGPR ends the life of what was there only if its EXEC provably contains every lane that is
// read later. That holds under divergence, in whole-quad mode and across lanes.
class DefUse {
 public:
  using Sites = std::vector<Site>;

  explicit DefUse(const Kernel& kernel);

  // In the order of the code, with one entry for each operand.
  const Sites& writes(Value value) const { return facts_[value].writes; }
  const Sites& reads(Value value) const { return facts_[value].reads; }
  // In order. No span crosses the end of a block.
  std::span<const Span> life(Value value) const { return facts_[value].life; }

  bool ArrivesWithWave(Value value) const { return !life(value).empty() && life(value)[0].first == 0; }
  // The only write, if every read sees its latest result in all the lanes that it reads.
  std::optional<Site> Definition(Value value) const;
  // It has a Definition, or nothing writes it.
  bool IsStable(Value value) const { return writes(value).empty() || Definition(value); }

  Position Start(BlockIndex block) const { return starts_[block]; }
  Position At(Site site) const { return starts_[site.block] + 1 + 2 * site.index; }
  BlockIndex BlockAt(Position position) const;

 private:
  friend class LifeTracer;
  struct Facts {
    Sites writes;
    Sites reads;
    std::vector<Span> life;
  };

  std::vector<Position> starts_;
  std::vector<Facts> facts_;
};

// Where SCC holds a result that is still to be read.
class SccLife {
 public:
  SccLife(const Kernel& kernel, const DefUse& def_use);
  bool LiveBefore(Site site) const { return live_[def_use_.At(site)]; }

 private:
  const DefUse& def_use_;
  std::vector<bool> live_;
};

// Where the rounding and denormal modes may change.
class FloatModes {
 public:
  explicit FloatModes(const Kernel& kernel);
  bool NeverChange() const { return changes_.empty(); }
  // True if no path from `from` to `to` changes them, short of passing `from` again.
  bool SameAt(Site from, Site to) const;

 private:
  std::vector<Site> changes_;
  std::vector<std::pair<BlockIndex, BlockIndex>> outer_loop_;  // By block; empty outside loops.
};

// Removes the arithmetic that a pass has left unread. What was never read stays, so that the kernel still
// takes every input that a launch may bind.
void RemoveDeadCode(Kernel& kernel);

}  // namespace halfwave::rdna2::passes
