#pragma once

#include "models/memory/memory_system.h"
#include "sim/report/report.h"

namespace halfwave {

// Hit rates, traffic and bandwidth at each level, for either architecture. `scale` extrapolates the
// counts of a sample to the launch, which took `seconds`.
std::vector<Section> MemorySections(const std::vector<LevelTraffic>& traffic, const Chip& chip, double scale,
                                    double seconds);

// The busiest unit if it is nearly always busy, or else "latency" and the stall that costs most.
std::string Bottleneck(const std::vector<UnitUse>& units, const std::vector<Stall>& stalls);

}  // namespace halfwave
