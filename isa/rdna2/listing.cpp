#include "isa/rdna2/listing.h"

#include <algorithm>
#include <utility>

#include "isa/macros.h"
#include "isa/rdna2/addresses.h"
#include "isa/rdna2/amd_text.h"
#include "isa/rdna2/control_flow.h"
#include "isa/rdna2/directives.h"
#include "isa/rdna2/encoding_note.h"
#include "isa/rdna2/mesa_text.h"
#include "isa/rdna2/parser.h"
#include "isa/rdna2/writer.h"

namespace halfwave::rdna2 {
namespace {

// "0000000000001000 <name>:", as llvm-objdump heads a symbol. Older versions print no brackets, and
// --symbolize-operands no address.
std::optional<std::string_view> ObjdumpSymbol(std::string_view line) {
  if (!line.ends_with(':')) return std::nullopt;
  Scanner text(line.substr(0, line.size() - 1));
  const bool has_address = text.PeekWord().size() == 16 && ParseUnsigned(text.Word(), 16);
  std::string_view name = text.Rest();
  if (name.starts_with('<') && name.ends_with('>')) {
    name = name.substr(1, name.size() - 2);
  } else if (!has_address || name.empty()) {
    return std::nullopt;
  }
  return name.substr(0, name.find('$', 1));
}

// "0000000000000018:  R_AMDGPU_REL32_LO  table+0x4" concerns the literal of the instruction above it.
bool ReadObjdumpRelocation(std::string_view line, Listing& listing) {
  Scanner text(line);
  if (!IsDigit(line.front()) || text.Word().size() != 16 || !text.Take(':') ||
      !StartsWith(text.PeekWord(), "R_AMDGPU_"))
    return false;
  const std::string_view type = text.Word();
  if (!Mentions(type, "32_") || listing.code.empty())
    text.Fail("only the relocations of literals can be resolved");
  using Kind = Relocation::Kind;
  const Kind kind = Mentions(type, "ABS")   ? Kind::Absolute
                    : Mentions(type, "GOT") ? Kind::ThroughTable
                                            : Kind::Relative;
  const std::string symbol(text.Word());
  listing.relocations.push_back({symbol, Mentions(type, "_HI"), text.AtEnd() ? 0 : text.Expression(), kind});
  listing.code.back().relocation = static_cast<uint32_t>(listing.relocations.size());
  return true;
}

// BB0_4, L2, _L7, label_01a0 and the like, which compilers give to blocks.
bool IsBlockName(std::string_view name) {
  return StartsWith(name, ".L") || StartsWith(name, "label_") ||
         std::ranges::any_of(std::to_array<std::string_view>({"BB", "L", "_L"}), [&](auto prefix) {
           return StartsWith(name, prefix) && name.size() > prefix.size() && IsDigit(name[prefix.size()]);
         });
}

// An instruction behind the '>' of a quotation or the '+' of a patch must not pass for prose.
bool IsMarkedInstruction(Scanner text) {
  while (!text.AtEnd() && !IsWordCharacter(text.Peek())) text.Take(text.Peek());
  try {
    return LooksLikeInstruction(text) && ParseInstruction(text).inst.op != Op::s_code_end;
  } catch (const LineError&) {
    return false;
  }
}

class ListingReader {
 public:
  explicit ListingReader(const Source& source)
      : source_(source),
        directives_(source, listing_),
        macros_(listing_.symbols, [this](std::string_view statement, LineNumber line) {
          source_.Within(line, [&] { ReadStatement(statement, {}, line); });
        }) {}

  Listing Run() {
    listing_.code.reserve(std::min<size_t>(source_.line_count(), Listing::kMaxInstructions));
    for (uint32_t number = 1; number <= source_.line_count(); ++number) {
      const LineNumber line{number};
      source_.Within(line, [&] { ReadLine(source_.Line(line), line); });
    }
    if (!loose_words_.empty()) RefuseLooseWords();
    macros_.Finish(source_);
    directives_.Finish();
    // Data among the text of some other language is no program.
    if (stray_text_ && !listing_.code.empty() && listing_.from_words.size() == listing_.code.size())
      RefuseStrayText(*stray_text_);
    ResolveAddresses(listing_);
    return std::move(listing_);
  }

 private:
  void ReadLine(std::string_view text, LineNumber line) {
    if (directives_.TakesBlockLine(text)) return;
    const std::string_view trimmed = Trim(text);
    if (trimmed.empty()) return;
    EncodingNote note;
    if (!in_comment_) {
      if (mesa_.Read(trimmed, line, listing_) || amd_.ReadHeader(trimmed, listing_)) return;
      if (const auto symbol = ObjdumpSymbol(trimmed)) return DefineSymbol(*symbol, line);
      if (ReadObjdumpRelocation(trimmed, listing_)) return;
      if (amd_.UnwrapRow(text, note)) return ReadStatement(text, note, line);
      note.address = LeadingAddress(trimmed);
    }
    const std::string_view comment = StripComments(text);
    if (!Trim(text).empty()) {
      ReadEncodingNote(comment, note);
      ReadStatement(text, note, line);
    } else if (!comment.empty()) {
      ReadRemark(comment, listing_);
      ReadListingNote(comment, listing_.kernels.back());
    }
  }

  // Blanks out block comments, cuts the line at any other, and returns what was cut.
  std::string_view StripComments(std::string_view& line) {
    bool quoted = false;
    for (size_t i = 0; i < line.size(); ++i) {
      if (!in_comment_ && IsWordCharacter(line[i])) continue;
      const char next = i + 1 < line.size() ? line[i + 1] : ' ';
      if (quoted || (!in_comment_ && line[i] == '"')) {
        quoted ^= line[i] == '"';
        if (line[i] == '\\') ++i;
      } else if (in_comment_ || (line[i] == '/' && next == '*')) {
        const size_t close = line.find("*/", in_comment_ ? i : i + 2);
        const size_t end = close == std::string_view::npos ? line.size() : close + 2;
        in_comment_ = close == std::string_view::npos;
        if (line.data() != blanked_.data()) blanked_ = line;
        std::fill_n(blanked_.begin() + static_cast<ptrdiff_t>(i), end - i, ' ');
        line = blanked_;
        i = end - 1;
      } else if (line[i] == ';' || line[i] == '#' || (line[i] == '/' && next == '/')) {
        const std::string_view comment = line.substr(i + (line[i] == '/' ? 2 : 1));
        line = line.substr(0, i);
        return comment;
      }
    }
    return {};
  }

  void ReadStatement(std::string_view statement, const EncodingNote& note, LineNumber line) {
    if (macros_.Withholds(statement, line)) return;
    Scanner text(statement, &listing_.symbols);
    ReadLabels(text, line);
    if (text.AtEnd() || macros_.Read(text, line)) return;
    if (!note.words.empty() && (!loose_words_.empty() || IsUndisassembled(text.Rest())))
      return ReadLooseWords(note, line);
    if (!loose_words_.empty()) RefuseLooseWords();
    if (LooksLikeInstruction(text)) return ReadInstruction(text, note, line);
    if (directives_.Read(text, note, line)) return;
    if (IsMarkedInstruction(text))
      text.Fail("remove the '{}' before this instruction, or start the line with ';'", text.Peek());
    if (!stray_text_) stray_text_ = line;
  }

  // Where its disassembler fails, Mesa skips one word and prints the rest as other instructions.
  void ReadLooseWords(const EncodingNote& note, LineNumber line) {
    BeforeInstruction();
    if (loose_words_.empty()) loose_line_ = line;
    loose_words_.insert(loose_words_.end(), note.words.begin(), note.words.end());
    while (!loose_words_.empty()) {
      std::span<const uint32_t> rest = loose_words_;
      try {
        Decode(rest, WaveSize::Wave32);
      } catch (const TruncatedCode&) {
        return;
      }
      const auto end = loose_words_.end() - std::ssize(rest);
      listing_.AppendWords({loose_words_.begin(), end}, std::exchange(loose_line_, line));
      loose_words_.erase(loose_words_.begin(), end);
    }
  }

  void RefuseLooseWords() const {
    source_.Within(loose_line_, [] { throw TruncatedCode(); });
  }

  void ReadLabels(Scanner& text, LineNumber line) {
    while (true) {
      Scanner after = text;
      const std::string_view name = after.Word();
      if (name.empty() || !after.Take(':')) return;
      const bool numeric = IsDigit(name[0]);
      if (numeric && !ParseUnsigned(name)) return;
      Scanner second = after;
      const std::string_view next = second.Word();
      // "Note: the slow one" is prose.
      if (!after.AtEnd() && !next.starts_with('.') && second.Peek() != ':' && !LooksLikeInstruction(after) &&
          !macros_.Defines(next)) {
        return;
      }
      text = after;
      DefineLabel(numeric ? NumericLabel(name, ++numeric_labels_[std::string(name)]) : std::string(name),
                  line);
    }
  }

  static std::string NumericLabel(std::string_view digits, unsigned occurrence) {
    return fmt::format(".L{}_{}", digits, occurrence);
  }

  // "1b" is the last label "1:", and "1f" the next.
  std::string ReferredLabel(std::string_view name) {
    if (!IsDigit(name[0])) return std::string(name);
    const std::string digits(name.substr(0, name.size() - 1));
    return NumericLabel(digits, numeric_labels_[digits] + (Lower(name.back()) == 'f' ? 1 : 0));
  }

  void DefineSymbol(std::string_view name, LineNumber line) {
    if (!IsBlockName(name)) directives_.Export(name);
    DefineLabel(std::string(name), line);
  }

  void DefineLabel(std::string name, LineNumber line) {
    if (directives_.TakesLabel(name)) return;
    if (mesa_.TakeShaderEnd() || (listing_.ended && SameWord(name, "BB0"))) listing_.StartKernel();
    listing_.labels.push_back({{std::move(name), listing_.size(), line}, listing_.scope()});
  }

  [[noreturn]] void RefuseStrayText(LineNumber line) const {
    throw InputError(
        source_.Describe(line, "this line is no instruction, label or directive; start a comment with ';'"));
  }

  void BeforeInstruction() {
    directives_.EndData();
    if (mesa_.TakeShaderEnd()) listing_.StartKernel();
    if (stray_text_ && !listing_.ended) RefuseStrayText(*stray_text_);
    stray_text_.reset();
  }

  void ReadInstruction(Scanner& text, const EncodingNote& note, LineNumber line) {
    BeforeInstruction();
    ParsedInstruction parsed = ParseInstruction(text);
    amd_.Respell(parsed, note);
    RecoverFromWords(parsed, note);
    if (note.address) listing_.code_places.push_back({*note.address, listing_.size()});
    if (!parsed.label.empty())
      listing_.references.push_back({listing_.size(), ReferredLabel(parsed.label), listing_.scope()});
    if (parsed.relocation) {
      listing_.relocations.push_back(*parsed.relocation);
      parsed.inst.relocation = static_cast<uint32_t>(listing_.relocations.size());
    }
    listing_.Append(parsed.inst, line);
  }

  const Source& source_;
  Listing listing_;
  DirectiveReader directives_;
  MacroExpander macros_;
  MesaText mesa_;
  AmdText amd_;
  std::map<std::string, unsigned> numeric_labels_;
  std::optional<LineNumber> stray_text_;
  std::vector<uint32_t> loose_words_;  // Of an instruction that is not yet whole.
  LineNumber loose_line_{};
  bool in_comment_ = false;
  std::string blanked_;
};

}  // namespace

size_t Listing::KernelOf(InstructionIndex index) const {
  return static_cast<size_t>(std::ranges::upper_bound(kernels, index, {}, &Kernel::first) - kernels.begin()) -
         1;
}

Listing::Kernel& Listing::StartKernel() {
  if (!KernelIsEmpty()) kernels.push_back({.first = size()});
  ended = true;
  return kernels.back();
}

void Listing::StartFunction(std::string_view name) {
  Kernel& function = StartKernel();
  function.metadata.name = name;
  function.is_function = true;
}

void Listing::Append(const Instruction& inst, LineNumber line) {
  if (code.size() == kMaxInstructions)
    RefuseLine("a listing may hold {} instructions at most", kMaxInstructions);
  if (inst.op != Op::s_nop || KernelIsEmpty()) ended = !FallsThrough(inst);
  code.push_back(inst);
  code.back().line = line;
}

void Listing::AppendWords(std::span<const uint32_t> words, LineNumber line) {
  while (!words.empty()) {
    from_words.push_back(size());
    Append(Decode(words, WaveSize::Wave32), line);
  }
}

void Listing::Assume(std::string assumption) {
  if (std::ranges::count(assumptions, assumption) == 0) assumptions.push_back(std::move(assumption));
}

Listing ReadListing(const Source& source) { return ListingReader(source).Run(); }

}  // namespace halfwave::rdna2
