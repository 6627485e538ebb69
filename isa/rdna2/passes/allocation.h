#pragma once

#include <functional>

#include "isa/rdna2/passes/kernel.h"

namespace halfwave::rdna2::passes {

// By value: the code of its scalar register, or the number of its VGPR half.
using Allocation = std::vector<unsigned>;

// Adds copies where an operand needs values side by side that cannot be. Throws Blocked if the registers
// run out.
Allocation Allocate(Kernel& kernel);

// Gives an operand values of its own, which nothing else constrains, in place of those chosen. False if no
// copy can stand in for it.
bool Isolate(Kernel& kernel, Site site, size_t ref, const std::function<bool(Value)>& chosen, Edits& edits);

}  // namespace halfwave::rdna2::passes
