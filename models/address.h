#pragma once

#include <cstdint>

namespace halfwave {

// A byte address on the simulated GPU.
enum class Address : uint64_t {};

constexpr uint64_t Bits(Address address) { return static_cast<uint64_t>(address); }
constexpr Address operator+(Address address, uint64_t bytes) { return Address{Bits(address) + bytes}; }
constexpr uint64_t operator-(Address a, Address b) { return Bits(a) - Bits(b); }

}  // namespace halfwave
