#pragma once

#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {

// The job of an image instruction. Throws LineError for ray tracing, and for what has no meaning.
LaneJob ImageJob(Lowering& lowering);

}  // namespace halfwave::rdna2
