#include <gmock/gmock.h>

#include <random>
#include <set>
#include <sstream>

#include "isa/rdna2/encoding.h"
#include "isa/rdna2/encoding_note.h"
#include "isa/rdna2/parser.h"
#include "isa/rdna2/printer.h"
#include "tests/support/workspace.h"

namespace halfwave::rdna2 {
namespace {

using ::testing::HasSubstr;
using Code = std::vector<uint32_t>;

struct Row {
  std::string text;
  Code words;
};

std::vector<std::string> Lines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.emplace_back(Trim(line));
  return lines;
}

// llvm-mc 19's text and words for every mnemonic and form, in wave32.
const std::vector<Row>& RecordedRows() {
  static const std::vector<Row> rows = [] {
    std::vector<Row> all;
    for (const std::string& line :
         Lines(ReadFile(HALFWAVE_ROOT "/tests/data/gfx1030_encodings.tsv", 1 << 20))) {
      EncodingNote note;
      ReadEncodingNote(line.substr(line.find('\t')), note);
      all.push_back({line.substr(0, line.find('\t')), {note.words.begin(), note.words.end()}});
    }
    return all;
  }();
  return rows;
}

Instruction Parse(const std::string& text, WaveSize wave = WaveSize::Wave32) {
  Scanner scanner(text);
  Instruction inst = ParseInstruction(scanner).inst;
  FitToWave(inst, wave);
  return inst;
}

Code Assemble(const std::string& text, WaveSize wave = WaveSize::Wave32) {
  const Words words = Encode(Parse(text, wave));
  return {words.begin(), words.end()};
}

// Checks both directions, and returns the disassembly.
std::string ExpectAgreement(const Row& row, WaveSize wave) {
  std::string printed = "s_nop 0";
  try {
    if (Assemble(row.text, wave) != row.words) ADD_FAILURE() << "other words for: " << row.text;
    std::span<const uint32_t> rest = row.words;
    const Instruction decoded = Decode(rest, wave);
    printed = Print(decoded);
    if (!rest.empty() || EncodedDwords(decoded) != row.words.size() || Assemble(printed, wave) != row.words)
      ADD_FAILURE() << "no round trip for: " << row.text << " as " << printed;
  } catch (const LineError& error) {
    ADD_FAILURE() << error.what() << ": " << row.text;
  }
  return printed;
}

class LlvmMc {
 public:
  explicit LlvmMc(WaveSize wave)
      : command_(
            fmt::format("llvm-mc-19 -triple=amdgcn -mcpu=gfx1030 -mattr=+wavefrontsize{} ", Lanes(wave))) {}

  std::vector<std::string> Disassemble(const std::vector<Code>& blocks) const {
    std::string bytes;
    for (const Code& block : blocks) {
      bytes += '[';
      for (size_t i = 0; i < 4 * block.size(); ++i)
        bytes += fmt::format(" {}", block[i / 4] >> i % 4 * 8 & 255);
      bytes += " ]\n";
    }
    folder_.Write("bytes", bytes);
    std::vector<std::string> lines = Lines(folder_.Shell(command_ + "--disassemble bytes 2>/dev/null").out);
    std::erase_if(lines, [](const std::string& line) {
      return line.starts_with('.') || Mentions(line, "/*") || Mentions(line, ";");
    });
    return lines;
  }

  // No words for a line that it refuses.
  std::vector<Row> Assemble(const std::vector<std::string>& lines) const {
    std::string text;
    std::vector<Row> rows;
    for (const std::string& line : lines) {
      text += fmt::format("row{}: {}\n", rows.size(), line);
      rows.push_back({line});
    }
    folder_.Write("text.s", text);
    Row* row = nullptr;
    for (const std::string& line :
         Lines(folder_.Shell(command_ + "--show-encoding text.s 2>/dev/null").out)) {
      if (line.starts_with("row")) row = &rows.at(std::stoul(line.substr(3)));
      const size_t start = line.find("encoding: [");
      if (start == std::string::npos || line.find(",A", start) != std::string::npos) continue;
      for (size_t at = start + 11, byte = 0; at < line.size(); at += 5, ++byte) {
        if (byte % 4 == 0) row->words.push_back(0);
        row->words.back() |=
            static_cast<uint32_t>(std::stoul(line.substr(at, 4), nullptr, 16) << byte % 4 * 8);
      }
    }
    return rows;
  }

 private:
  std::string command_;
  testing::Workspace folder_;
};

// Random bytes almost never make a constant or a named register, so those are planted too.
Code Mutated(Code words, std::mt19937& random) {
  constexpr auto kLiterals = std::to_array<uint32_t>(
      {0,          1,          64,         65,         0xfff0,     0xffef,     0xffff,
       0x3c00,     0x3118,     0x8000,     0x10000,    0x3c003c00, 0x3f800000, 0x3e22f983,
       0x3ff00000, 0x80000000, 0xffff0000, 0xffffbc00, 0xffffffef, 0xffffffff});
  constexpr auto kSources =
      std::to_array<uint32_t>({106, 107, 108, 124, 125, 126, 127, 128, 192, 193, 208, 235, 239,
                               240, 242, 247, 248, 251, 253, 254, 255, 255, 255, 255, 511});
  const auto below = [&](size_t limit) { return static_cast<uint32_t>(random() % limit); };
  const size_t fixed = std::min<size_t>(words.size(), 2);
  for (uint32_t changes = 1 + below(3); changes > 0; --changes) {
    uint32_t& word = words[below(fixed)];
    const uint32_t shift = &word == words.data() ? 0 : 9 * below(3);
    word = below(3) != 0 ? word ^ 1U << below(&word == words.data() ? 26 : 32)
                         : (word & ~(511U << shift)) | kSources[below(kSources.size())] << shift;
  }
  const uint32_t literal =
      below(4) == 0 ? static_cast<uint32_t>(random()) : kLiterals[below(kLiterals.size())];
  if (below(4) == 0) words[below(fixed)] ^= below(256) << 8 * below(3);
  if (words.size() == 3 && below(2) == 0) words.pop_back();
  words.push_back(literal);
  // llvm-mc 19 crashes on SDWA's reserved selects.
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    if ((words[i] & 0x800001ff) != 0xf9) continue;
    for (const uint32_t field : {7U << 8, 3U << 11, 7U << 16, 7U << 24}) {
      if ((words[i + 1] & field) == field) words[i + 1] &= ~field;
    }
  }
  return words;
}

TEST(Rdna2Encoding, MatchesTheRecordedWordsOfEveryOpcode) {
  std::set<Op> seen;
  for (const Row& row : RecordedRows()) {
    ExpectAgreement(row, WaveSize::Wave32);
    seen.insert(Parse(row.text).op);
  }
  for (const Op op : kAll<Op>) {
    const bool proposed = Info(op).Has(kConvertsToLower | kConvertsToUpper);
    EXPECT_NE(seen.contains(op), proposed) << Info(op).name;
  }
  EXPECT_EQ(seen.size(), 1139U);
}

class Rdna2Mutants : public ::testing::TestWithParam<WaveSize> {};

// --gtest_random_seed=N tries other mutants.
TEST_P(Rdna2Mutants, AgreeWithLlvmBothWays) {
  const WaveSize wave = GetParam();
  const LlvmMc llvm(wave);
  std::mt19937 random(static_cast<uint32_t>(GTEST_FLAG_GET(random_seed)) * 100 + Lanes(wave));
  std::vector<Code> mutants;
  for (const Row& row : RecordedRows()) {
    for (int copy = 0; copy < 3; ++copy) mutants.push_back(Mutated(row.words, random));
  }
  std::vector<Row> rows = llvm.Assemble(llvm.Disassemble(mutants));
  // llvm-mc 19 prints some literals of s_setreg_imm32_b32 as floats, and then assembles those as zero.
  std::erase_if(rows, [](const Row& row) {
    return row.words.empty() || (row.text.starts_with("s_setreg_imm32") && Mentions(row.text, "."));
  });
  ASSERT_GT(rows.size(), RecordedRows().size());

  std::vector<std::string> printed;
  printed.reserve(rows.size());
  for (const Row& row : rows) printed.push_back(ExpectAgreement(row, wave));
  const std::vector<Row> again = llvm.Assemble(printed);
  for (size_t i = 0; i < rows.size(); ++i) {
    if (again[i].words != rows[i].words && printed[i] != "s_nop 0")
      ADD_FAILURE() << "llvm-mc misreads: " << printed[i] << " for " << rows[i].text;
  }
}

INSTANTIATE_TEST_SUITE_P(, Rdna2Mutants, ::testing::Values(WaveSize::Wave32, WaveSize::Wave64));

TEST(Rdna2Encoding, ReadsHandWrittenSpellingsAsLlvmDoes) {
  const std::vector<std::string> lines = {"v_add_f32 v0, v1, v2",
                                          "v_add_f32 v0, v1, s2",
                                          "v_add_f32 v0, -v1, abs(v2) mul:2",
                                          "v_add_f32 v0, neg(1.0), v2",
                                          "v_add_f32 v0, 1.5, v2",
                                          "v_add_f32 v0, -1.5e3, v2",
                                          "v_add_f32 v0, .5, v2",
                                          "v_add_f16 v0, 1.5, v2",
                                          "v_add_f16 v0, -1, v2",
                                          "v_add_f64 v[0:1], 2.5, v[2:3]",
                                          "v_pk_add_f16 v0, 1.0, v2",
                                          "v_pk_add_f16 v0, 1.5, v2",
                                          "v_pk_add_u16 v0, -1, v2",
                                          "v_pk_add_u16 v0, 1.0, v2",
                                          "v_add_nc_u16 v0, -100, v2",
                                          "v_add_nc_u16 v0, 1.0, v2",
                                          "v_mov_b32 v0, 0x3f800000",
                                          "v_mov_b32 v0, 0xffffffff",
                                          "v_mov_b32 v0, (1 << 4) + 3 * 2",
                                          "v_mov_b32 v0, 0b101",
                                          "v_mov_b32 v[3], v[4:4]",
                                          "v_mov_b32 v0, v1 row_shr:1",
                                          "v_mov_b32 v0, v1 quad_perm:[1,0,3,2] bound_ctrl:0",
                                          "v_mov_b32 v0, v1 dst_sel:WORD_1",
                                          "v_mov_b32 v0, v1 dpp8:[7,6,5,4,3,2,1,0] fi:1",
                                          "v_cndmask_b32 v0, v1, v2",
                                          "v_cndmask_b32 v0, v1, v2, s3",
                                          "v_cmp_lt_f32 v0, v1",
                                          "v_cmp_lt_f32_e32 1.0, v1",
                                          "v_cmp_lt_f32 s4, v0, v1",
                                          "v_add_co_ci_u32 v0, vcc_lo, v1, v2, vcc_lo",
                                          "v_fmaak_f32 v0, v1, v2, 1.0",
                                          "v_fmamk_f16 v0, v1, 2.5, v2",
                                          "s_mov_b64 s[0:1], -1",
                                          "s_mov_b64 s[0:1], 0xffffffff",
                                          "s_mov_b64 s[0:1], 1.0",
                                          "s_mov_b64 [s0,s1], [s2,s3]",
                                          "s_movk_i32 s0, -1",
                                          "s_load_dword s0, s[2:3]",
                                          "s_load_dword s0, s[2:3], -4",
                                          "s_load_dword s0, s[2:3], s4 offset:8 glc",
                                          "s_waitcnt 0",
                                          "s_waitcnt vmcnt(1) & lgkmcnt(2)",
                                          "s_waitcnt vmcnt(1), expcnt(2)",
                                          "s_endpgm 1",
                                          "s_branch -2",
                                          "s_getreg_b32 s0, hwreg(HW_REG_MODE, 4, 4)",
                                          "s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT)",
                                          "ds_swizzle_b32 v0, v1 offset:swizzle(BROADCAST, 8, 3)",
                                          "buffer_load_dword v0, off, s[0:3], 4 offset:8",
                                          "tbuffer_load_format_x v0, off, s[0:3], format:22, 0",
                                          "image_load v[0:1], v[0:1], s[0:7] dmask:3 dim:2D",
                                          "exp pos0 v0, off, v2, off done"};
  for (const Row& row : LlvmMc(WaveSize::Wave32).Assemble(lines)) {
    ASSERT_FALSE(row.words.empty()) << row.text;
    ExpectAgreement(row, WaveSize::Wave32);
  }
}

TEST(Rdna2Rules, RefuseWhatLlvmRefusesAndSayWhy) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"v_addd_f32 v0, v1, v2", "did you mean 'v_add_f32'"},
      {"v_add_f32 v256, v1, v2", "the last is v255"},
      {"s_mov_b32 s106, 0", "the last is s105"},
      {"v_add_f32 v0, v1", "an operand is missing"},
      {"v_add_f32 v0, v1, v2, v3", "unexpected operand"},
      {"v_fma_f32 v0, s1, s2, s3", "reads 3 scalar values"},
      {"v_lshlrev_b64 v[0:1], s0, s[2:3]", "the constant bus carries 1"},
      {"v_fma_f32 v0, 0x1234, 0x5678, v0", "room for one literal"},
      {"s_mov_b64 s[1:2], 0", "must start at a multiple of 2"},
      {"s_load_dwordx4 s[2:5], s[0:1], 0", "must start at a multiple of 4"},
      {"s_mov_b32 s0, v0", "where it has v0"},
      {"v_add_f32_e32 v0, v1, s2", "needs 1 VGPR where it has s2"},
      {"v_add_f64 v0, v[0:1], v[2:3]", "needs 2 VGPRs"},
      {"v_cmp_lt_f32 vcc, v0, v1", "wave64 lane mask"},
      {"v_and_b32 v0, -v1, v2", "cannot take neg or abs"},
      {"v_and_b32 v0, v1, v2 mul:2", "does not take an output modifier"},
      {"v_fma_f32_sdwa v0, v1, v2, v3", "no SDWA form"},
      {"v_mov_b32_dpp v0, v1", "needs a pattern"},
      {"v_mov_b32 v0, v1 row_bcast:15", "gfx9"},
      {"v_mov_b32 v0, 0x100000000", "does not fit"},
      {"v_add_f16 v0, 1e6, v1", "too large for FP16"},
      {"global_load_dword v0, v[0:1], off offset:2048", "from -2048 to 2047"},
      {"global_load_dword v0, v[0:1], off glc glc", "given twice"},
      {"s_waitcnt vmcnt(64)", "from 0 to 63"},
      {"ds_gws_barrier v0", "needs the gds modifier"},
      {"image_sample v0, [v0, v1, v2], s[0:7], s[8:11] dmask:1 dim:2D", "needs 2 address registers"},
      {"image_gather4 v[0:3], v[0:1], s[0:7], s[8:11] dmask:3 dim:2D", "one bit set"},
      {"exp mrt9 v0, v0, v0, v0", "expected an export target"},
      {"v_mad_f32 v0, v1, v2, v3", "RDNA1"},
      {"s_delay_alu 0", "gfx11"},
  };
  std::vector<std::string> lines;
  for (const auto& [text, cause] : cases) {
    lines.push_back(text);
    EXPECT_THAT([&lines] { Parse(lines.back()); }, ::testing::ThrowsMessage<LineError>(HasSubstr(cause)))
        << text;
  }
  for (const Row& row : LlvmMc(WaveSize::Wave32).Assemble(lines)) EXPECT_TRUE(row.words.empty()) << row.text;
}

TEST(Rdna2Encoding, AnyWordsDecodeToARoundTripOrAnError) {
  std::mt19937 random(7);
  int decoded = 0;
  for (int round = 0; round < 20000; ++round) {
    const Code words = Mutated(RecordedRows()[random() % RecordedRows().size()].words, random);
    std::span<const uint32_t> rest = words;
    Instruction inst;
    try {
      inst = Decode(rest, WaveSize::Wave64);
    } catch (const LineError&) {
      continue;
    }
    ++decoded;
    const Words encoded = Encode(inst);
    ExpectAgreement({Print(inst), {encoded.begin(), encoded.end()}}, WaveSize::Wave64);
  }
  EXPECT_GT(decoded, 5000);
}

}  // namespace
}  // namespace halfwave::rdna2
