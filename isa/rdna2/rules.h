#pragma once

#include "isa/rdna2/instruction.h"

namespace halfwave::rdna2 {

// Throws LineError with the first rule of the hardware that the instruction breaks: operand kinds,
// sizes and alignment, the single literal, the constant bus, and the modifiers of its form.
void CheckRules(const Instruction& inst, WaveSize wave);

// Throws LineError for what has an encoding but no meaning, such as a comparison into src_scc.
void CheckRunnable(const Instruction& inst, WaveSize wave);

// Distinct scalar registers and literals that a VALU instruction reads, and how many it may.
unsigned ConstantBusReads(const Instruction& inst);
unsigned ConstantBusLimit(const Instruction& inst);

}  // namespace halfwave::rdna2
