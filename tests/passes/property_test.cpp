#include <gtest/gtest.h>

#include <fmt/core.h>
#include <cmath>

#include "sim/loader/loader.h"
#include "sim/studies/rewrite.h"
#include "tests/support/random_kernel.h"
#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

Job RandomJob(uint64_t seed) {
  Launch launch{.file = "random.s", .kernel = "random.s"};
  launch.grid = launch.workgroup = Extent{{64, 1, 1}};
  launch.timing = false;
  launch.buffers = {{.name = "constants", .type = DataType::F32, .count = 64, .random = {{seed, -1, 1}}},
                    {.name = "in", .type = DataType::F16, .count = 64 * 32, .random = {{seed, -1, 1}}},
                    {.name = "out", .type = DataType::F16, .count = 64 * 32}};
  launch.bindings = {{"s2+0", {"constants"}}, {"s2+16", {"in"}}, {"s2+32", {"out"}}};
  return MakeJob(launch, std::make_shared<Source>("random.s", RandomHalfKernel(seed, 30 + seed % 7 * 25)));
}

bool HasFiniteResult(const Array& out) {
  for (uint64_t i = 0; i < out.count(); ++i) {
    if (std::isnormal(out.Value(i))) return true;
  }
  return false;
}

class ExactPasses : public ::testing::TestWithParam<PassList> {};

TEST_P(ExactPasses, KeepEveryBitOfRandomKernels) {
  constexpr uint64_t kKernels = 100;
  const auto first = kKernels * static_cast<uint64_t>(GTEST_FLAG_GET(random_seed));
  uint64_t changed = 0;
  uint64_t telling = 0;
  for (uint64_t seed = first; seed < first + kKernels; ++seed) {
    const Job original = RandomJob(seed);
    const Job rewritten = ApplyPasses(original, GetParam());
    if (rewritten.source == original.source) continue;
    SCOPED_TRACE(
        fmt::format("seed {}\n{}\nbecame\n{}", seed, original.source->text(), rewritten.source->text()));
    const Outcome want = halfwave::Run(original);
    const Outcome got = halfwave::Run(rewritten);
    for (const OutputDifference& output : Differences(want.outputs, got.outputs)) {
      ASSERT_TRUE(output.comparable) << output.name;
      ASSERT_EQ(output.differing, 0U) << output.name;
    }
    ASSERT_LE(got.report.findings.size(), want.report.findings.size()) << got.report.findings[0].message;
    changed += rewritten.passes.back().applied ? 1U : 0U;
    telling += HasFiniteResult(want.outputs.at("out").contents) ? 1U : 0U;
  }
  EXPECT_GE(changed, kKernels / 5);
  EXPECT_GE(telling, changed * 9 / 10);
}

INSTANTIATE_TEST_SUITE_P(
    Passes, ExactPasses,
    ::testing::Values(PassList{"pack"}, PassList{"hoist"}, PassList{"loadcvt"}, PassList{"convert-on-read"},
                      PassList{"half-registers"}, PassList{"half-constants"},
                      PassList{"loadcvt", "hoist", "pack", "half-registers"},
                      PassList{"convert-on-read", "hoist", "pack"},
                      PassList{"half-registers", "pack", "convert-on-read"},
                      PassList{"pack", "half-constants", "hoist", "pack", "loadcvt", "half-registers"}));

TEST(RealPasses, GiveCodeThatLlvmAssembles) {
  const Workspace workspace;
  std::string command = "true";
  for (uint64_t seed = 0; seed < 12; ++seed) {
    const Job job = ApplyPasses(RandomJob(seed), {"half", "half-constants", "hoist", "pack"});
    command += fmt::format(
        " && llvm-mc-19 -triple=amdgcn -mcpu=gfx1030 -mattr=+wavefrontsize{} -filetype=obj -o out.o {}",
        seed % 2 == 1 ? 32 : 64, workspace.Write(fmt::format("{}.s", seed), std::string(job.source->text())));
  }
  const Finished assembled = workspace.Shell(command);
  EXPECT_EQ(assembled.status, 0) << assembled.err;
}

}  // namespace
}  // namespace halfwave::testing
