#include "sim/rdna2/images/layout.h"

#include <numeric>

#include "isa/bits.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint32_t kTileBits = 16;
constexpr uint64_t kTileBytes = 1 << kTileBits;

// Which coordinate gives each address bit of a 256-byte block, from the lowest up, for texels of 1 to 16
// bytes. These are the orders of the modes 64KB_R_X and, for volumes, 64KB_S_X.
constexpr std::array<std::string_view, 5> kThinBlocks = {"xxxxyyyy", "xxxyyyx", "xxyyxy", "xyxxy", "xyxy"};
constexpr std::array<std::string_view, 5> kThickBlocks = {"xxzyzyxz", "xzyzyxz", "xyzyxz", "xzyxz", "zyxz"};

}  // namespace

void ImageLayout::Axis::Append(uint32_t address_bit) {
  const uint32_t count = 1U << tile_bits++;
  for (uint32_t i = 0; i < count; ++i)
    within_tile[count + i] = static_cast<uint16_t>(within_tile[i] | 1U << address_bit);
  tile_mask = LowBits(tile_bits);
  const uint32_t nibble = (tile_bits - 1) / 4;
  for (uint32_t value = 0; value < 16; ++value) {
    for (uint32_t byte = 0; byte < 2; ++byte)
      by_nibble[nibble][byte][value] = static_cast<uint8_t>(within_tile[value << 4 * nibble] >> 8 * byte);
  }
}

ImageLayout::ImageLayout(const Surface& surface) {
  surface.tiling == Tiling::Linear ? LayOutRows(surface) : LayOutTiles(surface);
}

void ImageLayout::LayOutRows(const Surface& surface) {
  block_[0] = kBlockBytes / std::gcd(kBlockBytes, surface.texel_bytes);
  column_bytes_ = surface.texel_bytes;
  for (uint32_t level = 0; level < surface.levels; ++level) {
    const uint32_t pitch =
        level == 0 && surface.pitch != 0 ? surface.pitch : AlignUp(Minified(surface.width, level), block_[0]);
    levels_[level] = {slab_bytes_, pitch * column_bytes_};
    slab_bytes_ += levels_[level].row_bytes * Minified(surface.height, level);
  }
}

void ImageLayout::LayOutTiles(const Surface& surface) {
  const bool thick = surface.tiling == Tiling::Thick;
  auto bit = static_cast<uint32_t>(std::countr_zero(surface.texel_bytes));
  const auto append = [&](char axis) { axes_[static_cast<size_t>(axis - 'x')].Append(bit++); };
  for (const char axis : (thick ? kThickBlocks : kThinBlocks)[bit]) append(axis);
  for (size_t axis = 0; axis < 3; ++axis) block_[axis] = axes_[axis].tile_mask + 1;
  bit += static_cast<uint32_t>(std::countr_zero(surface.samples));
  const std::string_view turns = thick ? "yxz" : "yx";
  for (size_t turn = 0; bit < kTileBits; ++turn) append(turns[turn % turns.size()]);

  column_bytes_ = kTileBytes;
  for (uint32_t level = 0; level < surface.levels; ++level) {
    const uint32_t last_x = Minified(surface.width, level) - 1;
    const uint32_t last_y = Minified(surface.height, level) - 1;
    levels_[level] = {slab_bytes_, ((last_x >> axes_[0].tile_bits) + 1) * kTileBytes};
    // A level ends with its last texel, so that the small ones share a tile.
    const uint64_t used =
        Offset({last_x, last_y, axes_[2].tile_mask, surface.samples - 1, level}) - slab_bytes_ + 1;
    slab_bytes_ += AlignUp<uint64_t>(used, used > kTileBytes ? kTileBytes : kBlockBytes);
  }
  slab_bytes_ = AlignUp(slab_bytes_, std::min(std::bit_ceil(slab_bytes_), kTileBytes));
}

}  // namespace halfwave::rdna2
