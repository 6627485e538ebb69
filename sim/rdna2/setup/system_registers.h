#pragma once

#include "sim/rdna2/machine.h"
#include "sim/rdna2/setup/system_values.h"

namespace halfwave::rdna2 {

void WriteSystemValues(Crew& crew, uint32_t wave, const SystemValues& values);
// To an SGPR, or to all lanes of a VGPR.
void WriteEverywhere(Crew& crew, uint32_t wave, Reg reg, uint32_t value);

}  // namespace halfwave::rdna2
