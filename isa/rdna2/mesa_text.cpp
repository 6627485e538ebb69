#include "isa/rdna2/mesa_text.h"

#include <algorithm>

#include "isa/rdna2/encoding_note.h"
#include "isa/rdna2/generations.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint32_t kMaxLdsBytes = 65536;
constexpr uint32_t kMaxScratchBytes = 8 << 20;

constexpr auto kStageHeadings = std::to_array<std::pair<std::string_view, Stage>>({
    {"Pixel Shader:", Stage::Pixel},
    {"Compute Shader:", Stage::Compute},
    {"Vertex Shader as VS:", Stage::Vertex},
    {"Vertex Shader as ESGS:", Stage::NggVertex},
});

void ReadDataRow(std::string_view row, std::vector<uint8_t>& bytes) {
  for (Scanner text(row); !text.AtEnd();) {
    const auto word = HexWord(text.Word());
    if (!word) RefuseLine("constant data is written as words of eight hex digits");
    for (unsigned shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<uint8_t>(*word >> shift));
  }
}

// The number after `name`. A unit may follow it.
std::optional<uint32_t> Statistic(std::string_view text, std::string_view name, uint32_t most) {
  Scanner scanner(text);
  if (!scanner.TakePhrase(name)) return std::nullopt;
  const auto value = ParseUnsigned(scanner.Word());
  if (!value || *value > most) RefuseLine("{} must be a number up to {}", name, most);
  return static_cast<uint32_t>(*value);
}

void ReadStatistic(std::string_view text, Listing::Kernel& kernel) {
  constexpr uint32_t kLdsBlockBytes = 512;
  const uint32_t unit = Mentions(text, "blocks") ? kLdsBlockBytes : 1;
  for (const std::string_view name : {"LDS size:", "LDS:"}) {
    if (const auto lds = Statistic(text, name, kMaxLdsBytes / unit)) kernel.metadata.lds_bytes = *lds * unit;
  }
  for (const std::string_view name : {"Scratch size:", "Scratch:"}) {
    if (const auto scratch = Statistic(text, name, kMaxScratchBytes))
      kernel.scratch_bytes_per_wave = *scratch;
  }
}

bool Opens(std::string_view text, std::string_view phrase) {
  return Lower(text.front()) == Lower(phrase.front()) && Scanner(text).TakePhrase(phrase);
}

}  // namespace

bool MesaText::SkipsDump(std::string_view text) {
  if (Opens(text, "Disassembly of section")) {
    dump_ = Mentions(text, "section .text") ? Dump::None : Dump::UpToCodeSection;
    return true;
  }
  switch (dump_) {
    // llvm-objdump -D prints data as instructions, but kernel descriptors as they were written.
    case Dump::UpToCodeSection: return !StartsWith(text, ".amdhsa_") && !StartsWith(text, ".end_amdhsa_");
    case Dump::None:
      if (Opens(text, "/* logical preds:") || Opens(text, "ACO shader stage:")) dump_ = Dump::UpToCode;
      if (Opens(text, "# __CLANG_OFFLOAD_BUNDLE____START__ host")) dump_ = Dump::UpToBundleEnd;
      if (text.ends_with('{') && (Opens(text, "define") || Opens(text, "impl"))) {
        dump_ = Dump::UpToBrace;
        open_braces_ = 1;
      }
      return dump_ != Dump::None;
    case Dump::UpToBrace:
      open_braces_ += static_cast<int>(std::ranges::count(text, '{') - std::ranges::count(text, '}'));
      if (open_braces_ <= 0) dump_ = Dump::None;
      return true;
    case Dump::UpToCode:
      if (SameWord(text, "BB0:")) dump_ = Dump::None;
      return dump_ != Dump::None;
    default:
      if (Opens(text, "# __CLANG_OFFLOAD_BUNDLE____END__")) dump_ = Dump::None;
      return true;
  }
}

// RADV names the stage after the code, radeonsi before it.
bool MesaText::ReadHeading(std::string_view text, Listing& listing) {
  for (const auto& [heading, stage] : kStageHeadings) {
    if (!Opens(text, heading)) continue;
    last_heading_ = stage;
    Metadata& metadata = listing.kernels.back().metadata;
    if (!in_statistics_ && !metadata.stage) metadata.stage = stage;
    return true;
  }
  if (!Opens(text, "Shader") || !Mentions(text, "disassembly:")) return false;
  if (TakeShaderEnd() || listing.ended) listing.StartKernel().metadata.stage = last_heading_;
  ++listing.part;
  listing.Assume("RDNA2, since radeonsi's dump names no chip; RDNA1 code reads the same");
  return true;
}

bool MesaText::Read(std::string_view text, LineNumber line, Listing& listing) {
  if (SkipsDump(text)) return true;
  if (Scanner repeat(text); text.front() == '(' && repeat.TakePhrase("(then repeated")) {
    if (listing.code.empty()) RefuseLine("there is no instruction to repeat");
    const Instruction inst = listing.code.back();
    for (int64_t left = repeat.Integer(0, 1'000'000, "the repeat count"); left > 0; --left)
      listing.Append(inst, line);
    return true;
  }
  if (Opens(text, "/* constant data */")) return in_data_ = true;
  if (in_data_ && text.starts_with('[') && text.find(']') != std::string_view::npos) {
    ReadDataRow(text.substr(text.find(']') + 1), listing.kernels.back().data);
    return true;
  }
  in_data_ = false;
  if (text.ends_with(':')) return ReadHeading(text, listing);
  if (listing.KernelIsEmpty()) return false;
  if (Opens(text, "*** SHADER STATS ***")) return in_statistics_ = true;
  if (in_statistics_) ReadStatistic(text, listing.kernels.back());
  return false;
}

void ReadRemark(std::string_view comment, Listing& listing) {
  Scanner text(comment);
  if (text.TakePhrase("llvm-mc") && Mentions(comment, "-mcpu=")) return CheckTarget(comment, listing);
  const bool lds = text.TakePhrase("LDSByteSize:");
  if (!lds && !text.TakePhrase("ScratchSize:")) return;
  // Newer LLVM prints an expression here if the size depends on other functions.
  const auto bytes = ParseUnsigned(text.Word());
  if (!bytes || *bytes > (lds ? kMaxLdsBytes : kMaxScratchBytes)) return;
  Metadata& metadata = listing.kernels.back().metadata;
  if (lds) metadata.lds_bytes = static_cast<uint32_t>(*bytes);
  if (!lds) metadata.scratch_bytes_per_lane = static_cast<uint32_t>(*bytes);
}

bool IsUndisassembled(std::string_view text) {
  return Opens(text, "(invalid instruction)") || Opens(text, "integer addition + clamp") ||
         Opens(text, "v_cndmask_b32 + sdwa");
}

}  // namespace halfwave::rdna2
