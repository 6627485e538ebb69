// A row of lanes as vectors, for each Highway target.

#if defined(HALFWAVE_IMAGES_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HALFWAVE_IMAGES_ROWS_INL_H
#undef HALFWAVE_IMAGES_ROWS_INL_H
#else
#define HALFWAVE_IMAGES_ROWS_INL_H
#endif

#include "sim/lanes/values-inl.h"
#include "sim/rdna2/images/per_lane.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE::images {

using namespace rdna2;

inline constexpr uint32_t kVectors = kRowLanes / kWidth;

template <class V>
using Row = std::array<V, kVectors>;

HWY_INLINE VF Floats(float value) { return hn::Set(df, value); }
HWY_INLINE VI Integers(int32_t value) { return hn::Set(di, value); }
HWY_INLINE VF ToFloats(VI value) { return hn::ConvertTo(df, value); }
// For values that fit.
HWY_INLINE VI Floored(VF value) { return hn::ConvertTo(di, hn::Floor(value)); }

template <class M, class V>
HWY_INLINE V Choose(M mask, V yes, V no) {
  return hn::IfThenElse(hn::RebindMask(hn::DFromV<V>(), mask), yes, no);
}

// A NaN gives `least`, on x86 and on the portable target.
template <class V>
HWY_INLINE V Clamped(V value, V least, V most) {
  return hn::Min(hn::Max(value, least), most);
}
HWY_INLINE VF Clamped(VF value, float least, float most) {
  return Clamped(value, Floats(least), Floats(most));
}

// The bits of a row's mask that belong to one of its vectors.
HWY_INLINE uint32_t PartOf(uint32_t lanes, uint32_t vector) {
  return lanes >> vector * kWidth & LowBits(kWidth);
}

HWY_INLINE VU LoadPart(const uint32_t* row, uint32_t vector) {
  return hn::LoadU(du, row + size_t{vector} * kWidth);
}
HWY_INLINE void StorePart(VU value, uint32_t* row, uint32_t vector) {
  hn::StoreU(value, du, row + size_t{vector} * kWidth);
}

// Of a vector, or of an array of them.
template <class T>
HWY_INLINE T LaneOf(const auto& vectors, uint32_t lane) {
  T value;
  std::memcpy(&value, reinterpret_cast<const char*>(&vectors) + lane * sizeof(T), sizeof(T));
  return value;
}
template <class T>
HWY_INLINE void SetLane(auto& vectors, uint32_t lane, T value) {
  std::memcpy(reinterpret_cast<char*>(&vectors) + lane * sizeof(T), &value, sizeof(T));
}

// Each lane gets the value of that lane of its quad.
template <int kLane, class V>
HWY_INLINE V OfQuad(const Row<V>& row, uint32_t vector) {
#if HWY_TARGET == HWY_SCALAR
  return row[vector / 4 * 4 + kLane];
#else
  return hn::Broadcast<kLane>(row[vector]);
#endif
}

}  // namespace halfwave::HWY_NAMESPACE::images
HWY_AFTER_NAMESPACE();

#endif
