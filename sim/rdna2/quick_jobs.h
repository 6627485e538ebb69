#pragma once

#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {

// Gives each block cheaper jobs with the same effect at its end: FMAs are joined into chains, and carries
// that nothing reads are not made.
void AddQuickJobs(const Program& program, const SemanticTable& semantics, Executable& executable);

}  // namespace halfwave::rdna2
