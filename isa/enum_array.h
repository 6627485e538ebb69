#pragma once

#include <array>
#include <cstddef>

namespace halfwave {

// An array indexed by an enum whose last member is `Count`.
template <class Enum, class T>
struct EnumArray {
  static constexpr size_t kSize = static_cast<size_t>(Enum::Count);
  std::array<T, kSize> items{};

  constexpr T& operator[](Enum key) { return items[static_cast<size_t>(key)]; }
  constexpr const T& operator[](Enum key) const { return items[static_cast<size_t>(key)]; }
  constexpr auto begin() { return items.begin(); }
  constexpr auto end() { return items.end(); }
  constexpr auto begin() const { return items.begin(); }
  constexpr auto end() const { return items.end(); }
  friend constexpr bool operator==(const EnumArray& a, const EnumArray& b) { return a.items == b.items; }
};

template <class Enum>
inline constexpr auto kAll = [] {
  std::array<Enum, static_cast<size_t>(Enum::Count)> all{};
  for (size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Enum>(i);
  return all;
}();

}  // namespace halfwave
