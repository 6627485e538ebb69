#include "sim/rdna2/images/lookup.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/rdna2/images/lookup.cpp"
#include <hwy/foreach_target.h>
//
#include "sim/rdna2/images/detail-inl.h"
#include "sim/rdna2/images/texels-inl.h"
#include "sim/rdna2/images/wrap-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace {

using namespace images;

// Which NaN an operation passes on would depend on the order that the compiler gives its operands.
constexpr uint32_t kQuietNan = 0x7fc00000;

// A vector for each corner: bit 0 of its number chooses the side in x, and bit 1 that in y.
template <size_t kCorners>
using Corners = std::array<VU, kCorners>;
// By channel, or by dword of the texel.
template <size_t kCorners>
using Taps = std::array<Corners<kCorners>, 4>;

TexelFormat AsSampled(TexelFormat format, const Sampler& sampler) {
  if (sampler.forces_srgb && format.kind == NumberKind::Unorm && format.bits[0] == 8)
    format.kind = NumberKind::Srgb;
  if (sampler.skips_srgb && format.kind == NumberKind::Srgb) format.kind = NumberKind::Unorm;
  return format;
}

// All texels are copied before any is read back, so that the loads seldom wait for the stores.
template <uint32_t kBytes, size_t kCorners>
HWY_INLINE void LoadTexels(const uint8_t* memory, const Corners<kCorners>& offsets, Taps<kCorners>& dwords) {
  constexpr uint32_t kDwords = CeilDiv(kBytes, 4);
  HWY_ALIGN std::array<uint32_t, kCorners * kWidth * kDwords> texels;
#pragma GCC unroll 4
  for (uint32_t lane = 0; lane < kCorners * kWidth; ++lane) {
    if constexpr (kBytes < 4) texels[lane] = 0;
    std::memcpy(&texels[lane * kDwords], memory + LaneOf<uint32_t>(offsets, lane), kBytes);
  }
  for (size_t i = 0; i < kCorners; ++i) {
    const uint32_t* from = &texels[i * kWidth * kDwords];
    if constexpr (kDwords == 1) dwords[0][i] = hn::Load(du, from);
    if constexpr (kDwords == 2) hn::LoadInterleaved2(du, from, dwords[0][i], dwords[1][i]);
    if constexpr (kDwords == 3) hn::LoadInterleaved3(du, from, dwords[0][i], dwords[1][i], dwords[2][i]);
    if constexpr (kDwords == 4)
      hn::LoadInterleaved4(du, from, dwords[0][i], dwords[1][i], dwords[2][i], dwords[3][i]);
  }
}

template <size_t kCorners>
void LoadTexels(const ImageView& image, const Corners<kCorners>& offsets, Taps<kCorners>& dwords) {
  const uint8_t* memory = image.region->At(image.base);
  switch (image.format.bytes) {
    case 1: return LoadTexels<1>(memory, offsets, dwords);
    case 2: return LoadTexels<2>(memory, offsets, dwords);
    case 4:
      for (size_t i = 0; i < kCorners; ++i)
        dwords[0][i] = hn::GatherOffset(du, reinterpret_cast<const uint32_t*>(memory), AsSigned(offsets[i]));
      return;
    case 8: return LoadTexels<8>(memory, offsets, dwords);
    case 12: return LoadTexels<12>(memory, offsets, dwords);
    default: return LoadTexels<16>(memory, offsets, dwords);
  }
}

// Neighbouring taps share a few chunks, so each round takes one and strikes out all that are in it.
template <size_t kCorners>
void AddTaps(Footprint& footprint, const Corners<kCorners>& offsets, uint64_t taps) {
  Corners<kCorners> chunks;
  for (size_t i = 0; i < kCorners; ++i) chunks[i] = hn::ShiftRight<Footprint::kChunkBits>(offsets[i]);
  while (taps != 0) {
    const auto chunk = LaneOf<uint32_t>(chunks, *SetBits(taps));
    footprint.Add(chunk);
#pragma GCC unroll 4
    for (size_t i = 0; i < kCorners; ++i)
      taps &= ~(uint64_t{BitsOf(chunks[i] == Splat(chunk))} << i * kWidth);
  }
}

// The bits of a comparison's number say whether it passes for less, equal and greater.
HWY_INLINE VU Compared(VF reference, VF depth, const TexelFormat& format, SamplerSpec::Compare compare) {
  const auto passes = [&](uint32_t bits) HWY_ATTR {
    return AsBits(Floats((static_cast<uint32_t>(compare) & bits) == bits ? 1 : 0));
  };
  if (format.kind == NumberKind::Unorm) reference = Clamped(reference, 0, 1);
  return Choose(reference < depth, passes(1),
                Choose(reference == depth, passes(2), Choose(reference > depth, passes(4), passes(5))));
}

// A texel without weight takes no part, even if it is infinite.
HWY_INLINE VU Blend(Reduction reduction, VU first, VU second, VF weight) {
  const VF a = AsFloats(first);
  const VF b = AsFloats(second);
  const VF value = HWY_LIKELY(reduction == Reduction::Blend) ? a * (Floats(1) - weight) + b * weight
                   : reduction == Reduction::Min             ? Lesser(a, b)
                                                             : Greater(a, b);
  const MU unchanged = hn::Or(hn::RebindMask(du, weight == Floats(0)), first == second);
  return hn::IfThenElse(unchanged, first, Choose(hn::IsNaN(value), Splat(kQuietNan), AsBits(value)));
}

// One row's reading of an image through a sampler.
class Filter {
 public:
  explicit Filter(const SamplerJob& job)
      : address_(job),
        detail_(job, address_),
        job_(job),
        image_(job.image),
        format_(AsSampled(image_.format, job.sampler)),
        axes_(AxesOf(image_.dimension)),
        seamless_(image_.dimension == Dimension::Cube && job.sampler.seamless) {
    if (format_.IsInteger()) return;
    const Sampler& sampler = job.sampler;
    linear_lanes_.fill((sampler.linear_minification ? detail_.minified : 0) |
                       (sampler.linear_magnification ? ~detail_.minified : 0));
    if (sampler.linear_in_depth) linear_lanes_[2] = *sampler.linear_in_depth ? ~0U : 0;
  }

  void Run(Texels& texels) {
    switch (job_.kind) {
      case SamplerJob::Kind::Filter: return Sample(texels);
      case SamplerJob::Kind::GatherSquare: return GatherSquare(texels);
      case SamplerJob::Kind::GatherRow: return GatherRow(texels);
      case SamplerJob::Kind::Levels: break;
    }
    for (uint32_t vector = 0; vector < kVectors; ++vector) {
      StorePart(AsBits(detail_.level[vector]), texels[0].data(), vector);
      StorePart(AsBits(detail_.raw[vector]), texels[1].data(), vector);
    }
  }

 private:
  // The texels around the points of one vector, at one mip level.
  struct Cell {
    VU level;
    std::array<Between, 3> between;
    std::array<std::array<VU, 2>, 3> terms;  // Of the offset, with texels outside moved to the edge.
    std::array<std::array<uint32_t, 2>, 3> outside{};
    uint32_t vector;
    uint32_t lanes;
  };

  void Locate(const Point& point, Cell& cell, int32_t shift_x = 0) const {
    const uint32_t vector = cell.vector;
    const LevelLayout layout(image_, cell.level);
#pragma GCC unroll 3
    for (uint32_t axis = 0; axis < 3; ++axis) {
      if (axis >= axes_) {
        cell.terms[axis].fill(layout.Term(axis, axis == 2 ? address_.layer[vector] : Splat(0)));
        cell.between[axis].weight = Floats(0);
        continue;
      }
      const VI size = AsSigned(layout.Size(axis));
      const VI offset = hn::ShiftRight<26>(
          AsSigned(hn::ShiftLeftSame(address_.offsets[vector], static_cast<int>(26 - 8 * axis))));
      const MU linear = MaskOf(PartOf(linear_lanes_[axis], vector));
      const WrapMode mode = seamless_ ? WrapMode::Border : job_.sampler.wrap[axis];
      const Between between = LocateOnAxis(
          {point[axis][vector], size, offset + Integers(axis == 0 ? shift_x : 0), linear, mode,
           std::has_single_bit(image_.size[axis]), address_.unnormalized, job_.sampler.truncates});
      cell.between[axis].weight = between.weight;
#pragma GCC unroll 2
      for (uint32_t side = 0; side < 2; ++side) {
        VI inside = between.texel[side];
        if (mode >= WrapMode::HalfBorder) {
          inside = Clamped(inside, Integers(0), size - Integers(1));
          // The nearest texel of a cube is always on the face itself.
          const VI texel = seamless_ ? Choose(linear, between.texel[side], inside) : between.texel[side];
          cell.between[axis].texel[side] = texel;
          cell.outside[axis][side] = BitsOf(texel != inside);
        }
        cell.terms[axis][side] = layout.Term(axis, AsBits(inside));
      }
    }
  }

  // Positions count half texels from the cube's centre, so that a texel past the edge is nearer the next
  // face.
  HWY_NOINLINE uint32_t OffsetAcrossEdge(const Cell& cell, uint32_t corner, uint32_t lane) const {
    const auto level = LaneOf<uint32_t>(cell.level, lane);
    const auto size = static_cast<int32_t>(image_.Size(0, level));
    const auto layer = LaneOf<uint32_t>(address_.layer[cell.vector], lane);
    const auto centred = [&](uint32_t axis) HWY_ATTR {
      return static_cast<float>(2 * LaneOf<int32_t>(cell.between[axis].texel[corner >> axis & 1], lane) + 1 -
                                size);
    };
    const Vector3 direction =
        DirectionOf(layer % kCubeFaces, {centred(0), centred(1), static_cast<float>(size)});
    const uint32_t face = FaceOf(direction);
    const Vector3 point = SeenFrom(face, direction);
    const auto texel = [&](size_t axis) HWY_ATTR {
      return static_cast<uint32_t>(Limited((static_cast<int32_t>(point[axis]) + size) / 2, 0, size - 1));
    };
    const uint32_t next_layer = std::min(layer - layer % kCubeFaces + face, image_.size[2] - 1);
    return static_cast<uint32_t>(
        image_.layout.Offset({texel(0), texel(1), image_.first_layer + next_layer, 0, level}));
  }

  template <size_t kCorners>
  void Fetch(const Cell& cell, uint32_t slice, Taps<kCorners>& taps) const {
    Corners<kCorners> offsets;
    uint64_t border = 0;  // The lanes of each corner in turn.
    uint64_t read = 0;
#pragma GCC unroll 4
    for (uint32_t corner = 0; corner < kCorners; ++corner) {
      offsets[corner] = cell.terms[0][corner & 1] + cell.terms[1][corner >> 1] + cell.terms[2][slice];
      uint32_t outside = cell.outside[0][corner & 1] | cell.outside[1][corner >> 1] | cell.outside[2][slice];
      for (const unsigned lane : SetBits(seamless_ ? std::exchange(outside, 0) & cell.lanes : 0))
        SetLane(offsets[corner], lane, OffsetAcrossEdge(cell, corner, lane));
      border |= uint64_t{outside} << corner * kWidth;
      read |= uint64_t{cell.lanes & ~outside} << corner * kWidth;
    }
    Taps<kCorners> dwords;
    LoadTexels(image_, offsets, dwords);
    if (job_.footprint != nullptr) AddTaps(*job_.footprint, offsets, read);
    for (const unsigned channel : SetBits(job_.channels)) {
      Decode(
          format_, channel, [&](uint32_t dword, uint32_t corner) HWY_ATTR { return dwords[dword][corner]; },
          taps[channel]);
      if (border != 0 || address_.compares) Amend(cell, border, channel, taps[channel]);
    }
    if (seamless_ && kCorners == 4 && !format_.IsInteger()) FillCubeCorners(cell, taps);
  }

  void Amend(const Cell& cell, uint64_t border, uint32_t channel, std::span<VU> corners) const {
    const SamplerSpec::Border colour = job_.sampler.border;
    const bool lit = colour == SamplerSpec::Border::White ||
                     (colour == SamplerSpec::Border::Black && channel == image_.border_alpha);
    for (VU& values : corners) {
      values = hn::IfThenElse(MaskOf(PartOf(static_cast<uint32_t>(border), 0)),
                              Splat(lit ? OneIn(format_) : 0), values);
      border >>= kWidth;
      if (address_.compares)
        values = Compared(address_.reference[cell.vector], AsFloats(values), format_, job_.sampler.compare);
    }
  }

  // Only three texels meet at a corner of a cube. Their mean stands in for the fourth.
  template <size_t kCorners>
  void FillCubeCorners(const Cell& cell, Taps<kCorners>& taps) const {
    for (uint32_t corner = 0; corner < kCorners; ++corner) {
      const uint32_t lanes = cell.outside[0][corner & 1] & cell.outside[1][corner >> 1];
      for (const unsigned channel : SetBits(lanes != 0 ? job_.channels : 0)) {
        const auto other = [&](uint32_t step)
                               HWY_ATTR { return AsFloats(taps[channel][(corner ^ step) % kCorners]); };
        const VF mean = (other(1) + other(2) + other(3)) / Floats(3);
        taps[channel][corner] = hn::IfThenElse(MaskOf(lanes), AsBits(mean), taps[channel][corner]);
      }
    }
  }

  void InSlice(const Cell& cell, uint32_t slice, Taps<1>& result) const {
    if ((PartOf(linear_lanes_[0], cell.vector) & cell.lanes) == 0) return Fetch(cell, slice, result);
    Taps<4> taps;
    Fetch(cell, slice, taps);
    const Reduction reduction = job_.sampler.reduction;
    const VF across = cell.between[0].weight;
    const VF down = cell.between[1].weight;
    for (const unsigned channel : SetBits(job_.channels)) {
      const Corners<4>& at = taps[channel];
      result[channel][0] = Blend(reduction, Blend(reduction, at[0], at[1], across),
                                 Blend(reduction, at[2], at[3], across), down);
    }
  }

  // With a `weight`, the result is blended into `texels`.
  void AtLevel(const Point& point, const Row<VU>& level, uint32_t lanes, const Row<VF>* weight,
               Texels& texels) const {
    const uint32_t slices = axes_ == 3 && (linear_lanes_[2] & lanes) != 0 ? 2 : 1;
    if (job_.footprint != nullptr) job_.footprint->AddPasses(slices * CeilDiv(format_.bytes, 8), lanes);
    const Reduction reduction = job_.sampler.reduction;
    for (uint32_t vector = 0; vector < kVectors; ++vector) {
      if (PartOf(lanes, vector) == 0 && weight != nullptr) continue;
      Cell cell;
      Start(cell, vector, level[vector], lanes);
      Locate(point, cell);
      std::array<Taps<1>, 2> in_slices;
      for (uint32_t slice = 0; slice < slices; ++slice) InSlice(cell, slice, in_slices[slice]);
      for (const unsigned channel : SetBits(job_.channels)) {
        VU value = in_slices[0][channel][0];
        if (slices == 2) value = Blend(reduction, value, in_slices[1][channel][0], cell.between[2].weight);
        if (weight != nullptr)
          value = Blend(reduction, LoadPart(texels[channel].data(), vector), value, (*weight)[vector]);
        StorePart(value, texels[channel].data(), vector);
      }
    }
  }

  static HWY_INLINE void Start(Cell& cell, uint32_t vector, VU level, uint32_t lanes) {
    cell.level = level;
    cell.vector = vector;
    cell.lanes = PartOf(lanes, vector);
  }

  HWY_INLINE VU NearestLevel(uint32_t vector) const {
    return Splat(image_.first_level) + AsBits(Detail::Nearest(detail_.level[vector]));
  }

  void BetweenLevels(const Point& point, uint32_t lanes, Texels& texels) const {
    Row<VU> level;
    Row<VF> weight;
    uint32_t blended = 0;
    for (uint32_t vector = 0; vector < kVectors; ++vector) {
      const VI whole = Floored(detail_.level[vector]);
      level[vector] = Splat(image_.first_level) + AsBits(whole);
      weight[vector] = detail_.level[vector] - ToFloats(whole);
      blended |= BitsOf(weight[vector] > Floats(0)) << vector * kWidth;
    }
    AtLevel(point, level, lanes, nullptr, texels);
    if ((lanes & blended) == 0) return;
    for (VU& next : level) next = hn::Min(next + Splat(1), Splat(image_.last_level));
    AtLevel(point, level, lanes & blended, &weight, texels);
  }

  // Returns the lanes that have that many probes.
  uint32_t Probe(int32_t probe, Point& point) const {
    uint32_t lanes = 0;
    for (uint32_t vector = 0; vector < kVectors; ++vector) {
      const VI probes = detail_.probes[vector];
      lanes |= BitsOf(probes > Integers(probe - 1)) << vector * kWidth;
      const VF share = Floats(static_cast<float>(probe)) / ToFloats(probes + Integers(1)) - Floats(0.5F);
      for (uint32_t axis = 0; axis < axes_; ++axis) {
        const VF centre = address_.at[axis][vector];
        point[axis][vector] =
            hn::IfThenElse(share == Floats(0), centre, centre + share * detail_.along[axis][vector]);
      }
    }
    return lanes & job_.lanes;
  }

  void Sample(Texels& mean) const {
    if (format_.IsInteger()) {
      Row<VU> level;
      for (uint32_t vector = 0; vector < kVectors; ++vector) level[vector] = NearestLevel(vector);
      return AtLevel(address_.at, level, job_.lanes, nullptr, mean);
    }
    if (!detail_.stretches) return BetweenLevels(address_.at, job_.lanes, mean);
    Point point;
    BetweenLevels(point, Probe(1, point), mean);
    for (int32_t probe = 2;; ++probe) {
      const uint32_t lanes = Probe(probe, point);
      if (lanes == 0) return;
      alignas(64) Texels texels;
      BetweenLevels(point, lanes, texels);
      for (uint32_t vector = 0; vector < kVectors; ++vector) {
        const VF weight =
            Choose(MaskOf(PartOf(lanes, vector)), Floats(1 / static_cast<float>(probe)), Floats(0));
        for (const unsigned channel : SetBits(job_.channels)) {
          uint32_t* sum = mean[channel].data();
          StorePart(Blend(job_.sampler.reduction, LoadPart(sum, vector),
                          LoadPart(texels[channel].data(), vector), weight),
                    sum, vector);
        }
      }
    }
  }

  template <size_t kCorners>
  Corners<kCorners> Gather(uint32_t vector, int32_t shift_x) const {
    Cell cell;
    Start(cell, vector, NearestLevel(vector), job_.lanes);
    Locate(address_.at, cell, shift_x);
    Taps<kCorners> taps;
    Fetch(cell, 0, taps);
    return taps[*SetBits(job_.channels)];
  }

  void GatherSquare(Texels& texels) {
    constexpr std::array<size_t, 4> kOrder = {2, 3, 1, 0};
    linear_lanes_ = {~0U, ~0U, 0};
    for (uint32_t vector = 0; vector < kVectors; ++vector) {
      const Corners<4> corners = Gather<4>(vector, 0);
      for (size_t i = 0; i < 4; ++i) StorePart(corners[kOrder[i]], texels[i].data(), vector);
    }
  }

  void GatherRow(Texels& texels) {
    linear_lanes_ = {~0U, 0, 0};
    for (uint32_t vector = 0; vector < kVectors; ++vector) {
      for (uint32_t i = 0; i < 4; ++i)
        StorePart(Gather<1>(vector, static_cast<int32_t>(i) - 1)[0], texels[i].data(), vector);
    }
  }

  SampleAddress address_;
  Detail detail_;
  const SamplerJob& job_;
  const ImageView& image_;
  TexelFormat format_;
  uint32_t axes_;
  bool seamless_;
  std::array<uint32_t, 3> linear_lanes_{};
};

void SampleRow(const SamplerJob& job, Texels& texels) { Filter(job).Run(texels); }

uint32_t LocateRow(const RowAccess& access, const ImageView& image, uint32_t further_samples,
                   RowOffsets& offsets) {
  const Dimension dimension = DimensionOf(access.inst);
  std::array<Row<VU>, 3> at;
  Row<VU> samples;
  Row<VU> mips;
  AddressReader reader(access);
  reader.BeginCoordinates();
  reader.Read(at[0]);
  reader.ReadIf(AxesOf(dimension) > 1, at[1]);
  reader.ReadIf(AxesOf(dimension) > 2 || HasLayers(dimension), at[2]);
  reader.ReadIf(HasSamples(dimension), samples);
  reader.ReadIf(access.inst.info().Has(kLod), mips);
  uint32_t inside = 0;
  for (uint32_t vector = 0; vector < kVectors; ++vector) {
    const VU mip = hn::Min(mips[vector], Splat(image.last_level - image.first_level));
    const LevelLayout layout(image, Splat(image.first_level) + mip);
    const VU sample = samples[vector] + Splat(further_samples);
    MU within = hn::And(mip == mips[vector], sample < Splat(image.samples));
    VU offset = sample * Splat(kBlockBytes);
#pragma GCC unroll 3
    for (uint32_t axis = 0; axis < 3; ++axis) {
      within = hn::And(within, at[axis][vector] < layout.Size(axis));
      offset = offset + layout.Term(axis, at[axis][vector]);
    }
    StorePart(hn::IfThenElseZero(within, offset), offsets.at.data(), vector);
    inside |= BitsOf(within) << vector * kWidth;
  }
  return inside;
}

}  // namespace
}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "sim/lanes/targets.h"

namespace halfwave {

void rdna2::RunSampler(const SamplerJob& job, Texels& texels) { HALFWAVE_ON_TARGET(SampleRow)(job, texels); }

uint32_t rdna2::LocateTexels(const RowAccess& access, const ImageView& image, uint32_t lanes,
                             uint32_t further_samples, RowOffsets& offsets) {
  return HALFWAVE_ON_TARGET(LocateRow)(access, image, further_samples, offsets) & (image.bound() ? lanes : 0);
}

}  // namespace halfwave
#endif
