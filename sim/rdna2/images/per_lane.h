#pragma once

// Rows of lanes, for the code that makes and checks images.

#include <algorithm>
#include <array>
#include <bit>

#include "sim/lanes/job.h"

namespace halfwave::rdna2 {

template <class T>
using PerLane = std::array<T, kRowLanes>;
using LaneWords = PerLane<uint32_t>;
using LaneFloats = PerLane<float>;

template <class Function>
[[gnu::always_inline]] inline auto EachLane(Function function) {
  PerLane<decltype(function(0U))> result;
#pragma GCC ivdep
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) result[lane] = function(lane);
  return result;
}

constexpr float AsFloat(uint32_t bits) { return std::bit_cast<float>(bits); }
constexpr uint32_t AsBits(float value) { return std::bit_cast<uint32_t>(value); }

// A NaN gives `least`.
template <class T>
constexpr T Limited(T value, T least, T most) {
  const T above = value > least ? value : least;
  return above < most ? above : most;
}

// For values that fit.
constexpr int32_t FloorToInteger(float value) {
  const auto truncated = static_cast<int32_t>(value);
  return truncated - (static_cast<float>(truncated) > value ? 1 : 0);
}

}  // namespace halfwave::rdna2
