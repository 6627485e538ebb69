#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "isa/bits.h"
#include "isa/rdna2/features.h"
#include "isa/rdna2/passes/def_use.h"
#include "isa/rdna2/passes/forms.h"

namespace halfwave::rdna2::passes {
namespace {

// Before the webs are found, a value is a whole scalar register or VGPR half.
Value CellOf(Reg reg, unsigned half = 0) {
  return reg.IsVgpr() ? Vgpr(0).code + 2 * reg.index() + half : reg.code;
}

std::vector<ValueInfo> Cells() {
  std::vector<ValueInfo> cells;
  for (uint16_t code = 0; code < Reg::kCount; ++code) {
    const Reg reg{code};
    cells.push_back({.home = reg, .pinned = !reg.IsVgpr() && !reg.IsSgpr()});
    if (reg.IsVgpr()) cells.push_back({.home = reg, .high = true});
  }
  return cells;
}

Values CellsOf(const RegisterUse& use) {
  Values cells;
  for (unsigned i = 0; i < use.dwords; ++i) {
    for (unsigned half = 0; half < (use.first.IsVgpr() ? 2U : 1U); ++half) {
      const bool touched = !use.first.IsVgpr() || (use.bytes >> 2 * half & 3) != 0;
      cells.push_back(touched ? CellOf(use.first + i, half) : kNoValue);
    }
  }
  return cells;
}

bool KeepsSomeOfResult(const Instruction& inst) {
  const OpInfo& info = inst.info();
  const bool fills_lanes =
      inst.Has(Field::BoundCtrl) && inst.Get(Field::RowMask) == 15 && inst.Get(Field::BankMask) == 15;
  const bool keeps_lanes = (inst.form >= Form::Dpp16 && !fills_lanes) || inst.op == Op::v_permlane16_b32 ||
                           inst.op == Op::v_permlanex16_b32;
  const bool odd_halves = FormattedHalves(inst) % 2 != 0;
  const bool returns_in_place =
      info.traits.access == Access::Atomic && (info.IsBuffer() || info.format == Format::Mimg);
  return info.Has(kTied) || keeps_lanes || odd_halves || returns_in_place || inst.Has(Field::Tfe) ||
         inst.Has(Field::Lwe) || std::popcount(ResultBytes(inst)) == 1;
}

Node LiftInstruction(Instruction inst, WaveSize wave) {
  const bool moves_word = inst.op == Op::v_mov_b32 && BitCount(ResultSelect(inst)) == 16;
  if (moves_word && SourceSelect(inst, 0) == Select::Dword)
    inst.Set(Field::Src0Sel, static_cast<uint32_t>(Select::Word0));
  Node node{inst};
  const auto is_general = [](Reg reg) { return reg.IsVgpr() || reg.IsSgpr(); };
  for (const Slot slot : kAll<Slot>) {
    const Operand& operand = inst.operands[slot];
    if (!operand.present() || !is_general(operand.reg)) continue;
    RegisterUse use{operand.reg, operand.dwords};
    Role role = Role::Write;
    if (slot >= Slot::Src0) {
      use.bytes = SourceBytes(inst, SourceIndex(slot));
      role = inst.op == Op::v_swap_b32 ? Role::Modify : Role::Read;
    } else if (slot == Slot::Dst) {
      use.bytes = ResultBytes(inst);
      role = KeepsSomeOfResult(inst) ? Role::Modify : Role::Write;
    }
    node.refs.push_back({.slot = slot, .role = role, .values = CellsOf(use)});
  }
  for (uint8_t i = 1; i <= inst.nsa_count; ++i)
    node.refs.push_back({.slot = Slot::Src0, .address = i, .values = CellsOf({Vgpr(inst.nsa[i - 1U])})});
  for (const Role role : {Role::Read, Role::Write}) {
    for (const RegisterUse& use : role == Role::Read ? Reads(inst, wave) : Writes(inst, wave)) {
      if (!is_general(use.first) && use.first != kExec && use.first != kExec + 1)
        node.refs.push_back({.role = role, .values = CellsOf(use)});
    }
  }
  OpenForm(node);
  return node;
}

void CheckMovable(const Program& program) {
  for (InstructionIndex i = 0; i < program.size(); ++i) {
    const Instruction& inst = program.code[i];
    if (inst.info().timing == Class::Jump) throw Blocked{{inst.line, "a call or jump may use any register"}};
    if (inst.info().Has(kIndexed)) throw Blocked{{inst.line, "M0 may steer this move to any register"}};
    if (inst.target == program.size()) throw Blocked{{inst.line, "the branch leaves the code"}};
    if (inst.op == Op::s_getpc_b64 && program.code[std::min(i + 1, program.size() - 1)].relocation == 0)
      throw Blocked{{inst.line, "the code depends on its own address"}};
  }
}

// Puts an instruction with no line before each loop that is entered from above. It gives the loop a block
// that runs once, under the EXEC that the loop starts with.
void AddPreheaders(Program& program) {
  std::vector<bool> heads_loop(program.size());
  for (InstructionIndex i = 0; i < program.size(); ++i) {
    if (program.code[i].target <= i) heads_loop[program.code[i].target] = true;
  }
  std::vector<Instruction> code;
  std::vector<InstructionIndex> moved;
  for (InstructionIndex i = 0; i < program.size(); ++i) {
    if (heads_loop[i] && (i == 0 || FallsThrough(code.back()))) code.emplace_back();
    moved.push_back(static_cast<InstructionIndex>(code.size()));
    code.push_back(program.code[i]);
  }
  moved.push_back(static_cast<InstructionIndex>(code.size()));
  for (Instruction& inst : code) {
    if (inst.target != kNoInstruction) inst.target = moved[inst.target];
  }
  for (Label& label : program.labels) label.index = moved[label.index];
  program.code = std::move(code);
}

void LiftBlocks(const Program& program, const ControlFlow& flow, Kernel& kernel) {
  for (const Block& from : flow.blocks) {
    CodeBlock& block = kernel.blocks.emplace_back();
    block.successors = from.successors;
    block.predecessors = from.predecessors;
    block.loop_depth = from.loop_depth;
    InstructionIndex clause = 0;
    InstructionIndex clause_last = 0;
    for (InstructionIndex i = from.first; i < from.end; ++i) {
      const Instruction& inst = program.code[i];
      if (inst.op == Op::s_clause) {
        clause = i + 1;
        clause_last = clause + BitField(inst.Get(Field::Simm16), 0, 6);
      }
      if (inst.op == Op::s_clause || (inst.op == Op::s_nop && inst.line == LineNumber{})) continue;
      Node& node = block.nodes.emplace_back(LiftInstruction(inst, program.wave));
      node.continues_clause = i > clause && i <= clause_last;
      if (inst.target != kNoInstruction) node.inst.target = flow.BlockOf(inst.target);
    }
  }
  for (const Label& label : program.labels) {
    const BlockIndex block = flow.BlockOf(label.index);
    if (block < flow.blocks.size() && flow.blocks[block].first == label.index)
      kernel.blocks[block].labels.push_back(label);
  }
}

// Gives each connected part of a register's life a value of its own.
void SplitIntoWebs(Kernel& kernel) {
  const DefUse def_use(kernel);
  const std::vector<ValueInfo> cells = std::exchange(kernel.values, {});
  std::vector<size_t> first_span = {0};
  for (Value cell = 0; cell < cells.size(); ++cell)
    first_span.push_back(first_span.back() + def_use.life(cell).size());
  const auto span_at = [&](Value cell, Position position) {
    const std::span<const Span> life = def_use.life(cell);
    return first_span[cell] +
           static_cast<size_t>(std::ranges::upper_bound(life, position, {}, &Span::end) - life.begin());
  };
  boost::disjoint_sets_with_storage<> webs(first_span.back());
  for (Value cell = 0; cell < cells.size(); ++cell) {
    for (const Span span : def_use.life(cell)) {
      const BlockIndex block = def_use.BlockAt(span.first);
      if (span.first != def_use.Start(block)) continue;
      for (const BlockIndex from : kernel.blocks[block].predecessors)
        webs.union_set(span_at(cell, span.first), span_at(cell, def_use.Start(from + 1) - 1));
    }
  }
  std::vector<Value> value_of(first_span.back(), kNoValue);
  for (const Site site : kernel.Sites()) {
    for (Ref& ref : kernel[site].refs) {
      for (Value& cell : ref.values) {
        if (cell == kNoValue) continue;
        const size_t web = webs.find_set(span_at(cell, def_use.At(site) + (ref.Reads() ? 0 : 1)));
        if (value_of[web] == kNoValue) {
          value_of[web] = static_cast<Value>(kernel.values.size());
          kernel.values.push_back(cells[cell]);
          kernel.values.back().pinned |=
              def_use.ArrivesWithWave(cell) && webs.find_set(first_span[cell]) == web;
        }
        cell = value_of[web];
      }
    }
  }
}

void MarkDeadCode(Kernel& kernel) {
  std::vector<bool> read(kernel.values.size());
  for (const Site site : kernel.Sites()) {
    for (const Ref& ref : kernel[site].refs) {
      for (const Value value : ref.values) {
        if (ref.Reads() && value != kNoValue) read[value] = true;
      }
    }
  }
  for (const Site site : kernel.Sites())
    kernel[site].born_dead = std::ranges::none_of(
        kernel[site].results(), [&](Value value) { return value != kNoValue && read[value]; });
}

}  // namespace

Kernel Lift(const Program& program) {
  Kernel kernel;
  kernel.shell = program;
  kernel.original_registers = CountRegisters(program);
  kernel.half_registers = FeaturesOf(program.code)[Feature::HalfRegisters];
  CheckMovable(kernel.shell);
  AddPreheaders(kernel.shell);
  const ControlFlow flow(kernel.shell);
  kernel.lanes = LaneSets(kernel.shell, flow);
  kernel.values = Cells();
  LiftBlocks(kernel.shell, flow, kernel);
  kernel.shell.code.clear();
  kernel.shell.labels.clear();
  SplitIntoWebs(kernel);
  MarkDeadCode(kernel);
  return kernel;
}

}  // namespace halfwave::rdna2::passes
