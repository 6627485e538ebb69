#include <fmt/core.h>

#include "tests/benchmarks/harness.h"

namespace halfwave::testing {
namespace {

void Run(benchmark::State& state, const char* input, const char* flags) {
  const Workspace folder;
  for ([[maybe_unused]] auto iteration : state) {
    const Cost cost = Measure(folder, fmt::format("halfwave run {} --json --threads 1 --no-sampling {}",
                                                  ProjectFile(input), flags));
    const double rate = JsonNumber(cost.out, "wave_instructions") / cost.seconds;
    state.SetIterationTime(cost.seconds);
    state.counters = {
        {"instructions_per_s", rate}, {"times_llvm_mca", rate / McaRate()}, {"MB", cost.megabytes}};
  }
}
HALFWAVE_BENCHMARK_CAPTURE(Run, fp32_loop_untimed, "traces/fp16_constants/waves.f32.s",
                           "--grid 1024,1024 --no-timing");
HALFWAVE_BENCHMARK_CAPTURE(Run, fp32_loop_timed, "traces/fp16_constants/waves.f32.s", "--grid 1024,1024");
HALFWAVE_BENCHMARK_CAPTURE(Run, fp16_loop_untimed, "traces/fp16_constants/waves.f16.s",
                           "--grid 1024,1024 --no-timing");
HALFWAVE_BENCHMARK_CAPTURE(Run, fp16_loop_timed, "traces/fp16_constants/waves.f16.s", "--grid 1024,1024");
HALFWAVE_BENCHMARK_CAPTURE(Run, stream_untimed, "traces/half_width/add1.json", "--no-timing");
HALFWAVE_BENCHMARK_CAPTURE(Run, stream_timed, "traces/half_width/add1.json", "");
HALFWAVE_BENCHMARK_CAPTURE(Run, textured_untimed, "tests/data/images/textured.w64.s",
                           "--grid 1920,1080 --no-timing");
HALFWAVE_BENCHMARK_CAPTURE(Run, textured_timed, "tests/data/images/textured.w64.s", "--grid 1920,1080");

void AnalyzeHundredLines(benchmark::State& state) {
  const Workspace folder;
  std::string listing;
  for (int i = 0; i < 99; ++i)
    listing += fmt::format("v_fma_f32 v{}, v{}, s{}, v0\n", i % 32, (i + 7) % 32, i % 8);
  folder.Write("hundred.s", listing + "s_endpgm\n");
  folder.Write("one.s", "s_nop 0\n");
  for ([[maybe_unused]] auto iteration : state) {
    const Cost cost = Measure(folder, "halfwave analyze hundred.s", 20);
    const Cost peer =
        Measure(folder, "llvm-mca-19 -mtriple=amdgcn -mcpu=gfx1030 -iterations=1 -all-views=false one.s", 20);
    state.SetIterationTime(cost.seconds);
    state.counters = {{"of_llvm_mca_start", cost.seconds / peer.seconds}, {"MB", cost.megabytes}};
  }
}
HALFWAVE_BENCHMARK(AnalyzeHundredLines);

void ReadMillionLines(benchmark::State& state) {
  const Workspace folder;
  std::string listing;
  for (int i = 0; i < 1'000'000 / 8; ++i) {
    listing += fmt::format(
        "block{0}:\ns_load_dwordx4 s[4:7], s[0:1], {2}\nglobal_load_dword v{1}, v[2:3], off offset:{2}\n"
        "s_waitcnt vmcnt(0) lgkmcnt(0)\nv_fma_f32 v{1}, -v{1}, s4, 0x3fc00000 ; a comment\n"
        "v_mul_f16_sdwa v1, v{1}, v1 dst_sel:WORD_1\nv_cmp_lt_f32_e32 vcc_lo, s5, v{1}\ns_cbranch_vccz "
        "block{0}\n",
        i, 4 + i % 100, i % 512 * 4);
  }
  folder.Write("million.s", listing);
  for ([[maybe_unused]] auto iteration : state) {
    const Cost cost = Measure(folder, "halfwave asm million.s -o million.bin", 1);
    const Cost peer =
        Measure(folder, "llvm-mc-19 -triple=amdgcn -mcpu=gfx1030 -filetype=obj million.s -o million.o", 1);
    state.SetIterationTime(cost.seconds);
    state.counters = {{"of_llvm_mc", cost.seconds / peer.seconds}, {"MB", cost.megabytes}};
  }
}
HALFWAVE_BENCHMARK(ReadMillionLines);

}  // namespace
}  // namespace halfwave::testing
