#include <csignal>

#include "sim/cli/command.h"

int main(int argc, char** argv) {
  // A closed pipe, or a file past `ulimit -f`, becomes an error that the writer reports.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const std::vector<std::string> words(argv + 1, argv + argc);
  return static_cast<int>(halfwave::cli::Main(words));
}
