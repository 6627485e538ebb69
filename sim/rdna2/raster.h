#pragma once

#include <array>
#include <map>
#include <vector>

#include "isa/bits.h"
#include "sim/launch/launch.h"

namespace halfwave::rdna2 {

// Where the work-items of a pixel shader lie: four to a 2 x 2 quad, and the quads of a wave in a tile. For
// a grid with one axis, and for vertices, the outputs are in the order of the work-items.
class Raster {
 public:
  static constexpr uint32_t kTileWidth = 8;
  static constexpr uint64_t kNowhere = ~uint64_t{0};

  struct Pixel {
    uint32_t x = 0;
    uint32_t y = 0;
  };

  Raster() = default;
  // The outputs are in the order of the work-items, which fill an image of some width.
  explicit Raster(uint64_t items)
      : width_(kListWidth),
        height_(static_cast<uint32_t>(
            std::max<uint64_t>(CeilDiv<uint64_t>(items, 8 * kListWidth) * 8, kListWidth))),
        outputs_(items) {}
  // The outputs are in rows, and a tile is one wave.
  Raster(const Extent& image, uint32_t lanes)
      : width_(image[0]),
        height_(image[1]),
        tile_height_(lanes / kTileWidth),
        outputs_(image.Volume()),
        in_rows_(true) {}

  uint32_t width() const { return width_; }
  uint32_t height() const { return height_; }
  uint64_t outputs() const { return outputs_; }
  // With those that fill up the tiles at the edges.
  uint64_t items() const {
    return in_rows_ ? AlignUp<uint64_t>(width_, kTileWidth) * AlignUp<uint64_t>(height_, tile_height_)
                    : outputs_;
  }

  // Of the first lane of a row, whose lanes cover 8 x 4 pixels.
  Pixel CornerOf(uint64_t item) const {
    const uint64_t tile = item / (kTileWidth * tile_height_);
    const uint64_t across = CeilDiv<uint64_t>(width_, kTileWidth);
    return {static_cast<uint32_t>(tile % across * kTileWidth),
            static_cast<uint32_t>(tile / across * tile_height_ + item / kTileWidth % tile_height_)};
  }
  static constexpr Pixel OfLane(Pixel corner, uint32_t lane) {
    return {corner.x + (lane & 1) + (lane >> 1 & 6), corner.y + (lane >> 1 & 1) + (lane >> 3 & 2)};
  }
  // Flat attributes change from one 8 x 8 block to the next.
  uint32_t BlockOf(uint64_t item) const {
    const Pixel corner = CornerOf(item);
    return corner.x / 8 + corner.y / 8 * CeilDiv(width_, kTileWidth);
  }

  // The position among the outputs of each lane of the row that starts at `item`, or kNowhere.
  std::array<uint64_t, 32> OutputsOf(uint64_t item) const {
    std::array<uint64_t, 32> outputs{};
    const Pixel corner = in_rows_ ? CornerOf(item) : Pixel{};
    if (in_rows_ && corner.x + kTileWidth <= width_ && corner.y + 4 <= height_) {
      const uint64_t first = uint64_t{corner.y} * width_ + corner.x;
#pragma GCC unroll 32
      for (uint32_t lane = 0; lane < outputs.size(); ++lane)
        outputs[lane] = first + uint64_t{OfLane({}, lane).y} * width_ + OfLane({}, lane).x;
      return outputs;
    }
    for (uint32_t lane = 0; lane < outputs.size(); ++lane) {
      const auto [x, y] = OfLane(corner, lane);
      const bool inside = in_rows_ ? x < width_ && y < height_ : item + lane < outputs_;
      outputs[lane] = !inside ? kNowhere : in_rows_ ? uint64_t{y} * width_ + x : item + lane;
    }
    return outputs;
  }

 private:
  static constexpr uint32_t kListWidth = 128;

  uint32_t width_ = 1;
  uint32_t height_ = 1;
  uint32_t tile_height_ = 8;
  uint64_t outputs_ = 0;
  bool in_rows_ = false;
};

// One component of a pixel attribute, as it lies in LDS. With FP16, each dword holds two.
struct Attribute {
  uint32_t p10 = 0;
  uint32_t p20 = 0;
  std::vector<uint32_t> p0 = {0};  // A flat one may have several, which the blocks take in turn.
};
using Attributes = std::map<uint32_t, Attribute>;  // By AttributeSlot.

}  // namespace halfwave::rdna2
