#pragma once

#include "sim/api/halfwave.h"
#include "sim/launch/launch.h"

namespace halfwave {

struct OptionRange {
  uint64_t least;
  uint64_t most;
};
inline constexpr OptionRange kLdsRange = {0, 65536};
inline constexpr OptionRange kInstructionsRange = {1, uint64_t{1} << 40};
inline constexpr OptionRange kSampleAboveRange = {1, uint64_t{1} << 60};
inline constexpr OptionRange kThreadsRange = {1, 1024};
inline constexpr uint32_t kMostTimelineEvents = 1'000'000;

// Refuses an option that is out of its range.
void ApplyOptions(const Options& options, Launch& launch);

}  // namespace halfwave
