#pragma once

#include <memory>
#include <optional>

#include "isa/cypress/steps.h"
#include "models/cypress/memory_path.h"
#include "models/cypress/trace.h"
#include "models/stalls.h"
#include "models/timeline.h"

namespace halfwave::cypress {

// The cycles that a unit works, averaged over its copies.
struct UnitLoad {
  std::string name;
  double cycles = 0;
};

struct Timing {
  Cycles cycles;
  // Summed over waves: a wave either issues or stalls.
  Cycles wave_cycles;
  Cycles issue_cycles;
  std::vector<Stall> stalls;    // By the rows of the steps.
  std::vector<UnitLoad> loads;  // The ALUs first, then the bank conflicts that stop them.
  std::vector<LevelTraffic> traffic;
  std::optional<uint32_t> stuck_row;  // Where waves wait for others that cannot start.
  Timeline timeline;                  // Of the first SIMD, clause by clause.
};

// Times work-groups on the whole chip, from clause to clause.
class CycleModel {
 public:
  CycleModel(const Chip& chip, std::span<const Step> steps, uint32_t groups_per_simd,
             size_t timeline_events = 0);
  ~CycleModel();

  // Runs on until the chip has room for the group. `trace` gets one that is used up, whose storage can be
  // reused.
  void Add(GroupTrace& trace);
  Timing Finish();

 private:
  class Model;
  std::unique_ptr<Model> model_;
};

}  // namespace halfwave::cypress
