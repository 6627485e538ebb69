#pragma once

// Where texels lie. An offset is the sum of one term for each coordinate.

#include "sim/rdna2/images/binding.h"

namespace halfwave::rdna2 {

inline constexpr uint32_t kBlockBytes = 256;
inline constexpr uint32_t kMostLevels = 16;

constexpr uint32_t Minified(uint32_t size, uint32_t level) { return std::max(size >> level, 1U); }

// Each slice, or each slab of thick tiles, holds all its mip levels. So a layout needs no depth.
struct Surface {
  uint32_t texel_bytes = 4;  // A power of two, unless linear.
  uint32_t width = 1;
  uint32_t height = 1;
  uint32_t levels = 1;
  uint32_t samples = 1;
  Tiling tiling = Tiling::Linear;
  uint32_t pitch = 0;  // In texels, for the first level of a linear image. Zero for the usual one.
};

class ImageLayout {
 public:
  struct Axis {
    uint32_t tile_bits = 0;
    uint32_t tile_mask = 0;
    std::array<uint16_t, 256> within_tile{};
    // The same for byte shuffles: by nibble of the coordinate, byte of the offset and value of the nibble.
    alignas(16) std::array<std::array<std::array<uint8_t, 16>, 2>, 2> by_nibble{};

    uint64_t Term(uint32_t at, uint64_t step) const {
      return (at >> tile_bits) * step + within_tile[at & tile_mask];
    }
    // Gives the coordinate's next bit that place in the address.
    void Append(uint32_t address_bit);
  };
  struct Level {
    uint64_t start = 0;
    uint64_t row_bytes = 0;
  };

  explicit ImageLayout(const Surface& surface = {});

  uint64_t X(uint32_t x) const { return axes_[0].Term(x, column_bytes_); }
  // This term includes where the level starts.
  uint64_t Y(uint32_t y, uint32_t level) const {
    return levels_[level].start + axes_[1].Term(y, levels_[level].row_bytes);
  }
  uint64_t Z(uint32_t z) const { return axes_[2].Term(z, slab_bytes_); }
  uint64_t Offset(TexelPosition at) const {
    return X(at.x) + Y(at.y, at.level) + Z(at.z) + uint64_t{at.sample} * kBlockBytes;
  }

  // With padding.
  uint64_t Bytes(uint32_t slices) const { return (((slices - 1) >> axes_[2].tile_bits) + 1) * slab_bytes_; }
  // In pixels.
  const std::array<uint32_t, 3>& block() const { return block_; }

  const Axis& axis(size_t index) const { return axes_[index]; }
  const std::array<Level, kMostLevels>& levels() const { return levels_; }
  uint64_t column_bytes() const { return column_bytes_; }
  uint64_t slab_bytes() const { return slab_bytes_; }

 private:
  void LayOutRows(const Surface& surface);
  void LayOutTiles(const Surface& surface);

  std::array<Axis, 3> axes_;
  std::array<Level, kMostLevels> levels_;
  std::array<uint32_t, 3> block_ = {1, 1, 1};
  uint64_t column_bytes_ = 0;
  uint64_t slab_bytes_ = 0;
};

// The slices of a volume, or the layers of anything else.
constexpr uint32_t Slices(const ImageSpec& spec, uint32_t level = 0) {
  return Minified(spec.size[2], level) * spec.layers;
}
// Both throw InputError if there can be no such image.
TexelFormat TexelFormatOf(const ImageSpec& spec);
ImageLayout LayOut(const ImageSpec& spec);

}  // namespace halfwave::rdna2
