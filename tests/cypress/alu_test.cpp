// Expected values are worked out by hand from the Evergreen manual, chapter 9.

#include <gmock/gmock.h>

#include <cfloat>
#include <cmath>

#include "sim/lanes/targets.h"
#include "tests/cypress/harness.h"

namespace halfwave::cypress::testing {
namespace {

constexpr uint32_t kInf = 0x7f800000;
constexpr uint32_t kNan = 0xffc00000;
constexpr uint32_t kAllOnes = ~0U;

constexpr uint32_t I(int32_t value) { return static_cast<uint32_t>(value); }

struct Scalar {
  const char* name;
  std::vector<uint32_t> sources;
  uint32_t want;
};

std::vector<Scalar> FloatCases() {
  return {
      {"ADD", {F(1.5), F(2)}, F(3.5)},
      {"ADD", {1, 1}, 0},
      {"ADD", {0x7fc00001, F(1)}, kNan},
      {"MUL", {0, kInf}, 0},
      {"MUL_IEEE", {0, kInf}, kNan},
      {"MUL_IEEE", {F(-0x1p-100F), F(0x1p-30F)}, F(-0.0F)},
      {"MUL*2", {F(3), F(2)}, F(12)},
      {"MUL*4", {F(3), F(2)}, F(24)},
      {"ADD/2", {F(3), F(2)}, F(2.5)},
      {"MULADD", {0, kInf, F(2)}, F(2)},
      {"MULADD_IEEE", {0, kInf, F(2)}, kNan},
      // (1 + 2^-12)^2 is 1 + 2^-11 + 2^-24, and only FMA keeps the last term.
      {"MULADD_IEEE", {F(0x1.001p0F), F(0x1.001p0F), F(-0x1.002p0F)}, 0},
      {"FMA", {F(0x1.001p0F), F(0x1.001p0F), F(-0x1.002p0F)}, F(0x1p-24F)},
      {"MULADD_IEEE", {F(0x1p-100F), F(0x1p-27F), F(0x1p-126F)}, F(0x1p-126F)},
      {"MULADD_M2", {F(2), F(3), F(1)}, F(14)},
      {"MULADD_M4", {F(2), F(3), F(1)}, F(28)},
      {"MULADD_D2", {F(2), F(3), F(1)}, F(3.5)},
      {"MUL_LIT", {F(2), F(3), F(1)}, F(6)},
      {"MUL_LIT", {F(2), F(3), 0}, F(-FLT_MAX)},
      {"MAX", {F(1), kNan}, kNan},
      {"MAX_DX10", {F(1), kNan}, F(1)},
      {"MIN", {F(1), F(-2)}, F(-2)},
      {"MIN_DX10", {kNan, F(4)}, F(4)},
      {"SETE", {0, F(-0.0F)}, F(1)},
      {"SETGT", {F(1), F(1)}, 0},
      {"SETGE", {F(1), F(1)}, F(1)},
      {"SETNE", {kNan, kNan}, F(1)},
      {"SETE_DX10", {1, 0}, kAllOnes},
      {"SETGT_DX10", {F(2), F(1)}, kAllOnes},
      {"SETGE_DX10", {kNan, 0}, 0},
      {"SETNE_DX10", {0, 0}, 0},
      {"FRACT", {F(-1.25)}, F(0.75)},
      {"TRUNC", {F(-1.75)}, F(-1)},
      {"CEIL", {F(1.25)}, F(2)},
      {"FLOOR", {F(-1.25)}, F(-2)},
      {"RNDNE", {F(2.5)}, F(2)},
      {"MOV", {1}, 1},
      {"CNDE", {F(-0.0F), 5, 6}, 5},
      {"CNDGT", {0, 5, 6}, 6},
      {"CNDGE", {0, 5, 6}, 5},
      {"EXP_IEEE", {F(3)}, F(8)},
      {"LOG_IEEE", {F(8)}, F(3)},
      {"LOG_IEEE", {0}, kInf | 1U << 31},
      {"LOG_CLAMPED", {0}, F(-FLT_MAX)},
      {"RECIP_IEEE", {0}, kInf},
      {"RECIP_CLAMPED", {F(-0.0F)}, F(-FLT_MAX)},
      {"RECIP_FF", {0}, 0},
      {"RECIP_FF", {F(4)}, F(0.25)},
      {"RECIPSQRT_IEEE", {F(4)}, F(0.5)},
      {"RECIPSQRT_CLAMPED", {0}, F(FLT_MAX)},
      {"RECIPSQRT_FF", {0}, 0},
      {"SQRT_IEEE", {F(9)}, F(3)},
      {"SIN", {F(0.25)}, F(1)},
      {"SIN", {F(300.25)}, 0},
      {"COS", {F(0.5)}, F(-1)},
      {"COS", {F(300.5)}, F(1)},
      {"RECIP_64", {0x40100000, 0}, 0x3fd00000},
      {"RECIP_CLAMPED_64", {0, 0}, 0x7fefffff},
      {"SQRT_64", {0x40220000, 0}, 0x40080000},
      {"RECIPSQRT_64", {0x40100000, 0}, 0x3fe00000},
      {"RECIPSQRT_CLAMPED_64", {0, 0}, 0x7fefffff},
      {"FLT_TO_INT", {F(-2.75)}, I(-3)},
      {"FLT_TO_INT", {kInf}, 0x7fffffff},
      {"FLT_TO_INT", {F(0x1.8p32F)}, 0x80000000},
      {"FLT_TO_INT_FLOOR", {F(-2.25)}, I(-3)},
      {"FLT_TO_INT_RPI", {F(-2.5)}, I(-2)},
      {"FLT_TO_UINT", {F(1e10F)}, kAllOnes},
      {"INT_TO_FLT", {I(-3)}, F(-3)},
      {"UINT_TO_FLT", {kAllOnes}, F(0x1p32F)},
      {"OFFSET_TO_FLT", {9}, F(-0.4375)},
      {"UBYTE0_FLT", {0x04030201}, F(1)},
      {"UBYTE1_FLT", {0x04030201}, F(2)},
      {"UBYTE2_FLT", {0x04030201}, F(3)},
      {"UBYTE3_FLT", {0x04030201}, F(4)},
      {"FLT32_TO_FLT16", {F(-1.5)}, 0xbe00},
      {"FLT32_TO_FLT16", {F(0x1p-24F)}, 1},
      {"FLT16_TO_FLT32", {0xabcd0001}, F(0x1p-24F)},
  };
}

std::vector<Scalar> IntegerCases() {
  return {
      {"ADD_INT", {kAllOnes, 2}, 1},
      {"SUB_INT", {5, 7}, I(-2)},
      {"ADDC_UINT", {kAllOnes, 1}, 1},
      {"SUBB_UINT", {5, 7}, 1},
      {"AND_INT", {12, 10}, 8},
      {"OR_INT", {12, 10}, 14},
      {"XOR_INT", {12, 10}, 6},
      {"NOT_INT", {1}, I(-2)},
      {"ASHR_INT", {I(-16), 34}, I(-4)},
      {"LSHR_INT", {I(-16), 28}, 15},
      {"LSHL_INT", {3, 33}, 6},
      {"MAX_INT", {I(-1), 1}, 1},
      {"MIN_INT", {I(-1), 1}, I(-1)},
      {"MAX_UINT", {I(-1), 1}, I(-1)},
      {"MIN_UINT", {I(-1), 1}, 1},
      {"SETE_INT", {3, 3}, kAllOnes},
      {"SETNE_INT", {3, 3}, 0},
      {"SETGT_INT", {I(-1), 1}, 0},
      {"SETGE_INT", {1, 1}, kAllOnes},
      {"SETGT_UINT", {I(-1), 1}, kAllOnes},
      {"SETGE_UINT", {0, 1}, 0},
      {"CNDE_INT", {1U << 31, 5, 6}, 6},
      {"CNDGT_INT", {1, 5, 6}, 5},
      {"CNDGE_INT", {I(-1), 5, 6}, 6},
      {"MULLO_INT", {I(-3), 5}, I(-15)},
      {"MULHI_INT", {I(-3), 5}, kAllOnes},
      {"MULLO_UINT", {1U << 31, 3}, 1U << 31},
      {"MULHI_UINT", {I(-3), 5}, 4},
      {"MUL_UINT24", {0xff000003, 0x01000005}, 15},
      {"MULHI_UINT24", {0xffffffff, 0x800000}, 0x7fff},
      {"MULADD_UINT24", {0x01000003, 5, I(-1)}, 14},
      {"RECIP_UINT", {3}, 0x55555555},
      {"RECIP_INT", {I(-3)}, I(-0x2aaaaaaa)},
      {"BFREV_INT", {6}, 0x60000000},
      {"BFM_INT", {4, 8}, 0xf00},
      {"BFE_UINT", {0xabcd, 4, 8}, 0xbc},
      {"BFE_INT", {0xabcd, 4, 8}, I(-0x44)},
      {"BFE_INT", {0x80000000, 28, 8}, I(-8)},
      {"BFI_INT", {0xff00, 0x1234, 0x5678}, 0x1278},
      {"BCNT_INT", {0xf0f1}, 9},
      {"FFBH_UINT", {0x100}, 23},
      {"FFBH_UINT", {0}, kAllOnes},
      {"FFBL_INT", {0x100}, 8},
      {"FFBH_INT", {0xffff0000}, 16},
      {"BIT_ALIGN_INT", {0x12, 0x34000000, 24}, 0x1234},
      {"BYTE_ALIGN_INT", {0x12, 0x34000000, 7}, 0x1234},
      {"LERP_UINT", {0x01ff, 0x02ff, 0x0100}, 0x02ff},
      {"SAD_ACCUM_UINT", {0x0a0001ff, 0x01050100, 100}, 369},
      {"SAD_ACCUM_HI_UINT", {7, 2, 1}, 0x50001},
  };
}

std::vector<Scalar> PredicateCases() {
  return {
      {"PRED_SETE", {F(1), F(1)}, 0},
      {"PRED_SETGT", {F(1), F(1)}, F(1)},
      {"PRED_SETGE", {F(1), F(1)}, 0},
      {"PRED_SETNE", {F(1), F(1)}, F(1)},
      {"PRED_SETE_INT", {1, 2}, F(1)},
      {"PRED_SETGT_INT", {I(-1), 2}, F(1)},
      {"PRED_SETGE_INT", {2, 2}, 0},
      {"PRED_SETNE_INT", {1, 2}, 0},
      {"PRED_SETGT_UINT", {I(-1), 2}, 0},
      {"PRED_SETGE_UINT", {1, 2}, F(1)},
      {"PRED_SET_INV", {F(1)}, 0},
      {"PRED_SET_INV", {0}, F(1)},
      {"PRED_SET_POP", {F(3), F(1)}, F(2)},
      {"PRED_SET_CLR", {}, F(FLT_MAX)},
      {"PRED_SET_RESTORE", {F(3)}, F(3)},
      {"PRED_SETE_PUSH", {0, 0}, 0},
      {"PRED_SETGT_PUSH", {F(2), F(1)}, F(3)},
      {"PRED_SETGE_PUSH", {0, F(-1)}, F(1)},
      {"PRED_SETNE_PUSH", {0, F(1)}, 0},
      {"PRED_SETE_PUSH_INT", {0, 1}, F(1)},
      {"PRED_SETGT_PUSH_INT", {0, 1}, 0},
      {"PRED_SETGE_PUSH_INT", {0, I(-1)}, F(1)},
      {"PRED_SETNE_PUSH_INT", {0, 1}, 0},
      {"PRED_SETLT_PUSH_INT", {0, I(-1)}, 0},
      {"PRED_SETLE_PUSH_INT", {0, 1}, F(1)},
      {"KILLE", {0, 0}, F(1)},
      {"KILLGT", {0, 0}, 0},
      {"KILLGE", {0, 0}, F(1)},
      {"KILLNE", {0, 0}, 0},
      {"KILLE_INT", {1, 0}, 0},
      {"KILLGT_INT", {I(-1), 0}, 0},
      {"KILLGE_INT", {0, 0}, F(1)},
      {"KILLNE_INT", {1, 0}, F(1)},
      {"KILLGT_UINT", {I(-1), 0}, F(1)},
      {"KILLGE_UINT", {0, 1}, 0},
  };
}

// A block of four full waves takes other loops than one with idle lanes.
void Check(const std::string& body, const Quad& input, const Quad& want) {
  const std::vector<Quad> results = RunBody(body, std::vector<Quad>(257, input));
  EXPECT_EQ(results.front(), want) << body;
  EXPECT_EQ(results.back(), want) << body;
}

TEST(CypressAlu, ScalarOperationsOnEveryVectorTarget) {
  const std::vector<std::string_view> targets = SimdTargets();
  for (const std::string_view target : targets) {
    UseSimdTarget(target);
    for (const auto& cases : {FloatCases(), IntegerCases(), PredicateCases()}) {
      for (const Scalar& test : cases) {
        std::string line = std::string(test.name) + " R4.x";
        Quad input{};
        for (size_t i = 0; i < test.sources.size(); ++i) {
          line += fmt::format(", R2.{}", kSlotNames[i]);
          input[i] = test.sources[i];
        }
        Check(line, input, {test.want});
      }
    }
  }
  UseSimdTarget(targets.front());
}

// The operation in the given slots, with the sources of each.
std::string Slots(std::string_view name, std::string_view slots, const std::vector<std::string>& sources) {
  std::string text;
  for (size_t i = 0; i < slots.size(); ++i)
    text += fmt::format("{0}: {1} R4.{0}, {2}\n", slots[i], name, sources[i]);
  return text;
}

const Quad kOneToFour = {F(1), F(2), F(3), F(4)};

TEST(CypressAlu, ModifiersAndForwarding) {
  Check("x: ADD R4.x, -|R2.x|, -R2.y\ny: MOV R4.y, R2.z CLAMP\nz: MOV R4.z, -1.0", {F(-1), F(2), F(3)},
        {F(-3), F(1), F(-1), 0});
  Check(
      "0 x: MOV R2.x, R2.y\n y: MOV R2.y, R2.x\n t: SQRT_e ____, R2.w\n1 x: MOV R4.x, R2.x\n y: MOV R4.y, "
      "PV.y\n z: MOV R4.z, PS",
      kOneToFour, {F(2), F(1), F(2), 0});
  Check("0 x: MOV R4.x, R2.x\n t: MOV R4.x, R2.y\n1 y: MOV R4.y, PV.x", kOneToFour, {F(2), F(1), 0, 0});
  Check("x: FLT_TO_INT R4.x, R2.x\ny: MOV ____, 0\nt: FLT_TO_INT R4.y, R2.x", {F(1.75)}, {2, 1, 0, 0});
}

TEST(CypressAlu, Reductions) {
  const std::vector<std::string> squares = {"R2.x, R2.x", "R2.y, R2.y", "R2.z, R2.z", "R2.w, R2.w"};
  const std::vector<std::string> each = {"R2.x", "R2.y", "R2.z", "R2.w"};
  Check(Slots("DOT4", "xyzw", squares), kOneToFour, {F(30), F(30), F(30), F(30)});
  Check(Slots("DOT4", "xyzw", {"R2.x, 0", "R2.y, 1.0", "0, 0", "0, 0"}), {kInf, F(2)},
        {F(2), F(2), F(2), F(2)});
  Check(Slots("DOT4_IEEE", "xyzw", {"R2.x, 0", "R2.y, 1.0", "0, 0", "0, 0"}), {kInf, F(2)},
        {kNan, kNan, kNan, kNan});
  Check(Slots("MAX4", "xyzw", each), {F(1), F(5), F(3), F(4)}, {F(5), F(5), F(5), F(5)});
  Check(Slots("FLT_TO_UINT4", "xyzw", each), kOneToFour, {0x04030201, 0x04030201, 0x04030201, 0x04030201});
  Check(Slots("CUBE", "xyzw", {"R2.z, R2.y", "R2.z, R2.x", "R2.x, R2.z", "R2.y, R2.z"}), kOneToFour,
        {F(-2), F(1), F(6), F(4)});
}

TEST(CypressAlu, ResultsPassedWithinABundle) {
  Check("y: DOT R4.y, R2.y, R2.y\nz: DOT_IEEE R4.z, R2.z, R2.z\nw: MUL R4.w, R2.w, R2.w", kOneToFour,
        {0, F(29), F(25), F(16)});
  const std::string products = "z: MUL R4.z, R2.z, R2.z\nw: MUL_IEEE R4.w, R2.w, R2.w";
  Check("x: ADD_PREV R4.x, R2.x\ny: MUL_PREV R4.y, R2.y\n" + products, kOneToFour,
        {F(10), F(32), F(9), F(16)});
  Check("x: MULADD_PREV R4.x, R2.x, 0.5\ny: MULADD_IEEE_PREV R4.y, R2.y, R2.y\n" + products, kOneToFour,
        {F(9.5), F(20), F(9), F(16)});
  Check("x: MUL_IEEE_PREV R4.x, R2.y\nz: MUL*2 R4.z, R2.z, R2.z", kOneToFour, {F(18), 0, F(18), 0});
  Check("x: SAD_ACCUM_PREV_UINT R4.x, R2.x, 0\ny: SAD_ACCUM_UINT R4.y, R2.y, 0, 1", {0x0102, 0x0304},
        {11, 8, 0, 0});
}

TEST(CypressAlu, CountsTheActiveLanesBelow) {
  const std::vector<Quad> results = RunBody(
      "x: MBCNT_32LO_ACCUM_PREV_INT R4.x, MASK_LO\ny: MBCNT_32HI_INT ____, MASK_HI\nz: BCNT_ACCUM_PREV_INT "
      "R4.z, MASK_LO\nw: BCNT_INT ____, MASK_HI",
      std::vector<Quad>(50));
  for (uint32_t lane = 0; lane < 50; ++lane) EXPECT_EQ(results[lane], (Quad{lane, 0, 50, 0}));
}

Quad Doubles(double a, double b) { return std::bit_cast<Quad>(std::array{a, b}); }

TEST(CypressAlu, Fp64) {
  const std::vector<std::string> pair = {"R2.y, R2.w", "R2.x, R2.z"};
  Check(Slots("ADD_64", "zw", pair), Doubles(0.1, 0.2), Doubles(0, 0.1 + 0.2));
  Check(Slots("ADD_64", "xy", {"-R2.y, R2.w", "R2.x, R2.z"}), Doubles(0.1, 0.3), Doubles(0.3 - 0.1, 0));
  Check(Slots("ADD_64*2", "xy", pair), Doubles(3, 6), Doubles(18, 0));
  Check(Slots("ADD_64", "xy", pair), Doubles(DBL_MIN / 2, DBL_MIN / 2), Doubles(0, 0));
  Check(Slots("MUL_64", "xyzw", {pair[0], pair[0], pair[0], pair[1]}), Doubles(0.1, 0.3),
        Doubles(0.1 * 0.3, 0.1 * 0.3));
  const std::string high = "R2.y, R2.w, -1_DBL_M";
  Check(Slots("FMA_64", "xyzw", {high, high, high, "R2.x, R2.z, 1_DBL_L"}), Doubles(0.1, 10),
        Doubles(0x1p-54, 0x1p-54));
  Check(Slots("MIN_64", "xy", pair) + Slots("MAX_64", "zw", pair), Doubles(0.1, -0.3), Doubles(-0.3, 0.1));
  Check(Slots("SETGT_64", "xy", pair) + Slots("SETE_64", "zw", pair), Doubles(2, 1),
        {kAllOnes, kAllOnes, 0, 0});
  Check(Slots("SETGE_64", "xy", pair) + Slots("SETNE_64", "zw", pair), Doubles(1, 1),
        {kAllOnes, kAllOnes, 0, 0});
  Check(Slots("PRED_SETGT_64", "xy", pair) + Slots("PRED_SETGE_64", "zw", pair), Doubles(1, 1),
        {kAllOnes, kAllOnes, 0, 0});
  Check(Slots("PRED_SETE_64", "xy", pair), Doubles(1, 2), {kAllOnes, kAllOnes, 0, 0});
  Check(Slots("CNDNE_64", "xy", {"R2.y, R2.w, 0", "R2.x, R2.z, 0"}), Doubles(1, 0.1), Doubles(0.1, 0));
  // The manual's own examples.
  Check(Slots("FRACT_64", "xy", {"R2.y", "R2.x"}), {0xf077bca7, 0x4021a0f4}, {0x077bca70, 0x3fea0f4f, 0, 0});
  Check(Slots("LDEXP_64", "xy", {"R2.y, R2.z", "R2.x, R2.z"}), {0x6fc6a731, 0x47f00000, 0x2c6},
        {0x6fc6a731, 0x74500000, 0, 0});
  Check(Slots("FREXP_64", "xyzw", {"R2.y", "R2.x", "0", "0"}), Doubles(3, 0), {0, 2, 0, 0x3fe80000});
  Check(Slots("FLT64_TO_FLT32", "xy", {"R2.y", "R2.x"}) + Slots("FLT32_TO_FLT64", "zw", {"R2.z", "0"}),
        {0, 0x3ff00000, F(0.5)}, {F(1), 0, 0, 0x3fe00000});
}

TEST(CypressAlu, SetModeHoldsToTheEndOfItsClause) {
  Check(
      "SET_MODE ____, 13, 0\nADD R4.x, R2.x, R2.y\nADD R4.y, R2.z, R2.z\nALU:\nADD R4.z, R2.x, R2.y\nADD "
      "R4.w, R2.z, R2.z",
      {F(1), F(0x1p-30F), 1}, {F(1) + 1, 2, F(1), 0});
}

TEST(CypressAlu, ExceptionFlagsAccumulateWithinAClause) {
  Check(
      "RECIP_IEEE ____, R2.x\nLOAD_STORE_FLAGS R6.w, 0\nMOV R4.x, R6.w\nMUL_IEEE ____, R2.y, "
      "R2.y\nSTORE_FLAGS R4.w",
      {0, F(1e30F)}, {4, 0, 0, 8 | 32});
  EXPECT_THAT(Complaint([] { RunBody("SIN ____, R2.x\nSTORE_FLAGS R4.w", {{}}); }),
              ::testing::HasSubstr("exception flags of SIN"));
}

TEST(CypressAlu, InterpolatesBetweenTheParametersAndExports) {
  std::string shader = "ALU:\n";
  for (const auto& [name, written] : {std::pair("XY", "xy"), std::pair("ZW", "zw")}) {
    for (const char slot : std::string_view("xyzw")) {
      const bool writes = std::string_view(written).find(slot) != std::string_view::npos;
      shader +=
          fmt::format("{}: INTERP_{} {}, R0.{}, Param1.x VEC_210\n", slot, name,
                      writes ? fmt::format("R1.{}", slot) : "____", slot == 'x' || slot == 'z' ? 'y' : 'x');
    }
  }
  for (const auto& [gpr, vertex] : {std::pair(2, "P0"), std::pair(3, "P10"), std::pair(4, "P20")}) {
    for (const char slot : std::string_view("xyzw"))
      shader += fmt::format("{0}: INTERP_LOAD_{1} R{2}.{0}, Param1.{0}\n", slot, vertex, gpr);
  }
  shader += "x: KILLGT ____, R0.x, 0.25\nEXP_DONE: PIX0, R0 BRSTCNT(4)\n";
  const Outcome outcome = RunText(shader, {.grid = Extent{{128, 1, 1}}});
  unsigned killed = 0;
  for (uint64_t i = 0; i < 512; ++i) {
    const auto at = [&](int target, uint64_t index) {
      return outcome.outputs.at(fmt::format("mrt{}", target)).contents.Value(index);
    };
    killed += at(1, i) == 0 ? 1U : 0U;
    EXPECT_LE(at(0, i / 4 * 4), 0.25);
    EXPECT_NEAR(at(1, i), at(2, i) + at(3, i) * at(0, i / 4 * 4) + at(4, i) * at(0, i / 4 * 4 + 1), 1e-6);
  }
  EXPECT_NEAR(killed, 256, 80);
}

}  // namespace
}  // namespace halfwave::cypress::testing
