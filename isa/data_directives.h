#pragma once

#include <vector>

#include "isa/scanner.h"

namespace halfwave {

// Eight bytes of data that hold the address of a symbol.
struct DataPointer {
  size_t offset = 0;
  std::string symbol;
  int64_t addend = 0;
};

// Data that a listing defines beside its code.
struct ConstantData {
  std::vector<uint8_t> bytes;
  Symbols symbols;
  std::vector<DataPointer> pointers;
  // Where the first variable lies. The kernel may write from there on.
  std::optional<size_t> variables;
};

inline constexpr int64_t kMaxDataBytes = int64_t{64} << 20;

// True for .long, .ascii, .fill and the like. `name` is in lower case.
bool IsDataDirective(std::string_view name);
// Appends the bytes of such a directive.
void ReadData(std::string_view name, Scanner& text, ConstantData& data);
void AppendData(ConstantData& data, uint64_t value, unsigned size, int64_t count = 1);
// What is appended from now on may be written.
void StartVariables(ConstantData& data);
void AlignData(ConstantData& data, int64_t alignment);

}  // namespace halfwave
