#pragma once

// IEEE 754 formats and the MODE register, as the references see them. MPFR does all the rounding.

#include <mpfr.h>

#include <cstdint>
#include <functional>

namespace halfwave::conformance {

struct FloatFormat {
  unsigned bits;
  unsigned fraction_bits;

  bool operator==(const FloatFormat&) const = default;
  int Bias() const { return (1 << (bits - fraction_bits - 2)) - 1; }
  uint64_t Sign() const { return uint64_t{1} << (bits - 1); }
  uint64_t LeastNormal() const { return uint64_t{1} << fraction_bits; }
  uint64_t Infinity() const { return Sign() - LeastNormal(); }
  uint64_t QuietBit() const { return LeastNormal() >> 1; }
  uint64_t DefaultNan() const { return Sign() | Infinity() | QuietBit(); }
  uint64_t Magnitude(uint64_t x) const { return x & (Sign() - 1); }
  // As stored, with its bias.
  int Exponent(uint64_t x) const { return static_cast<int>(Magnitude(x) >> fraction_bits); }
  bool IsNan(uint64_t x) const { return Magnitude(x) > Infinity(); }
  bool IsSignalling(uint64_t x) const { return IsNan(x) && (x & QuietBit()) == 0; }
  uint64_t Flushed(uint64_t x) const { return Exponent(x) == 0 ? x & Sign() : x; }

  double Value(uint64_t x) const;
  // The format must hold the value exactly.
  uint64_t Bits(double value) const;
};

inline constexpr FloatFormat kHalf = {16, 10};
inline constexpr FloatFormat kSingle = {32, 23};
inline constexpr FloatFormat kDouble = {64, 52};

constexpr FloatFormat FloatOf(unsigned bits) { return bits == 16 ? kHalf : bits == 32 ? kSingle : kDouble; }

// Section 3.5.
struct Mode {
  static constexpr uint32_t kDenormals = 0xf0;
  static constexpr uint32_t kDx10Clamp = 1 << 8;
  static constexpr uint32_t kIeee = 1 << 9;
  static constexpr uint32_t kHalfOverflow = 1 << 23;

  uint32_t bits = kDenormals | kDx10Clamp | kIeee;

  bool Has(uint32_t flag) const { return (bits & flag) != 0; }
  mpfr_rnd_t Rounding(FloatFormat format) const;
  bool KeepsDenormalInputs(FloatFormat format) const { return Has(format == kSingle ? 0x10 : 0x40); }
  bool KeepsDenormalResults(FloatFormat format) const { return Has(format == kSingle ? 0x20 : 0x80); }
};

// An exact value for MPFR.
class Real {
 public:
  explicit Real(double value, mpfr_prec_t precision = 53);
  ~Real() { mpfr_clear(value_); }
  Real(const Real&) = delete;
  Real& operator=(const Real&) = delete;

  operator mpfr_ptr() { return value_; }

 private:
  mpfr_t value_;
};

// Sets its first argument and returns MPFR's ternary value.
using Calculation = std::function<int(mpfr_ptr, mpfr_rnd_t)>;

// The result rounded once, with denormals and overflow as the mode says.
uint64_t Round(FloatFormat format, Mode mode, mpfr_rnd_t rounding, const Calculation& calculate);
uint64_t Round(FloatFormat format, Mode mode, mpfr_rnd_t rounding, double value);

}  // namespace halfwave::conformance
