// Each row of docs/limits.md, under caps on memory and CPU time that a missing limit would break.

#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "isa/error.h"
#include "models/chip.h"
#include "models/gpus/load.h"
#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

using ::testing::HasSubstr;

std::string Repeated(size_t count, std::string_view pattern) {
  std::string text;
  for (size_t i = 0; i < count; ++i)
    text += fmt::format(fmt::runtime(pattern), fmt::arg("i", i), fmt::arg("back", i < 2 ? 0 : i - 2),
                        fmt::arg("r", i % 200));
  return text;
}

class Limits : public ::testing::Test {
 protected:
  Limits() { folder.Write("end.s", "s_endpgm\n"); }

  // Sanitizers reserve terabytes, and take twenty times as long.
  Finished Capped(const std::string& arguments) const {
    const char* caps = HALFWAVE_INSTRUMENTED ? "ulimit -t 600" : "ulimit -t 15; ulimit -d 1500000";
    return folder.Shell(fmt::format("{}; '{}' {}", caps, HALFWAVE_PROGRAM, arguments));
  }
  void ExpectRefused(const std::string& arguments, const std::string& message, int status = 2) const {
    const Finished done = Capped(arguments);
    EXPECT_EQ(done.status, status) << arguments;
    EXPECT_THAT(done.err, HasSubstr(message)) << arguments;
  }
  void ExpectDone(const std::string& arguments) const {
    const Finished done = Capped(arguments);
    EXPECT_EQ(done.status, 0) << arguments << '\n' << done.err;
  }
  std::string Listing(const std::string& text) const {
    return "analyze " + folder.Write("k.s", text + "\ns_endpgm\n");
  }
  std::string Launch(const std::string& keys) const {
    return "run " + folder.Write("k.json", R"({"kernel": "end.s", )" + keys + '}');
  }
  std::string Sweep(const std::string& axes) const {
    return "sweep -o out " + folder.Write("e.json", R"({"launch": "end.s", "axes": {)" + axes + "}}");
  }
  std::string Npy(const std::string& shape) const {
    const std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + shape + ")}";
    folder.Write("x.npy", std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header);
    return Launch(R"("buffers": {"x": {"file": "x.npy"}})");
  }

  Workspace folder;
};

TEST_F(Limits, OnTheSizeOfFiles) {
  ASSERT_EQ(folder.Shell("truncate -s 1T huge").status, 0);
  for (const char* command : {"analyze huge", "disasm huge", "analyze /dev/zero", "analyze - </dev/zero"})
    ExpectRefused(command, "larger than the limit of 256 MiB");
  ExpectRefused(Launch(R"("seed": 1)" + std::string(16 << 20, ' ')), "16 MiB at most");
  ExpectRefused(Listing(".amdgpu_metadata\na: " + std::string(16 << 20, 'b') + "\n.end_amdgpu_metadata"),
                "16 MiB at most");
}

TEST_F(Limits, OnWhatAListingExpandsTo) {
  ExpectRefused(Listing(".rept 4000000\n.rept 4000000\ns_nop 0\n.endr\n.endr"), "4000000 lines");
  ExpectRefused(Listing(".macro twice a\ntwice \\a\\a\n.endm\ntwice x"), "256 MiB at most");
  ExpectRefused(Listing(".macro m " + Repeated(65, "p{i} ") + "\n.endm"), "64 parameters at most");
  ExpectRefused(Listing(".fill 4000001, 4, 0x7e000000"), "4000000 instructions at most");
  ExpectRefused(Listing(".rodata\n.fill 67108864, 8\n.text"), "64 MiB of data at most");
  ExpectRefused(Listing("s_branch far\n.rept 32768\ns_nop 0\n.endr\nfar:"), "branch");
  ExpectRefused(Listing(".amdgpu_metadata\na: &a [1]\nb: [*a, *a]\n.end_amdgpu_metadata"),
                "aliases are not supported");
}

TEST_F(Limits, OnNesting) {
  constexpr size_t kDeep = 1'000'000;
  ExpectRefused(Listing(".macro m\nm\n.endm\nm"), "deeper than the limit of 64");
  ExpectRefused(Listing("s_mov_b32 s0, " + std::string(kDeep, '(')), "deeper than the limit of 64");
  ExpectRefused(Listing("s_mov_b32 s0, " + std::string(kDeep, '~') + '1'), "deeper than the limit of 64");
  ExpectRefused(Listing(".amdgpu_metadata\na: " + std::string(kDeep / 10, '[') + "\n.end_amdgpu_metadata"),
                "metadata is broken");
  ExpectRefused(Launch(R"("args": )" + std::string(kDeep, '[')), "deeper than the limit of 32");
  ExpectRefused(Launch(R"("set": {)" + Repeated(10'000, R"("k{i}": 1, )") + R"("last": 1})"),
                "10000 keys at most");
}

TEST_F(Limits, OnBuffers) {
  ExpectRefused(Launch(R"("buffers": {"x": {"type": "f32", "count": 4294967297}})"), "from 1 to 4294967296");
  ExpectRefused(
      Launch(R"("buffers": {"x": {"type": "f64", "count": 2e9}, "y": {"type": "f64", "count": 2e9}})"),
      "16 GiB together");
  ExpectRefused(Npy("4294967297,"), "16 GiB at most");
  ExpectRefused(Npy("4294967296, 4294967296"), "16 GiB at most");
  ExpectRefused(Npy("4000000000,"), "ends before its 4000000000 elements");
  ExpectRefused(Npy(Repeated(65, "1,")), "64 dimensions at most");
  ASSERT_EQ(folder.Shell("truncate -s 9G x.npy").status, 0);
  ExpectRefused(Launch(R"("buffers": {"x": {"file": "x.npy"}, "y": {"file": "x.npy"}})"), "16 GiB together");
  ExpectRefused("blit copy --size 16384,16384", "512 MiB at most");
}

TEST_F(Limits, TooLittleMemoryIsAnError) {
  if (HALFWAVE_INSTRUMENTED) GTEST_SKIP() << "there is no cap on memory";
  ExpectRefused(Launch(R"("buffers": {"x": {"type": "f32", "count": 1e9, "fill": 1}})"), "too little memory",
                3);
}

TEST_F(Limits, OnTheGrid) {
  ExpectRefused("run end.s --grid 1048576,1048576,2", "1099511627776 work-items at most");
  ExpectRefused(Launch(R"("grid": [4294967295, 4294967295, 4294967295])"),
                "1099511627776 work-items at most");
  ExpectRefused("run end.s --workgroup 32,33", "1024 work-items at most");
  folder.Write("pixel.s", "exp mrt0 v0, v0, v0, v0 done vm\ns_endpgm\n");
  ExpectRefused("run pixel.s --grid 65536,65536", "2^31 pixels");
  folder.Write("vliw.s", "ALU:\nMOV R0.x, 0\nEXP_DONE: PIX0, R0\n");
  ExpectRefused("run vliw.s --grid 67108865", "67108864 lanes at most");
}

TEST_F(Limits, OnSweeps) {
  ExpectRefused(Sweep(R"("seed": {"from": 0, "to": 1e15})"), "1 to 100000 values");
  ExpectRefused(Sweep(R"("seed": {"from": 0, "to": 1, "step": 0})"), "1 to 100000 values");
  ExpectRefused(Sweep(R"("seed": {"from": 0, "to": 1000}, "lds": {"from": 1, "to": 1000})"),
                "1000000 points at most");
  EXPECT_FALSE(folder.Has("out"));
}

TEST_F(Limits, OnExecutedInstructions) {
  folder.Write("rdna2.s", "top: s_branch top\n");
  folder.Write("cypress.s",
               "00 LOOP_DX10 i0 FAIL_JUMP_ADDR(3)\n01 ALU:\nADD R0.x, R0.x, 1.0\n02 ENDLOOP i0 "
               "PASS_JUMP_ADDR(1)\n03 NOP\n");
  for (const std::string kernel : {"rdna2.s", "cypress.s"}) {
    ExpectRefused("run --grid 64 " + kernel, "33554432", 3);
    ExpectRefused("run --no-timing --max-instructions 1000 --grid 100000000 " + kernel, "1000", 3);
  }
}

// Each of these would pass the cap several times over if its time grew with the square of its size.
TEST_F(Limits, LargeInputsOfAwkwardShapesStayCheap) {
  ExpectDone(Listing(Repeated(2000, "L{i}: v_add_f32 v{r}, v{r}, v2\ns_cbranch_scc1 L{back}\n")));
  ExpectDone(Listing(Repeated(100'000, ".set a{i}, 1\nl{i}: s_cbranch_scc1 l{i}\n")));
  ExpectRefused(Launch(R"("buffers": {)" + Repeated(9999, R"("b{i}": {{"type": "u8", "count": 1}}, )") +
                       R"("z": {"type": "u8", "count": 1}}, "args": [)" +
                       Repeated(300'000, R"({{"buffer": "z"}}, )") + "0]"),
                "args.300000: expected an object");
  ExpectRefused(Launch(R"("set": {")" + std::string(1 << 20, 'k') + R"(": {)" +
                       Repeated(9999, R"("k{i}": 1, )") + R"("z": 1}})"),
                "no such parameter");
}

TEST(ChipFiles, ReadTheSameInAnyOrderOfKeys) {
  const Workspace folder;
  const Chip chip = Chip::Load(
      folder.Write("c.json", R"({"sources": {"lds.banks": "one", "lds": "all"}, "extends": "rdna2"})"));
  EXPECT_EQ(chip.SourceOf("lds.banks"), "one");
  EXPECT_EQ(chip.SourceOf("lds.latency"), "all");
}

TEST(ChipFiles, RefuseEveryAbsurdValue) {
  // Zero means that these cost nothing, or that a shared cache is absent.
  const std::set<std::string> may_be_zero = {"dispatch.launch_microseconds",
                                             "dispatch.group_latency",
                                             "dispatch.cycles_per_wave",
                                             "valu.bank_conflict_cycles",
                                             "texture.filter_latency",
                                             "memory.atomic_cycles",
                                             "memory.instruction.miss_latency",
                                             "memory.l2.kib",
                                             "memory.infinity_cache.kib",
                                             "alu.clause_switch_cycles",
                                             "gds.latency"};
  const Workspace folder;
  for (const std::string family : {"rdna2", "evergreen"}) {
    const Chip chip = LoadChip(family);
    for (const auto& parameter : chip.parameters()) {
      const std::string& path = parameter.first;
      const auto load = [&](double value) {
        LoadChip(
            folder.Write("chip.json", fmt::format(R"({{"extends": "{}", "{}": {}}})", family, path, value)));
      };
      const auto refused = ::testing::ThrowsMessage<InputError>(HasSubstr(path + " must be"));
      for (const double value : {-1.0, 1e9, 1e300}) EXPECT_THAT([&] { load(value); }, refused) << value;
      EXPECT_THAT([&] { LoadChip(family, {{path, std::nan("")}}); }, refused);
      if (may_be_zero.contains(path) || path.ends_with(".complex_cycles") ||
          (path.starts_with("proposals.") && path.ends_with(".latency"))) {
        EXPECT_NO_THROW(load(0)) << path;
      } else {
        EXPECT_THAT([&] { load(0); }, refused);
      }
    }
  }
}

}  // namespace
}  // namespace halfwave::testing
