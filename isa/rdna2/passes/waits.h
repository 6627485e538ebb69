#pragma once

#include "isa/rdna2/immediates.h"
#include "isa/rdna2/passes/kernel.h"

namespace halfwave::rdna2::passes {

// The counter that guards the instruction's result, or an export's sources.
std::optional<Counter> CounterOf(const Instruction& inst);

// For nodes that have their registers: adds each s_waitcnt that is missing, and drops those for scalar
// loads that are gone. Other waits stay, since they may order memory.
void InsertWaits(Kernel& kernel);

Node MakeWait(LineNumber line, const WaitCounts& counts);

}  // namespace halfwave::rdna2::passes
