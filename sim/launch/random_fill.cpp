#include "sim/launch/random_fill.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "isa/half.h"
#include "sim/host/workers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/launch/random_fill.cpp"
#include <hwy/foreach_target.h>
//
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace {

// In blocks of a fixed size, which the compiler vectorises.
template <class Element>
HWY_INLINE void Fill(uint8_t* out, uint64_t first, uint64_t end, auto element) {
  std::array<Element, 64> block;
  for (; first < end; first += block.size()) {
    for (size_t i = 0; i < block.size(); ++i) block[i] = static_cast<Element>(element(first + i));
    std::memcpy(out + first * sizeof(Element), block.data(),
                std::min<uint64_t>(block.size(), end - first) * sizeof(Element));
  }
}

}  // namespace

HWY_FLATTEN void FillRandomPiece(uint8_t* out, DataType type, RandomRange range, uint64_t first,
                                 uint64_t end) {
  const auto real = [&](uint64_t i) { return range.field.Between(i, range.least, range.most) * range.scale; };
  // A double may have rounded the maximum up past the type's.
  const double top = std::min(range.most, std::nextafter(IsSigned(type) ? 0x1p63 : 0x1p64, 0));
  const auto whole = [&](uint64_t i) {
    return std::min(std::floor(range.field.Between(i, range.least, range.most + 1)), top);
  };
  const auto integer = [&](uint64_t i) { return static_cast<int64_t>(whole(i)); };
  switch (type) {
    case DataType::F16: return Fill<uint16_t>(out, first, end, [&](uint64_t i) { return ToHalf(real(i)); });
    case DataType::F32: return Fill<float>(out, first, end, real);
    case DataType::F64: return Fill<double>(out, first, end, real);
    case DataType::U64: return Fill<uint64_t>(out, first, end, whole);
    case DataType::I64: return Fill<int64_t>(out, first, end, integer);
    case DataType::U8:
    case DataType::I8: return Fill<uint8_t>(out, first, end, integer);
    case DataType::U16:
    case DataType::I16: return Fill<uint16_t>(out, first, end, integer);
    default: return Fill<uint32_t>(out, first, end, integer);
  }
}

}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "sim/lanes/targets.h"

namespace halfwave {

void FillRandomly(Array& array, DataType type, const RandomRange& range, unsigned threads) {
  const auto fill = HALFWAVE_ON_TARGET(FillRandomPiece);
  WorkInPieces(array.bytes().size() / SizeOf(type), threads,
               [&](uint64_t first, uint64_t end) { fill(array.bytes().data(), type, range, first, end); });
}
}  // namespace halfwave
#endif
