#pragma once

#include <string>
#include <string_view>

#include "isa/rdna2/instruction.h"

namespace halfwave::rdna2 {

// The instruction as LLVM spells it. `symbol` replaces the number of a branch target or relocated literal.
std::string Print(const Instruction& inst, std::string_view symbol = {});

}  // namespace halfwave::rdna2
