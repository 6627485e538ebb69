#include "sim/rdna2/images/detail.h"

#include <cmath>

#include "sim/rdna2/images/cube.h"

namespace halfwave::rdna2 {
namespace {

using Gradients = std::array<std::array<LaneFloats, 3>, 2>;

// Good to 1e-5, where a level has eight bits of fraction. Unlike the host's it is the same everywhere.
float RoughLog2(float value) {
  constexpr int32_t kRootHalf = 0x3f3504f3;
  const int32_t bits = std::bit_cast<int32_t>(Limited(value, 0x1p-126F, 0x1p126F)) - kRootHalf;
  const auto factor = std::bit_cast<float>((bits & 0x7fffff) + kRootHalf);
  const float t = (factor - 1) / (factor + 1);
  return static_cast<float>(bits >> 23) + t * (2.88539008F + t * t * (0.96179669F + t * t * 0.57707802F));
}

// Where `lane` points to on the plane of the face that `lead` is on.
std::array<float, 2> OnFaceOf(const SampleAddress& address, uint32_t lead, uint32_t lane) {
  const Vector3 point = {2 * address.at[0][lane] - 1, 2 * address.at[1][lane] - 1, 1};
  const Vector3 seen =
      SeenFrom(address.layer[lead] % kCubeFaces, DirectionOf(address.layer[lane] % kCubeFaces, point));
  const float depth = 2 * std::max(seen[2], 0x1p-8F);
  return {seen[0] / depth + 0.5F, seen[1] / depth + 0.5F};
}

// A quad shares the differences from its first lane to the next two, whether or not those lanes are on.
Gradients QuadDifferences(const SampleAddress& address, const ImageView& image) {
  Gradients gradients{};
  const uint32_t axes = AxesOf(image.dimension);
  for (uint32_t lead = 0; lead < kRowLanes; lead += 4) {
    for (uint32_t side = 0; side < 2; ++side) {
      const uint32_t lane = lead + 1 + side;
      const bool crosses = image.dimension == Dimension::Cube && address.layer[lane] != address.layer[lead];
      for (uint32_t axis = 0; axis < axes; ++axis) {
        const float other = crosses ? OnFaceOf(address, lead, lane)[axis] : address.at[axis][lane];
        std::fill_n(&gradients[side][axis][lead], 4, other - address.at[axis][lead]);
      }
    }
  }
  return gradients;
}

// In texels of the view's first level.
LaneFloats SquaredLengths(const std::array<LaneFloats, 3>& gradient, const SampleAddress& address,
                          const ImageView& image) {
  LaneFloats sum{};
  for (uint32_t axis = 0; axis < AxesOf(image.dimension); ++axis) {
    const auto size = static_cast<float>(address.unnormalized ? 1 : image.Size(axis, image.first_level));
    sum = EachLane([&](uint32_t lane) {
      return sum[lane] + (gradient[axis][lane] * size) * (gradient[axis][lane] * size);
    });
  }
  return sum;
}

LaneFloats FromGradients(const Gradients& gradients, const SampleAddress& address, const ImageView& image,
                         const Sampler& sampler, std::optional<Detail::Stretch>& stretch) {
  const LaneFloats across = SquaredLengths(gradients[0], address, image);
  const LaneFloats down = SquaredLengths(gradients[1], address, image);
  LaneFloats longer = EachLane([&](uint32_t lane) { return std::max(across[lane], down[lane]); });
  if (sampler.anisotropy > 1) {
    const auto most = static_cast<float>(sampler.anisotropy);
    stretch.emplace();
    for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
      // A footprint is never thinner than a texel.
      const float shorter = std::max(std::min(across[lane], down[lane]), 1.0F);
      const float ratio = Limited(std::sqrt(longer[lane] / shorter), 1.0F, most);
      // Rounding must not make a square footprint take two probes.
      stretch->probes[lane] = -FloorToInteger(0x1p-8F - ratio);
      longer[lane] /= ratio * ratio;
      for (size_t axis = 0; axis < 3; ++axis)
        stretch->along[axis][lane] = gradients[across[lane] > down[lane] ? 0 : 1][axis][lane];
    }
  }
  return EachLane([&](uint32_t lane) { return RoughLog2(longer[lane]) / 2; });
}

}  // namespace

Detail::Detail(const SampleAddress& address, const ImageView& image, const Sampler& sampler) {
  using Lod = SampleAddress::Lod;
  const LaneFloats unbiased =
      address.source == Lod::Given ? LaneFloats{}
      : address.source == Lod::FromGradients
          ? FromGradients(address.gradients, address, image, sampler, stretch)
          : FromGradients(QuadDifferences(address, image), address, image, sampler, stretch);
  const auto fixed = [](float lod) {
    return static_cast<float>(FloorToInteger(Limited(lod, -128.0F, 128.0F) * 256 + 0.5F)) / 256;
  };
  raw = EachLane([&](uint32_t lane) { return fixed(unbiased[lane] + address.lod[lane] + sampler.lod_bias); });
  clamped = raw;
  if (const auto& least = address.least_lod)
    clamped = EachLane([&](uint32_t lane) { return std::max(raw[lane], fixed((*least)[lane])); });
  clamped = EachLane([&](uint32_t lane) { return Limited(clamped[lane], sampler.min_lod, sampler.max_lod); });

  const bool mipmapped = sampler.mip_filter != SamplerSpec::MipFilter::None;
  const auto last = static_cast<float>(mipmapped ? image.last_level - image.first_level : 0);
  const float first = std::max(image.min_lod - static_cast<float>(image.first_level), 0.0F);
  level = EachLane([&](uint32_t lane) { return Limited(clamped[lane], first, last); });
  if (sampler.mip_filter == SamplerSpec::MipFilter::Nearest)
    level = EachLane([&](uint32_t lane) { return static_cast<float>(-FloorToInteger(0.5F - level[lane])); });
}

}  // namespace halfwave::rdna2
