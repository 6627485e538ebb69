#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

namespace halfwave {

template <std::unsigned_integral T = uint32_t>
constexpr T LowBits(unsigned count) {
  return count >= sizeof(T) * 8 ? static_cast<T>(~T{0}) : static_cast<T>((T{1} << count) - 1);
}

template <std::unsigned_integral T>
constexpr T BitField(T value, unsigned first, unsigned count) {
  return static_cast<T>(value >> first) & LowBits<T>(count);
}

// `bits` is 1 to 64.
constexpr int64_t SignExtend(uint64_t value, unsigned bits) {
  return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}

template <std::integral T>
constexpr T CeilDiv(T value, std::type_identity_t<T> divisor) {
  return (value + divisor - 1) / divisor;
}

template <std::integral T>
constexpr T AlignUp(T value, std::type_identity_t<T> alignment) {
  return CeilDiv(value, alignment) * alignment;
}

// The positions of the set bits, lowest first: `for (unsigned lane : SetBits(exec))`.
class SetBits {
 public:
  constexpr explicit SetBits(uint64_t bits) : bits_(bits) {}
  constexpr SetBits begin() const { return *this; }
  static constexpr SetBits end() { return SetBits(0); }
  constexpr unsigned operator*() const { return static_cast<unsigned>(std::countr_zero(bits_)); }
  constexpr void operator++() { bits_ &= bits_ - 1; }
  constexpr bool operator==(const SetBits&) const = default;

 private:
  uint64_t bits_;
};

}  // namespace halfwave
