#pragma once

#include <memory>

#include "isa/rdna2/liveness.h"
#include "sim/rdna2/kernel.h"
#include "sim/rdna2/machine.h"

namespace halfwave::rdna2 {

struct Plan;

// What a driver does: it puts arguments and descriptors in memory, and gives each wave its first registers.
class WaveSetup {
 public:
  virtual ~WaveSetup() = default;

  // Sets the mode and the registers, which are all zero but for EXEC.
  virtual void Start(Crew& crew, uint32_t wave) const = 0;

  RegisterSet provided;  // Those that Start sets.
};

// For a kernel with an .amdhsa_kernel block.
std::unique_ptr<WaveSetup> SetUpHsaKernel(const Kernel& kernel, const Plan& plan, Machine& machine);
// For any other listing, whose inputs are worked out from its code.
std::unique_ptr<WaveSetup> SetUpShader(const Plan& plan, Machine& machine);

}  // namespace halfwave::rdna2
