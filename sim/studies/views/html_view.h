#pragma once

#include <span>
#include <string>

#include "sim/architecture.h"

namespace halfwave {

struct Comparison;
struct WhatIf;

// Self-contained pages. Each report comes with the job that it is of.
std::string Html(const Job& job, const Report& report);
std::string Html(std::span<const Job> jobs, const Comparison& comparison);
std::string Html(const WhatIf& study);

}  // namespace halfwave
