#pragma once

// The text of AMD's own tools: Radeon GPU Analyzer, Radeon GPU Profiler, and RenderDoc on AMD's driver.

#include <string>
#include <string_view>

#include "isa/rdna2/encoding_note.h"
#include "isa/rdna2/listing.h"

namespace halfwave::rdna2 {

class AmdText {
 public:
  // True for "shader main", the settings below it, and "end". `text` is trimmed and not empty.
  bool ReadHeader(std::string_view text, Listing& listing);
  // If the line is a row of RGA's CSV, of its register report, or of a copy from RGP, replaces it with the
  // label or instruction in it. That stays valid until the next call.
  bool UnwrapRow(std::string_view& line, EncodingNote& note);
  // Once the text has shown itself to be AMD's, applies that spelling's defaults and register ranges.
  void Respell(ParsedInstruction& parsed, const EncodingNote& note);

 private:
  bool UnwrapCsv(std::string_view line, EncodingNote& note);
  bool UnwrapColumns(std::string_view line);

  bool seen_ = false;
  bool in_header_ = false;
  bool in_table_ = false;
  std::string statement_;
};

}  // namespace halfwave::rdna2
