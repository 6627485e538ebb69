#include "sim/rdna2/images/binding.h"

#include <cmath>
#include <cstring>

#include "isa/error.h"
#include "isa/text.h"
#include "sim/launch/random.h"
#include "sim/rdna2/images/descriptors.h"

namespace halfwave::rdna2 {
namespace {

// An image's texels in linear order.
class LinearOrder {
 public:
  explicit LinearOrder(const ImageSpec& image)
      : spec(image), layout(LayOut(spec)), format(TexelFormatOf(spec)) {
    for (uint32_t level = 0; level < spec.levels; ++level)
      starts_[level + 1] = starts_[level] + uint64_t{Width(level)} * Height(level) * Slices(spec, level) *
                                                spec.samples * format.bytes;
  }

  uint32_t Width(uint32_t level) const { return Minified(spec.size[0], level); }
  uint32_t Height(uint32_t level) const { return Minified(spec.size[1], level); }
  uint64_t BytesOfLevels(uint32_t count) const { return starts_[count]; }
  uint64_t Offset(TexelPosition at) const {
    const uint64_t pixel = (uint64_t{at.z} * Height(at.level) + at.y) * Width(at.level) + at.x;
    return starts_[at.level] + (pixel * spec.samples + at.sample) * format.bytes;
  }

  // Calls `visit` with the first position of each row of one sample.
  template <class Visit>
  void EachRow(uint32_t first_level, uint32_t end_level, Visit visit) const {
    for (uint32_t level = first_level; level < end_level; ++level) {
      for (uint32_t z = 0; z < Slices(spec, level); ++z) {
        for (uint32_t y = 0; y < Height(level); ++y) {
          for (uint32_t sample = 0; sample < spec.samples; ++sample)
            visit(TexelPosition{0, y, z, sample, level});
        }
      }
    }
  }

  // Fills levels with what `make` gives for 32 texels from a position on.
  template <class Make>
  void Fill(uint8_t* texels, uint32_t first_level, Make make) const {
    EachRow(first_level, spec.levels, [&](TexelPosition at) {
      for (; at.x < Width(at.level); at.x += kRowLanes) {
        PackedTexels packed;
        Pack(format, make(at), packed);
        uint8_t* texel = texels + Offset(at);
        for (uint32_t lane = 0; lane < std::min(kRowLanes, Width(at.level) - at.x);
             ++lane, texel += size_t{spec.samples} * format.bytes) {
          for (uint32_t first = 0; first < format.bytes; first += 4)
            CopyPart(texel + first, packed.Dword(first / 4) + lane);
        }
      }
    });
  }

  // A dword of a texel, or all of a smaller one.
  void CopyPart(void* to, const void* from) const {
    format.bytes >= 4 ? std::memcpy(to, from, 4) : std::memcpy(to, from, format.bytes);
  }

  const ImageSpec& spec;
  const ImageLayout layout;
  const TexelFormat format;

 private:
  std::array<uint64_t, kMostLevels + 1> starts_{};
};

enum class Toward : uint8_t { Tiles, Linear };

// Moves `run` texels at a time, which are kBytes and lie together in both orders.
template <size_t kBytes>
void ReorderRow(const LinearOrder& order, TexelPosition row, uint32_t end, uint32_t run, Toward toward,
                const uint8_t* from, uint8_t* to) {
  const uint64_t laid_out = order.layout.Offset({0, row.y, row.z, row.sample, row.level});
  const uint64_t step = order.spec.samples * kBytes;
  const ImageLayout::Axis& across = order.layout.axis(0);
  const uint64_t column_bytes = order.layout.column_bytes();
  uint64_t linear = order.Offset(row);
  for (uint32_t x = row.x; x < end; x += run, linear += step) {
    const uint64_t tiled = laid_out + across.Term(x, column_bytes);
    toward == Toward::Tiles ? std::memcpy(to + tiled, from + linear, kBytes)
                            : std::memcpy(to + linear, from + tiled, kBytes);
  }
}

auto RowReorderer(uint32_t bytes) {
  return bytes == 1    ? ReorderRow<1>
         : bytes == 2  ? ReorderRow<2>
         : bytes == 4  ? ReorderRow<4>
         : bytes == 8  ? ReorderRow<8>
         : bytes == 12 ? ReorderRow<12>
                       : ReorderRow<16>;
}

void Reorder(const LinearOrder& order, uint32_t levels, Toward toward, const Array& from, Array& to) {
  const uint32_t bytes = order.format.bytes;
  uint32_t run = 1;
  while (order.spec.samples == 1 && 2 * run * bytes <= 16 && order.layout.X(run) == uint64_t{run} * bytes)
    run *= 2;
  order.EachRow(0, levels, [&](TexelPosition row) {
    const uint32_t width = order.Width(row.level);
    RowReorderer(run * bytes)(order, row, width / run * run, run, toward, from.bytes().data(),
                              to.bytes().data());
    row.x = width / run * run;
    if (row.x != width)
      RowReorderer(bytes)(order, row, width, 1, toward, from.bytes().data(), to.bytes().data());
  });
}

// Each texel is the mean of those under it. Integers are not averaged, but take the first.
Texels Averaged(const LinearOrder& order, const uint8_t* texels, TexelPosition at) {
  const uint32_t above = at.level - 1;
  const uint32_t corners = order.format.IsInteger() ? 1 : 1U << AxesOf(order.spec.dimension);
  Texels mean{};
  for (uint32_t corner = 0; corner < corners; ++corner) {
    const uint32_t y = std::min(2 * at.y + (corner >> 1 & 1), order.Height(above) - 1);
    const uint32_t z = order.spec.dimension == Dimension::Volume
                           ? std::min(2 * at.z + (corner >> 2), Slices(order.spec, above) - 1)
                           : at.z;
    PackedTexels packed{};
    for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
      const uint32_t x = std::min(2 * (at.x + lane) + (corner & 1), order.Width(above) - 1);
      for (uint32_t first = 0; first < order.format.bytes; first += 4)
        order.CopyPart(packed.Dword(first / 4) + lane, texels + order.Offset({x, y, z, 0, above}) + first);
    }
    for (uint32_t channel = 0; channel < order.format.components; ++channel) {
      const LaneWords values = Unpack(order.format, packed, channel);
      mean[channel] = corners == 1 ? values : EachLane([&](uint32_t lane) {
        return AsBits(AsFloat(mean[channel][lane]) + AsFloat(values[lane]) / static_cast<float>(corners));
      });
    }
  }
  return mean;
}

uint32_t LevelsIn(const LinearOrder& order, const Array& texels, std::string_view name) {
  const uint64_t bytes = texels.bytes().size();
  const uint64_t all = order.BytesOfLevels(order.spec.levels);
  if (bytes == all) return order.spec.levels;
  if (bytes == order.BytesOfLevels(1)) return 1;
  Refuse(
      "'{}' has {}, but a {} takes {}{}", name, Counted(bytes, "byte"), Describe(order.spec), all,
      order.spec.levels > 1 ? fmt::format(", or {} for its first level alone", order.BytesOfLevels(1)) : "");
}

DataType ElementType(const TexelFormat& format) {
  const bool alike = format.bits[0] % 8 == 0;
  const uint32_t bytes = alike ? format.bits[0] / 8U : format.bytes;
  if (alike && format.kind == NumberKind::Float) return bytes == 2 ? DataType::F16 : DataType::F32;
  if (alike && (format.kind == NumberKind::Sint || format.kind == NumberKind::Snorm))
    return bytes == 1 ? DataType::I8 : bytes == 2 ? DataType::I16 : DataType::I32;
  return bytes == 1 ? DataType::U8 : bytes == 2 ? DataType::U16 : DataType::U32;
}

Array EmptyTexels(const LinearOrder& order) {
  const ImageSpec& spec = order.spec;
  const DataType type = ElementType(order.format);
  Array texels(type, order.BytesOfLevels(spec.levels) / SizeOf(type));
  if (spec.levels > 1) return texels;
  if (spec.dimension == Dimension::Volume || HasLayers(spec.dimension)) texels.shape.push_back(Slices(spec));
  if (AxesOf(spec.dimension) > 1) texels.shape.push_back(spec.size[1]);
  texels.shape.push_back(spec.size[0]);
  if (HasSamples(spec.dimension)) texels.shape.push_back(spec.samples);
  texels.shape.push_back(order.format.bytes / SizeOf(type));
  return texels;
}

// One channel of a synthesised image: two waves that cross, each a whole number of times, so that it repeats
// without a seam. All levels show the same picture.
class Pattern {
 public:
  Pattern(const RandomField& field, uint32_t channel) {
    uint64_t next = uint64_t{channel} * 16;
    for (Ripple& ripple : ripples_) {
      for (float& turns : ripple.turns) turns = static_cast<float>(field.Bits(next++) % 3 + 1);
      ripple.phase = static_cast<float>(field.Unit(next++));
    }
    ripples_[1].turns[1] *= -1;
  }

  // From 0 to 1.
  float At(float x, float y, float z) const {
    float sum = 0;
    for (const Ripple& ripple : ripples_) {
      const float turns = ripple.turns[0] * x + ripple.turns[1] * y + ripple.turns[2] * z + ripple.phase;
      const float ramp = std::abs(2 * (turns - static_cast<float>(FloorToInteger(turns))) - 1);
      sum += ramp * ramp * (3 - 2 * ramp) / 2;
    }
    return sum;
  }

 private:
  struct Ripple {
    std::array<float, 3> turns{};
    float phase = 0;
  };
  std::array<Ripple, 2> ripples_;
};

}  // namespace

uint64_t TexelOffset(const ImageSpec& spec, TexelPosition position) { return LayOut(spec).Offset(position); }
std::array<uint32_t, 3> BlockExtent(const ImageSpec& spec) { return LayOut(spec).block(); }
uint64_t LinearBytes(const ImageSpec& spec) { return LinearOrder(spec).BytesOfLevels(spec.levels); }
Array BlankTexels(const ImageSpec& spec) { return EmptyTexels(LinearOrder(spec)); }

Array SynthesiseTexels(const ImageSpec& spec, uint64_t seed, std::string_view name, double scale) {
  const LinearOrder order(spec);
  const RandomField field(seed, name);
  const std::array<Pattern, 4> patterns = {{{field, 0}, {field, 1}, {field, 2}, {field, 3}}};
  const float most = order.format.kind == NumberKind::Float ? static_cast<float>(scale) : 1;
  Array array = EmptyTexels(order);
  order.Fill(array.bytes().data(), 0, [&](TexelPosition at) {
    const auto centre = [](uint32_t index, uint32_t count) {
      return (static_cast<float>(static_cast<int32_t>(index)) + 0.5F) / static_cast<float>(count);
    };
    const LaneFloats x =
        EachLane([&, width = order.Width(at.level)](uint32_t lane) { return centre(at.x + lane, width); });
    const float y = centre(at.y, order.Height(at.level)) + static_cast<float>(at.sample) / 64;
    const float z = centre(at.z, Slices(spec, at.level));
    Texels texels{};
    for (uint32_t channel = 0; channel < order.format.components; ++channel) {
      const LaneFloats unit = EachLane([&](uint32_t lane) { return patterns[channel].At(x[lane], y, z); });
      texels[channel] =
          order.format.IsInteger()
              ? EachLane(
                    [&](uint32_t lane) { return static_cast<uint32_t>(FloorToInteger(unit[lane] * 15.99F)); })
              : EachLane([&](uint32_t lane) { return AsBits((0.25F + 0.75F * unit[lane]) * most); });
    }
    return texels;
  });
  return array;
}

MappedImage MapImage(Memory& memory, std::string name, Region::Role role, const ImageSpec& spec,
                     const Array& texels) {
  const LinearOrder order(spec);
  const bool whole = LevelsIn(order, texels, name) == spec.levels;
  Array completed;
  if (!whole) {
    completed = EmptyTexels(order);
    std::ranges::copy(texels.bytes(), completed.bytes().begin());
    uint8_t* all = completed.bytes().data();
    order.Fill(all, 1, [&](TexelPosition at) { return Averaged(order, all, at); });
  }
  Array laid_out(DataType::U8, order.layout.Bytes(Slices(spec)));
  Reorder(order, spec.levels, Toward::Tiles, whole ? texels : completed, laid_out);
  Region& region = memory.Add(std::move(name), role, std::move(laid_out));
  region.image = Describe(spec);
  region.linear_order = [spec](const Array& contents) { return LinearTexels(spec, contents); };
  return {&region, ImageDescriptorWords(spec, region.base)};
}

MappedImage MapAsImage(Memory& memory, Region& buffer, const ImageSpec& spec) {
  if (buffer.image == Describe(spec)) return {&buffer, ImageDescriptorWords(spec, buffer.base)};
  if (!buffer.image.empty())
    Refuse("'{}' is bound both as a {} and as a {}", buffer.name, buffer.image, Describe(spec));
  const Array& given = buffer.contents;
  const MappedImage image = MapImage(memory, buffer.name, buffer.role, spec, given);
  image.region->linear_order = [spec, levels = LevelsIn(LinearOrder(spec), given, buffer.name),
                                type = given.type(), count = given.count(),
                                shape = given.shape](const Array& contents) {
    Array texels(type, count);
    texels.shape = shape;
    Reorder(LinearOrder(spec), levels, Toward::Linear, contents, texels);
    return texels;
  };
  buffer.name += ", as it was before it became an image";
  buffer.role = Region::Role::ReadOnly;
  return image;
}

Array LinearTexels(const ImageSpec& spec, const Array& laid_out) {
  const LinearOrder order(spec);
  Array texels = EmptyTexels(order);
  Reorder(order, spec.levels, Toward::Linear, laid_out, texels);
  return texels;
}

}  // namespace halfwave::rdna2
