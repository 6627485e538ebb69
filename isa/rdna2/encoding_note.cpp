#include "isa/rdna2/encoding_note.h"

#include <algorithm>

namespace halfwave::rdna2 {
namespace {

// Whether the text may have lost anything. Most lines have not, and decoding them would double the work.
bool MayBeLossy(const ParsedInstruction& parsed, const Words& words) {
  const Instruction& inst = parsed.inst;
  if (words.size() < 2) return false;
  if (words.size() != EncodedDwords(inst) || inst.form == Form::Sdwa) return true;
  return inst.info().IsValu() && std::ranges::any_of(inst.operands, &Operand::IsLiteral);
}

bool RecoverLiterals(Instruction& inst, const Instruction& decoded) {
  for (unsigned i = 0; i < 3; ++i) {
    if (!decoded.src(i).IsLiteral() || !inst.src(i).IsConstant()) continue;
    const Type printed_as = inst.info().source(i);
    const uint64_t shown = Is16Bit(printed_as) || IsPacked(printed_as) ? 0xffff : ~uint64_t{0};
    if (((ConstantBits(inst.src(i), printed_as) ^ ConstantBits(decoded.src(i), printed_as)) & shown) != 0)
      return false;
    inst.src(i).reg = kLiteral;
    inst.src(i).literal = decoded.src(i).literal;
  }
  return true;
}

}  // namespace

std::optional<uint32_t> HexWord(std::string_view word) {
  const auto value = word.size() == 8 ? ParseUnsigned(word, 16) : std::nullopt;
  return value ? std::optional(static_cast<uint32_t>(*value)) : std::nullopt;
}

void ReadEncodingNote(std::string_view comment, EncodingNote& note) {
  Scanner text(comment);
  Scanner after = text;
  if (const std::string_view first = after.Word(); first.size() >= 6 && after.Take(':')) {
    note.address = ParseUnsigned(first, 16);
    text = after;
  }
  while (note.words.size() < note.words.capacity()) {
    const auto word = HexWord(text.Word());
    if (!word) return;
    note.words.push_back(*word);
  }
}

std::optional<uint64_t> LeadingAddress(std::string_view line) {
  constexpr size_t kDigits = 12;
  if (!line.starts_with("/*") || line.find("*/") != 2 + kDigits) return std::nullopt;
  return ParseUnsigned(line.substr(2, kDigits), 16);
}

void RecoverFromWords(ParsedInstruction& parsed, const EncodingNote& note) {
  if (parsed.relocation || !MayBeLossy(parsed, note.words)) return;
  Instruction mended = parsed.inst;
  std::span<const uint32_t> words(note.words.data(), note.words.size());
  Instruction decoded;
  try {
    decoded = Decode(words, WaveSize::Wave32);
  } catch (const LineError&) {
    return;
  }
  if (!RecoverLiterals(mended, decoded)) return;
  if (!parsed.has_suffix && mended.form == Form::Native && decoded.form == Form::Vop3)
    mended.form = Form::Vop3;
  if (!parsed.has_suffix && !parsed.Gave(Field::DstUnused))
    mended.Set(Field::DstUnused, decoded.Get(Field::DstUnused));
  Instruction comparable = mended;
  ResizeMasks(comparable, WaveSize::Wave32);
  if (comparable == decoded) parsed.inst = mended;
}

}  // namespace halfwave::rdna2
