#include "sim/report/metrics.h"

#include <algorithm>
#include <array>

namespace halfwave {

int BetterDirection(std::string_view metric) {
  if (metric.ends_with("_per_simd")) return 1;
  constexpr auto kCosts = std::to_array<std::string_view>(
      {"registers.", "estimate.instructions", "estimate.code_bytes", "estimate.latency",
       "estimate.inverse_throughput", "lds_bytes", "scratch_bytes_per_lane", "run.cycles", "run.seconds",
       "run.microseconds", "run.wave_latency", "run.wave_instructions"});
  return std::ranges::any_of(kCosts, [&](std::string_view cost) { return metric.starts_with(cost); }) ? -1
                                                                                                      : 0;
}

}  // namespace halfwave
