// The commands that the public interface serves.

#include <algorithm>

#include "sim/cli/command.h"
#include "sim/output.h"
#include "sim/studies/folders.h"

namespace halfwave::cli {
namespace {

uint32_t TimelineEvents(const Arguments& arguments) {
  constexpr uint64_t kDefaultEvents = 50'000;
  if (!arguments.Has("html") && !arguments.Has("trace")) return 0;
  if (arguments.Has("trace") && arguments.Has("no-timing"))
    Refuse("--trace shows timing, so it cannot go with --no-timing");
  if (arguments.Value("html") == arguments.Value("trace")) Refuse("--html and --trace name the same file");
  // Several kernels share a page, and so its size.
  return static_cast<uint32_t>(arguments.Number("trace-events", 1, kMostTimelineEvents)
                                   .value_or(kDefaultEvents / arguments.inputs.size()));
}

void CheckViewTargets(const Arguments& arguments, const std::vector<std::string>& inputs) {
  for (const char* flag : {"html", "trace"}) {
    if (const auto path = arguments.Value(flag)) FileWriter(inputs).CheckTarget(*path);
  }
}

std::vector<Kernel> ReadKernels(const Arguments& arguments) {
  Options options = OptionsOf(arguments);
  options.timeline_events = TimelineEvents(arguments);
  CheckViewTargets(arguments, arguments.inputs);  // Most mistakes show before any work is done.
  std::vector<Kernel> kernels;
  kernels.reserve(arguments.inputs.size());
  for (const std::string& input : arguments.inputs) kernels.push_back(Kernel::Read(input, options));
  return kernels;
}

ExitStatus Show(const Arguments& arguments, const Result& result) {
  if (arguments.Has("html") || arguments.Has("trace")) CheckViewTargets(arguments, result.Files());
  for (const char* flag : {"save", "output"}) {
    if (const auto folder = arguments.Value(flag)) result.Save(*folder);
  }
  if (const auto path = arguments.Value("html")) FileWriter({}).Write(*path, result.Html());
  if (const auto path = arguments.Value("trace")) FileWriter({}).Write(*path, result.Trace());
  const auto detail = arguments.Has("listing") ? Result::Detail::WithListing : Result::Detail::Summary;
  PrintOut(arguments.Has("json") ? result.Json(detail) : result.Text(detail));
  return result.ChecksHold() ? ExitStatus::Done : ExitStatus::CheckFailed;
}

ExitStatus DoAnalyze(const Arguments& arguments) {
  if (IsFolder(arguments.inputs[0])) return DoFolders(arguments);
  return Show(arguments, ReadKernels(arguments)[0].Analyze());
}

ExitStatus DoRun(const Arguments& arguments) { return Show(arguments, ReadKernels(arguments)[0].Run()); }

ExitStatus DoCompare(const Arguments& arguments) {
  if (std::ranges::any_of(arguments.inputs, IsFolder)) return DoFolders(arguments);
  const std::vector<Kernel> kernels = ReadKernels(arguments);
  return Show(arguments, kernels[0].Compare({kernels.begin() + 1, kernels.end()}));
}

ExitStatus DoWhatIf(const Arguments& arguments) {
  return Show(arguments, ReadKernels(arguments)[0].WhatIf());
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

Command WhatIfCommand() {
  const Flags own = {
      {"output,o", "DIR", "write the listing of each row as DIR/NAME.s"}, kJsonFlag, kHtmlFlag};
  return {"whatif", "INPUT", "try every rewrite and proposal, and rank them",
          1,        1,       own + KernelFlags() + RunFlags(),
          DoWhatIf};
}

}  // namespace halfwave::cli
