#pragma once

#include "isa/cypress/steps.h"
#include "models/cypress/occupancy.h"
#include "sim/architecture.h"

namespace halfwave::cypress {

// A program with what its launch adds.
struct Kernel {
  explicit Kernel(const Job& job);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;

  Program program;
  std::vector<Step> steps;
  Extent workgroup;
  uint32_t static_lds_bytes = 0;
  uint32_t reachable_lds_bytes = 0;
  Footprint footprint;
  Occupancy occupancy;
  std::vector<Argument> args;
  bool args_guessed = false;
  std::vector<std::string> assumptions;
};

Work WorkOf(const Operation& operation);

// Everything that needs no run.
Report StaticReport(const Kernel& kernel, const Chip& chip);

// Operations a bundle, the use of each slot, and why slots are empty. `weights` has one count a step.
std::vector<Section> BundleSections(std::span<const Step> steps, std::span<const uint64_t> weights);

}  // namespace halfwave::cypress
