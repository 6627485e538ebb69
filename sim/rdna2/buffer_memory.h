#pragma once

#include "sim/lanes/job.h"

namespace halfwave::rdna2 {

// Runs a buffer instruction, typed or not. The job comes from AccessJob.
void AccessBuffer(const LaneJob& job, LaneState& state);

}  // namespace halfwave::rdna2
