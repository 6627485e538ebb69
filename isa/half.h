#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace halfwave {

// Numbered as in the RDNA2 mode register.
enum class Rounding : uint8_t { NearestEven, Up, Down, TowardZero };

// Exact. A NaN keeps its payload and comes out quiet.
constexpr float HalfToFloat(uint16_t half) {
  const uint32_t sign = (half & 0x8000U) << 16;
  const uint32_t magnitude = half & 0x7fffU;
  if (magnitude >= 0x7c00) {
    return std::bit_cast<float>(sign | 0x7f800000 | magnitude << 13 | (magnitude > 0x7c00 ? 0x400000U : 0U));
  }
  if (magnitude >= 0x400) return std::bit_cast<float>(sign | ((magnitude << 13) + (112U << 23)));
  return std::bit_cast<float>(sign | std::bit_cast<uint32_t>(static_cast<float>(magnitude) * 0x1p-24F));
}

// Rounds once, whatever the host's rounding mode.
constexpr uint16_t ToHalf(double value, Rounding rounding = Rounding::NearestEven) {
  const auto bits = std::bit_cast<uint64_t>(value);
  const bool negative = bits >> 63 != 0;
  const uint32_t sign = negative ? 0x8000 : 0;
  const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023;
  uint64_t significand = bits & ((uint64_t{1} << 52) - 1);
  if (exponent == 1024) {
    return static_cast<uint16_t>(sign | 0x7c00 | (significand != 0 ? 0x200 | significand >> 42 : 0));
  }
  const bool away = rounding == (negative ? Rounding::Down : Rounding::Up);
  const bool nearest = rounding == Rounding::NearestEven;
  if (exponent > 15) return static_cast<uint16_t>(sign | (away || nearest ? 0x7c00 : 0x7bff));
  if (exponent != -1023) significand |= uint64_t{1} << 52;
  const int dropped = std::min(42 + std::max(-14 - exponent, 0), 54);
  const uint64_t kept = significand >> dropped;
  const uint64_t rest = significand - (kept << dropped);
  const bool up = nearest ? rest + (kept & 1) > uint64_t{1} << (dropped - 1) : away && rest != 0;
  // The hidden bit of `kept` adds one to the exponent, and rounding up may carry into it.
  const auto biased = static_cast<uint64_t>(std::max(exponent + 14, 0));
  return static_cast<uint16_t>(sign | ((biased << 10) + kept + (up ? 1 : 0)));
}

}  // namespace halfwave
