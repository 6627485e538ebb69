#include "sim/sweep/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <string>

namespace halfwave {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";
constexpr uint64_t kBarWidth = 24;

}  // namespace

Progress::Progress(uint64_t total) : shown_(isatty(STDERR_FILENO) != 0 && total != 0), total_(total) {
  if (shown_) Draw(start_);
}

Progress::~Progress() {
  if (shown_) std::fputs(kClearLine, stderr);
}

void Progress::Advance(Step step) {
  if (!shown_) return;
  const std::lock_guard lock(mutex_);
  ++done_;
  if (step == Step::Computed) ++computed_;
  const Clock::time_point now = Clock::now();
  if (now - drawn_ >= std::chrono::milliseconds(100) || done_ == total_) Draw(now);
}

void Progress::Draw(Clock::time_point now) {
  drawn_ = now;
  std::string line = fmt::format("{}[{:{}}] {} of {} points", kClearLine,
                                 std::string(kBarWidth * done_ / total_, '#'), kBarWidth, done_, total_);
  if (computed_ != 0) {
    const double each = std::chrono::duration<double>(now - start_).count() / static_cast<double>(computed_);
    const auto left = static_cast<uint64_t>(each * static_cast<double>(total_ - done_));
    line += fmt::format(", {}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
  }
  std::fputs(line.c_str(), stderr);
}

}  // namespace halfwave
