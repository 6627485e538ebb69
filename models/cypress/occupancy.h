#pragma once

#include "models/chip.h"
#include "models/occupancy.h"

namespace halfwave::cypress {

struct Footprint {
  uint32_t gprs = 1;
  uint32_t lds_bytes = 0;
  uint32_t group_waves = 1;
  bool grouped = true;  // Pixels come in single wavefronts, which need no work-group slot.
};

// Zero waves if not even one work-group fits.
Occupancy ComputeOccupancy(const Chip& chip, const Footprint& footprint);

}  // namespace halfwave::cypress
