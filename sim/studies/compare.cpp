#include "sim/studies/compare.h"

#include <algorithm>
#include <cmath>

#include "sim/studies/probe.h"
#include "sim/studies/run_each.h"
#include "sim/studies/varied_inputs.h"

namespace halfwave {
namespace {

Outcome ProbeAt(Job job, double scale) {
  job.launch.scale = scale;
  return Probe(std::move(job));
}

double SecondsPerWorkItem(const Report& report) {
  const RunReport& run = report.run.value();
  const TimingReport& timing = run.timing.value();
  const double seconds_per_cycle = timing.seconds / timing.cycles.AsDouble();
  return timing.cycles_per_wave * seconds_per_cycle * static_cast<double>(run.waves) /
         static_cast<double>(run.work_items);
}

bool BothHaveGrids(const Report& a, const Report& b) {
  return a.run.value().grid_given && b.run.value().grid_given;
}

bool Overflows(const Outcome& outcome) {
  return outcome.report.run.value().synthesised_floats && !AllFinite(outcome.outputs);
}

// Which attribute components a pixel shader reads, and how.
std::vector<std::string> PackingOf(const Report& report) {
  std::vector<std::string> packing;
  for (const BindingRow& binding : report.bindings) {
    if (binding.kind.ends_with("attribute")) packing.push_back(binding.name + binding.kind);
  }
  return packing;
}

bool MapsAttributes(const Job& job) {
  return std::ranges::any_of(job.launch.bindings,
                             [](const auto& binding) { return binding.first.starts_with("attr"); });
}

bool PackedDifferently(const std::vector<Outcome>& outcomes) {
  return std::ranges::any_of(outcomes, [&](const Outcome& outcome) {
    const Report& first = outcomes.front().report;
    return outcome.report.stage == first.stage && PackingOf(outcome.report) != PackingOf(first);
  });
}

}  // namespace

double Speedup(const Report& baseline, const Report& other) {
  if (!BothHaveGrids(baseline, other)) return SecondsPerWorkItem(baseline) / SecondsPerWorkItem(other);
  return baseline.run.value().timing.value().seconds / other.run.value().timing.value().seconds;
}

std::vector<std::string> KeepOutputsFinite(std::span<Job> jobs) {
  constexpr double kStep = 0.25;
  constexpr double kLeastScale = 0x1p-20;
  const double given = jobs.front().launch.scale;
  std::vector<std::string> notes;
  for (const Job& job : jobs) {
    const Outcome outcome = ProbeAt(job, given);
    if (!Overflows(outcome)) continue;
    const auto& first = outcome.report.run.value().first_non_finite;
    notes.push_back(
        fmt::format("with the synthesised inputs, the outputs of {} are not finite{}", job.source->name(),
                    first ? fmt::format(": line {}: {}", Number(first->line), first->message) : ""));
  }
  if (notes.empty()) return notes;
  for (int steps = 1; std::pow(kStep, steps) >= kLeastScale; ++steps) {
    const double scale = given * std::pow(kStep, steps);
    if (std::any_of(jobs.rbegin(), jobs.rend(),
                    [&](const Job& job) { return Overflows(ProbeAt(job, scale)); }))
      continue;
    for (Job& job : jobs) job.launch.scale = scale;
    notes.push_back(fmt::format("so the synthesised floats were scaled by {:.3g} for every kernel", scale));
    return notes;
  }
  notes.emplace_back("scaling the synthesised floats down did not help; give the inputs in a launch file");
  return notes;
}

Comparison Compare(std::vector<Job> jobs, std::vector<Outputs>* outputs) {
  Comparison comparison;
  std::vector<Outcome> outcomes;
  const auto run_all = [&] {
    outcomes.clear();
    RunEach(jobs, [&](size_t /*index*/, Outcome outcome) { outcomes.push_back(std::move(outcome)); });
  };
  run_all();
  if (PackedDifferently(outcomes) && std::ranges::none_of(jobs, MapsAttributes)) {
    comparison.notes.emplace_back(
        R"(the shaders pack their attributes differently, so all components of a pixel got one value ("bindings" can map them))");
    for (Job& job : jobs) job.launch.same_attributes = true;
    run_all();
  }
  if (const auto note =
          IsFlat(outcomes.front()) ? VaryInputs(jobs.front(), outcomes.front()) : std::nullopt) {
    comparison.notes.push_back(*note);
    for (Job& job : jobs) {
      job.launch.seed = jobs.front().launch.seed;
      job.launch.scale = jobs.front().launch.scale;
      job.launch.signed_floats = jobs.front().launch.signed_floats;
    }
    run_all();
  }
  if (std::ranges::any_of(outcomes, Overflows)) {
    std::ranges::move(KeepOutputsFinite(jobs), std::back_inserter(comparison.notes));
    run_all();
  }
  const Outcome& baseline = outcomes.front();
  comparison.whole_launch = true;
  for (const Outcome& outcome : std::span(outcomes).subspan(1)) {
    KernelDifference& difference = comparison.differences.emplace_back();
    difference.outputs = Differences(baseline.outputs, outcome.outputs);
    comparison.whole_launch &= BothHaveGrids(baseline.report, outcome.report);
    if (!outcome.report.run.value().timing) continue;
    difference.speedup = Speedup(baseline.report, outcome.report);
    difference.causes = Explain(baseline.report, outcome.report);
  }
  for (Outcome& outcome : outcomes) {
    comparison.kernels.push_back(std::move(outcome.report));
    if (outputs != nullptr) outputs->push_back(std::move(outcome.outputs));
  }
  return comparison;
}

}  // namespace halfwave
