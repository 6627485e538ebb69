#include "sim/lanes/targets.h"

#include <hwy/targets.h>

#include <algorithm>
#include <array>

#include "isa/error.h"

namespace halfwave {
namespace {

struct Target {
  std::string_view name;
  int64_t bits;
};
constexpr auto kTargets =
    std::to_array<Target>({{"avx512", HWY_AVX3}, {"avx2", HWY_AVX2}, {"portable", HWY_SCALAR}});

}  // namespace

std::vector<std::string_view> SimdTargets() {
  static const int64_t available = hwy::SupportedTargets() & HWY_TARGETS;
  std::vector<std::string_view> names;
  for (const Target& target : kTargets) {
    if ((available & target.bits) != 0) names.push_back(target.name);
  }
  return names;
}

void UseSimdTarget(std::string_view name) {
  if (std::ranges::count(SimdTargets(), name) == 0) {
    Refuse("'{}' is no vector instruction set of this machine; its best is {}", name, SimdTargets().front());
  }
  // Better targets have lower bits.
  hwy::DisableTargets(std::ranges::find(kTargets, name, &Target::name)->bits - 1);
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

}  // namespace halfwave
