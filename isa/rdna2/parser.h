#pragma once

#include <optional>
#include <string_view>

#include "isa/rdna2/instruction.h"
#include "isa/rdna2/operand_parser.h"
#include "isa/scanner.h"

namespace halfwave::rdna2 {

struct ParsedInstruction {
  Instruction inst;
  std::string_view label;  // The branch target, unless it was a number.
  std::optional<Relocation> relocation;
};

// Reads one instruction, up to the end of the text. Throws LineError.
// Lane masks keep the width they were written with, since they may be what tells the wave size;
// once that is known, call FitToWave.
ParsedInstruction ParseInstruction(Scanner& text);

// Gives implied lane masks their width, then checks the rules.
void FitToWave(Instruction& inst, WaveSize wave);

}  // namespace halfwave::rdna2
