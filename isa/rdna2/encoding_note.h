#pragma once

// The address and machine code that disassemblers print beside an instruction.

#include <optional>
#include <string_view>

#include "isa/rdna2/encoding.h"
#include "isa/rdna2/parser.h"

namespace halfwave::rdna2 {

struct EncodingNote {
  std::optional<uint64_t> address;
  Words words;
};

// Exactly eight hex digits.
std::optional<uint32_t> HexWord(std::string_view word);
// Reads "bf810000" or "000000000580: E0301000 80000D09" from the start of a comment.
void ReadEncodingNote(std::string_view comment, EncodingNote& note);
// CLRX starts a line with "/*00000000018c*/".
std::optional<uint64_t> LeadingAddress(std::string_view line);

// Text can lose a literal or the half of one, the form, or a default. Takes these from the words, if they
// agree with the text in all else; stale words beside an edited line change nothing.
void RecoverFromWords(ParsedInstruction& parsed, const EncodingNote& note);

}  // namespace halfwave::rdna2
