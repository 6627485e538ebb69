#pragma once

#include <compare>
#include <cstdint>

namespace halfwave {

// A span of shader clocks, or a time counted from the start of a launch.
struct Cycles {
  uint64_t count = 0;

  constexpr auto operator<=>(const Cycles&) const = default;
  constexpr Cycles& operator+=(Cycles other) {
    count += other.count;
    return *this;
  }
  friend constexpr Cycles operator+(Cycles a, Cycles b) { return {a.count + b.count}; }
  friend constexpr Cycles operator-(Cycles a, Cycles b) { return {a.count - b.count}; }
  friend constexpr Cycles operator*(Cycles a, uint64_t times) { return {a.count * times}; }
  constexpr double AsDouble() const { return static_cast<double>(count); }
};

inline constexpr Cycles kNever{~uint64_t{0} >> 2};

}  // namespace halfwave
