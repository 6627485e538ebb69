#pragma once

#include "sim/architecture.h"

namespace halfwave::cypress {

// Executes the whole launch, and times it unless the launch says not to.
Outcome RunKernel(const Job& job);

}  // namespace halfwave::cypress
