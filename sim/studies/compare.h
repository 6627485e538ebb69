#pragma once

#include "sim/architecture.h"
#include "sim/studies/difference.h"

namespace halfwave {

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

// Runs all jobs on the same inputs. `outputs` receives those of each, if given.
Comparison Compare(std::vector<Job> jobs, std::vector<Outputs>* outputs = nullptr);

// Both reports must be timed.
double Speedup(const Report& baseline, const Report& other);

// Where synthesised floats overflow, scales them down in every job alike until the outputs are finite.
// Returns what the user should be told.
std::vector<std::string> KeepOutputsFinite(std::span<Job> jobs);

// Why `other` is slower or faster, largest effect first.
std::vector<std::string> Explain(const Report& baseline, const Report& other);

}  // namespace halfwave
