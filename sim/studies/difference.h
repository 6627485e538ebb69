#pragma once

#include "sim/launch/memory.h"
#include "sim/report/report.h"

namespace halfwave {

// Checks a buffer against a launch's `expect`. Its bytes are read as the type of the expected file.
CheckRow Check(const Array& got, const Expectation& expectation);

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

// One entry for each output that either kernel wrote.
std::vector<OutputDifference> Differences(const Outputs& baseline, const Outputs& other);

// Whether every float that the kernel wrote is finite.
bool AllFinite(const Outputs& outputs);

}  // namespace halfwave
