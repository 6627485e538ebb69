#pragma once

// Where each format keeps its fields. The encoder and the decoder both walk this one description,
// each with its own `Codec`. Bits count from the first dword's lowest.

#include "isa/rdna2/instruction.h"

namespace halfwave::rdna2::layout {

struct FormatBits {
  uint32_t mask;  // The bits of the first dword that tell the format.
  uint32_t prefix;
  unsigned op_bit;
  unsigned op_width;
  unsigned dwords;
};

inline constexpr EnumArray<Format, FormatBits> kFormats = {{{
    {0xc0000000, 0x80000000, 23, 7, 1},   // Sop2
    {0xf0000000, 0xb0000000, 23, 5, 1},   // Sopk
    {0xff800000, 0xbe800000, 8, 8, 1},    // Sop1
    {0xff800000, 0xbf000000, 16, 7, 1},   // Sopc
    {0xff800000, 0xbf800000, 16, 7, 1},   // Sopp
    {0xfc000000, 0xf4000000, 18, 8, 2},   // Smem
    {0x80000000, 0x00000000, 25, 6, 1},   // Vop2
    {0xfe000000, 0x7e000000, 9, 8, 1},    // Vop1
    {0xfe000000, 0x7c000000, 17, 8, 1},   // Vopc
    {0xfc000000, 0xd4000000, 16, 10, 2},  // Vop3
    {0xfc000000, 0xcc000000, 16, 7, 2},   // Vop3p
    {0xfc000000, 0xc8000000, 16, 2, 1},   // Vintrp
    {0xfc000000, 0xd8000000, 18, 8, 2},   // Ds
    {0xfc00c000, 0xdc000000, 18, 7, 2},   // Flat
    {0xfc00c000, 0xdc004000, 18, 7, 2},   // Scratch
    {0xfc00c000, 0xdc008000, 18, 7, 2},   // Global
    {0xfc000000, 0xe0000000, 18, 8, 2},   // Mubuf
    {0xfc000000, 0xe8000000, 16, 3, 2},   // Mtbuf
    {0xfc000000, 0xf0000000, 18, 7, 2},   // Mimg
    {0xfc000000, 0xf8000000, 0, 0, 2},    // Exp
}}};

// Two formats keep the top bit of the opcode apart from the rest.
constexpr std::optional<unsigned> TopOpcodeBit(Format format) {
  if (format == Format::Mtbuf) return 53;
  if (format == Format::Mimg) return 0;
  return std::nullopt;
}

// What the VOP3 form adds to the opcode of a short format.
inline constexpr std::array<std::pair<Format, unsigned>, 4> kVop3Bases = {
    {{Format::Vintrp, 0x200}, {Format::Vop1, 0x180}, {Format::Vop2, 0x100}, {Format::Vopc, 0}}};

// Codes of source 0 that announce a second dword.
inline constexpr uint32_t kSdwaCode = 0xf9;
inline constexpr uint32_t kDpp16Code = 0xfa;
inline constexpr uint32_t kDpp8Code = 0xe9;  // Plus one with fi.

// A scalar address of `off`.
inline constexpr uint32_t kNoScratchAddress = 0x7f;

enum class Sign : uint8_t { Neg, Abs, Sext };

template <class Codec>
void Flags(Codec& c, std::initializer_list<std::pair<Field, unsigned>> flags) {
  for (const auto& [field, bit] : flags) c.Value(field, bit, 1);
}

template <class Codec>
void Sdwa(Codec& c, bool compares) {
  c.Fixed(kSdwaCode, 0, 9);
  for (unsigned i = 0; i < 2; ++i) {
    const unsigned base = 48 + 8 * i;
    if (i == 1 && c.info().format == Format::Vop1) break;
    c.SdwaSource(SourceSlot(i), i == 0 ? 32 : 9, base + 7);
    c.Value(i == 0 ? Field::Src0Sel : Field::Src1Sel, base, 3);
    c.SourceSign(i, Sign::Sext, base + 3);
    c.SourceSign(i, Sign::Neg, base + 4);
    c.SourceSign(i, Sign::Abs, base + 5);
  }
  if (compares) return c.SdwaMask(40, 47);
  c.Value(Field::DstSel, 40, 3);
  c.Value(Field::DstUnused, 43, 2);
  c.Value(Field::Clamp, 45, 1);
  c.Value(Field::Omod, 46, 2);
}

template <class Codec>
void Dpp16(Codec& c) {
  c.Fixed(kDpp16Code, 0, 9);
  c.Value(Field::DppCtrl, 40, 9);
  Flags(c, {{Field::Fi, 50}, {Field::BoundCtrl, 51}});
  for (unsigned i = 0; i < 2; ++i) {
    c.SourceSign(i, Sign::Neg, 52 + 2 * i);
    c.SourceSign(i, Sign::Abs, 53 + 2 * i);
  }
  c.Value(Field::BankMask, 56, 4);
  c.Value(Field::RowMask, 60, 4);
}

template <class Codec>
void ShortValu(Codec& c, Form form) {
  const OpInfo& info = c.info();
  if (info.format != Format::Vopc) c.Register(Slot::Dst, 17, 8);
  if (form == Form::Sdwa) return Sdwa(c, info.format == Format::Vopc);
  if (info.format != Format::Vop1) c.Register(info.Has(kLiteralSrc1) ? Slot::Src2 : Slot::Src1, 9, 8);
  if (form == Form::Native) return c.Register(Slot::Src0, 0, 9);
  c.Register(Slot::Src0, 32, 8);
  if (form == Form::Dpp16) return Dpp16(c);
  c.Dpp8Code();
  c.Value(Field::Dpp8, 40, 24);
}

template <class Codec>
void Vop3(Codec& c) {
  const OpInfo& info = c.info();
  if (info.format == Format::Vopc && info.Has(kWritesExec)) {
    c.Fixed(kExec.code, 0, 8);
  } else {
    c.Register(info.format == Format::Vopc ? Slot::Sdst : Slot::Dst, 0, 8);
  }
  if (info.Has(kCarryOut)) {
    c.Register(Slot::Sdst, 8, 7);
  } else {
    for (unsigned i = 0; i < 3; ++i) c.SourceSign(i, Sign::Abs, 8 + i);
    c.Value(Field::OpSel, 11, 4);
  }
  c.Value(Field::Clamp, 15, 1);
  c.Value(Field::Omod, 59, 2);
  for (unsigned i = 0; i < 3; ++i) {
    c.Register(SourceSlot(i), 32 + 9 * i, 9);
    c.SourceSign(i, Sign::Neg, 61 + i);
  }
  if (info.timing != Class::Interpolate) return;
  c.Value(Field::Attr, 32, 6);
  c.Value(Field::AttrChan, 38, 2);
  c.Value(Field::High, 40, 1);
  if (info.source(1) == Type::None) c.Value(Field::InterpSource, 41, 2);
}

template <class Codec>
void Vop3p(Codec& c) {
  const OpInfo& info = c.info();
  c.Register(Slot::Dst, 0, 8);
  c.Value(Field::OpSel, 11, 3);
  c.Value(Field::Clamp, 15, 1);
  c.Value(Field::OpSelHi, 59, 2);
  if (info.source_count() == 3) {
    c.Value(Field::OpSelHi, 14, 1, 2);
  } else {
    c.Fixed(1, 14, 1);
  }
  if (!info.Has(kMixed)) {
    c.Value(Field::NegHi, 8, 3);
    c.Value(Field::NegLo, 61, 3);
  }
  for (unsigned i = 0; i < 3; ++i) {
    c.Register(SourceSlot(i), 32 + 9 * i, 9);
    if (!info.Has(kMixed)) continue;
    c.SourceSign(i, Sign::Abs, 8 + i);
    c.SourceSign(i, Sign::Neg, 61 + i);
  }
}

template <class Codec>
void Buffer(Codec& c) {
  c.Value(Field::Offset, 0, 12);
  Flags(c, {{Field::Offen, 12},
            {Field::Idxen, 13},
            {Field::Glc, 14},
            {Field::Dlc, 15},
            {Field::Slc, 54},
            {Field::Tfe, 55}});
  if (c.info().format == Format::Mtbuf) {
    c.Value(Field::DataFormat, 19, 7);
  } else {
    c.Value(Field::Lds, 16, 1);
  }
  c.Register(Slot::Src0, 32, 8);
  c.Register(Slot::Dst, 40, 8);
  c.Register(Slot::Src1, 40, 8);
  c.Register(Slot::Src2, 48, 5, 2);
  c.Register(Slot::Src3, 56, 8);
}

template <class Codec>
void Image(Codec& c) {
  c.Value(Field::Dim, 3, 3);
  c.Value(Field::Dmask, 8, 4);
  Flags(c, {{Field::Dlc, 7},
            {Field::Unorm, 12},
            {Field::Glc, 13},
            {Field::R128, 15},
            {Field::Tfe, 16},
            {Field::Lwe, 17},
            {Field::Slc, 25},
            {Field::A16, 62},
            {Field::D16, 63}});
  c.NonSequentialAddress(1);
  c.Register(Slot::Src0, 32, 8);
  c.Register(Slot::Dst, 40, 8);
  c.Register(Slot::Src1, 40, 8);
  c.Register(Slot::Src2, 48, 5, 2);
  c.Register(Slot::Src3, 53, 5, 2);
}

// Fields come before the operands whose shape depends on them.
template <class Codec>
void Describe(Codec& c, Format format, Form form) {
  switch (format) {
    case Format::Sop2:
    case Format::Sop1:
    case Format::Sopc:
      if (format != Format::Sopc) c.Register(Slot::Dst, 16, 7);
      if (format != Format::Sop1) c.Register(Slot::Src1, 8, 8);
      return c.Register(Slot::Src0, 0, 8);
    case Format::Sopk:
      if (!c.info().Has(kLiteralSrc0)) c.Register(Slot::Src0, 16, 7);
      c.Register(Slot::Dst, 16, 7);
      [[fallthrough]];
    case Format::Sopp: return c.Value(Field::Simm16, 0, 16);
    case Format::Smem:
      Flags(c, {{Field::Dlc, 14}, {Field::Glc, 16}});
      if (c.info().traits.immediate != Immediate::None) c.Value(Field::Simm16, 6, 7);
      c.Register(Slot::Dst, 6, 7);
      c.Register(Slot::Src0, 0, 6, 1);
      c.Signed(Field::Offset, 32, 21);
      return c.Register(Slot::Src1, 57, 7);
    case Format::Vop2:
    case Format::Vop1:
    case Format::Vopc: return ShortValu(c, form);
    case Format::Vop3: return Vop3(c);
    case Format::Vop3p: return Vop3p(c);
    case Format::Vintrp:
      if (c.info().source(1) == Type::None) c.Value(Field::InterpSource, 0, 2);
      c.Register(Slot::Src1, 0, 8);
      c.Value(Field::AttrChan, 8, 2);
      c.Value(Field::Attr, 10, 6);
      return c.Register(Slot::Dst, 18, 8);
    case Format::Ds:
      if (c.info().Has(kTwoAddresses)) {
        c.Value(Field::Offset0, 0, 8);
        c.Value(Field::Offset1, 8, 8);
      } else {
        c.Value(Field::Offset, 0, 16);
      }
      c.Value(Field::Gds, 17, 1);
      for (unsigned i = 0; i < 3; ++i) c.Register(SourceSlot(i), 32 + 8 * i, 8);
      return c.Register(Slot::Dst, 56, 8);
    case Format::Flat:
    case Format::Scratch:
    case Format::Global:
      c.Signed(Field::Offset, 0, 12);
      Flags(c, {{Field::Dlc, 12}, {Field::Lds, 13}, {Field::Glc, 16}, {Field::Slc, 17}});
      c.FlatAddress(32, 48);
      c.Register(Slot::Src1, 40, 8);
      return c.Register(Slot::Dst, 56, 8);
    case Format::Mubuf:
    case Format::Mtbuf: return Buffer(c);
    case Format::Mimg: return Image(c);
    default:
      c.Value(Field::Target, 4, 6);
      Flags(c, {{Field::Compr, 10}, {Field::Done, 11}, {Field::Vm, 12}});
      return c.ExportSources(0, 32);
  }
}

}  // namespace halfwave::rdna2::layout
