#pragma once

#include <string>

#include "sim/report/report.h"

namespace halfwave {

// The timeline of a timed run in the Trace Event format, which Perfetto opens. A nanosecond stands for a
// cycle.
std::string TraceText(const Report& report);

}  // namespace halfwave
