#pragma once

#include <cstdint>

namespace halfwave::rdna2 {

// The `half-constants` pass expects this in each buffer of Metadata::half_constants: from this byte on,
// the buffer's floats again, in order, rounded to the nearest FP16.
inline constexpr uint32_t kHalfConstantsOffset = 1 << 19;

}  // namespace halfwave::rdna2
