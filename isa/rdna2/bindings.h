#pragma once

#include <set>

#include "isa/rdna2/program.h"

namespace halfwave::rdna2 {

// The descriptor that a shader loads at `offset` from the pointer that arrives in `pointer`.
struct DescriptorSlot {
  Reg pointer;
  uint32_t offset = 0;

  // "s2+16"
  std::string Name() const { return fmt::format("s{}+{}", pointer.index(), offset); }
  auto operator<=>(const DescriptorSlot&) const = default;
};

// What a shader expects of its driver, as far as its scalar code shows.
struct ShaderInputs {
  // By the SGPR that it arrives in: the constant that the code supplies as its upper half, if it does.
  std::map<Reg, std::optional<uint32_t>> pointers;
  std::set<DescriptorSlot> buffers;
};

ShaderInputs FindShaderInputs(const Program& program);

}  // namespace halfwave::rdna2
