#include "tests/benchmarks/speed_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <functional>

#include "isa/source.h"
#include "sim/api/halfwave.h"
#include "sim/lanes/targets.h"
#include "tests/benchmarks/harness.h"

namespace halfwave::testing {
namespace {

constexpr std::string_view kPrefix = "Speed/";
constexpr const char* kLlvmTarget = "-triple=amdgcn -mcpu=gfx1030";
constexpr const char* kMcaOnce =
    "llvm-mca-19 -mtriple=amdgcn -mcpu=gfx1030 -iterations=1 -all-views=false k.s";

bool HasAvx512() { return SimdTargets().front() == "avx512"; }

struct Peer {
  std::string name;
  // For the same job, given what halfwave's cost.
  std::function<double(const Workspace&, const Cost&)> seconds;
};

struct Row {
  std::string job;
  // Writes the inputs, and returns the arguments of halfwave.
  std::function<std::string(const Workspace&)> prepare;
  Peer peer;
};

double Instructions(const Cost& cost) { return JsonNumber(cost.out, "wave_instructions"); }

Peer Command(std::string name, const std::string& command) {
  return {std::move(name),
          [=](const Workspace& folder, const Cost&) { return Measure(folder, command).seconds; }};
}

Peer Mca() {
  return {"llvm-mca", [](const Workspace&, const Cost& own) { return Instructions(own) / McaRate(); }};
}

Row Fixed(std::string job, const std::string& arguments, Peer peer = {}) {
  return {std::move(job), [=](const Workspace&) { return arguments; }, std::move(peer)};
}

Row OpenCl(const std::string& job, const std::string& kernel, const std::string& target, bool timed) {
  const std::string stem = ProjectFile("tests/data/speed/" + kernel);
  const auto prepare = [=](const Workspace& folder) {
    Measure(folder, fmt::format("{} {} {}.cl kernel.s", ProjectFile("tests/tools/compile-cl"), target, stem),
            1);
    folder.Write("launch.json", ReadFile(stem + ".json", Source::kMaxBytes));
    return std::string("run launch.json --json ") + (timed ? "--no-sampling" : "--no-timing");
  };
  const auto native = [=](const Workspace& folder, const Cost&) {
    Measure(folder, "halfwave run launch.json --no-timing --save saved", 1);
    const std::string script = ProjectFile("tests/benchmarks/pocl.py");
    return std::stod(Measure(folder, fmt::format("{} {}.cl launch.json saved", script, stem), 1).out);
  };
  return {job, prepare, timed ? Mca() : Peer{"PoCL", native}};
}

std::string HundredLines(const Workspace& folder) {
  std::string listing;
  for (int i = 0; i < 99; ++i)
    listing += fmt::format("v_fma_f32 v{}, v{}, s{}, v0\n", i % 32, (i + 7) % 32, i % 8);
  folder.Write("k.s", listing + "s_endpgm\n");
  return "k.s";
}

std::string ManyLines(const Workspace& folder, int lines) {
  std::string listing;
  for (int i = 0; i < lines / 8; ++i) {
    listing += fmt::format(
        "block{0}:\ns_load_dwordx4 s[4:7], s[0:1], {2}\nglobal_load_dword v{1}, v[2:3], off offset:{2}\n"
        "s_waitcnt vmcnt(0) lgkmcnt(0)\nv_fma_f32 v{1}, -v{1}, s4, 0x3fc00000 ; a comment\n"
        "v_mul_f16_sdwa v1, v{1}, v1 dst_sel:WORD_1\nv_cmp_lt_f32_e32 vcc_lo, s5, v{1}\ns_cbranch_vccz "
        "block{0}\n",
        i, 4 + i % 100, i % 512 * 4);
  }
  folder.Write("k.s", listing);
  return "k.s";
}

void AddLaunches(std::vector<Row>& rows, bool timed) {
  const std::string command = timed ? "`run`: " : "`run --no-timing`: ";
  const auto shader = [&](const std::string& job, const std::string& file, const std::string& flags) {
    rows.push_back(Fixed(
        command + job,
        fmt::format("run {} {} --json {}", ProjectFile(file), flags, timed ? "--no-sampling" : "--no-timing"),
        timed ? Mca() : Peer{}));
  };
  rows.push_back(OpenCl(command + "SGEMM in registers", "sgemm_registers", "gfx1030.w32", timed));
  rows.push_back(OpenCl(command + "SGEMM through LDS", "sgemm_lds", "gfx1030.w32", timed));
  if (!timed) {
    rows.push_back(OpenCl(command + "SGEMM through LDS, wave64", "sgemm_lds", "gfx1030.w64", timed));
    rows.push_back(OpenCl(command + "FMA chains", "fma_chains", "gfx1030.w32", timed));
    rows.push_back(OpenCl(command + "Collatz, divergent", "collatz", "gfx1030.w32", timed));
  }
  shader("the demo's FP32 shader", "traces/fp16_constants/waves.f32.s", "--grid 1920,1080");
  shader("its FP16 build, which overflows and runs twice", "traces/fp16_constants/waves.f16.s",
         "--grid 1024,1024");
  shader("a textured pixel shader", "tests/data/images/textured.w64.s", "--grid 3840,2160");
  shader("a stream over 512 MiB", "traces/half_width/add1.json", "");
  rows.push_back(OpenCl(command + "Cypress, SGEMM in registers", "sgemm_registers", "cypress", timed));
  if (!timed) rows.push_back(OpenCl(command + "Cypress, FMA chains", "fma_chains", "cypress", timed));
}

std::vector<Row> Rows() {
  std::vector<Row> rows;
  AddLaunches(rows, false);
  AddLaunches(rows, true);
  const std::string fp32 = ProjectFile("traces/fp16_constants/waves.f32.s");
  const std::string fp16 = ProjectFile("traces/fp16_constants/waves.f16.s");
  const std::string assemble = fmt::format("llvm-mc-19 {} -filetype=obj k.s -o k.o", kLlvmTarget);
  rows.insert(
      rows.end(),
      {{"`analyze`: 100 lines", [](const Workspace& folder) { return "analyze " + HundredLines(folder); },
        Command("llvm-mca", kMcaOnce)},
       {"`asm`: a million lines",
        [](const Workspace& folder) { return "asm -o k.bin " + ManyLines(folder, 1'000'000); },
        Command("llvm-mc", assemble)},
       {"`disasm`: 200,000 lines",
        [=](const Workspace& folder) {
          Measure(folder, "halfwave asm -o k.bin " + ManyLines(folder, 200'000), 1);
          Measure(folder, assemble, 1);
          return "disasm k.bin --wave 32";
        },
        Command("llvm-objdump", "llvm-objdump-19 -d k.o")},
       Fixed("`compare`: the demo", fmt::format("compare {} {}", fp32, fp16)),
       Fixed("`run --html`: the demo's FP16 shader", "run --html k.html " + fp16),
       Fixed("`rewrite --pass pack`: the same", "rewrite --pass pack -o k.s " + fp16),
       Fixed("`whatif`: the same", "whatif " + fp16),
       Fixed("`sweep`: the forward lighting study",
             "sweep -o out " + ProjectFile("traces/forward_lighting/experiment.json")),
       Fixed("`blit`: a 3840 × 2160 copy", "blit copy --format rgba8 --size 3840,2160")});
  return rows;
}

void Time(benchmark::State& state, const Row& row) {
  const Workspace folder;
  const std::string command = "halfwave " + row.prepare(folder);
  const bool launches = command.starts_with("halfwave run ");
  const bool has_threads =
      Measure(folder, command.substr(0, command.find(' ', 9)) + " --help", 1).out.find("--threads") !=
      std::string::npos;
  const std::string alone = command + (has_threads ? " --threads 1" : "");
  for ([[maybe_unused]] auto iteration : state) {
    const Cost one = Measure(folder, alone);
    state.SetIterationTime(one.seconds);
    state.counters = {{"MB", one.megabytes}};
    if (has_threads)
      state.counters["two_threads"] =
          one.wall_seconds / Measure(folder, command + " --threads 2").wall_seconds;
    if (launches && one.out.starts_with('{'))
      state.counters["M_per_s"] = Instructions(one) / one.seconds / 1e6;
    if (command.ends_with("--no-timing") && HasAvx512())
      state.counters["avx2"] = Measure(folder, "env HALFWAVE_SIMD=avx2 " + alone).seconds / one.seconds;
    if (row.peer.seconds) state.counters["times_peer"] = row.peer.seconds(folder, one) / one.seconds;
    state.SetLabel(row.peer.name);
  }
}

// The mean of many calls from one process.
void TimeLibrary(benchmark::State& state, bool runs) {
  constexpr int kCalls = 200;
  const Workspace folder;
  const std::string listing = folder.Read(HundredLines(folder));
  for ([[maybe_unused]] auto iteration : state) {
    const std::clock_t start = std::clock();
    for (int call = 0; call < kCalls; ++call) {
      const Kernel kernel = Kernel::FromText(listing, {.threads = 1});
      benchmark::DoNotOptimize((runs ? kernel.Run() : kernel.Analyze()).Json());
    }
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kCalls;
    state.SetIterationTime(seconds);
    state.counters["times_peer"] = Measure(folder, kMcaOnce).seconds / seconds;
    state.SetLabel("llvm-mca");
  }
}

void Register(const std::string& job, auto time, const auto& argument) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
  benchmark::RegisterBenchmark((std::string(kPrefix) + job).c_str(), time, argument)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace

std::string SpeedTableHead() {
  return fmt::format(
      "| Job | Seconds | M instructions a second | MB | Gain on two threads | Peer | Times its speed |{}\n"
      "| --- | --- | --- | --- | --- | --- | --- |{}\n",
      HasAvx512() ? " Time with AVX2 |" : "", HasAvx512() ? " --- |" : "");
}

void RegisterSpeedTable() {
  for (const Row& row : Rows()) Register(row.job, Time, row);
  Register("library: `Analyze()` of 100 lines", TimeLibrary, false);
  Register("library: `Run()` of the same", TimeLibrary, true);
}

std::string SpeedTableRow(const benchmark::BenchmarkReporter::Run& run) {
  const std::string& name = run.run_name.function_name;
  if (!name.starts_with(kPrefix)) return "";
  const auto cell = [&](const char* counter) {
    const auto found = run.counters.find(counter);
    if (found == run.counters.end()) return std::string();
    const double value = found->second.value;
    return fmt::format("{:.{}f}", value, value >= 10 ? 0 : value >= 2 ? 1 : 2);
  };
  return fmt::format("| {} | {:.2g} | {} | {} | {} | {} | {} |{}\n", name.substr(kPrefix.size()),
                     run.real_accumulated_time, cell("M_per_s"), cell("MB"), cell("two_threads"),
                     run.report_label, cell("times_peer"), HasAvx512() ? " " + cell("avx2") + " |" : "");
}

}  // namespace halfwave::testing
