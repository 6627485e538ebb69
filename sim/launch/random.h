#pragma once

#include <cstdint>
#include <string_view>

namespace halfwave {

// Random values addressed by position, so that none depends on the order of asking.
class RandomField {
 public:
  constexpr explicit RandomField(uint64_t seed, std::string_view name = {}) : key_(Mix(seed)) {
    for (const char c : name) key_ = Mix(key_ + static_cast<uint8_t>(c));
  }

  constexpr uint64_t Bits(uint64_t index) const { return Mix(key_ + index * 0x9e3779b97f4a7c15); }
  // From 0 up to but not including 1.
  constexpr double Unit(uint64_t index) const {
    return static_cast<double>(static_cast<int64_t>(Bits(index) >> 11)) * 0x1p-53;
  }
  constexpr double Between(uint64_t index, double least, double most) const {
    return least + (most - least) * Unit(index);
  }

 private:
  // The finaliser of SplitMix64.
  static constexpr uint64_t Mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }

  uint64_t key_;
};

}  // namespace halfwave
