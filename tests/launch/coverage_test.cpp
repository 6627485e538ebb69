// Flat memory, the GDS and messages, and that every opcode runs unless the manual's page says otherwise.

#include <numeric>
#include <set>
#include <sstream>

#include "isa/rdna2/reader.h"
#include "sim/rdna2/lowering.h"
#include "tests/launch/launching.h"

namespace halfwave::testing {
namespace {

using namespace rdna2;
using ::testing::AllOf;
using ::testing::Each;
using ::testing::HasSubstr;

std::set<Op> OpcodesThatRun() {
  // The file has these only with operands that are refused.
  std::string text = "s_setreg_b32 hwreg(HW_REG_MODE), s0\ns_setreg_imm32_b32 hwreg(HW_REG_MODE), 0\n";
  for (const char* counter : {"vs", "vm", "exp", "lgkm"})
    text += fmt::format("s_waitcnt_{}cnt null, 0\n", counter);
  std::istringstream rows(ReadFile(ProjectFile("tests/data/gfx1030_encodings.tsv"), Source::kMaxBytes));
  for (std::string row; std::getline(rows, row);) text += row.substr(0, row.find('\t')) + '\n';
  for (const OpInfo& info : kOpcodes) {
    if (info.Has(kConvertsToLower | kConvertsToUpper))
      text += fmt::format("{} s[16:{}], s[0:{}], 0\n", info.name, 15 + Dwords(info.result()),
                          Dwords(info.source(0)) - 1);
  }
  ReadOptions options{.wave = WaveSize::Wave32};
  options.features[Feature::LoadCvt] = true;
  const Program all = ReadInstructions(std::make_shared<const Source>("all.s", text), options);
  std::set<Op> run;
  for (const Instruction& inst : all.code) {
    if (run.contains(inst.op)) continue;
    Program program{.source = all.source, .wave = all.wave, .code = {inst}};
    program.code[0].target = 0;
    ComputeOffsets(program);
    Memory memory(Address{1 << 16}, 1 << 16);
    Machine machine(program, memory, {});
    try {
      Lower(machine);
      run.insert(inst.op);
    } catch (const InputError&) {
      continue;
    }
  }
  return run;
}

TEST(Coverage, TheTableInTheDocsIsThatOfTheOpcodes) {
  constexpr EnumArray<Format, std::string_view> kNames = {
      {"SOP2",  "SOPK",   "SOP1", "SOPC", "SOPP",    "SMEM",   "VOP2",  "VOP1",  "VOPC", "VOP3",
       "VOP3P", "VINTRP", "DS",   "FLAT", "SCRATCH", "GLOBAL", "MUBUF", "MTBUF", "MIMG", "EXP"}};
  const std::set<Op> run = OpcodesThatRun();
  std::string table;
  for (const Format format : kAll<Format>) {
    size_t opcodes = 0;
    size_t running = 0;
    std::string refused;
    for (const Op op : kAll<Op>) {
      if (Info(op).format != format) continue;
      ++opcodes;
      running += run.count(op);
      if (!run.contains(op)) refused += fmt::format("{} `{}`", refused.empty() ? "" : ",", Info(op).name);
    }
    table += fmt::format("| {} | {} | {} |{} |\n", kNames[format], opcodes, running, refused);
  }
  EXPECT_NE(ReadFile(ProjectFile("docs/coverage.md"), Source::kMaxBytes).find(table), std::string::npos)
      << table;
}

class Instructions : public Launching {
 protected:
  // Groups of two wave32s. v1 is the global id, and what the body leaves in v2 is returned.
  static std::string Listing(const std::string& body) {
    return "v_lshl_add_u32 v1, s4, 6, v0\nv_lshlrev_b32 v3, 2, v1\n" + body +
           "\ns_waitcnt vmcnt(0) lgkmcnt(0)\nglobal_store_dword v3, v2, s[2:3]\ns_endpgm\n";
  }
  static std::string Keys(unsigned groups) {
    return fmt::format(
        R"("wave": 32, "grid": [{0}], "workgroup": [64], "buffers": {{"x": {{"type": "u32", "count": {0}}}}},
      "bindings": {{"s2": {{"buffer": "x"}}}})",
        64 * groups);
  }
  std::vector<double> Result(const std::string& body, unsigned groups) const {
    Job job = JobFor(folder.Write("kernel.s", Listing(body)), Keys(groups));
    job.launch.timing = true;
    const Outcome outcome = halfwave::Run(job);
    for (const Finding& finding : outcome.report.findings) ADD_FAILURE() << finding.message;
    return Values(outcome, "x");
  }
};

TEST_F(Instructions, FlatAddressesReachAllThreeMemoriesAtOnce) {
  // Lanes 0 to 7 of each wave use LDS, 8 to 15 scratch and the rest the buffer. Each memory is then read
  // directly.
  const std::vector<double> got = Result(R"(
    s_mov_b64 s[6:7], src_shared_base
    s_mov_b64 s[8:9], src_private_base
    v_add_co_u32 v4, vcc_lo, s2, v3
    v_add_co_ci_u32 v5, vcc_lo, s3, 0, vcc_lo
    s_mov_b32 exec_lo, 0xff
    v_mov_b32 v4, v3
    v_mov_b32 v5, s7
    s_mov_b32 exec_lo, 0xff00
    v_mov_b32 v4, 12
    v_mov_b32 v5, s9
    s_mov_b32 exec_lo, -1
    flat_store_dword v[4:5], v1
    flat_atomic_add v6, v[4:5], v3 glc
    flat_load_dword v10, v[4:5]
    ds_read_b32 v7, v3
    scratch_load_dword v8, off, off offset:12
    global_load_dword v9, v3, s[2:3]
    s_waitcnt vmcnt(0) lgkmcnt(0)
    v_add_nc_u32 v2, v6, v10
    v_mad_u32_u24 v2, v7, 100, v2
    v_mad_u32_u24 v2, v8, 1000, v2
    v_mad_u32_u24 v2, v9, 10000, v2)",
                                         1);
  for (size_t id = 0; id < 64; ++id)
    EXPECT_EQ(got[id], 6 * id + 5 * id * (id % 32 < 8 ? 100 : id % 32 < 16 ? 1000 : 10000)) << id;
}

TEST_F(Instructions, AllGroupsShareTheGdsWithinTheWindowInM0) {
  std::vector<double> counted(64 * 20);
  std::iota(counted.begin(), counted.end(), 0);
  const std::string start = "s_mov_b32 m0, 0x01000010\nv_mov_b32 v4, 1\nv_mov_b32 v5, 4\n";
  EXPECT_EQ(Result(start + "ds_add_rtn_u32 v2, v5, v4 gds", 20), counted);
  EXPECT_EQ(Result(start + "ds_append v2 gds\ns_waitcnt lgkmcnt(0)\nv_mbcnt_lo_u32_b32 v2, -1, v2", 20),
            counted);
  EXPECT_THAT(
      Result(start + "ds_write_b32 v5, v4 offset:8 gds\ns_mov_b32 m0, 0x01080010\nds_read_b32 v2, v5 gds", 1),
      Each(1));
  const Outcome past = RunText(Listing(start + "ds_add_rtn_u32 v2, v5, v4 offset:12 gds"), Keys(1));
  EXPECT_THAT(Values(past, "x"), Each(0));
  EXPECT_THAT(past.report.findings.at(0).message, HasSubstr("byte 16 of the GDS"));
}

// After the barrier, every wave sees what all forty added before it.
const std::string kMeeting = R"(
    s_mov_b32 m0, 16
    v_mov_b32 v4, 39
    v_mov_b32 v5, 0
    v_readfirstlane_b32 s5, v1
    s_cmp_lg_u32 s5, 0
    s_cbranch_scc1 meet
    ds_gws_init v4 offset:3 gds
  meet:
    ds_append v6 gds
    ds_gws_barrier v4 offset:3 gds
    ds_read_b32 v2, v5 gds)";

TEST_F(Instructions, AGwsBarrierHoldsEveryGroup) {
  EXPECT_THAT(Result(kMeeting, 20), Each(64 * 20));
  EXPECT_THAT(Complaint(Listing(kMeeting), Keys(19)),
              AllOf(HasSubstr("kernel.s:13:"), HasSubstr("cannot complete")));
}

TEST_F(Instructions, ASemaphoreWaitsForALaterGroup) {
  const auto released_by = [](const std::string& release) {
    return fmt::format(R"(
      s_mov_b32 m0, 16
      v_mov_b32 v4, 39
      v_mov_b32 v5, 0
      v_readfirstlane_b32 s5, v1
      s_cmp_lg_u32 s5, 39 * 32
      s_cbranch_scc0 release
      ds_gws_sema_p gds
      s_branch go
    release: ds_write_b32 v5, v4 gds
      {}
    go: ds_read_b32 v2, v5 gds)",
                       release);
  };
  EXPECT_THAT(Result(released_by("ds_gws_sema_br v4 gds"), 20), Each(39));
  EXPECT_THAT(Result(released_by(".rept 39\nds_gws_sema_v gds\n.endr"), 20), Each(39));
  EXPECT_THAT(Result(released_by("ds_gws_sema_release_all gds"), 20), Each(39));
  EXPECT_THAT(Complaint(Listing(released_by("ds_gws_sema_v gds")), Keys(20)), HasSubstr("cannot complete"));
}

TEST_F(Instructions, AnOrderedCountGoesByLaunchOrderWhoeverArrivesFirst) {
  // The first wave of each group comes by the later instruction.
  const std::vector<double> got = Result(R"(
    s_mov_b32 m0, 0
    v_readfirstlane_b32 s5, v0
    s_cmp_eq_u32 s5, 0
    s_cbranch_scc1 late
    ds_ordered_count v2, v1 offset:0x304 gds
    s_branch done
  late: ds_ordered_count v2, v1 offset:0x304 gds
  done:)",
                                         10);
  for (size_t wave = 0; wave < 20; ++wave) EXPECT_EQ(got[32 * wave + 5], 32 * wave * (wave - 1) / 2) << wave;
}

TEST_F(Instructions, AllThatCannotRunIsListedAtOnce) {
  EXPECT_THAT(
      Complaint("s_trap 2\ns_mov_b32 m0, 0\ns_sendmsg sendmsg(MSG_GS_ALLOC_REQ)\ns_sendmsg "
                "sendmsg(MSG_INTERRUPT)\ns_endpgm"),
      AllOf(HasSubstr("kernel.s:1:"), ::testing::Not(HasSubstr("kernel.s:3:")), HasSubstr("kernel.s:4:")));
}

}  // namespace
}  // namespace halfwave::testing
