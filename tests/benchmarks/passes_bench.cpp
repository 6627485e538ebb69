#include <fmt/core.h>

#include "tests/benchmarks/harness.h"
#include "tests/support/random_kernel.h"

namespace halfwave::testing {
namespace {

std::string Fp32Shader(size_t instructions) {
  std::string text;
  for (size_t i = 0; i < instructions; ++i)
    text += fmt::format("v_fma_f32 v{}, v{}, s{}, v{}\n", i % 4, (i + 3) % 4, i % 8, i % 4);
  return text + "exp mrt0 v0, v1, v2, v3 done vm\ns_endpgm\n";
}

// A change of mode would leave some passes nothing to do.
std::string Fp16Kernel(size_t instructions) {
  constexpr std::string_view kModeChange = "s_round_mode";
  std::string text = RandomHalfKernel(2, instructions);
  for (size_t at = 0; (at = text.find(kModeChange, at)) != std::string::npos;)
    text.replace(at, kModeChange.size(), "s_nop");
  return text;
}

// The whole command: reading, the pass, writing, reading again and the estimate. A growth of 1 is linear.
void Pass(benchmark::State& state, std::string_view pass) {
  const Workspace folder;
  const auto generate = pass == "half" ? Fp32Shader : Fp16Kernel;
  folder.Write("small.s", generate(10'000));
  folder.Write("large.s", generate(40'000));
  for ([[maybe_unused]] auto iteration : state) {
    const Cost small = Measure(folder, fmt::format("halfwave analyze small.s --pass {}", pass));
    const Cost large = Measure(folder, fmt::format("halfwave analyze large.s --pass {}", pass), 1);
    if (small.out.find("is not applied") != std::string::npos) state.SkipWithError("the pass did nothing");
    state.SetIterationTime(small.seconds);
    state.counters = {{"growth", large.seconds / small.seconds / 4}, {"MB", small.megabytes}};
  }
}
HALFWAVE_BENCHMARK_CAPTURE(Pass, half_10000, "half");
HALFWAVE_BENCHMARK_CAPTURE(Pass, half_constants_10000, "half-constants");
HALFWAVE_BENCHMARK_CAPTURE(Pass, loadcvt_10000, "loadcvt");
HALFWAVE_BENCHMARK_CAPTURE(Pass, convert_on_read_10000, "convert-on-read");
HALFWAVE_BENCHMARK_CAPTURE(Pass, hoist_10000, "hoist");
HALFWAVE_BENCHMARK_CAPTURE(Pass, pack_10000, "pack");
HALFWAVE_BENCHMARK_CAPTURE(Pass, half_registers_10000, "half-registers");

}  // namespace
}  // namespace halfwave::testing
