#pragma once

#include "sim/launch/geometry.h"
#include "sim/rdna2/images/binding.h"

namespace halfwave::blit {

enum class Operation : uint8_t { Clear, Copy, Resolve };
inline constexpr std::array<std::string_view, 3> kOperationNames = {"clear", "copy", "resolve"};

// An image, and where the rectangle lies in it.
struct Side {
  Coordinates offset{};
  std::optional<Coordinates> image_size;  // By default the image ends with the rectangle.
  rdna2::Tiling tiling = rdna2::Tiling::Thin;
};

struct Request {
  Operation operation = Operation::Copy;
  std::string format = "rgba8";
  Coordinates size = {1, 1, 1};
  uint32_t samples = 1;  // Of the source of a resolve, and else of both images.
  Side target;
  Side source;
  bool flip = false;
  std::optional<std::array<double, 4>> colour;  // Of a clear.
};

// A request that can be met.
struct Task {
  static constexpr uint64_t kMostTexels = uint64_t{1} << 26;
  static constexpr uint64_t kMostBytes = uint64_t{1} << 29;
  // In all slices. A pixel shader's position, a float, tells no more apart.
  static constexpr uint64_t kMostRows = uint64_t{1} << 20;

  // Throws InputError.
  explicit Task(const Request& request);

  bool Reads() const { return operation != Operation::Clear; }
  // A resolve of integers takes sample 0, as in Vulkan.
  bool Averages() const { return operation == Operation::Resolve && !format.IsInteger(); }
  // Of each pixel.
  uint32_t SamplesRead() const { return !Reads() ? 0 : Averages() ? source.samples : target.samples; }
  uint32_t BytesOfPixel() const { return format.bytes * std::max(SamplesRead(), target.samples); }
  uint64_t Pixels() const { return Extent{size}.Volume(); }
  uint64_t BytesMoved() const { return Pixels() * format.bytes * (SamplesRead() + target.samples); }
  bool IsVolume() const { return target.dimension == rdna2::Dimension::Volume; }
  uint32_t End(size_t axis) const { return offset[axis] + size[axis]; }

  // Whether every value of the format survives 16-bit registers.
  bool AllowsD16() const;
  // Whether a mean taken in FP16 stays within a quarter of the format's step.
  bool AllowsFp16() const;

  // "copy of 3840x2160 rgba8, linear to thin"
  std::string Describe() const;

  Operation operation;
  rdna2::NamedFormat format;
  Coordinates size;
  rdna2::ImageSpec target;
  rdna2::ImageSpec source;
  Coordinates offset;
  Coordinates source_offset;
  bool flip;
  std::array<double, 4> colour;
};

// "8x8", or "4x4x4" if the depth is not 1.
std::string SizeText(const Coordinates& size);

}  // namespace halfwave::blit
