#include "sim/blit/reference.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "isa/half.h"
#include "sim/launch/random.h"

namespace halfwave::blit {
namespace {

using rdna2::NumberKind;

// One component of a format. Its codes are signed if its numbers are, but for floats.
class Channel {
 public:
  Channel(const rdna2::TexelFormat& format, uint32_t index)
      : bits_(format.bits[index]),
        kind_(format.kind == NumberKind::Srgb && index == 3 ? NumberKind::Unorm : format.kind),
        signed_(kind_ == NumberKind::Snorm || kind_ == NumberKind::Sint),
        most_(LowBits(signed_ ? bits_ - 1 : bits_)),
        unit_bytes_(std::min(format.bytes, 4U)) {
    for (uint32_t i = 0; i < index; ++i) first_bit_ += format.bits[i];
    for (uint32_t code = 0; kind_ == NumberKind::Srgb && code <= most_; ++code) {
      const double x = 1.0 * code / most_;
      linear_.push_back(x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4));
    }
  }

  int64_t Get(const uint8_t* texel) const {
    const uint32_t field = BitField(Unit(texel), first_bit_ % 32, bits_);
    return signed_ ? SignExtend(field, bits_) : field;
  }
  void Put(uint8_t* texel, int64_t code) const {
    const uint32_t mask = LowBits(bits_) << first_bit_ % 32;
    const uint32_t unit = (Unit(texel) & ~mask) | (static_cast<uint32_t>(code) << first_bit_ % 32 & mask);
    std::memcpy(texel + size_t{first_bit_ / 32} * 4, &unit, unit_bytes_);
  }

  double Value(int64_t code) const {
    switch (kind_) {
      case NumberKind::Unorm:
      case NumberKind::Snorm: return static_cast<double>(code) / most_;
      case NumberKind::Srgb: return linear_[static_cast<size_t>(code)];
      case NumberKind::Float:
        return bits_ == 32 ? std::bit_cast<float>(static_cast<uint32_t>(code))
                           : HalfToFloat(static_cast<uint16_t>(code << Dropped()));
      default: return static_cast<double>(code);
    }
  }

  // Values saturate.
  int64_t Code(double value) const {
    const double most = most_;
    switch (kind_) {
      case NumberKind::Unorm:
      case NumberKind::Snorm: return std::llrint(std::clamp(value, signed_ ? -1.0 : 0.0, 1.0) * most);
      case NumberKind::Srgb: {
        const double x = std::clamp(value, 0.0, 1.0);
        return std::llrint((x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055) * most);
      }
      case NumberKind::Float:
        if (bits_ == 32)
          return std::bit_cast<uint32_t>(
              static_cast<float>(std::clamp(value, -0x1.fffffep127, 0x1.fffffep127)));
        return bits_ < 16 && value <= 0 ? 0 : ToHalf(std::clamp(value, -65504.0, 65504.0)) >> Dropped();
      default: return std::llrint(std::clamp(value, signed_ ? -most - 1 : 0.0, most));
    }
  }

  // Whether some codes would not come through a conversion, or a sum, as they went in.
  bool HasOddCodes() const { return kind_ == NumberKind::Float || kind_ == NumberKind::Snorm; }
  // A code near by that does: SNORM's second -1 becomes the first, and a float's exponent stays finite.
  // Floats to be averaged are positive and normal, so that the error of their mean can be bounded.
  int64_t Tamed(int64_t code, const Task& task) const {
    if (kind_ == NumberKind::Snorm) return std::max(code, -int64_t{most_});
    const uint32_t exponent_top = bits_ >= 16 ? bits_ - 2 : bits_ - 1;
    if (!task.Averages()) return code & ~(int64_t{1} << (exponent_top - 4));
    const uint32_t varied = bits_ == 32 ? 25 : exponent_top - 2;
    return Code(2) | (code & LowBits(varied));
  }

 private:
  uint32_t Unit(const uint8_t* texel) const {
    uint32_t unit = 0;
    unit_bytes_ == 4 ? std::memcpy(&unit, texel + size_t{first_bit_ / 32} * 4, 4)
                     : std::memcpy(&unit, texel, unit_bytes_);
    return unit;
  }
  // The floats of 10 and 11 bits are halves without the sign and the last bits.
  uint32_t Dropped() const { return bits_ == 16 ? 0 : 15 - bits_; }

  uint32_t bits_;
  NumberKind kind_;
  bool signed_;
  uint32_t most_;
  uint32_t unit_bytes_;
  uint32_t first_bit_ = 0;
  std::vector<double> linear_;
};

std::vector<Channel> ChannelsOf(const rdna2::TexelFormat& format) {
  std::vector<Channel> channels;
  channels.reserve(format.components);
  for (uint32_t index = 0; index < format.components; ++index) channels.emplace_back(format, index);
  return channels;
}

std::shared_ptr<const Array> RandomImage(const Task& task, const rdna2::ImageSpec& spec, RandomField field) {
  Array image = rdna2::BlankTexels(spec);
  const std::span<uint8_t> bytes = image.bytes();
  for (size_t at = 0; at < bytes.size(); at += 8) {
    const uint64_t bits = field.Bits(at);
    std::memcpy(&bytes[at], &bits, std::min<size_t>(8, bytes.size() - at));
  }
  for (const Channel& channel : ChannelsOf(task.format)) {
    for (size_t at = 0; channel.HasOddCodes() && at < bytes.size(); at += task.format.bytes)
      channel.Put(&bytes[at], channel.Tamed(channel.Get(&bytes[at]), task));
  }
  return std::make_shared<const Array>(std::move(image));
}

void ClearRow(const Task& task, std::span<const Channel> channels, uint8_t* row) {
  for (size_t index = 0; index < channels.size(); ++index)
    channels[index].Put(row, channels[index].Code(task.colour[index]));
  for (size_t texel = 1; texel < size_t{task.size[0]} * task.target.samples; ++texel)
    std::memcpy(row + texel * task.format.bytes, row, task.format.bytes);
}

void ResolveRow(const Task& task, std::span<const Channel> channels, const uint8_t* from, uint8_t* to) {
  const size_t bytes = task.format.bytes;
  const uint32_t samples = task.SamplesRead();
  for (uint32_t x = 0; x < task.size[0]; ++x, to += bytes, from += bytes * task.source.samples) {
    for (const Channel& channel : channels) {
      double sum = 0;
      for (uint32_t sample = 0; sample < samples; ++sample)
        sum += channel.Value(channel.Get(from + sample * bytes));
      channel.Put(to, channel.Code(sum / samples));
    }
  }
}

int64_t StepsAllowed(const Task& task, const Coordinates& pixel) {
  for (size_t axis = 0; axis < 3; ++axis) {
    if (pixel[axis] - task.offset[axis] >= task.size[axis]) return 0;
  }
  return !task.Averages() ? 0 : task.format.bits[0] == 32 ? std::countr_zero(task.source.samples) : 1;
}

}  // namespace

uint64_t ByteOf(const rdna2::ImageSpec& image, uint32_t texel_bytes, const Coordinates& pixel) {
  return ((uint64_t{pixel[2]} * image.size[1] + pixel[1]) * image.size[0] + pixel[0]) * image.samples *
         texel_bytes;
}

std::array<double, 4> StoredColour(const Task& task) {
  std::array<double, 4> colour{};
  for (uint32_t index = 0; index < task.format.components; ++index) {
    const Channel channel(task.format, index);
    colour[index] = channel.Value(channel.Code(task.colour[index]));
  }
  return colour;
}

Reference::Reference(const Task& task, uint64_t seed)
    : source(task.Reads() ? RandomImage(task, task.source, RandomField(seed, "source")) : nullptr),
      target(RandomImage(task, task.target, RandomField(seed, "target"))),
      expected(target->Clone()),
      task_(task) {
  const std::vector<Channel> channels = ChannelsOf(task.format);
  const auto [x, y, z] = task.offset;
  const auto [source_x, source_y, source_z] = task.source_offset;
  for (uint32_t slice = 0; slice < task.size[2]; ++slice) {
    for (uint32_t row = 0; row < task.size[1]; ++row) {
      uint8_t* to = &expected.bytes()[ByteOf(task.target, task.format.bytes, {x, y + row, z + slice})];
      if (!source) {
        ClearRow(task, channels, to);
        continue;
      }
      const Coordinates first = {source_x, source_y + (task.flip ? task.size[1] - 1 - row : row),
                                 source_z + slice};
      const uint8_t* from = &source->bytes()[ByteOf(task.source, task.format.bytes, first)];
      if (task.operation == Operation::Resolve) {
        ResolveRow(task, channels, from, to);
      } else {
        std::memcpy(to, from, size_t{task.size[0]} * task.BytesOfPixel());
      }
    }
  }
}

std::optional<std::string> Reference::Mismatch(const Array& image) const {
  const std::span<const uint8_t> got = image.bytes();
  const std::span<const uint8_t> want = expected.bytes();
  if (got.size() != want.size()) return fmt::format("it has {} bytes, not {}", got.size(), want.size());
  if (std::memcmp(got.data(), want.data(), got.size()) == 0) return std::nullopt;
  const std::vector<Channel> channels = ChannelsOf(task_.format);
  const uint32_t bytes = task_.format.bytes;
  for (size_t at = 0; at < got.size(); at += bytes) {
    if (std::memcmp(&got[at], &want[at], bytes) == 0) continue;
    const Coordinates pixel = Geometry::Unflatten(at / bytes / task_.target.samples, task_.target.size);
    for (size_t index = 0; index < channels.size(); ++index) {
      const int64_t code = channels[index].Get(&got[at]);
      const int64_t wanted = channels[index].Get(&want[at]);
      if (std::abs(code - wanted) <= StepsAllowed(task_, pixel)) continue;
      return fmt::format("component {} of pixel ({}, {}, {}) is {}, not {}", "rgba"[index], pixel[0],
                         pixel[1], pixel[2], channels[index].Value(code), channels[index].Value(wanted));
    }
  }
  return std::nullopt;
}

}  // namespace halfwave::blit
