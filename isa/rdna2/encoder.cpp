#include <algorithm>

#include "isa/bits.h"
#include "isa/rdna2/encoding.h"
#include "isa/rdna2/layout.h"

namespace halfwave::rdna2 {
namespace {

using layout::Sign;

class Encoder {
 public:
  explicit Encoder(const Instruction& inst) : inst_(inst) {}

  const OpInfo& info() const { return inst_.info(); }
  uint64_t bits() const { return bits_; }

  void Fixed(uint32_t value, unsigned bit, unsigned width) {
    bits_ |= uint64_t{value & LowBits(width)} << bit;
  }
  void Value(Field field, unsigned bit, unsigned width, unsigned shift = 0) {
    Fixed(inst_.Get(field) >> shift, bit, width);
  }
  void Signed(Field field, unsigned bit, unsigned width) { Value(field, bit, width); }
  void Register(Slot slot, unsigned bit, unsigned width, unsigned shift = 0) {
    if (inst_.operands[slot].present()) Fixed(uint32_t{inst_.operands[slot].reg.code} >> shift, bit, width);
  }
  void SourceSign(unsigned index, Sign sign, unsigned bit) {
    const Operand& source = inst_.src(index);
    const bool neg = source.neg || (source.sext && inst_.form != Form::Sdwa);
    Flag(sign == Sign::Neg ? neg : sign == Sign::Abs ? source.abs : source.sext, bit);
  }
  void SdwaSource(Slot slot, unsigned bit, unsigned scalar_bit) {
    Register(slot, bit, 8);
    Flag(!inst_.operands[slot].IsVgpr(), scalar_bit);
  }
  void SdwaMask(unsigned bit, unsigned named_bit) {
    if (!inst_.sdst().present() || inst_.sdst().reg == kVcc) return;
    Register(Slot::Sdst, bit, 7);
    Flag(true, named_bit);
  }
  void Dpp8Code() { Fixed(layout::kDpp8Code + inst_.Get(Field::Fi), 0, 9); }
  void FlatAddress(unsigned vector_bit, unsigned scalar_bit) {
    Register(Slot::Src0, vector_bit, 8);
    Register(Slot::Src2, scalar_bit, 7);
    if (inst_.src(2).present()) return;
    const bool none = info().format == Format::Scratch && !inst_.src(0).present();
    Fixed(none ? layout::kNoScratchAddress : kNull.code, scalar_bit, 7);
  }
  void NonSequentialAddress(unsigned bit) { Fixed(CeilDiv<uint32_t>(inst_.nsa_count, 4), bit, 2); }
  void ExportSources(unsigned enable_bit, unsigned bit) {
    for (unsigned i = 0; i < 4; ++i) {
      Flag(inst_.src(i).present(), enable_bit + i);
      Register(SourceSlot(i), bit + 8 * (inst_.Has(Field::Compr) ? i / 2 : i), 8);
    }
  }

 private:
  void Flag(bool set, unsigned bit) { Fixed(set ? 1 : 0, bit, 1); }

  const Instruction& inst_;
  uint64_t bits_ = 0;
};

unsigned FixedDwords(const Instruction& inst) {
  return inst.form == Form::Native ? layout::kFormats[inst.format()].dwords : 2;
}

const Operand* FindLiteral(const Instruction& inst) {
  const auto* found = std::ranges::find_if(inst.operands, &Operand::IsLiteral);
  return found == inst.operands.end() ? nullptr : found;
}

}  // namespace

unsigned EncodedDwords(const Instruction& inst) {
  const bool converts = inst.src(0).convert || inst.src(1).convert || inst.src(2).convert;
  return FixedDwords(inst) + CeilDiv<unsigned>(inst.nsa_count, 4) + (FindLiteral(inst) != nullptr ? 1 : 0) +
         (converts ? 1 : 0);
}

Words Encode(const Instruction& inst) {
  if (HasProposedOperand(inst)) {
    const EncodedOperands proposed = EncodeProposedOperands(inst);
    Words words = Encode(proposed.fields);
    if (proposed.converted_registers) words.push_back(*proposed.converted_registers);
    return words;
  }
  const Format format = inst.format();
  const layout::FormatBits& where = layout::kFormats[format];
  unsigned code = inst.info().code;
  for (const auto& [short_format, base] : layout::kVop3Bases) {
    if (inst.form == Form::Vop3 && short_format == inst.info().format) code += base;
  }
  Encoder encoder(inst);
  encoder.Fixed(where.prefix, 0, 32);
  encoder.Fixed(code, where.op_bit, where.op_width);
  if (const auto bit = layout::TopOpcodeBit(format)) encoder.Fixed(code >> where.op_width, *bit, 1);
  layout::Describe(encoder, format, inst.form);

  Words words = {static_cast<uint32_t>(encoder.bits())};
  if (FixedDwords(inst) == 2) words.push_back(static_cast<uint32_t>(encoder.bits() >> 32));
  for (unsigned i = 0; i < inst.nsa_count; ++i) {
    if (i % 4 == 0) words.push_back(0);
    words.back() |= uint32_t{inst.nsa[i]} << (8 * (i % 4));
  }
  if (const Operand* literal = FindLiteral(inst)) words.push_back(literal->literal);
  return words;
}

}  // namespace halfwave::rdna2
