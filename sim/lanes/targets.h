#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace halfwave {

// The vector instruction sets that this build has and this CPU runs, best first: of "avx512", "avx2" and
// "portable".
std::vector<std::string_view> SimdTargets();
// Later runs use this one. All give the same bits.
void UseSimdTarget(std::string_view name);

// Its place among the three.
size_t SimdTargetInUse();

}  // namespace halfwave

// The build of `function` for the target in use. Highway's own dispatch needs its shared library, which
// in 1.0 spends 3 ms calibrating a timer as it loads: half of a small command.
#define HALFWAVE_ON_TARGET(function)                                                 \
  (std::array<decltype(HWY_CHOOSE_FALLBACK(function)), 3>{HWY_CHOOSE_AVX3(function), \
                                                          HWY_CHOOSE_AVX2(function), \
                                                          HWY_CHOOSE_FALLBACK(function)}[SimdTargetInUse()])
