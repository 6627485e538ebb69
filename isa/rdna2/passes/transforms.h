#pragma once

#include "isa/rdna2/passes/kernel.h"

namespace halfwave::rdna2::passes {

// Each returns what it did, or nothing if it found nothing to do.
using Summary = std::optional<std::string>;

Summary Pack(Kernel& kernel);
Summary Hoist(Kernel& kernel);
Summary FoldIntoLoads(Kernel& kernel);
Summary ReadHalfConstants(Kernel& kernel);
Summary ConvertOnRead(Kernel& kernel);
Summary UseHalfRegisters(Kernel& kernel);
Summary DemoteToHalf(Kernel& kernel);

// Turns 32-bit moves and writes of which only one half is read into 16-bit ones, and asks for the source
// and result of every move to share a register.
void LoosenHalves(Kernel& kernel);

}  // namespace halfwave::rdna2::passes
