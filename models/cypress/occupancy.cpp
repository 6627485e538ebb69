#include "models/cypress/occupancy.h"

#include <fmt/core.h>

#include <algorithm>
#include "isa/lists.h"

namespace halfwave::cypress {

Occupancy ComputeOccupancy(const Chip& chip, const Footprint& footprint) {
  const uint32_t gprs = chip.Integer("occupancy.gprs_per_simd", 1, 1 << 16);
  const uint32_t lds = chip.Integer("occupancy.lds_bytes_per_simd", 1, 1 << 24);
  const uint32_t slots =
      std::min(chip.Integer("occupancy.waves_per_simd", 1, 256),
               chip.Integer("occupancy.waves_per_chip", 1, 1 << 16) / chip.Integer("simds", 1, 256));
  const uint32_t waves = footprint.group_waves;
  const uint32_t by_slots = slots / waves;
  const uint32_t by_groups = footprint.grouped ? chip.Integer("occupancy.groups_per_simd", 1, 256) : by_slots;
  const uint32_t by_gprs = gprs / footprint.gprs / waves;
  const uint32_t by_lds = footprint.lds_bytes == 0 ? by_slots : lds / footprint.lds_bytes;
  const uint32_t groups = std::min({by_slots, by_groups, by_gprs, by_lds});

  Occupancy occupancy = {
      .waves_per_simd = groups * waves, .most_waves_per_simd = slots, .resident_groups = groups};
  if (groups == by_slots) {
    occupancy.limited_by = "wave slots";
  } else if (groups == by_groups) {
    occupancy.limited_by = "work-group slots";
    occupancy.for_one_more_wave = "larger work-groups would fit more";
  } else {
    occupancy.limited_by = groups == by_gprs ? "GPRs" : "LDS";
    std::string needs = groups == by_gprs ? fmt::format("{} GPRs", gprs / waves / (groups + 1)) : "";
    if (groups == by_lds) AppendItem(needs, fmt::format("{} bytes of LDS", lds / (groups + 1)), " and ");
    occupancy.for_one_more_wave = fmt::format("one more work-group fits with at most {}", needs);
  }
  return occupancy;
}

}  // namespace halfwave::cypress
