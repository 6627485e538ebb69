#include "models/gpus/load.h"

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

}  // namespace

Chip LoadChip(const std::string& name, const ChipSettings& settings) {
  Chip chip = Chip::Load(name, settings);
  if (Lower(name).ends_with(".json") || !settings.empty()) CheckChip(chip);
  return chip;
}

}  // namespace halfwave
