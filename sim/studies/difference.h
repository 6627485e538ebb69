#pragma once

#include "sim/launch/memory.h"
#include "sim/report/comparison.h"

namespace halfwave {

// One entry for each output that either kernel wrote.
std::vector<OutputDifference> Differences(const Outputs& baseline, const Outputs& other);

// Whether every float that the kernel wrote is finite.
bool AllFinite(const Outputs& outputs);

}  // namespace halfwave
