#pragma once

#include "sim/rdna2/setup/resources.h"

namespace halfwave::rdna2 {

// Binds each attribute that the code reads: to its values at the three vertices, or to those of flat blocks.
void CompleteAttributes(Plan& plan, ResourcePlanner& planner);
// As the plan's bindings have them.
Attributes MakeAttributes(const Plan& plan);

}  // namespace halfwave::rdna2
