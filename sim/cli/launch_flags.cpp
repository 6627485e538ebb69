#include <charconv>

#include "isa/scanner.h"
#include "sim/cli/command.h"
#include "sim/loader/kernel_text.h"
#include "sim/loader/loader.h"
#include "sim/output.h"

namespace halfwave::cli {
namespace {

std::optional<Extent> ExtentFlag(const Arguments& arguments, std::string_view flag, uint64_t most) {
  const auto value = arguments.Value(flag);
  if (!value) return std::nullopt;
  return ParseExtentFlag(flag, *value, most);
}

void ApplySetting(const std::string& setting, ChipSettings& settings) {
  const size_t equals = setting.find('=');
  const char* end = setting.data() + setting.size();
  double value = 0;
  const auto parsed = std::from_chars(equals == std::string::npos ? end : &setting[equals] + 1, end, value);
  if (parsed.ec != std::errc{} || parsed.ptr != end)
    Refuse("--set takes KEY=NUMBER, as in clock_mhz=2000, not '{}'", setting);
  settings[setting.substr(0, equals)] = value;
}

}  // namespace

Extent ParseExtentFlag(std::string_view flag, std::string_view value, uint64_t most) {
  Extent extent{.dimensions = 0};
  for (size_t start = 0; start <= value.size();) {
    const size_t end = std::min(value.find_first_of(",x", start), value.size());
    const auto size = ParseUnsigned(value.substr(start, end - start));
    if (!size || *size == 0 || *size > ~uint32_t{0} || extent.dimensions == 3) {
      Refuse("--{} takes one to three sizes, as in 64 or 8,8, not '{}'", flag, value);
    }
    extent.size[extent.dimensions++] = static_cast<uint32_t>(*size);
    start = end + 1;
  }
  CheckVolume(extent, most, fmt::format("--{}", flag));
  return extent;
}

Flags KernelFlags() {
  return {
      {"entry", "NAME", "the kernel to take, if the file has several"},
      {"gpu", "NAME", "a built-in chip, or a chip file"},
      {"set", "KEY=VALUE", "change a parameter of the chip"},
      {"wave", "32|64", "the wave size"},
      {"workgroup", "X[,Y,Z]", "the size of a work-group"},
      {"lds", "BYTES", "the LDS of a work-group"},
      {"feature", "NAME", "allow a proposed extension: loadcvt, half-registers or convert-on-read"},
      {"define,D", "NAME[=VALUE]", "a macro for an OpenCL or HIP source"},
      {"pass", "P[,P...]", "rewrite the listing with these passes, in this order"},
  };
}

Flags RunFlags() {
  return {
      {"grid", "X[,Y,Z]", "the work-items or pixels of the launch"},
      {"seed", "N", "the seed of synthesised inputs"},
      {"max-instructions", "N", "how many one wave may run before it counts as endless"},
      {"warm", "", "time a launch that follows an identical one, with the caches warm"},
      {"no-timing", "", "only execute"},
      {"no-sampling", "", "time every work-group, however many"},
      {"sample-above", "N", "the wave-instructions from which a launch is sampled"},
      {"threads", "N", "host threads to use at most"},
  };
}

Flags ViewFlags() {
  return {
      {"json", "", "print the report as JSON"},
      {"listing", "", "add the listing, with executions, stalls and live registers"},
      kHtmlFlag,
  };
}

void ApplyFlags(const Arguments& arguments, Launch& launch) {
  if (const auto entry = arguments.Value("entry")) launch.entry = entry;
  if (const auto gpu = arguments.Value("gpu")) launch.gpu = gpu;
  for (const std::string& setting : arguments.Values("set")) ApplySetting(setting, launch.settings);
  if (const auto wave = arguments.Value("wave")) {
    if (*wave != "32" && *wave != "64") Refuse("--wave takes 32 or 64, not '{}'", *wave);
    launch.wave = *wave == "32" ? 32 : 64;
  }
  if (const auto size = ExtentFlag(arguments, "workgroup", Launch::kMaxWorkgroupSize))
    launch.workgroup = size;
  if (const auto size = ExtentFlag(arguments, "grid", Launch::kMaxWorkItems)) launch.grid = size;
  if (const auto lds = arguments.Number("lds", 0, 65536)) launch.lds = static_cast<uint32_t>(*lds);
  if (const auto seed = arguments.Number("seed", 0, ~uint64_t{0})) launch.seed = *seed;
  if (const auto most = arguments.Number("max-instructions", 1, uint64_t{1} << 40))
    launch.max_instructions = *most;
  if (const auto threads = arguments.Number("threads", 1, 1024))
    launch.threads = static_cast<unsigned>(*threads);
  for (const std::string& define : arguments.Values("define")) {
    const size_t equals = define.find('=');
    launch.defines[define.substr(0, equals)] = equals == std::string::npos ? "1" : define.substr(equals + 1);
  }
  if (arguments.Has("feature")) launch.features = arguments.List("feature");
  if (arguments.Has("pass")) launch.passes = arguments.List("pass");
  if (const auto size = arguments.Number("sample-above", 1, uint64_t{1} << 60))
    launch.sampling_threshold = *size;
  if (arguments.Has("warm")) launch.warm = true;
  if (arguments.Has("no-timing")) launch.timing = false;
  if (arguments.Has("no-sampling")) launch.sampling = false;
}

void PrepareViews(const Arguments& arguments, std::span<Job> jobs) {
  constexpr uint64_t kDefaultEvents = 50'000;
  if (!arguments.Has("html") && !arguments.Has("trace")) return;
  if (arguments.Has("trace") && arguments.Has("no-timing"))
    Refuse("--trace shows timing, so it cannot go with --no-timing");
  if (arguments.Value("html") == arguments.Value("trace")) Refuse("--html and --trace name the same file");
  // Several kernels share a page, and so its size.
  const uint64_t events =
      arguments.Number("trace-events", 1, 1'000'000).value_or(kDefaultEvents / jobs.size());
  for (Job& job : jobs) {
    job.launch.timeline_events = static_cast<uint32_t>(events);
    for (const char* flag : {"html", "trace"}) {
      if (const auto path = arguments.Value(flag)) FileWriter(InputsOf(job.launch)).CheckTarget(*path);
    }
  }
}

Job LoadJob(const Arguments& arguments, const std::string& path) {
  Input input = ReadInput(path);
  ApplyFlags(arguments, input.launch);
  return MakeJob(std::move(input.launch), std::move(input.listing));
}

}  // namespace halfwave::cli
