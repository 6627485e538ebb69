// `run`, `compare` and `gpus` as users call them.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using Json = nlohmann::json;

class RunTest : public ::testing::Test {
 protected:
  Json Report(const std::string& arguments) const {
    const Finished done = folder.Halfwave(arguments + " --json");
    EXPECT_EQ(done.status, 0) << done.err;
    return Json::parse(done.out);
  }

  // A launch of the kernel that adds one to each half of x.
  void WriteLaunch(const std::string& name, uint32_t items, const Json& changes = Json::object()) const {
    Json launch = {{"kernel", ProjectFile("traces/half_width/kernels.s")},
                   {"entry", "add1"},
                   {"grid", {items}},
                   {"workgroup", {256}},
                   {"buffers", {{"x", {{"type", "f16"}, {"count", items}, {"fill", 1.5}}}}},
                   {"args", {{{"buffer", "x"}}}}};
    launch.merge_patch(changes);
    folder.Write(name, launch.dump(1));
  }

  void Numpy(const std::string& code) const {
    const Finished done = folder.Shell(fmt::format("/usr/bin/python3 -c \"import numpy as np; {}\"", code));
    EXPECT_EQ(done.status, 0) << done.err;
  }

  Workspace folder;
  const std::string demo = ProjectFile("traces/fp16_constants/waves.f32.s") + ' ' +
                           ProjectFile("traces/fp16_constants/waves.f16.s");
};

TEST_F(RunTest, CompareLeadsWithTheVerdictAndItsCauses) {
  const std::string text = folder.Halfwave("compare " + demo).out;
  EXPECT_THAT(text, StartsWith("waves.f16.s is SLOWER than waves.f32.s"));
  EXPECT_THAT(text, HasSubstr("28 conversions a trip"));
  EXPECT_THAT(text, HasSubstr("no packed math"));
}

// Both loops are bound by the vector ALU, where each of these instructions costs the same.
TEST_F(RunTest, SpeedupFollowsTheCountOfVectorInstructions) {
  const Json report = Report("compare " + demo);
  const auto vector = [&](size_t kernel) {
    double sum = 0;
    for (const char* work : {"fp32", "fp16", "integer", "conversion", "move"})
      sum += report["kernels"][kernel]["mix"][work].get<double>();
    return sum;
  };
  EXPECT_NEAR(report["differences"][0]["speedup"].get<double>(), vector(0) / vector(1), 0.01);
}

TEST_F(RunTest, FlopsCountOnlyTheLanesThatAreOn) {
  folder.Write("k.s", "v_fma_f32 v1, v0, v0, v0\ns_mov_b32 exec_lo, 7\nv_add_f32 v1, v1, v1\ns_endpgm\n");
  const Json run = Report("run k.s --wave 32 --workgroup 16 --grid 160")["run"];
  EXPECT_NEAR(run["flops"]["gflops"].get<double>() * 1e9 * run["seconds"].get<double>(), 10 * (2 * 16 + 3),
              0.01);
}

TEST_F(RunTest, NamesTheFirstOverflow) {
  folder.Write("k.s", "v_mov_b32 v1, 0x7bff\nv_mul_f16 v2, 0.5, v1\nv_mul_f16 v3, 2.0, v1\ns_endpgm\n");
  const Json found = Report("run k.s")["run"]["first_non_finite"];
  EXPECT_EQ(found["kind"], "infinity");
  EXPECT_EQ(found["line"], 3);
}

TEST_F(RunTest, ReadsAndWritesArraysAsNumpyDoes) {
  Numpy(
      "x = np.random.default_rng(1).normal(size=768).astype('f2'); np.save('x.npy', x); np.save('want.npy', "
      "x + np.float16(1))");
  const Json buffer = {{"x", {{"file", "x.npy"}, {"type", nullptr}, {"count", nullptr}, {"fill", nullptr}}}};
  WriteLaunch("l.json", 768, {{"buffers", buffer}, {"expect", {{"x", {{"file", "want.npy"}, {"ulp", 0}}}}}});
  EXPECT_EQ(folder.Halfwave("run l.json --save out").status, 0);
  Numpy("got = np.load('out/x.npy'); assert got.dtype == 'f2' and (got == np.load('want.npy')).all()");
  WriteLaunch("l.json", 768, {{"buffers", buffer}, {"expect", {{"x", {{"file", "x.npy"}, {"ulp", 0}}}}}});
  EXPECT_EQ(folder.Halfwave("run l.json").status, 1);
}

TEST_F(RunTest, BadLaunchesAreRefusedWithTheirLine) {
  folder.Write("l.json", "{\n  \"kernel\": \"k.s\",\n  \"gird\": [64]\n}");
  const Finished done = folder.Halfwave("run l.json");
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.err, StartsWith("l.json:3:"));
  EXPECT_THAT(done.err, HasSubstr("'grid'"));
}

TEST_F(RunTest, CodeThatLacksASymbolIsAnalysedButNotRun) {
  folder.Write("k.s",
               "s_getpc_b64 s[4:5]\ns_add_u32 s4, s4, table@rel32@lo+4\ns_addc_u32 s5, s5, "
               "table@rel32@hi+12\ns_load_dword s6, s[4:5], 0\ns_endpgm\n");
  EXPECT_EQ(folder.Halfwave("analyze k.s").status, 0);
  const Finished done = folder.Halfwave("run k.s");
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.err, ::testing::AllOf(StartsWith("k.s:2:"), HasSubstr("'table'")));
}

TEST_F(RunTest, FaultsEndWithStatusThreeAndSaveNothing) {
  WriteLaunch("l.json", 512, {{"buffers", {{"x", {{"count", 511}}}}}});
  EXPECT_EQ(folder.Halfwave("run l.json --save out").status, 3);
  EXPECT_FALSE(folder.Has("out/x.npy"));
  folder.Write("endless.s", "again:\ns_branch again\ns_endpgm\n");
  const Finished endless = folder.Halfwave("run endless.s --max-instructions 100000");
  EXPECT_EQ(endless.status, 3);
  EXPECT_THAT(endless.err, StartsWith("endless.s:2:"));
}

// The cache is made small, so that a launch of test size overflows it and its sample does not.
TEST_F(RunTest, ASampleAgreesWithTheWholeLaunch) {
  WriteLaunch("stream.json", 1 << 24,
              {{"set", {{"memory.infinity_cache.kib", 8192}, {"memory.l2.kib", 256}}}});
  for (const std::string& input : {std::string("stream.json"), std::string("stream.json --warm"),
                                   ProjectFile("traces/half_width/fma.json")}) {
    const Json whole = Report("run " + input + " --no-sampling")["run"];
    const Json sample = Report("run " + input + " --sample-above 1500000")["run"];
    EXPECT_EQ(whole["sampled"], false);
    EXPECT_EQ(sample["sampled"], true);
    EXPECT_EQ(sample["wave_instructions"], whole["wave_instructions"]);
    EXPECT_NEAR(sample["cycles"].get<double>() / whole["cycles"].get<double>(), 1, 0.03) << input;
  }
}

TEST_F(RunTest, ASampledLaunchStillSavesAllOfItsResults) {
  WriteLaunch("l.json", 1 << 22);
  EXPECT_EQ(Report("run l.json --sample-above 100000 --save out")["run"]["sampled"], true);
  Numpy("assert (np.load('out/x.npy') == 2.5).all()");
}

// A SIMD has 1,024 registers of 32 lanes, given out 16 at a time, and a WGP 128 KiB of LDS.
TEST_F(RunTest, OccupancyFollowsRegistersAndLds) {
  const auto waves = [&](int last_vgpr, const std::string& flags) {
    folder.Write("k.s", fmt::format("v_mov_b32 v{}, 0\ns_endpgm\n", last_vgpr));
    return Report("analyze k.s " + flags)["occupancy"]["waves_per_simd"].get<int>();
  };
  EXPECT_EQ(waves(63, "--wave 32"), 16);
  EXPECT_EQ(waves(64, "--wave 32"), 1024 / 80);
  EXPECT_EQ(waves(255, "--wave 32"), 4);
  EXPECT_EQ(waves(39, "--wave 64"), 512 / 40);
  EXPECT_EQ(waves(0, "--wave 32 --workgroup 256 --lds 32768"), 4 * 8 / 4);
}

TEST_F(RunTest, EveryChipStatesItsSourcesAndReadsBack) {
  WriteLaunch("l.json", 4096);
  for (const char* name : {"rx6900xt", "rx6800", "rx6700xt", "w6600", "steamdeck"}) {
    EXPECT_THAT(folder.Halfwave(fmt::format("gpus {}", name)).out, ::testing::Not(HasSubstr("not stated")));
    folder.Write("own.json", folder.Halfwave(fmt::format("gpus {} --json", name)).out);
    EXPECT_EQ(Report("run l.json --gpu own.json")["run"],
              Report(fmt::format("run l.json --gpu {}", name))["run"]);
  }
}

TEST_F(RunTest, OwnChipsChangeOnlyParametersThatExist) {
  folder.Write("k.s", "s_endpgm\n");
  folder.Write("own.json", "{\"extends\": \"rx6800\",\n\"memory\": {\"l2\": {\"kb\": 1}}}");
  const Finished done = folder.Halfwave("run k.s --gpu own.json");
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.err, StartsWith("own.json:2:"));
  EXPECT_THAT(folder.Halfwave("run k.s --set wgps=0").err, HasSubstr("wgps must be from 1"));
}

}  // namespace
}  // namespace halfwave::testing
