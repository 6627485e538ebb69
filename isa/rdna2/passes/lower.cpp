#include <algorithm>

#include "isa/rdna2/passes/allocation.h"
#include "isa/rdna2/passes/forms.h"
#include "isa/rdna2/passes/waits.h"
#include "isa/rdna2/rules.h"

namespace halfwave::rdna2::passes {
namespace {

void GiveRegister(Instruction& inst, const Ref& ref, const Allocation& allocation) {
  Operand& operand = inst.operands[ref.slot];
  const unsigned place = allocation[ref.values[ref.values[0] == kNoValue ? 1 : 0]];
  if (ref.address != 0) {
    inst.nsa[ref.address - 1U] = static_cast<uint8_t>(place / 2);
    return;
  }
  operand.reg = operand.IsVgpr() ? Vgpr(place / 2) : Sgpr(place);
  if (ref.layout == Layout::Half) operand.high = place % 2 != 0;
  if (ref.layout != Layout::Pair) return;
  SetBit(inst, Field::OpSel, SourceIndex(ref.slot), place % 2 != 0);
  SetBit(inst, Field::OpSelHi, SourceIndex(ref.slot), allocation[ref.values[1]] % 2 != 0);
}

void GiveRegisters(const Kernel& kernel, Node& node, const Allocation& allocation) {
  for (const Ref& ref : node.refs) {
    if (ref.slot != Ref::kImplied) GiveRegister(node.inst, ref, allocation);
  }
  node.removed = node.tie == Slot::Src0 && node.inst.dst() == node.inst.src(0);
  if (node.open_form) node.inst = CloseForm(kernel, node);
  try {
    CheckRules(node.inst, kernel.shell.wave);
  } catch (const LineError& error) {
    throw Blocked{{node.inst.line, error.what()}};
  }
}

bool SameClause(const Instruction& a, const Instruction& b) {
  return a.info().format == b.info().format && a.info().traits.access == b.info().traits.access &&
         a.info().Has(kSampled) == b.info().Has(kSampled) && a.info().traits.access != Access::None;
}

void Emit(const std::vector<Node>& nodes, std::vector<Instruction>& code) {
  constexpr size_t kLongestClause = 63;
  for (size_t first = 0, end = 0; first < nodes.size(); first = end) {
    for (end = first + 1; end < nodes.size() && end - first < kLongestClause; ++end) {
      if (!nodes[end].continues_clause || !SameClause(nodes[first].inst, nodes[end].inst)) break;
    }
    if (end - first > 1) {
      Instruction& clause = code.emplace_back();
      clause.op = Op::s_clause;
      clause.line = nodes[first].inst.line;
      clause.Set(Field::Simm16, static_cast<uint32_t>(end - first - 1));
    }
    for (size_t i = first; i < end; ++i) code.push_back(nodes[i].inst);
  }
}

}  // namespace

Program Lower(Kernel& kernel) {
  const Allocation allocation = Allocate(kernel);
  for (const Site site : kernel.Sites()) GiveRegisters(kernel, kernel[site], allocation);
  Edits().Apply(kernel);
  InsertWaits(kernel);

  Program program = kernel.shell;
  std::vector<InstructionIndex> starts;
  for (const CodeBlock& block : kernel.blocks) {
    starts.push_back(program.size());
    for (const Label& label : block.labels)
      program.labels.push_back({label.name, program.size(), label.line});
    Emit(block.nodes, program.code);
  }
  for (Instruction& inst : program.code) {
    if (inst.target != kNoInstruction) inst.target = starts[inst.target];
  }
  if (program.metadata.hsa) {
    const RegistersUsed used = CountRegisters(program);
    Symbols& directives = program.metadata.hsa->directives;
    // The registers that the hardware fills at launch stay allocated, read or not.
    const int64_t ids = program.metadata.hsa->Directive("system_vgpr_workitem_id") + 1;
    directives["next_free_vgpr"] = std::max<int64_t>(used.vgprs, ids);
    directives["next_free_sgpr"] = std::max<int64_t>(used.sgprs, directives["next_free_sgpr"]);
  }
  Link(program);
  return program;
}

}  // namespace halfwave::rdna2::passes
