#pragma once

// Executes the proposed forms, and prepares the memory that `half-constants` expects.

#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {

// Follows the load of an S_LOADCVT.
void LowerLoadConversion(Lowering& lowering);
// The words that source `index`, a cvt(), stands for.
LaneInput ConvertedSource(Lowering& lowering, unsigned index);

// The buffer itself, unless the program reads this binding as FP16 too: then a copy with the halves added.
const Region& WithHalfConstants(const Program& program, const std::string& binding, const Region& buffer,
                                Memory& memory);

}  // namespace halfwave::rdna2
