#include "models/rdna2/estimate.h"

#include <gmock/gmock.h>

#include "isa/bits.h"
#include "isa/rdna2/liveness.h"
#include "models/rdna2/block_weights.h"
#include "tests/isa/rdna2_reading.h"

namespace halfwave::rdna2 {
namespace {

using ::testing::ElementsAre;

struct Shader {
  const char* file;
  WaveSize wave;
  uint32_t workgroup_size = 0;
  uint32_t lds_bytes = 0;
};

TEST(Estimate, EqualsRadvsStatistics) {
  for (const Shader& shader : {Shader{"attributes.w32.s", WaveSize::Wave32},
                               {"branches.w32.s", WaveSize::Wave32},
                               {"branches.w64.s", WaveSize::Wave64},
                               {"culled.legacy.w32.s", WaveSize::Wave32},
                               {"culled.w64.s", WaveSize::Wave64},
                               {"shuffle.w32.s", WaveSize::Wave32, 96, 12000},
                               {"shuffle.w64.s", WaveSize::Wave64, 96, 12000}}) {
    SCOPED_TRACE(shader.file);
    const std::string text = ReadFile(HALFWAVE_ROOT "/tests/data/radv/" + std::string(shader.file), 1 << 20);
    const auto stated = [&](const std::string& name) {
      return std::stoul(text.substr(text.find('\n' + name + ": ") + name.size() + 3));
    };
    const Program program = Read(text.substr(0, text.find("*** SHADER STATS")), {.wave = shader.wave});
    const Estimate estimate = EstimateCost(program, shader.workgroup_size, shader.lds_bytes);
    EXPECT_EQ(estimate.instructions, stated("Instructions"));
    EXPECT_EQ(estimate.code_bytes, stated("Code size"));
    EXPECT_EQ(estimate.branches, stated("Branches"));
    EXPECT_EQ(estimate.vmem_clauses, stated("VMEM Clause"));
    EXPECT_EQ(estimate.smem_clauses, stated("SMEM Clause"));
    EXPECT_EQ(estimate.latency, stated("Latency"));
    EXPECT_EQ(estimate.inverse_throughput, stated("Inverse Throughput"));
    EXPECT_EQ(estimate.subgroups_per_simd, stated("Subgroups per SIMD"));
    EXPECT_EQ(AlignUp(PrivateVgprs(program), 16 / Halves(shader.wave)), stated("VGPRs"));
  }
}

TEST(Estimate, LeavesOutSharedVgprs) {
  const Program program = Read(ReadFile(HALFWAVE_ROOT "/tests/data/radv/shuffle.w64.s", 1 << 20));
  EXPECT_EQ(PrivateVgprs(program) + 2, CountRegisters(program).vgprs);
}

TEST(Estimate, TimesADependentChain) {
  // Wave32 issues at 0, 5 and 15, and s_endpgm at 20. Wave64 issues twice: at 0-1, 6 and 10, 20-21, then 26.
  const std::string text = "v_add_f32 v0, v0, v0\nv_rcp_f32 v0, v0\nv_add_f32 v0, v0, v0\ns_endpgm";
  EXPECT_EQ(EstimateCost(Read(text, {.wave = WaveSize::Wave32}), 64, 0).latency, 21U);
  EXPECT_EQ(EstimateCost(Read(text, {.wave = WaveSize::Wave64}), 64, 0).latency, 27U);
}

std::vector<double> Weights(const std::string& text) {
  std::vector<double> weights;
  for (const WeightedBlock& block : WeighBlocks(Read(text))) weights.push_back(block.weight);
  return weights;
}

TEST(BlockWeights, CountLlvmsRotatedLoopOnce) {
  EXPECT_THAT(Weights(R"(
    s_branch .LBB0_2
  .LBB0_1:
    s_cbranch_scc0 .LBB0_3
  .LBB0_2:
    s_cbranch_execz .LBB0_1
    v_nop
    s_branch .LBB0_1
  .LBB0_3:
    s_endpgm)"),
              ElementsAre(1, 8, 8, 8, 1));
}

TEST(BlockWeights, HalveBothArmsOfAUniformIf) {
  EXPECT_THAT(Weights(R"(
    s_cbranch_scc0 else
    s_cbranch_execz end_then
    v_nop
  end_then:
    s_branch end
  else:
    v_nop
  end:
    s_endpgm)"),
              ElementsAre(1, 0.5, 0.375, 0.5, 0.5, 1));
}

TEST(BlockWeights, GiveAQuarterToTheCopiesBesideADivergentArm) {
  EXPECT_THAT(Weights(R"(
  BB0:
    s_cbranch_execz BB2
  BB1:
    s_branch BB3
  BB2:
    s_mov_b32 s1, s2
  BB3:
    s_endpgm)"),
              ElementsAre(1, 0.75, 0.25, 1));
}

TEST(BlockWeights, KeepTheArmOfAFinalBreakInItsLoop) {
  EXPECT_THAT(Weights(R"(
  BB0:
    s_cbranch_execz BB10
  BB2:
    s_cbranch_scc0 BB2
  BB3:
    v_nop
  BB10:
    s_endpgm)"),
              ElementsAre(1, 6, 3, 1));
}

TEST(BlockWeights, FollowALoopThatEndsAnArm) {
  // The loop's empty exit block is gone, so its break leads straight past the else arm.
  EXPECT_THAT(Weights(R"(
  BB0:
    s_cbranch_scc0 BB7
  BB2:
    s_cbranch_scc1 BB8
  BB5:
    s_branch BB2
  BB7:
    v_nop
  BB8:
    s_endpgm)"),
              ElementsAre(1, 4, 4, 0.5, 1));
}

}  // namespace
}  // namespace halfwave::rdna2
