#include "isa/rdna2/hsa_metadata.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <sstream>

#include "isa/rdna2/generations.h"

namespace halfwave::rdna2 {
namespace {

void ReadKernel(const YAML::Node& node, HsaKernel& kernel) {
  std::vector<KernelArgument>& arguments = kernel.arguments.emplace();
  for (const YAML::Node& argument : node[".args"]) {
    arguments.push_back({.kind = Lower(argument[".value_kind"].as<std::string>()),
                         .name = argument[".name"].as<std::string>(""),
                         .type_name = argument[".type_name"].as<std::string>(""),
                         .offset = argument[".offset"].as<uint16_t>(),
                         .size = argument[".size"].as<uint16_t>()});
  }
  if (const YAML::Node most = node[".max_flat_workgroup_size"])
    kernel.max_workgroup_size = most.as<uint32_t>();
  if (const YAML::Node required = node[".reqd_workgroup_size"])
    kernel.required_workgroup = required.as<std::array<uint32_t, 3>>();
  if (const YAML::Node lanes = node[".wavefront_size"])
    kernel.directives.emplace("wavefront_size32", lanes.as<uint32_t>() == 32 ? 1 : 0);
}

using KernelsByName = std::multimap<std::string_view, Listing::Kernel*>;

void ReadPalStage(const YAML::Node& node, const KernelsByName& kernels) {
  const auto entry = node[".entry_point_symbol"].as<std::string>(node[".entry_point"].as<std::string>(""));
  for (auto [named, end] = kernels.equal_range(entry); named != end; ++named) {
    Listing::Kernel& kernel = *named->second;
    if (const YAML::Node lanes = node[".wavefront_size"])
      kernel.wave_clues.push_back(StatedWaveSize(lanes.as<uint32_t>(), Evidence::Header));
    if (const YAML::Node lds = node[".lds_size"]) kernel.metadata.lds_bytes = lds.as<uint32_t>();
    if (const YAML::Node scratch = node[".scratch_memory_size"])
      kernel.metadata.scratch_bytes_per_lane = scratch.as<uint16_t>();
  }
}

// Undoes what an editor may have done: tabs for the indentation, and capitals in the keys.
std::string Tidied(std::string_view yaml, size_t tab_width) {
  std::string tidy;
  size_t column = 0;
  bool in_key = true;
  for (const char c : yaml) {
    const size_t width = c == '\t' ? tab_width - column % tab_width : 1;
    tidy.append(width, c == '\t' ? ' ' : in_key ? Lower(c) : c);
    column = c == '\n' ? 0 : column + width;
    in_key = c == '\n' || (in_key && c != ':');
  }
  return tidy;
}

// An alias repeats a whole node, so a few lines could stand for billions. No compiler writes one.
class AliasGuard final : public YAML::EventHandler {
  using Mark = const YAML::Mark&;
  using Text = const std::string&;
  using Anchor = YAML::anchor_t;

  void OnAlias(Mark mark, Anchor) override { throw YAML::Exception(mark, "aliases are not supported"); }
  void OnDocumentStart(Mark) override {}
  void OnDocumentEnd() override {}
  void OnNull(Mark, Anchor) override {}
  void OnScalar(Mark, Text, Anchor, Text) override {}
  void OnSequenceStart(Mark, Text, Anchor, YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(Mark, Text, Anchor, YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}
};

YAML::Node Load(const std::string& yaml) {
  if (yaml.find('&') != std::string::npos) {
    std::istringstream stream(yaml);
    AliasGuard guard;
    YAML::Parser(stream).HandleNextDocument(guard);
  }
  return YAML::Load(yaml);
}

void ReadDocument(const YAML::Node& root, HsaKernels& kernels, Listing& listing) {
  if (const YAML::Node target = root["amdhsa.target"]) CheckTarget(target.as<std::string>(), listing);
  for (const YAML::Node& node : root["amdhsa.kernels"])
    ReadKernel(node, kernels[node[".name"].as<std::string>()]);
  if (!root["amdpal.pipelines"]) return;
  KernelsByName by_name;
  for (Listing::Kernel& kernel : listing.kernels) by_name.emplace(kernel.metadata.name, &kernel);
  for (const YAML::Node& pipeline : root["amdpal.pipelines"]) {
    for (const auto& stage : pipeline[".hardware_stages"]) ReadPalStage(stage.second, by_name);
  }
}

}  // namespace

void ReadMetadataBlock(const Source& source, LineNumber start, std::string_view yaml, HsaKernels& kernels,
                       Listing& listing) {
  // The parser takes a hundred times the text's size in memory.
  constexpr size_t kMaxBytes = size_t{16} << 20;
  if (yaml.size() > kMaxBytes)
    throw InputError(source.Describe(start, fmt::format("metadata may be {} MiB at most", kMaxBytes >> 20)));
  // Only the right tab width lines the keys up.
  for (size_t tab_width = 8;; tab_width /= 2) {
    try {
      return ReadDocument(Load(Tidied(yaml, tab_width)), kernels, listing);
    } catch (const YAML::Exception& error) {
      if (tab_width > 2 && yaml.find('\t') != std::string_view::npos) continue;
      const uint32_t line =
          std::min(Number(start) + static_cast<uint32_t>(error.mark.line + 1), source.line_count());
      throw InputError(source.Describe(LineNumber{line}, "the kernel metadata is broken: " + error.msg));
    }
  }
}

}  // namespace halfwave::rdna2
