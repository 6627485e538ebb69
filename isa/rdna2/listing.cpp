#include "isa/rdna2/listing.h"

#include <algorithm>

#include "isa/rdna2/control_flow.h"
#include "isa/rdna2/directives.h"
#include "isa/rdna2/parser.h"
#include "isa/rdna2/radv_text.h"

namespace halfwave::rdna2 {
namespace {

constexpr size_t kMaxInstructions = 4'000'000;

// A known prefix, or else a word and then a register and a comma, so that a typo is never taken for prose.
bool LooksLikeInstruction(Scanner text) {
  const std::string_view word = text.Word();
  for (const std::string_view prefix :
       {"v_", "s_", "ds_", "global_", "buffer_", "image_", "flat_", "scratch_", "tbuffer_"}) {
    if (StartsWith(word, prefix)) return text.Peek() != '=';
  }
  if (SameWord(word, "exp")) return IsWordCharacter(text.Peek());
  const std::string_view operand = text.Word();
  const bool file = StartsWith(operand, "v") || StartsWith(operand, "s");
  return file &&
         (operand.size() == 1 ? text.Peek() == '[' : ParseUnsigned(operand.substr(1)) && text.Peek() == ',');
}

class ListingReader {
 public:
  explicit ListingReader(const Source& source) : source_(source), directives_(source, listing_) {}

  Listing Run() {
    listing_.kernels.emplace_back();
    for (uint32_t number = 1; number <= source_.line_count(); ++number) {
      line_ = LineNumber{number};
      source_.Within(line_, [&] { ReadLine(source_.Line(line_)); });
    }
    directives_.Finish();
    return std::move(listing_);
  }

 private:
  void ReadLine(std::string_view line) {
    if (directives_.TakesBlockLine(line)) return;
    if (!in_comment_ && ReadRadvLine(line)) return;
    const std::string_view comment = StripComments(line);
    Scanner text(line, &listing_.symbols);
    ReadLabels(text);
    if (text.AtEnd()) return;
    if (LooksLikeInstruction(text)) return ReadInstruction(text, comment);
    if (directives_.Read(text, line_)) return;
    if (!stray_text_) stray_text_ = line_;
  }

  bool ReadRadvLine(std::string_view line) {
    if (const auto repeats = RadvRepeatCount(line)) {
      if (listing_.code.empty()) RefuseLine("there is no instruction to repeat");
      for (uint64_t i = 0; i < *repeats; ++i) Append(Instruction(listing_.code.back()));
      return true;
    }
    return radv_.Read(line, listing_);
  }

  // Blanks out block comments, cuts the line at any other, and returns what was cut.
  std::string_view StripComments(std::string_view& line) {
    for (size_t i = 0; i < line.size(); ++i) {
      const char next = i + 1 < line.size() ? line[i + 1] : ' ';
      if (in_comment_ || (line[i] == '/' && next == '*')) {
        const size_t close = line.find("*/", in_comment_ ? i : i + 2);
        const size_t end = close == std::string_view::npos ? line.size() : close + 2;
        in_comment_ = close == std::string_view::npos;
        if (line.data() != blanked_.data()) blanked_ = line;
        std::fill(blanked_.begin() + static_cast<ptrdiff_t>(i),
                  blanked_.begin() + static_cast<ptrdiff_t>(end), ' ');
        line = blanked_;
        i = end - 1;
      } else if (line[i] == '"') {
        i = std::min(line.find('"', i + 1), line.size());
      } else if (line[i] == ';' || line[i] == '#' || (line[i] == '/' && next == '/')) {
        const std::string_view comment = line.substr(i + 1);
        line = line.substr(0, i);
        return comment;
      }
    }
    return {};
  }

  void ReadLabels(Scanner& text) {
    while (true) {
      Scanner after = text;
      const std::string_view name = after.Word();
      if (name.empty() || IsDigit(name[0]) || !after.Rest().starts_with(':')) return;
      after.Take(':');
      Scanner second = after;
      second.Word();
      // "Note: the slow one" is prose.
      if (!after.AtEnd() && after.Peek() != '.' && second.Peek() != ':' && !LooksLikeInstruction(after))
        return;
      text = after;
      if (directives_.TakesLabel(name)) continue;
      StartNextShader();
      listing_.labels.push_back({std::string(name), listing_.size(), line_});
    }
  }

  // In a RADV dump, each statistics block closes a shader.
  void StartNextShader() {
    if (!radv_.TakeShaderEnd()) return;
    listing_.kernels.push_back({.first = listing_.size(), .first_label = listing_.labels.size()});
  }

  void ReadInstruction(Scanner& text, std::string_view comment) {
    StartNextShader();
    const bool within_code =
        listing_.size() > listing_.kernels.back().first && FallsThrough(listing_.code.back());
    if (stray_text_ && within_code) {
      throw InputError(source_.Describe(
          *stray_text_, "this line is no instruction, label or directive; start a comment with ';'"));
    }
    stray_text_.reset();
    ParsedInstruction parsed = ParseInstruction(text);
    RecoverLiteral(parsed.inst, comment);
    if (!parsed.label.empty()) listing_.references.push_back({listing_.size(), std::string(parsed.label)});
    if (parsed.relocation) {
      listing_.relocations.push_back(*parsed.relocation);
      parsed.inst.relocation = static_cast<uint32_t>(listing_.relocations.size());
    }
    Append(parsed.inst);
  }

  void Append(const Instruction& inst) {
    if (listing_.code.size() == kMaxInstructions)
      RefuseLine("a listing may hold {} instructions at most", kMaxInstructions);
    listing_.code.push_back(inst);
    listing_.code.back().line = line_;
  }

  const Source& source_;
  Listing listing_;
  DirectiveReader directives_;
  RadvTrailer radv_;
  LineNumber line_{};
  std::optional<LineNumber> stray_text_;
  bool in_comment_ = false;
  std::string blanked_;
};

}  // namespace

Listing ReadListing(const Source& source) { return ListingReader(source).Run(); }

}  // namespace halfwave::rdna2
