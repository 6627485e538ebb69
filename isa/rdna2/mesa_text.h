#pragma once

// What RADV, radeonsi and LLVM print around the instructions.

#include <string_view>
#include <utility>

#include "isa/rdna2/listing.h"

namespace halfwave::rdna2 {

class MesaText {
 public:
  // True if the line, which is trimmed and not empty, is a heading, a statistic, constant data, a repeat
  // count, or part of a dump of intermediate code.
  bool Read(std::string_view text, LineNumber line, Listing& listing);
  // True once after each statistics block.
  bool TakeShaderEnd() { return std::exchange(in_statistics_, false); }

 private:
  enum class Dump : uint8_t { None, UpToBrace, UpToCode, UpToBundleEnd, UpToCodeSection };

  bool SkipsDump(std::string_view text);
  bool ReadHeading(std::string_view text, Listing& listing);

  Dump dump_ = Dump::None;
  int open_braces_ = 0;
  std::optional<Stage> last_heading_;
  bool in_data_ = false;
  bool in_statistics_ = false;
};

// A comment on a line of its own may give the target, or the LDS and scratch size.
void ReadRemark(std::string_view comment, Listing& listing);

// True for what RADV prints where its disassembler failed. The words in the comment are still good.
bool IsUndisassembled(std::string_view text);

}  // namespace halfwave::rdna2
