#include "sim/lanes/targets.h"

#include <hwy/detect_targets.h>

#include <algorithm>
#include <atomic>

#include "isa/error.h"

namespace halfwave {
namespace {

constexpr auto kNames = std::to_array<std::string_view>({"avx512", "avx2", "portable"});

std::array<bool, kNames.size()> Available() {
#if HWY_ARCH_X86_64
  return {(HWY_TARGETS & HWY_AVX3) != 0 && __builtin_cpu_supports("x86-64-v4") != 0,
          (HWY_TARGETS & HWY_AVX2) != 0 && __builtin_cpu_supports("x86-64-v3") != 0,
          (HWY_TARGETS & HWY_SCALAR) != 0};
#else
  return {false, false, true};
#endif
}

size_t PlaceOf(std::string_view name) {
  return static_cast<size_t>(std::ranges::find(kNames, name) - kNames.begin());
}

std::atomic<size_t>& InUse() {
  static std::atomic<size_t> place = PlaceOf(SimdTargets().at(0));
  return place;
}

}  // namespace

std::vector<std::string_view> SimdTargets() {
  std::vector<std::string_view> names;
  for (size_t i = 0; i < kNames.size(); ++i) {
    if (Available()[i]) names.push_back(kNames[i]);
  }
  return names;
}

void UseSimdTarget(std::string_view name) {
  if (std::ranges::count(SimdTargets(), name) == 0) {
    Refuse("'{}' is no vector instruction set of this machine; its best is {}", name, SimdTargets().front());
  }
  InUse() = PlaceOf(name);
}

size_t SimdTargetInUse() { return InUse(); }

}  // namespace halfwave
