#pragma once

#include "isa/rdna2/passes/kernel.h"

namespace halfwave::rdna2::passes {

// By value: the code of its scalar register, or the number of its VGPR half.
using Allocation = std::vector<unsigned>;

// Adds copies where an operand needs values side by side that cannot be. Throws Blocked if the registers
// run out.
Allocation Allocate(Kernel& kernel);

}  // namespace halfwave::rdna2::passes
