#include <algorithm>
#include <cfloat>
#include <cmath>

#include "isa/cypress/syntax.h"

namespace halfwave::cypress {
namespace {

// What follows a bracket: ".x".
uint8_t TakeChannel(Scanner& text) {
  text.Expect('.');
  return ChannelOf(text.Word());
}

uint32_t TakeBits(Scanner& text) {
  const std::optional<double> real = text.TakeFloat();
  if (!real) {
    const int64_t value = text.Term();
    if (value < INT32_MIN || value > UINT32_MAX) text.Fail("{} does not fit in 32 bits", value);
    return static_cast<uint32_t>(value);
  }
  text.TakeWord("f");
  // Up to half a unit past the largest float still rounds to it.
  if (std::abs(*real) >= 0x1.ffffffp127) text.Fail("{} is too large for a float", *real);
  return std::bit_cast<uint32_t>(static_cast<float>(std::clamp<double>(*real, -FLT_MAX, FLT_MAX)));
}

class OperationParser {
 public:
  OperationParser(Scanner& text, std::optional<uint32_t> previous) : text_(text), previous_(previous) {}

  Operation Parse(std::optional<unsigned> slot) {
    const std::optional<Predication> leading = TakePredication();
    const uint32_t column = text_.Column();
    operation_ = OperationNamed(text_.Word(), column);
    operation_.predication = leading.value_or(Predication::Always);
    text_.Take(':');
    ReadScale();
    operation_.dst.channel = static_cast<uint8_t>(slot.value_or(0) % kChannels);
    if (operation_.lds != nullptr) {
      ReadLdsOperands();
    } else {
      ReadOperands();
    }
    while (!text_.AtEnd()) ReadFlag();
    return operation_;
  }

 private:
  std::optional<Predication> TakePredication() {
    Scanner after = text_;
    if (!after.Take('(')) return std::nullopt;
    const bool clear = after.Take('!');
    if (!after.TakeWord("p") || !after.Take(')')) return std::nullopt;
    text_ = after;
    return clear ? Predication::IfClear : Predication::IfSet;
  }

  void ReadScale() {
    if (text_.Take('*')) {
      operation_.scale = text_.TakeWord("2")   ? Scale::Double
                         : text_.TakeWord("4") ? Scale::Quadruple
                                               : Scale::None;
    } else if (text_.Take('/')) {
      operation_.scale = text_.TakeWord("2") ? Scale::Halve : Scale::None;
    } else {
      return;
    }
    if (operation_.scale == Scale::None) text_.Fail("the output modifier is *2, *4 or /2");
  }

  // Multi2Sim leaves out the destination, and prints three sources whatever the operation reads.
  void ReadLdsOperands() {
    Scanner after = text_;
    const std::string_view first = after.Word();
    if ((first == "____" || SameWord(first, "QA") || SameWord(first, "QAB")) && after.Take(','))
      text_ = after;
    unsigned count = 0;
    do {
      const Operand source = Source();
      if (count < operation_.source_count()) operation_.src[count] = source;
    } while (++count < 3 && text_.Take(','));
    if (count < operation_.source_count()) TooFew();
  }

  void ReadOperands() {
    const bool discards = text_.TakeWord("____") || text_.TakeWord("A0.x");
    const std::optional<Operand> dst = discards ? std::nullopt : TakeGpr();
    if (dst) {
      operation_.write = true;
      operation_.dst = dst->reg();
      operation_.dst_relative = dst->relative;
    } else if (discards || operation_.info().sources == 0) {
      operation_.Discard();
    } else {
      text_.Fail("expected a destination, such as R0.x, T0.x or ____");
    }
    for (unsigned i = 0; i < operation_.info().sources; ++i) {
      if (!text_.Take(',')) TooFew();
      operation_.src[i] = operation_.op != Op::SET_MODE
                              ? Source()
                              : Operand{static_cast<Select>(text_.Integer(0, 15, "the mode"))};
    }
    // The second slot of a conversion is printed with a source that it does not read.
    if (operation_.info().sources == 0 && text_.Take(',')) Source();
    if (text_.Peek() == ',')
      text_.Fail("{} takes only {}", operation_.name(), Counted(operation_.info().sources, "source"));
  }

  [[noreturn]] void TooFew() {
    text_.Fail(
        "{} takes {}", operation_.name(),
        Counted(operation_.lds != nullptr ? operation_.lds->sources : operation_.info().sources, "source"));
  }

  bool TakeIndex() {
    if (!text_.Take('[')) return false;
    const IndexMode mode = text_.TakeWord("AL") ? IndexMode::Loop : IndexMode::Address;
    if (mode == IndexMode::Address && !text_.TakeWord("A0.x")) text_.Fail("the index is A0.x or AL");
    if (operation_.indexes() && mode != operation_.index_mode)
      text_.Fail("an operation can use only one index");
    operation_.index_mode = mode;
    text_.Expect(']');
    return true;
  }

  std::optional<Operand> TakeGpr() {
    const auto plain = SplitWord(text_.PeekWord(), "R");
    const auto word = plain ? plain : SplitWord(text_.PeekWord(), "T");
    if (!word) return std::nullopt;
    if (word->number >= (plain ? kGprs : kGprs - kFirstTemporary))
      text_.Fail("the registers are R0 to R127, and T0 to T3");
    text_.Word();
    Operand gpr = {static_cast<Select>(plain ? word->number : kGprs - 1 - word->number)};
    gpr.relative = word->suffix.empty() && TakeIndex();
    gpr.channel = gpr.relative ? TakeChannel(text_) : ChannelOf(word->suffix);
    return gpr;
  }

  // "(0x3F800000, 1.0f).x": the float is a comment.
  Operand Literal() {
    Operand literal = {.select = Select::Literal, .literal = TakeBits(text_)};
    const size_t close = text_.Rest().find(')');
    if (text_.Peek() == ',' && close != std::string_view::npos) {
      while (text_.Peek() != ')') text_.Take(text_.Peek());
    }
    text_.Expect(')');
    if (text_.Peek() == '.') literal.channel = TakeChannel(text_);
    return literal;
  }

  // "PV5.w" and "PS4" carry the number of the bundle before.
  std::optional<Operand> TakeNumberedPrevious() {
    const auto vector = SplitWord(text_.PeekWord(), "PV");
    const auto word = vector ? vector : SplitWord(text_.PeekWord(), "PS");
    if (!word) return std::nullopt;
    if (previous_ && word->number != *previous_)
      text_.Fail("PV and PS hold only the results of the bundle before, which is {}", *previous_);
    text_.Word();
    Operand source;
    source.PointAtPrevious(vector ? ChannelOf(word->suffix) : kTransSlot);
    return source;
  }

  Operand BareSource() {
    if (text_.Take('(')) return Literal();
    if (const auto gpr = TakeGpr()) return *gpr;
    if (const auto previous = TakeNumberedPrevious()) return *previous;
    if (const auto parameter = SplitWord(text_.PeekWord(), "Param")) {
      if (parameter->number >= kParameters)
        text_.Fail("the parameters are Param0 to Param{}", kParameters - 1);
      text_.Word();
      return {static_cast<Select>(static_cast<unsigned>(Select::FirstParameter) + parameter->number),
              ChannelOf(parameter->suffix)};
    }
    std::optional<Operand> source = TakeCommonSource(text_);
    if (!source) text_.Fail("expected a source, such as R0.x, KC0[1].y, PV.x, PS or a number");
    if (source->is_constant() && text_.Peek() == '[') {
      source->relative = TakeIndex();
      source->channel = TakeChannel(text_);
    } else if (source->is_lds_direct()) {
      text_.Expect('(');
      source->literal = Literal().literal;
      source->channel = source->select == Select::LdsDirectA ? 0 : 1;
    }
    return *source;
  }

  Operand Source() {
    return ReadSource(text_, [&] { return BareSource(); });
  }

  void ReadFlag() {
    if (const auto predication = TakePredication()) {
      operation_.predication = *predication;
    } else if (const auto swizzle = FindSwizzle(text_.PeekWord())) {
      text_.Word();
      operation_.swizzle = *swizzle;
    } else if (text_.TakeWord("CLAMP")) {
      operation_.clamp = true;
    } else if (text_.TakeWord("UPDATE_EXEC_MASK")) {
      operation_.update_mask = true;
    } else if (text_.TakeWord("UPDATE_PRED")) {
      operation_.update_predicate = true;
    } else if (operation_.lds != nullptr && text_.TakeCall("OFFSET")) {
      operation_.lds_offset = static_cast<uint8_t>(text_.Integer(0, 63, "the offset"));
      text_.Expect(')');
    } else {
      text_.ExpectEnd();
    }
  }

  Scanner& text_;
  std::optional<uint32_t> previous_;
  Operation operation_;
};

}  // namespace

std::string_view CodeOf(std::string_view line) {
  const size_t quote = line.rfind('"');
  const size_t from = StartsWith(Trim(line), ".asci") && quote != std::string_view::npos ? quote : 0;
  return line.substr(0, std::min(line.find(';', from), line.find("//", from)));
}

std::optional<NumberedWord> SplitWord(std::string_view word, std::string_view prefix) {
  if (!StartsWith(word, prefix)) return std::nullopt;
  word.remove_prefix(prefix.size());
  const size_t dot = std::min(word.find('.'), word.size());
  const std::optional<uint64_t> number = ParseUnsigned(word.substr(0, dot));
  if (!number) return std::nullopt;
  return NumberedWord{static_cast<uint32_t>(std::min<uint64_t>(*number, UINT32_MAX)),
                      word.substr(std::min(dot + 1, word.size()))};
}

uint32_t Decimal(Scanner& text, uint32_t most, std::string_view what) {
  const std::optional<uint64_t> number = ParseUnsigned(text.PeekWord());
  if (!number || *number > most) text.Fail("{} must be a number from 0 to {}", what, most);
  text.Word();
  return static_cast<uint32_t>(*number);
}

uint8_t ChannelOf(std::string_view letter) {
  const size_t channel = letter.size() == 1 ? kSlotNames.find(Lower(letter[0])) : kChannels;
  if (channel >= kChannels)
    RefuseLine("expected one of the channels .x, .y, .z and .w, not '.{:.8}'", letter);
  return static_cast<uint8_t>(channel);
}

void SetSelects(Words& words, Field first, unsigned count, std::string_view letters) {
  if (letters.empty()) letters = kSelectNames.substr(0, count);
  if (letters.size() != count) RefuseLine("expected {}, not '.{:.8}'", Counted(count, "channel"), letters);
  for (unsigned i = 0; i < count; ++i) {
    const size_t select = kSelectNames.find(Lower(letters[i]));
    if (select > first.most()) RefuseLine("'{}' selects no channel", letters[i]);
    words.Set(first.Of(i), select);
  }
}

Operation OperationNamed(std::string_view name, uint32_t column) {
  if (const std::optional<Op> op = FindOp(name)) return {.op = *op};
  const ShareOp* lds = StartsWith(name, "LDS_") ? FindShareOp(name.substr(4)) : nullptr;
  if (lds == nullptr) RefuseOpName(name, column);
  return {.op = Op::LDS_IDX_OP, .lds = DecodeShareOp(lds->code)};
}

std::optional<uint8_t> FindSwizzle(std::string_view name) {
  for (size_t code = 0; code < kSlimSwizzles.size(); ++code) {
    const bool trans = code < kTransSwizzles.size() && SameWord(name, kTransSwizzles[code]);
    if (trans || SameWord(name, kSlimSwizzles[code])) return static_cast<uint8_t>(code);
  }
  return std::nullopt;
}

std::optional<Operand> TakeCommonSource(Scanner& text) {
  const std::string_view word = text.PeekWord();
  if (const auto window = SplitWord(word, "KC")) {
    if (window->number >= kConstantWindows) text.Fail("the constant windows are KC0 to KC3");
    text.Word();
    text.Expect('[');
    const uint32_t index = Decimal(text, kWindowConstants - 1, "the constant");
    text.Expect(']');
    return Operand::Constant(window->number, index, text.Peek() == '[' ? 0 : TakeChannel(text));
  }
  if (StartsWith(word, "PV.")) return Operand{Select::PreviousVector, ChannelOf(text.Word().substr(3))};
  if (const std::optional<Select> select = FindSelect(word)) {
    text.Word();
    return Operand{*select};
  }
  if (!IsDigit(text.Peek()) && text.Peek() != '-') return std::nullopt;
  return Operand::Number(TakeBits(text));
}

Operand ReadSource(Scanner& text, const std::function<Operand()>& bare) {
  const bool called = text.TakeCall("neg");
  // The sign of an integer belongs to the number. That of a float may as well be the modifier.
  Scanner after = text;
  const bool sign = after.Take('-');
  const bool integer =
      IsDigit(after.Peek()) && !Mentions(after.PeekWord(), "_") && !Scanner(after).TakeFloat();
  const bool negate = called || (sign && !integer && text.Take('-'));
  const bool absolute = text.Take('|');
  Operand source = bare();
  if (absolute) text.Expect('|');
  if (called) text.Expect(')');
  source.negate = negate;
  source.absolute = absolute;
  return source;
}

Operation ParseOperation(Scanner& text, std::optional<unsigned> slot, std::optional<uint32_t> previous) {
  return OperationParser(text, previous).Parse(slot);
}

}  // namespace halfwave::cypress
