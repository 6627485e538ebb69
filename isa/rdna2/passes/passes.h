#pragma once

#include "isa/rdna2/program.h"
#include "isa/rewriting.h"

namespace halfwave::rdna2 {

// In the order in which they work best together.
std::span<const PassInfo> Passes();

// Runs the pass of that name, which must exist. If it does not apply, the program stays as it was.
// Instructions keep the lines that they came from.
PassOutcome ApplyPass(std::string_view name, Program& program);

}  // namespace halfwave::rdna2
