#pragma once

#include "isa/rdna2/bindings.h"

namespace halfwave::rdna2 {

// Gives a use to each ingredient of `value` that is tied at least so closely.
void NoteUse(ShaderInputs& inputs, const Provenance& value, Use use,
             Provenance::Tie loosest = Provenance::Tie::Mixed);

// Notes what an instruction without a memory access says about the inputs that reach it.
void NoteArithmetic(ShaderInputs& inputs, const ProvenanceFile& file, const Instruction& inst);

}  // namespace halfwave::rdna2
