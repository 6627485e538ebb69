#include "sim/launch/array.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "isa/bits.h"
#include "isa/enum_array.h"
#include "isa/error.h"
#include "isa/half.h"
#include "isa/text.h"
#include "sim/host/workers.h"

namespace halfwave {
namespace {

constexpr EnumArray<DataType, std::string_view> kNames = {
    {"u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f16", "f32", "f64"}};
constexpr EnumArray<DataType, uint8_t> kSizes = {{1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8}};

}  // namespace

std::string_view NameOf(DataType type) { return kNames[type]; }
unsigned SizeOf(DataType type) { return kSizes[type]; }

std::optional<DataType> FindDataType(std::string_view name) {
  const auto* found =
      std::ranges::find_if(kAll<DataType>, [&](DataType type) { return SameWord(kNames[type], name); });
  return found == kAll<DataType>.end() ? std::nullopt : std::optional(*found);
}

uint64_t ToBits(double value, DataType type) {
  switch (type) {
    case DataType::F16: return ToHalf(value);
    case DataType::F32: return std::bit_cast<uint32_t>(static_cast<float>(value));
    case DataType::F64: return std::bit_cast<uint64_t>(value);
    default:
      return value < 0 ? static_cast<uint64_t>(static_cast<int64_t>(value)) : static_cast<uint64_t>(value);
  }
}

double FromBits(uint64_t bits, DataType type) {
  switch (type) {
    case DataType::F16: return HalfToFloat(static_cast<uint16_t>(bits));
    case DataType::F32: return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case DataType::F64: return std::bit_cast<double>(bits);
    default:
      return IsSigned(type) ? static_cast<double>(SignExtend(bits, 8 * SizeOf(type)))
                            : static_cast<double>(bits);
  }
}

Array::Array(DataType type, uint64_t count) : type_(type), count_(count) {
  if (count > kMaxBytes / SizeOf(type)) Refuse("a buffer may be {} GiB at most", kMaxBytes >> 30);
  // Rows of lanes then load from whole cache lines.
  constexpr size_t kLine = 64;
  const size_t size = count * SizeOf(type);
  size_t room = size + kLine;
  void* const allocation = std::calloc(room, 1);
  if (allocation == nullptr) throw std::bad_alloc();
  void* first = allocation;
  data_ = {static_cast<uint8_t*>(std::align(kLine, size, first, room)), Free{allocation}};
  // Faulting a large buffer in page by page takes longer than most kernels take to run over it.
  constexpr size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, first, room) != nullptr)
    madvise(first, room / kHugePage * kHugePage, MADV_HUGEPAGE);
}

uint64_t Array::Bits(uint64_t index) const {
  uint64_t bits = 0;
  const uint8_t* at = data_.get() + index * SizeOf(type_);
  // With its size a constant, the common case is one load.
  SizeOf(type_) == 4 ? std::memcpy(&bits, at, 4) : std::memcpy(&bits, at, SizeOf(type_));
  return bits;
}

void Array::SetBits(uint64_t index, uint64_t bits) {
  uint8_t* at = data_.get() + index * SizeOf(type_);
  SizeOf(type_) == 4 ? std::memcpy(at, &bits, 4) : std::memcpy(at, &bits, SizeOf(type_));
}

void Array::Fill(uint64_t bits, unsigned threads) {
  const size_t size = SizeOf(type_);
  WorkInPieces(count_, threads, [&](uint64_t first, uint64_t end) {
    const std::span<uint8_t> piece = bytes().subspan(first * size, (end - first) * size);
    std::memcpy(piece.data(), &bits, std::min(size, piece.size()));
    for (size_t done = size; done < piece.size(); done *= 2)
      std::memcpy(&piece[done], piece.data(), std::min(done, piece.size() - done));
  });
}

Array Array::Clone(unsigned threads) const {
  Array copy(type_, count_);
  const size_t size = SizeOf(type_);
  WorkInPieces(count_, threads, [&](uint64_t first, uint64_t end) {
    std::ranges::copy(bytes().subspan(first * size, (end - first) * size),
                      copy.bytes().data() + first * size);
  });
  copy.shape = shape;
  return copy;
}

}  // namespace halfwave
