#pragma once

#include <functional>
#include <span>

#include "sim/architecture.h"

namespace halfwave {

// Runs the jobs, and hands their outcomes to `take` in order. Those of a size that halfwave chose run side by
// side; others may need all of the host's memory, and share its cores among their own work-groups.
void RunEach(std::span<const Job> jobs, const std::function<void(size_t index, Outcome outcome)>& take);

}  // namespace halfwave
