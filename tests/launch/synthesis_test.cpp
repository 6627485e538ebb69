#include <cmath>
#include <set>

#include "sim/studies/compare.h"
#include "tests/launch/launching.h"

namespace halfwave::testing {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using Synthesis = Launching;

std::vector<std::string> Rows(const Report& report) {
  std::vector<std::string> rows;
  for (const BindingRow& row : report.bindings) {
    rows.push_back(row.name + ' ' + row.kind);
    rows.push_back(row.name + '=' + row.bound_to);
  }
  return rows;
}

std::string Exporting(const std::string& body) {
  return body + "exp mrt0 v2, v3, v2, v3 done vm\ns_endpgm\n";
}
std::string Interpolating(const std::string& first, const std::string& second) {
  return Exporting(fmt::format(R"(s_mov_b32 m0, s2
    v_interp_p1_f32 v2, v0, {0}
    v_interp_p2_f32 v2, v1, {0}
    v_interp_p1_f32 v3, v0, {1}
    v_interp_p2_f32 v3, v1, {1}
  )",
                               first, second));
}

// The expected values are varyings.frag, worked out in double. The edges cut through quads, whose other
// lanes must still help with the derivatives.
TEST_F(Synthesis, PixelShaderComputesWhatItsSourceSays) {
  constexpr size_t kWidth = 19;
  constexpr size_t kHeight = 11;
  const auto at = [](std::array<double, 3> vertex, size_t x, size_t y) {
    const double i = (static_cast<double>(x) + 0.5) / kWidth;
    const double j = (static_cast<double>(y) + 0.5) / kHeight;
    return (1 - i - j) * vertex[0] + i * vertex[1] + j * vertex[2];
  };
  for (const char* listing : {"varyings.w32.s", "varyings.w64.s"}) {
    const Outcome outcome = RunFile(Radv(listing), R"("grid": [19, 11], "bindings": {"s2": {"f32": 0.8},
      "attr0.x": {"f32": [0.125, 1, 0.25]}, "attr0.y": {"f32": [2, 3, -5]}, "attr1.x": {"f16": [1, 2, 4]},
      "attr1.y": {"f16": 0.75}, "attr2.x": {"u32": [7, 9]}})");
    const std::vector<double> values = Values(outcome, "mrt0");
    const std::vector<double> slopes = Values(outcome, "mrt1");
    ASSERT_EQ(values.size(), 4 * kWidth * kHeight);
    EXPECT_EQ(outcome.report.run.value().work_items, kWidth * kHeight);
    size_t discarded = 0;
    for (size_t pixel = 0; pixel < kWidth * kHeight; ++pixel) {
      const size_t x = pixel % kWidth;
      const size_t y = pixel / kWidth;
      const auto u = [&](size_t column) { return at({0.125, 1, 0.25}, column, y); };
      std::array<double, 8> want = {u(x),
                                    at({1, 2, 4}, x, y),
                                    0.75,
                                    (x / 8 + y / 8 * 3) % 2 == 0 ? 7.0 : 9.0,
                                    std::pow(u(x | 1), 2) - std::pow(u(x & ~size_t{1}), 2),
                                    -7.0 / kHeight,
                                    static_cast<double>(x) + 0.5,
                                    static_cast<double>(y) + 0.5};
      if (u(x) > 0.8) want = {};
      discarded += u(x) > 0.8 ? 1U : 0U;
      for (size_t i = 0; i < 8; ++i) {
        ASSERT_NEAR((i < 4 ? values : slopes)[4 * pixel + i % 4], want[i], i == 1 ? 0x1p-9 : 2e-6)
            << listing << " at " << x << ", " << y << ", value " << i;
      }
    }
    EXPECT_GT(discarded, 20U);
  }
}

TEST_F(Synthesis, InterpolationTakesHalvesAndModifiers) {
  const Outcome outcome = RunText(
      R"(s_mov_b32 m0, s2
    v_mov_b32 v0, 0.5
    v_mov_b32 v1, 0x3e800000
    v_mov_b32 v3, 0x45004000
    v_interp_p1ll_f16 v4, v0, attr0.x high
    v_interp_p1lv_f16 v5, v0, attr0.x, v3 high
    v_interp_p2_f16 v3, -v1, attr0.x, v4 high
    v_interp_p1_f32_e64 v6, v0, attr1.x mul:2
    v_interp_mov_f32 v7, p20, attr1.x
    exp mrt0 v4, v5, v6, v7
    exp mrt1 v3, v3, off, off compr done vm
    s_endpgm)",
      R"("grid": [1], "bindings": {"attr0.x": {"f16": [0, 0, 0, 1, 3, 9]}, "attr1.x": {"f32": [1, 2, 7]}})");
  EXPECT_EQ(Values(outcome, "mrt0"), (std::vector<double>{1 + 2 * 0.5, 5 + 2 * 0.5, 2 * (1 + 0.5), 6}));
  EXPECT_EQ(Values(outcome, "mrt1"), (std::vector<double>{2 - 8 * 0.25, 5, 0, 0}));
}

// particles.comp has the declarations.
TEST_F(Synthesis, FindsWhatEachInputIs) {
  const Outcome outcome = RunFile(Radv("particles.w32.s"));
  EXPECT_THAT(Rows(outcome.report),
              IsSupersetOf({"s2+0 buffer", "s2+0+16 count", "s2+64 buffer", "s2+80 buffer", "s2+96 buffer",
                            "s2+128 image", "s2+208 sampler", "s3 size", "s3=128", "s4=128", "s5 float",
                            "s6=group_id.x", "s7=group_id.y"}));
  EXPECT_THAT(outcome.report.assumptions, Contains(HasSubstr("work-groups of 16 x 4")));
  for (const InstructionRow& row : outcome.report.instructions) EXPECT_GT(row.executions, 0U) << row.text;
  const std::vector<double> result = Values(outcome, "s2+96");
  EXPECT_TRUE(AllFinite(outcome.outputs));
  EXPECT_GT(std::set(result.begin(), result.begin() + 2 * 128 * 128).size(), 128U * 128);
}

TEST_F(Synthesis, VertexShadersAgreeWithAndWithoutNgg) {
  const Outcome legacy = RunFile(Radv("culled.legacy.w32.s"), R"("grid": [200])");
  const Outcome ngg = RunFile(Radv("culled.w64.s"), R"("grid": [200])");
  EXPECT_THAT(Rows(ngg.report), Contains(HasSubstr("=ngg_culling")));
  const std::vector<double> positions = Values(ngg, "pos0");
  EXPECT_EQ(positions.size(), Values(legacy, "pos0").size());
  EXPECT_GT(std::set(positions.begin(), positions.end()).size(), 200U);
  // The second group has 72 vertices, and so 70 triangles. An index takes ten bits.
  const Array& primitives = ngg.outputs.at("prim").contents;
  EXPECT_EQ(primitives.Bits(4 * (128 + 69)), 69U | 70U << 10 | 71U << 20);
  EXPECT_EQ(primitives.Bits(4 * (128 + 70)), 0U);
}

TEST_F(Synthesis, ValuesDoNotDependOnOrderOrWidthOfLoads) {
  const std::string start =
      "s_movk_i32 s3, 0x8000\ns_load_dwordx4 s[4:7], s[2:3], 16\ns_waitcnt lgkmcnt(0)\n";
  const std::string end = "s_waitcnt lgkmcnt(0)\nv_mul_f32 v2, s8, v0\nv_mul_f32 v3, s9, v1\n";
  const Outcome wide = RunText(Exporting(start + "s_buffer_load_dwordx2 s[8:9], s[4:7], 8\n" + end));
  const Outcome narrow = RunText(Exporting(
      "s_add_u32 s2, s2, 16\ns_movk_i32 s3, 0x8000\ns_load_dwordx4 s[4:7], s[2:3], 0\n"
      "s_waitcnt lgkmcnt(0)\ns_buffer_load_dword s9, s[4:7], 12\ns_buffer_load_dword s8, s[4:7], 8\n" +
      end));
  EXPECT_EQ(Values(wide, "mrt0"), Values(narrow, "mrt0"));
  EXPECT_NE(Values(wide, "mrt0"), Values(RunFile("kernel.s", R"("seed": 2)"), "mrt0"));
}

TEST_F(Synthesis, CompareEvensOutAttributesThatArePackedDifferently) {
  folder.Write("a.s", Interpolating("attr0.x", "attr0.y"));
  folder.Write("b.s", Interpolating("attr1.z", "attr0.x"));
  const auto compare = [&](const std::string& keys) { return Compare({JobFor("a.s"), JobFor("b.s", keys)}); };
  const Comparison unmapped = compare("");
  EXPECT_THAT(unmapped.notes, Contains(HasSubstr("pack their attributes differently")));
  EXPECT_EQ(unmapped.differences[0].outputs[0].differing, 0U);
  const Comparison mapped =
      compare(R"("bindings": {"attr1.z": {"attribute": "attr0.x"}, "attr0.x": {"attribute": "attr0.y"}})");
  EXPECT_TRUE(mapped.notes.empty());
  EXPECT_EQ(mapped.differences[0].outputs[0].differing, 0U);
  EXPECT_GT(
      compare(R"("bindings": {"attr1.z": {"attribute": "attr0.y"}})").differences[0].outputs[0].differing,
      0U);
}

const std::string kScaleKernel = R"(
  scale:
    s_load_dwordx4 s[4:7], s[0:1], 0
    v_lshl_add_u32 v0, s2, 6, v0
    s_waitcnt lgkmcnt(0)
    v_cmpx_gt_u32 s7, v0
    v_lshlrev_b32 v0, 2, v0
    global_load_dword v1, v0, s[4:5]
    s_waitcnt vmcnt(0)
    v_mul_f32 v1, s6, v1
    global_store_dword v0, v1, s[4:5]
    s_endpgm
  .amdhsa_kernel scale
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_next_free_vgpr 2
    .amdhsa_next_free_sgpr 8
  .end_amdhsa_kernel
)";

TEST_F(Synthesis, GuessesAnArgumentList) {
  const Outcome outcome = RunText(kScaleKernel, R"("grid": [1000])");
  EXPECT_THAT(Rows(outcome.report), IsSupersetOf({"arg0 buffer", "arg1 float", "arg2 size", "arg2=1000"}));
  EXPECT_EQ(outcome.outputs.at("arg0").contents.type(), DataType::F32);
}

TEST_F(Synthesis, TheWrittenLaunchGivesTheSameRun) {
  folder.Write("scale.s", kScaleKernel);
  for (const auto& [listing, output] : {std::pair{Radv("varyings.w64.s"), "mrt0"},
                                        {Radv("particles.w32.s"), "s2+96"},
                                        {Radv("culled.w64.s"), "pos0"},
                                        {"scale.s", "arg0"}}) {
    ASSERT_EQ(folder.Halfwave("launch --seed 5 -o edit/l.json " + listing).status, 0) << listing;
    const Finished pasted = folder.Halfwave("run --seed 5 --save a " + listing);
    const Finished written = folder.Halfwave("run --save b edit/l.json");
    ASSERT_EQ(written.status, 0) << written.err;
    EXPECT_TRUE(folder.Read(fmt::format("a/{}.npy", output)) == folder.Read(fmt::format("b/{}.npy", output)))
        << listing;
    EXPECT_EQ(pasted.out.substr(0, pasted.out.find("\nCode")),
              written.out.substr(0, written.out.find("\nCode")));
    EXPECT_THAT(pasted.out, HasSubstr("inputs are synthesised"));
    EXPECT_THAT(written.out, Not(HasSubstr("inputs are synthesised")));
  }
}

TEST_F(Synthesis, TriesOtherFloatsWhenTheColourIsFlat) {
  // Floats below 1 floor to zero.
  folder.Write(
      "steps.s",
      Exporting("s_mov_b32 m0, s3\nv_interp_p1_f32 v2, v0, attr0.x\nv_interp_p2_f32 v2, v1, attr0.x\n"
                "v_floor_f32 v3, s2\nv_mul_f32 v2, v2, v3\n"));
  EXPECT_THAT(folder.Halfwave("run steps.s").out, HasSubstr("gave flat outputs"));
  folder.Write("fixed.json", R"({"kernel": "steps.s", "scale": 1})");
  EXPECT_THAT(folder.Halfwave("run fixed.json").out, Not(HasSubstr("gave flat outputs")));
}

TEST_F(Synthesis, BindsImagesSamplersAndValuesWithinBuffers) {
  const std::string listing = R"(s_movk_i32 s3, 0x8000
    s_load_dwordx8 s[8:15], s[2:3], 0x80
    s_load_dwordx4 s[4:7], s[2:3], 0xd0
    s_load_dwordx4 s[16:19], s[2:3], 0
    s_waitcnt lgkmcnt(0)
    s_buffer_load_dword s0, s[16:19], 8
    s_waitcnt lgkmcnt(0)
    v_mov_b32 v0, s0
    image_sample_lz v2, v[0:1], s[8:15], s[4:7] dmask:1 dim:SQ_RSRC_IMG_2D
    s_waitcnt vmcnt(0)
    exp mrt0 v2, v2, v2, v2 done vm
    s_endpgm)";
  const auto run = [&](double u) {
    return RunText(listing,
                   fmt::format(R"("grid": [4], "buffers": {{"t": {{"type": "f32", "count": 4, "fill": 3}}}},
      "bindings": {{"s2+0+8": {{"f32": {}}}, "s2+128": {{"buffer": "t", "image": {{"format": "r32f", "size": [2, 2]}}}},
      "s2+208": {{"sampler": {{"filter": "nearest", "address": "border", "border": "white"}}}}}})",
                               u));
  };
  EXPECT_THAT(Values(run(0.5), "mrt0"), Each(3));
  EXPECT_THAT(Values(run(1.5), "mrt0"), Each(1));
  for (const auto& [binding, message] :
       {std::pair{R"("s2+12": {"u32": 1, "f32": 1})", "expected one key"},
        {R"("s2+129": {"sampler": {}})", "has no such binding; did you mean 's2+128'?"},
        {R"("s2+128": {"sampler": {}})", "wants an image"},
        {R"("s2+208": {"u32": 1})", "wants a sampler"},
        {R"("s2+0": {"image": {}})", "wants a buffer"},
        {R"("s2+0+4000000": {"u32": 1})", "past the end"},
        {R"("v1": {"system": "postion.x"})", "did you mean 'position.x'?"},
        {R"("s2": {"system": "position.x"})", "arrives in a VGPR"}}) {
    EXPECT_THAT(Complaint(listing, fmt::format(R"("bindings": {{{}}})", binding)), HasSubstr(message));
  }
}

}  // namespace
}  // namespace halfwave::testing
