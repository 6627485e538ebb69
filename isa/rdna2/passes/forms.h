#pragma once

// Between an encoding and the open form of Node, in which 16-bit operands may lie in either half.

#include "isa/rdna2/passes/kernel.h"

namespace halfwave::rdna2::passes {

// Opens the form of a node whose operands are all Fixed, if Lower can find an encoding for it again.
void OpenForm(Node& node);

// Whether some encoding lets the 16-bit operands of this open form lie in high halves.
bool ReachesHighHalves(const Kernel& kernel, const Node& node);

// The shortest encoding of an open form that has its registers, with Operand::high on each high half.
Instruction CloseForm(const Kernel& kernel, const Node& node);

}  // namespace halfwave::rdna2::passes
