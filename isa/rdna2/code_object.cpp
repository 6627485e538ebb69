#include "isa/rdna2/code_object.h"

#include <cstring>
#include <nlohmann/json.hpp>
#include <set>

#include "isa/rdna2/elf_image.h"
#include "isa/rdna2/encoding.h"
#include "isa/rdna2/generations.h"
#include "isa/rdna2/kernel_descriptor.h"
#include "isa/rdna2/listing.h"
#include "isa/rdna2/printer.h"

namespace halfwave::rdna2 {
namespace {

constexpr std::string_view kBundleMagic = "__CLANG_OFFLOAD_BUNDLE__";

template <class T>
T Read(std::string_view bytes, uint64_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(T)) RefuseLine("the file is cut short");
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

// A count, then for each entry its offset, size and target name. RDNA2's is taken, or else the last GPU's.
std::string Unbundle(std::string_view bytes) {
  std::string_view chosen;
  uint64_t at = kBundleMagic.size() + 8;
  for (auto entries = Read<uint64_t>(bytes, at - 8); entries > 0; --entries) {
    const auto offset = Read<uint64_t>(bytes, at);
    const auto name_size = Read<uint64_t>(bytes, at + 16);
    const std::string_view name = bytes.substr(at + 24, name_size);
    if (name.find("gfx") != std::string_view::npos && offset <= bytes.size())
      chosen = bytes.substr(offset, Read<uint64_t>(bytes, at + 8));
    if (name.find("gfx103") != std::string_view::npos) break;
    at += 24 + name.size();
  }
  if (chosen.empty()) RefuseLine("the bundle holds no code for an AMD GPU");
  return std::string(chosen);
}

// Turns MessagePack into YAML's bracket style as it is parsed. Building no tree bounds the depth.
struct YamlWriter : nlohmann::json_sax<nlohmann::json> {
  static constexpr int kMaxDepth = 32;

  bool Value(std::string_view value) {
    text += fmt::format("{},\n{:{}}", value, "", 2 * depth);
    return true;
  }
  static std::string Quoted(std::string_view value) {
    std::string quoted = "'";
    for (const char c : value) quoted.append(c == '\'' ? 2 : 1, c >= 0 && c < ' ' ? ' ' : c);
    return quoted + '\'';
  }
  bool Open(char bracket) {
    text += fmt::format("{}\n{:{}}", bracket, "", 2 * ++depth);
    return depth < kMaxDepth;
  }
  bool Close(char bracket) {
    text.resize(text.size() - 2);
    text += bracket;
    return --depth == 0 || Value("");
  }

  bool null() override { return Value("null"); }
  bool boolean(bool value) override { return Value(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return Value(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return Value(std::to_string(value)); }
  bool number_float(number_float_t value, const string_t&) override { return Value(std::to_string(value)); }
  bool string(string_t& value) override { return Value(Quoted(value)); }
  bool binary(binary_t&) override { return null(); }
  bool start_object(size_t) override { return Open('{'); }
  bool end_object() override { return Close('}'); }
  bool start_array(size_t) override { return Open('['); }
  bool end_array() override { return Close(']'); }
  bool key(string_t& name) override {
    text += Quoted(name) + ": ";
    return true;
  }
  bool parse_error(size_t, const std::string&, const nlohmann::json::exception&) override { return false; }

  std::string text;
  int depth = 0;
};

class Disassembler {
 public:
  explicit Disassembler(ElfImage image) : image_(std::move(image)) {
    for (const auto& [place, address] : image_.pointers) pointed_at_.insert(address);
  }

  std::string Run() {
    Listing unused;
    CheckTarget(image_.chip, unused);
    if (!image_.undefined.empty())
      RefuseLine("the code needs '{:.100}', which the file does not define", image_.undefined.front());
    text_ = fmt::format("\t.amdgcn_target \"amdgcn-amd-amdhsa--{}\"\n", image_.chip);
    // The descriptors come first, since they tell the width of the lane masks.
    for (const bool code : {false, true}) {
      for (const ElfImage::Section& section : image_.sections) {
        if (section.is_code == code) WriteSection(section);
      }
    }
    // PAL's metadata has numbers for keys, which JSON lacks. Its shaders are read without it.
    YamlWriter yaml;
    if (nlohmann::json::sax_parse(image_.metadata, &yaml, nlohmann::json::input_format_t::msgpack)) {
      text_ += fmt::format("\t.amdgpu_metadata\n{}\n\t.end_amdgpu_metadata\n", yaml.text);
    } else if (image_.metadata.find("amdhsa.") != std::string::npos) {
      RefuseLine("the kernel metadata is broken");
    }
    return std::move(text_);
  }

 private:
  void WriteSection(const ElfImage::Section& section) {
    text_ += section.is_code       ? "\t.text\n"
             : section.is_writable ? "\t.data\n\t.p2align 6\n"
                                   : "\t.rodata\n\t.p2align 6\n";
    for (uint64_t at = 0; at < section.bytes.size();) {
      const uint64_t address = section.address + at;
      std::string_view rest = std::string_view(section.bytes).substr(at);
      const bool starts_function = WriteLabels(address, rest);
      if (const auto next = image_.symbols.upper_bound(address); next != image_.symbols.end())
        rest = rest.substr(0, next->first - address);
      const bool header = starts_function && rest.size() > kKernelHeaderBytes && Read<uint32_t>(rest, 0) == 1;
      at += header            ? WriteHeader(address, rest)
            : section.is_code ? WriteCode(address, rest)
                              : WriteData(address, rest);
    }
  }

  void NoteWaveSize(std::string_view descriptor) {
    HsaKernel kernel;
    DecodeDescriptor({reinterpret_cast<const uint8_t*>(descriptor.data()), descriptor.size()}, kernel);
    wave_ = kernel.Directive("wavefront_size32") != 0 ? WaveSize::Wave32 : WaveSize::Wave64;
  }

  bool WriteLabels(uint64_t address, std::string_view bytes) {
    bool function = false;
    for (auto [entry, end] = image_.symbols.equal_range(address); entry != end; ++entry) {
      const ElfImage::Symbol& symbol = entry->second;
      std::string name = symbol.name;
      std::ranges::replace_if(name, [](char c) { return !IsWordCharacter(c); }, '_');
      if (name.empty() || name.ends_with("$local")) continue;
      if (symbol.is_function && !std::exchange(function, true)) {
        text_ += fmt::format("\t.type {},@function\n", name);
        function_end_ = symbol.size == 0 ? ~uint64_t{0} : address + symbol.size;
        if (const auto wave = waves_.find(name + ".kd"); wave != waves_.end()) wave_ = wave->second;
      }
      if (name.ends_with(".kd") && bytes.size() >= kDescriptorBytes) {
        NoteWaveSize(bytes.substr(0, kDescriptorBytes));
        waves_[name] = wave_;
      }
      text_ += name + ":\n";
    }
    if (pointed_at_.contains(address)) text_ += fmt::format(".L{:x}:\n", address);
    return function;
  }

  uint64_t WriteHeader(uint64_t address, std::string_view bytes) {
    NoteWaveSize(bytes.substr(0, kKernelHeaderBytes));
    for (uint64_t at = 0; at < kKernelHeaderBytes;)
      at += WriteData(address + at, bytes.substr(at, kKernelHeaderBytes - at));
    return kKernelHeaderBytes;
  }

  uint64_t WriteCode(uint64_t address, std::string_view bytes) {
    if (address >= function_end_) return bytes.size();
    std::array<uint32_t, Words::static_capacity> words{};
    const size_t available = std::min(words.size(), bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), 4 * available);
    std::span<const uint32_t> rest(words.data(), available);
    try {
      text_ += fmt::format("\t{:<58} // {:012X}:", Print(Decode(rest, wave_)), address);
    } catch (const LineError& error) {
      RefuseLine("at address {:#x}: {}", address, error.what());
    }
    for (size_t i = 0; i < available - rest.size(); ++i) text_ += fmt::format(" {:08X}", words[i]);
    text_ += '\n';
    return 4 * (available - rest.size());
  }

  // One line: an address, a run of zeros, or up to 32 bytes.
  uint64_t WriteData(uint64_t address, std::string_view bytes) {
    const auto pointer = image_.pointers.lower_bound(address);
    if (pointer != image_.pointers.end() && pointer->first == address) {
      text_ += fmt::format("\t.quad .L{:x} // {:012X}:\n", pointer->second, address);
      return 8;
    }
    if (pointer != image_.pointers.end()) bytes = bytes.substr(0, pointer->first - address);
    if (const auto label = pointed_at_.upper_bound(address); label != pointed_at_.end())
      bytes = bytes.substr(0, *label - address);
    const size_t zeros = std::min(bytes.find_first_not_of('\0'), bytes.size());
    const size_t size = zeros >= 32 ? zeros : std::min<size_t>(bytes.size(), 32);
    if (zeros >= 32) text_ += fmt::format("\t.zero {}", zeros);
    for (size_t i = 0; i < size && zeros < 32; ++i)
      text_ += fmt::format("{}{}", i == 0 ? "\t.byte " : ",", static_cast<uint8_t>(bytes[i]));
    text_ += fmt::format(" // {:012X}:\n", address);
    return size;
  }

  ElfImage image_;
  std::set<uint64_t> pointed_at_;
  std::map<std::string, WaveSize> waves_;
  WaveSize wave_ = WaveSize::Wave32;
  uint64_t function_end_ = ~uint64_t{0};
  std::string text_;
};

}  // namespace

bool IsCodeObject(std::string_view bytes) {
  return bytes.starts_with("\177ELF") || bytes.starts_with(kBundleMagic);
}

std::shared_ptr<const Source> DisassembleCodeObject(const std::string& name, std::string bytes) {
  try {
    if (bytes.starts_with(kBundleMagic)) bytes = Unbundle(bytes);
    return std::make_shared<const Source>(name + " (disassembled)",
                                          Disassembler(LoadElf(std::move(bytes))).Run());
  } catch (const LineError& error) {
    Refuse("{}: {}", name, error.what());
  }
}

std::shared_ptr<const Source> LoadListing(const std::string& path) {
  std::string bytes = ReadFile(path, Source::kMaxBytes);
  if (IsCodeObject(bytes)) return DisassembleCodeObject(InputName(path), std::move(bytes));
  return std::make_shared<const Source>(InputName(path), std::move(bytes));
}

}  // namespace halfwave::rdna2
