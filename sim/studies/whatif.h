#pragma once

#include "sim/studies/rewrite.h"

namespace halfwave {

struct WhatIf {
  Variant original;
  std::vector<Variant> ranked;  // Fastest first, the original among them.
  // For each pass: what it did in the best variant that has it, or why none has.
  std::vector<PassOutcome> passes;
  bool outputs_telling = true;
  bool whole_launch = false;  // Whether times are of the launch, or of a wave at full occupancy.
  std::vector<std::string> notes;
};

// Runs every sensible combination of passes on the same inputs.
WhatIf TryEverything(Job job);

}  // namespace halfwave
