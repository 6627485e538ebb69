#include "sim/rdna2/setup/shape.h"

#include <algorithm>

#include "sim/rdna2/setup/system_values.h"

namespace halfwave::rdna2 {
namespace {

// The sizes that a compute shader multiplies its work-group ids by, if it does.
std::optional<Extent> WorkgroupInCode(const Program& program) {
  // `analyze` should not take twice as long for this.
  constexpr InstructionIndex kLongestProgram = 50'000;
  if (program.stage != Stage::Compute || program.size() > kLongestProgram) return std::nullopt;
  const ShaderInputs inputs = FindShaderInputs(program);
  Extent size;
  bool knows_its_wave = false;
  for (const auto& [reg, value] : FindSystemValues(program, inputs)) {
    knows_its_wave |= value == SystemValue::GroupInfo;
    const auto& scaling = inputs[inputs.Incoming(reg).value()].scaling;
    if (!scaling || value != SystemValue::GroupIdX + scaling->axis) continue;
    size.size[scaling->axis] = std::min(scaling->size, 2 * Launch::kMaxWorkgroupSize);
    size.dimensions = std::max(size.dimensions, scaling->axis + 1);
  }
  // A reduction takes several elements for each work-item, and has one dword of LDS for each.
  const uint32_t slots = program.metadata.lds_bytes.value_or(0) / 4;
  if (size.dimensions == 1 && !knows_its_wave && slots != 0 && size[0] % slots == 0) size.size[0] = slots;
  return size.Volume() > 1 && size.Volume() <= Launch::kMaxWorkgroupSize ? std::optional(size) : std::nullopt;
}

Extent UsualWorkgroup(const Program& program, const Launch& launch, uint32_t most) {
  const std::optional<HsaKernel>& hsa = program.metadata.hsa;
  const int64_t last_axis = hsa && !launch.grid && most >= 64 ? hsa->Directive("system_vgpr_workitem_id") : 0;
  if (last_axis > 0) return last_axis == 1 ? Extent{{8, 8, 1}, 2} : Extent{{4, 4, 4}, 3};
  return {{std::min(most, 64U), 1, 1}};
}

Extent Assumed(Program& program, const Extent& size, std::string_view reason) {
  program.assumptions.push_back(
      fmt::format("work-groups of {}{} (--workgroup sets them)", size.Text(), reason));
  return size;
}

constexpr std::string_view kByIds = ", going by how the code computes its ids";

}  // namespace

Extent AssumeWorkgroup(Program& program, const Launch& launch, uint32_t most) {
  const std::optional<Extent> in_code = program.metadata.hsa ? std::nullopt : WorkgroupInCode(program);
  return in_code ? Assumed(program, *in_code, kByIds)
                 : Assumed(program, UsualWorkgroup(program, launch, most), "");
}

Extent FoldWorkgroup(Program& program, const Launch& launch, const Extent& given) {
  if (given.dimensions > 1 || (launch.grid && launch.grid->dimensions == 1)) return given;
  const std::optional<Extent> in_code = WorkgroupInCode(program);
  const bool folds = in_code && in_code->dimensions > 1 && in_code->Volume() == given.Volume();
  return folds ? Assumed(program, *in_code, kByIds) : given;
}

void AssumeScratch(Program& program) {
  constexpr uint32_t kBytes = 4096;
  const auto uses_scratch = [](const Instruction& inst) { return inst.info().format == Format::Scratch; };
  Metadata& metadata = program.metadata;
  if (metadata.hsa || metadata.scratch_bytes_per_lane != 0 ||
      std::ranges::none_of(program.code, uses_scratch))
    return;
  metadata.scratch_bytes_per_lane = kBytes;
  program.assumptions.push_back(
      fmt::format("the scratch size is not stated, so each lane has {} bytes", kBytes));
}

std::vector<uint32_t> LocalArguments(const Program& program, const Launch& launch, const Extent& workgroup) {
  std::vector<uint32_t> sizes;
  const std::optional<HsaKernel>& hsa = program.metadata.hsa;
  if (launch.args) {
    for (const Argument& argument : *launch.args) {
      if (argument.local_bytes) sizes.push_back(*argument.local_bytes);
    }
  } else if (hsa && hsa->arguments) {
    const auto count = std::ranges::count(*hsa->arguments, "dynamic_shared_pointer", &KernelArgument::kind);
    sizes.assign(static_cast<size_t>(count), SynthesisedLocalBytes(workgroup));
  }
  return sizes;
}

}  // namespace halfwave::rdna2
