#include "isa/cypress/steps.h"

namespace halfwave::cypress {

std::vector<Step> StepsOf(const Program& program) {
  std::vector<Step> steps;
  std::vector<uint32_t> first_step;
  uint32_t row = 0;
  for (const Control& control : program.code) {
    first_step.push_back(static_cast<uint32_t>(steps.size()));
    std::span<const Bundle> rest = control.bundles;
    do {
      Step step = {
          .control = &control, .starts_clause = rest.size() == control.bundles.size(), .first_row = row};
      size_t count = 0;
      while (count < rest.size() && step.sync == Op::NOP) {
        rest[count++].ForEach([&](const Operation& operation, unsigned) {
          if (operation.info().kind == Kind::Sync) step.sync = operation.op;
        });
      }
      step.bundles = rest.first(count);
      rest = rest.subspan(count);
      step.ends_clause = rest.empty();
      step.rows = static_cast<uint32_t>(count + control.fetches.size()) + (step.starts_clause ? 1 : 0);
      row += step.rows;
      steps.push_back(step);
    } while (!rest.empty());
  }
  for (Step& step : steps) step.target = first_step[step.control->target];
  return steps;
}

}  // namespace halfwave::cypress
