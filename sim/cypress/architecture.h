#pragma once

#include "sim/architecture.h"

namespace halfwave::cypress {

const Architecture& TheArchitecture();

}  // namespace halfwave::cypress
