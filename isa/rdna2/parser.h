#pragma once

#include <optional>
#include <string_view>

#include "isa/rdna2/instruction.h"
#include "isa/rdna2/modifiers.h"
#include "isa/rdna2/operand_parser.h"
#include "isa/scanner.h"

namespace halfwave::rdna2 {

struct ParsedInstruction {
  Instruction inst;
  std::string_view label;  // The branch target, unless it was a number.
  std::optional<Relocation> relocation;
  bool has_suffix = false;
  FieldSet given;

  bool Gave(Field field) const { return given[static_cast<size_t>(field)]; }
};

// A known prefix, or else a word and then a register and a comma, so that a typo is never taken for prose.
bool LooksLikeInstruction(Scanner text);

// Reads one instruction, up to the end of the text. Throws LineError.
// Lane masks keep the width they were written with, since they may be what tells the wave size;
// once that is known, call FitToWave.
ParsedInstruction ParseInstruction(Scanner& text);

// Gives the lane masks of a vector instruction that width, whatever they were written with.
void ResizeMasks(Instruction& inst, WaveSize wave);

// Gives implied lane masks their width, then checks the rules.
void FitToWave(Instruction& inst, WaveSize wave);

}  // namespace halfwave::rdna2
