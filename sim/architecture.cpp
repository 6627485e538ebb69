#include "sim/architecture.h"

#include <algorithm>

#include "isa/rdna2/code_object.h"
#include "isa/text.h"
#include "models/json_input.h"
#include "sim/cypress/architecture.h"
#include "sim/launch/kernel_text.h"
#include "sim/rdna2/architecture.h"
#include "sim/studies/difference.h"
#include "sim/studies/rewrite.h"

namespace halfwave {
namespace {

// Text that none recognises goes to the last, whose reader then says what is wrong with it.
std::span<const Architecture* const> Architectures() {
  static const std::array all = {&cypress::TheArchitecture(), &rdna2::TheArchitecture()};
  return all;
}

void NoteRewriting(const Job& job, Report& report) {
  for (const PassOutcome& pass : job.passes) {
    report.assumptions.push_back(
        fmt::format("the pass {}{}: {}", pass.name, pass.applied ? "" : " is not applied", pass.summary));
  }
  for (const std::string& feature : report.features)
    report.assumptions.push_back(fmt::format("the proposed feature {}, which no hardware has", feature));
}

}  // namespace

std::vector<std::vector<std::string>> Architecture::Combinations() const {
  std::vector<PassList> singles;
  for (const PassInfo& pass : passes()) singles.push_back({std::string(pass.name)});
  return singles;
}

Launch Architecture::Complete(const Job& job) const {
  Refuse("{}: a launch can be written out only for RDNA2 code", job.source->name());
}

void Architecture::Watch(const Job& job, const WatchRequest& /*request*/) const {
  Refuse("{}: registers can be watched only in RDNA2 code", job.source->name());
}

std::string CodeInput::Describe(size_t word, std::string_view message) const {
  return hex ? hex->Describe(lines[word], message)
             : fmt::format("{}: at byte {}: {}", name, 4 * word, message);
}

const Architecture& ArchitectureOf(const Chip& chip) {
  return **std::ranges::find(Architectures(), chip.arch(), &Architecture::name);
}

Input ReadInput(const std::string& path) {
  const std::shared_ptr<const Source> source = rdna2::LoadListing(path);
  if (Lower(path).ends_with(".json") || Trim(source->text()).starts_with('{'))
    return {ParseLaunch(JsonInput::Parse(source))};
  return {{.file = path, .kernel = path}, source};
}

Job MakeJob(Launch launch, std::shared_ptr<const Source> source) {
  if (!source || IsSourceCode(source->name())) source = LoadKernelText(launch);
  if (!launch.defines.empty() && !IsSourceCode(launch.kernel))
    Refuse("{}: \"defines\" are for source code, and {} is a listing", launch.file, source->name());
  const auto all = Architectures();
  const Architecture* architecture = *std::find_if(
      all.begin(), all.end() - 1, [&](const Architecture* one) { return one->Recognises(*source); });
  Chip chip = Chip::Load(launch.gpu.value_or(std::string(architecture->default_gpu())), launch.settings);
  if (chip.arch() != architecture->name()) {
    Refuse("{}: this is {} code, but {} is a {} chip", source->name(), architecture->name(), chip.name(),
           chip.arch());
  }
  const PassList passes = std::exchange(launch.passes, {});
  return ApplyPasses({std::move(launch), std::move(source), std::move(chip), architecture}, passes);
}

Report Analyze(const Job& job) {
  Report report = job.architecture->Analyze(job);
  NoteRewriting(job, report);
  return report;
}

Outcome Run(const Job& job) {
  Outcome outcome = job.architecture->Run(job);
  NoteRewriting(job, outcome.report);
  for (const Expectation& expectation : job.launch.expect) {
    const auto output = outcome.outputs.find(expectation.buffer);
    if (output == outcome.outputs.end()) {
      Refuse("{}: expect.{}: the run has no buffer or export of that name", job.launch.file,
             expectation.buffer);
    }
    outcome.report.checks.push_back(Check(output->second.contents, expectation));
  }
  return outcome;
}

}  // namespace halfwave
