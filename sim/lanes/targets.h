#pragma once

#include <string_view>
#include <vector>

namespace halfwave {

// The vector instruction sets that this build has and this CPU runs, best first: of "avx512", "avx2" and
// "portable".
std::vector<std::string_view> SimdTargets();
// Later runs use this one. All give the same bits.
void UseSimdTarget(std::string_view name);

}  // namespace halfwave
