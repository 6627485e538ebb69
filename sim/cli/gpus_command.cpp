#include "models/gpus/load.h"
#include "sim/cli/command.h"
#include "sim/output.h"
#include "sim/report/format.h"

namespace halfwave::cli {
namespace {

std::string ChipList() {
  Table table("lllr");
  for (const std::string& name : Chip::BuiltInNames()) {
    const Chip chip = LoadChip(name);
    table.Add({name, chip.arch(), chip.title(), fmt::format("{} MHz", chip.ClockHertz() / 1e6)});
  }
  return table.Text("");
}

std::string ChipText(const Chip& chip) {
  Table table("lrl");
  for (const auto& [path, value] : chip.parameters())
    table.Add({path, fmt::format("{}", value), chip.SourceOf(path)});
  return fmt::format("{}\n{}", chip.title(), table.Text());
}

ExitStatus DoGpus(const Arguments& arguments) {
  if (arguments.inputs.empty()) {
    if (arguments.Has("json")) Refuse("halfwave gpus: --json prints one chip; name it");
    PrintOut(ChipList());
  } else {
    const Chip chip = LoadChip(arguments.inputs[0]);
    PrintOut(arguments.Has("json") ? chip.Json() : ChipText(chip));
  }
  return ExitStatus::Done;
}

}  // namespace

Command GpusCommand() {
  return {"gpus",
          "[NAME]",
          "list the chips, or print one with the source of each parameter",
          0,
          1,
          {{"json", "", "print it as a chip file to edit"}},
          DoGpus,
          Chip::BuiltInNames};
}

}  // namespace halfwave::cli
