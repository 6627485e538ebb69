#include "sim/expectation.h"

#include <algorithm>
#include <cmath>

#include "sim/launch/npy.h"

namespace halfwave {
namespace {

// Places values on a line of unsigned numbers, with neighbouring floats one apart.
uint64_t Rank(uint64_t bits, DataType type) {
  const uint64_t sign = uint64_t{1} << (8 * SizeOf(type) - 1);
  if (!IsSigned(type)) return bits;
  return IsFloat(type) && (bits & sign) != 0 ? (sign - 1) & ~bits : bits ^ sign;
}

bool Matches(uint64_t got_bits, uint64_t want_bits, DataType type, const Expectation& expectation) {
  if (got_bits == want_bits) return true;
  if (expectation.ulp == 0) return false;
  const double got = FromBits(got_bits, type);
  const double want = FromBits(want_bits, type);
  if (!std::isfinite(got) || !std::isfinite(want)) return std::isnan(got) && std::isnan(want);
  if (!expectation.ulp) return std::abs(got - want) <= expectation.abs + expectation.rel * std::abs(want);
  const auto [low, high] = std::minmax({Rank(got_bits, type), Rank(want_bits, type)});
  return high - low <= *expectation.ulp;
}

}  // namespace

CheckRow Check(const Array& got, const Expectation& expectation) {
  const Array want = ReadNpy(expectation.file);
  if (want.bytes().size() != got.bytes().size()) {
    Refuse("{}: it has {} bytes, but '{}' has {}", expectation.file, want.bytes().size(), expectation.buffer,
           got.bytes().size());
  }
  CheckRow check{expectation.buffer, want.count()};
  const unsigned size = SizeOf(want.type());
  for (uint64_t i = 0; i < want.count(); ++i) {
    uint64_t bits = 0;
    std::copy_n(&got.bytes()[i * size], size, reinterpret_cast<uint8_t*>(&bits));
    if (Matches(bits, want.Bits(i), want.type(), expectation) || check.mismatches++ > 0) continue;
    check.first_mismatch = fmt::format("[{}] is {} ({:#x}), not {} ({:#x})", i, FromBits(bits, want.type()),
                                       bits, want.Value(i), want.Bits(i));
  }
  return check;
}

}  // namespace halfwave
