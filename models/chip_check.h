#pragma once

#include "models/chip.h"

namespace halfwave {

// Refuses a chip with any value that a model cannot work with, whether or not this job needs that model.
void CheckChip(const Chip& chip);

}  // namespace halfwave
