#include "sim/rdna2/images/texels.h"

#include <cmath>

namespace halfwave::rdna2 {
namespace {

// Where a channel lies in its texel. None crosses a dword.
struct Place {
  Place(const TexelFormat& format, uint32_t channel) : bits(format.bits[channel]) {
    for (uint32_t i = 0; i < channel; ++i) shift += format.bits[i];
    dword = shift / 32;
    shift %= 32;
  }

  uint32_t bits;
  uint32_t shift = 0;
  uint32_t dword = 0;
};

NumberKind KindOf(const TexelFormat& format, uint32_t channel) {
  return format.kind == NumberKind::Srgb && channel == 3 ? NumberKind::Unorm : format.kind;
}

// The linear value of each 8-bit sRGB code, and of the point halfway to the next.
struct SrgbTable {
  SrgbTable() {
    const auto linear = [](double code) {
      const double x = code / 255;
      return static_cast<float>(x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4));
    };
    for (uint32_t code = 0; code < values.size(); ++code) values[code] = linear(code);
    for (uint32_t code = 0; code < bounds.size(); ++code) bounds[code] = linear(code + 0.5);
  }

  std::array<float, 256> values{};
  std::array<float, 255> bounds{};
};

const SrgbTable& Srgb() {
  static const SrgbTable table;
  return table;
}

// ToHalf for floats, without branches.
template <Rounding kRounding>
HALFWAVE_WIDE_VECTORS LaneWords Halves(const LaneWords& floats) {
  constexpr bool kNearest = kRounding == Rounding::NearestEven;
  return EachLane([&](uint32_t lane) {
    const auto magnitude = static_cast<int32_t>(floats[lane] & 0x7fffffff);
    const int32_t rounded = magnitude - (112 << 23) + (kNearest ? 0xfff + (magnitude >> 13 & 1) : 0);
    const int32_t normal = std::min(rounded >> 13, kNearest ? 0x7c00 : 0x7bff);
    const float small = std::bit_cast<float>(std::min(magnitude, 113 << 23));
    const int32_t denormal = kNearest ? std::bit_cast<int32_t>(small + 0.5F) - std::bit_cast<int32_t>(0.5F)
                                      : static_cast<int32_t>(small * 0x1p24F);
    const int32_t special = magnitude > 0x7f800000 ? 0x7e00 | (magnitude >> 13 & 0x3ff) : 0x7c00;
    const int32_t half = magnitude >= 0x7f800000 ? special : magnitude >= 113 << 23 ? normal : denormal;
    return (floats[lane] >> 16 & 0x8000) | static_cast<uint32_t>(half);
  });
}

// The unsigned floats of 10 and 11 bits are halves without the sign and the last bits.
constexpr uint32_t DroppedBits(uint32_t bits) { return bits == 16 ? 0 : 15 - bits; }

HALFWAVE_WIDE_VECTORS LaneWords Decode(NumberKind kind, uint32_t bits, const LaneWords& fields) {
  const auto as_signed = [&](uint32_t lane) {
    return static_cast<int32_t>(fields[lane] << (32 - bits)) >> (32 - bits);
  };
  const auto as_float = [&](uint32_t lane) { return static_cast<float>(static_cast<int32_t>(fields[lane])); };
  const auto most = static_cast<float>(LowBits(kind == NumberKind::Snorm ? bits - 1 : bits));
  switch (kind) {
    case NumberKind::Unorm: return EachLane([&](uint32_t lane) { return AsBits(as_float(lane) / most); });
    case NumberKind::Snorm:
      return EachLane(
          [&](uint32_t lane) { return AsBits(std::max(static_cast<float>(as_signed(lane)) / most, -1.0F)); });
    case NumberKind::Uscaled: return EachLane([&](uint32_t lane) { return AsBits(as_float(lane)); });
    case NumberKind::Sscaled:
      return EachLane([&](uint32_t lane) { return AsBits(static_cast<float>(as_signed(lane))); });
    case NumberKind::Sint:
      return EachLane([&](uint32_t lane) { return static_cast<uint32_t>(as_signed(lane)); });
    case NumberKind::Float:
      return EachLane([&, dropped = DroppedBits(bits)](uint32_t lane) {
        return AsBits(HalfToFloat(static_cast<uint16_t>(fields[lane] << dropped)));
      });
    case NumberKind::Srgb:
      return EachLane([&, &table = Srgb()](uint32_t lane) { return AsBits(table.values[fields[lane]]); });
    case NumberKind::Uint: break;
  }
  return fields;
}

// Multiplies by `scale`, and rounds to the nearest even integer from `least` to `most`. A NaN gives zero.
HALFWAVE_WIDE_VECTORS LaneWords Quantised(const LaneWords& floats, double scale, double least, double most) {
  return EachLane([&](uint32_t lane) {
    constexpr double kRounder = 0x1.8p52;
    const float value = AsFloat(floats[lane]);
    const double scaled = Limited(double{std::isnan(value) ? 0.0F : value} * scale, least, most);
    return static_cast<uint32_t>(std::bit_cast<uint64_t>(scaled + kRounder));
  });
}

LaneWords SmallFloats(const LaneWords& floats, uint32_t bits) {
  const LaneWords halves = Halves<Rounding::TowardZero>(floats);
  if (bits == 16) return halves;
  return EachLane([&](uint32_t lane) {
    const bool negative = halves[lane] >= 0x8000 && halves[lane] <= 0xfc00;
    return negative ? 0 : halves[lane] >> DroppedBits(bits);
  });
}

// The bits above the field are left to the caller.
LaneWords Encode(NumberKind kind, uint32_t bits, const LaneWords& values) {
  const uint32_t most = LowBits(bits);
  const auto most_signed = static_cast<int32_t>(most / 2);
  switch (kind) {
    case NumberKind::Unorm: return Quantised(values, most, 0, most);
    case NumberKind::Snorm: return Quantised(values, most_signed, -most_signed, most_signed);
    case NumberKind::Uscaled: return Quantised(values, 1, 0, most);
    case NumberKind::Sscaled: return Quantised(values, 1, -most_signed - 1, most_signed);
    case NumberKind::Uint: return EachLane([&](uint32_t lane) { return Limited(values[lane], 0U, most); });
    case NumberKind::Sint:
      return EachLane([&](uint32_t lane) {
        return static_cast<uint32_t>(
            Limited(static_cast<int32_t>(values[lane]), -most_signed - 1, most_signed));
      });
    case NumberKind::Float: return SmallFloats(values, bits);
    case NumberKind::Srgb: break;
  }
  return EachLane([&, &bounds = Srgb().bounds](uint32_t lane) {
    return static_cast<uint32_t>(std::ranges::lower_bound(bounds, AsFloat(values[lane])) - bounds.begin());
  });
}

}  // namespace

HALFWAVE_WIDE_VECTORS LaneWords Unpack(const TexelFormat& format, const PackedTexels& packed,
                                       uint32_t channel) {
  if (channel >= format.components) return AllLanes(channel == 3 ? OneIn(format) : 0);
  const Place place(format, channel);
  const LaneWords fields = EachLane([&, words = packed.Dword(place.dword), mask = LowBits(place.bits)](
                                        uint32_t lane) { return words[lane] >> place.shift & mask; });
  return place.bits == 32 ? fields : Decode(KindOf(format, channel), place.bits, fields);
}

HALFWAVE_WIDE_VECTORS void Pack(const TexelFormat& format, const Texels& texels, PackedTexels& packed) {
  for (uint32_t channel = 0; channel < format.components; ++channel) {
    const Place place(format, channel);
    const LaneWords fields =
        place.bits == 32 ? texels[channel] : Encode(KindOf(format, channel), place.bits, texels[channel]);
    uint32_t* words = packed.Dword(place.dword);
    const uint32_t mask = LowBits(place.bits);
    for (uint32_t lane = 0; lane < kRowLanes; ++lane) words[lane] |= (fields[lane] & mask) << place.shift;
  }
}

LaneWords Narrowed(const TexelFormat& format, const LaneWords& values) {
  if (format.IsInteger()) return Encode(format.kind, 16, values);
  return format.bits[0] == 32 ? Halves<Rounding::TowardZero>(values) : Halves<Rounding::NearestEven>(values);
}

LaneWords Widened(const TexelFormat& format, const LaneWords& halves) {
  return Decode(format.IsInteger() ? format.kind : NumberKind::Float, 16, halves);
}

}  // namespace halfwave::rdna2
