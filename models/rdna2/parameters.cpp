#include "models/rdna2/parameters.h"

#include <fmt/core.h>

#include <cmath>

namespace halfwave::rdna2 {
namespace {

constexpr uint32_t kLongest = 10000;

EnumArray<Class, ValuCost> ReadValuCosts(const Chip& chip) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"full_rate", "convert", "interpolate", "int64", "mad64",
                                       "quarter_rate", "transcendental", "double", "double_transcendental"});
  EnumArray<Class, ValuCost> costs;
  for (size_t i = 0; i < kNames.size(); ++i) {
    const auto path = [&](std::string_view key) { return fmt::format("valu.{}.{}", kNames[i], key); };
    costs.items[i] = {chip.Integer(path("latency"), 1, kLongest), chip.Integer(path("cycles"), 1, 64),
                      chip.Integer(path("complex_cycles"), 0, 64)};
  }
  return costs;
}

}  // namespace

Parameters::Parameters(const Chip& chip)
    : wgps(chip.Integer("wgps", 1, 512)),
      wgps_per_array(chip.Integer("wgps_per_array", 1, 512)),
      valu(ReadValuCosts(chip)),
      to_scalar_latency(chip.Integer("valu.to_scalar_latency", 1, kLongest)),
      bank_conflict_cycles(chip.Integer("valu.bank_conflict_cycles", 0, 16)),
      scalar_latency(chip.Integer("scalar.latency", 1, kLongest)),
      waitcnt{chip.Integer("scalar.waitcnt_cycles", 1, kLongest)},
      barrier{chip.Integer("scalar.barrier_cycles", 1, kLongest)},
      taken_branch{chip.Integer("branch.taken_cycles", 1, kLongest)},
      untaken_branch{chip.Integer("branch.untaken_cycles", 1, kLongest)},
      condition_latency(chip.Integer("branch.condition_latency", 1, kLongest)),
      lds_latency{chip.Integer("lds.latency", 1, kLongest)},
      lds_banks(chip.Integer("lds.banks", 4, 128)),
      export_latency{chip.Integer("export.latency", 1, kLongest)},
      export_cycles(chip.Integer("export.cycles", 1, 64)),
      scalar_cache_latency{chip.Integer("memory.scalar.latency", 1, kLongest)},
      scalar_cache_lines(chip.Integer("memory.scalar.kib", 1, 1 << 14) * 1024 / kScalarLineBytes),
      scalar_cache_ways(chip.Integer("memory.scalar.ways", 1, 256)),
      scalar_bytes_per_cycle(chip.Integer("memory.scalar.bytes_per_cycle", 1, 1024)),
      instruction_cache_lines(chip.Integer("memory.instruction.kib", 1, 1 << 14) * 1024 /
                              kInstructionLineBytes),
      instruction_miss_latency{chip.Integer("memory.instruction.miss_latency", 0, kLongest)},
      tags_per_cycle(chip.Integer("memory.l0.tags_per_cycle", 1, 64)),
      load_bytes_per_cycle(chip.Integer("memory.l0.bytes_per_cycle", 16, 512)),
      store_bytes_per_cycle(chip.Integer("memory.l0.store_bytes_per_cycle", 16, 512)),
      scattered_bytes_per_cycle(chip.Integer("memory.l0.scattered_bytes_per_cycle", 16, 512)),
      format_lanes_per_cycle(chip.Integer("texture.load_lanes_per_cycle", 1, 32)),
      filter_lanes_per_cycle(chip.Integer("texture.filter_lanes_per_cycle", 1, 32)),
      texture_latency{chip.Integer("texture.filter_latency", 0, kLongest)},
      waves_per_cycle(chip.Number("dispatch.waves_per_cycle", 1e-3, 1e3)),
      group_latency{chip.Integer("dispatch.group_latency", 0, kLongest)},
      launch_cost{static_cast<uint64_t>(
          std::llround(chip.Number("dispatch.launch_microseconds", 0, 1e4) * 1e-6 * chip.ClockHertz()))},
      loadcvt_latency(chip.Integer("proposals.loadcvt.latency", 0, kLongest)),
      loadcvt_floats_per_cycle(chip.Integer("proposals.loadcvt.floats_per_cycle", 1, 16)),
      convert_on_read_latency(chip.Integer("proposals.convert_on_read.latency", 0, kLongest)),
      half_register_latency(chip.Integer("proposals.half_registers.latency", 0, kLongest)) {}

}  // namespace halfwave::rdna2
