#pragma once

#include <map>

#include "isa/rdna2/listing.h"

namespace halfwave::rdna2 {

using HsaKernels = std::map<std::string, HsaKernel, std::less<>>;

// Reads LLVM's YAML, which starts after line `start`. HSA's arguments and work-group limits go to `kernels`,
// and PAL's wave, LDS and scratch sizes to the shaders of the listing.
void ReadMetadataBlock(const Source& source, LineNumber start, std::string_view yaml, HsaKernels& kernels,
                       Listing& listing);

}  // namespace halfwave::rdna2
