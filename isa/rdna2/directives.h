#pragma once

#include <set>

#include "isa/rdna2/encoding_note.h"
#include "isa/rdna2/hsa_metadata.h"

namespace halfwave::rdna2 {

// Reads the assembler directives and metadata of LLVM and CLRX into a Listing.
class DirectiveReader {
 public:
  DirectiveReader(const Source& source, Listing& listing);

  // True if the line lies in a block of YAML.
  bool TakesBlockLine(std::string_view text);
  // True if the label names data rather than code. A function's label starts a kernel.
  bool TakesLabel(std::string_view name);
  // An exported label starts a function, unless the code before it runs into it.
  void Export(std::string_view name) { exported_.emplace(name); }
  // False if the text is no directive.
  bool Read(Scanner& text, const EncodingNote& note, LineNumber line);
  // Settles what the data directives since the last instruction were: a header, machine code, padding or
  // data.
  void EndData();
  // Gives each kernel its descriptor and arguments.
  void Finish();

 private:
  enum class Section : uint8_t { Code, Data, Other, ClrxConfig };
  // A value that names symbols defined further down. Without a kernel, it defines a symbol.
  struct Deferred {
    HsaKernel* kernel;
    std::string name;
    std::string expression;
    LineNumber line;
  };

  bool ReadSection(std::string_view name, Scanner& text);
  bool ReadLayout(std::string_view name, Scanner& text, LineNumber line);
  bool ReadKernel(std::string_view name, Scanner& text, LineNumber line);
  void ReadBytes(std::string_view name, Scanner& text, const EncodingNote& note, LineNumber line);
  void Define(HsaKernel* kernel, std::string name, Scanner& text, LineNumber line);
  void Evaluate(const Deferred& value);
  void EvaluateDeferred();
  void Attach(Listing::Kernel& kernel);

  const Source& source_;
  Listing& listing_;
  Section section_ = Section::Code;
  std::set<std::string, std::less<>> functions_;
  std::set<std::string, std::less<>> exported_;
  HsaKernels descriptors_;
  HsaKernel* open_descriptor_ = nullptr;
  bool in_kernel_code_ = false;
  std::vector<Deferred> deferred_;
  ConstantData among_code_;
  LineNumber among_code_line_{};
  int64_t data_among_code_ = 0;
  uint32_t lds_symbol_bytes_ = 0;
  std::optional<LineNumber> block_start_;
  std::string block_end_;
  std::string block_;
};

}  // namespace halfwave::rdna2
