#include "isa/macros.h"

#include <algorithm>

namespace halfwave {
namespace {

constexpr size_t kMaxParameters = 64;

bool IsRepetition(std::string_view name) { return name == ".rept" || name == ".irp" || name == ".irpc"; }
bool IsOperator(char c) { return std::string_view("+-*/%&|^<>=:").find(c) != std::string_view::npos; }

// Arguments end at a comma, or at a blank with no operator beside it, outside brackets and quotes.
std::string_view TakeArgument(std::string_view& text) {
  text = Trim(text);
  size_t end = 0;
  bool quoted = false;
  for (int depth = 0; end < text.size(); ++end) {
    const char c = text[end];
    quoted ^= c == '"';
    if (quoted) continue;
    depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    if (depth > 0) continue;
    if (c == ',') break;
    if (!IsSpace(c) || IsSpace(text[end - 1]) || IsOperator(text[end - 1])) continue;
    if (!IsOperator(Trim(text.substr(end)).front())) break;
  }
  const std::string_view argument = text.substr(0, end);
  text = Trim(text.substr(end));
  if (text.starts_with(',')) text.remove_prefix(1);
  return argument;
}

std::string Unquoted(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

}  // namespace

bool MacroExpander::Withholds(std::string_view statement, LineNumber line) {
  if (!recording_ && (conditions_.empty() || conditions_.back().active)) return false;
  Scanner text(statement, &symbols_);
  const std::string name = Lower(text.Word());
  if (!recording_) {
    ReadConditional(name, text, line);
    return true;
  }
  const bool macro = !recording_->macro.empty();
  if (macro ? name == ".macro" : IsRepetition(name)) ++recording_->depth;
  if ((macro ? name == ".endm" || name == ".endmacro" : name == ".endr") && --recording_->depth == 0) {
    EndRecording(std::move(*recording_));
  } else if (!Trim(statement).empty()) {
    recording_->body.lines.emplace_back(statement, line);
  }
  return true;
}

bool MacroExpander::Read(Scanner text, LineNumber line) {
  if (macros_.empty() && text.Peek() != '.') return false;
  const std::string_view word = text.Word();
  if (const auto macro = macros_.find(word); macro != macros_.end() && text.Peek() != '=') {
    const std::shared_ptr<const Body> body = macro->second;  // It may purge itself.
    Invoke(*body, text.Rest());
    return true;
  }
  const std::string name = Lower(word);
  if (name == ".macro") {
    StartMacro(text, line);
  } else if (IsRepetition(name)) {
    StartRepetition(name, text, line);
  } else if (name == ".purgem") {
    macros_.erase(std::string(text.Word()));
  } else if (name == ".exitm" && depth_ > 0) {
    exiting_ = true;
  } else if (name == ".endm" || name == ".endmacro" || name == ".endr" || name == ".exitm") {
    RefuseLine("{} stands outside any .macro or .rept", name);
  } else if (name == ".error" || name == ".err") {
    RefuseLine("the listing stops itself: {:.200}", text.AtEnd() ? name : Trim(text.Rest()));
  } else {
    return ReadConditional(name, text, line);
  }
  return true;
}

void MacroExpander::Finish(const Source& source) const {
  if (recording_) {
    throw InputError(source.Describe(recording_->start,
                                     recording_->macro.empty() ? "this has no .endr" : "this has no .endm"));
  }
  if (!conditions_.empty()) throw InputError(source.Describe(conditions_.back().start, "this has no .endif"));
}

bool MacroExpander::ReadConditional(std::string_view name, Scanner& text, LineNumber line) {
  if (name.starts_with(".if")) {
    const bool reached = conditions_.empty() || conditions_.back().active;
    const bool holds = reached && Holds(name, text);
    conditions_.push_back({line, holds, holds || !reached});
    return true;
  }
  if (name != ".else" && name != ".elseif" && name != ".endif") return false;
  if (conditions_.empty()) RefuseLine("{} has no .if", name);
  Condition& condition = conditions_.back();
  condition.active = name != ".endif" && !condition.decided && (name == ".else" || Holds(".if", text));
  condition.decided |= condition.active;
  if (name == ".endif") conditions_.pop_back();
  return true;
}

bool MacroExpander::Holds(std::string_view name, Scanner& text) const {
  if (name == ".ifdef" || name == ".ifndef") return symbols_.contains(text.Word()) == (name == ".ifdef");
  if (name == ".ifb" || name == ".ifnb") return text.AtEnd() == (name == ".ifb");
  if (name == ".ifc" || name == ".ifnc") {
    std::string_view rest = text.Rest();
    const std::string_view first = TakeArgument(rest);
    return (first == Trim(rest)) == (name == ".ifc");
  }
  const int64_t value = text.Expression();
  text.ExpectEnd();
  if (name == ".if" || name == ".ifne") return value != 0;
  if (name == ".ifeq") return value == 0;
  if (name == ".ifgt" || name == ".ifle") return (value > 0) == (name == ".ifgt");
  if (name == ".iflt" || name == ".ifge") return (value < 0) == (name == ".iflt");
  RefuseLine("the directive {:.60} is not supported", name);
}

void MacroExpander::StartMacro(Scanner& text, LineNumber line) {
  Recording macro{line, std::string(text.Word())};
  if (macro.macro.empty()) text.Fail("expected the name of the macro");
  if (macros_.contains(macro.macro)) RefuseLine("the macro '{:.60}' is already defined", macro.macro);
  text.Take(',');
  for (std::string_view rest = text.Rest(); !Trim(rest).empty();) {
    Scanner declaration(TakeArgument(rest));
    Parameter parameter{std::string(declaration.Word())};
    if (declaration.Take(':')) {
      parameter.required = declaration.TakeWord("req");
      parameter.takes_rest = declaration.TakeWord("vararg");
    }
    if (parameter.name.empty() || !(declaration.Take('=') || declaration.AtEnd()))
      RefuseLine("a parameter is written as name, name=default, name:req or name:vararg");
    if (macro.body.parameters.size() == kMaxParameters)
      RefuseLine("a macro has {} parameters at most", kMaxParameters);
    parameter.value = Unquoted(declaration.Rest());
    macro.body.parameters.push_back(std::move(parameter));
  }
  recording_ = std::move(macro);
}

void MacroExpander::StartRepetition(std::string_view name, Scanner& text, LineNumber line) {
  Recording repetition{line};
  if (name == ".rept") {
    repetition.rounds = static_cast<uint64_t>(text.Integer(0, kMaxExpandedLines, "the repeat count"));
    text.ExpectEnd();
  } else {
    repetition.body.parameters.push_back({std::string(text.Word())});
    text.Take(',');
    for (std::string_view rest = Trim(text.Rest()); !rest.empty();) {
      Spend(1, 0);
      repetition.values.push_back(name == ".irp" ? Unquoted(TakeArgument(rest))
                                                 : std::string(1, rest.front()));
      if (name == ".irpc") rest.remove_prefix(1);
    }
    repetition.rounds = repetition.values.size();
  }
  recording_ = std::move(repetition);
}

void MacroExpander::EndRecording(Recording done) {
  recording_.reset();
  if (!done.macro.empty()) {
    macros_.emplace(done.macro, std::make_shared<const Body>(std::move(done.body)));
    return;
  }
  // With no symbol, argument or macro that could change, every round is as long as the first.
  const bool constant =
      macros_.empty() && done.values.empty() && std::ranges::none_of(done.body.lines, [](const auto& line) {
        return std::ranges::any_of(std::array{".set", ".equ", "=", ".macro", ".exitm"},
                                   [&](auto word) { return Mentions(line.first, word); });
      });
  for (uint64_t round = 0; round < done.rounds && !done.body.lines.empty() && !exiting_; ++round) {
    if (!done.values.empty()) done.body.parameters.front().value = done.values[round];
    const uint64_t before = lines_left_;
    Expand(done.body, done.body.parameters, invocations_);
    const uint64_t to_come =
        (done.rounds - round - 1) * (constant ? before - lines_left_ : done.body.lines.size());
    if (to_come > lines_left_ && !exiting_) Spend(to_come, 0);
  }
  exiting_ = false;
}

void MacroExpander::Invoke(const Body& macro, std::string_view arguments) {
  Parameters parameters = macro.parameters;
  for (auto next = parameters.begin(); !Trim(arguments).empty();) {
    Scanner keyword(arguments);
    const auto named = std::ranges::find(parameters, keyword.Word(), &Parameter::name);
    if (named != parameters.end() && keyword.Take('=') && keyword.Peek() != '=') {
      next = named;
      arguments = keyword.Rest();
    }
    if (next == parameters.end()) RefuseLine("this macro takes {}", Counted(parameters.size(), "argument"));
    const std::string_view value =
        next->takes_rest ? Trim(std::exchange(arguments, {})) : TakeArgument(arguments);
    if (!value.empty()) next->value = Unquoted(value);
    ++next;
  }
  for (const Parameter& parameter : parameters) {
    if (parameter.required && parameter.value.empty())
      RefuseLine("the argument '{}' is missing", parameter.name);
    Spend(0, parameter.name.size() + parameter.value.size());
  }
  Expand(macro, parameters, invocations_++);
  exiting_ = false;
}

void MacroExpander::Expand(const Body& body, const Parameters& parameters, uint64_t serial) {
  if (++depth_ > kMaxDepth) RefuseLine("macros and repetitions nest deeper than the limit of {}", kMaxDepth);
  const size_t open_conditions = conditions_.size();
  for (const auto& [text, line] : body.lines) {
    read_(Substitute(text, parameters, serial), line);
    if (exiting_) break;
  }
  if (exiting_ && conditions_.size() > open_conditions) conditions_.resize(open_conditions);
  --depth_;
}

void MacroExpander::Spend(uint64_t lines, uint64_t bytes) {
  if (lines > lines_left_ || bytes > bytes_left_) {
    RefuseLine("macros and repetitions may expand to {} lines and {} MiB at most", kMaxExpandedLines,
               Source::kMaxBytes >> 20);
  }
  lines_left_ -= lines;
  bytes_left_ -= bytes;
}

// \name is an argument, \@ the number of the invocation, and \() ends a name.
std::string MacroExpander::Substitute(std::string_view text, const Parameters& parameters, uint64_t serial) {
  Spend(1, text.size());
  std::string expanded;
  for (size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\')) {
    expanded += text.substr(0, at);
    text.remove_prefix(at + 1);
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, IsWordCharacter));
    if (const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
        parameter != parameters.end()) {
      Spend(0, parameter->value.size());
      expanded += parameter->value;
      text.remove_prefix(name.size());
    } else if (text.starts_with('@')) {
      expanded += std::to_string(serial);
      text.remove_prefix(1);
    } else if (text.starts_with("()")) {
      text.remove_prefix(2);
    } else {
      expanded += '\\';
    }
  }
  return expanded += text;
}

}  // namespace halfwave
