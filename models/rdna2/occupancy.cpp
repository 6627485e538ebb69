#include "models/rdna2/occupancy.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "isa/bits.h"
#include "isa/text.h"

namespace halfwave::rdna2 {
namespace {

struct Limit {
  std::string_view name;
  uint32_t groups;
};

// A wave64 register is two physical ones.
uint32_t VgprGranule(const Chip& chip, WaveSize wave) {
  return chip.Integer("occupancy.vgpr_granule", 2, 256) / Halves(wave);
}
uint32_t LdsGranule(const Chip& chip) { return chip.Integer("occupancy.lds_granule", 4, 65536); }
uint32_t WaveSlots(const Chip& chip) { return chip.Integer("occupancy.waves_per_simd", 1, kMaxWavesPerSimd); }

// Of equal limits, the one that no change to the kernel can lift comes first.
Limit Tightest(const Chip& chip, const Footprint& footprint) {
  const uint32_t parts = footprint.cu_mode ? 2 : 1;
  const uint32_t simds = kSimdsPerWgp / parts;
  const uint32_t by_vgprs = chip.Integer("occupancy.vgprs_per_simd", 16, 65536) /
                            (AllocatedVgprs(chip, footprint) * Halves(footprint.wave));
  const uint32_t lds = std::max(AlignUp(footprint.lds_bytes, LdsGranule(chip)), 1U);
  const uint32_t barriers = footprint.waves() > 1 ? chip.Integer("occupancy.groups_per_wgp", 2, 1024) : ~0U;
  const std::array<Limit, 4> limits = {{
      {"wave slots", WaveSlots(chip) * simds / footprint.waves() * parts},
      {"work-group slots", barriers / parts * parts},
      {"VGPRs", by_vgprs * simds / footprint.waves() * parts},
      {"LDS", chip.Integer("occupancy.lds_bytes_per_wgp", 1024, 1 << 24) / parts / lds * parts},
  }};
  return std::ranges::min(limits, {}, &Limit::groups);
}

uint32_t WavesPerSimd(const Limit& limit, const Footprint& footprint) {
  return CeilDiv(limit.groups * footprint.waves(), kSimdsPerWgp);
}

// Sheds a granule of whatever limits, until another wave fits.
std::string WhatToShed(const Chip& chip, const Footprint& now, uint32_t waves) {
  for (Footprint less = now;;) {
    const Limit limit = Tightest(chip, less);
    if (const uint32_t more = WavesPerSimd(limit, less); more > waves) {
      std::string text;
      if (less.vgprs != now.vgprs)
        text = fmt::format("{} (to {})", Counted(now.vgprs - less.vgprs, "VGPR"), less.vgprs);
      if (less.lds_bytes != now.lds_bytes) {
        text += fmt::format("{}{} of LDS (to {})", text.empty() ? "" : " and ",
                            Counted(now.lds_bytes - less.lds_bytes, "byte"), less.lds_bytes);
      }
      return fmt::format("shed {} for {}", text, Counted(more, "wave"));
    }
    if (limit.name == "VGPRs" && less.vgprs > VgprGranule(chip, less.wave)) {
      less.vgprs = AllocatedVgprs(chip, less) - VgprGranule(chip, less.wave);
    } else if (limit.name == "LDS" && less.lds_bytes > 0) {
      less.lds_bytes = AlignUp(less.lds_bytes, LdsGranule(chip)) - LdsGranule(chip);
    } else {
      return waves < WaveSlots(chip) ? "only another work-group size would fit more waves" : "";
    }
  }
}

}  // namespace

uint32_t AllocatedVgprs(const Chip& chip, const Footprint& footprint) {
  return AlignUp(std::max(footprint.vgprs, 1U), VgprGranule(chip, footprint.wave));
}

Occupancy ComputeOccupancy(const Chip& chip, const Footprint& footprint) {
  const Limit limit = Tightest(chip, footprint);
  const uint32_t waves = WavesPerSimd(limit, footprint);
  return {waves, WaveSlots(chip), limit.groups, std::string(limit.name), WhatToShed(chip, footprint, waves)};
}

}  // namespace halfwave::rdna2
