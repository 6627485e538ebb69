#include <gmock/gmock.h>

#include <random>

#include "isa/cypress/packing/packer.h"
#include "isa/cypress/packing/vacancies.h"
#include "isa/cypress/printer.h"
#include "tests/cypress/harness.h"

namespace halfwave::cypress::testing {
namespace {

using ::testing::HasSubstr;

Program Packed(const std::string& text) {
  Program program = Read(text);
  PackBundles(program, 10);
  return program;
}

TEST(CypressPacker, FillsTheSlimAlusFirstAndRenamesChannels) {
  const std::string store =
      "MULADD R1.x, R2.x, R3.x, R4.x\nADD R1.x, R1.x, R5.x\nMEM_RAT_STORE_RAW: RAT(1)[R0].x___, R1";
  const Program program =
      Packed("ADD R2.x, R0.x, 1.0\nADD R3.x, R0.x, 2.0\nADD R4.x, R0.x, 3.0\nADD R5.x, R0.x, 4.0\n" + store);
  ASSERT_EQ(program.bundle_count(), 3);
  EXPECT_EQ(program.code[0].bundles[0].size(), 4);
  EXPECT_FALSE(program.code[0].bundles[0].slots[kTransSlot]);
  EXPECT_EQ(program.gprs(), 2);
  EXPECT_THAT(Print(program), ::testing::ContainsRegex("MULADD +R123.x, PV.., PV.., PV"));
}

TEST(CypressPacker, PairsAMultiplyWithItsAdd) {
  const Program program = Packed("MUL_e T0.x, R0.x, R0.y\nADD R1.x, T0.x, R0.z");
  EXPECT_EQ(program.bundle_count(), 1);
  EXPECT_THAT(Print(program), HasSubstr("x: ADD_PREV    R1.x, R0.z"));
}

TEST(CypressPacker, FourChainsFillFourSlots) {
  std::string list;
  for (const char* chain : {"R2", "R3", "R4", "R5"}) {
    for (int i = 0; i < 256; ++i)
      list +=
          fmt::format("MULADD_e {0}.x, {0}.y, {0}.x, {0}.y\nMULADD_e {0}.y, {0}.x, {0}.y, {0}.x\n", chain);
  }
  const Program program = Packed(list);
  EXPECT_GE(1.0 * program.operation_count() / program.bundle_count(), 3.9);
}

TEST(CypressPacker, SaysWhatItLeavesAlone) {
  Program program = Read("MOVA_INT A0.x, R0.x\nMOV R1.x, R2[A0.x].x\nMOV R1.y, 0");
  const PassOutcome outcome = PackBundles(program, 10);
  EXPECT_FALSE(outcome.applied);
  ASSERT_EQ(outcome.obstacles.size(), 1);
  EXPECT_EQ(Number(outcome.obstacles[0].line), 1);
}

class RandomKernel {
 public:
  explicit RandomKernel(unsigned seed) : random_(seed) {}

  std::string Body() {
    std::string text = "LSHL R8.x, R0.x, 2\n";
    for (const char channel : std::string_view("xyzw"))
      text += fmt::format("MOV R6.{0}, R2.{0}\nMOV R7.{0}, -R2.{0}\n", channel);
    text += Operations(Below(150));
    text += fmt::format("ALU_PUSH_BEFORE: {}\n{}PREDGT_INT ____, {}, 0 UPDATE_EXEC_MASK\n", kWindows,
                        Operations(Below(10)), Gpr());
    text += fmt::format("ALU: {}\nMOV R4.x, R4.x\n{}", kWindows, Operations(Below(30)));
    text += fmt::format("ALU_ELSE_AFTER:\nMOV R4.y, R4.y\nALU_POP_AFTER: {}\nMOV R4.z, R4.z\n{}", kWindows,
                        Operations(Below(30)));
    return text + "ALU:\nXOR_INT R4.x, R4.x, R6.y\nXOR_INT R4.y, R4.y, R7.w\nXOR_INT R4.z, R4.z, R2.x";
  }

  std::vector<Quad> Inputs() {
    std::vector<Quad> inputs(64);
    for (Quad& input : inputs) {
      for (uint32_t& value : input)
        value = Below(4) == 0 ? static_cast<uint32_t>(random_()) | (Below(4) == 0 ? 0x7f800000 : 0)
                              : F(static_cast<float>(Below(2000)) / 999 - 1);
    }
    return inputs;
  }

 private:
  static constexpr std::string_view kWindows = "KCACHE0(CB0:0-31) KCACHE1(CB1:0-31)";

  unsigned Below(size_t count) { return static_cast<unsigned>(random_() % count); }
  std::string Gpr() { return fmt::format("R{}.{}", "2467"[Below(4)], kSlotNames[Below(4)]); }
  std::string Source() {
    const unsigned kind = Below(10);
    return kind == 0   ? fmt::format("KC0[{}].{}", Below(2) * 5, "xy"[Below(2)])
           : kind == 1 ? fmt::format("{}.25", Below(9))
                       : (kind == 2 ? "-" : "") + Gpr();
  }

  std::string Operations(unsigned count) {
    constexpr std::array kOps = {Op::ADD,        Op::ADD,   Op::MUL,        Op::MUL_IEEE, Op::MULADD_IEEE,
                                 Op::FMA,        Op::MOV,   Op::XOR_INT,    Op::ADD_INT,  Op::MULLO_INT,
                                 Op::RECIP_IEEE, Op::CNDGT, Op::FLT_TO_INT, Op::BFE_UINT, Op::MAX};
    std::string text;
    for (unsigned i = 0; i < count; ++i) {
      const unsigned kind = Below(30);
      if (kind == 0) {
        text += fmt::format("LDS_XCHG_RET QA, R8.x, {}\nMOV {}, QA.pop\n", Gpr(), Gpr());
      } else if (kind == 1) {
        text += fmt::format("PREDGT ____, {}, 0 UPDATE_PRED\nADD {}, {}, 1.0 (p)\nMOV {}, {} (!p)\n", Gpr(),
                            Gpr(), Gpr(), Gpr(), Gpr());
      } else if (kind == 2) {
        text +=
            "x: DOT4 R7.x, R2.x, R6.x\ny: DOT4 ____, R2.y, R6.y\nz: DOT4 ____, R2.z, R6.z\nw: DOT4 ____, "
            "R2.w, R6.w\n";
      } else if (kind < 6) {
        text += fmt::format("MUL_e T0.x, {}, {}\nADD {}, T0.x, {}\n", Gpr(), Source(), Gpr(), Source());
      } else {
        const OpInfo& info = Info(kOps[Below(kOps.size())]);
        text += fmt::format("{} {}", info.name, Gpr());
        for (unsigned source = 0; source < info.sources; ++source) text += ", " + Source();
        text += '\n';
      }
    }
    return text;
  }

  std::mt19937 random_;
};

TEST(CypressPacker, RandomKernelsKeepEveryBit) {
  uint32_t before = 0;
  uint32_t after = 0;
  for (unsigned seed = 1; seed <= 150; ++seed) {
    RandomKernel kernel(seed);
    const std::string text = Framed(kernel.Body());
    Launch launch = LaunchOf(kernel.Inputs());
    launch.timing = false;
    const Program packed = Packed(text);
    ASSERT_EQ(Results(RunText(Print(packed), launch)), Results(RunText(text, launch))) << "seed " << seed;
    before += Read(text).bundle_count();
    after += packed.bundle_count();
  }
  EXPECT_LT(2 * after, before);
}

TEST(CypressVacancies, EachEmptySlotHasItsReason) {
  const auto first = [](const std::string& bundles, Vacancy reason) {
    return ExplainVacancies(Read("ALU: KCACHE0(CB0:0-15)\n" + bundles).code[0])[0][reason];
  };
  EXPECT_EQ(first("0 x: MOV R0.x, 1\n1 x: MOV R1.x, PV.x", Vacancy::Dependency), 4);
  EXPECT_EQ(first("0 x: MOV R0.x, 1\n1 x: MOV R1.x, 1", Vacancy::Unpacked), 1);
  EXPECT_EQ(first("0 t: SIN R0.x, R2.x\n1 t: COS R1.x, R2.x\n2 t: SIN R3.x, R2.y", Vacancy::TransOnly), 2);
  EXPECT_EQ(first("0 x: MULADD R0.x, R1.x, R2.x, R3.x\n1 x: MOV R5.x, R4.x", Vacancy::ReadPort), 1);
  EXPECT_EQ(first("0 x: MULADD R0.x, 2, 3, 4\n1 x: ADD R5.x, 5, 6", Vacancy::Literal), 1);
  EXPECT_EQ(first("0 x: ADD R0.x, KC0[0].x, KC0[1].x\n1 x: MOV R5.x, KC0[2].x", Vacancy::ConstantPort), 1);
  EXPECT_EQ(first("0 x: LDS_WRITE 0, 0\n y: BCNT_INT R0.y, 0\n z: BCNT_INT R0.z, 0\n w: BCNT_INT R0.w, 0\n1 "
                  "x: BCNT_INT R5.x, 0",
                  Vacancy::Slot),
            1);
}

}  // namespace
}  // namespace halfwave::cypress::testing
