#pragma once

// The short way for the commonest loads: all lanes on, whole dwords, in range, and no trace to record.
// Each returns false, with nothing done, if the load is not of that kind.

#include "sim/rdna2/crew.h"

namespace halfwave::rdna2 {

bool LoadDenseFromLds(const LaneJob& job, Crew& crew);
bool LoadDenseFromGlobal(const LaneJob& job, Crew& crew);

}  // namespace halfwave::rdna2
