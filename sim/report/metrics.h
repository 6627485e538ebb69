#pragma once

#include <string_view>

namespace halfwave {

// +1 for a metric that is better high, -1 for one that is better low, and 0 for any other.
int BetterDirection(std::string_view metric);

}  // namespace halfwave
