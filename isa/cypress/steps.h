#pragma once

#include "isa/cypress/program.h"

namespace halfwave::cypress {

// What a wavefront does without a pause: a control-flow instruction with its clause. A GROUP operation
// within an ALU clause ends one step and starts the next.
struct Step {
  const Control* control = nullptr;
  std::span<const Bundle> bundles;
  bool starts_clause = true;
  bool ends_clause = true;
  Op sync = Op::NOP;  // The GROUP operation that ends it.
  uint32_t target = 0;
  // Reports have a row for each control-flow instruction, bundle and fetch. This step has these.
  uint32_t first_row = 0;
  uint32_t rows = 0;
};

// The program must outlive them.
std::vector<Step> StepsOf(const Program& program);

}  // namespace halfwave::cypress
