#pragma once

#include "sim/architecture.h"
#include "sim/studies/difference.h"

namespace halfwave {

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
