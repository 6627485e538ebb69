#pragma once

#include "models/rdna2/wgp.h"

namespace halfwave::rdna2 {

// How much of the chip and the launch one simulation covers.
struct Slice {
  uint32_t wgps = 1;
  uint32_t groups_per_wgp = 1;
  bool cu_mode = false;
  // Whether the WGPs have only their share of the chip's bandwidth and launch rate, as if the others ran too.
  bool shares_chip = true;
  double launch_share = 1;
};

struct Simulation {
  Cycles cycles;
  uint64_t groups = 0;  // Started.
  uint64_t waves = 0;
  uint64_t traced_instructions = 0;  // Of those groups, even if the simulation was cut short.
  uint32_t wgps_used = 0;
  // How long groups held their slot, summed over those that ran with the chip full throughout.
  Cycles steady_cycles;
  uint64_t steady_groups = 0;
  Activity activity;
  std::vector<LevelTraffic> traffic;
};

// Hands work-groups to the processors as they have room, and runs them all through the same windows of time.
class Gpu {
 public:
  Gpu(const Chip& chip, const Parameters& parameters, const TimedCode& code, const Slice& slice);

  // Stops early once `most_instructions` have issued. A later launch finds the shared caches, and
  // those for code and constants, as this one left them.
  Simulation Launch(GroupSource& source, uint64_t most_instructions = ~uint64_t{0});
  // Empties the vector caches at all levels.
  void ForgetData() { state_.memory = MemorySystem(chip_, memory_shape_); }
  MemorySystem& memory() { return state_.memory; }
  // Records the issues of the first processor, while there is capacity left in `events`.
  void Observe(std::vector<IssueEvent>* events) { events_ = events; }

 private:
  bool Dispatch(GroupSource& source, uint32_t wgp, uint32_t slot, Cycles slot_free, Simulation& result);

  const Chip& chip_;
  Slice slice_;
  MemoryShape memory_shape_;
  ChipState state_;
  std::deque<Wgp> wgps_;
  std::vector<IssueEvent>* events_ = nullptr;
  Cycles now_;
  double cycles_per_wave_;
  double dispatcher_free_ = 0;
};

}  // namespace halfwave::rdna2
