#include "sim/rdna2/images/filter.h"

#include "sim/rdna2/images/cube.h"

namespace halfwave::rdna2 {
namespace {

// Which NaN an operation passes on would depend on the order that the compiler gives its operands.
constexpr uint32_t kQuietNan = 0x7fc00000;

TexelFormat AsSampled(TexelFormat format, const Sampler& sampler) {
  if (sampler.forces_srgb && format.kind == NumberKind::Unorm && format.bits[0] == 8)
    format.kind = NumberKind::Srgb;
  if (sampler.skips_srgb && format.kind == NumberKind::Srgb) format.kind = NumberKind::Unorm;
  return format;
}

void Load(const Filter::Job& job, const RowOffsets& offsets, PackedTexels& packed) {
  const uint8_t* memory = job.image.region->At(job.image.base);
  job.image.region->LogRead(job.image.region->base, job.image.region->size);
  const uint32_t bytes = job.image.format.bytes;
  if (bytes >= 4) return job.kernels.load(packed.Dword(0), memory, offsets, ~0U, bytes / 4);
  for (uint32_t lane = 0; lane < kRowLanes; ++lane)
    packed.Dword(0)[lane] = memory[offsets.at[lane]] | uint32_t{memory[offsets.at[lane] + bytes - 1]} << 8;
}

// The bits of a comparison's number say whether it passes for less, equal and greater.
LaneWords Compared(const LaneFloats& references, const LaneWords& depths, const TexelFormat& format,
                   SamplerSpec::Compare compare) {
  const auto passes = [&](uint32_t bits) {
    return (static_cast<uint32_t>(compare) & bits) == bits ? AsBits(1) : 0;
  };
  const bool normalised = format.kind == NumberKind::Unorm;
  return EachLane([&, less = passes(1), equal = passes(2), greater = passes(4),
                   unordered = passes(5)](uint32_t lane) {
    const float reference = normalised ? Limited(references[lane], 0.0F, 1.0F) : references[lane];
    const float depth = AsFloat(depths[lane]);
    return reference < depth ? less : reference == depth ? equal : reference > depth ? greater : unordered;
  });
}

}  // namespace

Filter::Filter(const Job& job)
    : job_(job),
      image_(job.image),
      detail_(job.address, image_, job.sampler),
      format_(AsSampled(image_.format, job.sampler)),
      axes_(AxesOf(image_.dimension)),
      seamless_(image_.dimension == Dimension::Cube && job.sampler.seamless) {
  if (format_.IsInteger()) return;
  const Sampler& sampler = job.sampler;
  const uint32_t minified = LanesWhere([&](uint32_t lane) { return detail_.clamped[lane] > 0; });
  linear_lanes_.fill((sampler.linear_minification ? minified : 0) |
                     (sampler.linear_magnification ? ~minified : 0));
  if (sampler.linear_in_depth) linear_lanes_[2] = *sampler.linear_in_depth ? ~0U : 0;
}

HALFWAVE_WIDE_VECTORS Filter::Cell Filter::Locate(const Point& point, const LaneWords& level, uint32_t lanes,
                                                  std::array<uint32_t, 3> linear_lanes,
                                                  int32_t shift_x) const {
  Cell cell;
  cell.level = level;
  cell.lanes = lanes;
  cell.has_border = false;
  const ImageLayout& layout = image_.layout;
  const bool one_level = LanesWhere([&](uint32_t lane) { return level[lane] != level[0]; }) == 0;
  for (uint32_t axis = 0; axis < axes_; ++axis) {
    const LaneIntegers& size = cell.size[axis] =
        one_level
            ? AllLanes(static_cast<int32_t>(image_.Size(axis, level[0])))
            : EachLane([&](uint32_t lane) { return static_cast<int32_t>(image_.Size(axis, level[lane])); });
    const LaneIntegers offset = EachLane([&](uint32_t lane) {
      return (static_cast<int32_t>(job_.address.offsets[lane] << (26 - 8 * axis)) >> 26) +
             (axis == 0 ? shift_x : 0);
    });
    const WrapMode mode = seamless_ ? WrapMode::Border : job_.sampler.wrap[axis];
    cell.has_border |= mode >= WrapMode::HalfBorder;
    cell.between[axis] = LocateOnAxis({point[axis], size, offset, linear_lanes[axis], mode,
                                       job_.address.unnormalized, job_.sampler.truncates});
    for (uint32_t side = 0; side < 2; ++side) {
      LaneIntegers& texel = cell.between[axis].texel[side];
      // The nearest texel of a cube is always on the face itself.
      for (const unsigned lane : SetBits(seamless_ ? ~linear_lanes[axis] : 0))
        texel[lane] = Limited(texel[lane], 0, size[lane] - 1);
      const LaneWords at = EachLane(
          [&](uint32_t lane) { return static_cast<uint32_t>(Limited(texel[lane], 0, size[lane] - 1)); });
      const auto terms = [](auto term) {
        return EachLane([&](uint32_t lane) { return static_cast<uint32_t>(term(lane)); });
      };
      cell.terms[axis][side] =
          axis == 0   ? terms([&](uint32_t lane) { return layout.X(at[lane]); })
          : axis == 1 ? terms([&](uint32_t lane) { return layout.Y(at[lane], level[lane]); })
                      : terms([&](uint32_t lane) { return layout.Z(image_.first_layer + at[lane]); });
    }
  }
  if (axes_ < 2)
    cell.terms[1][0] = cell.terms[1][1] =
        EachLane([&](uint32_t lane) { return static_cast<uint32_t>(layout.Y(0, level[lane])); });
  if (axes_ < 3) {
    const auto term = [&](uint32_t layer) {
      return static_cast<uint32_t>(layout.Z(image_.first_layer + layer));
    };
    cell.terms[2][0] = image_.size[2] == 1
                           ? AllLanes(term(0))
                           : EachLane([&](uint32_t lane) { return term(job_.address.layer[lane]); });
  }
  return cell;
}

uint32_t Filter::Outside(const Cell& cell, uint32_t axis, uint32_t side) const {
  if (!cell.has_border || axis >= axes_) return 0;
  const LaneIntegers& texel = cell.between[axis].texel[side];
  return LanesWhere([&](uint32_t lane) {
    return static_cast<uint32_t>(texel[lane]) >= static_cast<uint32_t>(cell.size[axis][lane]);
  });
}

// Positions count half texels from the cube's centre, so that a texel past the edge is nearer the next face.
uint32_t Filter::OffsetAcrossEdge(const Cell& cell, uint32_t corner, uint32_t lane) const {
  const int32_t size = cell.size[0][lane];
  const uint32_t layer = job_.address.layer[lane];
  const auto centred = [&](uint32_t axis) {
    return static_cast<float>(2 * cell.between[axis].texel[corner >> axis & 1][lane] + 1 - size);
  };
  const Vector3 direction =
      DirectionOf(layer % kCubeFaces, {centred(0), centred(1), static_cast<float>(size)});
  const uint32_t face = FaceOf(direction);
  const Vector3 point = SeenFrom(face, direction);
  const auto texel = [&](size_t axis) {
    return static_cast<uint32_t>(Limited((static_cast<int32_t>(point[axis]) + size) / 2, 0, size - 1));
  };
  const uint32_t next_layer = std::min(layer - layer % kCubeFaces + face, image_.size[2] - 1);
  return static_cast<uint32_t>(
      image_.layout.Offset({texel(0), texel(1), image_.first_layer + next_layer, 0, cell.level[lane]}));
}

HALFWAVE_WIDE_VECTORS void Filter::Fetch(const Cell& cell, uint32_t corner, Texels& texels) const {
  const std::array<uint32_t, 3> sides = {corner & 1, corner >> 1 & 1, corner >> 2};
  RowOffsets offsets = {EachLane([&](uint32_t lane) {
    return cell.terms[0][sides[0]][lane] + cell.terms[1][sides[1]][lane] + cell.terms[2][sides[2]][lane];
  })};
  uint32_t outside = Outside(cell, 0, sides[0]) | Outside(cell, 1, sides[1]) | Outside(cell, 2, sides[2]);
  if (seamless_) {
    for (const unsigned lane : SetBits(std::exchange(outside, 0) & cell.lanes))
      offsets.at[lane] = OffsetAcrossEdge(cell, corner, lane);
  }
  PackedTexels packed(format_);
  Load(job_, offsets, packed);
  if (job_.footprint != nullptr) job_.footprint->Add(offsets, cell.lanes & ~outside);
  const SamplerSpec::Border border = job_.sampler.border;
  for (const unsigned channel : SetBits(job_.channels)) {
    texels[channel] = Unpack(format_, packed, channel);
    const bool lit = border == SamplerSpec::Border::White ||
                     (border == SamplerSpec::Border::Black && channel == image_.border_alpha);
    for (const unsigned lane : SetBits(outside)) texels[channel][lane] = lit ? OneIn(format_) : 0;
    if (const auto& reference = job_.address.reference)
      texels[channel] = Compared(*reference, texels[channel], format_, job_.sampler.compare);
  }
}

void Filter::FetchSquare(const Cell& cell, uint32_t first_corner, std::array<Texels, 4>& square) const {
  for (uint32_t corner = 0; corner < 4; ++corner) Fetch(cell, first_corner + corner, square[corner]);
  // Only three texels meet at a corner of a cube. Their mean stands in for the fourth.
  for (uint32_t corner = 0; corner < 4 && seamless_ && !format_.IsInteger(); ++corner) {
    for (const unsigned lane : SetBits(Outside(cell, 0, corner & 1) & Outside(cell, 1, corner >> 1))) {
      for (const unsigned channel : SetBits(job_.channels)) {
        const auto other = [&](uint32_t step) { return AsFloat(square[corner ^ step][channel][lane]); };
        square[corner][channel][lane] = AsBits((other(1) + other(2) + other(3)) / 3);
      }
    }
  }
}

// A texel without weight takes no part, even if it is infinite.
HALFWAVE_WIDE_VECTORS void Filter::Blend(Texels& into, const Texels& other, const LaneFloats& weight) const {
  for (const unsigned channel : SetBits(job_.channels)) {
    const auto combined = [&](auto combine) {
      return EachLane([&](uint32_t lane) {
        const uint32_t a = into[channel][lane];
        const uint32_t b = other[channel][lane];
        const float value = combine(AsFloat(a), AsFloat(b), weight[lane]);
        const uint32_t both = std::isnan(value) ? kQuietNan : AsBits(value);
        return (weight[lane] == 0) | (a == b) ? a : both;
      });
    };
    switch (job_.sampler.reduction) {
      case Reduction::Blend:
        into[channel] = combined([](float a, float b, float w) { return a * (1 - w) + b * w; });
        break;
      case Reduction::Min:
        into[channel] = combined([](float a, float b, float) { return std::min(a, b); });
        break;
      case Reduction::Max:
        into[channel] = combined([](float a, float b, float) { return std::max(a, b); });
        break;
    }
  }
}

Texels Filter::AtLevel(const Point& point, const LaneWords& level, uint32_t lanes) const {
  const Cell cell = Locate(point, level, lanes, linear_lanes_);
  const uint32_t slices = axes_ == 3 && (linear_lanes_[2] & lanes) != 0 ? 2 : 1;
  if (job_.footprint != nullptr) job_.footprint->AddPasses(slices * CeilDiv(format_.bytes, 8), lanes);
  std::array<std::array<Texels, 4>, 2> squares;
  for (uint32_t slice = 0; slice < slices; ++slice) {
    std::array<Texels, 4>& square = squares[slice];
    if ((linear_lanes_[0] & lanes) == 0) {
      Fetch(cell, 4 * slice, square[0]);
      continue;
    }
    FetchSquare(cell, 4 * slice, square);
    Blend(square[0], square[1], cell.between[0].weight);
    if (axes_ == 1) continue;
    Blend(square[2], square[3], cell.between[0].weight);
    Blend(square[0], square[2], cell.between[1].weight);
  }
  if (slices == 2) Blend(squares[0][0], squares[1][0], cell.between[2].weight);
  Texels texels{};
  for (const unsigned channel : SetBits(job_.channels)) texels[channel] = squares[0][0][channel];
  return texels;
}

LaneWords Filter::NearestLevel() const {
  return EachLane([&](uint32_t lane) {
    return image_.first_level + static_cast<uint32_t>(-FloorToInteger(0.5F - detail_.level[lane]));
  });
}

Texels Filter::BetweenLevels(const Point& point, uint32_t lanes) const {
  const LaneIntegers whole =
      EachLane([&](uint32_t lane) { return static_cast<int32_t>(detail_.level[lane]); });
  const LaneFloats weight =
      EachLane([&](uint32_t lane) { return detail_.level[lane] - static_cast<float>(whole[lane]); });
  const auto level = [&](uint32_t step) {
    return EachLane([&](uint32_t lane) {
      return Limited(image_.first_level + static_cast<uint32_t>(whole[lane]) + step, 0U, image_.last_level);
    });
  };
  Texels texels = AtLevel(point, level(0), lanes);
  if (const uint32_t blended = lanes & LanesWhere([&](uint32_t lane) { return weight[lane] != 0; }))
    Blend(texels, AtLevel(point, level(1), blended), weight);
  return texels;
}

Texels Filter::Sample() const {
  const Point& centre = job_.address.at;
  if (format_.IsInteger()) return AtLevel(centre, NearestLevel(), job_.lanes);
  if (!detail_.stretch) return BetweenLevels(centre, job_.lanes);
  const auto& [probes, along] = *detail_.stretch;
  Texels mean{};
  for (int32_t probe = 1;; ++probe) {
    const uint32_t lanes =
        job_.lanes & LanesWhere([&, &count = probes](uint32_t lane) { return probe <= count[lane]; });
    if (lanes == 0) return mean;
    Point point = centre;
    for (const unsigned lane : SetBits(lanes)) {
      const float share = static_cast<float>(probe) / static_cast<float>(probes[lane] + 1) - 0.5F;
      for (uint32_t axis = 0; axis < axes_ && share != 0; ++axis)
        point[axis][lane] += share * along[axis][lane];
    }
    const Texels texels = BetweenLevels(point, lanes);
    if (probe == 1) mean = texels;
    Blend(mean, texels, EachLane([&](uint32_t lane) {
            return (lanes & kLaneBit[lane]) != 0 ? 1 / static_cast<float>(probe) : 0;
          }));
  }
}

Texels Filter::GatherSquare() const {
  std::array<Texels, 4> square;
  FetchSquare(Locate(job_.address.at, NearestLevel(), job_.lanes, {~0U, ~0U, 0}), 0, square);
  const unsigned channel = *SetBits(job_.channels);
  return {square[2][channel], square[3][channel], square[1][channel], square[0][channel]};
}

Texels Filter::GatherRow() const {
  Texels row;
  for (uint32_t i = 0; i < 4; ++i) {
    Texels texels;
    Fetch(Locate(job_.address.at, NearestLevel(), job_.lanes, {~0U, 0, 0}, static_cast<int32_t>(i) - 1), 0,
          texels);
    row[i] = texels[*SetBits(job_.channels)];
  }
  return row;
}

}  // namespace halfwave::rdna2
