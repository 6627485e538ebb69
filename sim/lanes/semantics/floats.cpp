#include "sim/lanes/semantics/table.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/lanes/semantics/floats.cpp"
#include <hwy/foreach_target.h>
//
#include "sim/lanes/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace {

using enum rdna2::Op;
using rdna2::SemanticTable;

// An FP32 sum rounded again to FP16 can be wrong. Forcing its last bit to one when it is inexact
// ("round to odd") keeps enough for the second rounding. `error` is what the sum lost.
HWY_INLINE VF RoundedToOdd(VF sum, VF error) {
  const MU inexact = hn::RebindMask(du, hn::Gt(hn::Abs(error), hn::Zero(df)));
  const VU too_large = hn::ShiftRight<31>(hn::Xor(AsBits(sum), AsBits(error)));
  return AsFloats(hn::IfThenElse(inexact, hn::Or(hn::Sub(AsBits(sum), too_large), Splat(1)), AsBits(sum)));
}

template <class T>
HWY_INLINE T SumError(T a, T b, T sum) {
  const T b_part = sum - a;
  return (a - (sum - b_part)) + (b - b_part);
}

// A second rounding can only go wrong from the very middle between two halves, which ends in twelve zeros.
HWY_INLINE bool MayBeTies(VF sums) {
  return !hn::AllFalse(du, hn::Eq(hn::And(AsBits(sums), Splat(0xfff)), hn::Zero(du)));
}

#if HWY_TARGET == HWY_AVX3
// Of the two neighbours of an inexact result, one is odd.
HWY_INLINE VF FmaToOdd(VF a, VF b, VF c) {
  const VF below = {_mm512_fmadd_round_ps(a.raw, b.raw, c.raw, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC)};
  const VF above = {_mm512_fmadd_round_ps(a.raw, b.raw, c.raw, _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC)};
  return hn::IfThenElse(hn::RebindMask(df, hn::TestBit(AsBits(below), Splat(1))), below, above);
}
#else
// Away from a tie, the nearest sum gives the same half. The product must be exact, as that of two halves is.
HWY_INLINE VF FmaToOdd(VF a, VF b, VF c) {
  const VF product = hn::Mul(a, b);
  const VF sum = hn::Add(product, c);
  if (HWY_LIKELY(!MayBeTies(sum))) return sum;
  return RoundedToOdd(sum, SumError(product, c, sum));
}
#endif

// A directed rounding may be applied twice.
HWY_INLINE VF HalfFma(VF a, VF b, VF c, FloatMode mode) {
  return mode.RoundOther() == Rounding::NearestEven ? FmaToOdd(a, b, c) : hn::Add(hn::Mul(a, b), c);
}

HWY_INLINE VF SingleFmaForHalf(VF a, VF b, VF c, FloatMode mode) {
  const VF sum = Fma(a, b, c);
  if (mode.RoundOther() != Rounding::NearestEven) return sum;
  if (HWY_TARGET == HWY_AVX3) return hn::IfThenElse(hn::IsFinite(sum), FmaToOdd(a, b, c), sum);
  if (HWY_LIKELY(!MayBeTies(sum))) return sum;
  // Scaled up, so that no error is lost to underflow: only its sign counts.
  const auto error = [](float x, float y, float z, float rounded) {
    const double product = static_cast<double>(x) * y;
    const double wide = product + z;
    return ((wide - rounded) + SumError<double>(product, z, wide)) * 0x1p200;
  };
  const VF lost = detail::LaneByLane<decltype(error), F32, F32, F32, F32, F32>{}(a, b, c, sum);
  return hn::IfThenElse(hn::IsFinite(sum), RoundedToOdd(sum, lost), sum);
}

void BindArithmetic(SemanticTable& t) {
  const auto add = [](VF a, VF b) HWY_ATTR { return hn::Add(a, b); };
  const auto sub = [](VF a, VF b) HWY_ATTR { return hn::Sub(a, b); };
  const auto mul = [](VF a, VF b) HWY_ATTR { return hn::Mul(a, b); };
  t.Bind({v_add_f32}, HotVectors<F32, F32, F32>(add));
  t.Bind({v_sub_f32}, HotVectors<F32, F32, F32>(sub));
  t.Bind({v_mul_f32}, HotVectors<F32, F32, F32>(mul));
  const auto fma = [](VF a, VF b, VF c) HWY_ATTR { return Fma(a, b, c); };
  t.Bind({v_fma_f32, v_fmac_f32, v_fmamk_f32, v_fmaak_f32, v_fma_mix_f32},
         HotVectors<F32, F32, F32, F32>(fma));
  t.fma_chain = ChainOf(fma);
  t.Bind({v_add_f16, v_sub_f16, v_pk_add_f16}, HotVectors<F16, F16, F16>(add));
  t.Bind({v_mul_f16, v_pk_mul_f16}, HotVectors<F16, F16, F16>(mul));
  t.Bind({v_fma_f16, v_fmac_f16, v_fmamk_f16, v_fmaak_f16, v_pk_fma_f16, v_pk_fmac_f16},
         HotVectors<F16, F16, F16, F16, Mode>([](VF a, VF b, VF c, FloatMode mode)
                                                  HWY_ATTR { return HalfFma(a, b, c, mode); }));
  t.Bind({v_fma_mixlo_f16, v_fma_mixhi_f16},
         Vectors<F16, F32, F32, F32, Mode>([](VF a, VF b, VF c, FloatMode mode)
                                               HWY_ATTR { return SingleFmaForHalf(a, b, c, mode); }));
  t.Reverse(v_subrev_f32, v_sub_f32);
  t.Reverse(v_subrev_f16, v_sub_f16);

  t.Bind({v_mul_legacy_f32},
         Each<F32, F32, F32>([](float a, float b) { return a == 0 || b == 0 ? 0 : a * b; }));
  t.Bind({v_fma_legacy_f32, v_fmac_legacy_f32},
         Each<F32, F32, F32, F32>([](float a, float b, float c) { return lane::LegacyFma(a, b, c); }));
  t.Bind({v_add_f64}, Each<F64, F64, F64>([](double a, double b) { return a + b; }));
  t.Bind({v_mul_f64}, Each<F64, F64, F64>([](double a, double b) { return a * b; }));
  t.Bind({v_fma_f64},
         Each<F64, F64, F64, F64>([](double a, double b, double c) { return std::fma(a, b, c); }));
  t.Bind({v_ldexp_f32}, Each<F32, F32, I32>([](float x, int32_t n) { return lane::Ldexp(x, n); }));
  t.Bind({v_ldexp_f16}, Each<F16, F16, I16>([](float x, int16_t n) {
           return lane::Ldexp(x, std::clamp<int32_t>(n, -64, 64));
         }));
  // The products are exact. They are added first, as in the RDNA3 manual; the RDNA2 manual gives no order.
  t.Bind({v_dot2_f32_f16, v_dot2c_f32_f16},
         Vectors<F32, U32, U32, F32, Mode>([](VU a, VU b, VF c, FloatMode mode) HWY_ATTR {
           const auto half = [&](VU bits) HWY_ATTR {
             return FromHalves(Flush(bits, F16::Format::kInfinite, F16::Format::kSign,
                                     mode.Has(FloatMode::kKeepInputsOther)));
           };
           const VF upper = hn::Mul(half(hn::ShiftRight<16>(a)), half(hn::ShiftRight<16>(b)));
           return hn::Add(hn::Add(hn::Mul(half(a), half(b)), upper), c);
         }));
}

// Without NaNs, FP32 numbers are in the order of their bits as integers, or the reverse if both are negative.
template <class Bits, bool kMax>
LaneKernel Extreme() {
  return Vectors<Bits, Bits, Bits, Mode>([](auto a, auto b, FloatMode mode) HWY_ATTR {
    if constexpr (std::is_same_v<Bits, F32Bits> && kWidth > 1) {
      if (HWY_LIKELY(hn::AllFalse(df, hn::IsNaN(AsFloats(a) + AsFloats(b))))) {
        const VI most = hn::Max(AsSigned(a), AsSigned(b));
        const VI least = hn::Min(AsSigned(a), AsSigned(b));
        return AsBits(hn::IfThenElse(hn::Lt(most, hn::Zero(di)), kMax ? least : most, kMax ? most : least));
      }
    }
    const auto each = [](auto x, auto y, FloatMode m) {
      return (kMax ? Bits::Format::Max : Bits::Format::Min)(x, y, m.Has(FloatMode::kIeee));
    };
    return detail::LaneByLane<decltype(each), Bits, Bits, Bits, Mode>{}(a, b, mode);
  });
}

template <class Bits>
void BindMinMax(SemanticTable& t, std::initializer_list<rdna2::Op> min,
                std::initializer_list<rdna2::Op> max) {
  t.Bind(min, Extreme<Bits, false>());
  t.Bind(max, Extreme<Bits, true>());
}

template <class Bits>
void BindThreeWay(SemanticTable& t, rdna2::Op min, rdna2::Op max, rdna2::Op median) {
  using Format = typename Bits::Format;
  t.Bind({min}, Each<Bits, Bits, Bits, Bits, Mode>([](auto a, auto b, auto c, FloatMode m) {
           return Format::Min(Format::Min(a, b, m.Has(FloatMode::kIeee)), c, m.Has(FloatMode::kIeee));
         }));
  t.Bind({max}, Each<Bits, Bits, Bits, Bits, Mode>([](auto a, auto b, auto c, FloatMode m) {
           return Format::Max(Format::Max(a, b, m.Has(FloatMode::kIeee)), c, m.Has(FloatMode::kIeee));
         }));
  t.Bind({median}, Each<Bits, Bits, Bits, Bits, Mode>([](auto a, auto b, auto c, FloatMode m) {
           return Format::Median(a, b, c, m.Has(FloatMode::kIeee));
         }));
}

template <class T>
void BindRounding(SemanticTable& t, std::array<rdna2::Op, 5> ops) {
  using Scalar = typename T::Scalar;
  t.Bind({ops[0]}, Each<T, T>([](Scalar x) { return std::trunc(x); }));
  t.Bind({ops[1]}, Each<T, T>([](Scalar x) { return std::ceil(x); }));
  t.Bind({ops[2]}, Each<T, T>([](Scalar x) { return std::floor(x); }));
  t.Bind({ops[3]}, Each<T, T>([](Scalar x) { return lane::RoundEven(x); }));
  t.Bind({ops[4]}, Each<T, T>([](Scalar x) {
           return lane::Fract(x, 1 - (std::is_same_v<T, F16> ? Scalar{0x1p-11F}
                                                             : std::numeric_limits<Scalar>::epsilon() / 2));
         }));
  // The compiler's own rounding functions assume that the host rounds to nearest.
  for (size_t i = 0; i < 4; ++i) t.ops[ops[i]].mode_clear = FloatMode::kRound32 | FloatMode::kRoundOther;
}

// The hardware's are approximations within an ulp. These round the true value to nearest, in any mode.
template <class Function>
void BindTranscendental(SemanticTable& t, std::initializer_list<rdna2::Op> single, rdna2::Op half,
                        uint32_t flushes, Function /*function*/) {
  t.Bind(single, {.kernel = Each<F32, F32>(Function{}), .mode_clear = FloatMode::kRound32 | flushes});
  t.Bind({half},
         {.kernel = Vectors<F16, F16>([](VF x) HWY_ATTR {
            const auto parts = [](float value) {
              // An overflow must stay finite here, for FP16_OVFL to tell it from a true infinity.
              const double wide = Function{}(value);
              const double exact = value > 0 && value < lane::kInfinity ? std::min(wide, 0x1p100) : wide;
              const auto rounded = static_cast<float>(exact);
              const auto lost = static_cast<float>(exact - rounded);
              return uint64_t{std::bit_cast<uint32_t>(lost)} << 32 | std::bit_cast<uint32_t>(rounded);
            };
            const V64 both = detail::LaneByLane<decltype(parts), U64, F32>{}(x);
            const VF rounded = AsFloats(both.low);
            return hn::IfThenElse(hn::IsFinite(rounded), RoundedToOdd(rounded, AsFloats(both.high)), rounded);
          }),
          .mode_clear = FloatMode::kRoundOther});
}

void BindTranscendentals(SemanticTable& t) {
  constexpr uint32_t kFlushes = FloatMode::kKeepInputs32 | FloatMode::kKeepOutputs32;
  const auto rcp = [](auto x) { return 1 / x; };
  const auto sqrt = [](auto x) { return std::sqrt(x); };
  const auto rsq = [](double x) { return 1 / std::sqrt(x); };
  BindTranscendental(t, {v_rcp_f32, v_rcp_iflag_f32}, v_rcp_f16, kFlushes, rcp);
  BindTranscendental(t, {v_sqrt_f32}, v_sqrt_f16, kFlushes, sqrt);
  BindTranscendental(t, {v_rsq_f32}, v_rsq_f16, kFlushes, rsq);
  BindTranscendental(t, {v_exp_f32}, v_exp_f16, kFlushes, [](double x) { return lane::Exp2(x); });
  BindTranscendental(t, {v_log_f32}, v_log_f16, kFlushes, [](double x) { return lane::Log2(x); });
  BindTranscendental(t, {v_sin_f32}, v_sin_f16, 0, [](double x) { return lane::SinTurns(x); });
  BindTranscendental(t, {v_cos_f32}, v_cos_f16, 0, [](double x) { return lane::CosTurns(x); });
  t.Bind({v_rcp_f64}, {.kernel = Each<F64, F64>(rcp), .mode_clear = FloatMode::kRoundOther});
  t.Bind({v_sqrt_f64}, {.kernel = Each<F64, F64>(sqrt), .mode_clear = FloatMode::kRoundOther});
  t.Bind({v_rsq_f64}, {.kernel = Each<F64, F64>(rsq), .mode_clear = FloatMode::kRoundOther});
}

// The multiplier is off in IEEE mode and where result denormals are kept.
template <class T>
LaneKernel OutputModifiers() {
  return Vectors<T, T, Mode, Parameter>([](auto value, FloatMode mode, uint32_t modifiers) HWY_ATTR {
    using Scalar = typename T::Scalar;
    const auto scale = [](Scalar x, uint32_t omod) {
      constexpr Scalar kSmallest =
          std::is_same_v<T, F16> ? Scalar{0x1p-14F} : std::numeric_limits<Scalar>::min();
      const Scalar scaled = x * (omod == 3 ? Scalar{0.5} : static_cast<Scalar>(1 << omod));
      return std::abs(scaled) < kSmallest ? 0 : scaled;
    };
    const auto clamp_to_number = [](Scalar x) { return x > 1 ? 1 : x > 0 ? x : 0; };
    const auto clamp = [](Scalar x) { return x > 1 ? 1 : x <= 0 ? 0 : x; };
    constexpr uint32_t kKeeps =
        std::is_same_v<T, F32> ? FloatMode::kKeepOutputs32 : FloatMode::kKeepOutputsOther;
    const uint32_t obstacles =
        FloatMode::kIeee | ((modifiers & rdna2::kScalesInAnyDenormalMode) != 0 ? 0 : kKeeps);
    if ((modifiers & 3) != 0 && !mode.Has(obstacles))
      value = detail::LaneByLane<decltype(scale), T, T, Parameter>{}(value, modifiers & 3);
    if ((modifiers & rdna2::kClampResult) == 0) return value;
    return mode.Has(FloatMode::kDx10Clamp) ? detail::LaneByLane<decltype(clamp_to_number), T, T>{}(value)
                                           : detail::LaneByLane<decltype(clamp), T, T>{}(value);
  });
}

}  // namespace

void Rdna2Floats(SemanticTable& t) {
  BindArithmetic(t);
  BindMinMax<F32Bits>(t, {v_min_f32}, {v_max_f32});
  BindMinMax<F16Bits>(t, {v_min_f16, v_pk_min_f16}, {v_max_f16, v_pk_max_f16});
  BindMinMax<F64Bits>(t, {v_min_f64}, {v_max_f64});
  BindThreeWay<F32Bits>(t, v_min3_f32, v_max3_f32, v_med3_f32);
  BindThreeWay<F16Bits>(t, v_min3_f16, v_max3_f16, v_med3_f16);
  BindRounding<F32>(t, {v_trunc_f32, v_ceil_f32, v_floor_f32, v_rndne_f32, v_fract_f32});
  BindRounding<F16>(t, {v_trunc_f16, v_ceil_f16, v_floor_f16, v_rndne_f16, v_fract_f16});
  BindRounding<F64>(t, {v_trunc_f64, v_ceil_f64, v_floor_f64, v_rndne_f64, v_fract_f64});
  BindTranscendentals(t);
  t.modifiers.output_f16 = OutputModifiers<F16>();
  t.modifiers.output_f32 = OutputModifiers<F32>();
  t.modifiers.output_f64 = OutputModifiers<F64>();
}

}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "sim/lanes/targets.h"

namespace halfwave {
void rdna2::BindFloats(SemanticTable& table) { HALFWAVE_ON_TARGET(Rdna2Floats)(table); }
}  // namespace halfwave
#endif
