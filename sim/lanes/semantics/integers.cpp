#include "sim/lanes/semantics/table.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/lanes/semantics/integers.cpp"
#include <hwy/foreach_target.h>
//
#include "sim/lanes/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace {

using enum rdna2::Op;
using rdna2::SemanticTable;

HWY_INLINE VU Low5(VU x) { return hn::And(x, Splat(31)); }
HWY_INLINE VU Low4(VU x) { return hn::And(x, Splat(15)); }

constexpr int64_t Signed24(uint32_t x) { return static_cast<int32_t>(x << 8) >> 8; }
constexpr int64_t Unsigned24(uint32_t x) { return x & 0xffffff; }

// For a semantic that gives the exact integer, which wraps unless the instruction clamps.
template <class... Types, class Function>
rdna2::Semantic Exact(Function function) {
  return {Each<Types...>(function), Saturating<Types...>(function)};
}
template <class... Types, class Function>
rdna2::Semantic HotExact(Function function) {
  return {HotEach<Types...>(function), Saturating<Types...>(function)};
}

void BindLogic(SemanticTable& t) {
  t.Bind({v_mov_b32}, HotVectors<U32, U32>([](VU a) HWY_ATTR { return a; }));
  t.Bind({v_cndmask_b32}, HotVectors<U32, U32, U32, LaneMask>(
                              [](VU a, VU b, MU m) HWY_ATTR { return hn::IfThenElse(m, b, a); }));
  t.Bind({v_not_b32}, Vectors<U32, U32>([](VU a) HWY_ATTR { return hn::Not(a); }));
  t.Bind({v_and_b32}, HotVectors<U32, U32, U32>([](VU a, VU b) HWY_ATTR { return hn::And(a, b); }));
  t.Bind({v_or_b32}, HotVectors<U32, U32, U32>([](VU a, VU b) HWY_ATTR { return hn::Or(a, b); }));
  t.Bind({v_xor_b32}, HotVectors<U32, U32, U32>([](VU a, VU b) HWY_ATTR { return hn::Xor(a, b); }));
  t.Bind({v_xnor_b32}, Vectors<U32, U32, U32>([](VU a, VU b) HWY_ATTR { return hn::Not(hn::Xor(a, b)); }));
  t.Bind({v_or3_b32}, Vectors<U32, U32, U32, U32>([](VU a, VU b, VU c) HWY_ATTR { return a | b | c; }));
  t.Bind({v_xor3_b32}, Vectors<U32, U32, U32, U32>([](VU a, VU b, VU c) HWY_ATTR { return a ^ b ^ c; }));
  t.Bind({v_and_or_b32}, Vectors<U32, U32, U32, U32>([](VU a, VU b, VU c) HWY_ATTR { return (a & b) | c; }));
  t.Bind({v_bfi_b32},
         Vectors<U32, U32, U32, U32>([](VU a, VU b, VU c) HWY_ATTR { return (a & b) | hn::AndNot(a, c); }));
  t.Bind({v_bfrev_b32}, Each<U32, U32>([](uint32_t a) { return lane::ReverseBits(a); }));
  t.Bind({v_ffbh_u32}, Each<U32, U32>([](uint32_t a) { return lane::LeadingZeros(a); }));
  t.Bind({v_ffbh_i32}, Each<U32, I32>([](int32_t a) { return lane::LeadingSignBits(a); }));
  t.Bind({v_ffbl_b32}, Each<U32, U32>([](uint32_t a) { return lane::LowestOne(a); }));
  t.Bind({v_bcnt_u32_b32},
         Vectors<U32, U32, U32>([](VU a, VU b) HWY_ATTR { return hn::PopulationCount(a) + b; }));
  // The third input is the mask of the lanes below each.
  t.Bind({v_mbcnt_lo_u32_b32, v_mbcnt_hi_u32_b32},
         Vectors<U32, U32, U32, U32>([](VU a, VU b, VU below)
                                         HWY_ATTR { return hn::PopulationCount(a & below) + b; }));
}

void BindShifts(SemanticTable& t) {
  t.Bind({v_lshlrev_b32}, HotVectors<U32, U32, U32>([](VU n, VU a) HWY_ATTR { return a << Low5(n); }));
  t.Bind({v_lshrrev_b32}, HotVectors<U32, U32, U32>([](VU n, VU a) HWY_ATTR { return a >> Low5(n); }));
  t.Bind({v_ashrrev_i32},
         HotVectors<I32, U32, I32>([](VU n, VI a) HWY_ATTR { return a >> AsSigned(Low5(n)); }));
  t.Bind({v_lshlrev_b16, v_pk_lshlrev_b16},
         Vectors<U16, U16, U16>([](VU n, VU a) HWY_ATTR { return a << Low4(n); }));
  t.Bind({v_lshrrev_b16, v_pk_lshrrev_b16},
         Vectors<U16, U16, U16>([](VU n, VU a) HWY_ATTR { return a >> Low4(n); }));
  t.Bind({v_ashrrev_i16, v_pk_ashrrev_i16},
         Vectors<I16, U16, I16>([](VU n, VI a) HWY_ATTR { return a >> AsSigned(Low4(n)); }));
  t.Bind({v_lshlrev_b64}, HotVectors<U64, U32, U64>([](VU n, V64 a) HWY_ATTR {
           const VU low = a.low << Low5(n);
           const VU high = a.high << Low5(n) | hn::ShiftRight<1>(a.low) >> Low5(hn::Not(n));
           const MU far = hn::TestBit(n, Splat(32));
           return V64{hn::IfThenZeroElse(far, low), hn::IfThenElse(far, low, high)};
         }));
  t.Bind({v_lshrrev_b64}, Each<U64, U32, U64>([](uint32_t n, uint64_t a) { return a >> (n & 63); }));
  t.Bind({v_ashrrev_i64}, Each<I64, U32, I64>([](uint32_t n, int64_t a) { return a >> (n & 63); }));
  t.Bind({v_lshl_or_b32},
         Vectors<U32, U32, U32, U32>([](VU a, VU n, VU c) HWY_ATTR { return a << Low5(n) | c; }));
  t.Bind({v_lshl_add_u32},
         HotVectors<U32, U32, U32, U32>([](VU a, VU n, VU c) HWY_ATTR { return (a << Low5(n)) + c; }));
  t.Bind({v_add_lshl_u32},
         Vectors<U32, U32, U32, U32>([](VU a, VU b, VU n) HWY_ATTR { return (a + b) << Low5(n); }));
  t.Bind({v_bfm_b32}, Vectors<U32, U32, U32>([](VU width, VU n) HWY_ATTR {
           return hn::Not(Splat(~0U) << Low5(width)) << Low5(n);
         }));
  t.Bind({v_bfe_u32}, Vectors<U32, U32, U32, U32>([](VU a, VU n, VU width) HWY_ATTR {
           return hn::AndNot(Splat(~0U) << Low5(width), a >> Low5(n));
         }));
  t.Bind({v_bfe_i32}, Vectors<I32, I32, U32, U32>([](VI a, VU n, VU width) HWY_ATTR {
           const VU spare = Low5(hn::Zero(du) - width);
           const VI field = AsSigned(AsBits(a >> AsSigned(Low5(n))) << spare) >> AsSigned(spare);
           return hn::IfThenZeroElse(hn::Eq(AsSigned(spare), hn::Zero(di)), field);
         }));
  const LaneKernel align =
      Vectors<U32, U32, U32, U32, Parameter>([](VU high, VU low, VU count, uint32_t unit) HWY_ATTR {
        const VU n = Low5(hn::ShiftLeftSame(count, static_cast<int>(unit)));
        return low >> n | hn::ShiftLeft<1>(high) << Low5(hn::Not(n));
      });
  t.Bind({v_alignbit_b32}, align);
  t.Bind({v_alignbyte_b32}, {.kernel = align, .parameter = 3});
  t.Bind({v_perm_b32}, Each<U32, U32, U32, U32>([](uint32_t high, uint32_t low, uint32_t selectors) {
           uint32_t result = 0;
#pragma GCC unroll 4
           for (uint32_t shift = 0; shift < 32; shift += 8) {
             const uint32_t pick = selectors >> shift & 0xff;
             const uint32_t byte = ((pick & 4) != 0 ? high : low) >> (pick & 3) * 8 & 0xff;
             const uint32_t sign = (((pick & 2) != 0 ? high : low) >> ((pick & 1) * 16 + 15) & 1) * 0xff;
             result |= (pick < 8 ? byte : pick < 12 ? sign : pick == 12 ? 0 : 0xff) << shift;
           }
           return result;
         }));
}

template <bool kSaturates>
void BindCarries(SemanticTable& t) {
  const auto bind = [&](std::initializer_list<rdna2::Op> ops, auto semantic) {
    for (const rdna2::Op op : ops) {
      if constexpr (kSaturates) {
        t.ops[op].saturating = Vectors<WithMask<U32>, U32, U32, LaneMask>(semantic);
      } else {
        t.ops[op].kernel = HotVectors<WithMask<U32>, U32, U32, LaneMask>(semantic);
      }
    }
  };
  // Those without a carry in are given a mask of zeros.
  bind({v_add_co_u32, v_add_co_ci_u32}, [](VU a, VU b, MU carry) HWY_ATTR {
    const VU sum = hn::IfThenElse(carry, a + b + Splat(1), a + b);
    const MU out = hn::Or(hn::Lt(sum, a), hn::And(carry, hn::Eq(sum, a)));
    return std::pair(kSaturates ? sum | hn::VecFromMask(du, out) : sum, BitsOf(out));
  });
  // Half of every 64-bit address, and so worth a kernel without the carry in.
  if constexpr (!kSaturates) {
    t.ops[v_add_co_u32].kernel = HotVectors<WithMask<U32>, U32, U32>(
        [](VU a, VU b) HWY_ATTR { return std::pair(a + b, BitsOf(hn::Lt(a + b, a))); });
    t.ops[v_add_co_u32].without_carry = t.ops[v_add_nc_u32].kernel;
    t.ops[v_add_co_ci_u32].without_carry = HotVectors<U32, U32, U32, LaneMask>(
        [](VU a, VU b, MU carry) HWY_ATTR { return a + b - hn::VecFromMask(du, carry); });
  }
  bind({v_sub_co_u32, v_sub_co_ci_u32}, [](VU a, VU b, MU borrow) HWY_ATTR {
    const VU difference = a - b + hn::VecFromMask(du, borrow);
    const MU out = hn::Or(hn::Lt(a, b), hn::And(borrow, hn::Eq(a, b)));
    return std::pair(kSaturates ? hn::IfThenZeroElse(out, difference) : difference, BitsOf(out));
  });
}

void BindSums(SemanticTable& t) {
  const auto add = [](int64_t a, int64_t b) { return a + b; };
  const auto sub = [](int64_t a, int64_t b) { return a - b; };
  t.Bind({v_add_nc_u32}, HotExact<U32, U32, U32>(add));
  t.Bind({v_sub_nc_u32}, HotExact<U32, U32, U32>(sub));
  t.Bind({v_add_nc_i32}, {t.ops[v_add_nc_u32].kernel, Saturating<I32, I32, I32>(add)});
  t.Bind({v_sub_nc_i32}, {t.ops[v_sub_nc_u32].kernel, Saturating<I32, I32, I32>(sub)});
  t.Bind({v_add_nc_u16, v_pk_add_u16}, Exact<U16, U16, U16>(add));
  t.Bind({v_sub_nc_u16, v_pk_sub_u16}, Exact<U16, U16, U16>(sub));
  t.Bind({v_add_nc_i16, v_pk_add_i16}, {t.ops[v_add_nc_u16].kernel, Saturating<I16, I16, I16>(add)});
  t.Bind({v_sub_nc_i16, v_pk_sub_i16}, {t.ops[v_sub_nc_u16].kernel, Saturating<I16, I16, I16>(sub)});
  t.Bind({v_add3_u32}, HotVectors<U32, U32, U32, U32>([](VU a, VU b, VU c) HWY_ATTR { return a + b + c; }));
  t.Bind({v_xad_u32}, Vectors<U32, U32, U32, U32>([](VU a, VU b, VU c) HWY_ATTR { return (a ^ b) + c; }));
  BindCarries<false>(t);
  BindCarries<true>(t);
  t.Reverse(v_subrev_nc_u32, v_sub_nc_u32);
  t.Reverse(v_subrev_co_u32, v_sub_co_u32);
  t.Reverse(v_subrev_co_ci_u32, v_sub_co_ci_u32);
  t.Bind({v_sad_u8}, Exact<U32, U32, U32, U32>(
                         [](uint32_t a, uint32_t b, uint32_t c) { return lane::Sad<8>(a, b) + c; }));
}

template <unsigned kBits, bool kSigned>
rdna2::Semantic Dot() {
  using Sum = std::conditional_t<kSigned, I32, U32>;
  return Exact<Sum, U32, U32, Sum>([](uint32_t a, uint32_t b, int64_t sum) {
#pragma GCC unroll 8
    for (unsigned first = 0; first < 32; first += kBits) {
      const auto field = [&](uint32_t x) -> int64_t {
        return kSigned ? int64_t{static_cast<int32_t>(x << (32 - kBits - first)) >> (32 - kBits)}
                       : BitField(x, first, kBits);
      };
      sum += field(a) * field(b);
    }
    return sum;
  });
}

template <bool kSaturates>
HWY_INLINE std::pair<V64, uint32_t> Mad64(VU a, VU b, V64 c) {
  const V64 product = WideProduct(a, b);
  const VU low = product.low + c.low;
  // The upper half of a product is never all ones, so it has room for the carry.
  const VU high = product.high - hn::VecFromMask(du, hn::Lt(low, c.low)) + c.high;
  const MU carry = hn::Lt(high, c.high);
  const VU limit = kSaturates ? hn::VecFromMask(du, carry) : hn::Zero(du);
  return {{low | limit, high | limit}, BitsOf(carry)};
}

// Products with no addend are given a zero.
void BindProducts(SemanticTable& t) {
  const auto mad = [](int64_t a, int64_t b, int64_t c) { return a * b + c; };
  t.Bind({v_mul_lo_u32}, HotVectors<U32, U32, U32>([](VU a, VU b) HWY_ATTR { return hn::Mul(a, b); }));
  t.Bind({v_mul_hi_u32}, Vectors<U32, U32, U32>([](VU a, VU b) HWY_ATTR { return WideProduct(a, b).high; }));
  t.Bind({v_mul_hi_i32}, Each<I32, I32, I32>([](int64_t a, int64_t b) { return a * b >> 32; }));
  t.Bind({v_mul_u32_u24, v_mad_u32_u24}, Exact<U32, U32, U32, U32>([](uint32_t a, uint32_t b, int64_t c) {
           return Unsigned24(a) * Unsigned24(b) + c;
         }));
  t.Bind({v_mul_i32_i24, v_mad_i32_i24}, Exact<I32, U32, U32, I32>([](uint32_t a, uint32_t b, int64_t c) {
           return Signed24(a) * Signed24(b) + c;
         }));
  t.Bind({v_mul_hi_u32_u24},
         Each<U32, U32, U32>([](uint32_t a, uint32_t b) { return Unsigned24(a) * Unsigned24(b) >> 32; }));
  t.Bind({v_mul_hi_i32_i24},
         Each<I32, U32, U32>([](uint32_t a, uint32_t b) { return Signed24(a) * Signed24(b) >> 32; }));
  t.Bind({v_mul_lo_u16, v_pk_mul_lo_u16, v_mad_u16, v_pk_mad_u16}, Exact<U16, U16, U16, U16>(mad));
  t.Bind({v_mad_i16, v_pk_mad_i16}, {t.ops[v_mad_u16].kernel, Saturating<I16, I16, I16, I16>(mad)});
  t.Bind({v_mad_u32_u16}, Exact<U32, U16, U16, U32>(mad));
  t.Bind({v_mad_i32_i16}, Exact<I32, I16, I16, I32>(mad));
  t.Bind({v_mad_u64_u32}, {HotVectors<WithMask<U64>, U32, U32, U64>(
                               [](VU a, VU b, V64 c) HWY_ATTR { return Mad64<false>(a, b, c); }),
                           Vectors<WithMask<U64>, U32, U32, U64>(
                               [](VU a, VU b, V64 c) HWY_ATTR { return Mad64<true>(a, b, c); })});
  t.ops[v_mad_u64_u32].without_carry =
      HotVectors<U64, U32, U32, U64>([](VU a, VU b, V64 c) HWY_ATTR { return Mad64<false>(a, b, c).first; });
  t.Bind({v_dot2_i32_i16}, Dot<16, true>());
  t.Bind({v_dot2_u32_u16}, Dot<16, false>());
  t.Bind({v_dot4_i32_i8, v_dot4c_i32_i8}, Dot<8, true>());
  t.Bind({v_dot4_u32_u8}, Dot<8, false>());
  t.Bind({v_dot8_i32_i4}, Dot<4, true>());
  t.Bind({v_dot8_u32_u4}, Dot<4, false>());
}

using Ops = std::initializer_list<rdna2::Op>;

template <class T>
void BindOrder(SemanticTable& t, Ops min, Ops max, std::array<rdna2::Op, 3> three_way) {
  t.Bind(min, Vectors<T, T, T>([](auto a, auto b) HWY_ATTR { return hn::Min(a, b); }));
  t.Bind(max, Vectors<T, T, T>([](auto a, auto b) HWY_ATTR { return hn::Max(a, b); }));
  // The parameter is the rank of the result.
  const LaneKernel rank = Vectors<T, T, T, T, Parameter>([](auto a, auto b, auto c, uint32_t place) HWY_ATTR {
    const auto low = hn::Min(a, b);
    const auto high = hn::Max(a, b);
    return place == 0 ? hn::Min(low, c) : place == 1 ? hn::Max(low, hn::Min(high, c)) : hn::Max(high, c);
  });
  for (uint32_t place = 0; place < 3; ++place)
    t.Bind({three_way[place]}, {.kernel = rank, .parameter = place});
}

}  // namespace

void Rdna2Integers(SemanticTable& t) {
  BindLogic(t);
  BindShifts(t);
  BindSums(t);
  BindProducts(t);
  BindOrder<U32>(t, {v_min_u32}, {v_max_u32}, {v_min3_u32, v_med3_u32, v_max3_u32});
  BindOrder<I32>(t, {v_min_i32}, {v_max_i32}, {v_min3_i32, v_med3_i32, v_max3_i32});
  BindOrder<U16>(t, {v_min_u16, v_pk_min_u16}, {v_max_u16, v_pk_max_u16},
                 {v_min3_u16, v_med3_u16, v_max3_u16});
  BindOrder<I16>(t, {v_min_i16, v_pk_min_i16}, {v_max_i16, v_pk_max_i16},
                 {v_min3_i16, v_med3_i16, v_max3_i16});
}

}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "sim/lanes/targets.h"

namespace halfwave {
void rdna2::BindIntegers(SemanticTable& table) { HALFWAVE_ON_TARGET(Rdna2Integers)(table); }
}  // namespace halfwave
#endif
