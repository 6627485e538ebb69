#pragma once

// Converting a row of texels between memory's formats and the 32-bit values of registers.

#include <cstring>

#include "isa/bits.h"
#include "isa/rdna2/buffer_format.h"
#include "sim/rdna2/images/per_lane.h"

namespace halfwave::rdna2 {

// Red, green, blue and alpha: floats or integers, as the format has it.
using Texels = std::array<LaneWords, 4>;

// Texels as memory has them. The dwords are spaced like registers, so the transfer kernels can move them.
class PackedTexels {
 public:
  // The format's dwords start as zeros.
  explicit PackedTexels(const TexelFormat& format) {
    for (uint32_t index = 0; index < CeilDiv(format.bytes, 4); ++index)
      std::memcpy(Dword(index), kZeros.data(), sizeof kZeros);
  }

  uint32_t* Dword(uint32_t index) { return &words_[size_t{index} * kRegisterWords]; }
  const uint32_t* Dword(uint32_t index) const { return &words_[size_t{index} * kRegisterWords]; }

 private:
  static constexpr LaneWords kZeros{};

  alignas(64) std::array<uint32_t, 3 * kRegisterWords + kRowLanes> words_;
};

// A descriptor's dst_sel fields: where each of the shader's four components comes from.
struct Swizzle {
  static constexpr uint32_t kZero = 0;
  static constexpr uint32_t kOne = 1;
  static constexpr uint32_t kRed = 4;

  uint32_t fields = 0;

  // The format's components in order, then zeros, with `missing_alpha` last.
  static constexpr Swizzle Identity(uint32_t components, uint32_t missing_alpha) {
    constexpr uint32_t kRgba = 0xfac;
    return {(kRgba & LowBits(3 * components)) | (components < 4 ? missing_alpha << 9 : 0)};
  }
  constexpr uint32_t operator[](uint32_t component) const { return BitField(fields, 3 * component, 3); }
};

constexpr uint32_t OneIn(const TexelFormat& format) { return format.IsInteger() ? 1 : AsBits(1); }

// A channel that the format lacks is zero, or one for alpha.
LaneWords Unpack(const TexelFormat& format, const PackedTexels& packed, uint32_t channel);
// Values saturate. Normalised numbers round to nearest, and floats toward zero. `packed` starts as zeros.
void Pack(const TexelFormat& format, const Texels& texels, PackedTexels& packed);

// D16: to and from the low 16 bits.
LaneWords Narrowed(const TexelFormat& format, const LaneWords& values);
LaneWords Widened(const TexelFormat& format, const LaneWords& halves);

}  // namespace halfwave::rdna2
