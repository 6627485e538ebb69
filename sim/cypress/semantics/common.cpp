#include "sim/cypress/semantics/table.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/cypress/semantics/common.cpp"
#include <hwy/foreach_target.h>
//
#include "sim/lanes/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace {

using enum cypress::Op;
using cypress::Semantics;

// MULADD gives what an ADD after a MUL gives, so its product is rounded and flushed.
HWY_INLINE VF AddTo(VF product, VF addend, FloatMode mode) {
  const bool keep = mode.Has(FloatMode::kKeepInputs32) && mode.Has(FloatMode::kKeepOutputs32);
  return (keep ? product
               : AsFloats(Flush(AsBits(product), lane::Binary32::kInfinite, lane::Binary32::kSign, false))) +
         addend;
}

// The parameter is the result where the comparison holds.
template <class Mask>
HWY_INLINE VU Truth(Mask holds, uint32_t value) {
  return hn::IfThenElseZero(hn::RebindMask(du, holds), Splat(value));
}

template <class Mask>
HWY_INLINE VU Choose(Mask holds, VU a, VU b) {
  return hn::IfThenElse(hn::RebindMask(du, holds), a, b);
}

void BindComparisons(Semantics& t) {
  const auto equal = [](auto a, auto b, uint32_t value) HWY_ATTR { return Truth(hn::Eq(a, b), value); };
  const auto unequal = [](auto a, auto b, uint32_t value)
                           HWY_ATTR { return Truth(hn::Not(hn::Eq(a, b)), value); };
  const auto greater = [](auto a, auto b, uint32_t value) HWY_ATTR { return Truth(hn::Gt(a, b), value); };
  const auto not_less = [](auto a, auto b, uint32_t value)
                            HWY_ATTR { return Truth(hn::Not(hn::Lt(a, b)), value); };
  const auto at_least = [](VF a, VF b, uint32_t value) HWY_ATTR { return Truth(hn::Ge(a, b), value); };
  const auto bind = [&](cypress::Op op, LaneKernel kernel) {
    t.ops[op] = {.kernel = kernel, .parameter = ~0U};
  };
  bind(SETE_DX10, Vectors<U32, F32, F32, Parameter>(equal));
  bind(SETNE_DX10, Vectors<U32, F32, F32, Parameter>(unequal));
  bind(SETGT_DX10, Vectors<U32, F32, F32, Parameter>(greater));
  bind(SETGE_DX10, Vectors<U32, F32, F32, Parameter>(at_least));
  bind(SETE_INT, HotVectors<U32, U32, U32, Parameter>(equal));
  bind(SETNE_INT, HotVectors<U32, U32, U32, Parameter>(unequal));
  bind(SETGT_INT, HotVectors<U32, I32, I32, Parameter>(greater));
  bind(SETGE_INT, Vectors<U32, I32, I32, Parameter>(not_less));
  bind(SETGT_UINT, HotVectors<U32, U32, U32, Parameter>(greater));
  bind(SETGE_UINT, Vectors<U32, U32, U32, Parameter>(not_less));
  t.nonzero_lanes = HotVectors<LaneMask, U32>([](VU a) HWY_ATTR { return BitsOf(hn::Ne(a, hn::Zero(du))); });
}

void BindSelections(Semantics& t) {
  t.ops[CNDE].kernel = Vectors<U32, F32, U32, U32>(
      [](VF c, VU a, VU b) HWY_ATTR { return Choose(hn::Eq(c, hn::Zero(df)), a, b); });
  t.ops[CNDGT].kernel = Vectors<U32, F32, U32, U32>(
      [](VF c, VU a, VU b) HWY_ATTR { return Choose(hn::Gt(c, hn::Zero(df)), a, b); });
  t.ops[CNDGE].kernel = Vectors<U32, F32, U32, U32>(
      [](VF c, VU a, VU b) HWY_ATTR { return Choose(hn::Ge(c, hn::Zero(df)), a, b); });
  t.ops[CNDE_INT].kernel = HotVectors<U32, U32, U32, U32>(
      [](VU c, VU a, VU b) HWY_ATTR { return Choose(hn::Eq(c, hn::Zero(du)), a, b); });
  t.ops[CNDGT_INT].kernel = Vectors<U32, I32, U32, U32>(
      [](VI c, VU a, VU b) HWY_ATTR { return Choose(hn::Gt(c, hn::Zero(di)), a, b); });
  t.ops[CNDGE_INT].kernel = Vectors<U32, I32, U32, U32>(
      [](VI c, VU a, VU b) HWY_ATTR { return Choose(hn::Lt(c, hn::Zero(di)), b, a); });
}

}  // namespace

void CypressKernels(Semantics& t) {
  t.ops[MULADD_IEEE].kernel = HotVectors<F32, F32, F32, F32, Mode>(
      [](VF a, VF b, VF c, FloatMode mode) HWY_ATTR { return AddTo(a * b, c, mode); });
  t.ops[MULADD].kernel = HotVectors<F32, F32, F32, F32, Mode>([](VF a, VF b, VF c, FloatMode mode) HWY_ATTR {
    return AddTo(hn::IfThenZeroElse(hn::Or(hn::Eq(a, hn::Zero(df)), hn::Eq(b, hn::Zero(df))), a * b), c,
                 mode);
  });
  BindComparisons(t);
  BindSelections(t);
}

}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "sim/lanes/targets.h"

namespace halfwave {
void cypress::BindOwnKernels(Semantics& semantics) { HALFWAVE_ON_TARGET(CypressKernels)(semantics); }
}  // namespace halfwave
#endif
