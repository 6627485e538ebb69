#include "sim/rdna2/images/texels.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/rdna2/images/texels.cpp"
#include <hwy/foreach_target.h>
//
#include "sim/rdna2/images/texels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace {

using namespace images;

// Rounds the exact product with `scale` to the nearest even integer. A NaN gives zero.
HWY_INLINE VU Quantised(VU floats, float scale, float least, float most) {
  const VF rounder = Floats(0x1.8p23F);
  const VF value = hn::IfThenZeroElse(hn::IsNaN(AsFloats(floats)), AsFloats(floats));
  return AsBits(Fma(Clamped(value, least, most), Floats(scale), rounder)) - AsBits(rounder);
}

HWY_INLINE VU SmallFloats(VU floats, uint32_t bits) {
  const VU halves = ToHalves(AsFloats(floats), Rounding::TowardZero);
  if (bits == 16) return halves;
  const MU negative = hn::And(halves > Splat(0x7fff), halves < Splat(0xfc01));
  return hn::IfThenZeroElse(negative, hn::ShiftRightSame(halves, DroppedBits(bits)));
}

// The number of bounds below the value, by bisection.
HWY_INLINE VU SrgbCodes(VU floats) {
  const float* bounds = Srgb().bounds.data();
  VI code = Integers(0);
  for (int32_t step = 128; step != 0; step /= 2) {
    const VF bound = hn::GatherIndex(df, bounds, code + Integers(step - 1));
    code = Choose(bound < AsFloats(floats), code + Integers(step), code);
  }
  return AsBits(code);
}

// The bits above the field are left to the caller.
void Encode(NumberKind kind, uint32_t bits, Row<VU>& row) {
  const auto each = [&](const auto& encode) HWY_ATTR {
    for (VU& values : row) values = encode(values);
  };
  const auto quantise = [&](float scale, float least, float most) HWY_ATTR {
    each([=](VU values) HWY_ATTR { return Quantised(values, scale, least, most); });
  };
  const uint32_t most = LowBits(bits);
  const auto most_signed = static_cast<int32_t>(most / 2);
  switch (kind) {
    case NumberKind::Unorm: return quantise(static_cast<float>(most), 0, 1);
    case NumberKind::Snorm: return quantise(static_cast<float>(most_signed), -1, 1);
    case NumberKind::Uscaled: return quantise(1, 0, static_cast<float>(most));
    case NumberKind::Sscaled:
      return quantise(1, static_cast<float>(-most_signed - 1), static_cast<float>(most_signed));
    case NumberKind::Uint: return each([=](VU values) HWY_ATTR { return hn::Min(values, Splat(most)); });
    case NumberKind::Sint:
      return each([=](VU values) HWY_ATTR {
        return AsBits(Clamped(AsSigned(values), Integers(-most_signed - 1), Integers(most_signed)));
      });
    case NumberKind::Float: return each([=](VU values) HWY_ATTR { return SmallFloats(values, bits); });
    case NumberKind::Srgb: return each([](VU values) HWY_ATTR { return SrgbCodes(values); });
  }
}

HWY_INLINE void LoadRow(const uint32_t* words, Row<VU>& row) {
  for (uint32_t vector = 0; vector < kVectors; ++vector) row[vector] = LoadPart(words, vector);
}

void DecodeRow(const TexelFormat& format, const PackedTexels& packed, uint32_t channel, Row<VU>& row) {
  Decode(
      format, channel,
      [&](uint32_t dword, uint32_t vector) HWY_ATTR { return LoadPart(packed.Dword(dword), vector); }, row);
}

// Adds the channel to `packed`.
void EncodeRow(const TexelFormat& format, uint32_t channel, Row<VU>& row, PackedTexels& packed) {
  const ChannelPlace place(format, channel);
  if (place.bits != 32) Encode(place.kind, place.bits, row);
  uint32_t* words = packed.Dword(place.dword);
  for (uint32_t vector = 0; vector < kVectors; ++vector) {
    const VU field =
        hn::ShiftLeftSame(row[vector] & Splat(LowBits(place.bits)), static_cast<int>(place.shift));
    StorePart(place.shift == 0 ? field : LoadPart(words, vector) | field, words, vector);
  }
}

// D16 data is in the low 16 bits.
void Narrow(const TexelFormat& format, Row<VU>& row) {
  if (format.IsInteger()) return Encode(format.kind, 16, row);
  for (VU& values : row)
    values = ToHalves(AsFloats(values), format.bits[0] == 32 ? Rounding::TowardZero : Rounding::NearestEven);
}

void WriteRow(const RegisterTransfer& transfer, uint32_t position, Row<VU>& row) {
  const DataRegisters::Place place = transfer.registers.PlaceOf(position);
  uint32_t* words = transfer.result + place.word;
  const bool halves = transfer.registers.packing != Packing::Dwords;
  if (halves) Narrow(transfer.format, row);
  for (uint32_t vector = 0; vector < kVectors; ++vector) {
    VU values = row[vector];
    if (halves) {
      values = hn::ShiftLeftSame(values & Splat(0xffff), static_cast<int>(place.shift)) |
               (LoadPart(words, vector) & Splat(0xffff0000 >> place.shift));
    }
    if (transfer.exec != ~0U)
      values = hn::IfThenElse(MaskOf(PartOf(transfer.exec, vector)), values, LoadPart(words, vector));
    StorePart(values, words, vector);
  }
}

void ReadRow(const RegisterTransfer& transfer, uint32_t position, Row<VU>& row) {
  const DataRegisters::Place place = transfer.registers.PlaceOf(position);
  LoadRow(transfer.data + place.word, row);
  if (transfer.registers.packing == Packing::Dwords) return;
  const NumberKind kind = transfer.format.IsInteger() ? transfer.format.kind : NumberKind::Float;
  WithDecoder({kind, 16, place.shift}, [&](const auto& decode) HWY_ATTR {
    for (VU& values : row) values = decode(values);
  });
}

void UnpackChannel(const TexelFormat& format, const PackedTexels& packed, uint32_t channel,
                   LaneWords& values) {
  Row<VU> row;
  DecodeRow(format, packed, channel, row);
  for (uint32_t vector = 0; vector < kVectors; ++vector) StorePart(row[vector], values.data(), vector);
}

void PackChannels(const TexelFormat& format, const Texels& texels, PackedTexels& packed) {
  for (uint32_t channel = 0; channel < format.components; ++channel) {
    Row<VU> row;
    LoadRow(texels[channel].data(), row);
    EncodeRow(format, channel, row, packed);
  }
}

// `read(channel, row)` gives a channel's values.
HWY_INLINE void WriteComponents(const RegisterTransfer& transfer, const auto& read) {
  uint32_t position = 0;
  for (const unsigned component : SetBits(transfer.registers.components)) {
    const uint32_t select = transfer.swizzle[component];
    Row<VU> row;
    if (select >= Swizzle::kRed) {
      read(select - Swizzle::kRed, row);
    } else {
      row.fill(Splat(select == Swizzle::kOne ? OneIn(transfer.format) : 0));
    }
    WriteRow(transfer, position++, row);
  }
}

void WriteTexels(const RegisterTransfer& transfer, const Texels& texels) {
  WriteComponents(transfer,
                  [&](uint32_t channel, Row<VU>& row) HWY_ATTR { LoadRow(texels[channel].data(), row); });
}

void WritePacked(const RegisterTransfer& transfer, const PackedTexels& packed, uint32_t inside) {
  WriteComponents(transfer, [&](uint32_t channel, Row<VU>& row) HWY_ATTR {
    DecodeRow(transfer.format, packed, channel, row);
    for (uint32_t vector = 0; vector < kVectors && inside != ~0U; ++vector)
      row[vector] = hn::IfThenElseZero(MaskOf(PartOf(inside, vector)), row[vector]);
  });
}

// A store runs the swizzle backwards.
void ReadPacked(const RegisterTransfer& transfer, PackedTexels& packed) {
  for (uint32_t channel = 0; channel < transfer.format.components; ++channel) {
    Row<VU> row;
    uint32_t position = 0;
    uint32_t left = transfer.registers.components;
    for (; left != 0 && transfer.swizzle[*SetBits(left)] != Swizzle::kRed + channel; left &= left - 1)
      ++position;
    left != 0 ? ReadRow(transfer, position, row) : row.fill(hn::Zero(du));
    EncodeRow(transfer.format, channel, row, packed);
  }
}

}  // namespace
}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "sim/lanes/targets.h"

namespace halfwave {

const rdna2::SrgbTable& rdna2::Srgb() {
  static const SrgbTable table = [] {
    const auto linear = [](double code) {
      const double x = code / 255;
      return static_cast<float>(x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4));
    };
    SrgbTable made{};
    for (uint32_t code = 0; code < made.values.size(); ++code) made.values[code] = linear(code);
    for (uint32_t code = 0; code < made.bounds.size(); ++code) made.bounds[code] = linear(code + 0.5);
    return made;
  }();
  return table;
}

rdna2::LaneWords rdna2::Unpack(const TexelFormat& format, const PackedTexels& packed, uint32_t channel) {
  LaneWords values;
  HALFWAVE_ON_TARGET(UnpackChannel)(format, packed, channel, values);
  return values;
}

void rdna2::Pack(const TexelFormat& format, const Texels& texels, PackedTexels& packed) {
  HALFWAVE_ON_TARGET(PackChannels)(format, texels, packed);
}

void rdna2::RegisterTransfer::Write(const Texels& texels) const {
  HALFWAVE_ON_TARGET(WriteTexels)(*this, texels);
}

void rdna2::RegisterTransfer::Write(const PackedTexels& packed, uint32_t inside) const {
  HALFWAVE_ON_TARGET(WritePacked)(*this, packed, inside);
}

void rdna2::RegisterTransfer::Read(PackedTexels& packed) const {
  HALFWAVE_ON_TARGET(ReadPacked)(*this, packed);
}

}  // namespace halfwave
#endif
