#pragma once

#include <vector>

#include "isa/rdna2/program.h"

namespace halfwave::rdna2 {

// False if the next instruction can only be reached by a branch.
bool FallsThrough(const Instruction& inst);

using BlockIndex = uint32_t;

// A block ends at a branch, before a branch target, and after a write to EXEC, so that the same lanes
// run all of it.
struct Block {
  InstructionIndex first = 0;
  InstructionIndex end = 0;
  std::vector<BlockIndex> successors;
  std::vector<BlockIndex> predecessors;
  unsigned loop_depth = 0;
};

// From the first to the last instruction that lies on a cycle through one header.
struct Loop {
  InstructionIndex first = 0;
  InstructionIndex end = 0;
};

// The paths that a wave can take. A jump through a register has no successor but the next instruction.
struct ControlFlow {
  explicit ControlFlow(const Program& program);

  BlockIndex BlockOf(InstructionIndex index) const;

  std::vector<Block> blocks;
  std::vector<Loop> loops;  // In order of `first`, the outer before the inner.
};

}  // namespace halfwave::rdna2
