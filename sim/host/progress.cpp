#include "sim/host/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <mutex>
#include <string>
#include <utility>

namespace halfwave {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";
constexpr uint64_t kBarWidth = 24;
constexpr std::chrono::milliseconds kBetweenDraws{100};

std::atomic<bool> line_is_free = false;
std::mutex line_mutex;
bool line_is_drawn = false;
bool stopped = false;

void Wipe() {
  if (std::exchange(line_is_drawn, false)) std::fputs(kClearLine, stderr);
}

}  // namespace

void Progress::Enable() { line_is_free = isatty(STDERR_FILENO) != 0; }

void Progress::Stop() {
  const std::lock_guard lock(line_mutex);
  stopped = true;
  Wipe();
}

Progress::Progress(uint64_t total, std::string_view unit, Clock::duration quiet)
    : shown_(total != 0 && line_is_free && line_is_free.exchange(false)),
      total_(total),
      unit_(unit),
      due_(start_ + quiet) {
  Advance(Step::Reused, 0);
}

Progress::~Progress() {
  if (!shown_) return;
  const std::lock_guard lock(line_mutex);
  Wipe();
  line_is_free = true;
}

void Progress::Advance(Step step, uint64_t count) {
  if (!shown_) return;
  const std::lock_guard lock(line_mutex);
  done_ = std::min(done_ + count, total_);
  if (step == Step::Computed) computed_ += count;
  const Clock::time_point now = Clock::now();
  if (!stopped && (now >= due_ || (line_is_drawn && done_ == total_))) Draw(now);
}

void Progress::Draw(Clock::time_point now) {
  due_ = now + kBetweenDraws;
  line_is_drawn = true;
  std::string line =
      fmt::format("{}[{:{}}] {} of {} {}", kClearLine, std::string(kBarWidth * done_ / total_, '#'),
                  kBarWidth, done_, total_, unit_);
  if (computed_ != 0) {
    const double each = std::chrono::duration<double>(now - start_).count() / static_cast<double>(computed_);
    const auto left = static_cast<uint64_t>(each * static_cast<double>(total_ - done_));
    line += fmt::format(", {}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
  }
  std::fputs(line.c_str(), stderr);
}

}  // namespace halfwave
