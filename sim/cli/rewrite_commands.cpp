#include "sim/cli/command.h"
#include "sim/loader/kernel_text.h"
#include "sim/loader/loader.h"
#include "sim/output.h"
#include "sim/studies/views/html_view.h"
#include "sim/studies/views/rewrite_views.h"
#include "sim/studies/whatif.h"

namespace halfwave::cli {
namespace {

constexpr Flag kJson = {"json", "", "print the report as JSON"};

ExitStatus DoRewrite(const Arguments& arguments) {
  Input input = ReadInput(arguments.inputs[0]);
  ApplyFlags(arguments, input.launch);
  const PassList passes = std::exchange(input.launch.passes, {});
  const auto path = arguments.Value("output");
  if (passes.empty() || !path) Refuse("halfwave rewrite: give --pass P[,P...] and -o FILE");
  const FileWriter writer(InputsOf(input.launch));
  writer.CheckTarget(*path);
  const RewriteResult result = Rewrite(MakeJob(std::move(input.launch), std::move(input.listing)), passes,
                                       arguments.Has("force") ? Keep::Everything : Keep::WhatGains);
  writer.Write(*path, result.rewritten.job.source->text());
  PrintOut(arguments.Has("json") ? JsonText(result) : RewriteText(result));
  return ExitStatus::Done;
}

ExitStatus DoWhatIf(const Arguments& arguments) {
  if (arguments.Has("no-timing")) Refuse("halfwave whatif: it ranks by time, so it cannot take --no-timing");
  Job job = LoadJob(arguments, arguments.inputs[0]);
  PrepareViews(arguments, {&job, 1});
  job.launch.timeline_events /= 5;  // Every variant keeps one.
  const WhatIf study = TryEverything(std::move(job));
  if (const auto path = arguments.Value("html")) FileWriter({}).Write(*path, Html(study));
  if (const auto folder = arguments.Value("output")) {
    const FileWriter writer(InputsOf(study.original.job.launch));
    std::vector<FileWriter::Text> listings;
    listings.reserve(study.ranked.size());
    for (const Variant& variant : study.ranked)
      listings.push_back(
          {fmt::format("{}/{}.s", *folder, NameOf(variant.passes)), variant.job.source->text()});
    writer.Save(*folder, {}, listings);
  }
  PrintOut(arguments.Has("json") ? JsonText(study) : WhatIfText(study));
  return ExitStatus::Done;
}

}  // namespace

Command RewriteCommand() {
  const Flags own = {{"output,o", "FILE", "where to write the listing"},
                     {"force", "", "apply each pass even if it gains nothing"},
                     kJson};
  return {"rewrite",
          "INPUT --pass P[,P...] -o FILE",
          "write the listing as the passes change it",
          1,
          1,
          own + KernelFlags() + RunFlags(),
          DoRewrite};
}

Command WhatIfCommand() {
  const Flags own = {{"output,o", "DIR", "write the listing of each row as DIR/NAME.s"}, kJson, kHtmlFlag};
  return {"whatif", "INPUT", "try every rewrite and proposal, and rank them",
          1,        1,       own + KernelFlags() + RunFlags(),
          DoWhatIf};
}

}  // namespace halfwave::cli
