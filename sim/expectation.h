#pragma once

#include "sim/launch/launch.h"
#include "sim/report/report.h"

namespace halfwave {

// Checks a buffer against a launch's `expect`. Its bytes are read as the type of the expected file.
CheckRow Check(const Array& got, const Expectation& expectation);

}  // namespace halfwave
