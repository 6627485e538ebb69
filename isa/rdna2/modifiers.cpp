#include "isa/rdna2/modifiers.h"

#include <algorithm>

#include "isa/bits.h"
#include "isa/rdna2/buffer_format.h"
#include "isa/rdna2/generations.h"
#include "isa/rdna2/lane_patterns.h"

namespace halfwave::rdna2 {
namespace {

enum class Syntax : uint8_t {
  Flag,     // glc
  Decimal,  // offset0:4
  Hex,      // dmask:0xf
  Named,    // dst_sel:WORD_1
  Bits,     // op_sel:[0,1]
  Offset,   // offset:-16, offset:swizzle(SWAP,1)
  Scale,    // mul:2, div:2
  Dpp,      // row_shl:1, dpp8:[...]
  Format,   // format:[BUF_FMT_32_FLOAT]
};

using Names = std::span<const std::string_view>;
constexpr auto kSelects =
    std::to_array<std::string_view>({"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"});
constexpr auto kUnused = std::to_array<std::string_view>({"UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"});
constexpr std::string_view kDimPrefix = "SQ_RSRC_IMG_";
constexpr auto kDims = std::to_array<std::string_view>(
    {"SQ_RSRC_IMG_1D", "SQ_RSRC_IMG_2D", "SQ_RSRC_IMG_3D", "SQ_RSRC_IMG_CUBE", "SQ_RSRC_IMG_1D_ARRAY",
     "SQ_RSRC_IMG_2D_ARRAY", "SQ_RSRC_IMG_2D_MSAA", "SQ_RSRC_IMG_2D_MSAA_ARRAY"});
constexpr auto kScales = std::to_array<std::string_view>({"mul:1", "mul:2", "mul:4", "div:2"});

struct Modifier {
  std::string_view name;
  Field field;
  Syntax syntax;
  uint32_t most = 1;
  Names names;
  bool always_printed = false;
};

// In the order that LLVM requires.
constexpr auto kModifiers = std::to_array<Modifier>({
    {"format", Field::DataFormat, Syntax::Format, 127},
    {"idxen", Field::Idxen, Syntax::Flag},
    {"offen", Field::Offen, Syntax::Flag},
    {"offset", Field::Offset, Syntax::Offset},
    {"offset0", Field::Offset0, Syntax::Decimal, 255},
    {"offset1", Field::Offset1, Syntax::Decimal, 255},
    {"gds", Field::Gds, Syntax::Flag},
    {"dmask", Field::Dmask, Syntax::Hex, 15},
    {"dim", Field::Dim, Syntax::Named, 7, kDims, true},
    {"unorm", Field::Unorm, Syntax::Flag},
    {"glc", Field::Glc, Syntax::Flag},
    {"slc", Field::Slc, Syntax::Flag},
    {"dlc", Field::Dlc, Syntax::Flag},
    {"lds", Field::Lds, Syntax::Flag},
    {"r128", Field::R128, Syntax::Flag},
    {"a16", Field::A16, Syntax::Flag},
    {"tfe", Field::Tfe, Syntax::Flag},
    {"lwe", Field::Lwe, Syntax::Flag},
    {"d16", Field::D16, Syntax::Flag},
    {"high", Field::High, Syntax::Flag},
    {"op_sel", Field::OpSel, Syntax::Bits, 15},
    {"op_sel_hi", Field::OpSelHi, Syntax::Bits, 7},
    {"neg_lo", Field::NegLo, Syntax::Bits, 7},
    {"neg_hi", Field::NegHi, Syntax::Bits, 7},
    {"clamp", Field::Clamp, Syntax::Flag},
    {"mul", Field::Omod, Syntax::Scale, 3},
    {"div", Field::Omod, Syntax::Scale, 3},
    {"dst_sel", Field::DstSel, Syntax::Named, 6, kSelects, true},
    {"dst_unused", Field::DstUnused, Syntax::Named, 2, kUnused, true},
    {"src0_sel", Field::Src0Sel, Syntax::Named, 6, kSelects, true},
    {"src1_sel", Field::Src1Sel, Syntax::Named, 6, kSelects, true},
    {"a DPP pattern", Field::DppCtrl, Syntax::Dpp, 0x1ff, {}, true},
    {"dpp8", Field::Dpp8, Syntax::Dpp, 0xffffff, {}, true},
    {"row_mask", Field::RowMask, Syntax::Hex, 15, {}, true},
    {"bank_mask", Field::BankMask, Syntax::Hex, 15, {}, true},
    {"bound_ctrl", Field::BoundCtrl, Syntax::Decimal},
    {"fi", Field::Fi, Syntax::Decimal},
    {"done", Field::Done, Syntax::Flag},
    {"compr", Field::Compr, Syntax::Flag},
    {"vm", Field::Vm, Syntax::Flag},
});

constexpr uint64_t Fields(std::initializer_list<Field> fields) {
  uint64_t set = 0;
  for (const Field field : fields) set |= uint64_t{1} << static_cast<unsigned>(field);
  return set;
}

uint64_t If(bool holds, std::initializer_list<Field> fields) { return holds ? Fields(fields) : 0; }

uint64_t ValuFields(const Instruction& inst) {
  using enum Field;
  const OpInfo& info = inst.info();
  if (inst.form == Form::Dpp16) return Fields({DppCtrl, RowMask, BankMask, BoundCtrl, Fi});
  if (inst.form == Form::Dpp8) return Fields({Dpp8, Fi});
  if (inst.form == Form::Sdwa) {
    return Fields({Src0Sel}) | If(info.format != Format::Vop1, {Src1Sel}) |
           If(info.format != Format::Vopc, {DstSel, DstUnused, Clamp}) | If(IsFloat(info.result()), {Omod});
  }
  if (inst.format() == Format::Vop3p)
    return Fields({OpSel, OpSelHi, Clamp}) | If(!info.Has(kMixed), {NegLo, NegHi});
  if (inst.format() != Format::Vop3) return 0;
  return If(info.Has(kClamp), {Clamp}) | If(info.Has(kOmod), {Omod}) | If(info.Has(kOpSel), {OpSel}) |
         If(info.timing == Class::Interpolate && info.format == Format::Vop3, {High});
}

uint64_t AllowedFields(const Instruction& inst) {
  using enum Field;
  const OpInfo& info = inst.info();
  if (info.IsValu()) return ValuFields(inst);
  const Access access = info.traits.access;
  const uint64_t caching = Fields({Glc, Slc, Dlc});
  const bool fits_lds =
      access == Access::Load && info.result() == Type::B32 && !info.Has(kLowHalf | kHighHalf);
  switch (info.format) {
    case Format::Smem:
      return If(info.source(1) != Type::None, {Offset}) | If(access == Access::Load, {Glc, Dlc});
    case Format::Ds:
      return If(inst.op != Op::ds_nop, {Gds}) |
             (info.Has(kTwoAddresses) ? Fields({Offset0, Offset1}) : Fields({Offset}));
    case Format::Flat: return caching | Fields({Offset});
    case Format::Scratch:
    case Format::Global: return caching | Fields({Offset}) | If(fits_lds, {Lds});
    case Format::Mubuf:
      if (access == Access::None) return 0;
      return caching | Fields({Idxen, Offen, Offset}) | If(fits_lds, {Lds}) |
             If(access == Access::Load, {Tfe});
    case Format::Mtbuf: return caching | Fields({DataFormat, Idxen, Offen, Offset});
    case Format::Mimg:
      return Fields({A16}) |
             (info.Has(kRay) ? 0 : caching | Fields({Dmask, Dim, Unorm, R128, Tfe, Lwe, D16}));
    case Format::Exp: return Fields({Done, Compr, Vm});
    default: return 0;
  }
}

bool Contains(uint64_t fields, Field field) { return (fields & Fields({field})) != 0; }

uint32_t DefaultOf(const Instruction& inst, Field field) {
  const OpInfo& info = inst.info();
  switch (field) {
    case Field::DstSel:
    case Field::Src0Sel:
    case Field::Src1Sel: return static_cast<uint32_t>(Select::Dword);
    case Field::DstUnused: return static_cast<uint32_t>(Unused::Preserve);
    case Field::RowMask:
    case Field::BankMask: return 15;
    case Field::OpSelHi: return info.Has(kMixed) ? 0 : LowBits(info.source_count());
    case Field::DataFormat: return 1;
    default: return 0;
  }
}

// The value of a field that the text cannot give. Only the ray instructions fix some at other than zero.
uint32_t FixedValue(const Instruction& inst, Field field) {
  if (!inst.info().Has(kRay)) return 0;
  return field == Field::Dmask ? 15 : field == Field::Unorm || field == Field::R128 ? 1 : 0;
}

std::pair<int64_t, int64_t> OffsetRange(const Instruction& inst) {
  const OpInfo& info = inst.info();
  switch (info.format) {
    case Format::Smem: return {info.source(0) == Type::B128 ? 0 : -(1 << 20), (1 << 20) - 1};
    case Format::Ds: return {0, 65535};
    case Format::Flat: return {0, 2047};
    case Format::Scratch:
    case Format::Global: return {-2048, 2047};
    default: return {0, 4095};
  }
}

// The bit behind each entry of a list such as op_sel:[0,1,0]. In VOP3 the last is the destination's.
unsigned ListLength(const Instruction& inst) {
  if (inst.op == Op::v_permlane16_b32 || inst.op == Op::v_permlanex16_b32) return 2;
  return inst.info().source_count() + (inst.info().format == Format::Vop3p ? 0 : 1);
}
unsigned ListBit(const Instruction& inst, unsigned entry) {
  return entry == inst.info().source_count() ? 3 : entry;
}

uint32_t ParseBits(Scanner& text, const Instruction& inst) {
  uint32_t bits = 0;
  unsigned entry = 0;
  text.Expect('[');
  do {
    const auto bit = static_cast<uint32_t>(text.Integer(0, 1, "each entry"));
    if (entry >= ListLength(inst) && bit != 0)
      text.Fail("this list has {} entries at most", ListLength(inst));
    if (bit != 0) bits |= 1U << ListBit(inst, entry);
    ++entry;
  } while (text.Take(','));
  text.Expect(']');
  return bits;
}

uint32_t ParseName(Scanner& text, const Modifier& modifier) {
  const std::string_view word = text.PeekWord();
  for (uint32_t i = 0; i < modifier.names.size(); ++i) {
    const std::string_view name = modifier.names[i];
    if (SameWord(word, name) ||
        (name.starts_with(kDimPrefix) && SameWord(word, name.substr(kDimPrefix.size())))) {
      text.Word();
      return i;
    }
  }
  text.Fail("'{:.60}' is no value of {}{}", word, modifier.name, Suggestion(word, modifier.names));
}

uint32_t ParseScale(Scanner& text, std::string_view name) {
  const std::string written = fmt::format("{}:{}", name, text.Integer(1, 4, name));
  if (written == "div:1") return 0;
  const auto* found = std::ranges::find(kScales, written);
  if (found == kScales.end()) text.Fail("the output modifiers are mul:2, mul:4 and div:2");
  return static_cast<uint32_t>(found - kScales.begin());
}

uint32_t ParseDataFormat(Scanner& text) {
  if (!text.Take('[')) return static_cast<uint32_t>(text.Integer(0, 127, "format"));
  const auto format = FindBufferFormat(text.PeekWord());
  if (!format) text.Fail("'{:.60}' is no gfx1030 buffer format", text.PeekWord());
  text.Word();
  text.Expect(']');
  return *format;
}

uint32_t ParseValue(Scanner& text, const Modifier& modifier, const Instruction& inst) {
  if (modifier.syntax == Syntax::Flag) return 1;
  text.Expect(':');
  switch (modifier.syntax) {
    case Syntax::Named: return ParseName(text, modifier);
    case Syntax::Bits: return ParseBits(text, inst);
    case Syntax::Scale: return ParseScale(text, modifier.name);
    case Syntax::Dpp: return ParseLaneList(text, 8, 3);
    case Syntax::Format: return ParseDataFormat(text);
    case Syntax::Offset: {
      if (inst.op == Op::ds_swizzle_b32 && text.TakeCall("swizzle")) return ParseSwizzle(text);
      const auto [least, most] = OffsetRange(inst);
      return static_cast<uint32_t>(text.Integer(least, most, "the offset"));
    }
    default: {
      const auto value = static_cast<uint32_t>(text.Integer(0, modifier.most, modifier.name));
      // AMD writes bound_ctrl:0 and LLVM bound_ctrl:1 for the same set bit.
      return modifier.field == Field::BoundCtrl ? 1 : value;
    }
  }
}

std::string ValueText(const Modifier& modifier, const Instruction& inst) {
  const uint32_t value = inst.Get(modifier.field);
  const auto named = [&](const auto& text) { return fmt::format("{}:{}", modifier.name, text); };
  switch (modifier.syntax) {
    case Syntax::Flag: return std::string(modifier.name);
    case Syntax::Decimal: return named(value);
    case Syntax::Hex: return named(fmt::format("{:#x}", value));
    case Syntax::Named: return named(modifier.names[value]);
    case Syntax::Scale: return std::string(kScales[value].starts_with(modifier.name) ? kScales[value] : "");
    case Syntax::Dpp:
      return modifier.field == Field::Dpp8 ? named(LaneListText(value, 8, 3)) : DppControlText(value);
    case Syntax::Format:
      return value <= kLastBufferFormat ? named("[" + BufferFormatName(value) + "]") : named(value);
    case Syntax::Offset:
      if (inst.info().format != Format::Smem) return named(inst.offset());
      // Without a register, the offset stands in its place.
      return inst.src(1).reg == kNull ? "" : named(fmt::format("{:#x}", inst.offset()));
    default: {
      uint32_t list = 0;
      for (unsigned i = 0; i < ListLength(inst); ++i) list |= (value >> ListBit(inst, i) & 1) << i;
      return named(LaneListText(list, ListLength(inst), 1));
    }
  }
}

[[noreturn]] void RefuseModifier(const Instruction& inst, const Modifier& modifier) {
  RefuseLine("{} does not take {} in this form", inst.info().name,
             modifier.field == Field::Omod ? "an output modifier" : modifier.name);
}

[[noreturn]] void RefuseUnknown(Scanner& text) {
  const std::string_view word = text.PeekWord();
  if (word.empty()) text.ExpectEnd();
  if (const std::string foreign = ForeignWordMessage(Lower(word)); !foreign.empty()) text.Fail("{}", foreign);
  std::array<std::string_view, kModifiers.size()> names;
  std::ranges::transform(kModifiers, names.begin(), &Modifier::name);
  text.Fail("unexpected operand or modifier '{:.60}'{}", word,
            word.size() > 3 ? Suggestion(word, names) : "");
}

}  // namespace

FieldSet ParseModifiers(Scanner& text, Instruction& inst) {
  FieldSet given;
  for (text.Take(','); !text.AtEnd(); text.Take(',')) {
    const uint32_t column = text.Column();
    const std::string_view word =
        SameWord(text.PeekWord(), "inst_offset") ? "offset" : text.PeekWord();  // CLRX
    const auto* modifier =
        std::ranges::find_if(kModifiers, [&](const Modifier& m) { return SameWord(m.name, word); });
    Field field = Field::DppCtrl;
    if (modifier != kModifiers.end()) {
      text.Word();
      field = modifier->field;
      inst.Set(field, ParseValue(text, *modifier, inst));
    } else if (const auto control = ParseDppControl(text)) {
      inst.Set(field, *control);
    } else {
      RefuseUnknown(text);
    }
    if (given[static_cast<size_t>(field)]) throw LineError(column, fmt::format("'{}' is given twice", word));
    given.set(static_cast<size_t>(field));
  }
  return given;
}

void CompleteModifiers(Instruction& inst, const FieldSet& given) {
  const uint64_t allowed = AllowedFields(inst);
  if (allowed == 0 && given.none()) return;
  for (const Modifier& modifier : kModifiers) {
    const Field field = modifier.field;
    if (given[static_cast<size_t>(field)]) {
      if (!Contains(allowed, field)) RefuseModifier(inst, modifier);
    } else if (!inst.Has(field)) {
      inst.Set(field, Contains(allowed, field) ? DefaultOf(inst, field) : FixedValue(inst, field));
    }
  }
}

void CheckModifiers(const Instruction& inst) {
  const uint64_t allowed = AllowedFields(inst);
  for (const Modifier& modifier : kModifiers) {
    const uint32_t value = inst.Get(modifier.field);
    if (value == 0) continue;
    if (!Contains(allowed, modifier.field)) {
      if (value != FixedValue(inst, modifier.field)) RefuseModifier(inst, modifier);
    } else if (modifier.syntax == Syntax::Offset) {
      const auto [least, most] = OffsetRange(inst);
      if (inst.offset() < least || inst.offset() > most) {
        RefuseLine("the offset must be from {} to {}, not {}", least, most, inst.offset());
      }
    } else if (value > modifier.most || (modifier.field == Field::DppCtrl && DppControlText(value).empty())) {
      RefuseLine("{:#x} is no valid value for {}", value, modifier.name);
    }
  }
}

void PrintModifiers(const Instruction& inst, std::string& out) {
  const uint64_t allowed = AllowedFields(inst);
  for (const Modifier& modifier : kModifiers) {
    if (!Contains(allowed, modifier.field)) continue;
    if (!modifier.always_printed && inst.Get(modifier.field) == DefaultOf(inst, modifier.field)) continue;
    if (const std::string text = ValueText(modifier, inst); !text.empty()) out += ' ' + text;
  }
}

}  // namespace halfwave::rdna2
