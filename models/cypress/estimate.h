#pragma once

#include "isa/cypress/program.h"
#include "models/cypress/parameters.h"

namespace halfwave::cypress {

// Static, for one wavefront: every branch is taken both ways, a loop runs eight times unless its count is
// known, no fetch hits a cache and no LDS bank conflicts.
struct Estimate {
  Cycles latency;
  Cycles inverse_throughput;  // On the busier of the SIMD's ALUs and its fetch unit.
};

Estimate EstimateCost(const Program& program, const Parameters& chip, Cycles memory_latency);

}  // namespace halfwave::cypress
