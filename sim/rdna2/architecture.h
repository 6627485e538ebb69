#pragma once

#include "sim/architecture.h"

namespace halfwave::rdna2 {

const Architecture& TheArchitecture();

}  // namespace halfwave::rdna2
