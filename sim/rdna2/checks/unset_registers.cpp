#include "sim/rdna2/checks/unset_registers.h"

#include <algorithm>

#include "isa/rdna2/shape.h"

namespace halfwave::rdna2 {
namespace {

using enum Op;

std::optional<unsigned> CopiedSource(const Instruction& inst) {
  switch (inst.op) {
    case s_mov_b32:
    case s_mov_b64:
    case v_mov_b32:
    case v_readfirstlane_b32: return WritesExec(inst) ? std::nullopt : std::optional(0U);
    case v_lshrrev_b64:
      return inst.src(0).IsConstant() && ConstantBits(inst.src(0), Type::B32) == 0 ? std::optional(1U)
                                                                                   : std::nullopt;
    default: return std::nullopt;
  }
}

// The result is made of some lanes, bits or bytes of each source.
bool Selects(const Instruction& inst) {
  switch (inst.op) {
    case v_cndmask_b32:
    case s_cselect_b32:
    case s_cselect_b64:
    case v_perm_b32:
    case v_alignbyte_b32:
    case v_pack_b32_f16: return true;
    default: return false;
  }
}

bool AddsToWide(const Instruction& inst) { return inst.op == v_mad_u64_u32 || inst.op == v_mad_i64_i32; }

bool Names(const Operand& operand, Reg reg) {
  return operand.IsRegister() && reg >= operand.reg && reg < operand.reg + operand.dwords;
}

}  // namespace

UnsetRegisters::UnsetRegisters(const Program& program, const RegisterSet& provided) : program_(program) {
  for (Reg reg; reg.code < Reg::kCount; reg = reg + 1) {
    const bool storage = reg < kTtmp || reg == kM0 || reg == kScc || reg.IsVgpr();
    if (storage && !provided.Contains(reg)) unset_[reg.code] = Read{.reg = reg};
  }
}

std::optional<UnsetRegisters::Read> UnsetRegisters::At(const Operand& operand, unsigned dword,
                                                       InstructionIndex index) const {
  std::optional<Read> read = operand.IsRegister() ? unset_[(operand.reg + dword).code] : std::nullopt;
  if (read && read->index == kNoInstruction) read->index = index;
  return read;
}

std::optional<UnsetRegisters::Read> UnsetRegisters::Passed(const Instruction& inst, unsigned dword,
                                                           InstructionIndex index) const {
  if (const auto source = CopiedSource(inst)) return At(inst.src(*source), dword, index);
  if (Selects(inst) && At(inst.src(1), dword, index)) return At(inst.src(0), dword, index);
  return AddsToWide(inst) && dword == 1 ? At(inst.src(2), 1, index) : std::nullopt;
}

bool UnsetRegisters::MayBeUnset(const Instruction& inst, Reg reg) const {
  const OpInfo& info = inst.info();
  const auto source = [&](unsigned index) { return Names(inst.src(index), reg); };
  if (const auto copied = CopiedSource(inst)) return source(*copied) || Names(inst.dst(), reg);
  if (Selects(inst)) return source(0) || source(1);
  if (AddsToWide(inst))
    return inst.src(2).IsRegister() && reg == inst.src(2).reg + 1 && !source(0) && !source(1);
  // A lane mask is built up a few lanes at a time.
  if (info.format == Format::Sop2) return inst.src(0).reg == kExec || inst.src(1).reg == kExec;
  // Lanes that DPP leaves alone, and registers that a function saves for its caller.
  if (inst.form == Form::Dpp16 && !info.Has(kTied) && !source(0) && !source(1)) return Names(inst.dst(), reg);
  if (inst.op == v_writelane_b32) return !source(1);
  const bool to_scratch = info.format == Format::Scratch ||
                          (program_.metadata.hsa && info.IsBuffer() && inst.src(2).reg == Sgpr(0));
  if (to_scratch && source(1)) return true;
  if (info.format == Format::Mimg && source(0)) return reg >= inst.src(0).reg + ImageAddressDwords(inst);
  // RADV prints a channel that has no value as v128.
  if (inst.op == exp) return reg == Vgpr(128);
  return info.timing == Class::Message || (info.Has(kIndexed) && reg != kM0);
}

std::optional<UnsetRegisters::Read> UnsetRegisters::Step(InstructionIndex index, bool any_lane) {
  const Instruction& inst = program_.code[index];
  std::optional<Read> used;
  for (const RegisterUse& use :
       any_lane || !inst.info().IsVector() ? Reads(inst, program_.wave) : RegisterUses{}) {
    for (Reg reg = use.first; reg < use.first + use.dwords; reg = reg + 1) {
      if (!unset_[reg.code] || MayBeUnset(inst, reg)) continue;
      if (!used) used = At(Registers(reg), 0, index).value_or(Read{index, reg});
    }
  }
  std::array<std::optional<Read>, 2> passed;
  for (unsigned dword = 0; inst.dst().IsRegister() && dword < 2 && dword < inst.dst().dwords; ++dword) {
    // A copy to some lanes or bytes leaves what the others hold.
    if (!inst.dst().IsVgpr() || At(inst.dst(), dword, index)) passed[dword] = Passed(inst, dword, index);
  }
  for (const RegisterUse& use : Writes(inst, program_.wave))
    std::fill_n(&unset_[use.first.code], use.dwords, std::nullopt);
  for (unsigned dword = 0; dword < passed.size(); ++dword) {
    if (passed[dword]) unset_[(inst.dst().reg + dword).code] = passed[dword];
  }
  if (inst.info().Has(kIndexed)) {
    const bool vector = inst.info().IsValu();
    std::fill_n(&unset_[(vector ? Vgpr(0) : Sgpr(0)).code], vector ? kVgprCount : kSgprCount, std::nullopt);
  }
  return used;
}

}  // namespace halfwave::rdna2
