#pragma once

// Pieces of text that AMD's and LLVM's syntax share, and single instructions in AMD's. All throw LineError.

#include <string>

#include "isa/cypress/program.h"
#include "isa/scanner.h"

namespace halfwave::cypress {

// The line without its comment.
std::string_view CodeOf(std::string_view line);

// The number in a word such as "R12.x" or "fc153", if the word is `prefix`, digits, and maybe ".suffix".
struct NumberedWord {
  uint32_t number;
  std::string_view suffix;
};
std::optional<NumberedWord> SplitWord(std::string_view word, std::string_view prefix);
uint32_t Decimal(Scanner& text, uint32_t most, std::string_view what);
uint8_t ChannelOf(std::string_view letter);
// Sets `count` select fields from letters such as "xy0_".
void SetSelects(Words& words, Field first, unsigned count, std::string_view letters);
// The opcode, or the LDS operation, of this name.
Operation OperationNamed(std::string_view name, uint32_t column);
std::optional<uint8_t> FindSwizzle(std::string_view name);
// A constant such as KC0[2].x, PV.x, a named source or a number.
std::optional<Operand> TakeCommonSource(Scanner& text);
// Reads a sign and bars around whatever `bare` reads.
Operand ReadSource(Scanner& text, const std::function<Operand()>& bare);

// `slot` is nothing in a plain list of operations. `previous` is the number of the bundle before, if any.
Operation ParseOperation(Scanner& text, std::optional<unsigned> slot, std::optional<uint32_t> previous);

bool NamesFetch(std::string_view word);
Fetch ParseFetch(Scanner& text);
// False, and nothing taken, if the line does not start with a modifier of this fetch.
bool ContinueFetch(Scanner& text, Fetch& fetch);

// Nothing, and nothing taken, if the line starts with no control-flow instruction.
struct ParsedControl {
  Control control;
  std::string target;  // A line number or a label.
};
std::optional<ParsedControl> ParseControl(Scanner& text);

}  // namespace halfwave::cypress
