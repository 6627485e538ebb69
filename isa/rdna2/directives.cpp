#include "isa/rdna2/directives.h"

#include <algorithm>
#include <cstring>

#include "isa/bits.h"
#include "isa/data_directives.h"
#include "isa/rdna2/generations.h"
#include "isa/rdna2/kernel_descriptor.h"

namespace halfwave::rdna2 {
namespace {

// These concern the linker, loader or debugger, and change neither code nor data.
constexpr auto kWithoutEffect = std::to_array<std::string_view>({
    // clang-format off
    ".protected", ".hidden", ".weak", ".local", ".size", ".ident", ".file", ".loc", ".addrsig", ".addrsig_sym",
    ".end", ".warning", ".print", ".amdhsa_code_object_version", ".hsa_code_object_version", ".amd_amdgpu_pal_metadata",
    ".rocm", ".eflags", ".newbinfmt", ".md_version", ".arch_stepping", ".llvm10binfmt", ".metadatav3",
    // clang-format on
});

constexpr auto kPredefined = std::to_array<std::pair<std::string_view, int64_t>>({
    {".amdgcn.gfx_generation_number", 10},
    {".amdgcn.gfx_generation_minor", 3},
    {".amdgcn.gfx_generation_stepping", 0},
    {".amdgcn.next_free_vgpr", 0},  // Registers are counted from the code.
    {".amdgcn.next_free_sgpr", 0},
});

// LLPC names each entry point after its hardware stage.
bool IsPipelineEntry(std::string_view name) {
  return StartsWith(name, "_amdgpu_") && Mentions(name, "s_main");
}

bool IsPadding(std::span<const uint32_t> words) {
  return std::ranges::all_of(words, [](uint32_t word) { return word == 0xbf9f0000 || word == 0xbf800000; });
}

}  // namespace

DirectiveReader::DirectiveReader(const Source& source, Listing& listing)
    : source_(source), listing_(listing) {
  listing_.symbols.insert(kPredefined.begin(), kPredefined.end());
}

bool DirectiveReader::TakesBlockLine(std::string_view text) {
  if (!block_start_) return false;
  if (!StartsWith(Trim(text), block_end_)) {
    (block_ += text) += '\n';
    return true;
  }
  ReadMetadataBlock(source_, *block_start_, block_, descriptors_, listing_);
  block_start_.reset();
  block_.clear();
  return true;
}

bool DirectiveReader::TakesLabel(std::string_view name) {
  EndData();
  if (section_ == Section::Data) listing_.data.symbols.emplace(name, listing_.data.bytes.size());
  if (section_ != Section::Code) return true;
  if (functions_.contains(name) || IsPipelineEntry(name) || (listing_.ended && exported_.contains(name)))
    listing_.StartFunction(name);
  if (StartsWith(name, "_amdgpu_ps_main")) listing_.kernels.back().metadata.stage = Stage::Pixel;
  return false;
}

bool DirectiveReader::Read(Scanner& text, const EncodingNote& note, LineNumber line) {
  Scanner after = text;
  const std::string_view word = after.Word();
  if (word.empty() || IsDigit(word[0])) return false;
  if (after.Peek() == '=') {
    if (in_kernel_code_) ReadKernelCodeSetting(text, *open_descriptor_);
    if (!in_kernel_code_ && after.Take('=')) Define(nullptr, std::string(word), after, LineNumber{});
    return true;
  }
  // Dumps have lines such as ".text (size = 96 bytes)" and ".registers: {".
  if (word.size() < 2 || word[0] != '.' || word[1] == '.' || after.Peek() == ':' ||
      Scanner(after).TakePhrase("(size"))
    return false;
  const std::string name = Lower(word);
  if (ReadSection(name, after) || ReadKernel(name, after, line)) return true;
  if (section_ == Section::ClrxConfig) {
    ReadClrxSetting(std::string_view(name).substr(1), after, *open_descriptor_);
  } else if (IsDataDirective(name)) {
    ReadBytes(name, after, note, line);
  } else if (!ReadLayout(name, after, line) && section_ != Section::Other && !name.starts_with(".cfi_") &&
             std::ranges::count(kWithoutEffect, name) == 0) {
    text.Fail("the directive {:.60} is not supported", word);
  }
  return true;
}

bool DirectiveReader::ReadSection(std::string_view name, Scanner& text) {
  if (name != ".section" && name != ".text" && name != ".hsatext" && name != ".rodata" && name != ".data" &&
      name != ".bss") {
    return false;
  }
  EndData();
  const std::string section = Lower(name != ".section"   ? name
                                    : text.Peek() == '"' ? text.Quoted()
                                                         : text.Word());
  const bool data = section.starts_with(".rodata") || section.starts_with(".data") ||
                    section.starts_with(".bss") || section == ".got";
  if ((section.starts_with(".data") && !section.starts_with(".data.rel.ro")) || section.starts_with(".bss"))
    StartVariables(listing_.data);
  const bool code = section.starts_with(".text") || section == ".hsatext";
  section_ = code ? Section::Code : data ? Section::Data : Section::Other;
  return true;
}

bool DirectiveReader::ReadLayout(std::string_view name, Scanner& text, LineNumber line) {
  if (name == ".p2align" || name == ".p2alignl" || name == ".align" || name == ".balign") {
    EndData();
    const int64_t bytes = name.starts_with(".p2") ? int64_t{1} << text.Integer(0, 16, "the alignment")
                                                  : text.Integer(1, 65536, "the alignment");
    if (section_ == Section::Data) AlignData(listing_.data, bytes);
    if (section_ == Section::Code)
      listing_.alignments.push_back({listing_.size(), static_cast<uint32_t>(bytes), line});
  } else if (name == ".set" || name == ".equ" || name == ".equiv") {
    std::string symbol(text.Word());
    text.Expect(',');
    // Compilers define symbols such as kernel.num_vgpr that no instruction needs.
    const bool needed = symbol.find('.') == std::string::npos;
    Define(nullptr, std::move(symbol), text, needed ? line : LineNumber{});
  } else if (name == ".comm" || name == ".lcomm" || name == ".amdgpu_lds") {
    const std::string symbol(text.Word());
    text.Expect(',');
    const int64_t size = text.Integer(0, name == ".amdgpu_lds" ? 65536 : kMaxDataBytes, "the size");
    const int64_t alignment = text.Take(',') ? text.Integer(1, 65536, "the alignment") : 4;
    if (name == ".amdgpu_lds") {
      const int64_t offset = listing_.symbols[symbol] = AlignUp<int64_t>(lds_symbol_bytes_, alignment);
      if (offset + size > 65536) text.Fail("the LDS symbols take more than 64 KiB");
      lds_symbol_bytes_ = static_cast<uint32_t>(offset + size);
    } else {
      StartVariables(listing_.data);
      AlignData(listing_.data, alignment);
      listing_.data.symbols.emplace(symbol, listing_.data.bytes.size());
      AppendData(listing_.data, 0, 1, size);
    }
  } else {
    return false;
  }
  return true;
}

void DirectiveReader::ReadBytes(std::string_view name, Scanner& text, const EncodingNote& note,
                                LineNumber line) {
  if (section_ == Section::Code) {
    if (among_code_.bytes.empty()) among_code_line_ = line;
    const auto before = std::ssize(among_code_.bytes);
    ReadData(name, text, among_code_);
    data_among_code_ += std::ssize(among_code_.bytes) - before;
    if (data_among_code_ > kMaxDataBytes)
      RefuseLine("a listing may hold {} MiB of data at most", kMaxDataBytes >> 20);
  } else if (section_ == Section::Data) {
    if (note.address)
      listing_.data_places.push_back({*note.address, static_cast<uint32_t>(listing_.data.bytes.size())});
    ReadData(name, text, listing_.data);
  }
}

void DirectiveReader::EndData() {
  if (among_code_.bytes.empty()) return;
  const ConstantData run = std::exchange(among_code_, {});
  std::vector<uint32_t> words(run.bytes.size() / 4);
  if (!words.empty()) std::memcpy(words.data(), run.bytes.data(), 4 * words.size());
  source_.Within(among_code_line_, [&] {
    if (!run.pointers.empty()) RefuseLine("an address belongs in a data section");
    if (listing_.KernelIsEmpty() && run.bytes.size() == kKernelHeaderBytes && words.front() <= 1) {
      // CLRX leaves the header zero, and states its fields apart.
      if (words.front() == 1)
        DecodeDescriptor(run.bytes, descriptors_[listing_.kernels.back().metadata.name]);
    } else if (!listing_.ended || (listing_.KernelIsEmpty() && !IsPadding(words))) {
      if (run.bytes.size() % 4 != 0) RefuseLine("data in the middle of the code would be executed");
      listing_.AppendWords(words, among_code_line_);
    } else if (words.empty() || !IsPadding(words)) {
      AlignData(listing_.data, 4);
      for (auto at = listing_.labels.size(); at-- > 0;) {
        const Label& label = listing_.labels[at].label;
        if (label.index != listing_.size()) break;
        if (!listing_.data.symbols.emplace(label.name, listing_.data.bytes.size()).second) break;
      }
      for (const uint8_t byte : run.bytes) AppendData(listing_.data, byte, 1);
    }
  });
}

bool DirectiveReader::ReadKernel(std::string_view name, Scanner& text, LineNumber line) {
  constexpr std::string_view kSetting = ".amdhsa_";
  if (name == ".type" || name == ".amdgpu_hsa_kernel") {
    const std::string_view symbol = text.Word();
    if (name != ".type" || Mentions(text.Rest(), "function")) functions_.emplace(symbol);
  } else if (name == ".globl" || name == ".global") {
    Export(text.Word());
  } else if (name == ".amdgcn_target" || name == ".amd_amdgpu_isa" || name == ".target" || name == ".gpu") {
    CheckTarget(text.Rest(), listing_);
  } else if (name == ".arch_minor" || name == ".hsa_code_object_isa") {
    const int64_t major = name == ".arch_minor" || text.AtEnd() ? 10 : text.Expression();
    text.Take(',');
    CheckTarget(fmt::format("gfx{}{}0", major, text.AtEnd() ? 3 : text.Expression()), listing_);
  } else if (name == ".amdgpu_metadata" || name == ".amdgpu_pal_metadata" ||
             name == ".amd_amdgpu_hsa_metadata") {
    block_start_ = line;
    block_end_ = fmt::format(".end_{}", name.substr(1));
  } else if (name == ".amdhsa_kernel" || name == ".kernel") {
    open_descriptor_ = &descriptors_[*functions_.emplace(text.Word()).first];
    if (name == ".kernel") section_ = Section::ClrxConfig;
  } else if (name == ".amd_kernel_code_t") {
    open_descriptor_ = &descriptors_[listing_.kernels.back().metadata.name];
    in_kernel_code_ = true;
  } else if (name == ".end_amdhsa_kernel" || name == ".end_amd_kernel_code_t") {
    if (section_ != Section::ClrxConfig) open_descriptor_ = nullptr;
    in_kernel_code_ = false;
  } else if (name.starts_with(kSetting) && open_descriptor_ != nullptr) {
    // Registers are counted from the code.
    const bool needed = !Mentions(name, "next_free") && !Mentions(name, "reserve");
    Define(open_descriptor_, std::string(name.substr(kSetting.size())), text, needed ? line : LineNumber{});
  } else {
    return false;
  }
  return true;
}

// Without a line, a value that cannot be worked out is dropped.
void DirectiveReader::Define(HsaKernel* kernel, std::string name, Scanner& text, LineNumber line) {
  Deferred value{kernel, std::move(name), std::string(text.Rest()), line};
  try {
    Evaluate(value);
  } catch (const LineError&) {
    if (kernel == nullptr) listing_.symbols.erase(value.name);
    deferred_.push_back(std::move(value));
  }
}

void DirectiveReader::Evaluate(const Deferred& value) {
  Scanner text(value.expression, &listing_.symbols);
  const int64_t result = value.kernel != nullptr ? text.Integer(0, 1 << 24, value.name) : text.Expression();
  text.ExpectEnd();
  (value.kernel != nullptr ? value.kernel->directives : listing_.symbols)
      .insert_or_assign(value.name, result);
}

void DirectiveReader::EvaluateDeferred() {
  constexpr int kRounds = 8;
  for (int round = 1; round <= kRounds; ++round) {
    const size_t before = deferred_.size();
    std::erase_if(deferred_, [&](const Deferred& value) {
      try {
        Evaluate(value);
        return true;
      } catch (const LineError&) {
        return false;
      }
    });
    if (deferred_.size() == before) break;
  }
  for (const Deferred& value : deferred_) {
    if (value.line == LineNumber{}) continue;
    try {
      Evaluate(value);
    } catch (const LineError& error) {
      throw InputError(source_.Describe(value.line, error.what()));
    }
  }
}

void DirectiveReader::Attach(Listing::Kernel& kernel) {
  Metadata& metadata = kernel.metadata;
  if (lds_symbol_bytes_ != 0)
    metadata.lds_bytes = std::max(metadata.lds_bytes.value_or(0), lds_symbol_bytes_);
  ConstantData& data = listing_.data;
  auto packed = data.symbols.find(metadata.name + ".kd");
  if (packed == data.symbols.end()) packed = data.symbols.find(metadata.name + ".KD");
  if (packed != data.symbols.end() &&
      static_cast<size_t>(packed->second) + kDescriptorBytes <= data.bytes.size()) {
    source_.Within(listing_.code[kernel.first].line, [&] {
      DecodeDescriptor(std::span(data.bytes).subspan(static_cast<size_t>(packed->second), kDescriptorBytes),
                       descriptors_[metadata.name]);
    });
    data.symbols.erase(packed);  // A listing written from this one states the descriptor as directives.
  }
  const auto found = descriptors_.find(metadata.name);
  if (found == descriptors_.end()) return;
  const HsaKernel& hsa = metadata.hsa.emplace(found->second);
  metadata.stage = Stage::Compute;
  metadata.lds_bytes = static_cast<uint32_t>(hsa.Directive("group_segment_fixed_size"));
  metadata.scratch_bytes_per_lane = static_cast<uint32_t>(hsa.Directive("private_segment_fixed_size"));
  if (hsa.directives.contains("wavefront_size32"))
    kernel.wave_clues.push_back(
        StatedWaveSize(hsa.Directive("wavefront_size32") != 0 ? 32 : 64, Evidence::Descriptor));
}

void DirectiveReader::Finish() {
  EndData();
  if (block_start_) throw InputError(source_.Describe(*block_start_, "the metadata has no " + block_end_));
  EvaluateDeferred();
  if (listing_.KernelIsEmpty()) listing_.kernels.pop_back();
  // Hand-written code may lack the .type or .globl that names its only kernel.
  if (listing_.kernels.size() == 1 && descriptors_.size() == 1 &&
      listing_.kernels.front().metadata.name.empty())
    listing_.kernels.front().metadata.name = descriptors_.begin()->first;
  for (Listing::Kernel& kernel : listing_.kernels) Attach(kernel);
}

}  // namespace halfwave::rdna2
