#pragma once

#include <bitset>
#include <string>

#include "isa/rdna2/instruction.h"
#include "isa/scanner.h"

namespace halfwave::rdna2 {

using FieldSet = std::bitset<static_cast<size_t>(Field::Count)>;

// Reads what follows the operands, and returns the fields that the text gave.
FieldSet ParseModifiers(Scanner& text, Instruction& inst);

// Once the form is known: refuses given fields that it lacks, and sets the others to their defaults.
void CompleteModifiers(Instruction& inst, const FieldSet& given = {});

// Refuses a field that is set but that this opcode and form lack, or that has no valid value.
void CheckModifiers(const Instruction& inst);

void PrintModifiers(const Instruction& inst, std::string& out);

}  // namespace halfwave::rdna2
