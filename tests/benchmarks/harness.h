#pragma once

// Each benchmark times whole commands, beside a peer in the same run, and reports the ratio.

#include <benchmark/benchmark.h>

#include <string>

#include "tests/support/workspace.h"

namespace halfwave::testing {

struct Cost {
  double seconds = 0;  // Of the processor, user and system.
  double wall_seconds = 0;
  double megabytes = 0;  // Resident at the peak.
  std::string out;
};

// The cheapest of `runs` runs, or one long run. The command is split at spaces, and `halfwave` stands for the
// built program.
Cost Measure(const Workspace& folder, const std::string& command, int runs = 3);

// The number after a key in JSON text.
double JsonNumber(const std::string& json, const std::string& key);

// Instructions a second that llvm-mca times, on the loop of the demo's FP32 shader. Measured once.
double McaRate();

}  // namespace halfwave::testing

#define HALFWAVE_BENCHMARK(...) \
  BENCHMARK(__VA_ARGS__)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond)
#define HALFWAVE_BENCHMARK_CAPTURE(...) \
  BENCHMARK_CAPTURE(__VA_ARGS__)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond)
