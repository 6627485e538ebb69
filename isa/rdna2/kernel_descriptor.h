#pragma once

// The forms in which a kernel's launch settings come, each turned into LLVM's .amdhsa_ directives.

#include <span>

#include "isa/rdna2/program.h"

namespace halfwave::rdna2 {

inline constexpr size_t kDescriptorBytes = 64;
// In a version 2 code object, a header of this size stands before the code.
inline constexpr size_t kKernelHeaderBytes = 256;

// `bytes` is a descriptor or a header, by its size.
void DecodeDescriptor(std::span<const uint8_t> bytes, HsaKernel& kernel);

// A "name = value" line of the .amd_kernel_code_t block, which is the header as text.
void ReadKernelCodeSetting(Scanner& text, HsaKernel& kernel);

// A directive below CLRX's .config. `name` is in lower case, without its dot.
void ReadClrxSetting(std::string_view name, Scanner& text, HsaKernel& kernel);

}  // namespace halfwave::rdna2
