#pragma once

#include <map>
#include <set>

#include "isa/rdna2/listing.h"

namespace halfwave::rdna2 {

// Reads the assembler directives and metadata of LLVM's output into a Listing.
class DirectiveReader {
 public:
  DirectiveReader(const Source& source, Listing& listing) : source_(source), listing_(listing) {}

  // True if the line lies in the YAML block.
  bool TakesBlockLine(std::string_view text);
  // True if the label names data rather than code. A function's label starts a kernel.
  bool TakesLabel(std::string_view name);
  // False if the text is no directive.
  bool Read(Scanner& text, LineNumber line);
  // Gives each kernel its descriptor and arguments.
  void Finish();

 private:
  bool ReadLayout(std::string_view name, Scanner& text, LineNumber line);
  bool ReadData(std::string_view name, Scanner& text);
  bool ReadKernel(std::string_view name, Scanner& text, LineNumber line);
  void AppendData(uint64_t value, unsigned size, int64_t count = 1);

  enum class Section : uint8_t { Code, Data, Other };

  const Source& source_;
  Listing& listing_;
  Section section_ = Section::Code;
  std::set<std::string, std::less<>> functions_;
  std::map<std::string, HsaKernel, std::less<>> descriptors_;
  HsaKernel* open_descriptor_ = nullptr;
  std::optional<LineNumber> yaml_start_;
  std::string yaml_;
};

}  // namespace halfwave::rdna2
