#include "isa/rdna2/passes/passes.h"

#include <gmock/gmock.h>

#include "isa/rdna2/liveness.h"
#include "isa/rdna2/reader.h"
#include "isa/rdna2/writer.h"

namespace halfwave::rdna2 {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

Program Read(const std::string& text) {
  return ReadProgram(std::make_shared<Source>("test.s", text), {.features = {{true, true, true}}});
}

struct Result {
  Program program;
  std::string text;
  std::string obstacles;  // "LINE: reason", one a line.
};

Result Apply(std::initializer_list<std::string_view> passes, const std::string& text) {
  Result result{Read(text)};
  for (const std::string_view pass : passes) {
    for (const Obstacle& obstacle : ApplyPass(pass, result.program).obstacles)
      result.obstacles += fmt::format("{}: {}\n", Number(obstacle.line), obstacle.reason);
  }
  result.text = WriteListing(result.program);
  return result;
}

std::string LoopOf(const Result& result) { return result.text.substr(result.text.find("loop:")); }

const std::string kExport = "exp mrt0 v0, v0, v0, v0 done compr vm\ns_endpgm\n";
const std::string kLoadFour =
    "s_load_dwordx4 s[4:7], s[2:3], 16\ns_waitcnt lgkmcnt(0)\n"
    "s_buffer_load_dwordx4 s[8:11], s[4:7], 32\ns_waitcnt lgkmcnt(0)\n";

TEST(Pack, PairsOperationsAndBroadcastsWhatTheyShare) {
  const Result result = Apply({"pack"}, R"(v_cvt_f16_f32 v3, v0
    v_cvt_f16_f32 v4, v1
    v_sub_f16 v5, v3, v2
    v_sub_f16 v6, v4, v2
    v_mul_f16 v5, 0x3555, v5
    v_mul_f16 v6, 2.0, v6
    v_pack_b32_f16 v0, v5, v6
    )" + kExport);
  EXPECT_THAT(result.text,
              ContainsRegex(R"(v_pk_add_f16 v., v., v2 op_sel_hi:\[1,0\] neg_lo:\[0,1\] neg_hi:\[0,1\])"));
  EXPECT_THAT(result.text, ContainsRegex("v_pk_mul_f16 v., 0x40003555, v.\n"));
  EXPECT_THAT(result.obstacles, HasSubstr("1: the only packed conversion rounds toward zero"));
}

TEST(Pack, LeavesDependentOperationsAndThoseInDifferentModes) {
  EXPECT_THAT(Apply({"pack"}, "v_add_f16 v1, v0, v0\nv_add_f16 v0, v1, v1\n" + kExport).text,
              Not(HasSubstr("v_pk")));
  const std::string same =
      "v_add_f16 v1, 2.0, v0\n{}v_add_f16 v2, 1.0, v0\nv_pack_b32_f16 v0, v1, v2\n" + kExport;
  EXPECT_THAT(Apply({"pack"}, fmt::format(fmt::runtime(same), "")).text, HasSubstr("v_pk_add_f16"));
  EXPECT_THAT(Apply({"pack"}, fmt::format(fmt::runtime(same), "s_round_mode 12\n")).text,
              Not(HasSubstr("v_pk")));
}

TEST(Pack, LoadsAndStoresScalarHalvesSideBySide) {
  const Result result = Apply({"pack"}, R"(global_load_ushort v1, v0, s[0:1]
    global_load_ushort v2, v0, s[0:1] offset:512
    s_waitcnt vmcnt(0)
    v_mul_f16 v1, v1, v1
    v_mul_f16 v2, v2, v2
    global_store_short v0, v1, s[0:1]
    global_store_short v0, v2, s[0:1] offset:512
    s_endpgm)");
  EXPECT_THAT(result.text,
              AllOf(HasSubstr("global_load_short_d16_hi v1"), HasSubstr("v_pk_mul_f16 v1, v1, v1\n"),
                    HasSubstr("global_store_short_d16_hi v0, v1")));
}

TEST(Passes, SayWhyTheyLeaveAKernelWithIndexedRegisters) {
  EXPECT_THAT(Apply({"pack"}, "s_mov_b32 m0, 1\nv_movrels_b32 v0, v1\n" + kExport).obstacles,
              HasSubstr("2: M0 may steer"));
}

TEST(LoadCvt, KeepsTheHalfOfTheLoadThatIsNeededAsFp32) {
  const auto rewritten = [](std::string_view wide) {
    return Apply({"loadcvt"},
                 kLoadFour + fmt::format("{}\nv_cvt_f16_f32 v1, s9\nv_add_f16 v0, v0, v1\n", wide) + kExport)
        .text;
  };
  EXPECT_THAT(rewritten("v_mov_b32 v0, s11"),
              AllOf(HasSubstr("s_buffer_loadcvt_dwordx4_lo s[8:11]"), Not(HasSubstr("v_cvt"))));
  EXPECT_THAT(rewritten("v_mov_b32 v0, s8"),
              ContainsRegex("loadcvt_dwordx4_hi s.8:11.*v_add_f16_sdwa v0, v0, s10 .*src1_sel:WORD_1"));
  EXPECT_THAT(rewritten("v_add_f32 v0, s8, s11"),
              AllOf(HasSubstr("s_buffer_loadcvt_dwordx4_lo"), HasSubstr("s_buffer_load_dwordx4 s[8:11]")));
}

TEST(LoadCvt, RespectsTheConstantBusAndTheRoundingMode) {
  const Result three = Apply({"loadcvt"}, kLoadFour + R"(v_cvt_f16_f32 v1, s8
    v_cvt_f16_f32 v2, s10
    v_fma_f16 v0, s0, v1, v2
    )" + kExport);
  EXPECT_THAT(three.text, ContainsRegex("v_fma_f16 v0, s0, s8, v"));
  EXPECT_THAT(three.obstacles, HasSubstr("7: the constant bus"));
  const Result moded = Apply({"loadcvt"}, kLoadFour + "s_round_mode 12\nv_cvt_f16_f32 v0, s8\n" + kExport);
  EXPECT_THAT(moded.text, Not(HasSubstr("loadcvt")));
  EXPECT_THAT(moded.obstacles, HasSubstr("6: the float mode may change"));
}

TEST(ConvertOnRead, ReadsAnAlignedPairOncePacked) {
  const Result result = Apply({"convert-on-read", "pack"}, kLoadFour + R"(v_cvt_f16_f32 v2, s10
    v_cvt_f16_f32 v3, s11
    v_mul_f16 v2, v2, v0
    v_mul_f16 v3, v3, v0
    v_pack_b32_f16 v0, v2, v3
    )" + kExport);
  EXPECT_THAT(result.text, AllOf(HasSubstr("cvt(s[10:11]), v0 op_sel_hi:[1,0]"), Not(HasSubstr("v_cvt"))));
}

TEST(HalfRegisters, HalveTheRegistersOfSixteenBitValues) {
  std::string text;
  for (unsigned i = 1; i <= 8; ++i) text += fmt::format("v_add_f16 v{0}, {0}, v0\n", i);
  for (unsigned i = 1; i <= 8; ++i) text += fmt::format("v_mul_f16 v0, v{}, v0\n", i);
  const Result result = Apply({"half-registers"}, text + kExport);
  EXPECT_EQ(CountRegisters(result.program).vgprs, 5U);
  EXPECT_EQ(result.program.code_bytes(), Read(text + kExport).code_bytes());
}

TEST(HalfConstants, NameTheBufferAndHalveTheOffset) {
  const Result result =
      Apply({"half-constants"}, kLoadFour + "v_cvt_f16_f32 v1, s10\nv_add_f16 v0, v1, v0\n" + kExport);
  EXPECT_THAT(result.text,
              AllOf(HasSubstr("half_constants s2+16"), ContainsRegex("s_buffer_load_dwordx2 s.*, 0x80010"),
                    Not(HasSubstr("s_buffer_load_dwordx4"))));
  EXPECT_THAT(Read(result.text).metadata.half_constants, ::testing::ElementsAre("s2+16"));
}

std::string Loop(std::string_view body) {
  return fmt::format(
             "s_mov_b32 s20, 0\nloop:\ns_cmp_ge_u32 s20, s0\ns_cbranch_scc1 end\n{}\ns_add_u32 s20, s20, "
             "1\ns_branch loop\nend:\n",
             body) +
         kExport;
}

TEST(Hoist, MovesInvariantLoadsAndConversionsWithTheirWaits) {
  const Result result = Apply({"hoist"}, Loop(kLoadFour + "v_cvt_f16_f32 v1, s8\nv_add_f16 v0, v0, v1"));
  EXPECT_THAT(result.text, ContainsRegex("s_load_dwordx4[^\n]*\n.s_waitcnt "
                                         "lgkmcnt.0.\n.s_buffer_load[^\n]*\n.s_waitcnt lgkmcnt.0.\n.v_cvt"));
  EXPECT_THAT(LoopOf(result), AllOf(Not(HasSubstr("load")), Not(HasSubstr("s_waitcnt")),
                                    Not(HasSubstr("v_cvt")), HasSubstr("v_add_f16")));
}

TEST(Hoist, LeavesLoadsThatMayFaultOrChange) {
  const Result guarded = Apply({"hoist"}, Loop("s_load_dwordx2 s[4:5], s[2:3], 0\ns_waitcnt 0\ns_load_dword "
                                               "s6, s[4:5], 0\ns_waitcnt 0\nv_add_f32 v0, s6, v0"));
  EXPECT_THAT(LoopOf(guarded), HasSubstr("s_load_dword s6"));
  EXPECT_THAT(guarded.obstacles, HasSubstr("7: the loop may skip this load"));
  const Result stored =
      Apply({"hoist"}, Loop(kLoadFour + "v_add_f32 v0, s8, v0\nbuffer_store_dword v0, off, s[4:7], 0"));
  EXPECT_THAT(stored.obstacles, HasSubstr("7: the loop may write"));
}

TEST(Hoist, LeavesAWriteThatOnlySomeLanesMake) {
  const Result result = Apply({"hoist"}, Loop(R"(v_mov_b32 v1, 0
    v_cmp_lt_f32 vcc, s20, v0
    s_and_saveexec_b64 s[4:5], vcc
    v_cvt_f32_u32 v1, s1
    s_mov_b64 exec, s[4:5]
    v_add_f32 v0, v0, v1)"));
  EXPECT_THAT(LoopOf(result), AllOf(HasSubstr("v_mov_b32"), HasSubstr("v_cvt_f32_u32")));
}

TEST(Half, DemotesColoursButNoAddressCoordinateOrCondition) {
  const Result result = Apply({"half"}, R"(v_mul_f32 v4, v0, v1
    v_add_f32 v5, v0, v1
    v_sub_f32 v6, v0, v1
    v_cvt_u32_f32 v4, v4
    buffer_load_dword v4, v4, s[0:3], 0 offen
    image_sample_lz v5, v5, s[8:15], s[16:19] dmask:1 dim:SQ_RSRC_IMG_1D
    v_cmpx_lt_f32 0, v6
    s_waitcnt vmcnt(0)
    v_max_f32 v0, v4, v5
    v_min_f32 v1, 0x7f000000, v4
    v_cvt_pkrtz_f16_f32 v0, v0, v1
    )" + kExport);
  EXPECT_THAT(result.text, AllOf(HasSubstr("v_mul_f32"), HasSubstr("v_add_f32"), HasSubstr("v_sub_f32"),
                                 HasSubstr("v_max_f16"), HasSubstr("v_min_f32"), Not(HasSubstr("pkrtz"))));
  EXPECT_THAT(result.obstacles,
              AllOf(HasSubstr("2: the result feeds an address"), HasSubstr("10: FP16 cannot hold")));
}

TEST(Writer, KeepsStageSizesBranchesAndData) {
  const Program program = Read(R"(s_getpc_b64 s[0:1]
    s_add_u32 s0, s0, table@rel32@lo+4
    s_addc_u32 s1, s1, table@rel32@hi+12
    v_fma_mix_f32 v0, lit(0x3e99999a), v0, v0
    s_cbranch_scc0 -1
    s_endpgm
    .section .rodata
    .byte 1, 2, 3
    table: .long 0x40490fdb
    ; halfwave: stage NGG vertex
    ; halfwave: wave 32
    ; halfwave: lds 512
    ; halfwave: scratch 24)");
  const Program again = Read(WriteListing(program));
  EXPECT_EQ(MemoryImage(again), MemoryImage(program));
  EXPECT_EQ(again.stage, Stage::NggVertex);
  EXPECT_EQ(again.wave, WaveSize::Wave32);
  EXPECT_EQ(again.metadata.lds_bytes, 512U);
  EXPECT_EQ(again.metadata.scratch_bytes_per_lane, 24U);
}

}  // namespace
}  // namespace halfwave::rdna2
