#pragma once

#include "isa/cypress/packing/bundle_builder.h"

namespace halfwave::cypress {

struct Strategy {
  enum class Priority : uint8_t { LongestPath, SourceOrder };
  Priority priority = Priority::LongestPath;
  uint32_t lookahead = Dataflow::kNone;  // Tasks past the oldest one left. Fewer need fewer registers.
  unsigned clause_words = kMaxAluWords;  // Past this, a clause ends as soon as it can.
};

struct Schedule {
  struct Step {
    Bundle bundle;
    std::array<BundleBuilder::Occupant, kSlots> occupants;
    uint32_t clause = 0;
  };
  std::vector<Step> steps;
  std::vector<Placement> placements;  // Of each value.
};

// List scheduling. Nothing if some task fits no bundle, or a clause would have to end where it cannot.
std::optional<Schedule> MakeSchedule(const Dataflow& flow, const Strategy& strategy);

// Gives every value that needs one a clause temporary or a GPR below `gpr_limit`. False if they run out.
bool AllocateRegisters(const Dataflow& flow, Schedule& schedule, uint32_t gpr_limit);

}  // namespace halfwave::cypress
