#include "sim/api/options.h"

#include <algorithm>

#include "isa/error.h"

namespace halfwave {
namespace {

template <class T>
T Within(OptionRange range, std::string_view option, T value) {
  if (value < range.least || value > range.most)
    Refuse("the option {} goes from {} to {}, not to {}", option, range.least, range.most, value);
  return value;
}

Extent ExtentOf(const std::vector<uint32_t>& sizes, uint64_t most, std::string_view option) {
  if (sizes.size() > 3 || std::ranges::count(sizes, 0U) != 0)
    Refuse("the option {} takes one to three sizes above zero", option);
  Extent extent{.dimensions = static_cast<unsigned>(sizes.size())};
  std::ranges::copy(sizes, extent.size.begin());
  CheckVolume(extent, most, option);
  return extent;
}

void ChooseKernel(const Options& options, Launch& launch) {
  if (options.entry) launch.entry = options.entry;
  if (options.gpu) launch.gpu = options.gpu;
  for (const auto& [key, value] : options.set) launch.settings[key] = value;
  if (options.wave && options.wave != 32 && options.wave != 64)
    Refuse("the option wave is 32 or 64, not {}", *options.wave);
  if (options.wave) launch.wave = options.wave;
  if (options.lds) launch.lds = Within(kLdsRange, "lds", *options.lds);
  if (!options.workgroup.empty())
    launch.workgroup = ExtentOf(options.workgroup, Launch::kMaxWorkgroupSize, "workgroup");
  if (!options.features.empty()) launch.features = options.features;
  if (!options.passes.empty()) launch.passes = options.passes;
  for (const auto& [name, value] : options.defines) launch.defines[name] = value;
}

void ShapeRun(const Options& options, Launch& launch) {
  if (!options.grid.empty()) launch.grid = ExtentOf(options.grid, Launch::kMaxWorkItems, "grid");
  if (options.seed) launch.seed = *options.seed;
  if (options.max_instructions)
    launch.max_instructions = Within(kInstructionsRange, "max_instructions", *options.max_instructions);
  if (options.sample_above)
    launch.sampling_threshold = Within(kSampleAboveRange, "sample_above", *options.sample_above);
  if (options.threads) launch.threads = Within(kThreadsRange, "threads", *options.threads);
  launch.warm |= options.warm;
  launch.timing &= options.timing;
  launch.sampling &= options.sampling;
  launch.timeline_events = Within({0, kMostTimelineEvents}, "timeline_events", options.timeline_events);
}

}  // namespace

void ApplyOptions(const Options& options, Launch& launch) {
  ChooseKernel(options, launch);
  ShapeRun(options, launch);
}

}  // namespace halfwave
