#include "isa/rdna2/directives.h"

#include <algorithm>

#include "isa/bits.h"
#include "isa/rdna2/control_flow.h"
#include "isa/rdna2/hsa_metadata.h"

namespace halfwave::rdna2 {
namespace {

constexpr int64_t kMaxDataBytes = int64_t{64} << 20;

// These concern the linker or debugger, and change neither code nor data.
constexpr auto kWithoutEffect = std::to_array<std::string_view>(
    {".globl", ".global", ".protected", ".hidden", ".weak", ".local", ".size", ".ident", ".file", ".loc",
     ".addrsig", ".addrsig_sym", ".amdhsa_code_object_version", ".amdgpu_lds", ".comm", ".end"});

constexpr auto kIntegerSizes = std::to_array<std::pair<std::string_view, unsigned>>(
    {{".byte", 1}, {".short", 2}, {".long", 4}, {".int", 4}, {".quad", 8}});

void CheckTarget(std::string_view target) {
  const std::string lower = Lower(target);
  const size_t at = lower.find("gfx");
  if (at == std::string::npos || lower.substr(at).starts_with("gfx103")) return;
  RefuseLine("this code is for {}, but halfwave models RDNA2 (gfx103x)",
             Scanner(std::string_view(lower).substr(at)).Word());
}

std::string Unescaped(std::string_view quoted) {
  std::string bytes;
  for (size_t i = 0; i < quoted.size(); ++i) {
    if (quoted[i] != '\\') {
      bytes += quoted[i];
    } else if (const auto octal = ParseUnsigned(quoted.substr(++i, 3), 8)) {
      bytes += static_cast<char>(*octal);
      i += 2;
    } else {
      const size_t named = std::string_view("bfnrt").find(quoted[i]);
      bytes += named == std::string_view::npos ? quoted[i] : "\b\f\n\r\t"[named];
    }
  }
  return bytes;
}

}  // namespace

bool DirectiveReader::TakesBlockLine(std::string_view text) {
  if (!yaml_start_) return false;
  if (!SameWord(Trim(text), ".end_amdgpu_metadata")) {
    (yaml_ += text) += '\n';
    return true;
  }
  ReadHsaMetadata(source_, *yaml_start_, yaml_, descriptors_);
  yaml_start_.reset();
  yaml_.clear();
  return true;
}

bool DirectiveReader::TakesLabel(std::string_view name) {
  if (section_ == Section::Data) listing_.data.symbols.emplace(name, listing_.data.bytes.size());
  if (section_ != Section::Code) return true;
  if (!functions_.contains(name)) return false;
  if (listing_.kernels.back().first != listing_.size()) listing_.kernels.emplace_back();
  listing_.kernels.back() = {{std::string(name)}, listing_.size(), listing_.labels.size()};
  return false;
}

bool DirectiveReader::Read(Scanner& text, LineNumber line) {
  Scanner after = text;
  const std::string_view word = after.Word();
  if (!word.empty() && !IsDigit(word[0]) && after.Take('=')) {
    listing_.symbols.insert_or_assign(std::string(word), after.Expression());
    return true;
  }
  if (word.size() < 2 || word[0] != '.' || word[1] == '.') return false;
  const std::string name = Lower(word);
  if (std::ranges::count(kWithoutEffect, name) != 0 || name.starts_with(".cfi_")) return true;
  if (ReadLayout(name, after, line) || ReadData(name, after) || ReadKernel(name, after, line)) return true;
  text.Fail("the directive {:.60} is not supported", word);
}

bool DirectiveReader::ReadLayout(std::string_view name, Scanner& text, LineNumber line) {
  if (name == ".text" || name == ".rodata" || name == ".data" || name == ".section") {
    const std::string section = Lower(name != ".section"   ? name
                                      : text.Peek() == '"' ? text.Quoted()
                                                           : text.Word());
    const bool data =
        section.starts_with(".rodata") || section.starts_with(".data") || section.starts_with(".bss");
    section_ = section.starts_with(".text") ? Section::Code : data ? Section::Data : Section::Other;
  } else if (name == ".p2align" || name == ".p2alignl" || name == ".align" || name == ".balign") {
    const int64_t bytes = name.starts_with(".p2") ? int64_t{1} << text.Integer(0, 16, "the alignment")
                                                  : text.Integer(1, 65536, "the alignment");
    const auto size = static_cast<int64_t>(listing_.data.bytes.size());
    if (section_ == Section::Data) AppendData(0, 1, AlignUp(size, bytes) - size);
    if (section_ == Section::Code)
      listing_.alignments.push_back({listing_.size(), static_cast<uint32_t>(bytes), line});
  } else if (name == ".set" || name == ".equ") {
    const std::string symbol(text.Word());
    text.Expect(',');
    listing_.symbols.insert_or_assign(symbol, text.Expression());
  } else {
    return false;
  }
  return true;
}

void DirectiveReader::AppendData(uint64_t value, unsigned size, int64_t count) {
  if (section_ == Section::Code) {
    if (listing_.code.empty() || !FallsThrough(listing_.code.back())) return;
    RefuseLine("data in the middle of the code would be executed; write it as an instruction");
  }
  std::vector<uint8_t>& bytes = listing_.data.bytes;
  if (static_cast<int64_t>(bytes.size()) + count * size > kMaxDataBytes) {
    RefuseLine("a listing may hold {} MiB of data at most", kMaxDataBytes >> 20);
  }
  for (int64_t i = 0; i < count * size; ++i) bytes.push_back(static_cast<uint8_t>(value >> (8 * (i % size))));
}

bool DirectiveReader::ReadData(std::string_view name, Scanner& text) {
  const auto* integer = std::ranges::find(kIntegerSizes, name, &std::pair<std::string_view, unsigned>::first);
  const bool string = name == ".ascii" || name == ".asciz";
  if (integer == kIntegerSizes.end() && !string && name != ".zero" && name != ".fill") return false;
  if (section_ == Section::Other) return true;
  if (integer != kIntegerSizes.end()) {
    do {
      AppendData(static_cast<uint64_t>(text.Expression()), integer->second);
    } while (text.Take(','));
  } else if (string) {
    for (const char c : Unescaped(text.Quoted())) AppendData(static_cast<uint8_t>(c), 1);
    if (name == ".asciz") AppendData(0, 1);
  } else {
    const int64_t count = text.Integer(0, kMaxDataBytes, "the count");
    const auto size =
        static_cast<unsigned>(name == ".fill" && text.Take(',') ? text.Integer(1, 8, "the size") : 1);
    AppendData(text.Take(',') ? static_cast<uint64_t>(text.Expression()) : 0, size, count);
  }
  text.ExpectEnd();
  return true;
}

bool DirectiveReader::ReadKernel(std::string_view name, Scanner& text, LineNumber line) {
  constexpr std::string_view kSetting = ".amdhsa_";
  if (name == ".type") {
    const std::string_view symbol = text.Word();
    if (Mentions(text.Rest(), "function")) functions_.emplace(symbol);
  } else if (name == ".amdgcn_target") {
    CheckTarget(text.Rest());
  } else if (name == ".amdgpu_metadata") {
    yaml_start_ = line;
  } else if (name == ".amdhsa_kernel") {
    open_descriptor_ = &descriptors_[std::string(text.Word())];
  } else if (name == ".end_amdhsa_kernel") {
    open_descriptor_ = nullptr;
  } else if (name.starts_with(kSetting) && open_descriptor_ != nullptr) {
    open_descriptor_->directives[std::string(name.substr(kSetting.size()))] = text.Integer(0, 1 << 24, name);
  } else {
    return false;
  }
  return true;
}

void DirectiveReader::Finish() {
  if (yaml_start_)
    throw InputError(source_.Describe(*yaml_start_, "the metadata has no .end_amdgpu_metadata"));
  for (Listing::Kernel& kernel : listing_.kernels) {
    Metadata& metadata = kernel.metadata;
    // Hand-written code may lack the .type that names its only kernel.
    if (metadata.name.empty() && descriptors_.size() == 1 && listing_.kernels.size() == 1) {
      metadata.name = descriptors_.begin()->first;
    }
    const auto found = descriptors_.find(metadata.name);
    if (found == descriptors_.end()) continue;
    const HsaKernel& hsa = metadata.hsa.emplace(found->second);
    metadata.stage = Stage::Compute;
    metadata.lds_bytes = static_cast<uint32_t>(hsa.Directive("group_segment_fixed_size"));
    metadata.scratch_bytes_per_lane = static_cast<uint32_t>(hsa.Directive("private_segment_fixed_size"));
  }
}

}  // namespace halfwave::rdna2
