#pragma once

#include <cstdint>
#include <string>

namespace halfwave::testing {

// An RDNA2 compute shader of FP16 arithmetic, constant loads, loops, divergent branches and cross-lane
// reads, for one work-group. It reads FP32 constants from the binding s2+0, and 64 bytes a lane from s2+16,
// and writes 64 bytes a lane to s2+32. Odd seeds give wave32.
std::string RandomHalfKernel(uint64_t seed, size_t least_instructions);

}  // namespace halfwave::testing
