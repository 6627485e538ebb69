#pragma once

// The static estimate: the figures that Mesa's RADV prints for a shader, by its method and with its
// constants.

#include <cstdint>

#include "isa/rdna2/program.h"

namespace halfwave::rdna2 {

struct Estimate {
  uint64_t instructions = 0;
  uint64_t code_bytes = 0;
  uint64_t branches = 0;
  uint64_t vmem_clauses = 0;
  uint64_t smem_clauses = 0;
  uint64_t latency = 0;
  uint64_t inverse_throughput = 0;
  uint64_t subgroups_per_simd = 0;  // A wave64 counts twice.
};

// `workgroup_size` counts for compute shaders only: the driver fixes it for the other stages.
// `lds_bytes` leaves out a pixel shader's attributes.
Estimate EstimateCost(const Program& program, uint32_t workgroup_size, uint32_t lds_bytes);

// The LDS that holds the attributes of one pixel wave. Zero for other stages.
uint32_t AttributeLdsBytes(const Program& program);

// The VGPRs that each lane needs. Unlike CountRegisters, this leaves out the two registers above the
// allocation that a wave64 shuffle shares between its halves.
unsigned PrivateVgprs(const Program& program);

}  // namespace halfwave::rdna2
