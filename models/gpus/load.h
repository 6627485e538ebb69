#pragma once

#include "models/chip.h"

namespace halfwave {

// Chip::Load for what a user names: it refuses any value that a model cannot work with, whether or not this
// job needs that model.
Chip LoadChip(const std::string& name, const ChipSettings& settings = {});

}  // namespace halfwave
