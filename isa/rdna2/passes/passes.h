#pragma once

#include "isa/rdna2/program.h"
#include "isa/rewriting.h"

namespace halfwave::rdna2 {

// In the order in which they work best together.
std::span<const PassInfo> Passes();

// Runs the pass of that name, which must exist. If it does not apply, the program stays as it was.
// Instructions keep the lines that they came from.
PassOutcome ApplyPass(std::string_view name, Program& program);

// The `half-constants` pass expects this in each buffer of Metadata::half_constants: from this byte on,
// the buffer's floats again, in order, rounded to the nearest FP16.
inline constexpr uint32_t kHalfConstantsOffset = 1 << 19;

}  // namespace halfwave::rdna2
