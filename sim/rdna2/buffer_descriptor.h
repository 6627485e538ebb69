#pragma once

#include <array>

#include "isa/bits.h"
#include "models/address.h"

namespace halfwave::rdna2 {

// The four dwords of a buffer resource (V#).
struct BufferDescriptor {
  enum class Check : uint8_t { IndexAndOffset, Index, Nothing, Offset };

  std::array<uint32_t, 4> words{};

  // Bytes with no structure, as drivers bind uniform and storage buffers: 32-bit floats, xyzw.
  static BufferDescriptor Raw(Address base, uint32_t bytes) {
    return {{Low(base), High(base), bytes, 0x31016fac}};
  }
  // Scratch, where the dwords of a wave's lanes are interleaved.
  static BufferDescriptor Swizzled(Address base, uint32_t lanes) {
    return {{Low(base), High(base) | 1U << 31, ~0U, 0x31816fac | (lanes == 64 ? 3U : 2U) << 21}};
  }

  Address base() const { return Address{uint64_t{words[1] & 0xffff} << 32 | words[0]}; }
  uint32_t stride() const { return BitField(words[1], 16, 14); }
  bool swizzled() const { return words[1] >> 31 != 0; }
  uint32_t records() const { return words[2]; }
  uint32_t selects() const { return BitField(words[3], 0, 12); }
  uint32_t format() const { return BitField(words[3], 12, 7); }
  uint32_t index_stride() const { return 8U << BitField(words[3], 21, 2); }
  bool adds_lane() const { return BitField(words[3], 23, 1) != 0; }
  Check check() const { return static_cast<Check>(BitField(words[3], 28, 2)); }

 private:
  static uint32_t Low(Address base) { return static_cast<uint32_t>(Bits(base)); }
  static uint32_t High(Address base) { return static_cast<uint32_t>(Bits(base) >> 32) & 0xffff; }
};

}  // namespace halfwave::rdna2
