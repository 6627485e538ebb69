#include "isa/rdna2/effects.h"

#include "isa/bits.h"

namespace halfwave::rdna2 {
namespace {

uint8_t BytesOf(Select select) {
  return static_cast<uint8_t>(LowBits(BitCount(select) / 8) << FirstBit(select) / 8);
}
uint8_t HalfBytes(bool high) { return BytesOf(high ? Select::Word1 : Select::Word0); }

void Add(RegisterUses& uses, const Operand& operand, uint8_t bytes = RegisterUse::kAllBytes) {
  if (operand.IsRegister()) uses.push_back({operand.reg, operand.dwords, bytes});
}

// A formatted D16 access has two components in a register. With an odd count, the last register holds one.
void AddData(RegisterUses& uses, const Instruction& inst, const Operand& data, uint8_t bytes) {
  const OpInfo& info = inst.info();
  const unsigned halves = FormattedHalves(inst);
  if (halves % 2 == 0 || !data.IsRegister()) return Add(uses, data, bytes);
  const auto whole = static_cast<uint8_t>(halves / 2);
  if (whole > 0) uses.push_back({data.reg, whole});
  uses.push_back({data.reg + whole, 1, HalfBytes(info.Has(kHighHalf))});
  if (data.dwords > whole + 1) uses.push_back({data.reg + whole + 1U});  // The status of `tfe`.
}

// A scalar instruction on EXEC has its own width, whatever the wave's.
Operand ImpliedExec(const Instruction& inst, WaveSize wave) {
  return Registers(kExec, inst.info().format == Format::Sop1 ? inst.dst().dwords : Halves(wave));
}

}  // namespace

unsigned FormattedHalves(const Instruction& inst) {
  const OpInfo& info = inst.info();
  if (inst.Has(Field::D16))
    return info.Has(kGather) ? 4 : static_cast<unsigned>(std::max(std::popcount(inst.Get(Field::Dmask)), 1));
  if (info.traits.element != Element::Formatted || !info.Has(kLowHalf | kHighHalf)) return 0;
  return static_cast<unsigned>(info.name.size() - info.name.rfind('_') - 1);  // As in _xyz.
}

uint8_t SourceBytes(const Instruction& inst, unsigned index) {
  const OpInfo& info = inst.info();
  if (inst.src(index).convert) return RegisterUse::kAllBytes;
  if (info.format == Format::Vop3p && IsPacked(info.source(index))) {
    return HalfBytes(inst.Bit(Field::OpSel, index)) | HalfBytes(inst.Bit(Field::OpSelHi, index));
  }
  if (info.IsValu() && info.timing != Class::Interpolate) return BytesOf(SourceSelect(inst, index));
  const Element element = info.traits.element;
  const bool narrow_store =
      info.traits.access == Access::Store && (element == Element::U8 || element == Element::U16);
  return narrow_store && index == 1 ? HalfBytes(info.Has(kHighHalf)) : RegisterUse::kAllBytes;
}

uint8_t ResultBytes(const Instruction& inst) {
  const OpInfo& info = inst.info();
  if (info.IsValu())
    return ResultUnused(inst) == Unused::Preserve ? BytesOf(ResultSelect(inst)) : RegisterUse::kAllBytes;
  const bool half = info.Has(kHighHalf) || (info.Has(kLowHalf) && info.traits.element != Element::Formatted);
  return half ? HalfBytes(info.Has(kHighHalf)) : RegisterUse::kAllBytes;
}

RegisterUses Reads(const Instruction& inst, WaveSize wave) {
  const OpInfo& info = inst.info();
  RegisterUses uses;
  bool m0 = info.Has(kReadsM0) || inst.Has(Field::Gds) || inst.Has(Field::Lds);
  for (unsigned i = 0; i < 4; ++i) {
    const Operand& source = inst.src(i);
    if (!source.present()) continue;
    i == 1 ? AddData(uses, inst, source, SourceBytes(inst, i)) : Add(uses, source, SourceBytes(inst, i));
    if (source.reg == kScc) uses.push_back({kScc});
    if (source.reg == kVccz || source.reg == kExecz)
      Add(uses, Registers(source.reg == kVccz ? kVcc : kExec, Halves(wave)));
    m0 |= source.reg == kLdsDirect;
  }
  for (unsigned i = 0; i < inst.nsa_count; ++i) uses.push_back({Vgpr(inst.nsa[i])});
  // DPP leaves the lanes that it masks or finds no source for as they were.
  const bool keeps_lanes =
      inst.form == Form::Dpp16 && (inst.Get(Field::RowMask) != 15 || inst.Get(Field::BankMask) != 15 ||
                                   (!inst.Has(Field::BoundCtrl) && inst.Get(Field::DppCtrl) > 0xff));
  if (info.Has(kTied) || keeps_lanes) Add(uses, inst.dst(), ResultBytes(inst));
  if (info.Has(kReadsScc)) uses.push_back({kScc});
  if (info.Has(kReadsVcc)) Add(uses, Registers(kVcc, Halves(wave)));
  if (info.Has(kReadsExec)) Add(uses, ImpliedExec(inst, wave));
  if (m0) uses.push_back({kM0});
  return uses;
}

RegisterUses Writes(const Instruction& inst, WaveSize wave) {
  const OpInfo& info = inst.info();
  RegisterUses uses;
  AddData(uses, inst, inst.dst(), ResultBytes(inst));
  Add(uses, inst.sdst());
  if (inst.op == Op::v_swap_b32 || inst.op == Op::v_swaprel_b32) Add(uses, inst.src(0));
  if (info.Has(kWritesScc)) uses.push_back({kScc});
  if (info.Has(kWritesExec)) Add(uses, ImpliedExec(inst, wave));
  return uses;
}

bool WritesExec(const Instruction& inst) {
  const auto names_exec = [](const Operand& operand) {
    return operand.reg == kExec || operand.reg == kExec + 1;
  };
  return inst.info().Has(kWritesExec) || names_exec(inst.dst()) || names_exec(inst.sdst());
}

}  // namespace halfwave::rdna2
