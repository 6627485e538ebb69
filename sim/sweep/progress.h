#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>

namespace halfwave {

// A line on standard error with the time left, if that is a terminal. Safe on several threads.
class Progress {
 public:
  explicit Progress(uint64_t total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // Reused points take no time, and so say nothing of the time left.
  enum class Step : uint8_t { Computed, Reused };
  void Advance(Step step);

 private:
  using Clock = std::chrono::steady_clock;

  void Draw(Clock::time_point now);

  const bool shown_;
  const uint64_t total_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  Clock::time_point drawn_;
  uint64_t done_ = 0;
  uint64_t computed_ = 0;
};

}  // namespace halfwave
