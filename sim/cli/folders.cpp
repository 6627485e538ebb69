#include <algorithm>
#include <cstdio>

#include "sim/cli/command.h"
#include "sim/output.h"
#include "sim/studies/views/folder_views.h"

namespace halfwave::cli {

ExitStatus DoFolders(const Arguments& arguments) {
  if (arguments.inputs.size() > 2 || !std::ranges::all_of(arguments.inputs, IsFolder))
    Refuse("halfwave compare: give two folders, or only files");
  for (const Flag& flag : RunFlags() + Flags{{"save"}}) {
    if (flag.name != "threads" && arguments.Has(flag.name))
      Refuse("--{}: folders are analysed and not run; a sweep runs many listings", flag.name);
  }
  Launch flags;
  ApplyFlags(arguments, flags);
  if (const auto path = arguments.Value("html")) FileWriter(flags.Inputs()).CheckTarget(*path);
  const FolderStudy study = StudyFolders(
      arguments.inputs, [&](const std::string& path) { return LoadJob(arguments, path); }, flags.threads);
  if (const auto path = arguments.Value("html")) FileWriter(study.files).Write(*path, Html(study));
  PrintOut(arguments.Has("json") ? JsonText(study) : FolderText(study, {arguments.Has("listing")}));
  for (const FolderStudy::LeftOut& row : study.left_out)
    fmt::print(stderr, "{}{}\n", row.is_error ? "" : row.file + ": ", row.reason);
  return std::ranges::any_of(study.left_out, &FolderStudy::LeftOut::is_error) ? ExitStatus::BadInput
                                                                              : ExitStatus::Done;
}

}  // namespace halfwave::cli
