#pragma once

// The choices that make a shader, and the dispatch that follows from them.

#include "sim/blit/task.h"

namespace halfwave::blit {

enum class Stage : uint8_t { Compute, Pixel };
// What registers hold: 32-bit values; 16-bit values, averaged in FP32; or 16-bit values, averaged in FP16.
enum class Data : uint8_t { Wide, D16, Fp16 };

struct Shape {
  Stage stage = Stage::Compute;
  Coordinates lane = {1, 1, 1};  // Its block of pixels. Each side is a power of two.
  Coordinates group = {8, 8, 1};
  uint32_t wave = 64;
  bool clauses = true;  // If not, each texel is loaded, awaited and stored in turn.
  Data data = Data::Wide;
  bool a16 = false;
  bool off_blocks = false;  // The dispatch does not start on a block's corner.

  // "cs-2x2-8x8-w64-clause-d16-a16"
  std::string Name() const;
};

// Those read or those written, whichever are more.
inline uint32_t BytesOfLane(const Task& task, const Coordinates& lane) {
  return static_cast<uint32_t>(Extent{lane}.Volume()) * task.BytesOfPixel();
}

struct Dispatch {
  Dispatch(const Task& task, const Shape& shape);

  std::array<int32_t, 3> origin{};  // The first pixel of the first lane, at or before the rectangle's.
  Coordinates lanes{};              // For a pixel shader that copies samples, z counts those.
};

// Of the target's 256-byte blocks.
struct BlockWrites {
  uint64_t partial =
      0;  // Times that a work-group stores only part of one, as it must at the rectangle's edge.
  uint64_t shared = 0;  // Those that more than one work-group stores to.
};
BlockWrites CountBlockWrites(const Task& task, const Shape& shape);
// Those that the rectangle touches, in one sample of an image.
uint64_t BlocksUnder(const rdna2::ImageSpec& image, const Coordinates& offset, const Coordinates& size);

inline constexpr uint32_t kLeastLaneBytes = 4;
inline constexpr uint32_t kMostLaneBytes = 32;

// The blocks of pixels worth trying, smallest first. There is always one.
std::vector<Coordinates> LaneBlocks(const Task& task);
// Work-groups that store whole blocks, with the one that is fitted to the rectangle first.
std::vector<Coordinates> WorkGroups(const Task& task, const Coordinates& lane);

}  // namespace halfwave::blit
