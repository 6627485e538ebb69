#include "sim/studies/telling_inputs.h"

#include <algorithm>
#include <cmath>

#include "sim/studies/compare.h"
#include "sim/studies/probe.h"

namespace halfwave {
namespace {

Outcome Execute(Job job, uint64_t reseed) {
  job.launch.seed += reseed;
  for (BufferSpec& buffer : job.launch.buffers) {
    if (buffer.random) buffer.random->seed += reseed;
  }
  return Probe(std::move(job));
}

// Whether some output holds two different finite values.
bool Varies(const Outputs& outputs) {
  for (const auto& [name, output] : outputs) {
    std::optional<double> first;
    for (uint64_t i = 0; output.written && i < output.contents.count(); ++i) {
      const double value = output.contents.Value(i);
      if (std::isfinite(value) && std::exchange(first, value).value_or(value) != value) return true;
    }
  }
  return false;
}

bool HasSynthesisedFloats(const Report& report) { return report.run && report.run->synthesised_floats; }

bool IsSeeded(const Job& job, const Report& report) {
  return HasSynthesisedFloats(report) ||
         std::ranges::any_of(job.launch.buffers,
                             [](const BufferSpec& buffer) { return buffer.random.has_value(); });
}

bool IsTelling(const Job& job) {
  const Outcome outcome = Execute(job, 0);
  if (!IsSeeded(job, outcome.report)) return Varies(outcome.outputs);
  return std::ranges::any_of(Differences(outcome.outputs, Execute(job, 1).outputs),
                             [](const OutputDifference& output) { return output.max_abs > 0; });
}

void AvoidOverflow(Job& job, const PassList& passes, std::vector<std::string>& notes) {
  notes = KeepOutputsFinite({&job, 1});
  PassList inexact;
  for (const PassInfo& pass : job.architecture->passes()) {
    if (pass.changes_results && std::ranges::count(passes, pass.name) != 0) inexact.emplace_back(pass.name);
  }
  Job demoted = ApplyPasses(job, inexact);
  if (demoted.source == job.source || !AllFinite(Execute(job, 0).outputs)) return;
  std::ranges::move(KeepOutputsFinite({&demoted, 1}), std::back_inserter(notes));
  job.launch.scale = demoted.launch.scale;
}

}  // namespace

InputChoice ChooseTellingInputs(Job& job, const PassList& passes) {
  InputChoice choice{.telling = true};
  AvoidOverflow(job, passes, choice.notes);
  if (IsTelling(job)) return choice;
  Job other = job;
  const bool synthesised = HasSynthesisedFloats(Execute(job, 0).report);
  for (const double factor : {1.0, 4.0, 0x1p-2, 16.0, 0x1p-4, 0x1p-8, 0x1p-12, 0x1p-14, 0x1p-16}) {
    other.launch.seed += 2;
    other.launch.scale = job.launch.scale * factor;
    if (!synthesised || !IsTelling(other)) continue;
    choice.notes.push_back(
        fmt::format("the outputs did not depend on the inputs, so these have seed {} and scale {:.3g}",
                    other.launch.seed, other.launch.scale));
    job = other;
    return choice;
  }
  choice.telling = false;
  choice.notes.emplace_back(
      "no inputs were found that give finite outputs which depend on them, so equal bits prove nothing; "
      "give real inputs in a launch file");
  return choice;
}

}  // namespace halfwave
