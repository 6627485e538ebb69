#include <fmt/core.h>

#include "tests/benchmarks/harness.h"

namespace halfwave::testing {
namespace {

void CypressPack(benchmark::State& state) {
  const Workspace folder;
  std::string list;
  for (int64_t i = 0; i < state.range(0); ++i) {
    list += fmt::format("MULADD_e R{}.x, R{}.x, R{}.y, 0.5\n", i % 7, (i + 3) % 7, i % 5);
  }
  folder.Write("list.s", list);
  for ([[maybe_unused]] auto iteration : state) {
    const Cost cost = Measure(folder, "halfwave rewrite list.s --pass bundle --no-timing -o packed.s");
    state.SetIterationTime(cost.seconds);
    state.counters = {{"operations_per_s", static_cast<double>(state.range(0)) / cost.seconds},
                      {"MB", cost.megabytes}};
  }
}
HALFWAVE_BENCHMARK(CypressPack)->Arg(2000)->Arg(20000);

}  // namespace
}  // namespace halfwave::testing
