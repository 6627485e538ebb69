#include "tests/benchmarks/harness.h"

namespace halfwave::testing {
namespace {

void RankUltraHdCopy(benchmark::State& state) {
  const Workspace folder;
  for ([[maybe_unused]] auto iteration : state) {
    const Cost cost = Measure(folder, "halfwave blit copy --format rgba8 --size 3840,2160 --json", 1);
    double verified = 0;
    for (size_t at = 0; (at = cost.out.find(R"("verified": true)", at + 1)) != std::string::npos;) ++verified;
    state.SetIterationTime(cost.wall_seconds);
    state.counters = {{"variants", verified},
                      {"processor_s", cost.seconds},
                      {"of_30_s", cost.wall_seconds / 30},
                      {"MB", cost.megabytes}};
  }
}
HALFWAVE_BENCHMARK(RankUltraHdCopy);

}  // namespace
}  // namespace halfwave::testing
