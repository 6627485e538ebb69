#pragma once

// The sizes that neither the launch nor the listing states. Each guess is added to the program's assumptions.

#include "isa/rdna2/program.h"
#include "sim/launch/launch.h"

namespace halfwave::rdna2 {

// For a compute kernel, with at most `most` work-items.
Extent AssumeWorkgroup(Program& program, const Launch& launch, uint32_t most);
// A size with one axis takes the shape that the code computes its ids for, if that has as many work-items.
Extent FoldWorkgroup(Program& program, const Launch& launch, const Extent& given);
void AssumeScratch(Program& program);

// The bytes of each `local` argument.
std::vector<uint32_t> LocalArguments(const Program& program, const Launch& launch, const Extent& workgroup);
inline uint32_t SynthesisedLocalBytes(const Extent& workgroup) {
  return 16 * static_cast<uint32_t>(workgroup.Volume());
}

}  // namespace halfwave::rdna2
