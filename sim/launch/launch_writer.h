#pragma once

#include "sim/launch/launch.h"

namespace halfwave {

// A launch file that will lie in `folder`, with one buffer, argument or binding a line. No buffer may have
// `contents`.
std::string LaunchText(const Launch& launch, const std::string& folder);

}  // namespace halfwave
