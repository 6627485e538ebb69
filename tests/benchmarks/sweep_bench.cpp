#include <fmt/core.h>

#include "tests/benchmarks/harness.h"

namespace halfwave::testing {
namespace {

// Each sweep gets a folder of its own, so that it reuses nothing.
Cost SweepOf(const Workspace& folder, const std::string& launch, int points, int threads) {
  folder.Write("e.json", fmt::format(R"({{"launch": {}, "axes": {{"seed": {{"from": 1, "to": {}}},
      "set.clock_mhz": {{"from": 1000, "to": 1099}}}}}})",
                                     launch, points / 100));
  return Measure(
      folder, fmt::format("halfwave sweep e.json -o {}.{} --threads {} --json", points, threads, threads), 1);
}

void SweepThousandPoints(benchmark::State& state, int instructions) {
  const Workspace folder;
  std::string listing;
  for (int i = 1; i < instructions; ++i) listing += fmt::format("v_fma_f32 v{}, v0, 0.5, v0\n", 1 + i % 8);
  folder.Write("k.s", listing + "s_endpgm\n");
  const std::string launch = R"({"kernel": "k.s", "grid": [4096]})";
  for ([[maybe_unused]] auto iteration : state) {
    const Cost one = SweepOf(folder, launch, 1000, 1);
    const Cost two = SweepOf(folder, launch, 1000, 2);
    const Cost more = SweepOf(folder, launch, 4000, 1);
    state.SetIterationTime(one.wall_seconds);
    state.counters = {{"two_threads_speedup", one.wall_seconds / two.wall_seconds},
                      {"outside_simulation", 1 - JsonNumber(one.out, "simulating") / one.wall_seconds},
                      {"MB", one.megabytes},
                      {"MB_for_4000", more.megabytes}};
  }
}
HALFWAVE_BENCHMARK_CAPTURE(SweepThousandPoints, 10_instructions, 10);
HALFWAVE_BENCHMARK_CAPTURE(SweepThousandPoints, 100_instructions, 100);

void PageOfLongListing(benchmark::State& state) {
  const Workspace folder;
  std::string listing;
  for (int i = 0; i < 20'000; ++i) listing += fmt::format("v_add_f32 v{}, 1.0, v0\n", 1 + i % 7);
  folder.Write("k.s", listing + "s_endpgm\n");
  for ([[maybe_unused]] auto iteration : state) {
    const Cost page = Measure(folder, "halfwave run k.s --grid 4096 --html k.html");
    const Cost plain = Measure(folder, "halfwave run k.s --grid 4096");
    state.SetIterationTime(page.seconds);
    state.counters = {{"of_plain_run", page.seconds / plain.seconds},
                      {"page_MB", static_cast<double>(folder.Read("k.html").size()) / 1e6}};
  }
}
HALFWAVE_BENCHMARK(PageOfLongListing);

}  // namespace
}  // namespace halfwave::testing
