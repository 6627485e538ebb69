#pragma once

#include "sim/architecture.h"

namespace halfwave::rdna2 {

Rewritten RewriteKernel(const Job& job, std::span<const std::string> passes);
std::vector<std::vector<std::string>> SensibleCombinations();

}  // namespace halfwave::rdna2
