#include "sim/blit/trial.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "isa/text.h"
#include "models/gpus/load.h"
#include "models/json_input.h"
#include "sim/loader/loader.h"
#include "sim/output.h"
#include "sim/rdna2/architecture.h"
#include "sim/report/json_view.h"
#include "sim/studies/compare.h"

namespace halfwave::blit {
namespace {

using Json = nlohmann::ordered_json;

Chip ChooseChip(const Launch& options) {
  const Architecture& rdna2 = rdna2::TheArchitecture();
  Chip chip = LoadChip(options.gpu.value_or(std::string(rdna2.default_gpu())), options.settings);
  if (chip.arch() != rdna2.name())
    Refuse("halfwave blit: it generates RDNA2 shaders, but {} is a {} chip", chip.name(), chip.arch());
  return chip;
}

std::string StemOf(const Shape& shape) { return shape.stage == Stage::Pixel ? "pixel" : "compute"; }

}  // namespace

Bench::Bench(const Task& task, const Launch& options)
    : task_(task),
      options_(options),
      chip_(ChooseChip(options)),
      colour_block_(task, chip_, options),
      reference_(task, options.seed) {}

std::string Bench::LaunchText(const Shape& shape, const Shader& shader) const {
  const Coordinates lanes = Dispatch(task_, shape).lanes;
  Json launch = {{"kernel", StemOf(shape) + ".s"}, {"wave", shape.wave}};
  if (const auto& gpu = options_.gpu)
    launch["gpu"] = Lower(*gpu).ends_with(".json") ? std::filesystem::absolute(*gpu).string() : *gpu;
  for (const auto& [key, value] : options_.settings) launch["set"][key] = value;
  if (options_.warm) launch["warm"] = true;
  if (task_.Reads()) launch["buffers"]["source"]["file"] = "source.npy";
  if (shape.stage == Stage::Pixel) {
    launch["grid"] = {lanes[0], lanes[1] * lanes[2]};
    // The rasteriser starts these waves, and it keeps up with the colour block.
    launch["set"]["dispatch.waves_per_cycle"] = colour_block_.pixels_per_cycle() / 32;
  } else {
    launch["grid"] = lanes;
    launch["workgroup"] = shape.group;
    launch["buffers"]["target"]["file"] = "before.npy";
    if (!task_.Averages()) launch["expect"]["target"]["file"] = "expected.npy";
  }
  for (const auto& [name, binding] : shader.bindings) launch["bindings"][name] = Json::parse(binding);
  return JsonText(launch);
}

Variant Bench::Prepare(const Shape& shape) const {
  const Shader shader = Generate(task_, shape);
  return {shape, shader.listing, LaunchText(shape, shader)};
}

void Bench::Try(Variant& variant) const {
  const std::string name = variant.shape.Name();
  Launch launch =
      ParseLaunch(JsonInput::Parse(std::make_shared<const Source>(name + ".json", variant.launch)));
  for (BufferSpec& buffer : launch.buffers)
    buffer.contents = buffer.name == "source" ? reference_.source : reference_.target;
  launch.expect.clear();
  launch.sampling = options_.sampling;
  launch.sampling_threshold = options_.sampling_threshold;
  launch.threads = 1;
  const Outcome outcome =
      Run(MakeJob(std::move(launch), std::make_shared<const Source>(name + ".s", variant.listing)));

  const Report& report = outcome.report;
  const RunReport run = report.run.value_or(RunReport{});
  const TimingReport timing = run.timing.value_or(TimingReport{});
  variant.seconds = timing.seconds;
  variant.bottleneck = timing.bottleneck;
  variant.vgprs = static_cast<uint32_t>(FindFigure(report.registers, "vgprs_used")->AsDouble());
  variant.waves_per_simd = report.occupancy.waves_per_simd;
  variant.findings = report.findings;
  variant.sampled = run.sampled;
  if (variant.shape.stage == Stage::Compute) {
    variant.mismatch = reference_.Mismatch(outcome.outputs.at("target").contents);
    variant.blocks = CountBlockWrites(task_, variant.shape);
    return;
  }
  variant.mismatch =
      reference_.Mismatch(StoreExports(task_, *reference_.target, outcome.outputs.at("mrt0").contents));
  if (const Bound& draw = colour_block_.draw(); draw.seconds > variant.seconds) {
    variant.seconds = draw.seconds;
    variant.bottleneck = draw.bottleneck;
  }
}

void Bench::Save(std::span<const Variant* const> variants, const std::string& folder) const {
  const FileWriter writer(options_.Inputs());
  Outputs images;
  if (reference_.source) images["source"] = {reference_.source->Clone()};
  images["before"] = {reference_.target->Clone()};
  images["expected"] = {reference_.expected.Clone()};
  std::vector<FileWriter::Text> texts;
  for (const Variant* variant : variants) {
    const std::string stem = fmt::format("{}/{}", folder, StemOf(variant->shape));
    texts.insert(texts.end(), {{stem + ".s", variant->listing}, {stem + ".json", variant->launch}});
  }
  writer.Save(folder, images, texts);
}

}  // namespace halfwave::blit
