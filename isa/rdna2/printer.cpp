#include "isa/rdna2/printer.h"

#include "isa/rdna2/immediates.h"
#include "isa/rdna2/modifiers.h"
#include "isa/rdna2/shape.h"

namespace halfwave::rdna2 {
namespace {

std::string_view Suffix(const Instruction& inst) {
  const OpInfo& info = inst.info();
  switch (inst.form) {
    case Form::Vop3: return "_e64";
    case Form::Sdwa: return "_sdwa";
    case Form::Dpp16:
    case Form::Dpp8: return "_dpp";
    default: {
      const bool short_valu = info.IsValu() && info.format != Format::Vop3 && info.format != Format::Vop3p;
      return short_valu && !info.Has(kNoVop3) ? "_e32" : "";
    }
  }
}

std::string OperandText(const Instruction& inst, Slot slot, std::string_view symbol) {
  const Operand& operand = inst.operands[slot];
  std::string text = OperandName(operand);
  if (operand.IsLiteral()) {
    // Where the bare number would be read back as an inline constant, say that it is a literal.
    const Shape shape = ShapeOf(inst, slot, WaveSize::Wave32);
    if (!symbol.empty()) {
      text = symbol;
    } else if ((shape.kinds != Shape::Literal && InlineConstant(operand.literal, shape.type)) ||
               (Is16Bit(shape.type) && operand.literal > 0xffff)) {
      text = "lit(" + text + ")";
    }
  }
  if (operand.abs) text = '|' + text + '|';
  if (operand.sext) text = "sext(" + text + ")";
  if (operand.neg) text = operand.IsConstant() && !operand.abs ? "neg(" + text + ")" : '-' + text;
  return text;
}

std::string ItemText(const Instruction& inst, Item item, std::string_view symbol) {
  switch (item) {
    case Item::Immediate:
      if (!symbol.empty() && inst.info().traits.immediate == Immediate::Target) return std::string(symbol);
      return ImmediateText(inst.Get(Field::Simm16), inst.info().traits.immediate);
    case Item::ScalarOffset:
      return inst.src(1).reg == kNull ? fmt::format("{:#x}", inst.offset()) : OperandName(inst.src(1));
    case Item::ImageAddress: {
      std::string text = OperandName(inst.src(0));
      for (unsigned i = 0; i < inst.nsa_count; ++i) text += fmt::format(", v{}", inst.nsa[i]);
      return inst.nsa_count == 0 ? text : '[' + text + ']';
    }
    case Item::Attribute: return AttributeText(inst);
    case Item::InterpSource: return std::string(kInterpSources[inst.Get(Field::InterpSource)]);
    case Item::ExportTarget: return ExportTargetName(inst.Get(Field::Target));
    default: return OperandText(inst, static_cast<Slot>(item), symbol);
  }
}

}  // namespace

std::string Print(const Instruction& inst, std::string_view symbol) {
  std::string text(inst.info().name);
  text += Suffix(inst);
  std::string_view separator = " ";
  for (const Item item : ItemsOf(inst)) {
    text += separator;
    text += ItemText(inst, item, symbol);
    separator = item == Item::ExportTarget ? " " : ", ";
  }
  if (inst.op == Op::s_endpgm && inst.Has(Field::Simm16)) text += fmt::format(" {}", inst.Get(Field::Simm16));
  PrintModifiers(inst, text);
  return text;
}

}  // namespace halfwave::rdna2
