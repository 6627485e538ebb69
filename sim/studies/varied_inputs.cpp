#include "sim/studies/varied_inputs.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "sim/studies/difference.h"
#include "sim/studies/probe.h"

namespace halfwave {
namespace {

struct Variation {
  double scale;
  bool is_signed;
  uint64_t reseed;
};

std::vector<Variation> Variations(uint64_t further_seeds) {
  std::vector<Variation> variations = {{4, false, 0},    {0.25, false, 0}, {1, true, 0},   {4, true, 0},
                                       {0.75, false, 0}, {16, false, 0},   {128, false, 0}};
  for (uint64_t reseed = 1; reseed <= further_seeds; ++reseed) {
    variations.push_back({1, true, reseed});
    variations.push_back({reseed % 2 == 0 ? 0.25 : 1, false, reseed});
  }
  return variations;
}

bool IsPoor(const Outcome& outcome) { return IsFlat(outcome) || !AllFinite(outcome.outputs); }

// Floats do not depend on the grid, so a small one will do, or else the default.
std::optional<Outcome> ProbeOn(Job job, const std::optional<Extent>& grid) {
  job.launch.grid = grid;
  try {
    return Probe(std::move(job));
  } catch (const KernelFault&) {
    return std::nullopt;
  }
}

}  // namespace

bool IsFlat(const Outcome& outcome) {
  // One colour, and black for discarded pixels.
  constexpr size_t kValuesOfFlatColour = 5;
  const auto varies = [](const BindingRow& binding) {
    return binding.kind.ends_with("attribute") || binding.bound_to.starts_with("position");
  };
  const auto colour = outcome.outputs.find("mrt0");
  if (colour == outcome.outputs.end() || !outcome.report.run.value().synthesised_floats ||
      std::ranges::none_of(outcome.report.bindings, varies))
    return false;
  const Array& values = colour->second.contents;
  std::set<uint64_t> seen;
  // Flat pixels repeat the one before, and need no look at the set.
  constexpr size_t kPixel = 16;
  const std::span<const uint8_t> bytes = values.bytes();
  for (size_t at = 0; at + kPixel <= bytes.size() && seen.size() <= kValuesOfFlatColour; at += kPixel) {
    if (at != 0 && std::memcmp(&bytes[at], &bytes[at - kPixel], kPixel) == 0) continue;
    for (size_t channel = 0; channel < 4; ++channel) seen.insert(values.Bits(at / 4 + channel));
  }
  return seen.size() <= kValuesOfFlatColour;
}

std::optional<std::string> VaryInputs(Job& job, const Outcome& outcome) {
  if (job.launch.range_given || !outcome.report.run.value().synthesised_floats || !IsPoor(outcome))
    return std::nullopt;
  const bool pixels = outcome.outputs.contains("mrt0");
  const auto is_good = [](const std::optional<Outcome>& probed) { return probed && !IsPoor(*probed); };
  // A small image rules most variations out, so pixel shaders can afford more of them.
  for (const Variation& variation : Variations(pixels ? 16 : 0)) {
    Job other = job;
    other.launch.scale = variation.scale;
    other.launch.signed_floats = variation.is_signed;
    other.launch.seed += variation.reseed;
    if (pixels && !is_good(ProbeOn(other, Extent{{32, 32, 1}, 2}))) continue;
    if (!is_good(ProbeOn(other, std::nullopt))) continue;
    job = std::move(other);
    return fmt::format(R"(floats from 0.25 to 1 gave {} outputs, so these have "scale" {}{}{})",
                       IsFlat(outcome) ? "flat" : "infinite or NaN", variation.scale,
                       variation.is_signed ? R"( and are "signed")" : "",
                       variation.reseed != 0 ? fmt::format(", with seed {}", job.launch.seed) : "");
  }
  return std::nullopt;
}

Outcome RunOnGoodInputs(Job& job) {
  Outcome outcome = Run(job);
  if (const auto note = VaryInputs(job, outcome)) (outcome = Run(job)).report.assumptions.push_back(*note);
  return outcome;
}

void VaryInputs(Job& job) {
  const bool complete = job.launch.args && job.launch.bindings.empty();
  if (const std::optional<Outcome> outcome = complete ? std::nullopt : ProbeOn(job, job.launch.grid))
    VaryInputs(job, *outcome);
}

}  // namespace halfwave
