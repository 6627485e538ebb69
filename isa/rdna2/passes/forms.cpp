#include "isa/rdna2/passes/forms.h"

#include <algorithm>

#include "isa/bits.h"
#include "isa/rdna2/features.h"
#include "isa/rdna2/shape.h"

namespace halfwave::rdna2::passes {
namespace {

// The short forms of a fused multiply-add. FP32 keeps its forms with a literal, which no pass needs open.
struct Fused {
  Op full;
  Op accumulate;
  std::optional<Op> times_literal;
  std::optional<Op> plus_literal;
};
constexpr auto kFused = std::to_array<Fused>({
    {Op::v_fma_f16, Op::v_fmac_f16, Op::v_fmamk_f16, Op::v_fmaak_f16},
    {Op::v_fma_f32, Op::v_fmac_f32},
    {Op::v_pk_fma_f16, Op::v_pk_fmac_f16},
});

// The hardware has op_sel on these, but llvm-mc 19 does not take it.
constexpr std::array kLowHalvesOnly = {Op::v_mul_lo_u16,  Op::v_lshlrev_b16, Op::v_lshrrev_b16,
                                       Op::v_ashrrev_i16, Op::v_max_u16,     Op::v_max_i16,
                                       Op::v_min_u16,     Op::v_min_i16};

bool IsWord(Select select) { return select == Select::Word0 || select == Select::Word1; }

bool SelectsPlainly(const Instruction& inst, bool copies) {
  const OpInfo& info = inst.info();
  const auto fits = [&](Select select, Type type) {
    return copies || Is16Bit(type) ? IsWord(select) : select == Select::Dword;
  };
  for (unsigned i = 0; i < info.source_count(); ++i) {
    const Operand& source = inst.src(i);
    const Select select = SourceSelect(inst, i);
    const bool named = source.IsVgpr() || source.reg.IsSgpr();
    if (source.sext || !fits(select, inst.SourceType(i)) || (!named && select == Select::Word1)) return false;
  }
  if ((inst.Has(Field::Clamp) && !info.Has(kClamp)) || (inst.Has(Field::Omod) && !info.Has(kOmod)))
    return false;
  return !inst.dst().present() ||
         (fits(ResultSelect(inst), info.result()) &&
          (ResultSelect(inst) == Select::Dword || ResultUnused(inst) == Unused::Preserve));
}

void MakeHalf(Ref& ref) {
  ref.layout = Layout::Half;
  ref.values = {ref.values[0] == kNoValue ? ref.values[1] : ref.values[0]};
}

void OpenHalves(Node& node, bool copies) {
  Instruction& inst = node.inst;
  for (Ref& ref : node.refs) {
    if (ref.slot == Ref::kImplied || ref.slot == Slot::Sdst) continue;
    const Select select =
        ref.slot == Slot::Dst ? ResultSelect(inst) : SourceSelect(inst, SourceIndex(ref.slot));
    Operand& operand = inst.operands[ref.slot];
    if (!IsWord(select)) continue;
    if (operand.IsVgpr()) MakeHalf(ref);
    operand.high = !operand.IsVgpr() && select == Select::Word1;
    operand.half = false;
  }
  if (copies && inst.src(0).IsConstant())
    node.SetInput(0, Constant(ConstantBits(inst.src(0), Type::B32) & 0xffff, Type::F16));
  for (const Field field : {Field::OpSel, Field::DstSel, Field::DstUnused, Field::Src0Sel, Field::Src1Sel})
    inst.Set(field, 0);
}

void OpenPairs(Node& node) {
  for (unsigned i = 0; i < node.inst.info().source_count(); ++i) {
    Ref* ref = node.Find(SourceSlot(i));
    if (!node.inst.src(i).IsVgpr() || !IsPacked(node.inst.info().source(i))) continue;
    ref->layout = Layout::Pair;
    ref->values = {ref->values[node.inst.Bit(Field::OpSel, i) ? 1 : 0],
                   ref->values[node.inst.Bit(Field::OpSelHi, i) ? 1 : 0]};
  }
}

void WidenFused(Node& node) {
  Instruction& inst = node.inst;
  for (const Fused& fused : kFused) {
    if (inst.op == fused.times_literal || inst.op == fused.plus_literal) inst.op = fused.full;
    if (inst.op != fused.accumulate) continue;
    if (inst.op == Op::v_pk_fmac_f16 && inst.src(0).IsConstant()) return;
    inst.op = fused.full;
    inst.form = Form::Native;
    if (inst.op == Op::v_pk_fma_f16) inst.Set(Field::OpSelHi, 7);
    node.Find(Slot::Dst)->role = Role::Write;
    node.SetInput(2, {inst.dst(), Layout::Fixed, node.results()});
    node.tie = Slot::Src2;
    node.open_form = true;
  }
}

bool HasLiteral(const Instruction& inst) { return std::ranges::any_of(inst.operands, &Operand::IsLiteral); }

bool FitsNativeForm(const Instruction& inst, WaveSize wave) {
  if (inst.Has(Field::Clamp) || inst.Has(Field::Omod) || inst.Has(Field::OpSel)) return false;
  return std::ranges::all_of(kAll<Slot>, [&](Slot slot) {
    const Operand& operand = inst.operands[slot];
    const Shape shape = ShapeOf(inst, slot, wave);
    const bool placed = shape.Allows(Shape::OnlyVcc)    ? operand.reg == kVcc
                        : shape.kinds == Shape::Literal ? operand.IsLiteral()
                                                        : shape.kinds != Shape::Vector || operand.IsVgpr();
    return placed && !operand.neg && !operand.abs && FitsShortEncoding(operand);
  });
}

Instruction Shortened(const Instruction& inst, WaveSize wave) {
  const auto* fused = std::ranges::find(kFused, inst.op, &Fused::full);
  if (fused == kFused.end()) return inst;
  Instruction shorter = inst;
  if (inst.op == Op::v_pk_fma_f16) {
    const bool plain = inst.Get(Field::OpSelHi) == 7 && !inst.Has(Field::NegLo) && !inst.Has(Field::NegHi);
    if (!plain || inst.src(0).IsConstant()) return inst;
    shorter.Set(Field::OpSelHi, 0);
  }
  if (inst.src(2) == inst.dst()) {
    shorter.op = fused->accumulate;
    shorter.src(2) = {};
  } else {
    shorter.op = (inst.src(1).IsLiteral() ? fused->times_literal : fused->plus_literal).value_or(inst.op);
  }
  return shorter.op != inst.op && FitsNativeForm(shorter, wave) ? shorter : inst;
}

void SelectBySdwa(Instruction& inst, bool copies) {
  const OpInfo& info = inst.info();
  const auto select = [&](Field field, Operand& operand, Type type) {
    const Select word = operand.high ? Select::Word1 : Select::Word0;
    const bool narrow = (copies || Is16Bit(type)) && !operand.IsConstant();
    inst.Set(field, static_cast<uint32_t>(narrow ? word : Select::Dword));
    operand.high = false;
  };
  inst.form = Form::Sdwa;
  select(Field::Src0Sel, inst.src(0), info.source(0));
  if (info.format != Format::Vop1) select(Field::Src1Sel, inst.src(1), info.source(1));
  if (info.format == Format::Vopc) return;
  select(Field::DstSel, inst.dst(), info.result());
  inst.Set(Field::DstUnused, static_cast<uint32_t>(Unused::Preserve));
}

void SelectByOpSel(Instruction& inst) {
  if (inst.info().Has(kMixed) && Is16Bit(inst.info().result())) {
    inst.op = inst.dst().high ? Op::v_fma_mixhi_f16 : Op::v_fma_mixlo_f16;
    inst.dst().high = false;
  }
  for (unsigned bit = 0; bit < 4; ++bit) {
    Operand& operand = bit == 3 ? inst.dst() : inst.src(bit);
    if (operand.high) inst.Set(Field::OpSel, inst.Get(Field::OpSel) | 1U << bit);
    operand.high = false;
  }
}

// SDWA has no room for a literal, but an integer addition moves the bits as well.
Instruction CloseHalfCopy(Instruction inst) {
  if (inst.src(0).IsLiteral() || inst.src(0).reg.IsInlineFloat()) {
    inst.op = Op::v_add_nc_u16;
    inst.src(0) = Constant(ConstantBits(inst.src(0), Type::F16) & 0xffff, Type::B16).operand;
    inst.src(1) = Constant(0, Type::B16).operand;
    SelectByOpSel(inst);
  } else {
    SelectBySdwa(inst, true);
  }
  return inst;
}

// A load or store of one half has a twin for the other: the opcodes for the low and the high.
std::optional<std::pair<Op, Op>> HalfTwins(const Instruction& inst) {
  const OpInfo& info = inst.info();
  const bool narrow = info.traits.element != Element::Dwords && info.traits.element != Element::Formatted;
  const bool stores = info.traits.access == Access::Store;
  if (!narrow || !(stores || info.Has(kLowHalf | kHighHalf)) || inst.Has(Field::Tfe)) return std::nullopt;
  const std::string stem(info.name.substr(0, info.name.find("_d16")));
  const std::optional<Op> low = FindOp(stores ? stem : stem + "_d16");
  const std::optional<Op> high = FindOp(stem + "_d16_hi");
  return low && high ? std::optional(std::pair(*low, *high)) : std::nullopt;
}

Slot DataSlot(const Instruction& inst) { return inst.dst().present() ? Slot::Dst : Slot::Src1; }

}  // namespace

void OpenForm(Node& node) {
  Instruction& inst = node.inst;
  if (HalfTwins(inst)) {
    MakeHalf(*node.Find(DataSlot(inst)));
    node.open_form = true;
  }
  if (!inst.info().IsValu() || inst.info().timing == Class::Interpolate || inst.form >= Form::Dpp16 ||
      inst.relocation != 0) {
    return;
  }
  WidenFused(node);
  const OpInfo& info = inst.info();
  if (info.format == Format::Vop3p && !info.Has(kMixed)) {
    node.open_form = true;
    return OpenPairs(node);
  }
  const bool copies = inst.op == Op::v_mov_b32 && IsWord(ResultSelect(inst));
  if (!(copies || std::ranges::any_of(info.types, Is16Bit)) || !SelectsPlainly(inst, copies)) return;
  OpenHalves(node, copies);
  inst.form = Form::Native;
  node.open_form = true;
}

bool ReachesHighHalves(const Kernel& kernel, const Node& node) {
  const OpInfo& info = node.inst.info();
  if (kernel.half_registers || node.IsHalfCopy() || !info.IsValu()) return true;
  if (info.Has(kOpSel | kMixed)) return std::ranges::count(kLowHalvesOnly, node.inst.op) == 0;
  return info.Has(kSdwa) && !HasLiteral(node.inst) &&
         (info.format != Format::Vopc || !node.inst.Has(Field::Clamp));
}

Instruction CloseForm(const Kernel& kernel, const Node& node) {
  Instruction inst = node.inst;
  const OpInfo& info = inst.info();
  if (node.IsHalfCopy()) return CloseHalfCopy(inst);
  if (const auto twins = HalfTwins(inst)) {
    Operand& data = inst.operands[DataSlot(inst)];
    inst.op = data.high ? twins->second : twins->first;
    data.high = false;
    return inst;
  }
  if (kernel.half_registers && !info.Has(kMixed)) {
    for (Operand& operand : inst.operands) operand.half = operand.high;
  } else if (info.Has(kOpSel | kMixed)) {
    SelectByOpSel(inst);
  } else if (std::ranges::any_of(inst.operands, [](const Operand& operand) { return operand.high; })) {
    SelectBySdwa(inst, false);
    return inst;
  }
  if (info.format == Format::Vop3 || info.format == Format::Vop3p) return Shortened(inst, kernel.shell.wave);
  if (!FitsNativeForm(inst, kernel.shell.wave)) inst.form = Form::Vop3;
  return inst;
}

}  // namespace halfwave::rdna2::passes
