#pragma once

#include <span>
#include <vector>

#include "sim/lanes/job.h"

namespace halfwave {

// Joins FP32 FMAs that build up one register, as in a dot product, into one job. It finds its links in
// LaneState::links, job.mask_out of them from job.parameter on.
struct FmaChains {
  LaneKernel fma = nullptr;
  LaneKernel chain = nullptr;
  std::vector<LaneJob> links;

  // Jobs with the same effect as these, which nothing may enter in the middle. FMAs move only among their
  // like.
  std::vector<LaneJob> Join(std::span<const LaneJob> jobs);
};

}  // namespace halfwave
