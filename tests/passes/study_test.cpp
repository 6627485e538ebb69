#include <gtest/gtest.h>

#include "sim/loader/loader.h"
#include "sim/studies/telling_inputs.h"
#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

Job Load(const std::string& path) {
  const Input input = ReadInput(ProjectFile(path));
  return MakeJob(input.launch, input.listing);
}

// The parameter is a file of the test data, or a kernel of the study of half widths.
class CompiledFp16 : public ::testing::TestWithParam<std::string> {};

TEST_P(CompiledFp16, KeepsEveryBitUnderEveryExactPass) {
  const bool is_file = GetParam().ends_with(".s");
  Job job = Load(is_file ? "tests/data/fp16/" + GetParam() : "traces/half_width/kernels.s");
  if (!is_file) job.launch.entry = GetParam();
  job.launch.timing = false;
  ASSERT_TRUE(ChooseTellingInputs(job, {}).telling);
  const Outcome want = halfwave::Run(job);
  for (const PassList& passes :
       {PassList{"half-constants", "hoist", "pack"}, PassList{"loadcvt", "hoist", "pack", "half-registers"},
        PassList{"convert-on-read", "pack"}}) {
    const Job rewritten = ApplyPasses(job, passes);
    if (rewritten.source == job.source) continue;
    const Outcome got = halfwave::Run(rewritten);
    EXPECT_EQ(got.report.stage, want.report.stage);
    EXPECT_EQ(got.report.findings.size(), want.report.findings.size());
    for (const OutputDifference& output : Differences(want.outputs, got.outputs))
      EXPECT_TRUE(output.comparable && output.differing == 0) << NameOf(passes) << ": " << output.name;
  }
}

INSTANTIATE_TEST_SUITE_P(Passes, CompiledFp16,
                         ::testing::Values("alpha_test.w64.s", "bloom_threshold.w64.s", "edge_aa.w32.s",
                                           "tiled_lights.w32.s", "add1", "add2", "add8", "half_storage.s",
                                           "hgemm_packed.s", "mixed_fma.s"));

// The conclusions of docs/forward-lighting.md.
TEST(ForwardLighting, ProposalsMatchStoredHalvesUntilTheirLatencyShows) {
  Job job = Load("traces/forward_lighting/lighting.json");
  const PassList proposed = {"loadcvt", "hoist", "pack"};
  Rewriter rewriter(job, Rewriter::Judge::ByRunning);
  const double real = rewriter.Try({"hoist", "pack"}).speedup;
  const double stored = rewriter.Try({"half-constants", "hoist", "pack"}).speedup;
  EXPECT_GT(stored, 1.15 * real);
  EXPECT_NEAR(rewriter.Try(proposed).speedup, stored, 0.02);
  EXPECT_NEAR(rewriter.Try({"convert-on-read", "hoist", "pack"}).speedup, stored, 0.02);
  EXPECT_NEAR(rewriter.Try({"hoist", "pack", "half-registers"}).speedup, real, 0.02);
  EXPECT_TRUE(rewriter.Try(proposed).KeepsBits());

  const auto at_latency = [&](double cycles) {
    job.launch.settings["proposals.loadcvt.latency"] = cycles;
    return Rewriter(MakeJob(job.launch), Rewriter::Judge::ByRunning).Try(proposed).speedup;
  };
  EXPECT_GT(at_latency(500), real);
  EXPECT_LT(at_latency(800), real);
}

}  // namespace
}  // namespace halfwave::testing
