#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

using ::testing::HasSubstr;

const std::string kAll = " --feature loadcvt,half-registers,convert-on-read";

// The words follow from the manual's formats and docs/proposals.md.
TEST(Proposals, HaveEncodingsThatSurviveDisassembly) {
  const std::vector<std::pair<std::string, std::string>> forms = {
      {"s_loadcvt_dwordx2_lo s[4:5], s[2:3], 0x10", "F7040101 FA000010"},
      {"s_buffer_loadcvt_dwordx16_hi s[16:31], s[4:7], s1", "F7700402 02000000"},
      {"v_add_f16_e32 vh3, vh5, v3", "65020782"},
      {"v_add_f16_e32 v1, sh3, vh7", "640306D2"},
      {"v_add_f16_e64 vh401, sh101, v3", "D53248C8 00020632"},
      {"v_mul_f16_e32 v1, cvt(s8), v2", "6A0204E8 00000008"},
      {"v_pk_add_f16 v1, v2, cvt(s[8:9])", "CC0F4001 1801D102 00008800"},
  };
  std::string text;
  std::string words;
  for (const auto& [line, code] : forms) {
    text += line + '\n';
    words += code + '\n';
  }
  const Workspace workspace;
  workspace.Write("a.s", text);
  workspace.Write("a.hex", words);
  EXPECT_EQ(workspace.Halfwave("asm a.s --hex" + kAll).out, words);
  EXPECT_EQ(workspace.Halfwave("disasm a.hex --hex" + kAll).out, text);
  EXPECT_THAT(workspace.Halfwave("disasm a.hex --hex").err, HasSubstr("--feature loadcvt"));
}

TEST(Proposals, AreRefusedWithoutTheirFlagOrOutOfPlace) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"s_loadcvt_dwordx4_hi s[4:7], s[2:3], 0", "", "--feature loadcvt"},
      {"v_add_f16 vh[1], v1, v2", " --feature loadcvt", "--feature half-registers"},
      {"v_add_f16 v0, cvt(s8), v2", "", "--feature convert-on-read"},
      {"v_add_f32 v0, vh1, v2", kAll, "only for a 16-bit operand"},
      {"v_add_f16 v0, vh512, v2", kAll, "the last is vh511"},
      {"v_add_f16_e32 v0, sh101, v2", kAll, "use the _e64 form"},
      {"v_add_f16 v200, v1, v2", kAll, "needs the _e64 form"},
      {"v_add_f32 v0, cvt(s8), v2", kAll, "only for an FP16 source"},
      {"v_add_f16 v0, cvt(v8), v2", kAll, "takes an SGPR"},
      {"v_add_f16 v0, cvt(s[8:9]), v2", kAll, "a pair for a packed source"},
      {"v_fma_f16 v0, cvt(s1), cvt(s2), cvt(s3)", kAll, "constant bus"},
  };
  const Workspace workspace;
  for (const auto& [line, flags, message] : cases) {
    workspace.Write("a.s", "s_nop 0\n" + line + '\n');
    const Finished done = workspace.Halfwave("asm a.s --hex" + flags);
    EXPECT_EQ(done.status, 2) << line;
    EXPECT_THAT(done.err, ::testing::AllOf(HasSubstr("a.s:2"), HasSubstr(message)));
  }
  EXPECT_THAT(workspace.Halfwave("analyze a.s --feature fast").err, HasSubstr("there is no feature 'fast'"));
}

TEST(Proposals, HalfRegistersCountAsHalvesAndAreReported) {
  const Workspace workspace;
  workspace.Write("a.s",
                  "v_add_f16 vh1, vh0, vh3\nv_fma_f16 vh0, vh1, vh5, vh7\nds_write_b16 v0, v0\ns_endpgm\n");
  const auto report = nlohmann::json::parse(workspace.Halfwave("analyze a.s --json" + kAll).out);
  // At the start vh0, vh3, vh5 and vh7 are live: four halves in four VGPRs.
  EXPECT_EQ(report["registers"]["vgprs_peak_live"], 2);
  EXPECT_EQ(report["features"], nlohmann::json({"half-registers"}));
  EXPECT_THAT(report["assumptions"].dump(), HasSubstr("which no hardware has"));
}

// Runs `body` in one lane with the four floats in s[8:11]'s buffer, and returns v[4:7].
std::vector<uint32_t> Execute(const std::string& body) {
  const Workspace workspace;
  workspace.Write(
      "a.s",
      "s_mov_b32 s3, 0xffff8000\ns_load_dwordx4 s[4:7], s[2:3], 0\ns_waitcnt 0\n"
      // 1 + 3/2^12 lies three quarters of the way between two halves; then -2, 65520 and 2^-24.
      "v_mov_b32 v4, 0x3f801800\nv_mov_b32 v5, -2.0\nv_mov_b32 v6, 0x477ff000\nv_mov_b32 v7, 0x33800000\n"
      "buffer_store_dwordx4 v[4:7], off, s[4:7], 0\ns_waitcnt_vscnt null, 0\ns_dcache_inv\n" +
          body + "\nbuffer_store_dwordx4 v[4:7], off, s[4:7], 0\ns_endpgm\n");
  workspace.Write("a.json",
                  R"({"kernel": "a.s", "grid": [1], "workgroup": [1], "bindings": {"s2+0": {"buffer": "x"}},
      "features": ["loadcvt", "half-registers", "convert-on-read"], "buffers": {"x": {"type": "u32", "count": 4}}})");
  const Finished done = workspace.Halfwave("run a.json --save out");
  EXPECT_EQ(done.status, 0) << done.err;
  const std::string saved = workspace.Read("out/x.npy");
  std::vector<uint32_t> words(4);
  if (saved.size() > 16) saved.copy(reinterpret_cast<char*>(words.data()), 16, saved.size() - 16);
  return words;
}

std::string Loaded(const std::string& load) {
  return load +
         " s[8:11], s[4:7], 0\ns_waitcnt 0\nv_mov_b32 v4, s8\nv_mov_b32 v5, s9\nv_mov_b32 v6, s10\nv_mov_b32 "
         "v7, s11\n";
}

TEST(Proposals, LoadCvtFollowsTheModesAndKeepsHalfOfTheFloats) {
  using ::testing::ElementsAre;
  EXPECT_THAT(Execute(Loaded("s_buffer_loadcvt_dwordx4_lo")),
              ElementsAre(0xc0003c01, 0x00017c00, 0x477ff000, 0x33800000));
  EXPECT_THAT(Execute("s_round_mode 12\ns_denorm_mode 3\n" + Loaded("s_buffer_loadcvt_dwordx4_hi")),
              ElementsAre(0x3f801800, 0xc0000000, 0xc0003c00, 0x00007bff));
}

TEST(Proposals, HalfRegistersAndCvtComputeOnTheRightBits) {
  EXPECT_THAT(Execute(Loaded("s_buffer_load_dwordx4") + R"(
    v_mul_f16 vh9, cvt(s9), 2.0
    v_pk_add_f16 v5, cvt(s[8:9]), 0
    v_add_f16 vh12, sh19, vh9
    v_fmac_f16 vh9, sh19, vh11
    v_mul_f16 vh15, -cvt(s8), 1.0)"),
              // vh9 = -4, and later -2 * -2 - 4 = 0; vh12 = -2 - 4.
              ::testing::ElementsAre(0x00001800, 0xc0003c01, 0x477fc600, 0xbc010000));
}

TEST(Proposals, CostWhatTheChipFileSays) {
  const Workspace workspace;
  workspace.Write("a.s", R"(s_mov_b32 s3, 0xffff8000
    s_loadcvt_dwordx16_lo s[4:19], s[2:3], 0
    s_waitcnt lgkmcnt(0)
    v_add_f16 v1, cvt(s18), v0
    v_add_f16 vh1, v1, v1
    v_add_f16 v1, vh1, vh1
    v_readfirstlane_b32 s0, v1
    s_add_u32 s0, s0, 1
    s_endpgm)");
  const auto latency = [&](const std::string& setting) {
    const Finished done = workspace.Halfwave(
        "run a.s --json --wave 32 --workgroup 32 --grid 32 --set proposals." + setting + kAll);
    return nlohmann::json::parse(done.out)["run"]["wave_latency"].get<int>();
  };
  EXPECT_EQ(latency("loadcvt.latency=107") - latency("loadcvt.latency=7"), 100);
  EXPECT_EQ(latency("loadcvt.floats_per_cycle=1") - latency("loadcvt.floats_per_cycle=2"), 8);
  EXPECT_EQ(latency("convert_on_read.latency=10") - latency("convert_on_read.latency=0"), 10);
  EXPECT_EQ(latency("half_registers.latency=10") - latency("half_registers.latency=0"), 20);
}

}  // namespace
}  // namespace halfwave::testing
