#pragma once

// Jobs that move values between lanes, or between registers that M0 chooses.

#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {

// Returns the permuted source. Lanes that DPP masks, or finds no source for, stay off until EndDpp.
LaneInput BeginDpp(Lowering& lowering, LaneInput source);
void EndDpp(Lowering& lowering);

// The part of M0 that indexes an operand.
enum class IndexField : uint8_t { Whole, Low, High };
// These copy all lanes between a temporary and the VGPR that is `base` plus the index.
uint32_t ReadIndexed(Lowering& lowering, Reg base, IndexField field);
void WriteIndexed(Lowering& lowering, Reg base, IndexField field, uint32_t temporary);

// False if the instruction is none of v_readlane, v_readfirstlane, v_writelane and v_permlane.
bool LowerLaneAccess(Lowering& lowering);
// ds_swizzle, ds_permute and ds_bpermute.
void LowerLdsShuffle(Lowering& lowering);

}  // namespace halfwave::rdna2
