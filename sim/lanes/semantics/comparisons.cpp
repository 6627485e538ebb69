#include "sim/lanes/semantics/table.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/lanes/semantics/comparisons.cpp"
#include <hwy/foreach_target.h>
//
#include "sim/lanes/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace {

using enum rdna2::Op;
using rdna2::SemanticTable;

// A predicate is the set of outcomes that make it true.
constexpr uint32_t kLess = 1;
constexpr uint32_t kEqual = 2;
constexpr uint32_t kGreater = 4;
constexpr uint32_t kUnordered = 8;

uint32_t Predicate(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"f", "lt", "eq", "le", "gt", "lg", "ge", "o", "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "tru"});
  if (name == "ne") return kLess | kGreater;
  return name == "t" ? kLess | kEqual | kGreater
                     : static_cast<uint32_t>(std::ranges::find(kNames, name) - kNames.begin());
}

HWY_INLINE uint32_t Choose(uint32_t predicate, uint32_t less, uint32_t equal, uint32_t greater) {
  const auto when = [&](uint32_t outcome) { return (predicate & outcome) != 0 ? ~0U : 0; };
  return (less & when(kLess)) | (equal & when(kEqual)) | (greater & when(kGreater)) |
         (~(less | equal | greater) & when(kUnordered));
}

constexpr auto kCompare = [](auto a, auto b, uint32_t predicate) HWY_ATTR {
  return Choose(predicate, BitsOf(hn::Lt(a, b)), BitsOf(hn::Eq(a, b)), BitsOf(hn::Gt(a, b)));
};

template <class T>
LaneKernel CompareWide() {
  return Each<LaneMask, T, T, Parameter>([](auto a, auto b, uint32_t predicate) {
    return (predicate & (a < b ? kLess : a == b ? kEqual : a > b ? kGreater : kUnordered)) != 0;
  });
}

// Denormals are classed as they are, whatever the mode.
template <class T, class Format>
LaneKernel Classify() {
  return Each<LaneMask, T, U32>(
      [](auto x, uint32_t classes) { return (classes >> Format::Class(x) & 1) != 0; });
}

// The common types have a kernel for one relation, which the parameter may invert and which may be reversed.
template <class T>
rdna2::Semantic CompareQuickly(uint32_t predicate, LaneKernel general) {
  const uint32_t outcomes = T::kIsFloat ? 15 : 7;
  const auto with = [&](uint32_t relation, LaneKernel kernel) -> std::optional<rdna2::Semantic> {
    for (const bool reversed : {false, true}) {
      const uint32_t holds = reversed && relation != kEqual ? relation ^ kLess ^ kGreater : relation;
      if (predicate == holds || predicate == (holds ^ outcomes))
        return rdna2::Semantic{
            .kernel = kernel, .parameter = predicate == holds ? 0 : ~0U, .reversed = reversed};
    }
    return std::nullopt;
  };
  const auto less = [](auto a, auto b, uint32_t invert) HWY_ATTR { return BitsOf(hn::Lt(a, b)) ^ invert; };
  const auto equal = [](auto a, auto b, uint32_t invert) HWY_ATTR { return BitsOf(hn::Eq(a, b)) ^ invert; };
  if (const auto found = with(kLess, HotVectors<LaneMask, T, T, Parameter>(less))) return *found;
  if (const auto found = with(kEqual, HotVectors<LaneMask, T, T, Parameter>(equal))) return *found;
  if constexpr (T::kIsFloat) {
    const auto at_most = [](VF a, VF b, uint32_t invert) HWY_ATTR { return BitsOf(hn::Le(a, b)) ^ invert; };
    if (const auto found = with(kLess | kEqual, HotVectors<LaneMask, T, T, Parameter>(at_most)))
      return *found;
  }
  return {.kernel = general, .parameter = predicate};
}

}  // namespace

void Rdna2Comparisons(SemanticTable& t) {
  struct Kernels {
    std::string_view type;
    LaneKernel compare;
    LaneKernel classify = nullptr;
    rdna2::Semantic (*quickly)(uint32_t, LaneKernel) = nullptr;
  };
  const auto by_type = std::to_array<Kernels>({
      {"f16", Vectors<LaneMask, F16, F16, Parameter>(kCompare), Classify<U16, lane::Binary16>()},
      {"f32", Vectors<LaneMask, F32, F32, Parameter>(kCompare), Classify<U32, lane::Binary32>(),
       CompareQuickly<F32>},
      {"f64", CompareWide<F64>(), Classify<U64, lane::Binary64>()},
      {"i16", Vectors<LaneMask, I16, I16, Parameter>(kCompare)},
      {"u16", Vectors<LaneMask, U16, U16, Parameter>(kCompare)},
      {"i32", Vectors<LaneMask, I32, I32, Parameter>(kCompare), nullptr, CompareQuickly<I32>},
      {"u32", Vectors<LaneMask, U32, U32, Parameter>(kCompare), nullptr, CompareQuickly<U32>},
      {"i64", CompareWide<I64>()},
      {"u64", CompareWide<U64>()},
  });
  for (const rdna2::Op op : kAll<rdna2::Op>) {
    if (rdna2::Info(op).format != rdna2::Format::Vopc) continue;
    // v_cmp_PREDICATE_TYPE
    const std::string_view name = rdna2::Info(op).name;
    const size_t first = name.find('_', 2) + 1;
    const std::string_view predicate = name.substr(first, name.size() - 4 - first);
    const Kernels& kernels = *std::ranges::find(by_type, name.substr(name.size() - 3), &Kernels::type);
    if (predicate == "class") {
      t.Bind({op}, kernels.classify);
    } else if (kernels.quickly != nullptr) {
      t.Bind({op}, kernels.quickly(Predicate(predicate), kernels.compare));
    } else {
      t.Bind({op}, {.kernel = kernels.compare, .parameter = Predicate(predicate)});
    }
  }
}

}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "sim/lanes/targets.h"

namespace halfwave {
void rdna2::BindComparisons(SemanticTable& table) { HALFWAVE_ON_TARGET(Rdna2Comparisons)(table); }
}  // namespace halfwave
#endif
