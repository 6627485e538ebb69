#include "isa/rdna2/operand_parser.h"

#include <cmath>
#include <limits>

#include "isa/bits.h"
#include "isa/half.h"

namespace halfwave::rdna2 {
namespace {

struct RegisterFile {
  std::string_view prefix;
  Reg first;
  unsigned count;
};
constexpr auto kFiles = std::to_array<RegisterFile>(
    {{"v", Vgpr(0), kVgprCount}, {"s", Sgpr(0), kSgprCount}, {"ttmp", kTtmp, 16}});

Operand ParseRange(Scanner& text, const RegisterFile& file) {
  constexpr int64_t kLongestRange = 32;
  const int64_t first = text.Integer(0, file.count - 1, "the register number");
  // The rules say which operands may run on into VCC.
  const bool before_vcc = file.first + static_cast<unsigned>(first + 2) == kVcc;
  const int64_t most = std::min<int64_t>(file.count + (before_vcc ? 2 : 0), first + kLongestRange) - 1;
  const int64_t last = text.Take(':') ? text.Integer(first, most, "the last register") : first;
  text.Expect(']');
  return Registers(file.first + static_cast<unsigned>(first), static_cast<unsigned>(last - first + 1));
}

// [s0, s1] is s[0:1].
Operand ParseRegisterList(Scanner& text) {
  constexpr unsigned kLongestList = 16;
  Operand list;
  text.Expect('[');
  do {
    const auto next = text.Peek() == '[' ? std::nullopt : ParseRegister(text);
    if (next && !list.present()) list.reg = next->reg;
    if (next != Registers(list.reg + list.dwords) || list.dwords == kLongestList)
      text.Fail("a list holds single registers that follow each other");
    ++list.dwords;
  } while (text.Take(','));
  text.Expect(']');
  return list;
}

// vh3, sh[3] or cvt(s8).
std::optional<Operand> ParseProposedRegister(Scanner& text, std::string_view word) {
  if (text.TakeCall("cvt")) {
    auto operand = SameWord(text.PeekWord(), "cvt") ? std::nullopt : ParseRegister(text);
    if (!operand || !operand->reg.IsSgpr() || operand->half) text.Fail("cvt() takes an SGPR");
    text.Expect(')');
    operand->convert = true;
    return operand;
  }
  const bool vector = StartsWith(word, "vh");
  if (!vector && !StartsWith(word, "sh")) return std::nullopt;
  const unsigned halves = 2 * (vector ? kVgprCount : kSgprCount);
  Scanner after = text;
  after.Word();
  auto index = ParseUnsigned(word.substr(2));
  if (word.size() == 2 && after.Take('[')) {
    index = after.Integer(0, halves - 1, "the register number");
    after.Expect(']');
  }
  if (!index) return std::nullopt;
  if (*index >= halves) text.Fail("there is no {}: the last is {}{}", word, word.substr(0, 2), halves - 1);
  text = after;
  const Reg reg = (vector ? Vgpr(0) : Sgpr(0)) + static_cast<unsigned>(*index / 2);
  return Operand{.reg = reg, .dwords = 1, .half = true, .high = *index % 2 != 0};
}

Relocation ParseRelocation(Scanner& text) {
  Relocation relocation{std::string(text.Word())};
  text.Expect('@');
  if (text.TakeWord("abs32")) {
    relocation.kind = Relocation::Kind::Absolute;
  } else if (text.TakeWord("gotpcrel32")) {
    relocation.kind = Relocation::Kind::ThroughTable;
  } else if (!text.TakeWord("rel32")) {
    text.Fail("of the relocations, only @rel32, @abs32 and @gotpcrel32 can be resolved");
  }
  text.Expect('@');
  relocation.high = text.TakeWord("hi");
  if (!relocation.high && !text.TakeWord("lo")) text.Fail("expected 'lo' or 'hi'");
  if (text.Peek() == '+' || text.Peek() == '-') relocation.addend = text.Expression();
  return relocation;
}

// LLVM writes a branch that is too long for s_branch as a sum with (target-.Lpost_getpc0)&4294967295 and then
// (target-.Lpost_getpc0)>>32.
std::optional<Relocation> ParseLongBranch(Scanner& text) {
  Scanner after = text;
  if (!after.Take('(')) return std::nullopt;
  const std::string_view target = after.Word();
  if (!after.Take('-') || !StartsWith(after.Word(), ".Lpost_getpc") || !after.Take(')')) return std::nullopt;
  const bool high = after.TakePhrase(">>32");
  if (!high && !after.TakePhrase("&4294967295")) return std::nullopt;
  text = after;
  return Relocation{std::string(target), high, high ? 12 : 4};
}

std::optional<Relocation> ParseAnyRelocation(Scanner& text) {
  const std::string_view word = text.PeekWord();
  if (text.Rest().substr(word.size()).starts_with('@')) return ParseRelocation(text);
  // The driver fills these in when it loads the shader.
  if (StartsWith(word, "SCRATCH_RSRC_DWORD"))
    return Relocation{.symbol = std::string(text.Word()), .kind = Relocation::Kind::Absolute};
  return ParseLongBranch(text);
}

void ParseValue(Scanner& text, WrittenOperand& written, std::optional<Relocation>& relocation,
                bool between_bars) {
  if (const auto reg = ParseRegister(text)) {
    written.operand.reg = reg->reg;
    written.operand.dwords = reg->dwords;
    written.operand.half = reg->half;
    written.operand.high = reg->high;
    written.operand.convert = reg->convert;
    return;
  }
  if (text.TakeWord("off")) return;
  if (auto found = ParseAnyRelocation(text)) {
    relocation = std::move(found);
    written.number = int64_t{0};
    written.forced_literal = true;
    return;
  }
  written.forced_literal = text.TakeCall("lit");
  if (const auto real = text.TakeFloat()) {
    written.number = *real;
  } else {
    written.number = between_bars ? text.Term() : text.Expression();
  }
  if (written.forced_literal) text.Expect(')');
}

// A minus before a number is part of the number.
bool TakeNegation(Scanner& text) {
  Scanner after = text;
  if (!after.Take('-')) return false;
  Scanner probe = after;
  if (!probe.Take('|') && !probe.TakeCall("abs") && !probe.TakeCall("lit") && !ParseRegister(probe))
    return false;
  text = after;
  return true;
}

uint64_t FloatBits(double value, Type type, uint32_t column) {
  if (Dwords(type) > 1) return std::bit_cast<uint64_t>(value);
  const uint32_t single = std::bit_cast<uint32_t>(static_cast<float>(value));
  // An integer instruction sees an inline float as its FP32 bits.
  const bool half =
      type == Type::F16 || type == Type::PkF16 || (type == Type::B16 && !InlineConstant(single, type));
  if (std::isinf(half ? HalfToFloat(ToHalf(value)) : std::bit_cast<float>(single))) {
    throw LineError(column, fmt::format("{} is too large for FP{}", value, half ? 16 : 32));
  }
  return half ? ToHalf(value) : single;
}

Operand FromInteger(int64_t value, const WrittenOperand& written, const Shape& shape, bool may_inline) {
  const bool wide = shape.dwords > 1;
  if (const auto reg = InlineConstant(static_cast<uint64_t>(value), shape.type); reg && may_inline && wide) {
    return Registers(*reg);
  }
  const bool fits =
      value >= std::numeric_limits<int32_t>::min() && value <= std::numeric_limits<uint32_t>::max();
  auto bits = static_cast<uint32_t>(value);
  // RADV prints some 16-bit literals sign-extended, so the upper half may be all ones.
  const bool narrow = Is16Bit(shape.type) && !written.forced_literal;
  if (!fits || (narrow && bits > 0xffff && bits < 0xffff8000)) {
    throw LineError(written.column,
                    fmt::format("{:#x} does not fit a {}-bit constant", value, narrow ? 16 : 32));
  }
  const bool cut = narrow && (shape.type == Type::F16 || value < 0);
  if (const auto reg = InlineConstant(cut && shape.type == Type::F16 ? bits & 0xffff : bits, shape.type);
      reg && may_inline && !wide) {
    return Registers(*reg);
  }
  return Literal(cut && value < 0 ? bits & 0xffff : bits);
}

Operand FromFloat(double value, const WrittenOperand& written, const Shape& shape, bool may_inline) {
  const uint64_t bits = FloatBits(value, shape.type, written.column);
  if (const auto reg = InlineConstant(bits, shape.type); reg && may_inline) return Registers(*reg);
  if (shape.dwords == 1) return Literal(static_cast<uint32_t>(bits));
  if (shape.type != Type::F64 || static_cast<uint32_t>(bits) != 0) {
    throw LineError(
        written.column,
        fmt::format("a literal holds only the upper 32 bits of a double, and {} needs more", value));
  }
  return Literal(static_cast<uint32_t>(bits >> 32));
}

}  // namespace

std::optional<Operand> ParseRegister(Scanner& text) {
  if (text.Peek() == '[') return ParseRegisterList(text);
  const std::string_view word = text.PeekWord();
  if (word.empty() || IsDigit(word[0])) return std::nullopt;
  for (const RegisterFile& file : kFiles) {
    if (!StartsWith(word, file.prefix)) continue;
    if (const auto index = ParseUnsigned(word.substr(file.prefix.size()))) {
      if (*index >= file.count)
        text.Fail("there is no {}: the last is {}{}", word, file.prefix, file.count - 1);
      text.Word();
      return Registers(file.first + static_cast<unsigned>(*index));
    }
    Scanner after = text;
    if (after.TakeWord(file.prefix) && after.Take('[')) {
      text = after;
      return ParseRange(text, file);
    }
  }
  const auto named = NamedRegister(word);
  if (!named) return ParseProposedRegister(text, word);
  text.Word();
  return named;
}

WrittenOperand ParseOperand(Scanner& text, std::optional<Relocation>& relocation) {
  WrittenOperand written;
  written.column = text.Column();
  if (text.AtEnd()) text.Fail("an operand is missing");
  const bool sext = text.TakeCall("sext");
  const bool neg = text.TakeCall("neg");
  written.operand.sext = sext;
  written.operand.neg = neg || TakeNegation(text);
  const bool abs = text.TakeCall("abs");
  const bool bars = text.Take('|');
  written.operand.abs = abs || bars;
  ParseValue(text, written, relocation, bars);
  if (bars) text.Expect('|');
  for (const bool open : {abs, neg, sext}) {
    if (open) text.Expect(')');
  }
  return written;
}

Operand Resolve(const WrittenOperand& written, const Shape& shape) {
  Operand operand = written.operand;
  const bool may_inline = !written.forced_literal && shape.kinds != Shape::Literal;
  if (!std::holds_alternative<std::monostate>(written.number)) {
    const auto* integer = std::get_if<int64_t>(&written.number);
    const Operand constant = integer != nullptr
                                 ? FromInteger(*integer, written, shape, may_inline)
                                 : FromFloat(std::get<double>(written.number), written, shape, may_inline);
    operand.reg = constant.reg;
    operand.literal = constant.literal;
    operand.dwords = 1;
  }
  // Constants, null and the read-only sources take any width.
  if (operand.present() && !operand.IsRegister()) operand.dwords = std::max<uint8_t>(shape.dwords, 1);
  return operand;
}

}  // namespace halfwave::rdna2
