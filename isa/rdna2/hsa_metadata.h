#pragma once

#include <map>

#include "isa/rdna2/program.h"

namespace halfwave::rdna2 {

// Adds the arguments and work-group limits in LLVM's YAML, which starts after line `start`, to the kernels it
// names.
void ReadHsaMetadata(const Source& source, LineNumber start, const std::string& yaml,
                     std::map<std::string, HsaKernel, std::less<>>& kernels);

}  // namespace halfwave::rdna2
