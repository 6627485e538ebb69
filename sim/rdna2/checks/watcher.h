#pragma once

#include "sim/rdna2/kernel.h"
#include "sim/watch_request.h"

namespace halfwave::rdna2 {

// Runs the launch until the chosen wave ends.
void WatchKernel(const Kernel& kernel, const Job& job, const WatchRequest& request);

}  // namespace halfwave::rdna2
