#include "isa/rdna2/instruction.h"

namespace halfwave::rdna2 {

Select SourceSelect(const Instruction& inst, unsigned index) {
  const bool narrow = Is16Bit(inst.SourceType(index));
  if (inst.form == Form::Sdwa && index < 2) {
    const auto select = static_cast<Select>(inst.Get(index == 0 ? Field::Src0Sel : Field::Src1Sel));
    return narrow && select == Select::Dword ? Select::Word0 : select;
  }
  if (!narrow) return Select::Dword;
  return inst.Bit(Field::OpSel, index) || inst.src(index).high ? Select::Word1 : Select::Word0;
}

Select ResultSelect(const Instruction& inst) {
  if (inst.form == Form::Sdwa) return static_cast<Select>(inst.Get(Field::DstSel));
  if (!Is16Bit(inst.info().result())) return Select::Dword;
  const bool high = inst.op == Op::v_fma_mixhi_f16 || inst.Bit(Field::OpSel, 3) || inst.dst().high;
  return high ? Select::Word1 : Select::Word0;
}

Unused ResultUnused(const Instruction& inst) {
  return inst.form == Form::Sdwa ? static_cast<Unused>(inst.Get(Field::DstUnused)) : Unused::Preserve;
}

}  // namespace halfwave::rdna2
