#pragma once

#include <bitset>
#include <vector>

#include "isa/cypress/program.h"

namespace halfwave::cypress {

// Indexed by Register::index().
using RegisterSet = std::bitset<kGprs * kChannels>;

// The registers that instructions name.
struct RegisterUse {
  RegisterSet read;
  RegisterSet written;
};
RegisterUse UsedRegisters(const Control& control);
RegisterUse UsedRegisters(const Program& program);

// For each control-flow instruction, the registers that a lane which was active in it may still need.
// In a program that neither stores nor exports, every register that it writes counts as a result.
std::vector<RegisterSet> LiveAfter(const Program& program);

}  // namespace halfwave::cypress
