#include "models/cypress/estimate.h"

#include <algorithm>

namespace halfwave::cypress {

Estimate EstimateCost(const Program& program, const Parameters& chip, Cycles memory_latency) {
  constexpr double kGuessedTrips = 8;
  constexpr double kMostCycles = 1e18;
  std::vector<double> weights = {1};
  double latency = 0;
  double alu = 0;
  double fetch = 0;
  for (const Control& control : program.code) {
    const double weight = weights.back();
    Cycles own = control.has_clause() || control.form() >= Form::Export ? chip.clause_switch : chip.control;
    own += chip.bundle_latency() * control.bundles.size();
    if (control.op == ControlOp::Gds) {
      own += chip.gds_latency;
    } else if (control.form() == Form::FetchClause) {
      own += chip.fetch * control.fetches.size() + memory_latency;
      fetch += weight * (chip.fetch * control.fetches.size()).AsDouble();
    }
    latency += weight * own.AsDouble();
    alu += weight * (chip.bundle * control.bundles.size()).AsDouble();

    const bool counted = control.op == ControlOp::LoopStart || control.op == ControlOp::LoopNoAl;
    if (counted || control.op == ControlOp::LoopDx10) {
      const auto loop =
          counted ? program.loop_constants.find(control.words[cf::kConstant]) : program.loop_constants.end();
      weights.push_back(std::min(
          weight * (loop != program.loop_constants.end() ? loop->second.count : kGuessedTrips), kMostCycles));
    }
    if (control.op == ControlOp::LoopEnd && weights.size() > 1) weights.pop_back();
  }
  const auto cycles = [&](double count) {
    return Cycles{static_cast<uint64_t>(std::min(count, kMostCycles))};
  };
  return {cycles(latency), cycles(std::max(alu, fetch))};
}

}  // namespace halfwave::cypress
