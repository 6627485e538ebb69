#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace halfwave {

enum class DataType : uint8_t { U8, I8, U16, I16, U32, I32, U64, I64, F16, F32, F64, Count };

std::string_view NameOf(DataType type);
std::optional<DataType> FindDataType(std::string_view name);
unsigned SizeOf(DataType type);
constexpr bool IsFloat(DataType type) { return type >= DataType::F16; }
constexpr bool IsSigned(DataType type) { return IsFloat(type) || static_cast<unsigned>(type) % 2 == 1; }

// An element as its bits, and back. Floats round to nearest; an integer must fit.
uint64_t ToBits(double value, DataType type);
double FromBits(uint64_t bits, DataType type);

// A buffer's contents. It starts as zeros, which take no memory until they are touched.
class Array {
 public:
  static constexpr uint64_t kMaxBytes = uint64_t{16} << 30;

  Array() = default;
  Array(DataType type, uint64_t count);

  DataType type() const { return type_; }
  uint64_t count() const { return count_; }
  std::span<uint8_t> bytes() { return {data_.get(), count_ * SizeOf(type_)}; }
  std::span<const uint8_t> bytes() const { return {data_.get(), count_ * SizeOf(type_)}; }
  template <class T>
  std::span<T> As() {
    return {reinterpret_cast<T*>(data_.get()), bytes().size() / sizeof(T)};
  }

  uint64_t Bits(uint64_t index) const;
  void SetBits(uint64_t index, uint64_t bits);
  double Value(uint64_t index) const { return FromBits(Bits(index), type_); }
  // `threads` may be zero for all cores.
  void Fill(uint64_t bits, unsigned threads);
  Array Clone(unsigned threads = 1) const;

  // Empty for a flat array.
  std::vector<uint64_t> shape;

 private:
  struct Free {
    void* allocation;
    void operator()(uint8_t* /*aligned*/) const { std::free(allocation); }
  };

  DataType type_ = DataType::U8;
  uint64_t count_ = 0;
  std::unique_ptr<uint8_t, Free> data_;
};

}  // namespace halfwave
