#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::json;

// Each trip has four conversions and eight FP16 operations, of which `loadcvt,pack` leaves four in all.
const std::string kLoop = R"(s_movk_i32 s3, 0x8000
  s_load_dwordx4 s[4:7], s[2:3], 0
  v_cvt_f16_f32 v4, v0
  v_cvt_f16_f32 v5, v1
  v_cvt_f16_f32 v6, v0
  v_cvt_f16_f32 v7, v1
  s_mov_b32 s0, 0
loop:
  s_waitcnt lgkmcnt(0)
  s_buffer_load_dwordx4 s[8:11], s[4:7], s0
  s_add_u32 s0, s0, 16
  s_cmp_lt_u32 s0, 1024
  s_waitcnt lgkmcnt(0)
  v_cvt_f16_f32 v8, s8
  v_cvt_f16_f32 v9, s9
  v_cvt_f16_f32 v10, s10
  v_cvt_f16_f32 v11, s11
  v_add_f16 v4, v4, v8
  v_add_f16 v5, v5, v9
  v_add_f16 v6, v6, v10
  v_add_f16 v7, v7, v11
  v_mul_f16 v4, v4, v8
  v_mul_f16 v5, v5, v9
  v_mul_f16 v6, v6, v10
  v_mul_f16 v7, v7, v11
  s_cbranch_scc1 loop
  v_pack_b32_f16 v0, v4, v5
  v_pack_b32_f16 v1, v6, v7
  exp mrt0 v0, v0, v1, v1 done compr vm
  s_endpgm
)";

class Commands : public ::testing::Test {
 protected:
  Commands() { folder_.Write("loop.s", kLoop); }

  Json Report(const std::string& arguments) const {
    const Finished done = folder_.Halfwave(arguments + " --json");
    EXPECT_EQ(done.status, 0) << done.err;
    return Json::parse(done.out);
  }

  Workspace folder_;
};

const Json& Row(const Json& study, const std::string& name) {
  for (const Json& row : study["variants"]) {
    if (row["name"] == name) return row;
  }
  throw std::runtime_error("no row " + name + " in " + study.dump(1));
}

TEST_F(Commands, WhatIfRanksByTheWorkThatIsSaved) {
  const Json study = Report("whatif loop.s -o rows");
  EXPECT_NEAR(Row(study, "pack")["speedup"], 12.0 / 8, 0.1);
  EXPECT_GT(Row(study, "loadcvt,pack")["speedup"], Row(study, "pack")["speedup"]);
  EXPECT_EQ(Row(study, "pack")["real_hardware"], true);
  EXPECT_EQ(Row(study, "loadcvt,pack")["features"], Json({"loadcvt"}));
  EXPECT_EQ(study["outputs_telling"], true);
  double last = 1e9;
  for (const Json& row : study["variants"]) {
    EXPECT_EQ(row["equal_bits"], true) << row["name"];
    EXPECT_LE(row["speedup"], std::exchange(last, row["speedup"]));
  }
  EXPECT_EQ(last, 1);
  EXPECT_THAT(folder_.Read("rows/pack.s"), HasSubstr("v_pk_add_f16"));
  EXPECT_THAT(folder_.Halfwave("whatif loop.s").out, HasSubstr("On real hardware"));
}

TEST_F(Commands, WhatIfSaysWhenEqualOutputsProveNothing) {
  folder_.Write("nan.s",
                "v_mov_b32 v0, -1\nv_add_f16 v0, s0, v0\nexp mrt0 v0, v0, v0, v0 done compr vm\ns_endpgm\n");
  EXPECT_EQ(Report("whatif nan.s")["outputs_telling"], false);
  EXPECT_THAT(folder_.Halfwave("whatif nan.s").out, HasSubstr("nothing"));
}

TEST_F(Commands, ARewrittenListingRunsLikeThePassesInALaunch) {
  EXPECT_EQ(Report("rewrite loop.s --pass loadcvt,pack -o new.s")["rewritten"]["equal_bits"], true);
  EXPECT_THAT(folder_.Halfwave("run new.s").err, HasSubstr("--feature loadcvt"));
  folder_.Write("passes.json", R"({"kernel": "loop.s", "passes": ["loadcvt", "pack"]})");
  const Json written = Report("run new.s --feature loadcvt");
  EXPECT_EQ(written["run"]["cycles"], Report("run passes.json")["run"]["cycles"]);
  EXPECT_EQ(written["bindings"], Report("run loop.s")["bindings"]);
  EXPECT_EQ(written["estimate"], Report("analyze loop.s --pass loadcvt,pack")["estimate"]);
  folder_.Write("plain.json", R"({"kernel": "loop.s"})");
  EXPECT_GT(Report("compare plain.json passes.json")["differences"][0]["speedup"], 1.5);
}

TEST_F(Commands, APassThatIsSlowerOrIdleChangesNothing) {
  const std::string slow =
      "rewrite loop.s --pass loadcvt,hoist -o new.s --set proposals.loadcvt.latency=5000";
  const Finished done = folder_.Halfwave(slow);
  EXPECT_EQ(done.status, 0);
  EXPECT_THAT(done.out, HasSubstr("loadcvt is not applied: the result would run at 0."));
  EXPECT_THAT(done.out, HasSubstr("hoist is not applied"));
  EXPECT_EQ(folder_.Read("new.s"), kLoop);
  EXPECT_LT(Report(slow + " --force")["rewritten"]["speedup"], 1);
  EXPECT_THAT(folder_.Read("new.s"), HasSubstr("loadcvt"));
}

TEST_F(Commands, RewriteRefusesBadRequestsAndWritesNothing) {
  for (const auto& [arguments, message] :
       std::vector<std::pair<std::string, std::string>>{{"--pass pak -o new.s", "no pass 'pak'"},
                                                        {"-o new.s", "--pass"},
                                                        {"--pass pack", "-o FILE"},
                                                        {"--pass pack -o loop.s", "loop.s"}}) {
    const Finished done = folder_.Halfwave("rewrite loop.s " + arguments);
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.err, HasSubstr(message));
  }
  EXPECT_FALSE(folder_.Has("new.s"));
  EXPECT_EQ(folder_.Read("loop.s"), kLoop);
}

TEST_F(Commands, HalfReportsAnErrorOfTheSizeOfFp16Rounding) {
  folder_.Write("wide.s", R"(v_mul_f32 v0, s0, v0
    v_mul_f32 v1, s1, v1
    v_cvt_pkrtz_f16_f32 v0, v0, v1
    exp mrt0 v0, v0, v0, v0 done compr vm
    s_endpgm)");
  const Json row = Report("rewrite wide.s --pass half --force -o new.s")["rewritten"];
  EXPECT_EQ(row["equal_bits"], false);
  // Three roundings to nearest, against one toward zero.
  EXPECT_GT(row["outputs"][0]["max_abs"], 0);
  EXPECT_LT(row["outputs"][0]["max_abs"], 5 * 0x1p-11);
}

}  // namespace
}  // namespace halfwave::testing
