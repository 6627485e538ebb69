#include "sim/studies/difference.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

#include "isa/bits.h"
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

OutputDifference Measure(const std::string& name, const Array& baseline, const Array& other) {
  OutputDifference difference{.name = name, .elements = baseline.count()};
  const bool same_type = baseline.type() == other.type();
  double squares = 0;
  for (uint64_t i = 0; i < baseline.count(); ++i) {
    const double want = baseline.Value(i);
    const double got = other.Value(i);
    if (same_type ? baseline.Bits(i) != other.Bits(i) : got != want) ++difference.differing;
    if (!std::isfinite(want) || !std::isfinite(got)) {
      ++difference.non_finite;
      continue;
    }
    const double error = std::abs(got - want);
    squares += error * error;
    difference.max_abs = std::max(difference.max_abs, error);
    if (want != 0) difference.max_rel = std::max(difference.max_rel, error / std::abs(want));
  }
  difference.rms = std::sqrt(
      squares / static_cast<double>(std::max<uint64_t>(baseline.count() - difference.non_finite, 1)));
  return difference;
}

template <class Word>
bool HasFullExponent(std::span<const uint8_t> bytes, Word exponent) {
  for (size_t at = 0; at < bytes.size(); at += sizeof(Word)) {
    Word word = 0;
    std::memcpy(&word, &bytes[at], sizeof(Word));
    if ((word & exponent) == exponent) return true;
  }
  return false;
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

std::vector<OutputDifference> Differences(const Outputs& baseline, const Outputs& other) {
  std::set<std::string> written;
  for (const Outputs* outputs : {&baseline, &other}) {
    for (const auto& [name, output] : *outputs) {
      if (output.written) written.insert(name);
    }
  }
  std::vector<OutputDifference> differences;
  for (const std::string& name : written) {
    const auto a = baseline.find(name);
    const auto b = other.find(name);
    const bool comparable =
        a != baseline.end() && b != other.end() && a->second.contents.count() == b->second.contents.count();
    differences.push_back(comparable ? Measure(name, a->second.contents, b->second.contents)
                                     : OutputDifference{name, false});
  }
  return differences;
}

bool AllFinite(const Outputs& outputs) {
  for (const auto& [name, output] : outputs) {
    if (!output.written || !IsFloat(output.contents.type())) continue;
    const std::span<const uint8_t> bytes = output.contents.bytes();
    const DataType type = output.contents.type();
    if (type == DataType::F16   ? HasFullExponent<uint16_t>(bytes, 0x7c00)
        : type == DataType::F32 ? HasFullExponent<uint32_t>(bytes, 0x7f800000)
                                : HasFullExponent<uint64_t>(bytes, uint64_t{0x7ff} << 52))
      return false;
  }
  return true;
}

}  // namespace halfwave
