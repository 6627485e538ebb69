#include "models/gpus/load.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "isa/text.h"
#include "models/cypress/memory_path.h"
#include "models/cypress/occupancy.h"
#include "models/cypress/parameters.h"
#include "models/rdna2/colour_block_rates.h"
#include "models/rdna2/occupancy.h"
#include "models/rdna2/parameters.h"

namespace halfwave {
namespace {

// Each model states the ranges of the parameters that it reads, so it is enough to set all of them up.
void CheckChip(const Chip& chip) {
  if (chip.arch() == "cypress") {
    const cypress::Parameters core(chip);
    const cypress::MemoryPath memory(chip);
    cypress::ComputeOccupancy(chip, {});
  } else {
    const rdna2::Parameters core(chip);
    const rdna2::ColourBlockRates colour_block(chip);
    const MemorySystem memory(chip, {.levels = {{"l0", "", 1}, {"l1", "", 1}, {"l2"}, {"infinity_cache"}}});
    rdna2::ComputeOccupancy(chip, {.workgroup_size = 128});
  }
}

// The points of a sweep repeat their settings. A NaN would compare as equal to any that passed.
void CheckOnce(const Chip& built_in, const ChipSettings& settings) {
  constexpr size_t kMostRemembered = 256;
  thread_local std::map<std::string, std::set<ChipSettings>> passed_by_chip;
  std::set<ChipSettings>& passed = passed_by_chip[built_in.name()];
  const auto is_nan = [](const auto& setting) { return std::isnan(setting.second); };
  if (passed.contains(settings) && std::ranges::none_of(settings, is_nan)) return;
  CheckChip(built_in);
  if (passed.size() == kMostRemembered) passed.clear();
  passed.insert(settings);
}

}  // namespace

Chip LoadChip(const std::string& name, const ChipSettings& settings) {
  Chip chip = Chip::Load(name, settings);
  if (Lower(name).ends_with(".json")) {
    CheckChip(chip);
  } else if (!settings.empty()) {
    CheckOnce(chip, settings);
  }
  return chip;
}

}  // namespace halfwave
