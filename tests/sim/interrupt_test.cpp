// Long runs on a terminal, and Ctrl-C.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

// Runs the program on a terminal, and types Ctrl-C once `awaited` shows. Prints all that the terminal got,
// and the signal that ended the program.
constexpr const char* kTerminal = R"(
import os, pty, signal, sys
child, terminal = pty.fork()
if child == 0:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execv(sys.argv[2], sys.argv[2:])
seen = b""
while sys.argv[1].encode() not in seen:
    seen += os.read(terminal, 4096)
os.write(terminal, b"\x03")
try:
    while more := os.read(terminal, 4096):
        seen += more
except OSError:
    pass
print(seen.decode(), "signal", os.WTERMSIG(os.waitpid(child, 0)[1]), end="")
)";

class Interrupt : public ::testing::TestWithParam<const char*> {
 protected:
  std::string Interrupted(const std::string& awaited, const std::string& arguments) const {
    folder.Write("terminal.py", kTerminal);
    folder.Write("long.s",
                 "s_mov_b32 s9, 0\nloop:\ns_add_i32 s9, s9, 1\ns_cmp_lt_u32 s9, 200\n"
                 "s_cbranch_scc1 loop\ns_endpgm\n");
    return folder
        .Shell(fmt::format("/usr/bin/python3 terminal.py '{}' '" HALFWAVE_PROGRAM "' {}", awaited, arguments))
        .out;
  }

  Workspace folder;
};

constexpr const char* kCleanEnd = "\r\x1b[Khalfwave: interrupted\r\n signal 2";

TEST_P(Interrupt, ALongRunShowsProgressAndLeavesNothingBehind) {
  folder.Write("page.html", "earlier");
  const std::string shown = Interrupted(
      " left", fmt::format("run long.s --grid 2000000000 --workgroup 64 --html page.html {}", GetParam()));
  EXPECT_THAT(shown, HasSubstr(" of 31250000 work-groups, "));
  EXPECT_THAT(shown, EndsWith(kCleanEnd));
  EXPECT_EQ(folder.Read("page.html"), "earlier");
}

INSTANTIATE_TEST_SUITE_P(Runs, Interrupt,
                         ::testing::Values("--no-timing --threads 1", "--no-timing --threads 2",
                                           "--no-sampling --threads 2"));

TEST_F(Interrupt, ASweepRemovesItsUnfinishedFiles) {
  folder.Write("e.json", R"({"launch": {"kernel": "long.s", "workgroup": [64]},
                             "axes": {"grid": [[64], [2000000000]]}})");
  EXPECT_THAT(Interrupted("0 of 2 points", "sweep e.json -o out --no-sampling"), EndsWith(kCleanEnd));
  EXPECT_EQ(folder.Shell("find out -name '*.tmp'").out, "");
}

}  // namespace
}  // namespace halfwave::testing
