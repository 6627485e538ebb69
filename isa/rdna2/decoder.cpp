#include "isa/bits.h"
#include "isa/rdna2/encoding.h"
#include "isa/rdna2/layout.h"
#include "isa/rdna2/modifiers.h"
#include "isa/rdna2/rules.h"
#include "isa/rdna2/shape.h"

namespace halfwave::rdna2 {
namespace {

using layout::Sign;

// The longest prefix wins: Sopk and Vop1, for example, live in the opcode space of Sop2 and Vop2.
Format FormatOf(uint32_t word) {
  std::optional<Format> best;
  for (const Format format : kAll<Format>) {
    const layout::FormatBits& where = layout::kFormats[format];
    if ((word & where.mask) == where.prefix && (!best || where.mask > layout::kFormats[*best].mask))
      best = format;
  }
  if (!best) RefuseLine("{:08X} is in no gfx1030 instruction format", word);
  return *best;
}

Form ShortValuForm(uint32_t word) {
  switch (BitField(word, 0, 9)) {
    case layout::kSdwaCode: return Form::Sdwa;
    case layout::kDpp16Code: return Form::Dpp16;
    case layout::kDpp8Code:
    case layout::kDpp8Code + 1: return Form::Dpp8;
    default: return Form::Native;
  }
}

class Decoder {
 public:
  Decoder(std::span<const uint32_t>& words, WaveSize wave) : words_(words), wave_(wave) {}

  Instruction Run(const FeatureSet& features) {
    const uint32_t first = NextWord();
    const Format format = FormatOf(first);
    const layout::FormatBits& where = layout::kFormats[format];
    if (format == Format::Vop1 || format == Format::Vop2 || format == Format::Vopc)
      inst_.form = ShortValuForm(first);
    bits_ = first;
    if (where.dwords == 2 || inst_.form != Form::Native) bits_ |= uint64_t{NextWord()} << 32;
    known_ = where.mask;
    ReadOpcode(format);
    layout::Describe(*this, format, inst_.form);
    if ((bits_ & ~known_) != 0)
      RefuseLine("{} has reserved bit {} set", info().name, std::countr_zero(bits_ & ~known_));
    ReadImpliedOperands();
    ClearUnusedFields();
    DecodeProposedOperands(inst_, features, [this] { return NextWord(); });
    CheckRules(inst_, wave_);
    RequireFeatures(inst_, features);
    return inst_;
  }

  const OpInfo& info() const { return inst_.info(); }

  void Fixed(uint32_t /*value*/, unsigned bit, unsigned width) { Take(bit, width); }
  void Value(Field field, unsigned bit, unsigned width, unsigned shift = 0) {
    inst_.Set(field, inst_.Get(field) | Take(bit, width) << shift);
  }
  void Signed(Field field, unsigned bit, unsigned width) {
    inst_.Set(field, static_cast<uint32_t>(SignExtend(Take(bit, width), width)));
  }
  void Register(Slot slot, unsigned bit, unsigned width, unsigned shift = 0) {
    const uint32_t code = Take(bit, width) << shift;
    Place(slot, width == 8 && ShapeOf(inst_, slot, wave_).Allows(Shape::Vector) ? Vgpr(code) : Reg{} + code);
  }
  void SourceSign(unsigned index, Sign sign, unsigned bit) {
    Operand& source = inst_.src(index);
    const bool set = Take(bit, 1) != 0;
    if (sign == Sign::Neg && SpellsNegAsSext(inst_, index)) sign = Sign::Sext;
    if (sign == Sign::Neg) source.neg = set;
    if (sign == Sign::Abs) source.abs = set;
    if (sign == Sign::Sext) source.sext = set;
  }
  void SdwaSource(Slot slot, unsigned bit, unsigned scalar_bit) {
    Place(slot, (Take(scalar_bit, 1) != 0 ? Reg{} : Vgpr(0)) + Take(bit, 8));
  }
  void SdwaMask(unsigned bit, unsigned named_bit) {
    const Reg named = Reg{} + Take(bit, 7);
    Place(Slot::Sdst, Take(named_bit, 1) != 0 ? named : kVcc);
  }
  void Dpp8Code() { inst_.Set(Field::Fi, Take(0, 9) - layout::kDpp8Code); }
  void FlatAddress(unsigned vector_bit, unsigned scalar_bit) {
    const Reg scalar = Reg{} + Take(scalar_bit, 7);
    const bool none = info().format == Format::Scratch && scalar.code == layout::kNoScratchAddress;
    if (scalar != kNull && !none) Place(Slot::Src2, scalar);
    Register(Slot::Src0, vector_bit, 8);
    if (none) inst_.src(0) = {};
  }
  void NonSequentialAddress(unsigned bit) {
    const uint32_t dwords = Take(bit, 2);
    if (dwords == 0) return;
    inst_.nsa_count = static_cast<uint8_t>(ImageAddressDwords(inst_) - 1);
    if (CeilDiv<uint32_t>(inst_.nsa_count, 4) != dwords)
      RefuseLine("the address of {} has the wrong length", info().name);
    uint32_t word = 0;
    for (unsigned i = 0; i < inst_.nsa_count; ++i) {
      word = i % 4 == 0 ? NextWord() : word >> 8;
      inst_.nsa[i] = static_cast<uint8_t>(word);
    }
  }
  void ExportSources(unsigned enable_bit, unsigned bit) {
    Take(bit, 32);
    const uint32_t enabled = Take(enable_bit, 4);
    const bool pairs = inst_.Has(Field::Compr);
    for (unsigned i = 0; i < 4; ++i) {
      if (BitField(enabled, pairs ? i & 2 : i, 1) != 0)
        Register(SourceSlot(i), bit + 8 * (pairs ? i / 2 : i), 8);
    }
  }

 private:
  uint32_t NextWord() {
    if (words_.empty()) throw TruncatedCode();
    const uint32_t word = words_.front();
    words_ = words_.subspan(1);
    return word;
  }

  uint32_t Take(unsigned bit, unsigned width) {
    known_ |= LowBits<uint64_t>(width) << bit;
    return static_cast<uint32_t>(BitField(bits_, bit, width));
  }

  void Place(Slot slot, Reg reg) {
    const unsigned dwords = ShapeOf(inst_, slot, wave_).dwords;
    if (dwords == 0) return;
    inst_.operands[slot].reg = reg;
    inst_.operands[slot].dwords = static_cast<uint8_t>(dwords);
  }

  void ReadOpcode(Format format) {
    const layout::FormatBits& where = layout::kFormats[format];
    unsigned code = Take(where.op_bit, where.op_width);
    if (const auto bit = layout::TopOpcodeBit(format)) code |= Take(*bit, 1) << where.op_width;
    std::optional<Op> op = FindOp(format, code);
    for (const auto& [short_format, base] : layout::kVop3Bases) {
      if (op || format != Format::Vop3 || code < base) continue;
      op = FindOp(short_format, code - base);
      inst_.form = Form::Vop3;
    }
    if (!op) RefuseLine("{:08X} holds no gfx1030 opcode", static_cast<uint32_t>(bits_));
    inst_.op = *op;
  }

  // The hardware ignores the bits of operands that an opcode lacks, and the text has no place for them.
  void ClearUnusedFields() {
    for (Operand& operand : inst_.operands) {
      if (!operand.present()) operand = {};
    }
    const uint32_t sources = LowBits(info().source_count());
    const bool permutes = inst_.op == Op::v_permlane16_b32 || inst_.op == Op::v_permlanex16_b32;
    const uint32_t selects = permutes ? 3 : info().format == Format::Vop3p ? sources : sources | 8;
    inst_.Set(Field::OpSel, inst_.Get(Field::OpSel) & selects);
    for (const Field field : {Field::NegLo, Field::NegHi}) inst_.Set(field, inst_.Get(field) & sources);
    if (info().traits.immediate == Immediate::None && inst_.op != Op::s_endpgm) inst_.Set(Field::Simm16, 0);
    if (info().Has(kRay)) CompleteModifiers(inst_);
  }

  void ReadImpliedOperands() {
    std::optional<uint32_t> literal;
    for (const Slot slot : kAll<Slot>) {
      const Shape shape = ShapeOf(inst_, slot, wave_);
      if (shape.Allows(Shape::OnlyVcc)) Place(slot, kVcc);
      if (shape.kinds == Shape::Literal) Place(slot, kLiteral);
      if (!inst_.operands[slot].IsLiteral()) continue;
      if (!literal) literal = NextWord();
      inst_.operands[slot].literal = *literal;
    }
  }

  std::span<const uint32_t>& words_;
  WaveSize wave_;
  Instruction inst_;
  uint64_t bits_ = 0;
  uint64_t known_ = 0;
};

}  // namespace

Instruction Decode(std::span<const uint32_t>& words, WaveSize wave, const FeatureSet& features) {
  return Decoder(words, wave).Run(features);
}

}  // namespace halfwave::rdna2
