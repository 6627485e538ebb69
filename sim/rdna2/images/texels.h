#pragma once

// Converting a row of texels between memory's formats and the 32-bit values of registers.

#include "isa/bits.h"
#include "isa/rdna2/buffer_format.h"
#include "sim/rdna2/images/per_lane.h"

namespace halfwave::rdna2 {

// Red, green, blue and alpha: floats or integers, as the format has it.
using Texels = std::array<LaneWords, 4>;

// Texels as memory has them. The dwords are spaced like registers, so the transfer kernels can move them.
class PackedTexels {
 public:
  uint32_t* Dword(uint32_t index) { return &words_[size_t{index} * kRegisterWords]; }
  const uint32_t* Dword(uint32_t index) const { return &words_[size_t{index} * kRegisterWords]; }

 private:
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

// Where a channel lies in its texel. None crosses a dword.
struct ChannelPlace {
  ChannelPlace(NumberKind number_kind, uint32_t field_bits, uint32_t first_bit)
      : kind(number_kind), bits(field_bits), shift(first_bit % 32), dword(first_bit / 32) {}
  ChannelPlace(const TexelFormat& format, uint32_t channel)
      : ChannelPlace(format.kind == NumberKind::Srgb && channel == 3 ? NumberKind::Unorm : format.kind,
                     format.bits[channel],
                     // The product's highest byte is the sum of the bytes before the channel's.
                     (std::bit_cast<uint32_t>(format.bits) & LowBits(8 * channel)) * 0x01010101 >> 24) {}

  NumberKind kind;
  uint32_t bits;
  uint32_t shift;
  uint32_t dword;
};

// The linear value of each 8-bit sRGB code, and of the point halfway to the next.
struct SrgbTable {
  std::array<float, 256> values;
  std::array<float, 255> bounds;
};
const SrgbTable& Srgb();

// A channel that the format lacks is zero, or one for alpha.
LaneWords Unpack(const TexelFormat& format, const PackedTexels& packed, uint32_t channel);
// Values saturate. Normalised numbers round to nearest, and floats toward zero.
void Pack(const TexelFormat& format, const Texels& texels, PackedTexels& packed);

enum class Packing : uint8_t { Dwords, Halves, HighHalf };

struct DataRegisters {
  struct Place {
    size_t word = 0;  // From the row of the first register.
    uint32_t shift = 0;
  };

  uint32_t components = 0;  // One bit for each of x, y, z and w. Those that are set follow each other.
  Packing packing = Packing::Dwords;

  Place PlaceOf(uint32_t position) const {
    if (packing == Packing::Dwords) return {size_t{position} * kRegisterWords};
    return {size_t{position / 2} * kRegisterWords,
            packing == Packing::HighHalf || position % 2 == 1 ? 16U : 0U};
  }
};

// Texels on their way to or from one row of the data registers.
struct RegisterTransfer {
  // These set the lanes of `exec`. The other half of a D16 register keeps its value.
  void Write(const Texels& texels) const;
  // Lanes that are not `inside` get zero, unless the swizzle asks for one.
  void Write(const PackedTexels& packed, uint32_t inside) const;
  // Channels that the registers do not supply become zero.
  void Read(PackedTexels& packed) const;

  const TexelFormat& format;
  Swizzle swizzle;
  DataRegisters registers;
  uint32_t exec = 0;
  uint32_t* result = nullptr;
  const uint32_t* data = nullptr;
};

}  // namespace halfwave::rdna2
