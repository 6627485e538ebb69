// What every command does when it cannot write, or is told to write over its input.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

using ::testing::HasSubstr;

struct Writer {
  std::string command;
  std::string file;  // One that it writes.
};

// Each reads chip.json.
const std::vector<Writer> kWriters = {
    {"analyze k.json --html out/a.html", "out/a.html"},
    {"analyze shaders --gpu chip.json --html out/a.html", "out/a.html"},
    {"run k.json --html out/a.html", "out/a.html"},
    {"run k.json --trace out/trace", "out/trace"},
    {"run k.json --save out", "out/b.npy"},
    {"compare k.json shaders/k.s --html out/a.html", "out/a.html"},
    {"compare k.json shaders/k.s --save out", "out/2/b.npy"},
    {"rewrite k.json --pass pack -o out/a.s", "out/a.s"},
    {"whatif k.json --html out/a.html", "out/a.html"},
    {"whatif k.json -o out", "out/original.s"},
    {"launch k.json -o out/a.json", "out/a.json"},
    {"asm k.json --hex -o out/a.hex", "out/a.hex"},
    {"disasm --hex code.hex --gpu chip.json -o out/a.s", "out/a.s"},
    {"sweep e.json -o out", "out/results.jsonl"},
    {"blit clear --size 8,8 --lane 1,1 --gpu chip.json -o out", "out/expected.npy"},
};

class Writing : public ::testing::Test {
 protected:
  Writing() {
    folder.Write("shaders/k.s", "v_mov_b32 v1, 1\ns_endpgm\n");
    folder.Write("code.hex", "BF810000\n");
    folder.Write("chip.json", kChip);
    folder.Write("k.json", R"({"kernel": "shaders/k.s", "gpu": "chip.json", "grid": 64,
      "buffers": {"a": {"type": "u8", "count": 1}, "b": {"type": "f32", "count": 9999}}})");
    folder.Write("e.json", R"({"launch": "k.json"})");
  }

  // Files stop growing as on a full disk. The message gets out through a pipe.
  std::string WithRoomFor(int blocks, const std::string& command) const {
    return folder
        .Shell(fmt::format("(ulimit -f {}; '{}' {} 2>&1; echo status $?) | cat", blocks, HALFWAVE_PROGRAM,
                           command))
        .out;
  }
  std::string Contents() const { return folder.Shell("find out -type f | sort | xargs cksum").out; }

  static constexpr const char* kChip = R"({"extends": "rx6800"})";
  Workspace folder;
};

TEST_F(Writing, AFullDiskLeavesEarlierFilesWhole) {
  std::vector<Writer> writers = kWriters;
  writers.push_back({"schemas -o out", "out/chip.schema.json"});
  for (const auto& [command, file] : writers) {
    folder.Shell("rm -rf out");
    folder.Write(file, "earlier");
    const std::string before = Contents();
    EXPECT_THAT(WithRoomFor(0, command), AllOf(HasSubstr("cannot write"), HasSubstr("status 2"))) << command;
    EXPECT_EQ(Contents(), before) << command;
  }
}

TEST_F(Writing, FilesThatBelongTogetherChangeTogether) {
  for (const char* command : {"run k.json --save out", "sweep e.json -o out"}) {
    folder.Write("out/a.npy", "earlier");
    folder.Write("out/results.csv", "earlier");
    EXPECT_THAT(WithRoomFor(16, command), HasSubstr("status 2"));
    EXPECT_EQ(folder.Read("out/a.npy") + folder.Read("out/results.csv"), "earlierearlier") << command;
  }
}

TEST_F(Writing, NoCommandOverwritesAnInputByAnyName) {
  for (const auto& [command, file] : kWriters) {
    for (const char* link : {"ln -rs", "ln"}) {
      ASSERT_EQ(folder.Shell(fmt::format("rm -rf out; mkdir -p out/2; {} chip.json {}", link, file)).status,
                0);
      const Finished done = folder.Halfwave(command);
      EXPECT_EQ(done.status, 2) << command;
      // A sweep learns of a point's inputs after it has chosen its outputs, and so names the input.
      const std::string named = command.starts_with("sweep") ? "chip.json" : file;
      EXPECT_THAT(done.err, HasSubstr(named + ": this is an input")) << command;
      EXPECT_EQ(folder.Read(file), kChip) << command;
      folder.Write("chip.json", kChip);
    }
  }
}

TEST_F(Writing, StandardInputAndIncludedHeadersAreInputs) {
  EXPECT_THAT(folder.Halfwave("asm - -o shaders/k.s <shaders/k.s").err, HasSubstr("this is an input"));
  folder.Write("one.h", "#define ONE 1\n");
  folder.Write("k.cl", "#include \"one.h\"\nkernel void k(global int* out) { *out = ONE; }\n");
  EXPECT_THAT(folder.Shell("XDG_CACHE_HOME=$PWD '" HALFWAVE_PROGRAM "' asm k.cl -o one.h").err,
              HasSubstr("this is an input"));
}

TEST_F(Writing, AClosedPipeOrFullOutputIsAnError) {
  // Descriptor 4 becomes a pipe whose only reader has gone.
  ASSERT_EQ(folder.Shell("mkfifo pipe").status, 0);
  for (const char* command :
       {"--help", "gpus", "analyze k.json", "analyze shaders", "run k.json --json", "compare k.json k.json",
        "whatif k.json", "rewrite k.json --pass pack -o a.s", "launch k.json -o a.json", "watch k.json -r v1",
        "asm k.json --hex", "disasm --hex code.hex", "sweep e.json -o out", "merge e.json -o out",
        "blit clear --size 8,8 --lane 1,1", "schemas -o out"}) {
    for (const char* target : {"3<>pipe 4>pipe 3<&- >&4", ">/dev/full"}) {
      const Finished done = folder.Halfwave(fmt::format("{} {}", command, target));
      EXPECT_EQ(done.status, 2) << command;
      EXPECT_THAT(done.err, HasSubstr("cannot write to standard output")) << command;
    }
  }
}

TEST_F(Writing, AReplacedFileKeepsItsModeAndItsLinks) {
  folder.Write("private", "earlier");
  ASSERT_EQ(folder.Shell("chmod 600 private; ln -s private link").status, 0);
  ASSERT_EQ(folder.Halfwave("disasm --hex code.hex -o link").status, 0);
  EXPECT_EQ(folder.Shell("stat -c %a private; readlink link; cat private").out, "600\nprivate\ns_endpgm\n");
}

TEST_F(Writing, StandardOutputByItsNameIsAppendedTo) {
  folder.Write("log", "earlier\n");
  ASSERT_EQ(folder.Halfwave("disasm --hex code.hex -o /dev/stdout >>log").status, 0);
  EXPECT_EQ(folder.Read("log"), "earlier\ns_endpgm\n");
}

}  // namespace
}  // namespace halfwave::testing
