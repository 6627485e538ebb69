#pragma once

// From files to a job. Only this knows every architecture.

#include "sim/architecture.h"

namespace halfwave {

std::span<const Architecture* const> Architectures();
const Architecture& ArchitectureOf(const Chip& chip);

// Reads the launch's kernel, unless `source` stands in for it, and tells its architecture from the text.
// The launch's passes are applied here.
Job MakeJob(Launch launch, std::shared_ptr<const Source> source = nullptr);
// The launch in a launch file, or one that only names a listing. "-" is standard input.
struct Input {
  Launch launch;
  std::shared_ptr<const Source> listing;  // Null for a launch file.
};
Input ReadInput(const std::string& path);

}  // namespace halfwave
