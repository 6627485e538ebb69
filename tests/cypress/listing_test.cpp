// Reading, checking, printing and encoding.

#include <gmock/gmock.h>

#include <cstring>

#include "isa/cypress/encoding.h"
#include "isa/cypress/printer.h"
#include "isa/cypress/reader.h"
#include "tests/cypress/harness.h"
#include "tests/support/workspace.h"

namespace halfwave::cypress::testing {
namespace {

using halfwave::testing::ProjectFile;
using halfwave::testing::Workspace;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string Compile(const Workspace& folder) {
  const std::string llc = "llc-19 -march=r600 -mcpu=cypress " + ProjectFile("tests/cypress/kernels.ll");
  const auto done =
      folder.Shell(llc + " -o all.s && " + llc +
                   " -filetype=obj -o all.o && llvm-objcopy-19 -O binary -j .text all.o all.bin");
  EXPECT_EQ(done.status, 0) << done.err;
  return folder.Read("all.s");
}

TEST(CypressEncoding, EqualsLlcsMachineCode) {
  const Workspace folder;
  const auto source = Text(Compile(folder));
  const std::string object = folder.Read("all.bin");
  size_t start = 0;
  for (const std::string entry : {"collatz", "lookup", "floats", "integers"}) {
    const Program program = ReadProgram(source, entry);
    const std::vector<uint32_t> own = Encode(program);
    ASSERT_LE(start + 4 * own.size(), object.size());
    std::vector<uint32_t> theirs(own.size());
    std::memcpy(theirs.data(), &object[start], 4 * own.size());
    // The address of a table is the linker's to choose.
    if (entry != "lookup") {
      EXPECT_EQ(own, theirs) << entry;
    }
    EXPECT_EQ(Encode(Decode(theirs, source)), theirs) << entry;
    EXPECT_EQ(Print(Read(Print(program))), Print(program)) << entry;
    start = AlignUp(start + 4 * own.size(), 256);
  }
}

TEST(CypressLlvm, KernelsComputeWhatTheirSourceSaysPackedOrNot) {
  const Workspace folder;
  const std::string text = Compile(folder);
  const auto steps = [](uint32_t n) {
    uint32_t count = 0;
    for (; n != 1; ++count) n = n % 2 == 1 ? 3 * n + 1 : n / 2;
    return count;
  };
  for (const bool packed : {false, true}) {
    Launch launch = LaunchOf(std::vector<Quad>(64));
    if (packed) launch.passes = {"bundle"};
    launch.args = {{{.buffer = "extra"}, {.bytes = {7}}}};
    const Outcome collatz = RunText(text, launch);
    EXPECT_EQ(collatz.report.other_entries.size(), packed ? 0 : 3);
    EXPECT_EQ(collatz.report.lds_bytes, 256);
    launch.entry = "lookup";
    const Outcome lookup = RunText(text, launch);
    for (uint32_t i = 0; i < 64; ++i) {
      EXPECT_EQ(collatz.outputs.at("extra").contents.Bits(i), steps(64 - i) + 7);
      EXPECT_EQ(lookup.outputs.at("extra").contents.Bits(i), 11 * (i % 4 + 1) + 1000 / (i + 1));
    }
  }
}

// A legal bundle for the opcode, whatever it needs around it.
std::string BundleFor(Op op) {
  const OpInfo& info = Info(op);
  const auto line = [&](char slot, std::string_view name, unsigned sources) {
    std::string text = fmt::format("{}: {} R9.{}", slot, name, slot == 't' ? 'x' : slot);
    for (unsigned i = 0; i < sources; ++i) {
      text += op == Op::SET_MODE                                   ? ", 3"
              : info.kind == Kind::Interpolate && i + 1 == sources ? ", Param2.y"
                                                                   : fmt::format(", R{}.{}", i + 1, "xyz"[i]);
    }
    return text + '\n';
  };
  if (op == Op::SET_LDS_SIZE) return "x: SET_LDS_SIZE ____, 64, 0\n";
  if (info.unit == Unit::Trans) return line('t', info.name, info.sources);
  if (info.link == Link::Prev) return line('x', info.name, info.sources) + line('z', "MUL", 2);
  if (info.link == Link::Next) {
    const Op feeder = op == Op::BCNT_ACCUM_PREV_INT   ? Op::BCNT_INT
                      : op == Op::SAD_ACCUM_PREV_UINT ? Op::SAD_ACCUM_UINT
                      : info.sources == 1             ? Op::MBCNT_32HI_INT
                                                      : Op::MUL;
    return line('x', info.name, info.sources) + line('y', Info(feeder).name, Info(feeder).sources);
  }
  std::string text;
  for (unsigned slot = op == Op::INTERP_X ? 0 : kChannels - info.width(), n = 0; n < info.width(); ++n)
    text += line(kSlotNames[slot + n], info.name, info.sources);
  return text;
}

void ExpectRoundTrip(const std::string& text) {
  const Program program = Read(text);
  const std::vector<uint32_t> code = Encode(program);
  EXPECT_EQ(Encode(Read(Print(Decode(code, program.source)))), code) << text;
}

TEST(CypressEncoding, EveryOpcodeSurvivesTheRoundTripAndRuns) {
  for (const Op op : kAll<Op>) {
    if (op == Op::LDS_IDX_OP) continue;
    const std::string text = "ALU:\n" + BundleFor(op);
    ExpectRoundTrip(text);
    EXPECT_TRUE(Decode(Encode(Read(text)), Text("")).Any([&](const Operation& found) {
      return found.op == op;
    })) << text;
    EXPECT_EQ(Complaint([&] { RunText(text, LaunchOf({{}})); }), "accepted") << text;
  }
}

TEST(CypressEncoding, FieldsLieWhereTheManualPutsThem) {
  const std::vector<uint32_t> code = Encode(Read(R"(
00 ALU_PUSH_BEFORE: ADDR(8) KCACHE0(CB3:16-47) KCACHE2(CB5:0-15)
   0 y: MUL_e*4 R7.y, -|KC2[3].w|, (0x12345678, 0.0f).y VEC_120 CLAMP (p)
   1 x: LDS_WRITE_REL ____, R1.x, R2.y, R3.z OFFSET(41)
01 GWS_BARRIER RESOURCE(3) VALUE(9)
02 GDS: ADDR(12)
   2 GDS_ADD_RET R4.x___, R6.xy0 OFFSET(5)
03 EXP_DONE: PIX1, R3.zy1_
)"));
  EXPECT_THAT(code,
              ElementsAre(0x41400000, 0xb0000000, 0x80c00008, 0xa4080004, 0x80030009, 0x87800000, 12,
                          0x80c00000, 0x00018001, 0x95200f4a, 0, 0, 0, 0, 0, 0, 0xe09fbd03, 0xa0e80151, 0,
                          0x12345678, 0x82804001, 0x89c22803, 0, 0, 0x10803402, 0x00054004, 0xff8, 0));
}

TEST(CypressEncoding, ControlFlowAndFetchesSurviveTheRoundTrip) {
  ExpectRoundTrip(R"(
LOOP i3 out
top: PUSH POP_CNT(2) ADDR(out) VPM
VTX_ACK: NO_BARRIER
  VFETCH R1[AL].1x0_, R2[AL].w, fc7 MINI(3) FORMAT(8_8_8_8) NUM_FORMAT(SCALED) FORMAT_COMP(SIGNED) OFFSET(12)
  SAMPLE_L R3.xy__, R0.xy0w, t2, s1 UNNORM(XY) OFFSET_X(2)
WAIT_ACK: Outstanding_acks <= 2
ALU: KCACHE1(CB2+idx1:32-63+AL)
  x: ADD R1[AL].x, KC1[3][AL].y, neg(-1)
  y: MOV R1.y, LDS_DIRECT_A(0x2004)
  z: MOV/2 R1.z, -0.5
MEM_RAT_CMPXCHG_INT_RTN_ACK: RAT(3+idx0)[R1], R2 MARK
CALL routine COUNT(1)
ENDLOOP i3 top
out: EXP: POS0, R1 BRSTCNT(2) EOP
routine: RETURN
)");
}

TEST(CypressEncoding, CutOrForeignMachineCodeIsRefused) {
  const auto decode = [](std::vector<uint32_t> code) { return Complaint([&] { Decode(code, Text("")); }); };
  EXPECT_THAT(decode({2, 0xa0000000}), HasSubstr("at byte 16: the code ends"));
  EXPECT_THAT(decode({0, 0x88000000}), HasSubstr("Cayman"));
  EXPECT_THAT(decode({1, 0xa0000000, 0x80000000, 0x00003f80}), HasSubstr("ALU opcode 127 is reserved"));
}

TEST(CypressReader, TakesAmdsListingsAsTheyArePasted) {
  const std::string clean = R"(00 ALU_PUSH_BEFORE: KCACHE0(CB0:0-15)
  0 x: ADD_INT R2.x, KC0[1].x, 52
    t: RECIP_IEEE T0.y, R0.x
  1 x: PRED_SETNE_INT ____, PV.x, PS UPDATE_EXEC_MASK
01 JUMP POP_CNT(1) ADDR(4)
02 TEX:
  2 VFETCH R1.x___, R2.x, fc153 MEGA(4) FETCH_TYPE(NO_INDEX_OFFSET)
03 POP POP_CNT(1) ADDR(4)
04 MEM_RAT_CACHELESS_STORE_RAW: RAT(1)[R2].x___, R1
)";
  const std::string pasted =
      "\xef\xbb\xbfShaderType = IL_SHADER_COMPUTE\r\nHere is the ISA (from KernelAnalyzer):\r\n; ---- "
      "Disassembly ----\r\n"
      "00 ALU_PUSH_BEFORE: ADDR(1) CNT(99) KCACHE0(CB0:0-15) \r\n"
      "\t0  x: add_int  r2.X,  KC0[1].x,  (0x00000034, 7.286752014e-44f).x \r\n\t   t: RCP_e  T0.y,  "
      "R0.x\r\n\r\n"
      "\t1  x: PREDNE_INT  ____,  PV0.x,  PS0   UPDATE_EXEC_MASK\r\n01 JUMP  POP_CNT(1) ADDR(4)\r\n02 TEX: "
      "ADDR(48) CNT(1)\r\n"
      "\t2  VFETCH R1.x___, R2.x, fc153  MEGA(4)\r\n\t   FETCH_TYPE(NO_INDEX_OFFSET)\r\n03 POP (1) "
      "ADDR(4)\r\n"
      "04 MEM_RAT_CACHELESS_STORE_RAW: RAT(1)[R2].x___, R1\r\nEND_OF_PROGRAM\r\n\r\n"
      "SQ_PGM_RESOURCES:NUM_GPRS = 3\r\nSQ_LDS_ALLOC:SIZE = 0x00000040\r\nThanks for any help!\r\n";
  EXPECT_TRUE(LooksLikeEvergreen(*Text(pasted)));
  EXPECT_EQ(Encode(Read(pasted)), Encode(Read(clean)));
  EXPECT_EQ(Read(pasted).lds_bytes, 256);
  EXPECT_EQ(Read(pasted).gprs(), 3);
  EXPECT_FALSE(LooksLikeEvergreen(*Text("s_mov_b32 s0, 0\nexp mrt0 v0, v1, v2, v3\n")));
}

TEST(CypressReader, SubroutinesAndFurtherKernelsFollowTheEnd) {
  const std::string text =
      "00 CALL ADDR(2)\n01 NOP\nEND_OF_PROGRAM\n02 RETURN\nAnd the second one:\n00 NOP\n";
  EXPECT_EQ(Read(text).code.size(), 3);
  EXPECT_TRUE(Read(text).code[1].ends_program());
  EXPECT_THAT(Read(text).other_entries, ElementsAre("kernel2"));
  EXPECT_THAT(Complaint([] { Read("top: NOP\nendlop i0 top"); }), HasSubstr("test.s:2:1: unknown"));
}

TEST(CypressReader, CutsALongListOnlyWhereNoTemporaryIsLive) {
  std::string list;
  for (int i = 0; i < 100; ++i) list += "MOV T0.x, R0.x\nMOV T1.x, R0.x\nADD R0.x, T0.x, T1.x\n";
  const Program program = Read(list);
  ASSERT_EQ(program.code.size(), 4);
  EXPECT_EQ(program.code[0].bundles.size(), 126);
  EXPECT_EQ(program.bundle_count(), 300);
}

TEST(CypressRules, AnIllegalBundleIsRefusedWithItsRuleAndLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"x: MOV R0.x, 0\nt: FMA R1.x, R0.x, R0.y, R0.z", ":3:1: slim ALUs only"},
      {"x: MULLO_INT R0.x, R0.x, R0.y", ":2:1: t only"},
      {"x: MOV R0.y, 0", "can write only channel x"},
      {"t: MOV R0.y, 0", "slim ALUs first"},
      {"0 x: MOV R0.x, 0\nx: MOV R1.x, 0", "already holds MOV"},
      {"x: ADD_64 R0.x, R0.y, R1.y", "missing from slot y"},
      {"x: MUL_64 R0.x, R0.y, R1.y\ny: MUL_64 R0.y, R0.x, R1.x", "missing from slot z"},
      {"x: ADD_PREV R0.x, R0.y\ny: MUL R0.y, R0.x, R0.x", "slot z, which holds nothing"},
      {"w: DOT R0.w, R0.x, R0.y", "no slot feeds it"},
      {"y: LDS_WRITE R0.x, R0.y", "slot x only"},
      {"x: MULADD R0.x, 2, 3, 4\ny: ADD R0.y, 5, 6", "literals: a bundle holds at most 4"},
      {"x: MULADD R0.x, KC0[0].x, KC0[0].z, KC0[1].x", "two xy or zw pairs"},
      {"x: MOV R0.x, KC0[16].x", "does not lock KC0[16]"},
      {"x: MOV R0.x, 0\nt: MULADD R1.x, 1.0, 0.5, 2.0", "slot t reads at most two"},
      {"x: MUL R0.x, R1.x, R2.x\ny: MUL R0.y, R3.x, R1.y", "R1.x and R3.x are both read in cycle 0"},
      {"x: MUL R0.x, R1.x, R2.x\ny: MUL R0.y, R3.x, R1.y", "use the bank swizzles x: VEC_012 y: VEC_201"},
      {"x: MUL R0.x, R1.x, R2.x\ny: MUL R0.y, R3.x, R4.x", "no bank swizzle helps"},
      {"x: MOV R0.x, 0\nt: MULADD R1.x, KC0[0].z, R1.x, R2.y", "slot t loads a constant in cycle 0"},
      {"x: MULADD R0.x, |R0.x|, R0.y, R0.z", "no bits for an absolute value"},
      {"x: MOV R0.x, PV.x", "do not survive the end of a clause"},
      {"0 x: MOV R0.x, 0\n1 x: MOV R0.x, PS", "slot t of the bundle before is empty"},
      {"4 x: MOV R0.x, 0\n5 x: MOV R0.x, PV3.x", "the bundle before, which is 4"},
      {"x: MOV R0.x, T1.x", "temporary T1 is read before"},
      {"x: MOV R0.x, R1[A0.x].x", "needs a MOVA_INT"},
      {"x: MOV R0.x, QA.pop", "LDS queue: it is empty"},
      {"x: LDS_READ_RET QA, R0.x", "before this result is popped"},
      {"x: MULADD_IEE R0.x, 0, 0, 0", "did you mean 'MULADD_IEEE'"},
      {"x: MOV R0.x, 0\nJUMP nowhere", "no control-flow line or label 'nowhere'"},
      {"x: SIN R0.x, R0.x\ny: SIN ____, R0.x\nz: SIN ____, R0.x", "Cayman"},
  };
  for (const auto& [bundle, message] : cases) {
    const std::string text = "ALU: KCACHE0(CB0:0-15)\n" + bundle;
    EXPECT_THAT(Complaint([&] { Read(text); }), HasSubstr(message));
  }
  std::string clause = "ALU:\n";
  for (int i = 0; i < 65; ++i) clause += "x: MOV R0.x, 7\n";
  EXPECT_THAT(Complaint([&] { Read(clause); }), HasSubstr("take 130 slots"));
}

// The examples of the manual, 4.7.7 and 4.7.8.
TEST(CypressRules, SharedReadsAndSwizzlesAreLegal) {
  for (const char* bundle :
       {"x: MUL R0.x, R1.x, R1.x\ny: MUL R0.y, R1.y, R1.y VEC_102\nz: MUL R0.z, R2.y, R2.x",
        "x: MUL R0.x, R1.x, R2.x\ny: MUL R0.y, R3.x, R1.y VEC_210\nt: MUL R1.x, R3.z, R3.w SCL_221",
        "x: MUL R0.x, R1.x, R2.x VEC_210\ny: MUL R0.y, R3.x, R1.y\nt: MUL R1.x, R1.x, R1.y"}) {
    EXPECT_EQ(Complaint([&] { Read(std::string("ALU:\n") + bundle); }), "accepted");
  }
}

TEST(CypressCommands, CaymanIsNamedAndRefused) {
  const Workspace folder;
  ASSERT_EQ(folder.Shell("llc-19 -march=r600 -mcpu=cayman -o k.s " + ProjectFile("tests/cypress/kernels.ll"))
                .status,
            0);
  const auto done = folder.Halfwave("analyze k.s");
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.err, HasSubstr("Cayman"));
}

TEST(CypressCommands, AssembleDisassembleRewriteAndCompare) {
  const Workspace folder;
  const std::string list = ProjectFile("traces/cypress/polynomial.s");
  ASSERT_EQ(folder.Halfwave("rewrite " + list + " --pass bundle -o packed.s").status, 0);
  EXPECT_LE(Read(folder.Read("packed.s")).bundle_count(), 8);
  ASSERT_EQ(folder.Halfwave("asm packed.s -o packed.bin").status, 0);
  EXPECT_EQ(folder.Halfwave("disasm packed.bin --gpu hd5870").out, folder.Read("packed.s"));
  EXPECT_THAT(folder.Halfwave("compare " + list + " packed.s --json").out, HasSubstr("\"differing\": 0"));
}

}  // namespace
}  // namespace halfwave::cypress::testing
