#include <gmock/gmock.h>

#include <cmath>

#include "models/cypress/occupancy.h"
#include "sim/loader/loader.h"
#include "tests/cypress/harness.h"
#include "tests/support/workspace.h"

namespace halfwave::cypress::testing {
namespace {

using halfwave::testing::ProjectFile;

Outcome RunStudy(const std::string& launch_name, const std::string& kernel,
                 const std::string& gpu = "hd5870") {
  Launch launch = ReadInput(ProjectFile("traces/cypress/" + launch_name)).launch;
  launch.kernel = ProjectFile("traces/cypress/" + kernel);
  launch.gpu = gpu;
  return Run(MakeJob(launch));
}

constexpr float kFactor = 0.9990234375F;
constexpr float kAddend = 0.25F;

float Chain(float x, int steps) {
  for (int i = 0; i < steps; ++i) x = x * kFactor + kAddend;
  return x;
}

// The rates are those of Krishnaraj Bhat's clpeak on an HD 5870, and for the last two AMD's peak.
TEST(CypressStudy, ChainsReachTheMeasuredRates) {
  double fused = 44;
  for (int i = 0; i < 2048; ++i) fused = std::fma(fused, double{kFactor}, double{kAddend});
  const auto four = [](int steps) {
    return (Chain(44, steps) + Chain(44.5, steps)) + (Chain(45, steps) + Chain(46, steps));
  };
  const std::vector<std::tuple<std::string, double, float>> kernels = {
      {"chains1.s", 542, Chain(44, 2048)},
      {"chains2.s", 1078, Chain(44, 1024) + Chain(44.5, 1024)},
      {"chains4.s", 2139, four(512)},
      {"fma64.s", 541, static_cast<float>(fused)},
      {"chains5.s", 2720, four(2048) + Chain(47, 2048)},
      {"add64.s", 544, 88 + 2048 * (kFactor + kAddend)}};
  for (const auto& [kernel, gflops, value] : kernels) {
    const Outcome outcome = RunStudy("math.json", kernel);
    EXPECT_NEAR(FigureOf(outcome.report, "flops", "gflops") / gflops, 1, 0.03) << kernel;
    EXPECT_EQ(outcome.outputs.at("out").contents.Bits(256 + 44), F(value)) << kernel;
    EXPECT_EQ(outcome.report.run.value().timing.value().bottleneck, "ALUs");
  }
  EXPECT_NEAR(FigureOf(RunStudy("math.json", "chains1.s", "hd5850").report, "flops", "peak_gflops"), 2088,
              0.01);
}

// From AMD's OpenCL optimization guide.
TEST(CypressStudy, CopiesReachTheMeasuredRates) {
  for (const auto& [kernel, rate] :
       {std::pair("copy4.s", 96), std::pair("copy16.s", 127), std::pair("copy4_atomic_path.s", 18)}) {
    const Outcome outcome = RunStudy("copy.json", kernel);
    EXPECT_NEAR(FigureOf(outcome.report, "requested", "gb_per_s") / rate, 1, 0.07) << kernel;
    EXPECT_EQ(outcome.outputs.at("out").contents.Bits(1000000),
              outcome.outputs.at("in").contents.Bits(1000000));
  }
}

TimingReport Time(const std::string& text, uint32_t waves = 1) {
  const Extent group = {{64 * waves, 1, 1}};
  return RunText(text, {.grid = group, .workgroup = group, .settings = {{"dispatch.cycles_per_wave", 0}}})
      .report.run.value()
      .timing.value();
}

std::string Repeated(const std::string& line, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += line;
  return text;
}

// A clause switch takes 40 cycles, a bundle 8, and the NOP that ends the program 8.
TEST(CypressTiming, TwoWavesAlternateAndAThirdWaits) {
  const std::string clause = "ALU:\n" + Repeated("MOV R0.x, 0\n", 10);
  EXPECT_EQ(Time(clause).cycles.count, 40 + 80 + 8);
  EXPECT_EQ(Time(clause, 2).cycles.count, 40 + 80 + 8);
  EXPECT_EQ(Time(clause, 3).cycles.count, 40 + 160 + 8);
  EXPECT_EQ(Time(clause + clause).cycles.count, 2 * (40 + 80) + 8);
  EXPECT_EQ(Time(clause + "GROUP_BARRIER\nMOV R0.x, 0", 3).cycles.count, 40 + 2 * 88 + 2 * 8 + 8);
}

// Each half of a wave takes as many cycles as its busiest bank has dwords, and a bundle hides four.
TEST(CypressTiming, LdsBankConflicts) {
  const auto extra = [](int stride, const std::string& access) {
    const auto cycles = [&](int bytes) {
      return Time(fmt::format("MUL_UINT24 R1.x, R0.x, {}\n{}", bytes, access)).cycles.count;
    };
    return cycles(stride) - cycles(4);
  };
  const std::string read = "LDS_READ_RET QA, R1.x\nMOV R1.x, QA.pop";
  EXPECT_EQ(extra(0, read), 0);
  EXPECT_EQ(extra(16, read), 2 * 4 - 4);
  EXPECT_EQ(extra(128, read), 2 * 32 - 4);
  EXPECT_EQ(extra(132, read), 0);
  EXPECT_EQ(extra(0, "LDS_ADD R1.x, 1"), 2 * 32 - 4);
}

TEST(CypressTiming, ASecondFetchOfALineHitsTheL1) {
  const std::string fetch = "TEX:\nVFETCH R2.x___, R1.x, fc153\n";
  const std::string start = "LSHR R1.x, KC1[0].x, 2\n";
  EXPECT_EQ(Time(start + fetch).cycles.count, 48 + 40 + 450 + 8);
  EXPECT_EQ(Time(start + fetch + fetch).cycles.count, 48 + 40 + 450 + 40 + 120 + 8);
}

TEST(CypressTiming, EveryCycleOfAWaveIssuesOrStalls) {
  const Report report =
      RunText(Framed("GROUP_BARRIER\nSIN R4.x, R2.x"), LaunchOf(std::vector<Quad>(50000), 256)).report;
  const TimingReport& timing = report.run.value().timing.value();
  Cycles total = timing.issue_cycles;
  for (const Stall& stall : timing.stalls) total += stall.lost;
  EXPECT_EQ(total, timing.wave_cycles);
  EXPECT_DOUBLE_EQ(FigureOf(report, "packing", "operations_per_bundle"), 1);
  EXPECT_DOUBLE_EQ(FigureOf(report, "slot_use", "t"), 2.0 / 13);
}

TEST(CypressTiming, AVeryLongWaveIsScaledUpFromItsStart) {
  const std::string text =
      ".loop 0, 300, 0, 1\nLOOP i0 done\nouter: LOOP i0 next\ninner:\nALU:\nMOV R0.x, 0\nENDLOOP i0 "
      "inner\nnext: ENDLOOP i0 outer\ndone: NOP";
  const RunReport run = RunText(text, {.grid = Extent{{64, 1, 1}}}).report.run.value();
  EXPECT_TRUE(run.sampled);
  EXPECT_NEAR(run.timing.value().cycles.AsDouble() / (300 * (300 * 56 + 16)), 1, 0.001);
}

TEST(CypressOccupancy, GprsLdsAndSlots) {
  const auto limit = [](const Footprint& footprint) {
    const Occupancy occupancy = ComputeOccupancy(Chip::Load("hd5870"), footprint);
    return fmt::format("{} {}", occupancy.waves_per_simd, occupancy.limited_by);
  };
  EXPECT_EQ(limit({.gprs = 4, .group_waves = 4}), "24 wave slots");
  EXPECT_EQ(limit({.gprs = 4}), "8 work-group slots");
  EXPECT_EQ(limit({.gprs = 32}), "7 GPRs");
  EXPECT_EQ(limit({.gprs = 32, .group_waves = 4}), "4 GPRs");
  EXPECT_EQ(limit({.gprs = 4, .lds_bytes = 10000, .group_waves = 2}), "6 LDS");
}

}  // namespace
}  // namespace halfwave::cypress::testing
