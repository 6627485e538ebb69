#include <algorithm>
#include <cstdio>

#include "isa/scanner.h"
#include "sim/cli/command.h"
#include "sim/output.h"
#include "sim/sweep/sweep_views.h"

namespace halfwave::cli {
namespace {

Shard ParseShard(std::string_view text) {
  const size_t slash = text.find('/');
  const auto index = ParseUnsigned(text.substr(0, slash));
  const auto count = slash == std::string_view::npos ? std::nullopt : ParseUnsigned(text.substr(slash + 1));
  if (!index || !count || *index == 0 || *index > *count)
    Refuse("--shard takes I/N with I from 1 to N, as in 3/8, not '{}'", text);
  return {*index - 1, *count};
}

ExitStatus SweepWith(const Arguments& arguments, SweepOptions options) {
  options.folder = arguments.Value("output").value_or("");
  if (options.folder.empty()) Refuse("halfwave: give -o DIR, the folder for the results");
  options.threads = static_cast<unsigned>(arguments.Number("threads", 1, 1024).value_or(0));
  options.timing = !arguments.Has("no-timing");
  options.sampling = !arguments.Has("no-sampling");
  Experiment experiment(arguments.inputs[0]);
  if (const auto path = arguments.Value("baseline")) experiment.baseline = path;
  if (const auto path = arguments.Value("measured")) experiment.measured = path;
  const SweepSummary summary = Sweep(experiment, options);
  PrintOut(arguments.Has("json") ? JsonText(experiment, summary) : SweepText(experiment, summary));
  std::fputs(ProblemsText(experiment, summary).c_str(), stderr);
  constexpr EnumArray<PointStatus, ExitStatus> kStatuses = {
      {ExitStatus::Done, ExitStatus::CheckFailed, ExitStatus::BadInput, ExitStatus::Fault}};
  return kStatuses[summary.worst];
}

ExitStatus DoSweep(const Arguments& arguments) {
  SweepOptions options;
  if (const auto shard = arguments.Value("shard")) options.shard = ParseShard(*shard);
  return SweepWith(arguments, options);
}

ExitStatus DoMerge(const Arguments& arguments) {
  return SweepWith(arguments, {.merge = std::vector(arguments.inputs.begin() + 1, arguments.inputs.end())});
}

Flags SweepFlags() {
  return {{"output,o", "DIR", "the folder for results.csv, results.jsonl and index.html"},
          {"baseline", "FILE", "compare with an earlier results.csv, and fail on a regression"},
          {"measured", "FILE", "report error and rank correlation against a CSV of measured times"},
          {"threads", "N", "host threads to use at most"},
          {"no-timing", "", "only execute"},
          {"no-sampling", "", "time every work-group, however many"},
          {"json", "", "print the summary as JSON"}};
}

}  // namespace

Command SweepCommand() {
  const Flags shard = {{"shard", "I/N", "run only part I of N, counted from 1"}};
  return {"sweep", "EXPERIMENT.json -o DIR", "run every point of an experiment", 1, 1, SweepFlags() + shard,
          DoSweep};
}

Command MergeCommand() {
  return {
      "merge", "EXPERIMENT.json [DIR...] -o DIR", "join the shards of a sweep", 1, ~size_t{0}, SweepFlags(),
      DoMerge};
}

}  // namespace halfwave::cli
