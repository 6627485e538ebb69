#pragma once

#include "isa/rdna2/operand.h"
#include "models/chip.h"
#include "models/occupancy.h"

namespace halfwave::rdna2 {

inline constexpr unsigned kSimdsPerWgp = 4;
inline constexpr unsigned kSimdsPerCu = 2;
inline constexpr unsigned kMaxWavesPerSimd = 32;

// What one work-group holds while it runs.
struct Footprint {
  WaveSize wave = WaveSize::Wave64;
  uint32_t vgprs = 0;
  uint32_t lds_bytes = 0;
  uint32_t workgroup_size = 64;
  bool cu_mode = false;  // The group stays on one compute unit, with half of the WGP's LDS.

  uint32_t waves() const { return (workgroup_size + Lanes(wave) - 1) / Lanes(wave); }
};

uint32_t AllocatedVgprs(const Chip& chip, const Footprint& footprint);

// `resident_groups` is zero if the group does not fit at all.
Occupancy ComputeOccupancy(const Chip& chip, const Footprint& footprint);

}  // namespace halfwave::rdna2
