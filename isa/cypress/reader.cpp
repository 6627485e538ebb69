#include "isa/cypress/reader.h"

#include <algorithm>

#include "isa/cypress/syntax.h"
#include "isa/lists.h"

namespace halfwave::cypress {
namespace {

enum class Dialect : uint8_t { None, Amd, Llvm, Rdna };

Dialect DialectOfLine(std::string_view line) {
  Scanner text(CodeOf(line));
  std::string_view word = text.Word();
  const bool numbered = ParseUnsigned(word).has_value();
  if (numbered) word = text.Word();
  if (word.empty()) return Dialect::None;
  if (StartsWith(word, "v_") || StartsWith(word, "s_"))
    return text.Peek() == ':' ? Dialect::None : Dialect::Rdna;
  if (SameWord(word, "CF_END")) return Dialect::Llvm;
  if (const std::optional<ControlOp> op = FindControlOp(word)) {
    const bool clause = Info(*op).form == Form::AluClause || Info(*op).form == Form::FetchClause;
    if (clause && !numbered && (Mentions(text.Rest(), "@") || text.TakeWord("clause"))) return Dialect::Llvm;
    return clause && (text.Peek() == ':' || text.AtEnd()) ? Dialect::Amd : Dialect::None;
  }
  if (word.size() == 1 && text.Take(':')) word = text.Word();
  if (StartsWith(word, "MEM_RAT_") && text.Peek() == ':') return Dialect::Amd;
  if (text.Take('*') || text.Take('/')) text.Word();
  const std::string_view first = text.Word();
  const bool destination = first == "____" || SplitWord(first, "R") || SplitWord(first, "T");
  return destination && text.Peek() == ',' ? Dialect::Amd : Dialect::None;
}

Dialect DialectOf(const Source& source) {
  for (uint32_t line = 1; line <= source.line_count(); ++line) {
    if (const Dialect dialect = DialectOfLine(source.Line(LineNumber{line})); dialect != Dialect::None)
      return dialect;
  }
  return Dialect::None;
}

}  // namespace

bool LooksLikeEvergreen(const Source& source) {
  const Dialect dialect = DialectOf(source);
  return dialect == Dialect::Amd || dialect == Dialect::Llvm;
}

Program ReadProgram(const std::shared_ptr<const Source>& source, const std::optional<std::string>& entry) {
  std::vector<Program> kernels =
      DialectOf(*source) == Dialect::Llvm ? ReadLlvmListing(source) : ReadAmdListing(source);
  std::erase_if(kernels, [](const Program& kernel) { return kernel.code.empty(); });
  if (kernels.empty()) Refuse("{}: there are no instructions", source->name());
  // A listing with one nameless kernel answers to any name.
  const bool any = !entry || (kernels.size() == 1 && kernels[0].name.empty());
  const auto chosen = any ? kernels.begin() : std::ranges::find(kernels, *entry, &Program::name);
  std::vector<std::string> others;
  for (auto kernel = kernels.begin(); kernel != kernels.end(); ++kernel) {
    if (kernel == chosen) continue;
    others.push_back(kernel->name);
  }
  if (chosen == kernels.end())
    Refuse("{}: there is no kernel '{}'; the file has {}", source->name(), entry.value_or(""),
           Joined(others, ", "));
  Program program = std::move(*chosen);
  program.other_entries = std::move(others);
  Finish(program);
  return program;
}

}  // namespace halfwave::cypress
