#pragma once

// Fills in what a launch leaves out. The result is a launch like any other, so it can be written to a file.

#include "sim/rdna2/kernel.h"
#include "sim/rdna2/raster.h"
#include "sim/rdna2/setup/values.h"

namespace halfwave::rdna2 {

struct Plan {
  Launch launch;
  Extent grid;  // As the user counts it. That of `geometry` has one axis for pixels and vertices.
  Geometry geometry;
  Raster raster;
  ShaderInputs inputs;
  std::vector<BindingRow> bindings;
  std::vector<std::string> assumptions;
  bool synthesised = false;
};

Plan PlanLaunch(const Kernel& kernel, const Launch& launch);

}  // namespace halfwave::rdna2
