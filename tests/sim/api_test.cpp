#include <gmock/gmock.h>

#include <cstring>
#include <thread>

#include "sim/api/halfwave.h"
#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kRed =
    "v_mov_b32 v0, 0.5\nv_add_f32 v0, v0, v0\nexp mrt0 v0, off, off, off done vm\ns_endpgm\n";

template <class Work>
std::string Complaint(Error::Kind kind, Work work) {
  try {
    work();
  } catch (const Error& error) {
    return error.kind == kind ? error.what() : "another kind";
  }
  return "no error";
}

TEST(Api, RunsTextAndGivesItsOutputsAndFigures) {
  const Result result = Kernel::FromText(kRed, {.wave = 32, .grid = {96}}).Run();
  EXPECT_EQ(result.Number("run.waves"), 3);
  EXPECT_EQ(result.Number("run.wave_instructions"), 12);
  ASSERT_EQ(result.Output("mrt0").size(), 96U * 16);
  float red = 0;
  std::memcpy(&red, result.Output("mrt0").data(), sizeof red);
  EXPECT_EQ(red, 1.0F);
  EXPECT_THAT(result.Text(), ::testing::StartsWith(result.Verdict()));
}

TEST(Api, ComparesKernelsThatHaveTheirOwnOptions) {
  const std::string shader = ProjectFile("traces/forward_lighting/fp32.s");
  const Result result = Kernel::Read(shader, {.set = {{"clock_mhz", 1000}}})
                            .Compare({Kernel::Read(shader, {.set = {{"clock_mhz", 2000}}})});
  EXPECT_NEAR(result.Number("differences.0.speedup"), 2, 0.05);
}

TEST(Api, ThreadsShareAKernel) {
  const Kernel kernel = Kernel::FromText(kRed);
  std::string other;
  std::thread thread([&] { other = kernel.Run().Json(); });
  const std::string ours = kernel.Run().Json();
  thread.join();
  EXPECT_EQ(ours, other);
}

TEST(Api, SaysHowToGetIsaFromShaderSource) {
  const std::string source = ProjectFile("traces/forward_lighting/lighting.frag");
  EXPECT_THAT(Complaint(Error::Kind::BadInput, [&] { Kernel::Read(source); }), HasSubstr("RADV_DEBUG"));
}

TEST(Api, ThrowsItsOwnError) {
  using enum Error::Kind;
  const Kernel kernel = Kernel::FromText(kRed);
  EXPECT_THAT(Complaint(BadInput, [] { Kernel::Read("absent.s"); }), HasSubstr("absent.s: cannot read"));
  EXPECT_THAT(Complaint(BadInput, [] { Kernel::FromText("s_nop 0\nv_mov_b32 v0\ns_endpgm").Analyze(); }),
              HasSubstr("<text>:2:"));
  EXPECT_THAT(Complaint(Fault, [] { Kernel::FromText("a: s_branch a", {.max_instructions = 100}).Run(); }),
              HasSubstr("<text>:1:"));
  EXPECT_THAT(Complaint(BadInput, [&] { kernel.Analyze().Number("run.cycles"); }), HasSubstr("run.cycles"));
  EXPECT_THAT(Complaint(BadInput, [&] { kernel.Analyze().Output("mrt0"); }), HasSubstr("Run"));
  EXPECT_THAT(Complaint(BadInput, [&] { kernel.Run().Output("mrt1"); }), HasSubstr("mrt1"));
  EXPECT_THAT(Complaint(BadInput, [&] { kernel.Compare({}); }), HasSubstr("second"));
  for (const Options& options : {Options{.wave = 16},
                                 {.lds = 65537},
                                 {.grid = {1, 1, 1, 1}},
                                 {.workgroup = std::vector<uint32_t>(1)},
                                 {.threads = 0}}) {
    EXPECT_THAT(Complaint(BadInput, [&] { Kernel::FromText(kRed, options).Run(); }), HasSubstr("the option"));
  }
}

}  // namespace
}  // namespace halfwave::testing
