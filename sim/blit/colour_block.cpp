#include "sim/blit/colour_block.h"

#include <cstring>
#include <set>

#include "models/memory/memory_system.h"
#include "models/rdna2/parameters.h"
#include "sim/blit/reference.h"
#include "sim/blit/shape.h"
#include "sim/rdna2/images/layout.h"
#include "sim/rdna2/images/texels.h"

namespace halfwave::blit {
namespace {

using rdna2::kBlockBytes;
using rdna2::Tiling;

// Pixels come to the colour block in square tiles of one slice.
constexpr uint32_t kTileSide = 8;

Bound Longest(std::initializer_list<Bound> bounds) { return std::ranges::max(bounds, {}, &Bound::seconds); }

}  // namespace

ColourBlock::ColourBlock(const Task& task, const Chip& chip, const Launch& options)
    : task_(task),
      chip_(chip),
      warm_(options.warm),
      rates_(chip),
      pixels_per_cycle_(PerChip(rates_.pixels_per_cycle)),
      bytes_per_cycle_(PerChip(rates_.bytes_per_cycle)),
      target_blocks_(BlocksUnder(task.target, task.offset, task.size) * task.target.samples),
      memory_(Streaming(
          BlocksUnder(task.source, task.source_offset, task.size) * task.SamplesRead() * kBlockBytes,
          target_blocks_ * kBlockBytes)),
      draw_(
          Longest({Taking(static_cast<double>(task.Pixels()) / pixels_per_cycle_, "colour block pixel rate"),
                   Taking(BytesCharged() / bytes_per_cycle_, "colour block bandwidth"), memory_})) {}

double ColourBlock::PerChip(double per_array) const {
  const rdna2::Parameters size(chip_);
  return per_array * CeilDiv(size.wgps, size.wgps_per_array);
}

Bound ColourBlock::Taking(double cycles, std::string_view bottleneck) const {
  const double launch = rdna2::Parameters(chip_).launch_cost.AsDouble();
  return {(launch + cycles) / chip_.ClockHertz(),
          std::string(launch > cycles ? "the cost of a launch" : bottleneck)};
}

// Each line goes once through the shared caches of the shaders' own memory model.
Bound ColourBlock::Streaming(uint64_t bytes_read, uint64_t bytes_written) const {
  MemorySystem memory(chip_, {.levels = {{"l2", "L2"}, {"infinity_cache", "Infinity Cache"}}});
  const uint64_t reads = CeilDiv<uint64_t>(bytes_read, memory.line_bytes());
  const uint64_t writes = CeilDiv<uint64_t>(bytes_written, memory.line_bytes());
  for (int pass = 0; pass < (warm_ ? 2 : 1); ++pass) {
    memory.StartLaunch();
    for (uint64_t written = 0, read = 0; written < writes; ++written) {
      for (; read * writes < (written + 1) * reads; ++read) memory.Read(0, Line{writes + read}, {});
      memory.Write(Line{written}, memory.line_bytes(), {});
    }
  }
  const LevelTraffic busiest = std::ranges::max(memory.Traffic(), {}, &LevelTraffic::busy_cycles);
  return Taking(busiest.busy_cycles, busiest.title + " bandwidth");
}

// A tile pays for each piece of memory that it touches, however little of it the tile fills.
double ColourBlock::BytesCharged() const {
  rdna2::ImageSpec spec = task_.target;
  spec.size = {kTileSide, kTileSide, 1};
  const rdna2::ImageLayout layout = LayOut(spec);
  std::set<uint64_t> pieces;
  for (uint32_t pixel = 0; pixel < kTileSide * kTileSide; ++pixel)
    pieces.insert(layout.Offset({pixel % kTileSide, pixel / kTileSide}) / rates_.write_bytes);
  uint64_t tiles = uint64_t{task_.size[2]} * spec.samples;
  for (size_t axis = 0; axis < 2; ++axis)
    tiles *= CeilDiv(task_.offset[axis] % kTileSide + task_.size[axis], kTileSide);
  return static_cast<double>(tiles * pieces.size() * std::max(rates_.write_bytes, task_.format.bytes));
}

Bound ColourBlock::Resolve() const {
  const auto samples = static_cast<double>(task_.Pixels() * task_.source.samples);
  return Longest(
      {Taking(samples / PerChip(rates_.resolve_samples_per_cycle), "resolve rate"),
       Taking(static_cast<double>(task_.BytesMoved()) / bytes_per_cycle_, "colour block bandwidth"),
       memory_});
}

// A key alone can say black or white, opaque or not. Any other colour is also written once in each block.
Bound ColourBlock::FastClear() const {
  const std::array<double, 4> colour = StoredColour(task_);
  bool in_key = true;
  for (uint32_t index = 0; index < task_.format.components; ++index) {
    in_key &= colour[index] == 0 || (colour[index] == 1 && !task_.format.IsInteger());
    in_key &= index == 3 || colour[index] == colour[0];
  }
  const uint64_t keys = CeilDiv<uint64_t>(target_blocks_ * kBlockBytes, rates_.bytes_per_clear_key);
  const uint64_t bytes = keys + (in_key ? 0 : target_blocks_ * rates_.write_bytes);
  return Longest(
      {Taking(static_cast<double>(bytes) / bytes_per_cycle_, "colour block bandwidth"), Streaming(0, bytes)});
}

std::optional<std::string> ColourBlock::AgainstResolve() const {
  if (task_.format.IsInteger()) return "it only averages, and integers take sample 0";
  if (task_.target.tiling != task_.source.tiling) return "the two images differ in tiling";
  if (task_.flip || task_.offset != task_.source_offset) return "it cannot move or flip pixels";
  return std::nullopt;
}

std::optional<std::string> ColourBlock::AgainstFastClear() const {
  if (task_.target.tiling == Tiling::Linear) return "a linear image is not compressed";
  if (task_.size != task_.target.size) return "it clears only whole images";
  return std::nullopt;
}

Array StoreExports(const Task& task, const Array& target, const Array& exports) {
  Array image = target.Clone();
  const uint32_t bytes = task.format.bytes;
  // One export fills every sample, unless the shader ran for each.
  const uint32_t draws = task.Reads() ? task.target.samples : 1;
  const uint8_t* exported = exports.bytes().data();
  for (uint32_t row = 0; row < task.size[1] * task.size[2] * draws; ++row) {
    const uint32_t layer = row / task.size[1];
    const Coordinates first = {task.offset[0], task.offset[1] + row % task.size[1],
                               task.offset[2] + layer / draws};
    uint8_t* texel = &image.bytes()[ByteOf(task.target, bytes, first) + size_t{layer % draws} * bytes];
    for (uint32_t x = 0; x < task.size[0]; x += kRowLanes) {
      const uint32_t lanes = std::min(kRowLanes, task.size[0] - x);
      rdna2::Texels texels{};
      for (uint32_t word = 0; word < 4 * lanes; ++word, exported += 4)
        std::memcpy(&texels[word % 4][word / 4], exported, 4);
      rdna2::PackedTexels packed;
      Pack(task.format, texels, packed);
      for (uint32_t lane = 0; lane < lanes; ++lane, texel += size_t{bytes} * task.target.samples) {
        for (uint32_t at = 0; at < bytes * task.target.samples / draws; at += std::min(bytes, 4U))
          std::memcpy(texel + at, packed.Dword((at & (bytes - 1)) / 4) + lane, std::min(bytes, 4U));
      }
    }
  }
  return image;
}

}  // namespace halfwave::blit
