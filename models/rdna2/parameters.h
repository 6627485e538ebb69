#pragma once

#include "isa/enum_array.h"
#include "isa/rdna2/opcode.h"
#include "models/chip.h"
#include "models/cycles.h"

namespace halfwave::rdna2 {

struct ValuCost {
  uint32_t latency = 0;
  uint32_t cycles = 0;
  uint32_t complex_cycles = 0;
};

// The chip file's timing parameters, checked. docs/chips.md says what each means.
struct Parameters {
  explicit Parameters(const Chip& chip);

  uint32_t wgps;
  uint32_t wgps_per_array;
  EnumArray<Class, ValuCost> valu;
  uint32_t to_scalar_latency;
  uint32_t bank_conflict_cycles;
  uint32_t scalar_latency;
  Cycles waitcnt;
  Cycles barrier;
  Cycles taken_branch;
  Cycles untaken_branch;
  uint32_t condition_latency;
  Cycles lds_latency;
  uint32_t lds_banks;
  Cycles export_latency;
  uint32_t export_cycles;

  Cycles scalar_cache_latency;
  uint32_t scalar_cache_lines;
  uint32_t scalar_cache_ways;
  uint32_t scalar_bytes_per_cycle;
  uint32_t instruction_cache_lines;
  Cycles instruction_miss_latency;
  uint32_t tags_per_cycle;
  uint32_t load_bytes_per_cycle;
  uint32_t store_bytes_per_cycle;
  uint32_t scattered_bytes_per_cycle;
  uint32_t format_lanes_per_cycle;
  uint32_t filter_lanes_per_cycle;
  Cycles texture_latency;

  double waves_per_cycle;
  Cycles group_latency;
  Cycles launch_cost;

  uint32_t loadcvt_latency;
  uint32_t loadcvt_floats_per_cycle;
  uint32_t convert_on_read_latency;
  uint32_t half_register_latency;
};

inline constexpr uint32_t kScalarLineBytes = 64;
inline constexpr uint32_t kInstructionLineBytes = 64;

}  // namespace halfwave::rdna2
