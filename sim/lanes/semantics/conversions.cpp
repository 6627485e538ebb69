#include "sim/lanes/semantics/table.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/lanes/semantics/conversions.cpp"
#include <hwy/foreach_target.h>
//
#include "sim/lanes/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace {

using enum rdna2::Op;
using rdna2::SemanticTable;

template <class To, class From>
LaneKernel Cast() {
  return Each<To, From>([](typename From::Scalar x) { return x; });
}

template <class To, class From>
LaneKernel Truncate() {
  return Each<To, From>([](typename From::Scalar x) { return lane::ToInteger<typename To::Scalar>(x); });
}

template <class To, class From>
LaneKernel Normalise() {
  return Each<To, From>([](float x) { return lane::Normalised<typename To::Scalar>(x); });
}

void BindFields(SemanticTable& t) {
  using rdna2::FieldChange;
  t.modifiers.move_half = HotVectors<U16, U16>([](VU x) HWY_ATTR { return x; });
  t.modifiers.extract = HotVectors<U32, U32, Parameter>([](VU x, uint32_t parameter) HWY_ATTR {
    const auto field = std::bit_cast<FieldChange>(parameter);
    const VU top = hn::ShiftLeftSame(x, 32 - field.first_bit - field.bits);
    const VU value = hn::And(AsBits(hn::ShiftRightSame(AsSigned(top), 32 - field.bits)),
                             Splat(field.sign_extend ? ~0U : LowBits(field.bits)));
    return hn::Xor(hn::AndNot(Splat(uint32_t{field.clear_sign} << field.sign_bit), value),
                   Splat(uint32_t{field.flip_sign} << field.sign_bit));
  });
  t.modifiers.insert = HotVectors<U32, U32, U32, Parameter>([](VU x, VU old, uint32_t parameter) HWY_ATTR {
    const auto field = std::bit_cast<FieldChange>(parameter);
    const uint32_t inside = LowBits(field.bits) << field.first_bit;
    const VI top = AsSigned(hn::ShiftLeftSame(hn::And(x, Splat(LowBits(field.value_bits))), 32 - field.bits));
    const VU placed = AsBits(hn::ShiftRightSame(top, 32 - field.first_bit - field.bits));
    return hn::Or(hn::And(placed, Splat(field.sign_extend ? ~0U : inside)),
                  hn::And(old, Splat(field.preserve ? ~inside : 0)));
  });
}

}  // namespace

// Those that pack two results are bound to the conversion of one.
void Rdna2Conversions(SemanticTable& t) {
  const auto same = [](auto x) HWY_ATTR { return x; };
  t.Bind({v_cvt_f32_f16}, HotVectors<F32, F16>(same));
  t.Bind({v_cvt_f16_f32}, HotVectors<F16, F32>(same));
  t.Bind({v_cvt_pkrtz_f16_f32}, {.kernel = t.ops[v_cvt_f16_f32].kernel, .mode_set = FloatMode::kRoundOther});
  t.Bind({v_pack_b32_f16}, Vectors<F16Bits, F16Bits>(same));
  t.Bind({v_cvt_f32_f64}, Cast<F32, F64>());
  t.Bind({v_cvt_f64_f32}, Cast<F64, F32>());

  t.Bind({v_cvt_f32_i32}, Cast<F32, I32>());
  // By way of a double, since the compiler's own conversion would round twice in a directed mode.
  t.Bind({v_cvt_f32_u32},
         Each<F32, U32>([](uint32_t x) { return std::abs(static_cast<int32_t>(x ^ 1U << 31) + 0x1p31); }));
  t.Bind({v_cvt_f64_i32}, Cast<F64, I32>());
  t.Bind({v_cvt_f64_u32}, {.kernel = Cast<F64, U32>(), .mode_clear = FloatMode::kRoundOther});
  t.Bind({v_cvt_f16_i16}, Cast<F16, I16>());
  t.Bind({v_cvt_f16_u16}, Cast<F16, U16>());
  t.Bind({v_cvt_off_f32_i4}, Each<F32, U32>([](uint32_t x) {
           return static_cast<float>(static_cast<int32_t>(x << 28) >> 28) / 16;
         }));
  const LaneKernel from_byte = Each<F32, U32, Parameter>(
      [](uint32_t x, uint32_t byte) { return static_cast<int32_t>(x >> 8 * byte & 0xff); });
  uint32_t byte = 0;
  for (const rdna2::Op op : {v_cvt_f32_ubyte0, v_cvt_f32_ubyte1, v_cvt_f32_ubyte2, v_cvt_f32_ubyte3}) {
    t.Bind({op}, {.kernel = from_byte, .parameter = byte++});
  }

  t.Bind({v_cvt_i32_f32}, Truncate<I32, F32>());
  t.Bind({v_cvt_u32_f32}, Truncate<U32, F32>());
  t.Bind({v_cvt_i32_f64}, Truncate<I32, F64>());
  t.Bind({v_cvt_u32_f64}, Truncate<U32, F64>());
  t.Bind({v_cvt_i16_f16}, Truncate<I16, F16>());
  t.Bind({v_cvt_u16_f16}, Truncate<U16, F16>());
  t.Bind({v_cvt_flr_i32_f32},
         Each<I32, F32>([](float x) { return lane::ToInteger<int32_t>(std::floor(x)); }));
  t.Bind({v_cvt_rpi_i32_f32},
         Each<I32, F32>([](double x) { return lane::ToInteger<int32_t>(std::floor(x + 0.5)); }));

  t.Bind({v_cvt_norm_i16_f16, v_cvt_pknorm_i16_f16}, Normalise<I16, F16>());
  t.Bind({v_cvt_norm_u16_f16, v_cvt_pknorm_u16_f16}, Normalise<U16, F16>());
  t.Bind({v_cvt_pknorm_i16_f32}, Normalise<I16, F32>());
  t.Bind({v_cvt_pknorm_u16_f32}, Normalise<U16, F32>());
  t.Bind({v_cvt_pk_u16_u32}, Saturating<U16, U32>(same));
  t.Bind({v_cvt_pk_i16_i32}, Saturating<I16, I32>(same));
  BindFields(t);
}

}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "sim/lanes/targets.h"

namespace halfwave {
void rdna2::BindConversions(SemanticTable& table) { HALFWAVE_ON_TARGET(Rdna2Conversions)(table); }
}  // namespace halfwave
#endif
