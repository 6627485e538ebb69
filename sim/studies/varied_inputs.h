#pragma once

#include "sim/architecture.h"

namespace halfwave {

// Whether synthesised inputs have left a pixel shader with next to no colours.
bool IsFlat(const Outcome& outcome);

// If `outcome` is flat or not finite, tries other ranges and seeds for the job's synthesised floats, and
// keeps the first that mends it. Returns what the user should be told, or nothing if the job is unchanged.
std::optional<std::string> VaryInputs(Job& job, const Outcome& outcome);
// The same for a job that has not run yet.
void VaryInputs(Job& job);
// Runs the job, and once more if VaryInputs changes it.
Outcome RunOnGoodInputs(Job& job);

}  // namespace halfwave
