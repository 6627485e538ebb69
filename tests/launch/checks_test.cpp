#include "tests/launch/launching.h"

namespace halfwave::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Checks : public Launching {
 protected:
  // v1 is four times the lane, and s[2:3] points to 64 dwords. The body starts on line 2.
  static std::string Listing(const std::string& body) {
    return "v_lshlrev_b32 v1, 2, v0\n" + body + "\ns_endpgm\n";
  }
  static std::string Keys(unsigned items = 64) {
    return fmt::format(
        R"("wave": 64, "grid": [{0}], "workgroup": [{0}], "lds": 1024, "max_instructions": 100000,
      "buffers": {{"x": {{"type": "u32", "count": 64}}}}, "bindings": {{"s2": {{"buffer": "x"}}}})",
        items);
  }
  std::vector<std::string> Found(const std::string& body) const {
    std::vector<std::string> found;
    const std::string uses_pointer = "\nglobal_store_dword v1, v1, s[2:3]";
    for (const Finding& finding : RunText(Listing(body + uses_pointer), Keys()).report.findings)
      found.push_back(fmt::format("{} {}: {}", finding.kind, Number(finding.line), finding.message));
    return found;
  }
};

auto One(const std::string& start, const std::string& part) {
  return ElementsAre(AllOf(HasSubstr(start), HasSubstr(part)));
}

TEST_F(Checks, FindAReadBeforeItsWait) {
  const std::string loads = "global_load_dword v2, v1, s[2:3]\nglobal_load_dword v3, v1, s[2:3]\n";
  EXPECT_THAT(Found(loads + "v_add_f32 v4, v2, v2"),
              One("missing_wait 4:", "line 2 has delivered it; put s_waitcnt vmcnt(1)"));
  EXPECT_THAT(Found(loads + "s_waitcnt vmcnt(1)\nv_add_f32 v4, v2, v2"), IsEmpty());
  EXPECT_THAT(Found(loads + "s_waitcnt vmcnt(1)\nv_add_f32 v4, v2, v3"), One("missing_wait 5:", "reads v3"));
  EXPECT_THAT(Found(loads + "s_waitcnt lgkmcnt(0)\nv_add_f32 v4, v3, v3"),
              One("missing_wait 5:", "vmcnt(0)"));
  // A store counts on another counter.
  EXPECT_THAT(Found(loads + "global_store_dword v1, v1, s[2:3]\ns_waitcnt vmcnt(1)\nv_mov_b32 v4, v3"),
              One("missing_wait 6:", "v3"));
}

TEST_F(Checks, KnowWhichLoadsReturnInOrder) {
  EXPECT_THAT(Found("ds_read_b32 v2, v1\nds_read_b32 v3, v1\ns_waitcnt lgkmcnt(1)\nv_mov_b32 v4, v2"),
              IsEmpty());
  EXPECT_THAT(
      Found("s_load_dword s4, s[2:3], 0\ns_load_dword s5, s[2:3], 4\ns_waitcnt lgkmcnt(1)\nv_mov_b32 v4, s4"),
      One("missing_wait 5:", "lgkmcnt(0)"));
  EXPECT_THAT(Found("ds_read_b32 v2, v1\ns_load_dword s5, s[2:3], 4\ns_waitcnt lgkmcnt(1)\nv_mov_b32 v4, v2"),
              One("missing_wait 5:", "ds_read_b32"));
  const auto followed_by = [&](unsigned count) {
    return Found(
        fmt::format("global_load_dword v2, v1, s[2:3]\n.rept {}\nglobal_load_dword v3, v1, "
                    "s[2:3]\n.endr\nv_mov_b32 v4, v2",
                    count));
  };
  EXPECT_THAT(followed_by(62), One("missing_wait", "vmcnt(62)"));
  EXPECT_THAT(followed_by(63), IsEmpty());
}

TEST_F(Checks, FollowLanesHalvesAndLoops) {
  const std::string low_lanes = "v_mov_b32 v2, 0\ns_mov_b64 exec, 15\nglobal_load_dword v2, v1, s[2:3]\n";
  EXPECT_THAT(Found(low_lanes + "s_not_b64 exec, exec\nv_mov_b32 v3, v2"), IsEmpty());
  EXPECT_THAT(Found(low_lanes + "s_mov_b64 exec, 24\nv_mov_b32 v3, v2"), One("missing_wait 6:", "v2"));
  EXPECT_THAT(Found("v_mov_b32 v2, 0\nglobal_load_short_d16_hi v2, v1, s[2:3]\nv_add_f16 v3, v2, v2"),
              IsEmpty());
  EXPECT_THAT(Found(R"(s_mov_b64 s[4:5], 0
    again: s_add_u32 s6, s5, 1
    s_load_dword s5, s[2:3], 0
    s_add_u32 s4, s4, 1
    s_cmp_lt_u32 s4, 3
    s_cbranch_scc1 again)"),
              One("missing_wait 3:", "line 4"));
}

TEST_F(Checks, FindAReadOfAnUnsetRegister) {
  EXPECT_THAT(Found("v_add_f32 v2, v9, v0\nv_add_f32 v2, v9, v0"), One("unset_register 2:", "reads v9"));
  EXPECT_THAT(Found("s_add_u32 s4, s60, 1"), One("unset_register 2:", "reads s60"));
  EXPECT_THAT(Found("v_cndmask_b32 v2, v0, v1, vcc"), One("unset_register 2:", "vcc"));
  EXPECT_THAT(Found("v_fmac_f32 v5, v0, v1"), One("unset_register 2:", "reads v5"));
  EXPECT_THAT(Found("s_branch over\nv_mov_b32 v5, 0\nover: v_sqrt_f32 v2, v5"),
              One("unset_register 4:", "v5"));
  EXPECT_THAT(Found("v_mov_b32 v5, v9\nglobal_store_dword v1, v5, s[2:3]"),
              One("unset_register 2:", "line 3 uses the copy"));
}

TEST_F(Checks, AllowWhatCompilersDoWithUnsetRegisters) {
  EXPECT_THAT(Found("v_mov_b32 v5, v9"), IsEmpty());
  EXPECT_THAT(Found("s_andn2_b64 s[60:61], s[60:61], exec\ns_or_b64 exec, exec, s[60:61]"), IsEmpty());
  EXPECT_THAT(Found("v_mov_b32 v4, 0\nv_mad_u64_u32 v[4:5], null, v0, 4, v[4:5]\nv_sqrt_f32 v2, v4"),
              IsEmpty());
  EXPECT_THAT(Found("v_mov_b32 v4, 0\nv_mad_u64_u32 v[4:5], null, v0, 4, v[4:5]\nv_sqrt_f32 v2, v5"),
              One("unset_register 3:", "v5"));
}

TEST_F(Checks, FindNothingInCompilerOutput) {
  for (const char* listing :
       {"attributes.w32.s", "branches.w32.s", "branches.w64.s", "culled.w64.s", "culled.legacy.w32.s",
        "particles.w32.s", "shuffle.w32.s", "shuffle.w64.s", "varyings.w64.s"}) {
    for (const Finding& finding : RunFile(Radv(listing)).report.findings)
      ADD_FAILURE() << listing << ": " << finding.message;
  }
}

TEST_F(Checks, FindAnAccessOutsideTheLds) {
  EXPECT_THAT(Found("ds_write_b32 v1, v0 offset:768"), IsEmpty());
  EXPECT_THAT(
      Found("ds_write_b32 v1, v0 offset:772"),
      One("outside_lds 2:", "byte 1024 of the LDS, which has 1024, so nothing is written; in lane 63"));
}

TEST_F(Checks, FaultsNameTheirLine) {
  EXPECT_THAT(Complaint(Listing("global_store_dword v1, v9, s[2:3] offset:8"), Keys()),
              AllOf(HasSubstr("kernel.s:2:"), HasSubstr("lane 62 writes 4 bytes at 0x"),
                    HasSubstr("at byte 256 of 'x'"), HasSubstr("before that, global_store_dword reads v9")));
  EXPECT_THAT(Complaint(Listing("again:\ns_load_dword s4, s[2:3], 0\ns_branch again"), Keys()),
              AllOf(HasSubstr("kernel.s:4:"), HasSubstr("the loop does not end")));
  // The second wave waits for a store that the first makes only after the barrier.
  EXPECT_THAT(Complaint(Listing(R"(v_readfirstlane_b32 s4, v0
    s_cmp_eq_u32 s4, 0
    s_cbranch_scc1 meet
    spin: s_load_dword s5, s[2:3], 0 glc
    s_waitcnt lgkmcnt(0)
    s_cmp_eq_u32 s5, 0
    s_cbranch_scc1 spin
    meet: s_barrier)"),
                        Keys(128)),
              AllOf(HasSubstr("kernel.s:8:"),
                    HasSubstr("the barrier on line 9, where wave 0 waits, cannot complete")));
  folder.Write("spin.s", "again:\ns_branch again\n");
  EXPECT_EQ(folder.Halfwave("run spin.s --max-instructions 1000").status, 3);
}

TEST_F(Checks, WatchPrintsRegistersAsTheyChange) {
  folder.Write("w.s", R"(v_cvt_f32_u32 v1, v0
    s_mov_b32 s4, 0x40003c00
    s_mov_b32 exec_lo, 1
    v_add_f32 v1, 0.5, v1
    global_store_dword v[0:1], v1, off)");
  const std::string watch = "watch w.s --wave 32 --workgroup 64 --lanes 0-1 ";
  const Finished all = folder.Halfwave(watch + "--of-wave 1 -r v1=f32,s4=f16");
  EXPECT_THAT(all.out, HasSubstr(R"(
       v1 lane  0: 32  33
       s4 = (0, 0)
    2: s_mov_b32 s4, 0x40003c00
       s4 = (1, 2)
    3: s_mov_b32 exec_lo, 1
    4: )"));
  EXPECT_THAT(all.out, HasSubstr("v1 lane  0: 32.5    33*\n"));
  EXPECT_EQ(all.status, 3);
  EXPECT_THAT(folder.Halfwave(watch + "--line 4 -r v1,exec").out,
              AllOf(HasSubstr("3f000000  3f800000*\n       exec_lo = 00000001\n"), Not(HasSubstr("v_cvt"))));
  EXPECT_EQ(folder.Halfwave(watch + "-r s4 --stops 2").status, 0);
  for (const char* bad : {"-r v200", "-r x", "-r s4=f64", "-r s4 --line 9", "-r s4 --lanes 40", ""})
    EXPECT_EQ(folder.Halfwave(watch + bad).status, 2) << bad;
}

}  // namespace
}  // namespace halfwave::testing
