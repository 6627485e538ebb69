#include "sim/loader/loader.h"

#include <algorithm>

#include "isa/rdna2/code_object.h"
#include "isa/text.h"
#include "models/gpus/load.h"
#include "models/json_input.h"
#include "sim/cypress/architecture.h"
#include "sim/loader/kernel_text.h"
#include "sim/passes.h"
#include "sim/rdna2/architecture.h"

namespace halfwave {

namespace {

// Any other complaint about such a file would not tell the user what to do.
void RefuseShaderSource(const std::string& path) {
  constexpr auto kEndings =
      std::to_array<std::string_view>({".frag", ".vert", ".comp", ".glsl", ".hlsl", ".spv"});
  const std::string name = Lower(path);
  if (std::ranges::none_of(kEndings, [&](std::string_view ending) { return name.ends_with(ending); })) return;
  const std::string bytes = ReadFile(path, Source::kMaxBytes);
  if (bytes.starts_with("\x03\x02\x23\x07") || (Mentions(bytes, "main(") && !Mentions(bytes, "s_endpgm"))) {
    Refuse(
        "{}: halfwave reads a shader's ISA, not its source or SPIR-V; Radeon GPU Analyzer prints it, and so "
        "does RADV with RADV_DEBUG=shaders,shaderstats",
        path);
  }
}

}  // namespace

// Text that none recognises goes to the last, whose reader then says what is wrong with it.
std::span<const Architecture* const> Architectures() {
  static const std::array all = {&cypress::TheArchitecture(), &rdna2::TheArchitecture()};
  return all;
}

const Architecture& ArchitectureOf(const Chip& chip) {
  return **std::ranges::find(Architectures(), chip.arch(), &Architecture::name);
}

Input ReadInput(const std::string& path) {
  RefuseShaderSource(path);
  const std::shared_ptr<const Source> source = rdna2::LoadListing(path);
  if (Lower(path).ends_with(".json") || Trim(source->text()).starts_with('{'))
    return {ParseLaunch(JsonInput::Parse(source))};
  return {{.file = path, .kernel = path}, source};
}

Job MakeJob(Launch launch, std::shared_ptr<const Source> source) {
  if (!source || IsSourceCode(source->name())) source = LoadKernelText(launch);
  if (!launch.defines.empty() && !IsSourceCode(launch.kernel))
    Refuse("{}: \"defines\" are for source code, and {} is a listing", launch.file, source->name());
  const auto all = Architectures();
  const Architecture* architecture = *std::find_if(
      all.begin(), all.end() - 1, [&](const Architecture* one) { return one->Recognises(*source); });
  Chip chip = LoadChip(launch.gpu.value_or(std::string(architecture->default_gpu())), launch.settings);
  if (chip.arch() != architecture->name()) {
    Refuse("{}: this is {} code, but {} is a {} chip", source->name(), architecture->name(), chip.name(),
           chip.arch());
  }
  const PassList passes = std::exchange(launch.passes, {});
  return ApplyPasses({std::move(launch), std::move(source), std::move(chip), architecture}, passes);
}

}  // namespace halfwave
