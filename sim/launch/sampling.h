#pragma once

#include <cstdint>

namespace halfwave {

struct LaunchSize {
  uint64_t groups = 0;
  uint64_t instructions_per_group = 0;
  uint32_t processors = 1;            // Of the chip.
  uint32_t processors_per_array = 1;  // That share a cache.
  uint32_t groups_per_processor = 1;  // At once.
};

// Which work-groups to time, and on how many processors: runs of consecutive groups, spread evenly
// over the launch, so that neighbours still share data and every part of the grid has its say.
struct Sample {
  static Sample Whole(const LaunchSize& size);
  static Sample Choose(const LaunchSize& size, uint64_t threshold);

  uint32_t processors = 1;
  uint64_t launch_groups = 0;
  uint64_t share_of_groups = 0;  // What these processors would run of the whole launch.
  uint64_t groups = 0;
  uint64_t runs = 1;

  bool IsWhole() const { return groups == launch_groups; }
  uint64_t RunFirst(uint64_t run) const;
  uint64_t RunEnd(uint64_t run) const { return RunFirst(run) + RunLength(run); }

 private:
  uint64_t RunLength(uint64_t run) const { return groups * (run + 1) / runs - groups * run / runs; }
};

}  // namespace halfwave
