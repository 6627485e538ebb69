#pragma once

#include "sim/rdna2/kernel.h"

namespace halfwave::rdna2 {

// Executes the kernel and, unless the launch says otherwise, times it.
class Observer;

// With an observer, that takes the place of the checks.
Outcome RunKernel(const Kernel& kernel, const Launch& launch, const Chip& chip, Observer* observer = nullptr);

}  // namespace halfwave::rdna2
