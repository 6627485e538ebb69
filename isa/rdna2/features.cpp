#include "isa/rdna2/features.h"

#include <algorithm>

#include "isa/bits.h"
#include "isa/text.h"

namespace halfwave::rdna2 {
namespace {

// gfx1030 reserves the source codes 209 to 232.
constexpr Reg kFirstScalarHigh{209};
constexpr Reg kConvertedSource{232};
constexpr unsigned kShortScalarHighs = kConvertedSource.code - kFirstScalarHigh.code;
constexpr unsigned kVectorHighBit = 128;
constexpr unsigned kPairBit = 0x80;

constexpr std::array<Slot, 4> kDataSlots = {Slot::Src0, Slot::Src1, Slot::Src2, Slot::Dst};  // As in op_sel.

Type TypeAt(const Instruction& inst, Slot slot) {
  if (slot == Slot::Sdst) return Type::Mask;
  return slot == Slot::Dst ? inst.info().result() : inst.SourceType(SourceIndex(slot));
}

bool IsLongForm(const Instruction& inst) {
  return inst.format() == Format::Vop3 || inst.format() == Format::Vop3p;
}

bool TakesHalf(const Instruction& inst, Slot slot) {
  const OpInfo& info = inst.info();
  return info.IsValu() && info.timing != Class::Interpolate && inst.form != Form::Sdwa &&
         Is16Bit(TypeAt(inst, slot)) && (!info.Has(kMixed) || slot != Slot::Dst);
}

void CheckHalf(const Instruction& inst, Slot slot) {
  const Operand& operand = inst.operands[slot];
  if (!TakesHalf(inst, slot) || inst.Bit(Field::OpSel, slot == Slot::Dst ? 3 : SourceIndex(slot))) {
    RefuseLine("{} can stand only for a 16-bit operand whose half nothing else selects",
               OperandName(operand));
  }
  if (!IsLongForm(inst) && !FitsShortEncoding(operand))
    RefuseLine("{} is beyond the reach of a 32-bit encoding; use the _e64 form", OperandName(operand));
}

void CheckConverted(const Instruction& inst, Slot slot) {
  const Operand& operand = inst.operands[slot];
  const Type type = TypeAt(inst, slot);
  const bool computes = inst.info().IsValu() && inst.info().timing != Class::Interpolate;
  if (!computes || slot < Slot::Src0 || (type != Type::F16 && type != Type::PkF16))
    RefuseLine("{} can stand only for an FP16 source", OperandName(operand));
  if (operand.dwords > (type == Type::PkF16 ? 2 : 1))
    RefuseLine("cvt() takes one SGPR, or a pair for a packed source");
}

void DecodeHalves(Instruction& inst) {
  for (unsigned bit = 0; bit < kDataSlots.size(); ++bit) {
    Operand& operand = inst.operands[kDataSlots[bit]];
    if (!operand.present() || !TakesHalf(inst, kDataSlots[bit])) continue;
    if (IsLongForm(inst)) {
      const bool named = operand.IsVgpr() || operand.reg.IsSgpr();
      if (!named || inst.info().Has(kOpSel | kMixed) || !inst.Bit(Field::OpSel, bit)) continue;
      inst.Set(Field::OpSel, inst.Get(Field::OpSel) & ~(1U << bit));
    } else if (operand.reg >= Vgpr(kVectorHighBit)) {
      operand.reg = Vgpr(operand.reg.index() - kVectorHighBit);
    } else if (operand.reg >= kFirstScalarHigh && operand.reg < kConvertedSource) {
      operand.reg = Sgpr(operand.reg.code - kFirstScalarHigh.code);
    } else {
      continue;
    }
    operand.half = operand.high = true;
  }
}

}  // namespace

FeatureSet ParseFeatures(std::span<const std::string> names) {
  FeatureSet features;
  for (const std::string& name : names) {
    const auto* found = std::ranges::find(kFeatureNames, name);
    if (found == kFeatureNames.end()) {
      Refuse("there is no feature '{}'; RDNA2 has loadcvt, half-registers and convert-on-read", name);
    }
    features[static_cast<Feature>(found - kFeatureNames.begin())] = true;
  }
  return features;
}

FeatureSet FeaturesOf(const Instruction& inst) { return FeaturesOf(std::span(&inst, 1)); }

FeatureSet FeaturesOf(std::span<const Instruction> code) {
  FeatureSet features;
  for (const Instruction& inst : code) {
    features[Feature::LoadCvt] |= inst.info().Has(kConvertsToLower | kConvertsToUpper);
    for (const Operand& operand : inst.operands) {
      features[Feature::HalfRegisters] |= operand.half;
      features[Feature::ConvertOnRead] |= operand.convert;
    }
  }
  return features;
}

void RequireFeatures(const Instruction& inst, const FeatureSet& enabled) {
  const FeatureSet needed = FeaturesOf(inst);
  for (const Feature feature : kAll<Feature>) {
    if (needed[feature] && !enabled[feature]) {
      RefuseLine("this is a proposed form, which no hardware has; --feature {} allows it",
                 kFeatureNames[feature]);
    }
  }
}

bool FitsShortEncoding(const Operand& operand) {
  if (!operand.half) return true;
  return operand.IsVgpr() ? operand.reg.index() < kVectorHighBit
                          : !operand.high || operand.reg.index() < kShortScalarHighs;
}

void CheckProposedOperands(const Instruction& inst) {
  for (const Slot slot : kAll<Slot>) {
    if (inst.operands[slot].half) CheckHalf(inst, slot);
    if (inst.operands[slot].convert) CheckConverted(inst, slot);
  }
}

void CheckUnambiguousEncoding(const Instruction& inst) {
  for (const Slot slot : kDataSlots) {
    const Operand& operand = inst.operands[slot];
    if (!IsLongForm(inst) && TakesHalf(inst, slot) && operand.reg >= Vgpr(kVectorHighBit))
      RefuseLine("with half-registers, a 16-bit {} needs the _e64 form", OperandName(operand));
  }
}

EncodedOperands EncodeProposedOperands(const Instruction& inst) {
  EncodedOperands encoded{inst};
  for (unsigned bit = 0; bit < kDataSlots.size(); ++bit) {
    Operand& operand = encoded.fields.operands[kDataSlots[bit]];
    if (operand.convert) {
      const unsigned byte = operand.reg.index() | (operand.dwords == 2 ? kPairBit : 0);
      encoded.converted_registers = encoded.converted_registers.value_or(0) | byte << 8 * bit;
      operand.reg = kConvertedSource;
    } else if (operand.high && IsLongForm(inst)) {
      encoded.fields.Set(Field::OpSel, encoded.fields.Get(Field::OpSel) | 1U << bit);
    } else if (operand.high) {
      operand.reg = operand.IsVgpr() ? operand.reg + kVectorHighBit : kFirstScalarHigh + operand.reg.index();
    }
    operand.half = operand.high = operand.convert = false;
  }
  return encoded;
}

void DecodeProposedOperands(Instruction& inst, const FeatureSet& enabled,
                            const std::function<uint32_t()>& next_word) {
  if (!inst.info().IsValu()) return;
  if (enabled[Feature::HalfRegisters]) DecodeHalves(inst);
  std::optional<uint32_t> registers;
  for (unsigned i = 0; i < 3 && enabled[Feature::ConvertOnRead]; ++i) {
    Operand& source = inst.src(i);
    if (!source.present() || source.reg != kConvertedSource) continue;
    if (!registers) registers = next_word();
    const uint32_t byte = BitField(*registers, 8 * i, 8);
    source.reg = Sgpr(byte & ~kPairBit);
    source.dwords = (byte & kPairBit) != 0 ? 2 : 1;
    source.convert = true;
    if (!source.reg.IsSgpr()) RefuseLine("cvt() takes an SGPR, not operand code {}", source.reg.code);
  }
}

}  // namespace halfwave::rdna2
