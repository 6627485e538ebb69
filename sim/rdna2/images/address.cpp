#include "sim/rdna2/images/address.h"

#include "sim/rdna2/images/cube.h"

namespace halfwave::rdna2 {
namespace {

// Takes the components of an address in order. Sixteen-bit ones share registers.
class AddressReader {
 public:
  explicit AddressReader(const RowAccess& access) : access_(access) {}

  // Each part of an address starts in a register of its own.
  void BeginPart(uint32_t bits) {
    next_half_ = AlignUp(next_half_, 2);
    narrow_ = bits == 16;
  }

  LaneWords Integers() {
    const Instruction& inst = access_.inst;
    const uint32_t index = next_half_ / 2;
    const Reg reg = index > 0 && inst.nsa_count > 0 ? Vgpr(inst.nsa[index - 1]) : inst.src(0).reg + index;
    const uint32_t* row = access_.crew.Row(FileLayout::Vector(reg), access_.row);
    const uint32_t shift = next_half_ % 2 * 16;
    const uint32_t mask = narrow_ ? 0xffff : ~0U;
    next_half_ += narrow_ ? 1 : 2;
    return EachLane([&](uint32_t lane) { return row[lane] >> shift & mask; });
  }

  LaneFloats Floats() {
    const LaneWords bits = Integers();
    if (!narrow_) return std::bit_cast<LaneFloats>(bits);
    return EachLane([&](uint32_t lane) { return HalfToFloat(static_cast<uint16_t>(bits[lane])); });
  }

 private:
  const RowAccess& access_;
  uint32_t next_half_ = 0;
  bool narrow_ = false;
};

Dimension DimensionOf(const Instruction& inst) { return static_cast<Dimension>(inst.Get(Field::Dim)); }
uint32_t CoordinateBits(const Instruction& inst) { return inst.Has(Field::A16) ? 16 : 32; }

SampleAddress::Lod SourceOfLod(const OpInfo& info) {
  if (info.Has(kGradients)) return SampleAddress::Lod::FromGradients;
  const bool given = info.name.find("_l") != std::string_view::npos && !info.name.ends_with("get_lod");
  return given ? SampleAddress::Lod::Given : SampleAddress::Lod::FromQuad;
}

// A cube's layer comes as eight times the cube's number, plus the face. Only the number is clamped.
LaneWords LayersOf(const LaneFloats& coordinate, const ImageView& image) {
  constexpr auto kFaces = static_cast<int32_t>(kCubeFaces);
  const auto last = static_cast<int32_t>(image.size[2] - 1);
  const bool cube = image.dimension == Dimension::Cube;
  return EachLane([&](uint32_t lane) {
    const int32_t nearest = FloorToInteger(Limited(coordinate[lane] + 0.5F, -0x1p24F, 0x1p24F));
    const int32_t face =
        Limited(nearest >> 3, 0, last / kFaces) * kFaces + Limited(nearest & 7, 0, kFaces - 1);
    return static_cast<uint32_t>(Limited(cube ? face : nearest, 0, last));
  });
}

}  // namespace

TexelAddress::TexelAddress(const RowAccess& access) {
  const Instruction& inst = access.inst;
  const Dimension dimension = DimensionOf(inst);
  AddressReader reader(access);
  reader.BeginPart(CoordinateBits(inst));
  if (inst.op == Op::image_get_resinfo) {
    level = reader.Integers();
    return;
  }
  for (uint32_t axis = 0; axis < AxesOf(dimension); ++axis) at[axis] = reader.Integers();
  if (HasLayers(dimension)) at[2] = reader.Integers();
  if (HasSamples(dimension)) sample = reader.Integers();
  if (inst.info().Has(kLod)) level = reader.Integers();
}

SampleAddress::SampleAddress(const RowAccess& access, const ImageView& image)
    : source(SourceOfLod(access.inst.info())), unnormalized(access.inst.Has(Field::Unorm)) {
  const Instruction& inst = access.inst;
  const OpInfo& info = inst.info();
  const Dimension dimension = DimensionOf(inst);
  AddressReader reader(access);
  if (info.Has(kTexelOffset)) offsets = reader.Integers();
  reader.BeginPart(CoordinateBits(inst));
  if (info.Has(kBias)) lod = reader.Floats();
  reader.BeginPart(32);
  if (info.Has(kDepthCompare)) reference = reader.Floats();
  for (size_t side = 0; side < 2 && info.Has(kGradients); ++side) {
    reader.BeginPart(info.Has(kHalfGradients) ? 16 : 32);
    for (uint32_t axis = 0; axis < AxesOf(dimension); ++axis) gradients[side][axis] = reader.Floats();
  }
  reader.BeginPart(CoordinateBits(inst));
  for (uint32_t axis = 0; axis < AxesOf(dimension); ++axis) at[axis] = reader.Floats();
  if (HasLayers(dimension)) layer = LayersOf(reader.Floats(), image);
  if (HasSamples(dimension)) reader.Floats();
  if (info.Has(kLod)) (source == Lod::Given ? lod : least_lod.emplace()) = reader.Floats();
  // Shaders send a face's coordinates as 1 to 2.
  for (size_t axis = 0; axis < 2 && image.dimension == Dimension::Cube; ++axis) {
    for (float& coordinate : at[axis]) coordinate -= 1;
  }
}

}  // namespace halfwave::rdna2
