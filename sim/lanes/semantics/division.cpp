#include "sim/lanes/semantics/table.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/lanes/semantics/division.cpp"
#include <hwy/foreach_target.h>
//
#include "sim/lanes/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace {

using enum rdna2::Op;
using lane::BiasedExponent;
using rdna2::SemanticTable;

// The steps of IEEE division. The manual's pseudocode scales by amounts that do not undo each other;
// these do, and the tests hold whole sequences to IEEE division.
template <class T>
struct Division {
  static constexpr int kScale = sizeof(T) == 4 ? 64 : 128;
  static constexpr int kHugeRatio = sizeof(T) == 4 ? 96 : 768;
  static constexpr int kTinyExponent = sizeof(T) == 4 ? 23 : 53;
  static constexpr T kSmallest = std::numeric_limits<T>::min();

  static std::pair<T, bool> Scale(T x, T denominator, T numerator) {
    if (numerator == 0 || denominator == 0) return {-std::numeric_limits<T>::quiet_NaN(), false};
    const auto only = [&](T which, int scale) {
      return std::pair(x == which ? std::ldexp(x, scale) : x, true);
    };
    if (BiasedExponent(numerator) - BiasedExponent(denominator) >= kHugeRatio)
      return only(denominator, kScale);
    if (std::abs(denominator) < kSmallest) return {std::ldexp(x, kScale), false};
    const bool tiny_quotient = std::abs(numerator / denominator) < kSmallest;
    if (std::abs(1 / denominator) < kSmallest) {
      return tiny_quotient ? only(denominator, -kScale) : std::pair(std::ldexp(x, -kScale), false);
    }
    if (tiny_quotient) return only(numerator, kScale);
    return {BiasedExponent(numerator) <= kTinyExponent ? std::ldexp(x, kScale) : x, false};
  }

  static T Fmas(T a, T b, T c, bool scaled) {
    const T sum = std::fma(a, b, c);
    if (!scaled) return sum;
    if (std::abs(c) >= 2) return std::ldexp(sum, kScale);
    const T down = std::ldexp(T{1}, -kScale);
    // Beside a product this large the addend only breaks ties, so it needs no scaling.
    if (std::abs(sum) >= std::numeric_limits<T>::max())
      return std::abs(a) > std::abs(b) ? std::fma(a * down, b, c) : std::fma(a, b * down, c);
    // A denormal result rounds a second time. Where that would be a tie, what the sum lost decides.
    const T lost = std::fma(a, b, c - sum);
    const bool tie = 2 * std::abs(sum * down / down - sum) == std::numeric_limits<T>::denorm_min() / down;
    return (tie && lost != 0 ? std::nextafter(sum, std::copysign(std::numeric_limits<T>::max(), lost))
                             : sum) *
           down;
  }

  static T Fixup(T quotient, T denominator, T numerator) {
    const T sign = std::signbit(denominator) != std::signbit(numerator) ? -1 : 1;
    const bool ordinary =
        std::isfinite(denominator) && std::isfinite(numerator) && denominator != 0 && numerator != 0;
    // For zeros, infinities and NaNs the host's division follows the manual's table; it also stands
    // in where the scaled sequence overflowed or underflowed.
    const int least = std::numeric_limits<T>::min_exponent - std::numeric_limits<T>::digits - 1;
    const bool vanishes = BiasedExponent(numerator) - BiasedExponent(denominator) < least;
    if (!ordinary || vanishes) return numerator / denominator;
    return std::copysign(quotient, sign);
  }
};

// A NaN quotient of ordinary operands means that the scaled sequence overflowed. FP16 has no such sequence.
template <class T>
struct Quotient : T {
  static constexpr bool kIsFloat = std::is_same_v<T, F16>;
};

// With such operands no step has anything to scale or to mend.
HWY_INLINE bool AreModerate(VF denominator, VF numerator) {
  const auto moderate = [](VF x) HWY_ATTR {
    return hn::And(hn::Ge(hn::Abs(x), hn::Set(df, 0x1p-40F)), hn::Le(hn::Abs(x), hn::Set(df, 0x1p40F)));
  };
  return hn::AllTrue(df, hn::And(moderate(denominator), moderate(numerator)));
}

// The portable target, which the others are tested against, takes no short cut.
template <class T>
constexpr bool kHasShortCuts = std::is_same_v<T, F32> && kWidth > 1;

template <class T>
void BindFixup(SemanticTable& t, rdna2::Op op) {
  // Reversed, so that the numerator's NaN is the one that survives.
  t.Bind({op}, Vectors<T, T, T, Quotient<T>>([](auto n, auto d, auto q) HWY_ATTR {
           if constexpr (kHasShortCuts<T>) {
             if (AreModerate(d, n) && hn::AllFalse(df, hn::IsNaN(q))) return hn::CopySign(q, hn::Xor(d, n));
           }
           const auto each = [](auto numerator, auto denominator, auto quotient) {
             if (!Quotient<T>::kIsFloat && std::isnan(quotient))
               quotient = std::numeric_limits<decltype(quotient)>::infinity();
             return Division<typename T::Scalar>::Fixup(quotient, denominator, numerator);
           };
           return detail::LaneByLane<decltype(each), T, T, T, T>{}(n, d, q);
         }));
  t.ops[op].reversed = true;
}

// A fourth input, for which a job has no room: the parameter holds its position.
struct Vcc : LaneMask {
  static HWY_INLINE MU Load(const auto& at, size_t /*input*/) {
    return MaskOf(at.file[at.job.parameter + at.row], at.lane);
  }
};

template <class T>
void BindSteps(SemanticTable& t, rdna2::Op scale, rdna2::Op fmas, uint32_t keep_inputs) {
  using Steps = Division<typename T::Scalar>;
  t.Bind({scale}, Vectors<WithMask<T>, T, T, T>([](auto value, auto denominator, auto numerator) HWY_ATTR {
           if constexpr (kHasShortCuts<T>) {
             if (AreModerate(denominator, numerator)) return std::pair(value, 0U);
           }
           const auto each = [](auto x, auto d, auto n) { return Steps::Scale(x, d, n); };
           return detail::LaneByLane<decltype(each), WithMask<T>, T, T, T>{}(value, denominator, numerator);
         }));
  const LaneKernel kernel = Vectors<T, T, T, T, Vcc>([](auto x, auto y, auto z, MU scaled_lanes) HWY_ATTR {
    if constexpr (kHasShortCuts<T>) {
      if (hn::AllFalse(du, scaled_lanes)) return Fma(x, y, z);
    }
    const auto each = [](auto a, auto b, auto c, bool scaled) { return Steps::Fmas(a, b, c, scaled); };
    return detail::LaneByLane<decltype(each), T, T, T, T, Vcc>{}(x, y, z, scaled_lanes);
  });
  t.Bind({fmas}, {.kernel = kernel, .mode_set = keep_inputs});
}

}  // namespace

void Rdna2Division(SemanticTable& t) {
  BindSteps<F32>(t, v_div_scale_f32, v_div_fmas_f32, FloatMode::kKeepInputs32);
  BindSteps<F64>(t, v_div_scale_f64, v_div_fmas_f64, FloatMode::kKeepInputsOther);
  BindFixup<F16>(t, v_div_fixup_f16);
  BindFixup<F32>(t, v_div_fixup_f32);
  BindFixup<F64>(t, v_div_fixup_f64);
}

}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "sim/lanes/targets.h"

namespace halfwave {
void rdna2::BindDivision(SemanticTable& table) { HALFWAVE_ON_TARGET(Rdna2Division)(table); }
}  // namespace halfwave
#endif
