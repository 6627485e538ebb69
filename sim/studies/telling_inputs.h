#pragma once

#include "sim/studies/rewrite.h"

namespace halfwave {

struct InputChoice {
  // Whether equal outputs mean anything: some are finite, and they depend on the inputs.
  bool telling = false;
  std::vector<std::string> notes;
};

// Changes the seed and scale of the job's synthesised inputs until its outputs are telling, and stay finite
// under `passes` if they can.
InputChoice ChooseTellingInputs(Job& job, const PassList& passes);

}  // namespace halfwave
