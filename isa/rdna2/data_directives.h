#pragma once

#include "isa/rdna2/program.h"

namespace halfwave::rdna2 {

inline constexpr int64_t kMaxDataBytes = int64_t{64} << 20;

// True for .long, .ascii, .fill and the like. `name` is in lower case.
bool IsDataDirective(std::string_view name);
// Appends the bytes of such a directive.
void ReadData(std::string_view name, Scanner& text, ConstantData& data);
void AppendData(ConstantData& data, uint64_t value, unsigned size, int64_t count = 1);
void AlignData(ConstantData& data, int64_t alignment);

}  // namespace halfwave::rdna2
