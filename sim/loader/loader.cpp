#include "sim/loader/loader.h"

#include <algorithm>

#include "isa/rdna2/code_object.h"
#include "isa/text.h"
#include "models/json_input.h"
#include "sim/cypress/architecture.h"
#include "sim/loader/kernel_text.h"
#include "sim/passes.h"
#include "sim/rdna2/architecture.h"

namespace halfwave {
namespace {

// Text that none recognises goes to the last, whose reader then says what is wrong with it.
std::span<const Architecture* const> Architectures() {
  static const std::array all = {&cypress::TheArchitecture(), &rdna2::TheArchitecture()};
  return all;
}

}  // namespace

const Architecture& ArchitectureOf(const Chip& chip) {
  return **std::ranges::find(Architectures(), chip.arch(), &Architecture::name);
}

Input ReadInput(const std::string& path) {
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
  Chip chip = Chip::Load(launch.gpu.value_or(std::string(architecture->default_gpu())), launch.settings);
  if (chip.arch() != architecture->name()) {
    Refuse("{}: this is {} code, but {} is a {} chip", source->name(), architecture->name(), chip.name(),
           chip.arch());
  }
  const PassList passes = std::exchange(launch.passes, {});
  return ApplyPasses({std::move(launch), std::move(source), std::move(chip), architecture}, passes);
}

}  // namespace halfwave
