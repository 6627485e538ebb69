#include "isa/rdna2/rules.h"

#include <algorithm>

#include "isa/lists.h"
#include "isa/rdna2/features.h"
#include "isa/rdna2/immediates.h"
#include "isa/rdna2/modifiers.h"
#include "isa/rdna2/shape.h"

namespace halfwave::rdna2 {
namespace {

void CheckForm(const Instruction& inst) {
  const OpInfo& info = inst.info();
  const bool extends = info.IsValu() && info.format != Format::Vop3 && info.format != Format::Vop3p;
  if (inst.form == Form::Vop3 && (!extends || info.Has(kNoVop3)))
    RefuseLine("{} has no VOP3 form", info.name);
  if (inst.form == Form::Sdwa && !info.Has(kSdwa)) RefuseLine("{} has no SDWA form", info.name);
  if (inst.form >= Form::Dpp16 && !info.Has(kDpp)) RefuseLine("{} has no DPP form", info.name);
}

std::string Expectation(const Shape& shape) {
  if (shape.Allows(Shape::OnlyVcc)) return shape.dwords == 1 ? "vcc_lo" : "vcc";
  std::string text;
  const auto add = [&](Shape::Kind kind, const std::string& words) {
    if (shape.Allows(kind)) AppendItem(text, words, " or ");
  };
  add(Shape::Vector, Counted(shape.dwords, "VGPR"));
  add(Shape::Scalar, Counted(shape.dwords, "SGPR"));
  add(shape.Allows(Shape::Literal) ? Shape::Literal : Shape::Inline,
      shape.Allows(Shape::Literal) ? "a constant" : "an inline constant");
  add(Shape::Off, "'off'");
  return text;
}

// A constant or read-only value where the hardware needs a register, in a field wide enough to hold it.
bool IsEncodableOnly(const Instruction& inst, Slot slot, const Shape& shape) {
  const Operand& operand = inst.operands[slot];
  if (shape.kinds != Shape::Scalar || !operand.present() || operand.reg.IsScalar() || operand.reg.IsVgpr() ||
      operand.reg == kLdsDirect)
    return false;
  if (operand.IsConstant() && inst.op != Op::s_movrelsd_2_b32) return false;
  if (inst.format() == Format::Sop1) return slot == Slot::Src0;
  return inst.info().Has(kScalarResult) || (inst.form == Form::Vop3 && inst.info().format == Format::Vopc);
}

bool KindFits(const Instruction& inst, Slot slot, const Shape& shape) {
  const Operand& operand = inst.operands[slot];
  const Reg reg = operand.reg;
  if (!operand.present()) return shape.kinds == 0 || shape.Allows(Shape::Off);
  if (shape.Allows(Shape::OnlyVcc)) return reg == kVcc;
  if (reg.IsVgpr()) return shape.Allows(Shape::Vector);
  if (reg.IsScalar()) return shape.Allows(Shape::Scalar);
  if (IsEncodableOnly(inst, slot, shape)) return true;
  if (reg == kLiteral) return shape.Allows(Shape::Literal);
  if (reg == kLdsDirect) {
    const bool takes_any =
        shape.Allows(Shape::Inline) || (shape.Allows(Shape::Vector) && !inst.info().Has(kIndexed));
    return slot == Slot::Src0 && takes_any && shape.dwords == 1 && inst.info().IsValu() &&
           inst.form <= Form::Vop3;
  }
  return shape.Allows(Shape::Inline);
}

// LLVM pads an image address that no register class fits.
bool SizeFits(const Instruction& inst, Slot slot, const Shape& shape) {
  const unsigned dwords = inst.operands[slot].dwords;
  const bool padded = inst.info().format == Format::Mimg && slot == Slot::Src0 && inst.nsa_count == 0 &&
                      shape.dwords > 4 && dwords > shape.dwords && (dwords == 8 || dwords == 16);
  return dwords == shape.dwords || padded || inst.operands[slot].convert;
}

void CheckRange(const Operand& operand) {
  const Reg reg = operand.reg;
  const Reg end = reg.IsVgpr()                ? Vgpr(kVgprCount)
                  : reg.IsSgpr()              ? kVcc
                  : reg >= kTtmp && reg < kM0 ? kM0
                                              : Reg{};
  if (end == Reg{}) {
    if (OperandName(operand).empty()) RefuseLine("operand code {} is reserved for this size", reg.code);
    return;
  }
  if (reg + operand.dwords > end) RefuseLine("{} runs past the last register", OperandName(operand));
  const unsigned alignment = reg.IsVgpr() ? 1 : std::min<unsigned>(operand.dwords, 4);
  if (reg.index() % alignment != 0)
    RefuseLine("{} must start at a multiple of {}", OperandName(operand), alignment);
}

void CheckSigns(const Instruction& inst, Slot slot, const Shape& shape) {
  const Operand& operand = inst.operands[slot];
  if (!operand.neg && !operand.abs && !operand.sext) return;
  const OpInfo& info = inst.info();
  const bool source = slot >= Slot::Src0 && shape.type != Type::Mask;
  const bool is_float = source && (IsFloat(shape.type) || inst.op == Op::v_cndmask_b32);
  const bool has_bits = inst.format() == Format::Vop3 || info.Has(kMixed) || inst.form == Form::Sdwa ||
                        inst.form == Form::Dpp16;
  if ((operand.neg || operand.abs) && !(is_float && has_bits)) {
    RefuseLine("{} cannot take neg or abs on {} in this form", info.name, OperandName(operand));
  }
  if (operand.abs && info.Has(kCarryOut)) RefuseLine("{} cannot take abs", info.name);
  if (operand.sext && (operand.neg || operand.abs))
    RefuseLine("an operand cannot have both sext and a sign modifier");
  if (operand.sext && (!source || IsFloat(shape.type) ||
                       (inst.form != Form::Sdwa && !SpellsNegAsSext(inst, SourceIndex(slot))))) {
    RefuseLine("sext is for the integer sources of an SDWA instruction");
  }
}

void CheckOperand(const Instruction& inst, Slot slot, WaveSize wave) {
  const Operand& operand = inst.operands[slot];
  const Shape shape = ShapeOf(inst, slot, wave);
  if (shape.type == Type::Mask && operand.IsRegister() && !operand.IsVgpr() &&
      operand.dwords == 3 - shape.dwords) {
    RefuseLine("{} is a wave{} lane mask, but this is wave{} code; check --wave", OperandName(operand),
               32 * operand.dwords, Lanes(wave));
  }
  if (!KindFits(inst, slot, shape) || (operand.present() && !SizeFits(inst, slot, shape))) {
    RefuseLine("{} needs {} where it has {}", inst.info().name, Expectation(shape), OperandName(operand));
  }
  // Short of registers, Mesa lets a sampler take VCC as its last two.
  const bool into_vcc = inst.info().format == Format::Mimg && slot == Slot::Src3 && operand.reg + 2 == kVcc;
  if (operand.present() && !into_vcc) CheckRange(operand);
  CheckSigns(inst, slot, shape);
}

void CheckLiterals(const Instruction& inst) {
  std::optional<uint32_t> literal;
  for (const Operand& operand : inst.operands) {
    if (!operand.IsLiteral()) continue;
    if (literal && *literal != operand.literal) {
      RefuseLine("an instruction has room for one literal; move {:#x} or {:#x} to a register", *literal,
                 operand.literal);
    }
    literal = operand.literal;
  }
}

void CheckMemory(const Instruction& inst) {
  const OpInfo& info = inst.info();
  if (info.Has(kGdsOnly) && !inst.Has(Field::Gds)) RefuseLine("{} needs the gds modifier", info.name);
  if (info.format == Format::Smem && inst.dst().present() && inst.dst().reg >= kM0 &&
      inst.dst().reg != kNull) {
    RefuseLine("a scalar load cannot write {}", OperandName(inst.dst()));
  }
  if (info.format == Format::Mimg && inst.nsa_count > 0 && inst.nsa_count + 1U != ImageAddressDwords(inst)) {
    RefuseLine("{} needs {} for this dim", info.name, Counted(ImageAddressDwords(inst), "address register"));
  }
  if (info.Has(kGather) && std::popcount(inst.Get(Field::Dmask)) != 1)
    RefuseLine("a gather's dmask has one bit set");
  if (info.format != Format::Exp) return;
  if (ExportTargetName(inst.Get(Field::Target)).empty())
    RefuseLine("export target {} is reserved", inst.Get(Field::Target));
  for (unsigned i = 0; i < 4 && inst.Has(Field::Compr); i += 2) {
    if (inst.src(i).present() && inst.src(i + 1).present() && inst.src(i) != inst.src(i + 1)) {
      RefuseLine("a compressed export names each register twice, as in 'v0, v0, v1, v1'");
    }
  }
}

}  // namespace

unsigned ConstantBusLimit(const Instruction& inst) { return inst.info().Has(kOneScalar) ? 1 : 2; }

unsigned ConstantBusReads(const Instruction& inst) {
  boost::container::static_vector<std::pair<Reg, unsigned>, 6> reads;
  const auto add = [&](Reg reg, unsigned dwords) {
    if (std::ranges::count(reads, std::pair(reg, dwords)) == 0) reads.emplace_back(reg, dwords);
  };
  for (unsigned i = 0; i < 4; ++i) {
    const Operand& source = inst.src(i);
    const Reg reg = source.reg;
    if (source.present() && !reg.IsVgpr() && !reg.IsInlineConstant() && reg != kNull && reg != kLdsDirect) {
      add(reg, source.dwords);
    }
  }
  if (inst.info().Has(kReadsVcc) && std::ranges::count(reads, kVcc, &std::pair<Reg, unsigned>::first) == 0)
    add(kVcc, 0);
  if (inst.info().Has(kReadsM0)) add(kM0, 1);
  return static_cast<unsigned>(reads.size());
}

void CheckRunnable(const Instruction& inst, WaveSize wave) {
  for (const Slot slot : {Slot::Dst, Slot::Sdst, Slot::Src0}) {
    const Operand& operand = inst.operands[slot];
    if (!operand.present() || operand.IsRegister()) continue;
    const Shape shape = ShapeOf(inst, slot, wave);
    if (IsEncodableOnly(inst, slot, shape))
      RefuseLine("{} needs {} where it has {}", inst.info().name, Expectation(shape), OperandName(operand));
  }
}

void CheckRules(const Instruction& inst, WaveSize wave) {
  CheckForm(inst);
  CheckModifiers(inst);
  for (const Slot slot : kAll<Slot>) CheckOperand(inst, slot, wave);
  CheckLiterals(inst);
  CheckProposedOperands(inst);
  if (!inst.info().IsValu()) return CheckMemory(inst);
  if (inst.Get(Field::Attr) > kLastAttribute) RefuseLine("there is no attribute {}", inst.Get(Field::Attr));
  if (inst.Get(Field::InterpSource) >= kInterpSources.size())
    RefuseLine("the interpolation source is reserved");
  if (const unsigned reads = ConstantBusReads(inst); reads > ConstantBusLimit(inst)) {
    RefuseLine("{} reads {} scalar values, but the constant bus carries {}; move one to a VGPR",
               inst.info().name, reads, ConstantBusLimit(inst));
  }
}

}  // namespace halfwave::rdna2
