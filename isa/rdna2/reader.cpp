#include "isa/rdna2/reader.h"

#include <algorithm>

#include "isa/bits.h"
#include "isa/rdna2/addresses.h"
#include "isa/rdna2/control_flow.h"
#include "isa/rdna2/extractor.h"
#include "isa/rdna2/generations.h"
#include "isa/rdna2/immediates.h"
#include "isa/rdna2/rules.h"

namespace halfwave::rdna2 {
namespace {

// A paste may lose its end, and a shader part has none.
void EndLastPath(Program& program) {
  const auto leads_past = [&](const Instruction& inst) { return inst.target == program.size(); };
  if (!FallsThrough(program.code.back()) && std::ranges::none_of(program.code, leads_past)) return;
  Instruction end;
  end.op = Op::s_endpgm;
  end.line = program.code.back().line;
  program.code.push_back(end);
  program.assumptions.emplace_back("an s_endpgm after the last line, since the code runs off its end");
}

// Removes the s_code_end and s_nop after the last instruction that can run.
void DropPadding(Program& program) {
  InstructionIndex end = program.size();
  while (end > 1 && IsPadding(program.code[end - 1].op)) --end;
  for (const Instruction& inst : program.code) {
    if (inst.target < program.size() && program.code[inst.target].op != Op::s_code_end)
      end = std::max(end, inst.target + 1);
  }
  while (end < program.size() && FallsThrough(program.code[end - 1]) && program.code[end].op == Op::s_nop)
    ++end;
  program.code.resize(end);
  for (Label& label : program.labels) label.index = std::min(label.index, end);
  for (Instruction& inst : program.code) {
    if (inst.target != kNoInstruction) inst.target = std::min(inst.target, end);
  }
}

void ResolveNumericBranches(Program& program) {
  for (InstructionIndex index = 0; index < program.size(); ++index) {
    Instruction& inst = program.code[index];
    if (inst.info().traits.immediate != Immediate::Target || inst.target != kNoInstruction) continue;
    const int64_t offset = program.offsets[index + 1] + 4 * SignExtend(inst.Get(Field::Simm16), 16);
    const auto target = offset == program.code_bytes() ? program.size() : program.AtOffset(offset);
    if (!target) throw InputError(program.Describe(index, "the branch leads to no instruction"));
    inst.target = *target;
  }
}

// RADV exports a channel whose value is undefined from v128, whether or not the shader has that register.
void DropUndefinedExports(Program& program) {
  constexpr Reg kUndefined = Vgpr(128);
  const auto holds_it = [&](const Operand& operand) {
    return operand.reg <= kUndefined && kUndefined < operand.reg + operand.dwords;
  };
  if (std::ranges::any_of(program.code, [&](const Instruction& inst) { return holds_it(inst.dst()); }))
    return;
  for (Instruction& inst : program.code) {
    if (inst.op == Op::exp) std::ranges::replace_if(inst.operands, holds_it, Operand{});
  }
}

Stage InferStage(const Program& program) {
  Stage stage = Stage::Compute;
  for (const Instruction& inst : program.code) {
    const uint32_t target = inst.Get(Field::Target);
    if (inst.op == Op::exp && target == kTargetPrim) return Stage::NggVertex;
    if (inst.op == Op::exp && target >= kTargetPos0) stage = Stage::Vertex;
    if ((inst.op == Op::exp && target <= kTargetNull) || inst.info().timing == Class::Interpolate)
      return Stage::Pixel;
  }
  return stage;
}

}  // namespace

Program ReadInstructions(const std::shared_ptr<const Source>& source, const ReadOptions& options) {
  try {
    return ExtractProgram(ReadListing(*source), source, options);
  } catch (const InputError& error) {
    // Code for another generation may first break some other rule.
    const std::string foreign = Mentions(error.what(), "halfwave models") ? "" : FindForeignWord(*source);
    if (foreign.empty()) throw;
    Refuse("{}\n{}", error.what(), foreign);
  }
}

Program ReadProgram(const std::shared_ptr<const Source>& source, const ReadOptions& options) {
  Program program = ReadInstructions(source, options);
  for (const Instruction& inst : program.code)
    source->Within(inst.line, [&] { CheckRunnable(inst, program.wave); });
  ResolveNumericBranches(program);
  DropPadding(program);
  EndLastPath(program);
  DropUndefinedExports(program);
  ComputeOffsets(program);
  ResolveConstantData(program);
  Link(program);
  program.stage = program.metadata.stage.value_or(InferStage(program));
  return program;
}

}  // namespace halfwave::rdna2
