#pragma once

#include "isa/rdna2/reader.h"
#include "models/rdna2/occupancy.h"
#include "sim/architecture.h"

namespace halfwave::rdna2 {

// A program with the shape that a launch gives it.
struct Kernel {
  Program program;
  Extent workgroup;
  Footprint footprint;
  bool lds_is_known = true;
  uint32_t static_lds_bytes = 0;  // Before any `local` argument.
};

ReadOptions ReadOptionsOf(const Launch& launch);
Kernel ShapeKernel(Program program, const Launch& launch);
Kernel LoadKernel(const Job& job);

// Everything that needs no execution.
Report StaticReport(const Kernel& kernel, const Chip& chip);

Work WorkOf(const Instruction& inst);

}  // namespace halfwave::rdna2
