#pragma once

#include "sim/rdna2/kernel.h"

namespace halfwave::rdna2 {

// Executes the kernel and, unless the launch says otherwise, times it.
Outcome RunKernel(const Kernel& kernel, const Launch& launch, const Chip& chip);

}  // namespace halfwave::rdna2
