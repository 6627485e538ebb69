#include "isa/cypress/program.h"

#include <algorithm>

#include "isa/cypress/liveness.h"
#include "isa/cypress/rules.h"

namespace halfwave::cypress {
namespace {

bool AddressesFit(const Program& program) {
  std::vector<std::pair<uint32_t, uint32_t>> spans = {{0, program.control_words()}};
  for (const Control& control : program.code) {
    if (!control.has_clause()) continue;
    if (!control.address || (control.form() == Form::FetchClause && *control.address % 2 != 0)) return false;
    spans.emplace_back(*control.address, *control.address + control.clause_words());
  }
  std::ranges::sort(spans);
  return std::ranges::adjacent_find(spans, [](auto a, auto b) { return a.second > b.first; }) == spans.end();
}

// As LLVM does it: control flow, fetch clauses from a 16-byte boundary, ALU clauses.
void PlaceClauses(Program& program) {
  uint32_t next = AlignUp(program.control_words(), 2);
  for (const Form form : {Form::FetchClause, Form::AluClause}) {
    for (Control& control : program.code) {
      if (control.form() != form) continue;
      control.address = next;
      next += control.clause_words();
    }
  }
}

}  // namespace

Field Fetch::src_select() const {
  return gds()                             ? fetch::kGdsSrcSelect
         : info->form == FetchForm::Vertex ? fetch::kSrcChannel
                                           : fetch::kTextureSelect;
}

bool Control::extended() const {
  return windows[2].size() + windows[3].size() != 0 ||
         std::ranges::any_of(windows, [](const ConstantWindow& window) { return window.index_mode != 0; });
}

uint32_t Control::clause_words() const {
  auto total = static_cast<uint32_t>(2 * fetches.size());
  for (const Bundle& bundle : bundles) total += bundle.words();
  return total;
}

bool Program::Has(Form form) const {
  return std::ranges::any_of(code, [&](const Control& control) { return control.form() == form; });
}

bool Program::pixel_shader() const {
  return std::ranges::any_of(code, [](const Control& control) {
    return control.form() == Form::Export && control.words[cf::kExportType] == 0;
  });
}

bool Program::indexes_gprs() const {
  const auto relative_fetch = [](const Fetch& fetch) { return fetch.src_relative() || fetch.dst_relative(); };
  return Any([](const Operation& operation) { return operation.indexes(); }) ||
         std::ranges::any_of(code, [&](const Control& control) {
           const bool exports = control.form() == Form::Export || control.form() == Form::Rat;
           return (exports && control.words[cf::kDataRelative] != 0) ||
                  std::ranges::any_of(control.fetches, relative_fetch);
         });
}

uint32_t Program::gprs() const {
  const RegisterUse use = UsedRegisters(*this);
  // A compiler that allocates R123 has no clause temporaries either.
  const bool all_allocated = stated_gprs.value_or(0) > kDiscardGpr;
  uint32_t count = all_allocated || indexes_gprs() ? stated_gprs.value_or(1) : 1;
  for (unsigned index = 0; index < kDiscardGpr * kChannels; ++index) {
    if (use.read[index] || use.written[index]) count = std::max(count, index / kChannels + 1);
  }
  return count;
}

uint32_t Program::bundle_count() const {
  size_t total = 0;
  for (const Control& control : code) total += control.bundles.size();
  return static_cast<uint32_t>(total);
}

uint32_t Program::operation_count() const {
  uint32_t total = 0;
  for (const Control& control : code) {
    for (const Bundle& bundle : control.bundles) total += bundle.size();
  }
  return total;
}

uint32_t Program::control_words() const {
  return static_cast<uint32_t>(code.size()) +
         static_cast<uint32_t>(std::ranges::count_if(code, &Control::extended));
}

uint32_t Program::code_bytes() const {
  uint32_t end = control_words();
  for (const Control& control : code)
    end = std::max(end, control.address.value_or(0) + control.clause_words());
  return end * 8;
}

void Program::RefuseAt(LineNumber line, std::string_view message) const {
  if (Number(line) == 0) Refuse("{}: {}", source->name(), message);
  throw InputError(source->Describe(line, message));
}

void MarkEnd(Program& program) {
  if (std::ranges::any_of(program.code, &Control::ends_program)) return;
  const auto size = static_cast<uint32_t>(program.code.size());
  const bool jumps_past =
      std::ranges::any_of(program.code, [&](const Control& c) { return c.target == size; });
  const Form form = program.code.back().form();
  if (jumps_past || (form != Form::Rat && form != Form::Export && program.code.back().op != ControlOp::Nop)) {
    program.code.emplace_back(ControlOp::Nop, program.code.back().line);
  }
  program.code.back().words.Set(cf::kEnd, 1);
}

void Finish(Program& program) {
  if (program.code.empty()) program.RefuseAt({}, "there are no instructions");
  MarkEnd(program);
  CheckProgram(program);
  if (!AddressesFit(program)) PlaceClauses(program);
  if (program.code_bytes() / 8 > kMaxProgramWords) {
    program.RefuseAt({}, fmt::format("the program is larger than {} MiB", kMaxProgramWords * 8 >> 20));
  }
}

}  // namespace halfwave::cypress
