#include <charconv>

#include "isa/lists.h"
#include "isa/rdna2/features.h"
#include "isa/scanner.h"
#include "sim/cli/command.h"
#include "sim/loader/loader.h"

namespace halfwave::cli {
namespace {

std::vector<uint32_t> SizesFlag(const Arguments& arguments, std::string_view flag, uint64_t most) {
  const auto value = arguments.Value(flag);
  if (!value) return {};
  const Extent extent = ParseExtentFlag(flag, *value, most);
  return {extent.size.begin(), extent.size.begin() + extent.dimensions};
}

std::vector<std::string> FeatureNames() {
  std::vector<std::string> names;
  names.reserve(std::size(kAll<rdna2::Feature>));
  for (const rdna2::Feature feature : kAll<rdna2::Feature>) names.emplace_back(rdna2::kFeatureNames[feature]);
  return names;
}

std::vector<std::string> PassNames() {
  std::vector<std::string> names;
  for (const Architecture* architecture : Architectures()) {
    for (const PassInfo& pass : architecture->passes()) names.emplace_back(pass.name);
  }
  return names;
}

void ApplySetting(const std::string& setting, ChipSettings& settings) {
  const size_t equals = setting.find('=');
  const auto value = equals == std::string::npos ? std::nullopt : ParseReal(setting.substr(equals + 1));
  if (!value) Refuse("--set takes KEY=NUMBER, as in clock_mhz=2000, not '{}'", setting);
  settings[setting.substr(0, equals)] = *value;
}

}  // namespace

std::optional<double> ParseReal(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

Extent ParseExtentFlag(std::string_view flag, std::string_view value, uint64_t most) {
  Extent extent{.dimensions = 0};
  for (const std::string_view piece : Pieces(value, ",x")) {
    const auto size = ParseUnsigned(piece);
    if (!size || *size == 0 || *size > ~uint32_t{0} || extent.dimensions == 3) {
      Refuse("--{} takes one to three sizes, as in 64 or 8,8, not '{}'", flag, value);
    }
    extent.size[extent.dimensions++] = static_cast<uint32_t>(*size);
  }
  CheckVolume(extent, most, fmt::format("--{}", flag));
  return extent;
}

Flags KernelFlags() {
  return {
      {"entry", "NAME", "the kernel to take, if the file has several"},
      {"gpu", "NAME|FILE", "a built-in chip, or a chip file", Chip::BuiltInNames},
      {"set", "KEY=VALUE", "change a parameter of the chip; 'halfwave gpus NAME' lists them"},
      {"wave", "32|64", "the wave size"},
      {"workgroup", "X[,Y,Z]", "the size of a work-group"},
      {"lds", "BYTES", "the LDS of a work-group"},
      {"feature", "NAME", "allow a proposed extension", FeatureNames},
      {"define,D", "NAME[=VALUE]", "a macro for an OpenCL or HIP source"},
      {"pass", "P[,P...]", "rewrite the listing with these passes, in this order", PassNames},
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
      kJsonFlag,
      {"listing", "", "add the listing, with executions, stalls and live registers"},
      kHtmlFlag,
  };
}

Options OptionsOf(const Arguments& arguments) {
  Options options = {.entry = arguments.Value("entry"),
                     .gpu = arguments.Value("gpu"),
                     .lds = arguments.Number("lds", kLdsRange),
                     .grid = SizesFlag(arguments, "grid", Launch::kMaxWorkItems),
                     .workgroup = SizesFlag(arguments, "workgroup", Launch::kMaxWorkgroupSize),
                     .features = arguments.List("feature"),
                     .passes = arguments.List("pass"),
                     .seed = arguments.Number("seed", 0, ~uint64_t{0}),
                     .max_instructions = arguments.Number("max-instructions", kInstructionsRange),
                     .sample_above = arguments.Number("sample-above", kSampleAboveRange),
                     .threads = arguments.Number("threads", kThreadsRange),
                     .warm = arguments.Has("warm"),
                     .timing = !arguments.Has("no-timing"),
                     .sampling = !arguments.Has("no-sampling"),
                     .keep_outputs = arguments.Has("save")};
  for (const std::string& setting : arguments.Values("set")) ApplySetting(setting, options.set);
  if (const auto wave = arguments.Value("wave")) {
    if (*wave != "32" && *wave != "64") Refuse("--wave takes 32 or 64, not '{}'", *wave);
    options.wave = *wave == "32" ? 32 : 64;
  }
  for (const std::string& define : arguments.Values("define")) {
    const size_t equals = define.find('=');
    options.defines[define.substr(0, equals)] = equals == std::string::npos ? "1" : define.substr(equals + 1);
  }
  return options;
}

void ApplyFlags(const Arguments& arguments, Launch& launch) { ApplyOptions(OptionsOf(arguments), launch); }

Job LoadJob(const Arguments& arguments, const std::string& path) {
  Input input = ReadInput(path);
  ApplyFlags(arguments, input.launch);
  return MakeJob(std::move(input.launch), std::move(input.listing));
}

}  // namespace halfwave::cli
