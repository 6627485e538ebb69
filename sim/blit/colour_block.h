#pragma once

// The back end of the graphics pipeline. It has rates and no cycle model, so its times are lower bounds.

#include "models/rdna2/colour_block_rates.h"
#include "sim/blit/task.h"

namespace halfwave::blit {

struct Bound {
  double seconds = 0;  // With the cost of a launch.
  std::string bottleneck;
};

class ColourBlock {
 public:
  // If `warm`, the caches are as the same job has just left them.
  ColourBlock(const Task& task, const Chip& chip, const Launch& options);

  // Of the whole chip.
  double pixels_per_cycle() const { return pixels_per_cycle_; }

  // Taking a pixel shader's exports, while the shader reads the source.
  const Bound& draw() const { return draw_; }
  Bound Resolve() const;
  Bound FastClear() const;

  // Why the fixed-function path cannot do the job, or nothing.
  std::optional<std::string> AgainstResolve() const;
  std::optional<std::string> AgainstFastClear() const;

 private:
  double PerChip(double per_array) const;
  Bound Taking(double cycles, std::string_view bottleneck) const;
  Bound Streaming(uint64_t bytes_read, uint64_t bytes_written) const;
  double BytesCharged() const;

  const Task& task_;
  const Chip& chip_;
  bool warm_;
  rdna2::ColourBlockRates rates_;
  double pixels_per_cycle_;
  double bytes_per_cycle_;
  uint64_t target_blocks_;
  Bound memory_;  // For all of the source and the target.
  Bound draw_;
};

// The target after the colour block has converted and stored `exports`, a draw's mrt0.
Array StoreExports(const Task& task, const Array& target, const Array& exports);

}  // namespace halfwave::blit
