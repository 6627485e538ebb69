#pragma once

#include "isa/cypress/program.h"
#include "isa/rewriting.h"

namespace halfwave::cypress {

inline constexpr PassInfo kBundlePass = {"bundle"};

// Packs the operations of each run of ALU clauses into fewer bundles. A run that would not get shorter stays
// as it is. The program grows to `gpr_limit` GPRs at most.
PassOutcome PackBundles(Program& program, uint32_t gpr_limit);

}  // namespace halfwave::cypress
