#include "isa/rdna2/radv_text.h"

#include <algorithm>

#include "isa/rdna2/encoding.h"

namespace halfwave::rdna2 {
namespace {

constexpr auto kStageHeadings = std::to_array<std::pair<std::string_view, Stage>>({
    {"Pixel Shader:", Stage::Pixel},
    {"Compute Shader:", Stage::Compute},
    {"Vertex Shader as VS:", Stage::Vertex},
    {"Vertex Shader as ESGS:", Stage::NggVertex},
});

std::optional<uint32_t> HexWord(std::string_view word) {
  const auto value = word.size() == 8 ? ParseUnsigned(word, 16) : std::nullopt;
  return value ? std::optional(static_cast<uint32_t>(*value)) : std::nullopt;
}

void ReadDataRow(std::string_view row, std::vector<uint8_t>& bytes) {
  for (Scanner text(row); !text.AtEnd();) {
    const auto word = HexWord(text.Word());
    if (!word) RefuseLine("constant data is written as words of eight hex digits");
    for (unsigned shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<uint8_t>(*word >> shift));
  }
}

std::optional<uint32_t> Statistic(std::string_view line, std::string_view name, uint32_t most) {
  if (!StartsWith(line, name)) return std::nullopt;
  const auto value = ParseUnsigned(Trim(line.substr(name.size())));
  if (!value || *value > most) RefuseLine("{} must be a number up to {}", name, most);
  return static_cast<uint32_t>(*value);
}

}  // namespace

std::optional<uint64_t> RadvRepeatCount(std::string_view line) {
  Scanner text(line);
  if (!text.Take('(') || !text.TakeWord("then") || !text.TakeWord("repeated")) return std::nullopt;
  return static_cast<uint64_t>(text.Integer(0, 1'000'000, "the repeat count"));
}

void RecoverLiteral(Instruction& inst, std::string_view comment) {
  if (!inst.info().IsValu() || std::ranges::none_of(inst.operands, &Operand::IsConstant)) return;
  Words words;
  for (Scanner text(comment); !text.AtEnd();) {
    const auto word = HexWord(text.Word());
    if (!word || words.size() == words.capacity()) return;
    words.push_back(*word);
  }
  if (words.size() < 2) return;
  std::span<const uint32_t> rest(words.data(), words.size());
  Instruction decoded;
  try {
    const bool wave64 =
        inst.sdst().dwords == 2 || (inst.info().source(2) == Type::Mask && inst.src(2).dwords == 2);
    decoded = Decode(rest, wave64 ? WaveSize::Wave64 : WaveSize::Wave32);
  } catch (const LineError&) {
    return;
  }
  Instruction mended = inst;
  for (unsigned i = 0; i < 3; ++i) {
    if (!decoded.src(i).IsLiteral() || !inst.src(i).IsConstant()) continue;
    const Type printed_as = inst.info().source(i);
    const uint64_t shown = Is16Bit(printed_as) || IsPacked(printed_as) ? 0xffff : ~uint64_t{0};
    if (((ConstantBits(inst.src(i), printed_as) ^ ConstantBits(decoded.src(i), printed_as)) & shown) != 0)
      return;
    mended.src(i).reg = kLiteral;
    mended.src(i).literal = decoded.src(i).literal;
  }
  if (mended == decoded) inst = mended;
}

bool RadvTrailer::Read(std::string_view line, Listing& listing) {
  line = Trim(line);
  Listing::Kernel& kernel = listing.kernels.back();
  if (line.empty()) return false;
  if (SameWord(line, "/* constant data */")) return in_data_ = true;
  if (in_data_ && line.starts_with('[') && line.find(']') != std::string_view::npos) {
    ReadDataRow(line.substr(line.find(']') + 1), kernel.data);
    return true;
  }
  in_data_ = false;
  if (listing.size() == kernel.first) return false;
  for (const auto& [heading, stage] : kStageHeadings) {
    if (!SameWord(line, heading)) continue;
    kernel.metadata.stage = stage;
    return true;
  }
  if (SameWord(line, "*** SHADER STATS ***")) return in_statistics_ = true;
  if (!in_statistics_) return false;
  if (const auto lds = Statistic(line, "LDS size:", 65536)) kernel.metadata.lds_bytes = lds;
  if (const auto scratch = Statistic(line, "Scratch size:", 8 << 20))
    kernel.scratch_bytes_per_wave = *scratch;
  return !line.ends_with(':') && line.find(": ") != std::string_view::npos;
}

}  // namespace halfwave::rdna2
