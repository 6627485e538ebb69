#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "isa/rdna2/reader.h"

namespace halfwave::rdna2 {

inline Program Read(const std::string& text, const ReadOptions& options = {}) {
  return ReadProgram(std::make_shared<const Source>("test.s", text), options);
}

inline constexpr const char* kLlvmMc = "llvm-mc-19 -triple=amdgcn-amd-amdhsa -mcpu=gfx1030 -filetype=obj ";

// What the s_getpc_b64 sum at `index` leads to, as an offset into the memory image.
inline uint32_t SumTarget(const Program& program, InstructionIndex index) {
  return program.offsets[index + 1] + program.code[index + 1].src(1).literal;
}

template <class T>
T At(const std::vector<uint8_t>& image, uint64_t offset) {
  T value{};
  if (offset + sizeof value <= image.size()) std::memcpy(&value, &image[offset], sizeof value);
  return value;
}

}  // namespace halfwave::rdna2
