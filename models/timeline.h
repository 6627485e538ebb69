#pragma once

#include <string>
#include <vector>

#include "models/cycles.h"

namespace halfwave {

// What the waves of one processor issue, from the start of a launch.
struct Timeline {
  struct Event {
    uint32_t wave = 0;  // In `waves`.
    uint32_t unit = 0;  // In `units`.
    uint32_t instruction = 0;
    Cycles ready;  // When the wave came to the instruction.
    Cycles start;
    Cycles end;
  };
  // One copy of a kind of unit.
  struct Unit {
    std::string kind;
    std::string place;  // Empty if issues of this kind use no unit, and so may overlap.
  };

  std::vector<std::string> waves;
  std::vector<Unit> units;
  std::vector<Event> events;  // Those of each wave are in order.
  bool cut = false;           // The limit on events was reached.
};

}  // namespace halfwave
