#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace halfwave {

// A line on standard error with the time left. Of jobs within jobs, the outermost has it. Safe on several
// threads.
class Progress {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kShortJob{500};

  // Nothing is drawn unless the program calls this, and standard error is a terminal.
  static void Enable();
  // Wipes the line for good.
  static void Stop();

  // `unit` is a plural. Nothing is drawn for the first `quiet`.
  Progress(uint64_t total, std::string_view unit, Clock::duration quiet = kShortJob);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // What is reused or left out takes no time, and so says nothing of the time left.
  enum class Step : uint8_t { Computed, Reused };
  void Advance(Step step = Step::Computed, uint64_t count = 1);

 private:
  void Draw(Clock::time_point now);

  const bool shown_;
  const uint64_t total_;
  const std::string_view unit_;
  const Clock::time_point start_ = Clock::now();
  Clock::time_point due_;
  uint64_t done_ = 0;
  uint64_t computed_ = 0;
};

}  // namespace halfwave
