#include "sim/lanes/kernel-inl.h"
#include "sim/lanes/semantics/table.h"

namespace halfwave::rdna2 {
namespace {

using namespace HWY_NAMESPACE;
using enum Op;

// The first 1,201 bits of 2/pi after the point.
constexpr std::array<uint64_t, 19> kTwoOverPi = {
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
    0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};

double TrigPreop(double x, uint32_t segment) {
  const int exponent = lane::BiasedExponent(x);
  const int shift = static_cast<int>(segment & 31) * 53 + std::max(exponent - 1077, 0);
  const int scale = -53 - shift + (exponent >= 1968 ? 128 : 0);
  uint64_t bits = 0;
  for (int i = 0; i < 53; ++i) {
    const auto at = static_cast<size_t>(shift) + static_cast<size_t>(i);
    // Bits below the smallest denormal are cut, since the result rounds towards zero.
    const bool kept = at / 64 < kTwoOverPi.size() && scale + 52 - i >= -1074;
    bits = bits << 1 | (kept ? kTwoOverPi[at / 64] >> (63 - at % 64) & 1 : 0);
  }
  // Clang converts an unsigned number by subtracting, which makes zero negative when rounding down.
  return std::ldexp(static_cast<double>(static_cast<int64_t>(bits)), scale);
}

// Face, s, t and twice the major axis.
std::array<float, 4> Cube(float x, float y, float z) {
  if (std::abs(z) >= std::abs(x) && std::abs(z) >= std::abs(y))
    return {z < 0 ? 5.0F : 4.0F, z < 0 ? -x : x, -y, 2 * z};
  if (std::abs(y) >= std::abs(x)) return {y < 0 ? 3.0F : 2.0F, x, y < 0 ? -z : z, 2 * y};
  return {x < 0 ? 1.0F : 0.0F, x < 0 ? z : -z, -y, 2 * x};
}

template <class T, class Exponent>
void BindFrexp(SemanticTable& t, Op mantissa, Op exponent) {
  t.Bind({mantissa}, Each<T, T>([](auto x) { return lane::Frexp(x).first; }));
  t.Bind({exponent}, Each<Exponent, T>([](auto x) { return lane::Frexp(x).second; }));
}

void BindRareFloats(SemanticTable& t) {
  BindFrexp<F16, I16>(t, v_frexp_mant_f16, v_frexp_exp_i16_f16);
  BindFrexp<F32, I32>(t, v_frexp_mant_f32, v_frexp_exp_i32_f32);
  BindFrexp<F64, I32>(t, v_frexp_mant_f64, v_frexp_exp_i32_f64);
  t.Bind({v_ldexp_f64}, Each<F64, F64, I32>([](double x, int32_t n) { return std::ldexp(x, n); }));
  t.Bind({v_trig_preop_f64},
         Each<F64, F64, U32>([](double x, uint32_t segment) { return TrigPreop(x, segment); }));
  // As bits, since a coordinate is one of the sources, even if that is a NaN.
  const LaneKernel cube = Each<F32Bits, F32, F32, F32, Parameter>(
      [](float x, float y, float z, uint32_t part) { return std::bit_cast<uint32_t>(Cube(x, y, z)[part]); });
  uint32_t part = 0;
  for (const Op op : {v_cubeid_f32, v_cubesc_f32, v_cubetc_f32})
    t.Bind({op}, {.kernel = cube, .parameter = part++});
  t.Bind({v_cubema_f32},
         Each<F32, F32, F32, F32>([](float x, float y, float z) { return Cube(x, y, z)[3]; }));
  // The RDNA2 manual only says that special rules apply; these are the RDNA3 manual's.
  t.Bind({v_mullit_f32}, Each<F32, F32, F32, F32>([](float a, float b, float c) {
           constexpr float kLowest = std::numeric_limits<float>::lowest();
           if (!(b > kLowest) || !(c > 0)) return kLowest;
           return a == 0 || b == 0 ? 0 : a * b;
         }));
  t.Bind({v_cvt_pk_u8_f32},
         Each<U32, F32, U32, U32, Mode>([](float x, uint32_t byte, uint32_t into, FloatMode mode) {
           const Rounding rounding = mode.Round32();
           const float whole = rounding == Rounding::NearestEven ? lane::RoundEven(x)
                               : rounding == Rounding::Up        ? std::ceil(x)
                                                                 : x;
           const uint32_t shift = (byte & 3) * 8;
           return (into & ~(0xffU << shift)) | uint32_t{lane::ToInteger<uint8_t>(whole)} << shift;
         }));
}

template <class Function>
Semantic Accumulating(Function function) {
  return {Each<U32, U32, U32, U32>(function), Saturating<U32, U32, U32, U32>(function)};
}

// The parameter says whether to clamp.
template <bool kMasked>
LaneKernel QuadSad() {
  return Each<U64, U64, U32, U64, Parameter>([](uint64_t a, uint32_t b, uint64_t sums, uint32_t clamps) {
    uint64_t result = 0;
    for (unsigned i = 0; i < 4; ++i) {
      const int64_t sum =
          lane::Sad<8, kMasked>(static_cast<uint32_t>(a >> 8 * i), b) + static_cast<uint16_t>(sums >> 16 * i);
      result |= uint64_t{clamps != 0 ? lane::Saturate<uint16_t>(sum) : static_cast<uint16_t>(sum)} << 16 * i;
    }
    return result;
  });
}

void BindRareIntegers(SemanticTable& t) {
  t.Bind({v_sad_hi_u8},
         Accumulating([](uint32_t a, uint32_t b, uint32_t c) { return (lane::Sad<8>(a, b) << 16) + c; }));
  t.Bind({v_sad_u16},
         Accumulating([](uint32_t a, uint32_t b, uint32_t c) { return lane::Sad<16>(a, b) + c; }));
  t.Bind({v_sad_u32},
         Accumulating([](uint32_t a, uint32_t b, uint32_t c) { return lane::Sad<32>(a, b) + c; }));
  // The quad form runs this on each of its four windows.
  t.Bind({v_msad_u8, v_mqsad_u32_u8},
         Accumulating([](uint32_t a, uint32_t b, uint32_t c) { return lane::Sad<8, true>(a, b) + c; }));
  t.Bind({v_qsad_pk_u16_u8}, QuadSad<false>());
  t.Bind({v_mqsad_pk_u16_u8}, QuadSad<true>());
  t.Bind({v_lerp_u8}, Each<U32, U32, U32, U32>([](uint32_t a, uint32_t b, uint32_t round) {
           uint32_t result = 0;
           for (unsigned at = 0; at < 32; at += 8)
             result |= (BitField(a, at, 8) + BitField(b, at, 8) + (round >> at & 1)) / 2 << at;
           return result;
         }));
  t.Bind({v_sat_pk_u8_i16}, Each<U32, I32>([](int32_t x) {
           return lane::Saturate<uint8_t>(x >> 16) << 8 | lane::Saturate<uint8_t>(static_cast<int16_t>(x));
         }));
  // The mask is bit 64 of the signed sum. The parameter says whether to clamp.
  t.Bind({v_mad_i64_i32},
         Each<WithMask<I64>, I32, I32, I64, Parameter>([](int64_t a, int64_t b, int64_t c, uint32_t clamps) {
           int64_t sum = 0;
           const bool overflows = __builtin_add_overflow(a * b, c, &sum);
           const bool negative = (sum < 0) != overflows;
           const int64_t limit =
               negative ? std::numeric_limits<int64_t>::min() : std::numeric_limits<int64_t>::max();
           return std::pair(overflows && clamps != 0 ? limit : sum, negative);
         }));
  for (const Op op : {v_qsad_pk_u16_u8, v_mqsad_pk_u16_u8, v_mad_i64_i32})
    t.ops[op].parameter_is_clamp = true;
}

}  // namespace

void BindRare(SemanticTable& table) {
  BindRareFloats(table);
  BindRareIntegers(table);
}

}  // namespace halfwave::rdna2
