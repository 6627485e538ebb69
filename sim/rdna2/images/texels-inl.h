// Between the fields of texels and the 32-bit values of registers, a vector at a time.

#if defined(HALFWAVE_IMAGES_TEXELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HALFWAVE_IMAGES_TEXELS_INL_H
#undef HALFWAVE_IMAGES_TEXELS_INL_H
#else
#define HALFWAVE_IMAGES_TEXELS_INL_H
#endif

#include "sim/rdna2/images/rows-inl.h"
#include "sim/rdna2/images/texels.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE::images {

// The unsigned floats of 10 and 11 bits are halves without the sign and the last bits.
constexpr int DroppedBits(uint32_t bits) { return bits == 16 ? 0 : static_cast<int>(15 - bits); }

// Calls `with` on the function from a dword of each texel to the channel's values. The channel must exist.
HWY_INLINE void WithDecoder(const ChannelPlace& place, const auto& with) {
  const auto spare = static_cast<int>(32 - place.bits);
  const int above = spare - static_cast<int>(place.shift);
  const auto field = [=](VU word)
                         HWY_ATTR { return hn::ShiftRightSame(hn::ShiftLeftSame(word, above), spare); };
  const auto as_signed = [=](VU word) HWY_ATTR {
    return hn::ShiftRightSame(AsSigned(hn::ShiftLeftSame(word, above)), spare);
  };
  const auto most =
      static_cast<float>(LowBits(place.kind == NumberKind::Snorm ? place.bits - 1 : place.bits));
  switch (place.bits == 32 ? NumberKind::Uint : place.kind) {
    case NumberKind::Unorm:
      return with([=](VU word) HWY_ATTR { return AsBits(ToFloats(AsSigned(field(word))) / Floats(most)); });
    case NumberKind::Snorm:
      return with([=](VU word) HWY_ATTR {
        return AsBits(hn::Max(ToFloats(as_signed(word)) / Floats(most), Floats(-1)));
      });
    case NumberKind::Uscaled:
      return with([=](VU word) HWY_ATTR { return AsBits(ToFloats(AsSigned(field(word)))); });
    case NumberKind::Sscaled:
      return with([=](VU word) HWY_ATTR { return AsBits(ToFloats(as_signed(word))); });
    case NumberKind::Uint: return with(field);
    case NumberKind::Sint: return with([=](VU word) HWY_ATTR { return AsBits(as_signed(word)); });
    case NumberKind::Float:
      return with([=, dropped = DroppedBits(place.bits)](VU word)
                      HWY_ATTR { return AsBits(FromHalves(hn::ShiftLeftSame(field(word), dropped))); });
    case NumberKind::Srgb:
      return with([=, table = Srgb().values.data()](VU word)
                      HWY_ATTR { return AsBits(hn::GatherIndex(df, table, AsSigned(field(word)))); });
  }
}

// `dword(index, i)` gives that dword of the texels of vector i.
template <size_t kCount>
HWY_INLINE void Decode(const TexelFormat& format, uint32_t channel, const auto& dword,
                       std::array<VU, kCount>& values) {
  if (channel >= format.components) return values.fill(Splat(channel == 3 ? OneIn(format) : 0));
  const ChannelPlace place(format, channel);
  WithDecoder(place, [&](const auto& decode) HWY_ATTR {
#pragma GCC unroll 4
    for (uint32_t i = 0; i < kCount; ++i) values[i] = decode(dword(place.dword, i));
  });
}

}  // namespace halfwave::HWY_NAMESPACE::images
HWY_AFTER_NAMESPACE();

#endif
