#include "sim/studies/difference.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

namespace halfwave {
namespace {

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
