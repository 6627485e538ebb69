#include "sim/cli/command.h"
#include "sim/loader/kernel_text.h"
#include "sim/loader/loader.h"
#include "sim/output.h"
#include "sim/studies/rewrite.h"
#include "sim/studies/views/rewrite_views.h"

namespace halfwave::cli {
namespace {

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

}  // namespace

Command RewriteCommand() {
  const Flags own = {{"output,o", "FILE", "where to write the listing"},
                     {"force", "", "apply each pass even if it gains nothing"},
                     kJsonFlag};
  return {"rewrite",
          "INPUT --pass P[,P...] -o FILE",
          "write the listing as the passes change it",
          1,
          1,
          own + KernelFlags() + RunFlags(),
          DoRewrite};
}

}  // namespace halfwave::cli
