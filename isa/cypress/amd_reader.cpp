#include <algorithm>

#include "isa/cypress/liveness.h"
#include "isa/cypress/read_ports.h"
#include "isa/cypress/reader.h"
#include "isa/cypress/syntax.h"

namespace halfwave::cypress {
namespace {

// A sentence, a rule, a code fence or a "NAME = value" line, such as stand around a pasted listing.
// What might be a misspelt instruction is none.
bool IsProse(std::string_view code) {
  code = Trim(code);
  if (code.empty() || (!IsWordCharacter(code[0]) && code[0] != '(')) return true;
  if (IsDigit(code[0]) || code[0] == '.') return false;
  if (Mentions(code, "=")) return !Mentions(code, "<=");
  size_t words = 0;
  for (Scanner text(code); !text.AtEnd();) {
    const std::string_view word = text.Word();
    if (word.empty()) text.Take(text.Peek());
    if (word.empty()) continue;
    const bool starts_instruction = words++ < 2 && FindControlOp(word);
    if (starts_instruction || Mentions(word, "_") || SplitWord(word, "R") || SplitWord(word, "T"))
      return false;
  }
  const bool punctuated = std::string_view(".!?:").find(code.back()) != std::string_view::npos;
  return words >= (punctuated ? 2 : 5);
}

bool IsFirstLine(std::string_view code) {
  Scanner text(code);
  return text.TakeWord("00") && (FindControlOp(text.PeekWord()) || StartsWith(text.PeekWord(), "MEM_"));
}

// For each bundle, whether something that dies with a clause reaches it from the bundles before.
std::vector<bool> Carried(std::span<const Bundle> bundles) {
  std::vector<bool> carried(bundles.size());
  RegisterSet temporaries;
  bool address = false;
  bool predicate = false;
  int queued = 0;
  for (size_t i = bundles.size(); i-- > 0;) {
    bool previous = false;
    bundles[i].ForEach([&](const Operation& operation, unsigned) {
      if (operation.write && !operation.predicated()) temporaries.reset(operation.dst.index());
      address = address && operation.op != Op::MOVA_INT;
      predicate = predicate && !operation.update_predicate;
      queued -= int{operation.lds != nullptr && operation.lds->results != 0};
    });
    bundles[i].ForEach([&](const Operation& operation, unsigned) {
      for (const Operand& source : operation.sources()) {
        if (source.is_gpr() && source.reg().temporary()) temporaries.set(source.reg().index());
        previous = previous || source.is_previous();
      }
      address = address || operation.op == Op::SET_CF_IDX0 || operation.op == Op::SET_CF_IDX1 ||
                (operation.indexes() && operation.index_mode == IndexMode::Address);
      predicate = predicate || operation.predicated();
    });
    queued += int{bundles[i].Any(
        [](const Operation& op) { return std::ranges::any_of(op.sources(), &Operand::pops); })};
    carried[i] = previous || address || predicate || queued > 0 || temporaries.any();
  }
  // A new mask, a mode or the exception flags hold only from or up to the end of the clause.
  const auto lasting = [](const Operation& operation) {
    return operation.update_mask || operation.op == Op::SET_MODE || operation.info().kind == Kind::Kill;
  };
  bool held = false;
  for (size_t i = 0; i < bundles.size(); ++i) {
    carried[i] = carried[i] || held;
    held = held || bundles[i].Any(lasting);
  }
  return carried;
}

// A plain list may be of any length: this cuts it into clauses, of which the last keeps the stack operation.
std::vector<Control> CutIntoClauses(Control list) {
  const std::vector<Bundle> bundles = std::exchange(list.bundles, {});
  const std::vector<bool> carried = Carried(bundles);
  std::vector<Control> clauses;
  for (size_t first = 0; first < bundles.size();) {
    size_t end = bundles.size();
    unsigned words = 0;
    size_t at = first;
    for (; at < bundles.size() && words <= kMaxAluWords; words += bundles[at++].words()) {
      if (at != first && !carried[at]) end = at;
    }
    if (at == bundles.size() && words <= kMaxAluWords) end = at;
    Control& clause = clauses.emplace_back(list);
    clause.bundles.assign(bundles.begin() + static_cast<ptrdiff_t>(first),
                          bundles.begin() + static_cast<ptrdiff_t>(end));
    if (end != bundles.size()) clause.op = ControlOp::Alu;
    first = end;
  }
  return clauses;
}

class KernelReader {
 public:
  explicit KernelReader(const std::shared_ptr<const Source>& source) { program_.source = source; }

  Program& program() { return program_; }

  void Read(std::string_view code, LineNumber line) {
    Scanner text(code);
    if (text.AtEnd() || ReadSetting(text)) return;
    // Of what follows END_OF_PROGRAM, only numbered subroutines are code.
    if (Scanner after = text; ended_ && !(ParseUnsigned(after.Word()) && FindControlOp(after.Word()))) return;
    if (std::exchange(ended_, false)) {
      CloseClause();
      MarkEnd(program_);
      prose_.reset();
    }
    if (IsProse(code)) {
      if (!program_.code.empty() && !prose_ && IsWordCharacter(text.Peek())) prose_ = line;
      return;
    }
    if (prose_)
      program_.RefuseAt(*prose_,
                        "this line stands between instructions, but is none; make it a comment with ';'");
    if (text.Peek() == '.' && !Mentions(code, ":")) return ReadDirective(text);
    if (text.TakeWord("END_OF_PROGRAM")) {
      ended_ = !program_.code.empty();
      return;
    }
    TakeLabel(text);
    const std::optional<uint32_t> number =
        IsDigit(text.Peek()) ? std::optional(Decimal(text, UINT32_MAX, "the line's number")) : std::nullopt;
    if (!text.AtEnd() || number) ReadInstruction(text, number, line);
  }

  // Takes KernelAnalyzer's "SQ_PGM_RESOURCES:NUM_GPRS = 3".
  bool ReadSetting(Scanner text) {
    const bool gprs = text.TakeWord("SQ_PGM_RESOURCES") && text.Take(':') && text.TakeWord("NUM_GPRS");
    const bool lds = !gprs && text.TakeWord("SQ_LDS_ALLOC") && text.Take(':') && text.TakeWord("SIZE");
    if ((!gprs && !lds) || !text.Take('=')) return false;
    if (gprs) program_.stated_gprs = text.Integer(0, kGprs, "the number of GPRs");
    if (lds) program_.lds_bytes = 4 * text.Integer(0, kMaxLdsBytes / 4, "the LDS size in dwords");
    return true;
  }

  Program Finish() {
    CloseClause();
    if (last_number_) labels_.emplace(std::to_string(*last_number_ + 1), program_.code.size());
    for (const auto& [index, target] : references_) {
      Control& branch = program_.code[index];
      const std::optional<uint64_t> number = ParseUnsigned(target);
      const auto found = labels_.find(number ? std::to_string(*number) : Lower(target));
      if (target.empty() && branch.op == ControlOp::Pop) {
        branch.target = std::min(index + 1, static_cast<uint32_t>(program_.code.size()));
      } else if (found != labels_.end()) {
        branch.target = found->second;
      } else {
        program_.RefuseAt(branch.line,
                          target.empty()
                              ? "this branch needs ADDR(line) or a label"
                              : fmt::format("there is no control-flow line or label '{:.60}'", target));
      }
    }
    return std::move(program_);
  }

 private:
  void ReadDirective(Scanner& text) {
    const std::string name = Lower(text.Word());
    if (name == ".abi") {
      program_.abi = text.TakeWord("llvm") ? Abi::Llvm : Abi::Amd;
      if (program_.abi == Abi::Amd && !text.TakeWord("amd")) text.Fail("the ABI is amd or llvm");
    } else if (name == ".gprs") {
      program_.stated_gprs = text.Integer(1, kGprs, "the number of GPRs");
    } else if (name == ".lds") {
      program_.lds_bytes = text.Integer(0, kMaxLdsBytes, "the LDS size");
    } else if (name == ".loop") {
      const auto next = [&](int64_t least, int64_t most, std::string_view what) {
        text.Expect(',');
        return static_cast<int32_t>(text.Integer(least, most, what));
      };
      const uint32_t index = Decimal(text, cf::kConstant.most(), "the loop constant");
      program_.loop_constants[index] = {static_cast<uint32_t>(next(0, 4095, "the count")),
                                        next(0, 4095, "the start"), next(-128, 127, "the step")};
    } else if (IsDataDirective(name)) {
      ReadData(name, text, program_.data);
    } else {
      RefuseLine(
          "the directive {:.60} is not supported; there are .kernel, .abi, .gprs, .lds, .loop and data such "
          "as .long",
          name);
    }
    text.ExpectEnd();
  }

  static std::optional<unsigned> TakeSlot(Scanner& text) {
    Scanner after = text;
    const std::string_view word = after.Word();
    const size_t slot = word.size() == 1 ? kSlotNames.find(Lower(word[0])) : kSlots;
    if (slot >= kSlots || !after.Take(':')) return std::nullopt;
    text = after;
    return slot;
  }

  // A word that names an instruction is a label only where the instruction could not stand alone.
  void TakeLabel(Scanner& text) {
    Scanner after = text;
    if (TakeSlot(after)) return;
    const std::string_view word = after.Word();
    if (word.empty() || IsDigit(word[0]) || !after.Take(':') || StartsWith(word, "MEM_")) return;
    const std::optional<ControlOp> op = FindControlOp(word);
    if (op && (Info(*op).form == Form::AluClause || Info(*op).form == Form::FetchClause || !after.AtEnd()))
      return;
    CloseClause();
    if (!labels_.emplace(Lower(word), program_.code.size()).second)
      text.Fail("the label '{:.60}' is defined twice", word);
    text = after;
  }

  void ReadInstruction(Scanner& text, std::optional<uint32_t> number, LineNumber line) {
    Control* open = open_ ? &program_.code.back() : nullptr;
    if (open != nullptr && !open->fetches.empty() && ContinueFetch(text, open->fetches.back())) return;
    if (const std::optional<unsigned> slot = TakeSlot(text)) return AddToBundle(text, *slot, number, line);
    if (NamesFetch(text.PeekWord())) {
      if (open == nullptr || open->form() != Form::FetchClause)
        text.Fail("a fetch needs a TEX:, VTX: or GDS: line before it");
      open->fetches.push_back(ParseFetch(text));
      open->fetches.back().line = line;
    } else if (std::optional<ParsedControl> parsed = ParseControl(text)) {
      AddControl(std::move(*parsed), number, line);
    } else {
      AddToList(text, line);
    }
  }

  void AddControl(ParsedControl parsed, std::optional<uint32_t> number, LineNumber line) {
    CloseClause();
    const auto index = static_cast<uint32_t>(program_.code.size());
    last_number_ = number.value_or(last_number_ ? *last_number_ + 1 : 0);
    // Lines without a number are counted on, but never take the name of one that has it.
    if (number) labels_.insert_or_assign(std::to_string(*number), index);
    labels_.emplace(std::to_string(*last_number_), index);
    if (parsed.control.form() == Form::Branch) references_.emplace_back(index, parsed.target);
    parsed.control.line = line;
    open_ = parsed.control.has_clause();
    program_.code.push_back(std::move(parsed.control));
  }

  // Operations with no ALU line before them get a clause that locks the start of buffers 0 and 1.
  std::vector<Bundle>& Bundles(LineNumber line) {
    if (!open_ || program_.code.back().form() != Form::AluClause) {
      Control clause(ControlOp::Alu);
      clause.windows[0] = {ConstantWindow::Mode::TwoLines, 0};
      clause.windows[1] = {ConstantWindow::Mode::TwoLines, 1};
      AddControl({clause}, std::nullopt, line);
    }
    if (++operations_ > kMaxProgramWords)
      RefuseLine("a program may have {} operations at most", kMaxProgramWords);
    return program_.code.back().bundles;
  }

  // A number starts a bundle. Without numbers, so does a slot that is not past the last one.
  void AddToBundle(Scanner& text, unsigned slot, std::optional<uint32_t> number, LineNumber line) {
    std::vector<Bundle>& bundles = Bundles(line);
    if (number || bundles.empty() || (!bundle_number_ && slot <= last_slot_)) {
      bundles.emplace_back();
      previous_number_ = std::exchange(bundle_number_, number);
    }
    Bundle& bundle = bundles.back();
    if (bundle.slots[slot])
      RefuseLine("slot {} of this bundle already holds {}", kSlotNames[slot], bundle.at(slot).name());
    Operation operation = ParseOperation(text, slot, previous_number_);
    operation.line = line;
    // What sends a discarded result to slot t is a channel that is already taken.
    for (uint8_t taken = 0; slot == kTransSlot && !operation.write && taken < kChannels; ++taken) {
      if (bundle.slots[taken] && operation.info().unit == Unit::Any) operation.dst.channel = taken;
    }
    bundle.slots[slot] = operation;
    bundle.PlaceLiterals();
    last_slot_ = slot;
  }

  void AddToList(Scanner& text, LineNumber line) {
    Operation operation = ParseOperation(text, std::nullopt, std::nullopt);
    operation.line = line;
    Bundle& bundle = Bundles(line).emplace_back();
    bundle.Append(operation);
    bundle.PlaceLiterals();
    ChooseSwizzles(bundle);
    bundle_number_.reset();
    last_slot_ = kTransSlot;
    plain_list_ = true;
  }

  void CloseClause() {
    if (std::exchange(plain_list_, false)) {
      Control list = std::move(program_.code.back());
      program_.code.pop_back();
      for (Control& clause : CutIntoClauses(std::move(list))) program_.code.push_back(std::move(clause));
    }
    open_ = false;
    bundle_number_.reset();
  }

  Program program_;
  std::map<std::string, uint32_t> labels_;
  std::vector<std::pair<uint32_t, std::string>> references_;
  std::optional<uint32_t> last_number_;
  std::optional<uint32_t> bundle_number_;
  std::optional<uint32_t> previous_number_;
  std::optional<LineNumber> prose_;
  unsigned last_slot_ = 0;
  uint32_t operations_ = 0;
  bool open_ = false;
  bool plain_list_ = false;
  bool ended_ = false;
};

// ".kernel NAME", or Multi2Sim's "** Disassembly for '__kernel NAME'".
std::optional<std::string> KernelName(std::string_view line) {
  const size_t mark = line.find("'__kernel ");
  Scanner text(mark == std::string_view::npos ? CodeOf(line) : line.substr(mark + 1));
  return text.TakeWord(mark == std::string_view::npos ? ".kernel" : "__kernel")
             ? std::optional(std::string(text.Word()))
             : std::nullopt;
}

// Whatever precedes the line numbered 00 is a header, such as the source or IL that KernelAnalyzer prints.
uint32_t HeaderEnd(const Source& source) {
  for (uint32_t line = 1; line <= source.line_count(); ++line) {
    if (IsFirstLine(CodeOf(source.Line(LineNumber{line})))) return line;
  }
  return 0;
}

}  // namespace

std::vector<Program> ReadAmdListing(const std::shared_ptr<const Source>& source) {
  std::vector<Program> kernels;
  KernelReader kernel(source);
  const uint32_t header_end = HeaderEnd(*source);
  for (uint32_t number = 1; number <= source->line_count(); ++number) {
    const LineNumber line{number};
    const std::string_view code = CodeOf(source->Line(line));
    if (const std::optional<std::string> name = KernelName(source->Line(line))) {
      if (!kernel.program().code.empty())
        kernels.push_back(std::exchange(kernel, KernelReader(source)).Finish());
      kernel.program().name = *name;
      continue;
    }
    if (IsFirstLine(code) && !kernel.program().code.empty()) {
      kernels.push_back(std::exchange(kernel, KernelReader(source)).Finish());
      kernel.program().name = fmt::format("kernel{}", kernels.size() + 1);
    }
    Scanner text(code);
    const bool directive_or_label =
        text.Peek() == '.' || (!text.Word().empty() && text.Take(':') && text.AtEnd());
    source->Within(line, [&] {
      if (number >= header_end || directive_or_label) return kernel.Read(code, line);
      kernel.ReadSetting(Scanner(code));
    });
  }
  kernels.push_back(kernel.Finish());
  return kernels;
}

}  // namespace halfwave::cypress
