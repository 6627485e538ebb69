// The cycle model against counts worked out by hand from the parameters in models/gpus/rdna2.json.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "sim/loader/loader.h"
#include "tests/support/workspace.h"

namespace halfwave {
namespace {

struct Shape {
  uint32_t wave = 32;
  uint32_t waves = 1;
  std::string prologue;
  ChipSettings settings;
};

// In `body`, {0} stands for the number of the repetition. s[2:3] is a synthesised constant buffer.
TimingReport Time(const std::string& body, int repeats, const Shape& shape = {}) {
  std::string text = shape.prologue;
  for (int i = 0; i < repeats; ++i) text += fmt::format(fmt::runtime(body), i) + '\n';
  const Extent group = {{shape.wave * shape.waves, 1, 1}};
  const Launch launch = {
      .wave = shape.wave, .lds = 8192, .grid = group, .workgroup = group, .settings = shape.settings};
  return Run(MakeJob(launch, std::make_shared<Source>("test.s", text + "s_endpgm\n")))
      .report.run.value()
      .timing.value();
}

// Cycles for one more repetition, so that the start and the end of the wave cancel out.
double Gap(const std::string& body, const Shape& shape = {}) {
  return (Time(body, 60, shape).wave_latency - Time(body, 20, shape).wave_latency).AsDouble() / 40;
}

std::string Independent(const std::string& mnemonic, const std::string& sources, int count) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format("{} v{}, {}\n", mnemonic, 10 + i, sources);
  return text;
}

constexpr const char* kDependentAdd = "v_add_f32 v1, v1, v1";

TEST(Rdna2Timing, DependentInstructionsWaitForTheirLatency) {
  EXPECT_EQ(Gap(kDependentAdd), 5);
  EXPECT_EQ(Gap("v_mul_lo_u32 v1, v1, v1"), 8);
  EXPECT_EQ(Gap("v_rcp_f32 v1, v1"), 10);
  EXPECT_EQ(Gap("v_add_f64 v[2:3], v[2:3], v[2:3]"), 22);
  EXPECT_EQ(Gap("s_add_u32 s4, s4, 1"), 2);
  EXPECT_EQ(Gap("v_cmp_eq_u32 s4, s5, v0\ns_mov_b32 s5, s4"), 17 + 2);
}

TEST(Rdna2Timing, IndependentInstructionsIssueAtTheRateOfTheirUnit) {
  EXPECT_EQ(Gap(Independent("v_add_f32", "v0, v0", 8)), 8);
  EXPECT_EQ(Gap(Independent("v_pk_add_f16", "v0, v0", 8)), 8);
  EXPECT_EQ(Gap(Independent("v_rcp_f32", "v0", 8)), 8 * 4);
  EXPECT_EQ(Gap(Independent("v_mul_lo_u32", "v0, v0", 8)), 8 * 4);
}

TEST(Rdna2Timing, FullRateWorkHidesBehindATranscendental) {
  EXPECT_EQ(Gap("v_rcp_f32 v1, v0\n" + Independent("v_add_f32", "v0, v0", 3) + "v_rcp_f32 v2, v0\n" +
                Independent("v_mul_f32", "v0, v0", 3)),
            8);
}

TEST(Rdna2Timing, Wave64IssuesTwiceUnlessAHalfIsIdle) {
  const std::string adds = Independent("v_add_f32", "v0, v0", 8);
  EXPECT_EQ(Gap(adds, {.wave = 64}), 16);
  EXPECT_EQ(Gap(adds, {.wave = 64, .prologue = "s_mov_b32 exec_hi, 0\n"}), 8);
}

// A group's waves spread over four SIMDs. Five on one SIMD just cover a latency of five cycles.
TEST(Rdna2Timing, OtherWavesFillTheGapsUntilTheSimdIsFull) {
  EXPECT_EQ(Gap(kDependentAdd, {.waves = 4 * 5}), 5);
  EXPECT_EQ(Gap(Independent("v_add_f32", "v0, v0", 8), {.waves = 4}), 8);
  const auto cycles = [](int repeats) {
    return Time(Independent("v_add_f32", "v0, v0", 8), repeats, {.waves = 4 * 3}).wave_latency;
  };
  // The three waves of a SIMD run one after the other, so they live 1, 2 and 3 times as long.
  EXPECT_THAT((cycles(60) - cycles(20)).AsDouble() / 40,
              ::testing::AllOf(::testing::Ge(2 * 8), ::testing::Le(3 * 8)));
}

TEST(Rdna2Timing, BranchesCostMoreWhenTaken) {
  EXPECT_EQ(Gap("s_cbranch_execz next{0}\nnext{0}:"), 3);
  EXPECT_EQ(Gap("s_cbranch_execnz next{0}\ns_nop 0\nnext{0}:"), 22);
  EXPECT_EQ(Gap("s_cmp_eq_u32 0, 1\ns_cbranch_scc1 next{0}\nnext{0}:"), 9 + 3);
}

TEST(Rdna2Timing, AWaitCoversOnlyTheLoadsThatItCounts) {
  const std::string load = "ds_read_b32 v1, v9\n";
  const Shape shape = {.prologue = "v_lshlrev_b32 v9, 2, v0\n"};
  EXPECT_EQ(Gap(load + "s_waitcnt lgkmcnt(0)", shape), 1 + 43);
  // With one load left in flight, two overlap.
  EXPECT_NEAR(Gap(load + "s_waitcnt lgkmcnt(1)", shape), (1 + 43) / 2.0, 0.5);
}

// Lanes that are 2^n dwords apart share each of the 32 banks 2^n at a time.
TEST(Rdna2Timing, LdsConflictsTakeACycleForEachLaneOnABank) {
  for (const int shift : {0, 1, 3, 5}) {
    const Shape shape = {.prologue = fmt::format("v_lshlrev_b32 v9, {}, v0\n", 2 + shift)};
    EXPECT_EQ(Gap("ds_read_b32 v1, v9\ns_waitcnt lgkmcnt(0)", shape), (1 << shift) + 43) << shift;
  }
  EXPECT_EQ(Gap("ds_read_b32 v1, v9\ns_waitcnt lgkmcnt(0)", {.prologue = "v_mov_b32 v9, 0\n"}), 1 + 43);
}

TEST(Rdna2Timing, ABarrierHoldsEveryWaveOfTheGroup) { EXPECT_EQ(Gap("s_barrier", {.waves = 4}), 8); }

TEST(Rdna2Timing, VgprBanksCostNothingUnlessTheChipSaysSo) {
  const std::string one_bank = Independent("v_fma_f32", "v0, v4, v8", 8);
  EXPECT_EQ(Gap(one_bank), 8);
  EXPECT_GT(Gap(one_bank, {.settings = {{"valu.bank_conflict_cycles", 1}}}), 8);
}

TEST(Rdna2Timing, AStallNamesItsInstructionCauseAndProducer) {
  const TimingReport timing = Time("v_rcp_f32 v1, v0\nv_mov_b32 v2, v0\nv_add_f32 v3, v1, v2", 1);
  const auto stall = std::ranges::find(timing.stalls_alone, StallCause::Dependency, &Stall::cause);
  ASSERT_NE(stall, timing.stalls_alone.end());
  EXPECT_EQ(stall->instruction, 2);
  EXPECT_EQ(stall->producer, 0);
  EXPECT_EQ(stall->lost.count, 10 - 2);
}

TEST(Rdna2Timing, EveryCycleOfAWaveIssuesOrIsChargedToAStall) {
  for (const char* file :
       {"fp16_constants/waves.f32.s", "fp16_constants/waves.f16.s", "half_width/add2.json"}) {
    Input input = ReadInput(testing::ProjectFile(std::string("traces/") + file));
    input.launch.grid = Extent{{4096, 1, 1}};
    const TimingReport timing =
        halfwave::Run(MakeJob(input.launch, input.listing)).report.run.value().timing.value();
    Cycles sum = timing.issue_cycles;
    for (const Stall& stall : timing.stalls) sum += stall.lost;
    EXPECT_EQ(sum.count, timing.wave_cycles.count) << file;
  }
}

}  // namespace
}  // namespace halfwave
