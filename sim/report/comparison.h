#pragma once

#include "sim/report/report.h"

namespace halfwave {

// How one output of a kernel differs from the same output of a baseline.
struct OutputDifference {
  std::string name;
  bool comparable = true;  // False if only one of the two has it, or the sizes differ.
  uint64_t elements = 0;
  uint64_t differing = 0;   // In their bits, or in value if the types differ.
  uint64_t non_finite = 0;  // In either; these stay out of the errors.
  double max_abs = 0;
  double max_rel = 0;
  double rms = 0;
};

// One kernel set against the first.
struct KernelDifference {
  std::optional<double> speedup;  // The first kernel's time over this one's. Nothing without timing.
  std::vector<std::string> causes;
  std::vector<OutputDifference> outputs;
};

struct Comparison {
  std::vector<Report> kernels;
  std::vector<KernelDifference> differences;
  std::vector<std::string> notes;
  bool whole_launch = false;  // Whether the speed-ups are of the launch, or per work-item at full occupancy.
};

}  // namespace halfwave
