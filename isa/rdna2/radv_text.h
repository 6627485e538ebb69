#pragma once

// What RADV prints beside the instructions.

#include <optional>
#include <string_view>
#include <utility>

#include "isa/rdna2/listing.h"

namespace halfwave::rdna2 {

// The N of "(then repeated N times)".
std::optional<uint64_t> RadvRepeatCount(std::string_view line);

// RADV's text can lose a literal or the half of one. Takes it from the encoding words in the comment,
// if they agree with the text in all else; stale words beside an edited line change nothing.
void RecoverLiteral(Instruction& inst, std::string_view comment);

// Reads the constant data, stage and statistics that follow a shader's code.
class RadvTrailer {
 public:
  // True if the line was one of those.
  bool Read(std::string_view line, Listing& listing);
  // True once after each statistics block.
  bool TakeShaderEnd() { return std::exchange(in_statistics_, false); }

 private:
  bool in_data_ = false;
  bool in_statistics_ = false;
};

}  // namespace halfwave::rdna2
