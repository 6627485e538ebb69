#include "isa/rdna2/hsa_metadata.h"

#include <yaml-cpp/yaml.h>

namespace halfwave::rdna2 {
namespace {

void ReadKernel(const YAML::Node& node, HsaKernel& kernel) {
  std::vector<KernelArgument>& arguments = kernel.arguments.emplace();
  for (const YAML::Node& argument : node[".args"]) {
    arguments.push_back({.kind = argument[".value_kind"].as<std::string>(),
                         .name = argument[".name"].as<std::string>(""),
                         .type_name = argument[".type_name"].as<std::string>(""),
                         .offset = argument[".offset"].as<uint16_t>(),
                         .size = argument[".size"].as<uint16_t>()});
  }
  if (const YAML::Node most = node[".max_flat_workgroup_size"])
    kernel.max_workgroup_size = most.as<uint32_t>();
  if (const YAML::Node required = node[".reqd_workgroup_size"]) {
    kernel.required_workgroup = required.as<std::array<uint32_t, 3>>();
  }
}

}  // namespace

void ReadHsaMetadata(const Source& source, LineNumber start, const std::string& yaml,
                     std::map<std::string, HsaKernel, std::less<>>& kernels) {
  try {
    const YAML::Node root = YAML::Load(yaml);
    for (const YAML::Node& node : root["amdhsa.kernels"])
      ReadKernel(node, kernels[node[".name"].as<std::string>()]);
  } catch (const YAML::Exception& error) {
    const uint32_t line =
        std::min(Number(start) + static_cast<uint32_t>(error.mark.line + 1), source.line_count());
    throw InputError(source.Describe(LineNumber{line}, "the kernel metadata is broken: " + error.msg));
  }
}

}  // namespace halfwave::rdna2
