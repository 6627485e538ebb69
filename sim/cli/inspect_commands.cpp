// Commands that show what a run works with: its inputs, and the registers of a wave.

#include <algorithm>

#include "isa/scanner.h"
#include "isa/text.h"
#include "sim/cli/command.h"
#include "sim/launch/launch_writer.h"
#include "sim/loader/kernel_text.h"
#include "sim/loader/loader.h"
#include "sim/output.h"
#include "sim/studies/varied_inputs.h"
#include "sim/watch_request.h"

namespace halfwave::cli {
namespace {

ExitStatus DoLaunch(const Arguments& arguments) {
  const auto path = arguments.Value("output");
  if (!path || !Lower(*path).ends_with(".json")) Refuse("launch needs -o FILE.json");
  Input input = ReadInput(arguments.inputs[0]);
  ApplyFlags(arguments, input.launch);
  Job job = MakeJob(input.launch, input.listing);
  VaryInputs(job);
  Launch launch = job.architecture->Complete(job);
  launch.passes = input.launch.passes;
  const FileWriter writer(InputsOf(job.launch));
  writer.CheckTarget(*path);
  const std::string data = path->substr(0, path->rfind('.')) + ".data";
  const std::string folder = path->substr(0, path->rfind('/') + 1);
  if (!folder.empty()) MakeFolder(folder);
  Outputs arrays;
  for (BufferSpec& buffer : launch.buffers) {
    if (!buffer.contents) continue;
    arrays[buffer.name] = {buffer.contents->Clone()};
    buffer = {buffer.name, fmt::format("{}/{}.npy", data, buffer.name)};
  }
  std::vector<FileWriter::Text> texts;
  if (launch.kernel == "-") texts.push_back({launch.kernel = data + "/kernel.s", input.listing->text()});
  const bool has_data = !arrays.empty() || !texts.empty();
  const std::string text = LaunchText(launch, folder);
  texts.push_back({*path, text});
  writer.Save(has_data ? data : "", arrays, texts);
  PrintOut(arrays.empty()
               ? fmt::format("Wrote {}.\n", *path)
               : fmt::format("Wrote {}, and {} in {}.\n", *path, Counted(arrays.size(), "buffer"), data));
  return ExitStatus::Done;
}

WatchRequest::View ParseView(const std::string& name) {
  constexpr auto kNames = std::to_array<std::string_view>({"hex", "f32", "f16", "i32"});
  const auto* found = std::ranges::find(kNames, Lower(name));
  if (found == kNames.end()) Refuse("registers are shown as hex, f32, f16 or i32, not as '{}'", name);
  return static_cast<WatchRequest::View>(found - kNames.begin());
}

uint32_t ParseNumber(std::string_view flag, std::string_view text) {
  const auto number = ParseUnsigned(text);
  if (!number || *number > ~0U) Refuse("--{}: '{}' is no number", flag, text);
  return static_cast<uint32_t>(*number);
}

ExitStatus DoWatch(const Arguments& arguments) {
  WatchRequest request{.group = arguments.Number("group", 0, Launch::kMaxWorkItems).value_or(0),
                       .wave = static_cast<uint32_t>(arguments.Number("of-wave", 0, 31).value_or(0)),
                       .print = PrintOut};
  request.most_stops = arguments.Number("stops", 1, ~uint64_t{0}).value_or(request.most_stops);
  for (const std::string& item : arguments.List("registers")) {
    const size_t equals = item.find('=');
    request.items.push_back({Lower(item.substr(0, equals)),
                             ParseView(equals == std::string::npos ? arguments.Value("as").value_or("hex")
                                                                   : item.substr(equals + 1))});
  }
  if (request.items.empty()) Refuse("watch needs --registers, as in --registers v0=f32,s[2:3],exec");
  for (const std::string& line : arguments.List("line"))
    request.lines.push_back(LineNumber{ParseNumber("line", line)});
  if (const auto lanes = arguments.Value("lanes")) {
    request.first_lane = ParseNumber("lanes", lanes->substr(0, lanes->find('-')));
    request.last_lane = ParseNumber("lanes", lanes->substr(lanes->find('-') + 1));
    if (request.first_lane > request.last_lane) Refuse("--lanes takes the lower lane first, as in 0-7");
  }
  Job job = LoadJob(arguments, arguments.inputs[0]);
  VaryInputs(job);
  job.architecture->Watch(job, request);
  return ExitStatus::Done;
}

// Without those that only concern timing.
Flags InputFlags() {
  Flags flags = KernelFlags() + RunFlags();
  std::erase_if(flags,
                [](const Flag& flag) { return flag.name.starts_with("no-") || flag.name == "threads"; });
  return flags;
}

}  // namespace

Command LaunchCommand() {
  const Flags own = {
      {"output,o", "FILE.json", "where to write it; synthesised buffers go to the folder FILE.data"}};
  return {"launch",
          "INPUT -o FILE.json",
          "write the launch that a run would synthesise, to edit",
          1,
          1,
          own + InputFlags(),
          DoLaunch};
}

Command WatchCommand() {
  const Flags own = {
      {"registers,r", "R[=VIEW],...", "what to print, as in v0=f32,s[2:3],exec"},
      {"as", "hex|f32|f16|i32", "the view of the others; hex by default, and f16 shows both halves"},
      {"line", "N[,N...]", "print after these lines, and not after each instruction"},
      {"group", "N", "the work-group, counted with x fastest (default 0)"},
      {"of-wave", "N", "the wave within that group (default 0)"},
      {"lanes", "FIRST[-LAST]", "the lanes to print"},
      {"stops", "N", "how often to print at most (default 1000)"}};
  return {
      "watch", "INPUT --registers R,...", "print registers of one wave as it runs", 1, 1, own + InputFlags(),
      DoWatch};
}

}  // namespace halfwave::cli
