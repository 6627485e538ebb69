#pragma once

// The lane permutations of DPP and ds_swizzle_b32: their syntax, and the lane that each lane reads.

#include <optional>
#include <string>

#include "isa/scanner.h"

namespace halfwave::rdna2 {

// A list such as [3,2,1,0], packed with the first entry lowest.
uint32_t ParseLaneList(Scanner& text, unsigned count, unsigned bits);
std::string LaneListText(uint32_t list, unsigned count, unsigned bits);

std::optional<uint32_t> ParseDppControl(Scanner& text);
// Empty for a reserved control.
std::string DppControlText(uint32_t control);
// Nothing if the source is outside the row.
std::optional<unsigned> DppSourceLane(uint32_t control, unsigned lane);

// Reads what follows "swizzle(".
uint32_t ParseSwizzle(Scanner& text);
// Lanes are 0 to 31; each half of a wave64 swizzles by itself.
unsigned SwizzleSourceLane(uint32_t offset, unsigned lane);

}  // namespace halfwave::rdna2
