#include <fmt/core.h>

#include "tests/benchmarks/harness.h"

namespace halfwave::testing {
namespace {

Cost RunOnce(const Workspace& folder, const std::string& input, const std::string& flags) {
  return Measure(folder, fmt::format("halfwave run {} --json --threads 1 --no-sampling {}", input, flags));
}

// The rate of the row Run/fp32_loop_untimed.
double Rdna2Rate() {
  static const double rate = [] {
    const Cost cost =
        RunOnce(Workspace(), ProjectFile("traces/fp16_constants/waves.f32.s"), "--grid 1048576 --no-timing");
    return JsonNumber(cost.out, "wave_instructions") / cost.seconds;
  }();
  return rate;
}

// Only bundles count, not control flow or fetches.
void CypressRun(benchmark::State& state, const char* kernel, const char* flags) {
  const Workspace folder;
  folder.Write("launch.json", fmt::format(R"({{"kernel": "{}", "grid": [1048576], "workgroup": [256],
      "buffers": {{"out": {{"type": "f32", "count": 1048576}}}},
      "args": [{{"buffer": "out"}}, {{"f32": 0.5}}, {{"f32": 0.25}}]}})",
                                          ProjectFile("traces/cypress/") + kernel));
  for ([[maybe_unused]] auto iteration : state) {
    const Cost cost = RunOnce(folder, "launch.json", flags);
    const double rate =
        JsonNumber(cost.out.substr(cost.out.find("\"packing\": {")), "bundles") / cost.seconds;
    state.SetIterationTime(cost.seconds);
    state.counters = {{"bundles_per_s", rate},
                      {"of_rdna2_untimed", rate / Rdna2Rate()},
                      {"times_llvm_mca", rate / McaRate()},
                      {"MB", cost.megabytes}};
  }
}
HALFWAVE_BENCHMARK_CAPTURE(CypressRun, one_chain_untimed, "chains1.s", "--no-timing");
HALFWAVE_BENCHMARK_CAPTURE(CypressRun, two_chains_untimed, "chains2.s", "--no-timing");
HALFWAVE_BENCHMARK_CAPTURE(CypressRun, four_chains_untimed, "chains4.s", "--no-timing");
HALFWAVE_BENCHMARK_CAPTURE(CypressRun, one_chain_timed, "chains1.s", "");
HALFWAVE_BENCHMARK_CAPTURE(CypressRun, four_chains_timed, "chains4.s", "");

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
