#include "sim/architecture.h"

#include "sim/expectation.h"

namespace halfwave {
namespace {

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
  std::vector<std::vector<std::string>> singles;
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
