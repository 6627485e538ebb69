#pragma once

#include <vector>

#include "isa/rdna2/control_flow.h"

namespace halfwave::rdna2 {

// A block as the compiler saw it, and how often the compiler guesses that it runs.
struct WeightedBlock {
  InstructionIndex first = 0;
  InstructionIndex end = 0;
  double weight = 1;
  std::vector<BlockIndex> later_successors;
};

// Recovers loops and ifs from the branches. Where RADV dropped the branch around a short arm, the numbers of
// its labels still show the arm.
std::vector<WeightedBlock> WeighBlocks(const Program& program);

// True for a branch that ends a pixel wave early because all its lanes are discarded.
bool IsDiscardBranch(const Program& program, const Instruction& inst);

}  // namespace halfwave::rdna2
