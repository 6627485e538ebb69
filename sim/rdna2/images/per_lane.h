#pragma once

// Image instructions work a row at a time, in loops that the compiler can vectorise.

#include <algorithm>
#include <array>
#include <bit>

#include "sim/lanes/job.h"

// Builds a function also for wider vectors, which give the same bits. The loader chooses before the
// sanitizers are ready.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
#define HALFWAVE_WIDE_VECTORS [[gnu::target_clones("avx512f", "avx2", "default")]]
#else
#define HALFWAVE_WIDE_VECTORS
#endif

namespace halfwave::rdna2 {

template <class T>
using PerLane = std::array<T, kRowLanes>;
using LaneWords = PerLane<uint32_t>;
using LaneFloats = PerLane<float>;
using LaneIntegers = PerLane<int32_t>;

template <class Function>
[[gnu::always_inline]] inline auto EachLane(Function function) {
  PerLane<decltype(function(0U))> result;
#pragma GCC ivdep
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) result[lane] = function(lane);
  return result;
}

template <class T>
PerLane<T> AllLanes(T value) {
  return EachLane([=](uint32_t) { return value; });
}

inline constexpr LaneWords kLaneBit = [] {
  LaneWords bits{};
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) bits[lane] = 1U << lane;
  return bits;
}();

// One bit for each lane that passes.
template <class Test>
[[gnu::always_inline]] inline uint32_t LanesWhere(Test test) {
  uint32_t mask = 0;
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) mask |= kLaneBit[lane] & (test(lane) ? ~0U : 0U);
  return mask;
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
