#include "tests/conformance/reals.h"

#include <cmath>

namespace halfwave::conformance {

double FloatFormat::Value(uint64_t x) const {
  if (IsNan(x)) return NAN;
  const int exponent = Exponent(x);
  const uint64_t significand = (x & (LeastNormal() - 1)) | (exponent != 0 ? LeastNormal() : 0);
  const int scale = (exponent != 0 ? exponent : 1) - Bias() - static_cast<int>(fraction_bits);
  const double size = Magnitude(x) == Infinity() ? HUGE_VAL : ldexp(static_cast<double>(significand), scale);
  return (x & Sign()) != 0 ? -size : size;
}

uint64_t FloatFormat::Bits(double value) const {
  if (std::isnan(value)) return DefaultNan();
  const uint64_t sign = std::signbit(value) ? Sign() : 0;
  if (value == 0) return sign;
  if (std::isinf(value)) return sign | Infinity();
  const int exponent = std::max(ilogb(value), 1 - Bias());
  const auto significand =
      static_cast<uint64_t>(ldexp(fabs(value), static_cast<int>(fraction_bits) - exponent));
  return sign | ((static_cast<uint64_t>(exponent + Bias() - 1) << fraction_bits) + significand);
}

mpfr_rnd_t Mode::Rounding(FloatFormat format) const {
  constexpr mpfr_rnd_t kModes[] = {MPFR_RNDN, MPFR_RNDU, MPFR_RNDD, MPFR_RNDZ};
  return kModes[bits >> (format == kSingle ? 0 : 2) & 3];
}

Real::Real(double value, mpfr_prec_t precision) {
  mpfr_init2(value_, precision);
  mpfr_set_d(value_, value, MPFR_RNDN);
}

uint64_t Round(FloatFormat format, Mode mode, mpfr_rnd_t rounding, const Calculation& calculate) {
  Real result(0, format.fraction_bits + 1);
  mpfr_clear_overflow();
  const int ternary = calculate(result, rounding);

  const mpfr_exp_t least = mpfr_get_emin();
  const mpfr_exp_t most = mpfr_get_emax();
  mpfr_set_emin(2 - format.Bias() - static_cast<int>(format.fraction_bits));
  mpfr_set_emax(format.Bias() + 1);
  mpfr_subnormalize(result, mpfr_check_range(result, ternary, rounding), rounding);
  mpfr_set_emin(least);
  mpfr_set_emax(most);

  const bool overflowed = mpfr_overflow_p() != 0;
  const uint64_t bits = format.Bits(mpfr_get_d(result, MPFR_RNDN));
  if (overflowed && format == kHalf && mode.Has(Mode::kHalfOverflow))
    return (bits & format.Sign()) | (format.Infinity() - 1);
  return mode.KeepsDenormalResults(format) ? bits : format.Flushed(bits);
}

uint64_t Round(FloatFormat format, Mode mode, mpfr_rnd_t rounding, double value) {
  return Round(format, mode, rounding,
               [&](mpfr_ptr out, mpfr_rnd_t how) { return mpfr_set_d(out, value, how); });
}

}  // namespace halfwave::conformance
