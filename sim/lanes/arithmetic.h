#pragma once

// Arithmetic on one lane that more than one instruction needs. Nothing here calls the C library's
// transcendental functions, whose last bit depends on the host.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <limits>

#include "isa/bits.h"

namespace halfwave::lane {

template <std::integral To, std::integral From>
constexpr To Saturate(From value) {
  return static_cast<To>(
      std::clamp<From>(value, std::numeric_limits<To>::min(), std::numeric_limits<To>::max()));
}

// Truncates and saturates; a NaN gives zero.
template <std::integral To, std::floating_point From>
constexpr To ToInteger(From value) {
  constexpr To kMost = std::numeric_limits<To>::max();
  constexpr auto kLeast = static_cast<From>(std::numeric_limits<To>::min());
  constexpr From kAbove = static_cast<From>((kMost >> 1) + 1) * 2;
  const From inside = value > kLeast && value < kAbove ? value : value <= kLeast ? kLeast : 0;
  return value >= kAbove ? kMost : static_cast<To>(inside);
}

// To nearest even, whatever the host's rounding mode.
template <std::floating_point T>
T RoundEven(T x) {
  const T whole = std::trunc(x);
  const T rest = std::abs(x - whole);
  const bool odd = std::trunc(whole / 2) * 2 != whole;
  return rest > T{0.5} || (rest == T{0.5} && odd) ? whole + std::copysign(T{1}, x) : whole;
}

// `below_one` is the largest value of the result's format under 1.
template <std::floating_point T>
T Fract(T x, T below_one) {
  const T fraction = std::abs(x - std::floor(x));
  return fraction > below_one ? below_one : fraction;
}

template <std::integral To>
To Normalised(double value) {
  const double clamped = value > 1 ? 1 : value < -1 ? -1 : value;
  return ToInteger<To>(RoundEven(clamped * std::numeric_limits<To>::max()));
}

// Zero times anything is zero.
inline float LegacyFma(float a, float b, float c) { return a == 0 || b == 0 ? c + 0.0F : std::fma(a, b, c); }

template <size_t N>
constexpr double Polynomial(double x, const std::array<double, N>& coefficients) {
  double sum = coefficients[N - 1];
#pragma GCC unroll 16
  for (size_t i = 2; i <= N; ++i) sum = sum * x + coefficients[N - i];
  return sum;
}

// The Taylor coefficients scale^n / n! for n = first, first + step and so on, times sign^i.
template <size_t N>
constexpr std::array<double, N> Taylor(double scale, unsigned first, unsigned step, double sign) {
  std::array<double, N> coefficients{};
  double term = 1;
  for (unsigned n = 0, i = 0; i < N; term *= scale / ++n) {
    if (n != first + i * step) continue;
    coefficients[i++] = term;
    term *= sign;
  }
  return coefficients;
}

inline constexpr double kLn2 = 0.693147180559945309417;
inline constexpr double kTwoPi = 6.28318530717958647693;
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// These four are good to about 2^-50 for FP32 operands, and exact where the true result is a simple number.
inline double Exp2(double x) {
  constexpr auto kTerms = Taylor<13>(kLn2, 0, 1, 1);
  constexpr double kToInteger = 0x1.8p52;
  const double bounded = x > 200 ? 200 : x < -200 ? -200 : x;
  const double shifted = bounded + kToInteger;
  const double power = std::bit_cast<double>((std::bit_cast<uint64_t>(shifted) + 1023) << 52);
  return Polynomial(bounded - (shifted - kToInteger), kTerms) * power;
}

inline double Log2(double x) {
  constexpr auto kTerms = [] {
    std::array<double, 10> terms{};
    for (size_t i = 0; i < terms.size(); ++i) terms[i] = 2 / kLn2 / static_cast<double>(2 * i + 1);
    return terms;
  }();
  // Splits x into a power of two and a factor within sqrt(2) of 1.
  constexpr uint64_t kRootHalf = 0x3fe6a09e667f3bcd;
  const uint64_t bits = std::bit_cast<uint64_t>(x) - kRootHalf;
  const auto exponent = static_cast<int32_t>(static_cast<int64_t>(bits) >> 52);
  const double factor = std::bit_cast<double>((bits & LowBits<uint64_t>(52)) + kRootHalf);
  const double s = (factor - 1) / (factor + 1);
  const double result = exponent + s * Polynomial(s * s, kTerms);
  return x > 0 && x < kInfinity ? result : x == 0 ? -kInfinity : x > 0 ? x : kNan;
}

// For up to a quarter turn either way.
inline double SineNearZero(double turns) {
  constexpr auto kTerms = Taylor<11>(kTwoPi, 1, 2, -1);
  return turns * Polynomial(turns * turns, kTerms);
}

inline double SinTurns(double turns) {
  const double part = turns - RoundEven(turns);
  const double folded = std::abs(part) > 0.25 ? std::copysign(0.5, part) - part : part;
  return turns == 0 ? turns : SineNearZero(folded);
}

inline double CosTurns(double turns) { return SineNearZero(0.25 - std::abs(turns - RoundEven(turns))); }

// x * 2^exponent for FP32 operands: exact in a double, so that it rounds once on the way back.
inline float Ldexp(float x, int32_t exponent) {
  const auto biased = static_cast<uint64_t>(std::clamp(exponent, -400, 400) + 1023);
  return static_cast<float>(static_cast<double>(x) * std::bit_cast<double>(biased << 52));
}

template <std::floating_point T>
int BiasedExponent(T x) {
  if constexpr (sizeof(T) == 4) return static_cast<int>(std::bit_cast<uint32_t>(x) >> 23 & 0xff);
  if constexpr (sizeof(T) == 8) return static_cast<int>(std::bit_cast<uint64_t>(x) >> 52 & 0x7ff);
}

template <std::floating_point T>
std::pair<T, int32_t> Frexp(T x) {
  int exponent = 0;
  const T mantissa = std::isfinite(x) ? std::frexp(x, &exponent) : x;
  return {mantissa, exponent};
}

// A float format as bits, for what must tell signalling NaNs and signed zeros apart.
template <std::unsigned_integral Word, unsigned kBits, unsigned kFractionBits>
struct FloatBits {
  static constexpr Word kSign = Word{1} << (kBits - 1);
  static constexpr Word kSmallestNormal = Word{1} << kFractionBits;
  static constexpr Word kInfinite = kSign - kSmallestNormal;
  static constexpr Word kQuiet = kSmallestNormal / 2;

  static constexpr Word Magnitude(Word x) { return x & (kSign - 1); }
  static constexpr bool IsNan(Word x) { return Magnitude(x) > kInfinite; }
  static constexpr bool Signals(Word x) { return Magnitude(x) - kInfinite - 1 < kQuiet - 1; }
  static constexpr Word Rank(Word x) { return (x & kSign) != 0 ? kSign - 1 - Magnitude(x) : x | kSign; }

  // A number wins over a NaN, unless that signals in IEEE mode. -0 is below +0.
  static constexpr Word Pick(Word a, Word b, Word number, bool ieee) {
    const Word plain = IsNan(a) ? b : IsNan(b) ? a : number;
    const Word strict = Signals(a) ? a | kQuiet : Signals(b) ? b | kQuiet : plain;
    return ieee ? strict : plain;
  }
  static constexpr Word Min(Word a, Word b, bool ieee) { return Pick(a, b, Rank(a) < Rank(b) ? a : b, ieee); }
  static constexpr Word Max(Word a, Word b, bool ieee) { return Pick(a, b, Rank(a) > Rank(b) ? a : b, ieee); }
  static constexpr Word Median(Word a, Word b, Word c, bool ieee) {
    if (IsNan(a) || IsNan(b) || IsNan(c)) return Min(Min(a, b, ieee), c, ieee);
    // The manual drops the first source that equals the greatest, and to that test the zeros are equal.
    const Word most = Max(Max(a, b, false), c, false);
    const auto equals_most = [most](Word x) { return x == most || Magnitude(x | most) == 0; };
    return equals_most(a) ? Max(b, c, false) : Max(a, equals_most(b) ? c : b, false);
  }

  // The bit of v_cmp_class: the two NaNs, then from -infinity up to +infinity.
  static constexpr uint32_t Class(Word x) {
    const Word magnitude = Magnitude(x);
    const uint32_t size = magnitude == 0                ? 0
                          : magnitude < kSmallestNormal ? 1
                          : magnitude < kInfinite       ? 2
                                                        : 3;
    return Signals(x) ? 0 : IsNan(x) ? 1 : (x & kSign) != 0 ? 5 - size : 6 + size;
  }
};

using Binary16 = FloatBits<uint32_t, 16, 10>;
using Binary32 = FloatBits<uint32_t, 32, 23>;
using Binary64 = FloatBits<uint64_t, 64, 52>;

template <std::unsigned_integral T>
constexpr T ReverseBits(T x) {
  T mask = ~T{0};
  for (unsigned span = sizeof(T) * 4; span > 0; span /= 2) {
    mask ^= mask << span;
    x = (x >> span & mask) | (x << span & ~mask);
  }
  return x;
}

// These three give all ones if there is no such bit.
template <std::unsigned_integral T>
constexpr uint32_t LowestOne(T x) {
  return x == 0 ? ~0U : static_cast<uint32_t>(std::countr_zero(x));
}
template <std::unsigned_integral T>
constexpr uint32_t LeadingZeros(T x) {
  return x == 0 ? ~0U : static_cast<uint32_t>(std::countl_zero(x));
}
template <std::signed_integral T>
constexpr uint32_t LeadingSignBits(T x) {
  return LeadingZeros(static_cast<std::make_unsigned_t<T>>(x < 0 ? ~x : x));
}

// The sum of absolute differences of the fields of `kBits` bits. A mask skips those that are zero in `b`.
template <unsigned kBits, bool kMasked = false>
constexpr int64_t Sad(uint32_t a, uint32_t b) {
  uint32_t sum = 0;
  for (unsigned first = 0; first < 32; first += kBits) {
    const uint32_t x = BitField(a, first, kBits);
    const uint32_t y = BitField(b, first, kBits);
    sum += kMasked && y == 0 ? 0 : std::max(x, y) - std::min(x, y);
  }
  return sum;
}

}  // namespace halfwave::lane
