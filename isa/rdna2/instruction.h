#pragma once

#include <array>
#include <cstdint>

#include "isa/enum_array.h"
#include "isa/rdna2/opcode.h"
#include "isa/rdna2/operand.h"
#include "isa/source.h"

namespace halfwave::rdna2 {

// Native is the opcode's own format; the others are extensions of Vop1, Vop2, Vopc and Vintrp.
enum class Form : uint8_t { Native, Vop3, Sdwa, Dpp16, Dpp8 };

// Where an operand is kept. Sdst is the lane mask that a comparison or carry writes. In memory formats:
//
//            Src0       Src1     Src2             Src3
//   Smem     base       offset
//   Ds       address    data     second data
//   Flat     address    data     scalar address
//   Buffer   address    data     descriptor       offset
//   Mimg     address    data     descriptor       sampler
//
// A buffer or image atomic that returns has its data register as Dst too.
enum class Slot : uint8_t { Dst, Sdst, Src0, Src1, Src2, Src3, Count };

constexpr Slot SourceSlot(unsigned index) {
  return static_cast<Slot>(static_cast<unsigned>(Slot::Src0) + index);
}
constexpr unsigned SourceIndex(Slot slot) {
  return static_cast<unsigned>(slot) - static_cast<unsigned>(Slot::Src0);
}

// Every field that is no operand, by the manual's name.
enum class Field : uint8_t {
  // clang-format off
  Offset, Simm16, DppCtrl, Dpp8,  // These four are wider than a byte.
  Offset0, Offset1, Clamp, Omod, OpSel, OpSelHi, NegLo, NegHi,
  DstSel, DstUnused, Src0Sel, Src1Sel, RowMask, BankMask, BoundCtrl, Fi,
  Attr, AttrChan, High, InterpSource,
  Glc, Slc, Dlc, Gds, Lds, Tfe, Idxen, Offen, DataFormat,
  Dmask, Dim, Unorm, R128, A16, Lwe, D16,
  Target, Done, Compr, Vm,
  Count
  // clang-format on
};

// SDWA's dst_sel and src_sel, and its dst_unused.
enum class Select : uint8_t { Byte0, Byte1, Byte2, Byte3, Word0, Word1, Dword };
enum class Unused : uint8_t { Pad, SignExtend, Preserve };

constexpr unsigned FirstBit(Select select) {
  const auto code = static_cast<unsigned>(select);
  return select == Select::Dword ? 0 : select >= Select::Word0 ? (code - 4) * 16 : code * 8;
}
constexpr unsigned BitCount(Select select) {
  return select == Select::Dword ? 32 : select >= Select::Word0 ? 16 : 8;
}

// A position in Program::code.
using InstructionIndex = uint32_t;
inline constexpr InstructionIndex kNoInstruction = ~InstructionIndex{0};

class Instruction {
 public:
  static constexpr unsigned kMaxImageAddresses = 13;

  Op op = Op::s_nop;
  Form form = Form::Native;
  EnumArray<Slot, Operand> operands;
  // The VGPR numbers of a non-sequential image address, after the first, which is Src0.
  uint8_t nsa_count = 0;
  std::array<uint8_t, kMaxImageAddresses - 1> nsa{};

  LineNumber line{};
  InstructionIndex target = kNoInstruction;
  // The literal stands for Program::relocations[relocation - 1], unless this is zero.
  uint32_t relocation = 0;

  const OpInfo& info() const { return Info(op); }
  // The format of the encoded words.
  Format format() const { return form == Form::Vop3 ? Format::Vop3 : info().format; }

  Operand& dst() { return operands[Slot::Dst]; }
  const Operand& dst() const { return operands[Slot::Dst]; }
  Operand& sdst() { return operands[Slot::Sdst]; }
  const Operand& sdst() const { return operands[Slot::Sdst]; }
  Operand& src(unsigned index) { return operands[SourceSlot(index)]; }
  const Operand& src(unsigned index) const { return operands[SourceSlot(index)]; }

  // A negative Offset is kept in two's complement.
  uint32_t Get(Field field) const {
    const auto index = static_cast<size_t>(field);
    return index < wide_.size() ? wide_[index] : narrow_[index - wide_.size()];
  }
  bool Has(Field field) const { return Get(field) != 0; }
  // One source's bit of OpSel, OpSelHi, NegLo or NegHi. Bit 3 of OpSel is the destination's.
  bool Bit(Field field, unsigned index) const { return (Get(field) >> index & 1) != 0; }
  int32_t offset() const { return static_cast<int32_t>(Get(Field::Offset)); }
  void Set(Field field, uint32_t value) {
    const auto index = static_cast<size_t>(field);
    if (index < wide_.size()) {
      wide_[index] = value;
    } else {
      narrow_[index - wide_.size()] = static_cast<uint8_t>(value);
    }
  }

  // The type of a source, with the choice of v_fma_mix made.
  Type SourceType(unsigned index) const {
    if (info().Has(kMixed) && index < 3) return Bit(Field::OpSelHi, index) ? Type::F16 : Type::F32;
    return info().source(index);
  }

  bool operator==(const Instruction&) const = default;

 private:
  std::array<uint32_t, 4> wide_{};
  std::array<uint8_t, static_cast<size_t>(Field::Count) - 4> narrow_{};
};

// The part of its register that a VALU instruction reads for a source, or writes.
// Packed instructions read for each half apart, and give Dword.
Select SourceSelect(const Instruction& inst, unsigned index);
Select ResultSelect(const Instruction& inst);
Unused ResultUnused(const Instruction& inst);

}  // namespace halfwave::rdna2
