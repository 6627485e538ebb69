#include "sim/cypress/semantics/table.h"

#include "sim/lanes/kernel-inl.h"

namespace halfwave::cypress {
namespace {

using namespace HWY_NAMESPACE;
using enum Op;
using Rdna = rdna2::Op;

constexpr auto kAsOnRdna2 = std::to_array<std::pair<Op, Rdna>>({
    {ADD, Rdna::v_add_f32},
    {MUL, Rdna::v_mul_legacy_f32},
    {MUL_IEEE, Rdna::v_mul_f32},
    {FMA, Rdna::v_fma_f32},
    {MUL_LIT, Rdna::v_mullit_f32},
    {MAX_DX10, Rdna::v_max_f32},
    {MIN_DX10, Rdna::v_min_f32},
    {FRACT, Rdna::v_fract_f32},
    {TRUNC, Rdna::v_trunc_f32},
    {CEIL, Rdna::v_ceil_f32},
    {RNDNE, Rdna::v_rndne_f32},
    {FLOOR, Rdna::v_floor_f32},
    {EXP_IEEE, Rdna::v_exp_f32},
    {LOG_IEEE, Rdna::v_log_f32},
    {RECIP_IEEE, Rdna::v_rcp_f32},
    {RECIPSQRT_IEEE, Rdna::v_rsq_f32},
    {SQRT_IEEE, Rdna::v_sqrt_f32},
    {MOV, Rdna::v_mov_b32},
    {ASHR_INT, Rdna::v_ashrrev_i32},
    {LSHR_INT, Rdna::v_lshrrev_b32},
    {LSHL_INT, Rdna::v_lshlrev_b32},
    {AND_INT, Rdna::v_and_b32},
    {OR_INT, Rdna::v_or_b32},
    {XOR_INT, Rdna::v_xor_b32},
    {NOT_INT, Rdna::v_not_b32},
    {ADD_INT, Rdna::v_add_nc_u32},
    {SUB_INT, Rdna::v_sub_nc_u32},
    {MAX_INT, Rdna::v_max_i32},
    {MIN_INT, Rdna::v_min_i32},
    {MAX_UINT, Rdna::v_max_u32},
    {MIN_UINT, Rdna::v_min_u32},
    {MULLO_INT, Rdna::v_mul_lo_u32},
    {MULLO_UINT, Rdna::v_mul_lo_u32},
    {MULHI_INT, Rdna::v_mul_hi_i32},
    {MULHI_UINT, Rdna::v_mul_hi_u32},
    {MUL_UINT24, Rdna::v_mad_u32_u24},
    {MULADD_UINT24, Rdna::v_mad_u32_u24},
    {MULHI_UINT24, Rdna::v_mul_hi_u32_u24},
    {BFREV_INT, Rdna::v_bfrev_b32},
    {BFM_INT, Rdna::v_bfm_b32},
    {BFE_UINT, Rdna::v_bfe_u32},
    {BFE_INT, Rdna::v_bfe_i32},
    {BFI_INT, Rdna::v_bfi_b32},
    {BCNT_INT, Rdna::v_bcnt_u32_b32},
    {MBCNT_32HI_INT, Rdna::v_mbcnt_hi_u32_b32},
    {FFBH_UINT, Rdna::v_ffbh_u32},
    {FFBL_INT, Rdna::v_ffbl_b32},
    {FFBH_INT, Rdna::v_ffbh_i32},
    {BIT_ALIGN_INT, Rdna::v_alignbit_b32},
    {BYTE_ALIGN_INT, Rdna::v_alignbyte_b32},
    {LERP_UINT, Rdna::v_lerp_u8},
    {SAD_ACCUM_UINT, Rdna::v_sad_u8},
    {SAD_ACCUM_HI_UINT, Rdna::v_sad_hi_u8},
    {FLT_TO_UINT, Rdna::v_cvt_u32_f32},
    {INT_TO_FLT, Rdna::v_cvt_f32_i32},
    {UINT_TO_FLT, Rdna::v_cvt_f32_u32},
    {UBYTE0_FLT, Rdna::v_cvt_f32_ubyte0},
    {UBYTE1_FLT, Rdna::v_cvt_f32_ubyte1},
    {UBYTE2_FLT, Rdna::v_cvt_f32_ubyte2},
    {UBYTE3_FLT, Rdna::v_cvt_f32_ubyte3},
    {OFFSET_TO_FLT, Rdna::v_cvt_off_f32_i4},
    {FLT32_TO_FLT16, Rdna::v_cvt_f16_f32},
    {FLT16_TO_FLT32, Rdna::v_cvt_f32_f16},
    {FLT64_TO_FLT32, Rdna::v_cvt_f32_f64},
    {FLT32_TO_FLT64, Rdna::v_cvt_f64_f32},
    {ADD_64, Rdna::v_add_f64},
    {MUL_64, Rdna::v_mul_f64},
    {FMA_64, Rdna::v_fma_f64},
    {MIN_64, Rdna::v_min_f64},
    {MAX_64, Rdna::v_max_f64},
    {FRACT_64, Rdna::v_fract_f64},
    {LDEXP_64, Rdna::v_ldexp_f64},
});

// The first of each pair has the kernel of the second.
constexpr auto kAlike = std::to_array<std::pair<Op, Op>>({
    {MULADD_M2, MULADD},
    {MULADD_M4, MULADD},
    {MULADD_D2, MULADD},
    {ADD_PREV, ADD},
    {MUL_PREV, MUL},
    {MUL_IEEE_PREV, MUL_IEEE},
    {MULADD_PREV, MULADD},
    {MULADD_IEEE_PREV, MULADD_IEEE},
    {DOT, MULADD},
    {DOT_IEEE, MULADD_IEEE},
    {BCNT_ACCUM_PREV_INT, BCNT_INT},
    {MBCNT_32LO_ACCUM_PREV_INT, MBCNT_32HI_INT},
    {SAD_ACCUM_PREV_UINT, SAD_ACCUM_UINT},
    {SETE, SETE_DX10},
    {SETNE, SETNE_DX10},
    {SETGT, SETGT_DX10},
    {SETGE, SETGE_DX10},
    {PRED_SETE, SETE_DX10},
    {PRED_SETNE, SETNE_DX10},
    {PRED_SETGT, SETGT_DX10},
    {PRED_SETGE, SETGE_DX10},
    {PRED_SETE_INT, SETE_INT},
    {PRED_SETNE_INT, SETNE_INT},
    {PRED_SETGT_INT, SETGT_INT},
    {PRED_SETGE_INT, SETGE_INT},
    {PRED_SETGT_UINT, SETGT_UINT},
    {PRED_SETGE_UINT, SETGE_UINT},
    {PRED_SETE_64, SETE_64},
    {PRED_SETGT_64, SETGT_64},
    {PRED_SETGE_64, SETGE_64},
    {PRED_SETE_PUSH, SETE_DX10},
    {PRED_SETNE_PUSH, SETNE_DX10},
    {PRED_SETGT_PUSH, SETGT_DX10},
    {PRED_SETGE_PUSH, SETGE_DX10},
    {PRED_SETE_PUSH_INT, SETE_INT},
    {PRED_SETNE_PUSH_INT, SETNE_INT},
    {PRED_SETGT_PUSH_INT, SETGT_INT},
    {PRED_SETGE_PUSH_INT, SETGE_INT},
    {PRED_SETLT_PUSH_INT, SETGT_INT},
    {PRED_SETLE_PUSH_INT, SETGE_INT},
    {KILLE, SETE_DX10},
    {KILLNE, SETNE_DX10},
    {KILLGT, SETGT_DX10},
    {KILLGE, SETGE_DX10},
    {KILLE_INT, SETE_INT},
    {KILLNE_INT, SETNE_INT},
    {KILLGT_INT, SETGT_INT},
    {KILLGE_INT, SETGE_INT},
    {KILLGT_UINT, SETGT_UINT},
    {KILLGE_UINT, SETGE_UINT},
});

constexpr float kLargest = std::numeric_limits<float>::max();

// What a transcendental makes of an infinite result. It is the kernel's parameter.
enum Infinity : uint8_t { kStays, kClamped, kZeroed };

template <class T>
T Limited(T x, uint32_t infinity) {
  return std::isinf(x) && infinity != kStays
             ? std::copysign(infinity == kClamped ? std::numeric_limits<T>::max() : 0, x)
             : x;
}

// The manual has a value too large for 32 bits keep its low bits.
int32_t Wrapped(float whole) {
  if (!std::isfinite(whole)) return lane::ToInteger<int32_t>(whole);
  return static_cast<int32_t>(static_cast<int64_t>(std::fmod(static_cast<double>(whole), 0x1p32)));
}

// A NaN saturates by its sign.
int32_t FloorToInt(float x, double bias) {
  return std::isnan(x) ? (std::signbit(x) ? INT32_MIN : INT32_MAX)
                       : lane::ToInteger<int32_t>(std::floor(x + bias));
}

void BindTranscendentals(Semantics& t) {
  const auto bind = [&](Op op, LaneKernel kernel, Infinity infinity) {
    t.ops[op] = {
        .kernel = kernel, .parameter = infinity, .mode_clear = FloatMode::kRound32 | FloatMode::kRoundOther};
  };
  const LaneKernel reciprocal =
      Each<F32, F32, Parameter>([](float x, uint32_t limit) { return Limited(1 / x, limit); });
  const LaneKernel inverse_root = Each<F32, F32, Parameter>(
      [](double x, uint32_t limit) { return Limited(static_cast<float>(1 / std::sqrt(x)), limit); });
  bind(RECIP_CLAMPED, reciprocal, kClamped);
  bind(RECIP_FF, reciprocal, kZeroed);
  bind(RECIPSQRT_CLAMPED, inverse_root, kClamped);
  bind(RECIPSQRT_FF, inverse_root, kZeroed);
  bind(LOG_CLAMPED,
       Each<F32, F32>([](float x) { return x == 0 ? -kLargest : static_cast<float>(lane::Log2(x)); }),
       kStays);
  bind(SIN, Each<F32, F32>([](float x) { return std::abs(x) > 256 ? 0 : lane::SinTurns(x); }), kStays);
  bind(COS, Each<F32, F32>([](float x) { return std::abs(x) > 256 ? 1 : lane::CosTurns(x); }), kStays);
  // Only the high dword of these is kept.
  const LaneKernel reciprocal64 =
      Each<F64, F64, Parameter>([](double x, uint32_t limit) { return Limited(1 / x, limit); });
  const LaneKernel inverse_root64 =
      Each<F64, F64, Parameter>([](double x, uint32_t limit) { return Limited(1 / std::sqrt(x), limit); });
  bind(RECIP_64, reciprocal64, kStays);
  bind(RECIP_CLAMPED_64, reciprocal64, kClamped);
  bind(RECIPSQRT_64, inverse_root64, kStays);
  bind(RECIPSQRT_CLAMPED_64, inverse_root64, kClamped);
  // The fraction 1/x in 32 bits, never too large, which the division sequences of both compilers need.
  t.ops[RECIP_UINT].kernel = Each<U32, U32>([](uint32_t x) { return UINT32_MAX / std::max(x, 1U); });
  t.ops[RECIP_INT].kernel = Each<I32, I32>([](int32_t x) { return INT32_MAX / (x == 0 ? 1 : x); });
}

void BindConversions(Semantics& t) {
  t.ops[FLT_TO_INT].kernel = Each<I32, F32, Mode>([](float x, FloatMode mode) {
    const std::array rounded = {lane::RoundEven(x), std::ceil(x), std::floor(x), std::trunc(x)};
    return Wrapped(rounded[static_cast<size_t>(mode.Round32())]);
  });
  t.truncate_to_int = Each<I32, F32>([](float x) { return Wrapped(std::trunc(x)); });
  t.ops[FLT_TO_INT_FLOOR].kernel = Each<I32, F32>([](float x) { return FloorToInt(x, 0); });
  t.ops[FLT_TO_INT_RPI].kernel = Each<I32, F32>([](float x) { return FloorToInt(x, 0.5); });
  // One byte, shifted in below those of the higher slots.
  t.ops[FLT_TO_UINT4].kernel = Each<U32, F32, U32>(
      [](float x, uint32_t above) { return above << 8 | (lane::ToInteger<uint32_t>(x) & 0xff); });
  t.ops[MOVA_INT].kernel = Each<I32, I32>([](int32_t x) { return x < -256 || x > 255 ? -256 : x; });
}

void BindDoubles(Semantics& t) {
  const LaneKernel compare = Each<U64, F64, F64, Parameter>([](double a, double b, uint32_t op) {
    const std::array holds = {a == b, a != b, a > b, a >= b};
    return holds[op] ? ~uint64_t{0} : 0;
  });
  uint32_t which = 0;
  for (const Op op : {SETE_64, SETNE_64, SETGT_64, SETGE_64})
    t.ops[op] = {.kernel = compare, .parameter = which++};
  t.ops[CNDNE_64].kernel =
      Each<U64, F64, U64, U64>([](double c, uint64_t a, uint64_t b) { return c != 0 ? a : b; });
  t.ops[FREXP_64].kernel =
      Each<F64, F64>([](double x) { return std::isinf(x) ? lane::kNan : lane::Frexp(x).first; });
  t.frexp_exponent.kernel =
      Each<I32, F64>([](double x) { return std::isfinite(x) ? lane::Frexp(x).second : -1; });
}

// Runs the operation once more on the host, and reads the host's flags.
uint32_t FlagsOf(uint32_t a_bits, uint32_t b_bits, uint32_t c_bits, Op op, FloatMode mode) {
  uint32_t flags = 0;
  const auto input = [&](uint32_t bits) {
    const bool denormal = lane::Binary32::Magnitude(bits) - 1 < lane::Binary32::kSmallestNormal - 1;
    flags |= denormal ? kDenormal : 0;
    return std::bit_cast<float>(denormal && !mode.Has(FloatMode::kKeepInputs32) ? bits & lane::Binary32::kSign
                                                                                : bits);
  };
  const auto output = [&](float x) {
    if (std::fpclassify(x) != FP_SUBNORMAL || mode.Has(FloatMode::kKeepOutputs32)) return x;
    flags |= kUnderflow | kInexact;
    return std::copysign(0.0F, x);
  };
  const volatile float a = input(a_bits);
  const volatile float b = input(b_bits);
  const volatile float c = input(c_bits);
  const bool legacy_zero = (op == MUL || op == MULADD) && (a == 0 || b == 0);
  const detail::HostRounding rounding(mode.Round32());
  std::feclearexcept(FE_ALL_EXCEPT);
  volatile float result = 0;
  if (op == ADD) result = output(a + b);
  if (op == FMA) result = output(std::fma(a, b, c));
  if (op == RECIP_IEEE) result = output(1 / a);
  if (op == SQRT_IEEE) result = std::sqrt(a);
  if (!legacy_zero && (op == MUL || op == MUL_IEEE || op == MULADD || op == MULADD_IEEE))
    result = output(a * b);
  if (op == MULADD || op == MULADD_IEEE) result = output(result + c);
  constexpr auto kHostFlags = std::to_array<std::pair<int, uint32_t>>({{FE_INVALID, kInvalid},
                                                                       {FE_DIVBYZERO, kDivisionByZero},
                                                                       {FE_OVERFLOW, kOverflow},
                                                                       {FE_UNDERFLOW, kUnderflow},
                                                                       {FE_INEXACT, kInexact}});
  for (const auto& [host, flag] : kHostFlags) flags |= std::fetestexcept(host) != 0 ? flag : 0;
  return flags;
}

void Borrow(Semantics& t) {
  rdna2::SemanticTable theirs;
  for (const auto bind : {rdna2::BindFloats, rdna2::BindConversions, rdna2::BindIntegers, rdna2::BindRare})
    bind(theirs);
  for (const auto& [op, same] : kAsOnRdna2) t.ops[op] = theirs.ops[same];
  for (const Op op : {ASHR_INT, LSHR_INT, LSHL_INT}) t.ops[op].reversed = true;
  t.ops[SQRT_64] = theirs.ops[Rdna::v_sqrt_f64];
  t.modifiers = theirs.modifiers;
  t.interpolate = theirs.ops[Rdna::v_fma_f32].kernel;
  t.cube = {theirs.ops[Rdna::v_cubetc_f32], theirs.ops[Rdna::v_cubesc_f32], theirs.ops[Rdna::v_cubema_f32],
            theirs.ops[Rdna::v_cubeid_f32]};
}

}  // namespace

bool RaisesKnownFlags(Op op) {
  constexpr std::array kKnown = {ADD, MUL, MUL_IEEE, MULADD, MULADD_IEEE, FMA, RECIP_IEEE, SQRT_IEEE};
  return std::ranges::count(kKnown, op) != 0;
}

Semantics ChooseSemantics() {
  Semantics t;
  Borrow(t);
  BindOwnKernels(t);
  BindTranscendentals(t);
  BindConversions(t);
  BindDoubles(t);
  t.ops[MAX].kernel = Each<F32, F32, F32>([](float a, float b) { return a >= b ? a : b; });
  t.ops[MIN].kernel = Each<F32, F32, F32>([](float a, float b) { return a < b ? a : b; });
  t.ops[ADDC_UINT].kernel = Each<U32, U32, U32>([](uint32_t a, uint32_t b) { return a + b < a; });
  t.ops[SUBB_UINT].kernel = Each<U32, U32, U32>([](uint32_t a, uint32_t b) { return b > a; });
  // These give the new counter; the predicate is set where that is zero.
  t.ops[PRED_SET_INV].kernel = Each<F32, F32>([](float x) { return x == 1 ? 0 : x == 0 ? 1 : x; });
  t.ops[PRED_SET_POP].kernel = Each<F32, F32, F32>([](float a, float b) { return a <= b ? 0 : a - b; });
  t.ops[PRED_SET_RESTORE].kernel = Each<F32, F32>([](float x) { return x == 0 ? 0 : x; });
  t.ops[PRED_SET_CLR].kernel = Each<F32, F32>([](float) { return kLargest; });
  t.exception_flags = Each<U32, U32, U32, U32, Parameter, Mode>(
      [](uint32_t a, uint32_t b, uint32_t c, uint32_t op, FloatMode mode) {
        return FlagsOf(a, b, c, static_cast<Op>(op), mode);
      });
  for (const auto& [op, same] : kAlike) t.ops[op] = t.ops[same];
  for (const Op op : {SETE, SETNE, SETGT, SETGE}) t.ops[op].parameter = std::bit_cast<uint32_t>(1.0F);
  for (const Op op : {PRED_SETLT_PUSH_INT, PRED_SETLE_PUSH_INT}) t.ops[op].reversed = true;
  return t;
}

}  // namespace halfwave::cypress
