// The address registers of an image instruction, and where its texels lie.

#if defined(HALFWAVE_IMAGES_ADDRESS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HALFWAVE_IMAGES_ADDRESS_INL_H
#undef HALFWAVE_IMAGES_ADDRESS_INL_H
#else
#define HALFWAVE_IMAGES_ADDRESS_INL_H
#endif

#include "sim/rdna2/images/cube.h"
#include "sim/rdna2/images/lookup.h"
#include "sim/rdna2/images/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE::images {

// Takes the components of an address in order. Sixteen-bit ones share registers.
class AddressReader {
 public:
  explicit AddressReader(const RowAccess& access) : access_(access) {}

  // Each part of an address starts in a register of its own.
  void BeginPart(uint32_t bits) {
    next_half_ = AlignUp(next_half_, 2);
    narrow_ = bits == 16;
  }
  void BeginCoordinates() { BeginPart(access_.inst.Has(Field::A16) ? 16 : 32); }

  HWY_INLINE void Read(Row<VU>& row) {
    const auto shift = static_cast<int>(next_half_ % 2 * 16);
    const uint32_t* words = Next();
    for (uint32_t vector = 0; vector < kVectors; ++vector) {
      const VU bits = LoadPart(words, vector);
      row[vector] = narrow_ ? hn::ShiftRightSame(bits, shift) & Splat(0xffff) : bits;
    }
  }

  HWY_INLINE void Read(Row<VF>& row) {
    Row<VU> bits;
    Read(bits);
    for (uint32_t vector = 0; vector < kVectors; ++vector)
      row[vector] = narrow_ ? FromHalves(bits[vector]) : AsFloats(bits[vector]);
  }

  // What an instruction lacks is zero.
  template <class V>
  HWY_INLINE void ReadIf(bool present, Row<V>& row) {
    present ? Read(row) : row.fill(hn::Zero(hn::DFromV<V>()));
  }

  const uint32_t* Next() {
    const Instruction& inst = access_.inst;
    const uint32_t index = next_half_ / 2;
    const Reg reg = index > 0 && inst.nsa_count > 0 ? Vgpr(inst.nsa[index - 1]) : inst.src(0).reg + index;
    next_half_ += narrow_ ? 1 : 2;
    return access_.crew.Row(FileLayout::Vector(reg), access_.row);
  }

 private:
  const RowAccess& access_;
  uint32_t next_half_ = 0;
  bool narrow_ = false;
};

inline Dimension DimensionOf(const Instruction& inst) { return static_cast<Dimension>(inst.Get(Field::Dim)); }

// A cube's layer comes as eight times the cube's number, plus the face. Only the number is clamped.
HWY_INLINE VU LayersOf(VF coordinate, const ImageView& image) {
  constexpr auto kFaces = static_cast<int32_t>(kCubeFaces);
  const auto last = static_cast<int32_t>(image.size[2] - 1);
  VI layer = Floored(Clamped(coordinate + Floats(0.5F), -0x1p24F, 0x1p24F));
  if (image.dimension == Dimension::Cube) {
    layer = Clamped(hn::ShiftRight<3>(layer), Integers(0), Integers(last / kFaces)) * Integers(kFaces) +
            hn::Min(layer & Integers(7), Integers(kFaces - 1));
  }
  return AsBits(Clamped(layer, Integers(0), Integers(last)));
}

using Point = std::array<Row<VF>, 3>;

struct SampleAddress {
  explicit SampleAddress(const SamplerJob& job) {
    const Instruction& inst = job.access.inst;
    const OpInfo& info = inst.info();
    const Dimension dimension = DimensionOf(inst);
    unnormalized = inst.Has(Field::Unorm) || job.sampler.unnormalized;
    compares = info.Has(kDepthCompare);
    has_least_lod = info.Has(kLod) && job.lod_source != LodSource::Given;
    AddressReader reader(job.access);
    reader.ReadIf(info.Has(kTexelOffset), offsets);
    reader.BeginCoordinates();
    reader.ReadIf(info.Has(kBias), lod);
    reader.BeginPart(32);
    if (compares) reader.Read(reference);
    for (size_t side = 0; side < 2 && info.Has(kGradients); ++side) {
      reader.BeginPart(info.Has(kHalfGradients) ? 16 : 32);
      for (uint32_t axis = 0; axis < 3; ++axis)
        reader.ReadIf(axis < AxesOf(dimension), gradients[side][axis]);
    }
    reader.BeginCoordinates();
    for (uint32_t axis = 0; axis < 3; ++axis) reader.ReadIf(axis < AxesOf(dimension), at[axis]);
    layer.fill(hn::Zero(du));
    if (HasLayers(dimension)) {
      Row<VF> given;
      reader.Read(given);
      for (uint32_t vector = 0; vector < kVectors; ++vector)
        layer[vector] = LayersOf(given[vector], job.image);
    }
    if (HasSamples(dimension)) reader.Next();
    if (info.Has(kLod)) reader.Read(has_least_lod ? least_lod : lod);
    // Shaders send a face's coordinates as 1 to 2.
    for (size_t axis = 0; axis < 2 && job.image.dimension == Dimension::Cube; ++axis) {
      for (VF& coordinate : at[axis]) coordinate = coordinate - Floats(1);
    }
  }

  Point at;         // On a cube, from 0 to 1 within the face.
  Row<VU> layer;    // Within the view. On a cube it includes the face.
  Row<VU> offsets;  // Six bits in each of three bytes.
  Row<VF> lod;      // The level of detail if it is given, and else its bias.
  // These are set only where the instruction has them.
  Row<VF> reference;
  Row<VF> least_lod;
  std::array<Point, 2> gradients;  // By screen axis.
  bool unnormalized;
  bool compares;
  bool has_least_lod;
};

// ImageView::Size and the terms of ImageLayout, for a vector of lanes that each have a mip level.
class LevelLayout {
 public:
  HWY_INLINE LevelLayout(const ImageView& image, VU level) : level_(level), image_(image) {
    const auto& levels = image.layout.levels();
    const uint32_t first = hn::GetLane(level);
    if (hn::AllTrue(du, level == Splat(first))) {
      start_ = Splat(static_cast<uint32_t>(levels[first].start));
      row_bytes_ = Splat(static_cast<uint32_t>(levels[first].row_bytes));
    } else {
      const VI entry = AsSigned(level * Splat(sizeof levels[0]));
      start_ = hn::GatherOffset(du, reinterpret_cast<const uint32_t*>(&levels[0].start), entry);
      row_bytes_ = hn::GatherOffset(du, reinterpret_cast<const uint32_t*>(&levels[0].row_bytes), entry);
    }
  }

  HWY_INLINE VU Size(uint32_t axis) const {
    const VU whole = Splat(image_.size[axis]);
    return axis < 2 || image_.shrinks_in_depth ? hn::Max(whole >> level_, Splat(1)) : whole;
  }

  // The third coordinate counts from the view's first layer.
  HWY_INLINE VU Term(uint32_t axis, VU at) const {
    const ImageLayout& layout = image_.layout;
    if (axis == 1) return start_ + Term(layout.axis(1), at, row_bytes_);
    if (axis == 0) return Term(layout.axis(0), at, Splat(static_cast<uint32_t>(layout.column_bytes())));
    return Term(layout.axis(2), at + Splat(image_.first_layer),
                Splat(static_cast<uint32_t>(layout.slab_bytes())));
  }

 private:
  static HWY_INLINE VU Term(const ImageLayout::Axis& axis, VU at, VU step) {
    if (axis.tile_bits == 0) return at * step;
    const VU tiles = hn::ShiftRightSame(at, static_cast<int>(axis.tile_bits)) * step;
    const VU within = at & Splat(axis.tile_mask);
#if HWY_TARGET == HWY_SCALAR
    return tiles + Splat(axis.within_tile[hn::GetLane(within)]);
#else
    const hn::Repartition<uint8_t, decltype(du)> bytes;
    const auto look_up = [&](size_t byte) HWY_ATTR {
      return hn::TableLookupBytes(hn::LoadDup128(bytes, axis.by_nibble[0][byte].data()), within & Splat(15)) |
             hn::TableLookupBytes(hn::LoadDup128(bytes, axis.by_nibble[1][byte].data()),
                                  hn::ShiftRight<4>(within));
    };
    return tiles + (look_up(0) | hn::ShiftLeft<8>(look_up(1)));
#endif
  }

  VU level_;
  VU start_;
  VU row_bytes_;
  const ImageView& image_;
};

}  // namespace halfwave::HWY_NAMESPACE::images
HWY_AFTER_NAMESPACE();

#endif
