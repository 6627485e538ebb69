#pragma once

#include "sim/blit/colour_block.h"
#include "sim/blit/generator.h"
#include "sim/blit/reference.h"
#include "sim/report/report.h"

namespace halfwave::blit {

// A shader, and how it fared.
struct Variant {
  Shape shape;
  std::string listing;
  std::string launch;  // JSON, which expects the files of Bench::Save beside it.

  std::optional<std::string> mismatch;
  double seconds = 0;
  std::string bottleneck;
  uint32_t vgprs = 0;
  uint32_t waves_per_simd = 0;
  std::optional<BlockWrites> blocks;  // Of a compute shader.
  std::vector<Finding> findings;
  bool sampled = false;
};

// Generates and runs the shaders of one task, just as `halfwave run` would.
class Bench {
 public:
  // `options` gives the chip, the seed, and how runs are timed.
  Bench(const Task& task, const Launch& options);

  Variant Prepare(const Shape& shape) const;
  // Executes the whole dispatch, checks the image and takes the time. Several may run at once.
  void Try(Variant& variant) const;
  // Writes compute.s and compute.json or pixel.s and pixel.json for each, and the images.
  void Save(std::span<const Variant* const> variants, const std::string& folder) const;

  const Task& task() const { return task_; }
  const Chip& chip() const { return chip_; }
  const Launch& options() const { return options_; }
  const ColourBlock& colour_block() const { return colour_block_; }

 private:
  std::string LaunchText(const Shape& shape, const Shader& shader) const;

  const Task& task_;
  const Launch& options_;
  Chip chip_;
  ColourBlock colour_block_;
  Reference reference_;
};

}  // namespace halfwave::blit
