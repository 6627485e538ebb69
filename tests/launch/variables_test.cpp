#include "sim/passes.h"
#include "tests/launch/launching.h"

namespace halfwave::testing {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

// Adds 5 to `target` and exports what it then holds. The loop gives a pass something to hoist.
std::string AddingTo(const std::string& target) {
  return fmt::format(R"(.text
.globl k
.type k,@function
k: s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, {0}@rel32@lo+4
  s_addc_u32 s5, s5, {0}@rel32@hi+12
  s_mov_b32 s6, 0
  v_mov_b32 v0, 0
  global_load_dword v1, v0, s[4:5]
  s_waitcnt vmcnt(0)
loop:
  s_mov_b32 s7, 1
  v_add_nc_u32 v1, s7, v1
  s_add_u32 s6, s6, 1
  s_cmp_lt_u32 s6, 5
  s_cbranch_scc1 loop
  global_store_dword v0, v1, s[4:5]
  s_waitcnt_vscnt null, 0
  global_load_dword v2, v0, s[4:5]
  s_waitcnt vmcnt(0)
  v_cvt_f32_u32 v2, v2
  exp mrt0 v2, v2, v2, v2 done vm
  s_endpgm
.rodata
fixed: .long 1
.data
preset: .long 100
.section .bss
zeroed: .zero 4
)",
                     target);
}

class Variables : public Launching {
 protected:
  static constexpr const char* kOneWave = R"("grid": [32], "wave": 32)";

  std::string CodeObject(const std::string& target) {
    folder.Write("a.s", AddingTo(target));
    const Finished built = folder.Shell(
        "llvm-mc-19 -triple amdgcn-amd-amdhsa -mcpu=gfx1030 -filetype=obj a.s -o a.o && ld.lld-19 -shared "
        "a.o -o a.co");
    EXPECT_EQ(built.status, 0) << built.err;
    return "a.co";
  }
};

TEST_F(Variables, AreWrittenInAListingAndInACodeObject) {
  for (const auto& [target, sum] : {std::pair{"preset", 105}, {"zeroed", 5}}) {
    EXPECT_THAT(Values(RunText(AddingTo(target), kOneWave), "mrt0"), Each(sum));
    EXPECT_THAT(Values(RunFile(CodeObject(target), kOneWave), "mrt0"), Each(sum));
  }
}

TEST_F(Variables, KeepTheOrderOfRacingGroupsOnSeveralThreads) {
  Job job = JobFor(folder.Write("a.s", AddingTo("preset")), R"("grid": [1048576], "wave": 32)");
  job.launch.threads = 1;
  const std::vector<double> alone = Values(halfwave::Run(job), "mrt0");
  job.launch.threads = 4;
  EXPECT_TRUE(Values(halfwave::Run(job), "mrt0") == alone);
}

TEST_F(Variables, LeaveConstantsReadOnly) {
  EXPECT_THAT(Complaint(AddingTo("fixed"), kOneWave), HasSubstr("read-only"));
  EXPECT_THROW(RunFile(CodeObject("fixed"), kOneWave), KernelFault);
}

TEST_F(Variables, SurviveARewrite) {
  const Job job = ApplyPasses(JobFor(folder.Write("a.s", AddingTo("preset")), kOneWave), {"hoist"});
  ASSERT_TRUE(job.passes.at(0).applied) << job.passes[0].summary;
  EXPECT_THAT(Values(halfwave::Run(job), "mrt0"), Each(105));
}

}  // namespace
}  // namespace halfwave::testing
