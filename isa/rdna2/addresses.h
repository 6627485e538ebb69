#pragma once

// Disassembled code holds distances where its source had names. These passes give the names back, so that the
// code stays right when lines are added, removed or laid out anew.

#include "isa/rdna2/listing.h"

namespace halfwave::rdna2 {

// Follows numeric branches and s_getpc_b64 sums by the addresses that the listing prints.
void ResolveAddresses(Listing& listing);

// The same for RADV's constant data, which has no printed address. The program's offsets must be computed.
void ResolveConstantData(Program& program);

}  // namespace halfwave::rdna2
