#pragma once

// Image (T#) and sampler (S#) descriptors, as instructions see them.

#include "sim/rdna2/images/layout.h"
#include "sim/rdna2/images/texels.h"

namespace halfwave::rdna2 {

// Coordinates that are filtered and have gradients.
constexpr uint32_t AxesOf(Dimension dimension) {
  return dimension == Dimension::Volume                                      ? 3
         : dimension == Dimension::Line || dimension == Dimension::LineArray ? 1
                                                                             : 2;
}
constexpr bool HasSamples(Dimension dimension) { return dimension >= Dimension::Msaa; }
constexpr bool HasLayers(Dimension dimension) {
  return dimension >= Dimension::Cube && dimension != Dimension::Msaa;
}

// A descriptor that no instruction can use.
struct BadDescriptor : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Every texel of a view lies within its region, less than 2 GiB from the base.
struct ImageView {
  // Throws BadDescriptor.
  ImageView(const ImageWords& descriptor, const Memory& memory);

  // If not, loads give zero and stores are dropped.
  bool bound() const { return region != nullptr; }
  // Levels count from the image's first, not the view's. The third axis counts slices or layers.
  uint32_t Size(uint32_t axis, uint32_t level) const {
    return Minified(size[axis], axis < 2 || shrinks_in_depth ? level : 0);
  }

  ImageWords words;
  Address base{};
  const Region* region = nullptr;
  TexelFormat format;
  Swizzle swizzle;
  Dimension dimension = Dimension::Plane;
  std::array<uint32_t, 3> size = {1, 1, 1};
  bool shrinks_in_depth = false;
  uint32_t first_layer = 0;
  uint32_t first_level = 0;
  uint32_t last_level = 0;
  uint32_t samples = 1;
  float min_lod = 0;
  uint32_t border_alpha = 3;  // The channel that gets the alpha of a border colour.
  ImageLayout layout;

 private:
  Surface ReadShape();
  void FindRegion(const Memory& memory);
};

enum class WrapMode : uint8_t {
  Repeat,
  Mirror,
  Clamp,
  MirrorOnce,
  HalfBorder,
  MirrorOnceHalfBorder,
  Border,
  MirrorOnceBorder
};
enum class Reduction : uint8_t { Blend, Min, Max };

struct Sampler {
  // Throws BadDescriptor.
  explicit Sampler(const SamplerWords& words);

  std::array<WrapMode, 3> wrap;
  bool linear_magnification;
  bool linear_minification;
  std::optional<bool> linear_in_depth;  // Otherwise as in x and y.
  SamplerSpec::MipFilter mip_filter;
  uint32_t anisotropy;
  SamplerSpec::Compare compare;
  SamplerSpec::Border border;
  Reduction reduction;
  bool unnormalized;
  bool truncates;  // The nearest texel is chosen before coordinates are rounded.
  bool seamless;
  bool forces_srgb;
  bool skips_srgb;
  float min_lod;
  float max_lod;
  float lod_bias;
};

}  // namespace halfwave::rdna2
