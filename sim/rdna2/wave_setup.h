#pragma once

#include <memory>

#include "sim/rdna2/kernel.h"
#include "sim/rdna2/machine.h"

namespace halfwave::rdna2 {

// What a driver does: it puts arguments and descriptors in memory, and gives each wave its first registers.
class WaveSetup {
 public:
  virtual ~WaveSetup() = default;

  // Sets the mode and the registers, which are all zero but for EXEC.
  virtual void Start(Crew& crew, uint32_t wave) const = 0;
};

// Both add their bindings and assumptions to the report, whose `run` must be there.
// For a kernel with an .amdhsa_kernel block.
std::unique_ptr<WaveSetup> SetUpHsaKernel(const Kernel& kernel, const Launch& launch, Machine& machine,
                                          Report& report);
// For any other listing, whose inputs are worked out from its code.
std::unique_ptr<WaveSetup> SetUpShader(const Kernel& kernel, const Launch& launch, Machine& machine,
                                       Report& report);

// Puts each lane's position within its work-group in v0, v1 and v2, as far as `axes` says.
void WriteLocalIds(Crew& crew, uint32_t wave, unsigned axes);

}  // namespace halfwave::rdna2
