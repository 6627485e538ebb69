#pragma once

#include <optional>
#include <string>
#include <variant>

#include "isa/rdna2/shape.h"
#include "isa/scanner.h"

namespace halfwave::rdna2 {

// A literal that holds half of the distance from itself to a symbol: `name@rel32@lo+4`.
struct Relocation {
  // Only a Listing holds the other two kinds: @abs32, and @gotpcrel32, which leads to the symbol's address.
  enum class Kind : uint8_t { Relative, Absolute, ThroughTable };

  std::string symbol;
  bool high = false;
  int64_t addend = 0;
  Kind kind = Kind::Relative;
};

// An operand as written. What a number means depends on the type that the instruction reads it as.
struct WrittenOperand {
  Operand operand;
  std::variant<std::monostate, int64_t, double> number;
  bool forced_literal = false;
  uint32_t column = 0;
};

// A register, or a range of them, if one follows.
std::optional<Operand> ParseRegister(Scanner& text);
WrittenOperand ParseOperand(Scanner& text, std::optional<Relocation>& relocation);

// Makes a number an inline constant where it can be one, and a literal otherwise.
Operand Resolve(const WrittenOperand& written, const Shape& shape);

}  // namespace halfwave::rdna2
