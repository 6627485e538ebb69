#include <algorithm>
#include <cmath>
#include <optional>

#include "tests/conformance/lane_reference.h"

namespace halfwave::conformance {
namespace {

// The first NaN among `count` sources, quieted, with the top of its payload.
std::optional<uint64_t> NanSource(const Lane& l, unsigned count) {
  const FloatFormat to = l.Result();
  for (unsigned i = 0; i < count; ++i) {
    const FloatFormat from = l.Format(i);
    const auto bits = static_cast<uint64_t>(l.U(i));
    if (!from.IsNan(bits)) continue;
    const uint64_t payload = bits << (64 - from.fraction_bits) >> (64 - to.fraction_bits);
    return ((bits & from.Sign()) != 0 ? to.Sign() : 0) | to.Infinity() | to.QuietBit() | payload;
  }
  return std::nullopt;
}

uint64_t Calculate(const Lane& l, unsigned sources, const Calculation& calculate) {
  if (const auto nan = NanSource(l, sources)) return *nan;
  return Round(l.Result(), l.mode, l.mode.Rounding(l.Result()), calculate);
}

uint64_t Rounded(const Lane& l, unsigned sources, double value) {
  return Calculate(l, sources, [&](mpfr_ptr out, mpfr_rnd_t how) { return mpfr_set_d(out, value, how); });
}

LaneFunction Binary(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [function](Lane& l) {
    return Calculate(
        l, 2, [&](mpfr_ptr out, mpfr_rnd_t how) { return function(out, Real(l.F(0)), Real(l.F(1)), how); });
  };
}

uint64_t ScaledFma(const Lane& l, int scale) {
  return Calculate(l, 3, [&](mpfr_ptr out, mpfr_rnd_t how) {
    const int ternary = mpfr_fma(out, Real(l.F(0)), Real(l.F(1)), Real(l.F(2)), how);
    mpfr_mul_2si(out, out, scale, how);
    return ternary;
  });
}

// DX9: zero times anything is +0.
Lane Legacy(Lane l) {
  if (l.F(0) == 0 || l.F(1) == 0) l.source[0] = l.source[1] = 0;
  return l;
}

// The true value rounded to nearest, whatever the mode.
LaneFunction Transcendental(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t),
                            uint32_t ignored_mode = 0x30) {
  return [=](Lane l) {
    l.mode.bits &= ~(0xf | ignored_mode);
    return Calculate(l, 1, [&](mpfr_ptr out, mpfr_rnd_t how) { return function(out, Real(l.F(0)), how); });
  };
}

int Reciprocal(mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t how) { return mpfr_ui_div(out, 1, x, how); }
int ReciprocalRoot(mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t how) {
  return mpfr_zero_p(x) ? Reciprocal(out, x, how) : mpfr_rec_sqrt(out, x, how);
}
int Sine(mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t how) {
  const int ternary = mpfr_sinu(out, x, 1, how);
  // The manual's examples have +0 at whole negative turns.
  if (mpfr_zero_p(out) && !mpfr_zero_p(x)) mpfr_set_zero(out, 1);
  return ternary;
}
int Cosine(mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t how) { return mpfr_cosu(out, x, 1, how); }

enum class Pick : uint8_t { Least, Greatest };

uint64_t Extreme(const Lane& l, Pick pick, uint64_t a, uint64_t b) {
  const FloatFormat format = l.Result();
  if (l.mode.Has(Mode::kIeee) && format.IsSignalling(a)) return a | format.QuietBit();
  if (l.mode.Has(Mode::kIeee) && format.IsSignalling(b)) return b | format.QuietBit();
  if (format.IsNan(a)) return b;
  if (format.IsNan(b)) return a;
  const bool less = format.Value(a) < format.Value(b) || (a == format.Sign() && b == 0);
  return less == (pick == Pick::Least) ? a : b;
}

uint64_t ExtremeOf(const Lane& l, Pick pick, unsigned count) {
  uint64_t result = l.FloatBits(0);
  for (unsigned i = 1; i < count; ++i) result = Extreme(l, pick, result, l.FloatBits(i));
  return result;
}

uint64_t FlushResult(const Lane& l, uint64_t bits) {
  return l.mode.KeepsDenormalResults(l.Result()) ? bits : l.Result().Flushed(bits);
}

uint64_t Median(const Lane& l) {
  if (NanSource(l, 3)) return ExtremeOf(l, Pick::Least, 3);
  const double greatest = l.Result().Value(ExtremeOf(l, Pick::Greatest, 3));
  return Extreme(l, Pick::Greatest, l.FloatBits(greatest == l.F(0) ? 1 : 0),
                 l.FloatBits(greatest == l.F(0) || greatest == l.F(1) ? 2 : 1));
}

uint64_t Fraction(const Lane& l) {
  const uint64_t bits = Calculate(l, 1, [&](mpfr_ptr out, mpfr_rnd_t how) {
    return mpfr_sub(out, Real(l.F(0)), Real(floor(l.F(0))), how);
  });
  return bits == l.Result().Sign() ? 0 : bits == l.Result().Bits(1) ? bits - 1 : bits;
}

Wide ToInteger(double whole, Wide least, Wide most) {
  if (std::isnan(whole)) return 0;
  return static_cast<Wide>(std::clamp(whole, static_cast<double>(least), static_cast<double>(most)));
}

Wide ToSigned(const Lane& l, double whole) {
  return ToInteger(whole, -(Wide{1} << (l.result_width - 1)), Unsigned(-1, l.result_width - 1));
}

Wide Snorm(double x) { return Unsigned(ToInteger(nearbyint(x * 32767), -32767, 32767), 16); }
Wide Unorm(double x) { return ToInteger(nearbyint(x * 65535), 0, 65535); }

// One source of an operation that packs two FP16 results.
Lane HalfOf(Lane l, unsigned source) {
  l.source[0] = l.source[source];
  l.result_width = 16;
  return l;
}

// The axis of the largest magnitude, with the later one winning a tie.
unsigned MajorAxis(const Lane& l) {
  if (fabs(l.F(2)) >= fabs(l.F(0)) && fabs(l.F(2)) >= fabs(l.F(1))) return 2;
  return fabs(l.F(1)) >= fabs(l.F(0)) ? 1 : 0;
}

uint64_t CubeCoordinate(const Lane& l, unsigned axis, bool negated) {
  return FlushResult(l, l.FloatBits(axis)) ^ (negated ? kSingle.Sign() : 0);
}

uint64_t DivideFixup(const Lane& l) {
  const FloatFormat format = l.Result();
  const uint64_t denominator = l.FloatBits(1);
  const uint64_t numerator = l.FloatBits(2);
  const uint64_t sign = (denominator ^ numerator) & format.Sign();
  if (format.IsNan(numerator)) return numerator | format.QuietBit();
  if (format.IsNan(denominator)) return denominator | format.QuietBit();
  if (l.F(1) == 0 || l.F(2) == 0 || std::isinf(l.F(1)) || std::isinf(l.F(2)))
    return format.Bits(l.F(2) / l.F(1));

  const int apart = format.Exponent(numerator) - format.Exponent(denominator);
  if (format != kHalf && apart < (format == kSingle ? -150 : -1075)) {
    return Calculate(l, 0, [&](mpfr_ptr out, mpfr_rnd_t how) {
      return mpfr_set_si_2exp(out, sign != 0 ? -1 : 1, -2000, how);
    });
  }
  if (format.IsNan(l.FloatBits(0)))
    return format == kHalf ? l.FloatBits(0) | format.QuietBit() : sign | format.Infinity();
  return FlushResult(l, sign | format.Magnitude(l.FloatBits(0)));
}

uint64_t DivideScale(Lane& l) {
  const FloatFormat format = l.Result();
  const double denominator = l.F(1);
  const double numerator = l.F(2);
  if (numerator == 0 || denominator == 0) return format.DefaultNan();
  const int step = format == kSingle ? 64 : 128;
  const long double least = format.Value(format.LeastNormal());
  const bool huge = fabsl(1.0L / denominator) < least;
  const bool tiny_quotient = fabsl(static_cast<long double>(numerator) / denominator) < least;
  const int numerator_exponent = format.Exponent(l.FloatBits(2));
  const bool tiny_numerator = numerator_exponent <= (format == kSingle ? 23 : 53);
  int scale = 0;
  if (numerator_exponent - format.Exponent(l.FloatBits(1)) >= (format == kSingle ? 96 : 768)) {
    l.mask_out = true;
    scale = l.F(0) == denominator ? step : 0;
  } else if (fabsl(denominator) < least || (tiny_numerator && !huge && !tiny_quotient)) {
    scale = step;
  } else if (huge) {
    l.mask_out = tiny_quotient;
    scale = !tiny_quotient || l.F(0) == denominator ? -step : 0;
  } else if (tiny_quotient) {
    l.mask_out = true;
    scale = l.F(0) == numerator ? step : 0;
  }
  if (scale == 0) return FlushResult(l, l.FloatBits(0));
  l.mode.bits &= ~0xfU;
  return Calculate(l, 1,
                   [&](mpfr_ptr out, mpfr_rnd_t how) { return mpfr_mul_2si(out, Real(l.F(0)), scale, how); });
}

uint64_t TwoOverPiSegment(const Lane& l) {
  const int exponent = kDouble.Exponent(static_cast<uint64_t>(l.U(0)));
  const int shift = static_cast<int>(l.U(1) & 31) * 53 + std::max(exponent - 1077, 0);
  Real bits(0, 1400);
  mpfr_const_pi(bits, MPFR_RNDN);
  mpfr_ui_div(bits, 2, bits, MPFR_RNDN);
  mpfr_prec_round(bits, 1201, MPFR_RNDZ);
  mpfr_mul_2si(bits, bits, shift, MPFR_RNDZ);
  mpfr_frac(bits, bits, MPFR_RNDZ);
  mpfr_mul_2si(bits, bits, 53, MPFR_RNDZ);
  mpfr_floor(bits, bits);
  return Round(kDouble, l.mode, MPFR_RNDZ, [&](mpfr_ptr out, mpfr_rnd_t how) {
    return mpfr_mul_2si(out, bits, -53 - shift + (exponent >= 1968 ? 128 : 0), how);
  });
}

// In the order of the RDNA3 manual.
uint64_t DotOfHalves(const Lane& l) {
  const auto product = [&](unsigned at) {
    const Lane halves = {.source = {Unsigned(l.U(0) >> at, 16), Unsigned(l.U(1) >> at, 16)},
                         .width = {16, 16},
                         .mode = l.mode};
    return halves.F(0) * halves.F(1);
  };
  const uint64_t products = Calculate(l, 0, [&](mpfr_ptr out, mpfr_rnd_t how) {
    return mpfr_add(out, Real(product(0)), Real(product(16)), how);
  });
  Lane sum = {.source = {l.U(2), products}, .width = {32, 32}, .mode = l.mode};
  return static_cast<uint64_t>(Binary(mpfr_add)(sum));
}

unsigned ClassOf(FloatFormat format, uint64_t bits) {
  if (format.IsNan(bits)) return format.IsSignalling(bits) ? 0 : 1;
  const uint64_t size = format.Magnitude(bits);
  const unsigned rank = size == 0 ? 0 : size < format.LeastNormal() ? 1 : size < format.Infinity() ? 2 : 3;
  return size == bits ? 6 + rank : 5 - rank;
}

void AddFloatArithmetic(LaneReferences& t) {
  t.Add("add_* pk_add_f16", Binary(mpfr_add));
  const auto subtract = [](Lane l) {
    if (l.result_width != 16) return Binary(mpfr_sub)(l);
    l.source[1] ^= kHalf.Sign();
    return Binary(mpfr_add)(l);
  };
  t.Add("sub_*", subtract);
  t.Add("subrev_*", [=](Lane l) {
    std::swap(l.source[0], l.source[1]);
    return subtract(l);
  });
  t.Add("mul_* pk_mul_f16", Binary(mpfr_mul));
  t.Add("fma_* fmac_* fmamk_* fmaak_* pk_fma_f16 pk_fmac_f16 fma_mix_f32 fma_mixlo_f16 fma_mixhi_f16",
        [](Lane& l) { return ScaledFma(l, 0); });
  const auto legacy_product = [](Lane& l) {
    Lane legacy = Legacy(l);
    return Binary(mpfr_mul)(legacy);
  };
  t.Add("mul_legacy_f32", legacy_product);
  // From the RDNA3 manual.
  t.Add("mullit_f32", [=](Lane& l) -> Wide {
    const uint64_t lowest = 0xff7fffff;
    return l.F(1) > kSingle.Value(lowest) && l.F(2) > 0 ? legacy_product(l) : lowest;
  });
  t.Add("fma_legacy_f32 fmac_legacy_f32", [](Lane& l) { return ScaledFma(Legacy(l), 0); });
  t.Add("dot2_f32_f16 dot2c_f32_f16", DotOfHalves);
  t.Add("min_* pk_min_f16", [](Lane& l) { return FlushResult(l, ExtremeOf(l, Pick::Least, 2)); });
  t.Add("max_* pk_max_f16", [](Lane& l) { return FlushResult(l, ExtremeOf(l, Pick::Greatest, 2)); });
  t.Add("min3_*", [](Lane& l) { return FlushResult(l, ExtremeOf(l, Pick::Least, 3)); });
  t.Add("max3_*", [](Lane& l) { return FlushResult(l, ExtremeOf(l, Pick::Greatest, 3)); });
  t.Add("med3_*", [](Lane& l) { return FlushResult(l, Median(l)); });
  t.Add("trunc_*", [](Lane& l) { return Rounded(l, 1, trunc(l.F(0))); });
  t.Add("floor_*", [](Lane& l) { return Rounded(l, 1, floor(l.F(0))); });
  t.Add("ceil_*", [](Lane& l) { return Rounded(l, 1, ceil(l.F(0))); });
  t.Add("rndne_*", [](Lane& l) { return Rounded(l, 1, nearbyint(l.F(0))); });
  t.Add("fract_*", Fraction);
  t.Add("ldexp_*", [](Lane& l) {
    const auto exponent = static_cast<long>(std::clamp<Wide>(Signed(l.U(1), l.width[1]), -5000, 5000));
    return Calculate(
        l, 1, [&](mpfr_ptr out, mpfr_rnd_t how) { return mpfr_mul_2si(out, Real(l.F(0)), exponent, how); });
  });
  t.Add("frexp_mant_*", [](Lane& l) {
    int exponent = 0;
    return Rounded(l, 1, frexp(l.F(0), &exponent));
  });
  t.Add("frexp_exp_i16_f16 frexp_exp_i32_*",
        [](Lane& l) { return std::isfinite(l.F(0)) && l.F(0) != 0 ? ilogb(l.F(0)) + 1 : 0; });
}

void AddFunctions(LaneReferences& t) {
  t.Add("rcp_* rcp_iflag_f32", Transcendental(Reciprocal));
  t.Add("rsq_f16 rsq_f32", Transcendental(ReciprocalRoot));
  t.Add("rsq_f64", [](Lane l) {
    l.source[0] = Transcendental(mpfr_sqrt)(l);
    return Transcendental(Reciprocal)(l);
  });
  t.Add("sqrt_*", Transcendental(mpfr_sqrt));
  t.Add("exp_*", Transcendental(mpfr_exp2));
  t.Add("log_*", Transcendental(mpfr_log2));
  t.Add("sin_*", Transcendental(Sine, 0));
  t.Add("cos_*", Transcendental(Cosine, 0));
  t.Add("trig_preop_f64", TwoOverPiSegment);
  t.Add("div_scale_*", DivideScale);
  t.Add("div_fixup_*", DivideFixup);
  t.Add("div_fmas_*", [](Lane l) {
    l.mode.bits |= 0x50;
    const int step = l.result_width == 32 ? 64 : 128;
    return ScaledFma(l, !l.mask_in ? 0 : fabs(l.F(2)) < 2 ? -step : step);
  });
  t.Add("cubeid_f32",
        [](Lane& l) { return kSingle.Bits(2 * MajorAxis(l) + (l.F(MajorAxis(l)) < 0 ? 1 : 0)); });
  t.Add("cubesc_f32", [](Lane& l) {
    if (MajorAxis(l) == 0) return CubeCoordinate(l, 2, !(l.F(0) < 0));
    return CubeCoordinate(l, 0, MajorAxis(l) == 2 && l.F(2) < 0);
  });
  t.Add("cubetc_f32", [](Lane& l) {
    return MajorAxis(l) == 1 ? CubeCoordinate(l, 2, l.F(1) < 0) : CubeCoordinate(l, 1, true);
  });
  t.Add("cubema_f32", [](Lane l) {
    l.source[0] = l.source[MajorAxis(l)];
    return Rounded(l, 1, 2 * l.F(0));
  });
}

void AddConversions(LaneReferences& t) {
  t.Add("cvt_f16_f32 cvt_f32_f16 cvt_f32_f64 cvt_f64_f32", [](Lane& l) { return Rounded(l, 1, l.F(0)); });
  t.Add("cvt_f16_u16 cvt_f16_i16 cvt_f32_u32 cvt_f32_i32 cvt_f64_u32 cvt_f64_i32",
        [](Lane& l) { return Rounded(l, 0, static_cast<double>(l.N(0))); });
  for (unsigned byte = 0; byte < 4; ++byte) {
    t.Add(fmt::format("cvt_f32_ubyte{}", byte),
          [byte](Lane& l) { return kSingle.Bits(static_cast<double>(Unsigned(l.U(0) >> 8 * byte, 8))); });
  }
  t.Add("cvt_off_f32_i4", [](Lane& l) { return kSingle.Bits(static_cast<double>(Signed(l.U(0), 4)) / 16); });
  t.Add("cvt_u16_f16 cvt_u32_*",
        [](Lane& l) { return ToInteger(trunc(l.F(0)), 0, Unsigned(-1, l.result_width)); });
  t.Add("cvt_i16_f16 cvt_i32_*", [](Lane& l) { return ToSigned(l, trunc(l.F(0))); });
  t.Add("cvt_flr_i32_f32", [](Lane& l) { return ToSigned(l, floor(l.F(0))); });
  t.Add("cvt_rpi_i32_f32", [](Lane& l) { return ToSigned(l, floor(l.F(0) + 0.5)); });
  t.Add("cvt_norm_i16_f16", [](Lane& l) { return Snorm(l.F(0)); });
  t.Add("cvt_norm_u16_f16", [](Lane& l) { return Unorm(l.F(0)); });
  t.Add("cvt_pknorm_i16_*", [](Lane& l) { return Snorm(l.F(1)) << 16 | Snorm(l.F(0)); });
  t.Add("cvt_pknorm_u16_*", [](Lane& l) { return Unorm(l.F(1)) << 16 | Unorm(l.F(0)); });
  t.Add("cvt_pk_u8_f32", [](Lane& l) {
    Real whole(l.F(0));
    mpfr_rint(whole, whole, l.mode.Rounding(kSingle));
    return Inserted(l.U(2), ToInteger(mpfr_get_d(whole, MPFR_RNDN), 0, 255),
                    8 * static_cast<unsigned>(l.U(1) & 3), 8);
  });
  t.Add("cvt_pkrtz_f16_f32", [](Lane l) {
    l.mode.bits |= 0xf;
    const auto convert = [](const Lane& half) { return Rounded(half, 1, half.F(0)); };
    return convert(HalfOf(l, 1)) << 16 | convert(HalfOf(l, 0));
  });
  t.Add("pack_b32_f16", [](Lane& l) {
    const auto pass = [](const Lane& half) { return FlushResult(half, half.FloatBits(0)); };
    return pass(HalfOf(l, 1)) << 16 | pass(HalfOf(l, 0));
  });
}

void AddFloatComparisons(LaneReferences& t) {
  // In the order of the opcodes, whose four bits accept less, equal, greater and unordered.
  unsigned accepted = 0;
  for (const std::string& name : Split("f lt eq le gt lg ge o u nge nlg ngt nle neq nlt tru", ' ')) {
    t.Add(fmt::format("cmp_{0}_* cmpx_{0}_*", name), [accepted](Lane& l) {
      const double a = l.F(0);
      const double b = l.F(1);
      return l.mask_out = Bit(accepted, a < b ? 0 : a == b ? 1 : a > b ? 2 : 3);
    });
    ++accepted;
  }
  t.Add("cmp_class_* cmpx_class_*", [](Lane& l) {
    return l.mask_out = Bit(l.U(1), ClassOf(l.Format(0), static_cast<uint64_t>(l.U(0))));
  });
}

}  // namespace

uint64_t Lane::FloatBits(unsigned i) const {
  const auto bits = static_cast<uint64_t>(source[i]);
  return mode.KeepsDenormalInputs(Format(i)) ? bits : Format(i).Flushed(bits);
}

uint64_t ModifyFloatResult(uint64_t bits, const Lane& lane, double scale) {
  const FloatFormat format = lane.Result();
  if (!lane.clamp && scale == 1) return bits;
  if (format.IsNan(bits)) return lane.clamp && lane.mode.Has(Mode::kDx10Clamp) ? 0 : bits | format.QuietBit();
  if (scale != 1 && !lane.mode.Has(Mode::kIeee) && !lane.mode.KeepsDenormalResults(format)) {
    bits = Calculate(lane, 0, [&](mpfr_ptr out, mpfr_rnd_t how) {
      return mpfr_mul_d(out, Real(format.Value(bits)), scale, how);
    });
    if (bits == format.Sign()) bits = 0;
  }
  if (!lane.clamp) return bits;
  return (bits & format.Sign()) != 0 ? 0 : std::min(bits, format.Bits(1));
}

void AddFloatReferences(LaneReferences& table) {
  AddFloatArithmetic(table);
  AddFunctions(table);
  AddConversions(table);
  AddFloatComparisons(table);
}

}  // namespace halfwave::conformance
