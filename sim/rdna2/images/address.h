#pragma once

// The address registers of an image instruction.

#include "sim/rdna2/images/descriptors.h"
#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {

// What an instruction lacks is zero.
struct TexelAddress {
  explicit TexelAddress(const RowAccess& access);

  std::array<LaneWords, 3> at{};  // The third is the slice or layer.
  LaneWords sample{};
  LaneWords level{};
};

struct SampleAddress {
  enum class Lod : uint8_t { FromQuad, FromGradients, Given };

  SampleAddress(const RowAccess& access, const ImageView& image);

  Lod source;
  bool unnormalized;
  std::array<LaneFloats, 3> at{};  // On a cube, from 0 to 1 within the face.
  LaneWords layer{};               // Within the view. On a cube it includes the face.
  LaneWords offsets{};             // Six bits in each of three bytes.
  std::optional<LaneFloats> reference;
  std::optional<LaneFloats> least_lod;
  LaneFloats lod{};                                      // The level of detail if Given, and else its bias.
  std::array<std::array<LaneFloats, 3>, 2> gradients{};  // By screen axis, then by coordinate.
};

}  // namespace halfwave::rdna2
