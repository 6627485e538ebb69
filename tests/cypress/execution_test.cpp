// Control flow, memory and synchronisation.

#include <gmock/gmock.h>

#include <numeric>

#include "sim/report/json_view.h"
#include "tests/cypress/harness.h"

namespace halfwave::cypress::testing {
namespace {

using ::testing::HasSubstr;

// Work-item i gets (i, 0, 0, 0), and must give `want(i)`.
void Check(const std::string& body, const std::function<Quad(uint32_t)>& want, uint32_t items = 200,
           uint32_t workgroup = 64) {
  std::vector<Quad> inputs(items);
  for (uint32_t i = 0; i < items; ++i) inputs[i][0] = i;
  for (const bool packed : {false, true}) {
    Launch launch = LaunchOf(inputs, workgroup);
    launch.timing = !packed;
    if (packed) launch.passes = {"bundle"};
    const std::vector<Quad> results = Results(RunText(Framed(body), launch));
    for (uint32_t i = 0; i < items; ++i)
      ASSERT_EQ(results[i], want(i)) << "work-item " << i << (packed ? ", packed" : "") << " of\n" << body;
  }
}

std::string Failure(const std::string& body, uint32_t items = 64) {
  Launch launch = LaunchOf(std::vector<Quad>(items));
  launch.max_instructions = 10000;
  return Complaint([&] { RunText(Framed(body), launch); });
}

TEST(CypressFlow, NestedIfAndElse) {
  Check(R"(ALU_PUSH_BEFORE:
             PREDGT_UINT ____, 100, R2.x UPDATE_EXEC_MASK
           JUMP other
           ALU_PUSH_BEFORE:
             MOV R4.x, 1
             AND_INT T0.x, R2.x, 1
             PREDNE_INT ____, T0.x, 0 UPDATE_EXEC_MASK
           ALU_ELSE_AFTER:
             MOV R4.y, 2
           ALU_POP_AFTER:
             MOV R4.y, 3
           other: ELSE POP_CNT(1) done
           ALU_POP_AFTER:
             MOV R4.x, 4
           done:
           ALU:
             MOV R4.z, 5)",
        [](uint32_t i) { return i < 100 ? Quad{1, 3 - i % 2, 5, 0} : Quad{4, 0, 5, 0}; });
}

// Sums the even numbers from 1 up to i.
TEST(CypressFlow, BreakAndContinue) {
  Check(R"(LOOP_DX10 i0 done
           top:
           ALU_PUSH_BEFORE:
             ADD_INT R4.y, R4.y, 1
             PREDGT_INT ____, R4.y, R2.x UPDATE_EXEC_MASK
           JUMP POP_CNT(1) stay
           BREAK last
           POP
           stay:
           ALU_CONTINUE:
             AND_INT T0.x, R4.y, 1
             PREDE_INT ____, T0.x, 0 UPDATE_EXEC_MASK
           ALU:
             ADD_INT R4.x, R4.x, R4.y
           last: ENDLOOP i0 top
           done:)",
        [](uint32_t i) { return Quad{i / 2 * (i / 2 + 1), i + 1, 0, 0}; });
}

TEST(CypressFlow, CountedLoopsIndexRegistersAndConstants) {
  Check(
      R"(.loop 2, 3, 1, 1
           LOOP i2 done
           top:
           ALU: KCACHE0(CB0:0-15)
             MOV R6[AL].x, LOOP_IDX
             ADD_INT R4.y, R4.y, KC0[0][AL].x
           ENDLOOP i2 top
           done:
           ALU:
             AND_INT T0.x, R2.x, 1
             MOVA_INT A0.x, T0.x
             MOV R4.x, R8[A0.x].x)",
      [](uint32_t i) { return Quad{2 + i % 2, 64 + 4, 0, 0}; }, 256);
}

TEST(CypressFlow, CallsAndJumpTables) {
  const std::string text = Framed(R"(MOVA_INT A0.x, R1.x
    SET_CF_IDX0
    JUMPTABLE TABLE(IDX0) done
    JUMP CND(FALSE) once
    JUMP CND(FALSE) twice
    twice: CALL add
    once: CALL add
    done:)") + "NOP EOP\nadd:\nALU:\nADD_INT R4.x, R4.x, 1\nRETURN\n";
  const std::vector<Quad> results = Results(RunText(text, LaunchOf(std::vector<Quad>(128))));
  EXPECT_EQ(results[0][0], 1);
  EXPECT_EQ(results[64][0], 2);
}

TEST(CypressFlow, PredicatedOperationsKeepTheOtherLanes) {
  Check(R"(0 x: PREDGT_UINT ____, 10, R2.x UPDATE_PRED
             y: MOV R4.y, 7
           1 x: MOV R4.x, 1 (p)
             y: MOV ____, 8 (!p)
           2 z: MOV R4.z, PV.y)",
        [](uint32_t i) { return i < 10 ? Quad{1, 7, 7, 0} : Quad{0, 7, 8, 0}; });
}

TEST(CypressShare, BarrierAndQueues) {
  Check(
      R"(.lds 2048
           LSHL R6.x, R0.x, 3
           LDS_WRITE_REL ____, R6.x, R2.x, R0.x OFFSET(1)
           GROUP_BARRIER
           SUB_INT R6.x, 2040, R6.x
           LDS_READ_REL_RET QAB, R6.x OFFSET(1)
           LDS_BYTE_READ_RET QA, R6.x
           x: MOV R4.x, QA.pop
           y: MOV R4.y, QB.pop
           MOV R4.z, QA.pop
           MOV R4.w, LDS_DIRECT_A(0x4001))",
      [](uint32_t i) {
        return Quad{i ^ 255, 255 - i % 256, static_cast<uint32_t>(static_cast<int8_t>(i ^ 255)), i % 64};
      },
      512, 256);
}

TEST(CypressShare, EveryUpdateOnTheLdsTheGdsAndARat) {
  struct Case {
    std::string share, rat;
    uint32_t want;  // From 12 in memory, the data 10 and, where there is one, the mask or comparand 12.
  };
  const std::vector<Case> cases = {{"ADD", "ADD", 22},
                                   {"SUB", "SUB", 2},
                                   {"RSUB", "RSUB", ~1U},
                                   {"INC", "INC_UINT", 0},
                                   {"DEC", "DEC_UINT", 10},
                                   {"MIN_INT", "MIN_INT", 10},
                                   {"MAX_INT", "MAX_INT", 12},
                                   {"MIN_UINT", "MIN_UINT", 10},
                                   {"MAX_UINT", "MAX_UINT", 12},
                                   {"AND", "AND", 8},
                                   {"OR", "OR", 14},
                                   {"XOR", "XOR", 6},
                                   {"XCHG", "XCHG", 10},
                                   {"MSKOR", "MSKOR", 10},
                                   {"CMP_XCHG", "CMPXCHG_INT", 10},
                                   {"CMP_XCHG_SPF", "CMPXCHG_FLT", 10}};
  for (const Case& test : cases) {
    const bool two = test.share == "MSKOR" || test.share.starts_with("CMP");
    const auto want = [&](uint32_t) { return Quad{12, test.want, 0, 0}; };
    Check(fmt::format(
              "LDS_WRITE 0, 12\nLDS_{}_RET QA, 0, {}\nLDS_READ_RET QA, 0\nMOV R4.x, QA.pop\nMOV R4.y, QA.pop",
              test.share, two ? "12, 10" : "10"),
          want, 1);
    Check(fmt::format("MOV R6.x, 12\nMOV R6.y, 10\nGDS:\nGDS_WRITE ____, R6.0x0\nGDS_{}_RET R4.x___, "
                      "R6.0{}\nGDS_READ_RET R4._x__, R6.000",
                      test.share, two ? "xy" : "y0"),
          want, 1);
    Check(fmt::format(R"(LSHR R7.x, KC1[2].x, 2
        MOV R6.x, 12
        MEM_RAT_STORE_RAW: RAT(11)[R7].x___, R6
        MOV R6.x, 10
        MOV R6.y, 77
        MOV R6.w, 12
        MEM_RAT_{}_RTN_ACK: RAT(11)[R7], R6 MARK
        WAIT_ACK
        TEX:
        VFETCH R4.x___, R6.y, fc172
        VFETCH R4._x__, R7.x, fc153)",
                      test.rat),
          want, 1);
  }
}

TEST(CypressShare, GroupSequenceRunsOneWaveAtATime) {
  Check(
      "GROUP_SEQ_BEGIN\nLDS_READ_RET QA, 0\nMOV R4.x, QA.pop\nALU:\nADD_INT T0.x, R4.x, 1\nLDS_WRITE 0, "
      "T0.x\nGROUP_SEQ_END",
      [](uint32_t i) { return Quad{i / 64, 0, 0, 0}; }, 512, 512);
}

TEST(CypressShare, GlobalBarrierHoldsEveryGroupBack) {
  Check(
      "MOV R6.x, 1\nGDS:\nGDS_ADD ____, R6.0x0\nGWS_BARRIER RESOURCE(1) VALUE(40)\nGDS:\nGDS_READ_RET "
      "R4.x___, R6.000",
      [](uint32_t) { return Quad{2560, 0, 0, 0}; }, 2560);
  EXPECT_THAT(Failure("GWS_BARRIER VALUE(3)", 128), HasSubstr("deadlock"));
  EXPECT_THAT(Failure("GWS_BARRIER VALUE(200)", 200 * 64), HasSubstr("cannot hold at the same time"));
}

TEST(CypressShare, SemaphoreMakesAReadAndAWriteAtomic) {
  Check(
      R"(ALU_PUSH_BEFORE:
             PREDE_INT ____, R1.x, 0 UPDATE_EXEC_MASK
           JUMP POP_CNT(1) lock
           GWS_INIT RESOURCE(2) VALUE(1)
           POP
           lock: GWS_SEMA_P RESOURCE(2)
           GDS:
             GDS_READ_RET R4.x___, R0.000
           ADD_INT R6.x, R4.x, 1
           GDS:
             GDS_WRITE ____, R6.0x0
           GWS_SEMA_V RESOURCE(2))",
      [](uint32_t i) { return Quad{i / 64, 0, 0, 0}; }, 256);
}

TEST(CypressShare, AWaveThatSpinsLetsTheOthersRun) {
  Check(
      R"(ALU_PUSH_BEFORE:
             PREDE_INT ____, R1.x, 0 UPDATE_EXEC_MASK
           LOOP_DX10 i0 set
           spin:
           GDS:
             GDS_READ_RET R6.x___, R0.000
           ALU_BREAK:
             PREDE_INT ____, R6.x, 0 UPDATE_EXEC_MASK
           ENDLOOP i0 spin
           set: POP
           MOV R4.x, 1
           GDS:
             GDS_WRITE ____, R4.0x0)",
      [](uint32_t) { return Quad{1, 0, 0, 0}; }, 128);
}

TEST(CypressMemory, VertexFormats) {
  const auto fetch = [](const std::string& rest) {
    return RunBody("TEX:\nVFETCH R4" + rest, {{0x3c0080ff, 5, 6, 7}})[0];
  };
  EXPECT_EQ(fetch(", R5.y, fc175 FORMAT(8_8_8_8)"), (Quad{F(1), F(128.0F / 255), 0, F(60.0F / 255)}));
  EXPECT_EQ(fetch(", R5.y, fc175 FORMAT(8_8) NUM_FORMAT(INT) FORMAT_COMP(SIGNED)"), (Quad{~0U, ~127U, 0, 1}));
  EXPECT_EQ(fetch(".x___, R5.y, fc175 FORMAT(16_FLOAT) OFFSET(2)"), (Quad{F(1), 0, 0, 0}));
  EXPECT_EQ(fetch(".x___, R5.y, fc175 FORMAT(32) NUM_FORMAT(SCALED) OFFSET(4)"), (Quad{F(5), 0, 0, 0}));
  EXPECT_EQ(fetch(".wz10, R5.y, fc175"), (Quad{7, 6, F(1), 0}));
}

TEST(CypressMemory, FaultsAndRefusalsNameTheirLine) {
  EXPECT_THAT(Failure("ADD_INT R3.x, R3.x, 1"),
              HasSubstr("fault: test.s:15:1: work-item (63, 0, 0) writes 16 bytes at byte 1012 of 'out'"));
  EXPECT_THAT(Failure("ADD_INT R3.x, R3.x, 0x40000000"), HasSubstr("near no buffer"));
  EXPECT_THAT(Failure("TEX:\nVFETCH R4, R0.x, fc175"),
              HasSubstr("fault: test.s:15:1: work-item (0, 0, 0) reads"));
  EXPECT_THAT(Failure("LOOP_DX10 i0 done\ntop: ENDLOOP i0 top\ndone:"), HasSubstr("endless loop"));
  EXPECT_THAT(Failure("POP"), HasSubstr("fault: test.s:14:1: this pops a mask that nothing pushed"));
  EXPECT_THAT(Failure("self: CALL self"), HasSubstr("the stack grows past"));
  EXPECT_THAT(Failure("TEX:\nSAMPLE R4, R0, t0, s0"),
              HasSubstr("test.s:15:1: halfwave cannot run this: textures"));
  EXPECT_THAT(Failure("MOV R4.x, TIME_LO"), HasSubstr("reads the clock"));
  EXPECT_THAT(Failure("MOV R4.x, KC1[3].x"), HasSubstr("reads past the 3 arguments"));
}

TEST(CypressMemory, FindingsForTheLdsAndUnsetRegisters) {
  const Outcome outcome =
      RunText(Framed(".lds 16\nLDS_WRITE 16, 5\nLDS_READ_RET QA, 16\nMOV R4.x, QA.pop\nMOV R4.y, R9.z"),
              LaunchOf({{}}));
  EXPECT_EQ(Results(outcome)[0][0], 0);
  ASSERT_EQ(outcome.report.findings.size(), 3);
  EXPECT_EQ(outcome.report.findings[0].kind, "unset_register");
  EXPECT_EQ(outcome.report.findings[1].kind, "lds_out_of_range");
}

TEST(CypressMemory, AReadBesideAnIndexedWriteGetsTheOldValue) {
  const Outcome outcome =
      RunText(Framed("MOVA_INT A0.x, 1\nx: MOV R1[A0.x].x, 9\ny: MOV R4.y, R2.x"), LaunchOf({{5}}));
  EXPECT_EQ(Results(outcome)[0][1], 5);
  ASSERT_EQ(outcome.report.findings.size(), 1);
  EXPECT_EQ(outcome.report.findings[0].kind, "stale_indexed_read");
}

TEST(CypressLaunch, AmdsConstantsAndIdsInThreeDimensions) {
  Launch launch = LaunchOf(std::vector<Quad>(6 * 4 * 2));
  launch.grid = {{6, 4, 2}, 3};
  launch.workgroup = {{3, 2, 2}, 3};
  const std::vector<Quad> results = Results(RunText(R"(MULADD_UINT24 R4.x, R1.x, KC0[1].x, R0.x
      MULADD_UINT24 R4.y, R1.y, KC0[1].y, R0.y
      MOV R4.z, R0.z
      ADD_INT R4.w, KC0[0].w, KC0[2].x
      MULADD_UINT24 T0.x, R4.z, KC0[0].y, R4.y
      MULADD_UINT24 T0.x, T0.x, KC0[0].x, R4.x
      MULADD_UINT24 T0.x, T0.x, 16, KC1[1].x
      LSHR R3.x, T0.x, 2
      MEM_RAT_CACHELESS_STORE_RAW: RAT(11)[R3], R4)",
                                                    launch));
  for (uint32_t i = 0; i < results.size(); ++i)
    EXPECT_EQ(results[i], (Quad{i % 6, i / 6 % 4, i / 24, 3 + 2}));
}

TEST(CypressLaunch, ArgumentsAreGuessedWithoutALaunch) {
  const Outcome outcome = RunText(Framed("MUL R4.x, R2.x, KC1[2].x"), {.grid = Extent{{64, 1, 1}}});
  ASSERT_EQ(outcome.outputs.size(), 1);
  EXPECT_GT(outcome.outputs.at("arg1").contents.Value(0), 0);
  EXPECT_EQ(outcome.outputs.at("arg1").contents.Value(1), 0);
  EXPECT_THAT(outcome.report.assumptions,
              ::testing::Contains(HasSubstr("a buffer of random floats, a buffer of random floats, 0.")));
}

// Four full wavefronts take the LDS all at once, and three do so one by one.
TEST(CypressShare, FullBlocksReadAndWaitAsSingleWavesDo) {
  for (const uint32_t kept : {255U, 15U, 240U, 0U, 170U}) {
    for (const uint32_t low_bits : {0U, 3U}) {
      const std::string body = fmt::format(
          ".lds 1024\nLSHL T0.x, R0.x, 2\nLDS_WRITE T0.x, R0.x\nGROUP_BARRIER\nALU:\nAND_INT T0.x, R0.x, {}\n"
          "LSHL T0.x, T0.x, 2\nOR_INT T0.x, T0.x, {}\nLDS_READ_RET QA, T0.x\nMOV R4.x, QA.pop",
          kept, low_bits);
      std::vector<double> conflicts;
      for (const uint32_t size : {256U, 192U}) {
        Check(body, [&](uint32_t i) { return Quad{i % size & kept, 0, 0, 0}; }, 2 * size, size);
        const Report report = RunText(Framed(body), LaunchOf(std::vector<Quad>(size), size)).report;
        double& lost = conflicts.emplace_back();
        for (const Stall& stall : report.run.value().timing.value().stalls)
          lost += stall.cause == StallCause::LdsConflict ? stall.lost.AsDouble() / size : 0;
      }
      EXPECT_DOUBLE_EQ(conflicts[0], conflicts[1]) << body;
    }
  }
}

void ExpectOnAnyThreads(const std::string& body, uint32_t (*want)(uint32_t item)) {
  constexpr uint32_t kItems = 1 << 18;
  std::vector<Quad> inputs(kItems);
  for (uint32_t i = 0; i < kItems; ++i) inputs[i] = {i, F(i < kItems / 2 ? 1 : 0), 0, 0};
  Launch launch = LaunchOf(inputs, 256);
  launch.threads = 1;
  const Outcome one = RunText(Framed(body), launch);
  launch.threads = 3;
  const Outcome three = RunText(Framed(body), launch);
  EXPECT_EQ(ReportLine(one.report), ReportLine(three.report)) << body;
  const std::vector<Quad> results = Results(three);
  for (uint32_t i = 0; i < kItems; ++i) ASSERT_EQ(results[i][0], want(i)) << i << '\n' << body;
  EXPECT_EQ(three.outputs.at("extra").contents.Bits(0),
            body.find("RAT_ADD") != std::string::npos ? kItems : 0);
}

TEST(CypressLaunch, ThreadsChangeNothing) {
  ExpectOnAnyThreads("MOV R4.x, R2.x\nRECIP_IEEE R4.y, R2.y", [](uint32_t i) { return i; });
  ExpectOnAnyThreads("LSHR R7.x, KC1[2].x, 2\nMOV R6.x, 1\nMEM_RAT_ADD: RAT(11)[R7], R6",
                     [](uint32_t) { return 0U; });
}

// Each adds one to what the work-group four before it has stored.
TEST(CypressLaunch, RacingThreadsChangeNothing) {
  ExpectOnAnyThreads(
      "ADD_INT T0.x, R5.x, -1024\nMAX_INT T0.x, T0.x, 0\nLSHR T0.y, KC1[1].x, 4\nADD_INT R6.x, T0.x, T0.y\n"
      "TEX:\nVFETCH R6, R6.x, fc175\nALU:\nCNDGT_INT R6.x, R1.x, R6.x, 0\nADD_INT R4.x, R6.x, 1",
      [](uint32_t i) { return i < 1024 ? (i < 256 ? 1U : 2U) : i / 1024 + (i % 1024 < 256 ? 1U : 2U); });
}

}  // namespace
}  // namespace halfwave::cypress::testing
