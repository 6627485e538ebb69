#include "tests/benchmarks/harness.h"

#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <sstream>

#include "isa/source.h"

namespace halfwave::testing {
namespace {

constexpr double kLongRun = 4;  // In seconds.

Cost RunOnce(const Workspace& folder, const std::string& command) {
  std::vector<std::string> words;
  std::istringstream stream(command);
  for (std::string word; stream >> word;) words.push_back(word == "halfwave" ? HALFWAVE_PROGRAM : word);
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  // A sweep would reuse its results.
  std::filesystem::remove_all(folder.Path("out"));
  // What the child inherits counts towards its peak of memory.
  malloc_trim(0);
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    if (chdir(folder.Path("").c_str()) == 0 && dup2(creat(".out", 0600), STDOUT_FILENO) >= 0)
      execvp(argv[0], argv.data());
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) < 0 || status != 0)
    throw std::runtime_error("this failed: " + command);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime), wall.count(),
          static_cast<double>(usage.ru_maxrss) / 1024, folder.Read(".out")};
}

}  // namespace

Cost Measure(const Workspace& folder, const std::string& command, int runs) {
  Cost best = RunOnce(folder, command);
  for (int run = 1; run < runs && best.seconds < kLongRun; ++run) {
    const Cost next = RunOnce(folder, command);
    best.seconds = std::min(best.seconds, next.seconds);
    best.wall_seconds = std::min(best.wall_seconds, next.wall_seconds);
  }
  return best;
}

double JsonNumber(const std::string& json, const std::string& key) {
  return std::stod(json.substr(json.find(':', json.find('"' + key + '"')) + 1));
}

double McaRate() {
  static const double rate = [] {
    constexpr int kTrips = 20000;
    const Workspace folder;
    const std::string listing = ReadFile(ProjectFile("traces/fp16_constants/waves.f32.s"), Source::kMaxBytes);
    const size_t first = listing.find('\n', listing.find("BB4:")) + 1;
    const std::string loop = listing.substr(first, listing.rfind('\n', listing.find("s_branch")) + 1 - first);
    folder.Write("loop.s", loop);
    const Cost cost = Measure(
        folder,
        fmt::format("llvm-mca-19 -mtriple=amdgcn -mcpu=gfx1030 -iterations={} -all-views=false loop.s",
                    kTrips));
    return kTrips * static_cast<double>(std::ranges::count(loop, '\n')) / cost.seconds;
  }();
  return rate;
}

}  // namespace halfwave::testing
