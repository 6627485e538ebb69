#include <gmock/gmock.h>

#include "isa/rdna2/liveness.h"
#include "tests/isa/rdna2_reading.h"

namespace halfwave::rdna2 {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::IsEmpty;

std::vector<unsigned> LiveVgprs(const std::string& text) {
  const Program program = Read(text);
  const Liveness liveness(program, ControlFlow(program));
  std::vector<unsigned> counts;
  for (const LiveCount count : liveness.counts()) counts.push_back(count.vgprs);
  return counts;
}

RegisterSet LiveAtEntry(const std::string& text) {
  const Program program = Read(text);
  return Liveness(program, ControlFlow(program)).LiveIn(0);
}

TEST(Rdna2ControlFlow, SplitsAtBranchesTargetsAndExecWrites) {
  const ControlFlow flow(Read(R"(
    s_and_saveexec_b32 s0, vcc_lo
    s_cbranch_execz done
    v_mov_b32 v0, 0
  done:
    s_endpgm)"));
  ASSERT_EQ(flow.blocks.size(), 4U);
  EXPECT_THAT(flow.blocks[1].successors, ElementsAre(2, 3));
  EXPECT_THAT(flow.blocks[3].predecessors, ElementsAre(1, 2));
  EXPECT_THAT(flow.blocks[3].successors, IsEmpty());
}

TEST(Rdna2ControlFlow, NestsLoops) {
  const ControlFlow flow(Read(R"(
  outer: s_nop 0
  inner: s_cbranch_scc0 inner
    s_cbranch_vccz outer
    s_cbranch_vccnz outer
    s_endpgm)"));
  EXPECT_THAT(flow.loops, ElementsAre(FieldsAre(0, 4), FieldsAre(1, 2)));
  EXPECT_EQ(flow.blocks[1].loop_depth, 2U);
  EXPECT_EQ(flow.blocks.back().loop_depth, 0U);
}

TEST(Rdna2ControlFlow, CountsCyclesNotBackwardBranches) {
  const ControlFlow rotated(Read(R"(
    s_branch header
  latch: s_cbranch_scc0 done
  header: s_cbranch_vccz header
    s_branch latch
  done: s_endpgm)"));
  EXPECT_THAT(rotated.loops, ElementsAre(FieldsAre(1, 4)));
  const ControlFlow out_of_line(Read(R"(
    s_cbranch_scc0 rare
  back: s_endpgm
  rare: s_branch back)"));
  EXPECT_THAT(out_of_line.loops, IsEmpty());
}

TEST(Rdna2Liveness, FollowsStraightCode) {
  EXPECT_THAT(LiveVgprs(R"(
    v_mov_b32 v1, 0
    v_mov_b32 v2, 0
    v_fmac_f32 v0, v1, v2
    ds_write_b32 v0, v0
    s_endpgm)"),
              ElementsAre(2, 3, 3, 1, 0));
}

TEST(Rdna2Liveness, KeepsAValueAroundALoop) {
  EXPECT_THAT(LiveVgprs(R"(
  top: ds_write_b32 v0, v0
    v_mov_b32 v1, 0
    ds_write_b32 v1, v1
    s_cbranch_scc0 top
    s_endpgm)"),
              ElementsAre(1, 2, 2, 1, 0));
}

TEST(Rdna2Liveness, SeesTheLanesThatADivergentWriteLeaves) {
  const std::string use = "ds_write_b32 v0, v1\ns_endpgm";
  const std::string then_arm = "s_and_saveexec_b32 s0, vcc_lo\nv_mov_b32 v1, 0\n";
  const std::string restore = "s_or_b32 exec_lo, exec_lo, s0\n";
  EXPECT_FALSE(LiveAtEntry("v_mov_b32 v1, 0\n" + use).Contains(Vgpr(1)));
  EXPECT_TRUE(LiveAtEntry(then_arm + restore + use).Contains(Vgpr(1)));
  // A temporary of the arm is not live before it.
  EXPECT_FALSE(LiveAtEntry(then_arm + "ds_write_b32 v0, v1\n" + restore + "s_endpgm").Contains(Vgpr(1)));
  // The else arm's write does not end the life of what the then arm wrote.
  const std::string else_arm = "s_andn2_b32 exec_lo, s0, exec_lo\nv_mov_b32 v1, 1\n";
  EXPECT_EQ(LiveVgprs(then_arm + else_arm + "s_mov_b32 exec_lo, s0\n" + use).at(2), 2U);
}

TEST(Rdna2Liveness, TracksTheHalvesOfARegister) {
  const std::string low = "v_mov_b32_sdwa v0, 0 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE\n";
  const std::string high = "v_mov_b32_sdwa v0, 0 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE\n";
  EXPECT_EQ(LiveAtEntry(low + "ds_write_b32 v1, v0").BytesOf(Vgpr(0)), 0b1100);
  EXPECT_EQ(LiveAtEntry(low + high + "ds_write_b32 v1, v0").BytesOf(Vgpr(0)), 0);
  EXPECT_EQ(LiveAtEntry("v_cvt_f32_f16 v1, v0").BytesOf(Vgpr(0)), 0b0011);
}

TEST(Rdna2Liveness, TracksTheLastHalfOfAnOddD16Access) {
  const auto halves = [](const std::string& text) {
    const RegisterSet live = LiveAtEntry(text + "\ns_endpgm");
    return std::pair<int, int>(live.BytesOf(Vgpr(4)), live.BytesOf(Vgpr(5)));
  };
  const std::string buffer = ", off, s[0:3], 0";
  const std::string image = ", v0, s[0:7] dim:SQ_RSRC_IMG_1D d16 dmask:";
  const std::string use = "\nds_write_b64 v0, v[4:5]";
  EXPECT_THAT(halves("buffer_load_format_d16_x v4" + buffer + use), FieldsAre(0b1100, 0b1111));
  EXPECT_THAT(halves("buffer_load_format_d16_xyz v[4:5]" + buffer + use), FieldsAre(0, 0b1100));
  EXPECT_THAT(halves("buffer_load_format_d16_xyzw v[4:5]" + buffer + use), FieldsAre(0, 0));
  EXPECT_THAT(halves("image_load v[4:5]" + image + "0xd" + use), FieldsAre(0, 0b1100));
  EXPECT_THAT(halves("image_load v[4:5]" + image + "0x1 tfe" + use), FieldsAre(0b1100, 0));
  EXPECT_THAT(halves("image_store v[4:5]" + image + "0x7"), FieldsAre(0b1111, 0b0011));
  EXPECT_THAT(halves("buffer_store_format_d16_hi_x v4" + buffer), FieldsAre(0b1100, 0));
}

TEST(Rdna2Liveness, CountsImpliedRegisters) {
  const RegisterSet live =
      LiveAtEntry("s_cselect_b32 s0, 1, 0\nv_interp_p1_f32 v1, v0, attr0.x\ns_cbranch_vccz 0");
  for (const Reg reg : {kScc, kM0, kVcc, kVcc + 1}) EXPECT_TRUE(live.Contains(reg)) << reg.code;
}

TEST(Rdna2Liveness, FollowsACallAndItsReturn) {
  // v1 is the argument, v2 the result, and v3 is kept across the call.
  EXPECT_THAT(LiveVgprs(R"(
    v_mov_b32 v1, 1
    s_add_u32 s4, s4, callee@rel32@lo+4
    s_swappc_b64 s[30:31], s[4:5]
    ds_write_b32 v3, v2
    s_endpgm
  callee:
    v_mov_b32 v2, v1
    s_setpc_b64 s[30:31])"),
              ElementsAre(3, 3, 3, 2, 0, 3, 3));
}

}  // namespace
}  // namespace halfwave::rdna2
