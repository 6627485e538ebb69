#pragma once

#include "models/rdna2/gpu.h"
#include "sim/launch/sampling.h"
#include "sim/rdna2/executor.h"

namespace halfwave::rdna2 {

// Feeds the executor's traces to the cycle model: the launch itself, one work-group alone, and, if the
// launch was too small to show it, a processor at full occupancy.
class TimedRun {
 public:
  TimedRun(const Kernel& kernel, const Launch& launch, const Chip& chip);

  // May be called twice: the second launch then finds the caches warm.
  void Simulate(Executor& executor, const Geometry& geometry);
  // Between two sampled runs: the sample may fit a cache that the launch does not.
  void DropWhatTheWholeLaunchEvicts(uint64_t buffer_bytes);
  // The report must have its executions and counts.
  void Fill(Report& report);

 private:
  Slice SliceOf(uint32_t wgps) const;
  Cycles LaunchCycles() const;
  Simulation Alone() const;
  Simulation Saturated() const;
  double CyclesPerWave(const Simulation& simulation) const;
  std::vector<UnitUse> Units(const Simulation& simulation) const;
  void AddSections(Report& report, double seconds) const;

  const Kernel& kernel_;
  const Launch& launch_;
  const Chip& chip_;
  Parameters parameters_;
  TimedCode code_;
  uint32_t resident_groups_;
  Sample sample_;
  std::optional<Gpu> gpu_;
  Simulation simulation_;
  std::vector<double> active_lanes_;  // By instruction.
  std::vector<IssueEvent> issues_;
  std::vector<std::shared_ptr<const GroupTrace>> first_groups_;
};

}  // namespace halfwave::rdna2
