// From a coordinate to the texels on either side of it.

#if defined(HALFWAVE_IMAGES_WRAP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HALFWAVE_IMAGES_WRAP_INL_H
#undef HALFWAVE_IMAGES_WRAP_INL_H
#else
#define HALFWAVE_IMAGES_WRAP_INL_H
#endif

#include "sim/rdna2/images/descriptors.h"
#include "sim/rdna2/images/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE::images {

// A lane that takes the nearest texel has it twice.
struct Between {
  std::array<VI, 2> texel;  // Outside the image only in the modes with a border, and by one at most.
  VF weight;                // Of the second, in steps of 1/256.
};

struct AxisQuery {
  VF coordinate;
  VI size;
  VI offset;  // In texels.
  MU linear;
  WrapMode mode;
  bool power_of_two;  // Whether every lane's size is one.
  bool unnormalized;
  bool truncates;
};

// In texels. Whole periods come off first, so that a large coordinate does not overflow.
HWY_INLINE VF PositionOf(const AxisQuery& query) {
  VF at = Clamped(hn::IfThenZeroElse(hn::IsNaN(query.coordinate), query.coordinate), -0x1p30F, 0x1p30F);
  if (!query.unnormalized) {
    if (query.mode <= WrapMode::Mirror) at = at - Floats(2) * hn::Trunc(at * Floats(0.5F));
    at = at * ToFloats(query.size);
  }
  at = Clamped(at + ToFloats(query.offset), -0x1p22F, 0x1p22F);
  if (query.mode != WrapMode::HalfBorder && query.mode != WrapMode::MirrorOnceHalfBorder) return at;
  const VF end = ToFloats(query.size) - Choose(query.linear, Floats(0), Floats(0.5F));
  return Clamped(query.mode == WrapMode::HalfBorder ? at : hn::Abs(at), Floats(0), end);
}

// From 0 up to the period. The quotient of floats is off by one at most.
HWY_INLINE VI Modulo(const AxisQuery& query, VI index, VI period) {
  if (query.power_of_two) return index & (period - Integers(1));
  const VI rest = index - period * hn::ConvertTo(di, ToFloats(index) / ToFloats(period));
  return Choose(rest < Integers(0), rest + period, Choose(rest < period, rest, rest - period));
}

HWY_INLINE VI Wrapped(const AxisQuery& query, VI index) {
  const VI size = query.size;
  const VI last = size - Integers(1);
  const VI reflected = index ^ hn::ShiftRight<31>(index);
  switch (query.mode) {
    case WrapMode::Repeat: return Modulo(query, index, size);
    case WrapMode::Mirror: {
      const VI within = Modulo(query, index, size + size);
      return hn::Min(within, size + last - within);
    }
    case WrapMode::Clamp: return Clamped(index, Integers(0), last);
    case WrapMode::MirrorOnce: return hn::Min(reflected, last);
    case WrapMode::MirrorOnceHalfBorder:
    case WrapMode::MirrorOnceBorder: return hn::Min(reflected, size);
    default: return Clamped(index, Integers(-1), size);
  }
}

HWY_INLINE Between LocateOnAxis(const AxisQuery& query) {
  constexpr int32_t kSubtexels = 256;
  const VF rounding = query.truncates ? Choose(query.linear, Floats(0.5F), Floats(0)) : Floats(0.5F);
  const VI rounded = Floored(PositionOf(query) * Floats(kSubtexels) + rounding);
  const VI fixed = Choose(query.linear, rounded - Integers(kSubtexels / 2), rounded & Integers(-kSubtexels));
  const VI first = hn::ShiftRight<8>(fixed);
  return {{Wrapped(query, first), Wrapped(query, Choose(query.linear, first + Integers(1), first))},
          ToFloats(fixed & Integers(kSubtexels - 1)) * Floats(1.0F / kSubtexels)};
}

}  // namespace halfwave::HWY_NAMESPACE::images
HWY_AFTER_NAMESPACE();

#endif
