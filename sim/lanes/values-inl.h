// The types that a lane kernel reads and writes, for each Highway target.

#if defined(HALFWAVE_LANES_VALUES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HALFWAVE_LANES_VALUES_INL_H
#undef HALFWAVE_LANES_VALUES_INL_H
#else
#define HALFWAVE_LANES_VALUES_INL_H
#endif

#include <hwy/highway.h>

#include <cfenv>
#include <cstring>
#include <span>
#include <tuple>

#include "sim/lanes/arithmetic.h"
#include "sim/lanes/job.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<uint32_t> du;
inline constexpr hn::ScalableTag<int32_t> di;
inline constexpr hn::ScalableTag<float> df;
inline constexpr uint32_t kWidth = static_cast<uint32_t>(hn::MaxLanes(du));

using VU = decltype(hn::Zero(du));
using VI = decltype(hn::Zero(di));
using VF = decltype(hn::Zero(df));
using MU = decltype(hn::FirstN(du, 0));

// 64-bit lanes, split as the register file splits them.
struct V64 {
  VU low;
  VU high;
};

HWY_INLINE VU Splat(uint32_t value) { return hn::Set(du, value); }
template <class V>
HWY_INLINE VU AsBits(V v) {
  return hn::BitCast(du, v);
}
HWY_INLINE VF AsFloats(VU v) { return hn::BitCast(df, v); }
HWY_INLINE VI AsSigned(VU v) { return hn::BitCast(di, v); }

template <class M>
HWY_INLINE uint32_t BitsOf(M mask) {
  // Read back at the size written, or the load would wait for the store.
  std::array<uint8_t, 8> bytes;
  hn::StoreMaskBits(du, hn::RebindMask(du, mask), bytes.data());
  std::conditional_t<(kWidth > 8), uint16_t, uint8_t> bits = 0;
  std::memcpy(&bits, bytes.data(), sizeof(bits));
  return bits;
}

HWY_INLINE MU MaskOf(uint32_t bits) {
  const auto bytes = std::bit_cast<std::array<uint8_t, 8>>(uint64_t{bits});
  return hn::LoadMaskBits(du, bytes.data());
}

// The part of a row's mask from `lane` on. Without mask registers, a row's vectors can share one broadcast.
HWY_INLINE MU MaskOf(uint32_t row_bits, uint32_t lane) {
  if constexpr (HWY_TARGET != HWY_AVX2) return MaskOf(row_bits >> lane);
  HWY_ALIGN static constexpr auto kBits = [] {
    std::array<uint32_t, kRowLanes> bits{};
    for (uint32_t i = 0; i < kRowLanes; ++i) bits[i] = 1U << i;
    return bits;
  }();
  return hn::TestBit(Splat(row_bits), hn::Load(du, &kBits[lane]));
}

// The portable target's MulAdd rounds twice, and its FP16 conversions truncate.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE VF Fma(VF a, VF b, VF c) {
  return hn::Set(df, std::fma(hn::GetLane(a), hn::GetLane(b), hn::GetLane(c)));
}
HWY_INLINE VF FromHalves(VU bits) {
  return hn::Set(df, HalfToFloat(static_cast<uint16_t>(hn::GetLane(bits))));
}
HWY_INLINE VU ToHalves(VF v) { return Splat(ToHalf(hn::GetLane(v))); }
#else
inline constexpr hn::Rebind<uint16_t, decltype(du)> du16;
inline constexpr hn::Rebind<hwy::float16_t, decltype(du)> df16;
HWY_INLINE VF Fma(VF a, VF b, VF c) { return hn::MulAdd(a, b, c); }
HWY_INLINE VF FromHalves(VU bits) { return hn::PromoteTo(df, hn::BitCast(df16, hn::TruncateTo(du16, bits))); }
HWY_INLINE VU ToHalves(VF v) { return hn::PromoteTo(du, hn::BitCast(du16, hn::DemoteTo(df16, v))); }
#endif

// From the nearest half, a step towards zero and then perhaps one away gives any other rounding.
HWY_INLINE VU ToHalves(VF v, Rounding rounding) {
  const VU nearest = ToHalves(v);
  if (rounding == Rounding::NearestEven) return nearest;
  const auto one_if = [](auto mask)
                          HWY_ATTR { return hn::IfThenElseZero(hn::RebindMask(du, mask), Splat(1)); };
  const VU truncated = hn::Sub(nearest, one_if(hn::Gt(hn::Abs(FromHalves(nearest)), hn::Abs(v))));
  if (rounding == Rounding::TowardZero) return truncated;
  const VF back = FromHalves(truncated);
  return hn::Add(truncated, one_if(rounding == Rounding::Up ? hn::Lt(back, v) : hn::Gt(back, v)));
}

// The whole products.
HWY_INLINE V64 WideProduct(VU a, VU b) {
#if HWY_TARGET == HWY_SCALAR
  return {hn::Mul(a, b), Splat(static_cast<uint32_t>(uint64_t{hn::GetLane(a)} * hn::GetLane(b) >> 32))};
#else
  const hn::Repartition<uint64_t, decltype(du)> wide;
  const auto odd = [&](VU x) HWY_ATTR { return AsBits(hn::ShiftRight<32>(hn::BitCast(wide, x))); };
  const VU evens = AsBits(hn::MulEven(a, b));
  const auto odds = hn::MulEven(odd(a), odd(b));
  return {hn::OddEven(AsBits(hn::ShiftLeft<32>(odds)), evens), hn::OddEven(AsBits(odds), odd(evens))};
#endif
}

// Makes denormals zeros of the same sign, unless `keep`.
HWY_INLINE VU Flush(VU bits, uint32_t exponent_mask, uint32_t sign, bool keep) {
  const VU left = Splat(keep ? ~0U : sign);
#if HWY_TARGET == HWY_AVX3
  // Two instructions, where the compiler makes four of the portable form.
  return {_mm512_mask_and_epi32(bits.raw, _mm512_testn_epi32_mask(bits.raw, Splat(exponent_mask).raw),
                                bits.raw, left.raw)};
#else
  const MU tiny = hn::Eq(hn::And(bits, Splat(exponent_mask)), hn::Zero(du));
  return hn::AndNot(hn::AndNot(left, hn::VecFromMask(du, tiny)), bits);
#endif
}

// The indices with which TableLookupBytes takes these halves.
template <class D>
HWY_INLINE auto HalfPicks(D d, std::array<uint16_t, hn::MaxLanes(D())> picks) {
#pragma GCC unroll 16
  for (uint16_t& pick : picks) pick = static_cast<uint16_t>(0x100 + 0x202 * pick);
  return hn::LoadU(d, picks.data());
}

// What a kernel's loop is compiled for. The first two round to nearest, and keep FP16 and FP64 denormals.
enum class Modes : uint8_t { KeepsDenormals, FlushesSingles, Any };

constexpr uint32_t BitsOfMode(Modes modes) {
  return modes == Modes::FlushesSingles ? FloatMode::kKeepInputsOther | FloatMode::kKeepOutputsOther
                                        : FloatMode::kKeepDenormals;
}

// Where a kernel is within its job. With kAnyOrder, the lanes of halves may be shuffled from load to store.
template <Modes kCompiledFor, bool kAllLanes, bool kAnyOrder>
struct Cursor {
  static constexpr Modes kModes = kCompiledFor;
  static constexpr bool kPlain = kModes != Modes::Any;

  const LaneJob job;  // A copy, which no store to the file can change.
  LaneState& state;
  uint32_t* file;
  FloatMode mode;
  std::array<uint32_t, 3> steps;
  uint32_t row = 0;
  uint32_t lane = 0;
  uint32_t exec = ~0U;
  uint32_t mask_result = 0;

  HWY_INLINE const uint32_t* Row(size_t input) const {
    return file + job.in[input].at + size_t{row} * steps[input];
  }
  HWY_INLINE VU Load(size_t input, uint32_t dword = 0) const {
    return hn::Load(du, Row(input) + ptrdiff_t{dword} * static_cast<int32_t>(job.in[input].high) + lane);
  }
  HWY_INLINE VU LoadHalf(size_t input) const { return hn::ShiftRightSame(Load(input), job.in[input].shift); }
  HWY_INLINE uint32_t* Out(uint32_t dword) const {
    return file + job.out + dword * kRegisterWords + size_t{row} * kRowLanes + lane;
  }
  HWY_INLINE void Store(VU value, uint32_t dword = 0) const {
    if constexpr (!kAllLanes) value = hn::IfThenElse(MaskOf(exec, lane), value, hn::Load(du, Out(dword)));
    hn::Store(value, du, Out(dword));
  }
  // The upper half of `value` must be zero.
  HWY_INLINE void StoreHalf(VU value) const {
    const VU kept = hn::And(hn::Load(du, Out(0)), Splat(0xffff0000U >> job.out_shift));
    Store(hn::Or(kept, hn::ShiftLeftSame(value, static_cast<int>(job.out_shift))));
  }

  // Halves as floats, with denormals kept and rounded to nearest.
#if HWY_TARGET == HWY_AVX2
  // AVX2 is slow to narrow and widen across the middle of a vector. Loading its upper part one half early
  // lets a blend gather all eight.
  HWY_INLINE VF LoadFloat16(size_t input) const {
    const auto* halves = reinterpret_cast<const uint16_t*>(Row(input) + lane) + job.in[input].shift / 16;
    const auto mixed = hn::OddEven(hn::LoadU(du16, halves + 7), hn::LoadU(du16, halves));
    const auto in_order = hn::TableLookupBytes(mixed, HalfPicks(du16, {0, 2, 4, 6, 1, 3, 5, 7}));
    return hn::PromoteTo(df, hn::BitCast(df16, kAnyOrder ? mixed : in_order));
  }
  HWY_INLINE void StoreFloat16(VF value) const {
    const hn::Repartition<uint16_t, decltype(du)> wide;
    const auto halves = hn::BitCast(du16, hn::DemoteTo(df16, value));
    const auto picks = kAnyOrder ? HalfPicks(wide, {0, 0, 2, 2, 4, 4, 6, 6, 1, 1, 3, 3, 5, 5, 7, 7})
                                 : HalfPicks(wide, {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7});
    const auto twice = hn::TableLookupBytes(hn::Combine(wide, halves, halves), picks);
    const auto replaced = hn::MaskFromVec(hn::BitCast(wide, Splat(0xffffU << job.out_shift)));
    Store(AsBits(hn::IfThenElse(replaced, twice, hn::BitCast(wide, hn::Load(du, Out(0))))));
  }
#else
  HWY_INLINE VF LoadFloat16(size_t input) const { return FromHalves(LoadHalf(input)); }
  HWY_INLINE void StoreFloat16(VF value) const { StoreHalf(ToHalves(value)); }
#endif
};

// Each type has: Scalar, what one lane is; Load and Store; and for floats, the bits of the mode that govern
// it.
struct Untyped {
  static constexpr uint32_t kModeBits = 0;
  static constexpr bool kIsFloat = false;  // Whether arithmetic on it can make a NaN or an infinity.
};

template <class T>
struct Dword : Untyped {
  using Scalar = T;
  static HWY_INLINE auto Load(const auto& at, size_t input) {
    return hn::BitCast(hn::ScalableTag<T>(), at.Load(input));
  }
  static HWY_INLINE void Store(auto& at, auto value) { at.Store(AsBits(value)); }
};
using U32 = Dword<uint32_t>;
using I32 = Dword<int32_t>;

struct U16 : Untyped {
  using Scalar = uint16_t;
  static HWY_INLINE VU Load(const auto& at, size_t input) {
    return hn::And(at.LoadHalf(input), Splat(0xffff));
  }
  static HWY_INLINE void Store(auto& at, auto value) { at.StoreHalf(hn::And(AsBits(value), Splat(0xffff))); }
};

struct I16 : U16 {
  using Scalar = int16_t;
  static HWY_INLINE VI Load(const auto& at, size_t input) {
    return hn::ShiftRight<16>(hn::ShiftLeft<16>(AsSigned(at.LoadHalf(input))));
  }
};

template <class T>
struct Qword : Untyped {
  using Scalar = T;
  static HWY_INLINE V64 Load(const auto& at, size_t input) { return {at.Load(input), at.Load(input, 1)}; }
  static HWY_INLINE void Store(auto& at, V64 value) {
    at.Store(value.low);
    at.Store(value.high, 1);
  }
};
using U64 = Qword<uint64_t>;
using I64 = Qword<int64_t>;

// The Bits types are floats as their bits: flushed as the mode says, but otherwise untouched.
struct F32Bits : Untyped {
  using Scalar = uint32_t;
  using Format = lane::Binary32;
  static constexpr uint32_t kModeBits =
      FloatMode::kRound32 | FloatMode::kKeepInputs32 | FloatMode::kKeepOutputs32;
  static HWY_INLINE VU Flushed(const auto& at, VU bits, uint32_t keep) {
    if (at.kModes == Modes::KeepsDenormals) return bits;
    return Flush(bits, Format::kInfinite, Format::kSign, !at.kPlain && at.mode.Has(keep));
  }
  static HWY_INLINE VU Load(const auto& at, size_t input) {
    return Flushed(at, at.Load(input), FloatMode::kKeepInputs32);
  }
  static HWY_INLINE void Store(auto& at, VU bits) { at.Store(Flushed(at, bits, FloatMode::kKeepOutputs32)); }
};

struct F16Bits : Untyped {
  using Scalar = uint32_t;
  using Format = lane::Binary16;
  static constexpr uint32_t kModeBits = FloatMode::kRoundOther | FloatMode::kKeepInputsOther |
                                        FloatMode::kKeepOutputsOther | FloatMode::kHalfSaturates;
  static HWY_INLINE VU Flushed(const auto& at, VU bits, uint32_t keep) {
    return at.kPlain ? bits : Flush(bits, Format::kInfinite, Format::kSign, at.mode.Has(keep));
  }
  static HWY_INLINE VU Load(const auto& at, size_t input) {
    return Flushed(at, U16::Load(at, input), FloatMode::kKeepInputsOther);
  }
  static HWY_INLINE void Store(auto& at, VU bits) {
    at.StoreHalf(Flushed(at, bits, FloatMode::kKeepOutputsOther));
  }
};

struct F64Bits : Untyped {
  using Scalar = uint64_t;
  using Format = lane::Binary64;
  static constexpr uint32_t kModeBits = F16Bits::kModeBits;
  static constexpr uint32_t kHighExponent = Format::kInfinite >> 32;
  static HWY_INLINE V64 Flushed(const auto& at, V64 bits, uint32_t keep) {
    if (at.kPlain || at.mode.Has(keep)) return bits;
    const MU tiny = hn::Eq(hn::And(bits.high, Splat(kHighExponent)), hn::Zero(du));
    return {hn::IfThenZeroElse(tiny, bits.low), Flush(bits.high, kHighExponent, 1U << 31, false)};
  }
  static HWY_INLINE V64 Load(const auto& at, size_t input) {
    return Flushed(at, U64::Load(at, input), FloatMode::kKeepInputsOther);
  }
  static HWY_INLINE void Store(auto& at, V64 bits) {
    U64::Store(at, Flushed(at, bits, FloatMode::kKeepOutputsOther));
  }
};

struct F32 : F32Bits {
  using Scalar = float;
  static constexpr bool kIsFloat = true;
  static constexpr float kLargest = std::numeric_limits<float>::max();
  static HWY_INLINE VF Load(const auto& at, size_t input) { return AsFloats(F32Bits::Load(at, input)); }
  static HWY_INLINE VF Rounded(FloatMode /*mode*/, VF value) { return value; }
  static HWY_INLINE void Store(auto& at, VF value) { F32Bits::Store(at, AsBits(value)); }
};

// Computed in FP32. That is wide enough for a second rounding to do no harm to a sum, product,
// quotient or root of halves, and under a directed mode the host rounds the same way.
struct F16 : F16Bits {
  using Scalar = float;
  static constexpr bool kIsFloat = true;
  static constexpr float kLargest = 65504;
  static HWY_INLINE VF Load(const auto& at, size_t input) {
    return at.kPlain ? at.LoadFloat16(input) : FromHalves(F16Bits::Load(at, input));
  }
  static HWY_INLINE VU Narrowed(FloatMode mode, VF value) {
    if (mode.Has(FloatMode::kHalfSaturates)) {
      const auto overflows = hn::And(hn::IsFinite(value), hn::Gt(hn::Abs(value), hn::Set(df, kLargest)));
      value = hn::IfThenElse(overflows, hn::CopySign(hn::Set(df, kLargest), value), value);
    }
    return ToHalves(value, mode.RoundOther());
  }
  static HWY_INLINE VF Rounded(FloatMode mode, VF value) { return FromHalves(Narrowed(mode, value)); }
  static HWY_INLINE void Store(auto& at, VF value) {
    if (at.kPlain) return at.StoreFloat16(value);
    F16Bits::Store(at, Narrowed(at.mode, value));
  }
};

struct F64 : F64Bits {
  using Scalar = double;
  static constexpr bool kIsFloat = true;
};

// One bit a lane. As a result it is the bits of this vector's lanes, and lanes that are off give zero.
struct LaneMask : Untyped {
  using Scalar = bool;
  static HWY_INLINE MU Load(const auto& at, size_t input) { return MaskOf(*at.Row(input), at.lane); }
  static HWY_INLINE void Store(auto& at, uint32_t bits) {
    at.mask_result |= (bits & LowBits(kWidth)) << at.lane;
  }
};

// A value and a lane mask, such as a sum and its carry.
template <class Value>
struct WithMask : Untyped {
  using First = Value;
  using Scalar = std::pair<typename Value::Scalar, bool>;
  static constexpr uint32_t kModeBits = Value::kModeBits;
  static HWY_INLINE void Store(auto& at, auto both) {
    Value::Store(at, both.first);
    LaneMask::Store(at, both.second);
  }
};

// Inputs that are the same for all lanes. They follow those from registers.
struct Parameter : Untyped {
  using Scalar = uint32_t;
  static HWY_INLINE uint32_t Load(const auto& at, size_t /*input*/) { return at.job.parameter; }
};

struct Mode : Untyped {
  using Scalar = FloatMode;
  static HWY_INLINE FloatMode Load(const auto& at, size_t /*input*/) {
    if (!at.kPlain) return at.mode;
    return {(at.mode.bits & (FloatMode::kIeee | FloatMode::kDx10Clamp)) | BitsOfMode(at.kModes)};
  }
};

}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
