#include <algorithm>

#include "sim/cli/command.h"
#include "sim/loader/kernel_text.h"
#include "sim/loader/loader.h"
#include "sim/output.h"
#include "sim/report/json_view.h"
#include "sim/report/text_view.h"
#include "sim/report/trace_view.h"
#include "sim/studies/compare.h"
#include "sim/studies/folders.h"
#include "sim/studies/varied_inputs.h"
#include "sim/studies/views/html_view.h"

namespace halfwave::cli {
namespace {

ExitStatus Show(const Arguments& arguments, const Job& job, const Report& report) {
  if (const auto path = arguments.Value("html")) FileWriter({}).Write(*path, Html(job, report));
  if (const auto path = arguments.Value("trace")) FileWriter({}).Write(*path, TraceText(report));
  const bool listing = arguments.Has("listing");
  PrintOut(arguments.Has("json") ? JsonText(report, {listing})
                                 : ReportText(report) + (listing ? AnnotatedListing(report) : ""));
  return report.ChecksHold() ? ExitStatus::Done : ExitStatus::CheckFailed;
}

ExitStatus DoAnalyze(const Arguments& arguments) {
  if (IsFolder(arguments.inputs[0])) return DoFolders(arguments);
  Job job = LoadJob(arguments, arguments.inputs[0]);
  PrepareViews(arguments, {&job, 1});
  return Show(arguments, job, Analyze(job));
}

ExitStatus DoRun(const Arguments& arguments) {
  Job job = LoadJob(arguments, arguments.inputs[0]);
  job.launch.needs_outputs = arguments.Has("save") || !job.launch.expect.empty();
  PrepareViews(arguments, {&job, 1});
  const Outcome outcome = RunOnGoodInputs(job);
  if (const auto folder = arguments.Value("save"))
    FileWriter(InputsOf(job.launch)).Save(*folder, outcome.outputs);
  return Show(arguments, job, outcome.report);
}

// A bare listing takes the inputs of the first launch file among the others.
std::vector<Job> LoadJobs(const Arguments& arguments) {
  std::vector<Input> inputs;
  inputs.reserve(arguments.inputs.size());
  for (const std::string& path : arguments.inputs) inputs.push_back(ReadInput(path));
  const auto shared = std::ranges::find(inputs, nullptr, &Input::listing);
  std::vector<Job> jobs;
  for (const Input& input : inputs) {
    Launch launch = input.listing && shared != inputs.end() ? shared->launch : input.launch;
    launch.kernel = input.launch.kernel;
    ApplyFlags(arguments, launch);
    jobs.push_back(MakeJob(std::move(launch), input.listing));
  }
  return jobs;
}

ExitStatus DoCompare(const Arguments& arguments) {
  if (std::ranges::any_of(arguments.inputs, IsFolder)) return DoFolders(arguments);
  std::vector<Job> jobs = LoadJobs(arguments);
  PrepareViews(arguments, jobs);
  std::vector<std::string> files;
  for (const Job& job : jobs) std::ranges::copy(InputsOf(job.launch), std::back_inserter(files));
  std::vector<Outputs> outputs;
  const Comparison comparison = Compare(jobs, &outputs);
  if (const auto path = arguments.Value("html")) FileWriter({}).Write(*path, Html(jobs, comparison));
  if (const auto folder = arguments.Value("save")) {
    for (size_t i = 0; i < outputs.size(); ++i)
      FileWriter(files).Save(fmt::format("{}/{}", *folder, i + 1), outputs[i]);
  }
  const bool listing = arguments.Has("listing");
  if (arguments.Has("json")) {
    PrintOut(JsonText(comparison, {listing}));
  } else {
    PrintOut(ComparisonText(comparison));
    for (const Report& report : comparison.kernels) PrintOut(listing ? AnnotatedListing(report) : "");
  }
  return std::ranges::all_of(comparison.kernels, &Report::ChecksHold) ? ExitStatus::Done
                                                                      : ExitStatus::CheckFailed;
}

}  // namespace

Command AnalyzeCommand() {
  return {"analyze",
          "INPUT|FOLDER",
          "registers, occupancy and the estimate, without executing",
          1,
          1,
          KernelFlags() + ViewFlags(),
          DoAnalyze};
}

Command RunCommand() {
  const Flags save = {{"save", "DIR", "write each buffer and export as DIR/NAME.npy"},
                      {"trace", "FILE", "write a timeline that Perfetto opens"},
                      {"trace-events", "N", "the issues that a timeline holds at most (50000)"}};
  return {"run", "INPUT", "analyze, then execute and time",
          1,     1,       KernelFlags() + RunFlags() + ViewFlags() + save,
          DoRun};
}

Command CompareCommand() {
  const Flags save = {{"save", "DIR", "write the outputs of kernel N as DIR/N/NAME.npy"}};
  return {
      "compare", "A B [C...]", "run all on the same inputs, and set each against the first; or two folders",
      2,         64,           KernelFlags() + RunFlags() + ViewFlags() + save,
      DoCompare};
}

}  // namespace halfwave::cli
