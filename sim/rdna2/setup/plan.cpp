#include "sim/rdna2/setup/plan.h"

#include <algorithm>

#include "isa/text.h"
#include "sim/rdna2/setup/attributes.h"
#include "sim/rdna2/setup/shape.h"

namespace halfwave::rdna2 {
namespace {

// Four times what a work-group processor holds of wave64s, and so enough for a steady state.
constexpr uint32_t kDefaultSide = 128;
constexpr uint32_t kDefaultWorkItems = kDefaultSide * kDefaultSide;

Extent DefaultGrid(const Kernel& kernel) {
  if (kernel.program.stage == Stage::Pixel) return {{kDefaultSide, kDefaultSide, 1}, 2};
  const Extent& group = kernel.workgroup;
  Extent grid = group;
  while (grid.Volume() < kDefaultWorkItems) {
    size_t shortest = 0;
    for (size_t axis = 1; axis < 3; ++axis) {
      if (group[axis] > 1 && grid[axis] < grid[shortest]) shortest = axis;
    }
    grid.size[shortest] += group[shortest];
  }
  return grid;
}

void ChooseGeometry(const Kernel& kernel, Plan& plan) {
  const Launch& launch = plan.launch;
  const Stage stage = kernel.program.stage;
  plan.grid = launch.grid.value_or(DefaultGrid(kernel));
  plan.geometry = {plan.grid, kernel.workgroup};
  const bool image = stage == Stage::Pixel && plan.grid.dimensions > 1 && plan.grid[2] == 1;
  plan.raster = image ? Raster(plan.grid, Lanes(kernel.program.wave)) : Raster(plan.grid.Volume());
  if (stage != Stage::Compute) {
    if (plan.raster.items() > ~0U / 2)
      Refuse("{}: a draw may have 2^31 pixels or vertices at most", launch.file);
    const auto group =
        static_cast<uint32_t>(AlignUp<uint64_t>(kernel.workgroup.Volume(), Lanes(kernel.program.wave)));
    plan.geometry = {{{static_cast<uint32_t>(plan.raster.items()), 1, 1}}, {{group, 1, 1}}};
  }
  if (launch.grid) return;
  plan.assumptions.push_back(fmt::format(
      "no grid was given, so {} {} run on one WGP, to a steady state (--grid sets it)", plan.grid.Text(),
      stage == Stage::Pixel     ? "pixels"
      : stage == Stage::Compute ? "work-items"
                                : "vertices"));
}

std::optional<Reg> RegisterNamed(std::string_view name) {
  const auto index = name.empty() ? std::nullopt : ParseUnsigned(name.substr(1));
  if (index && name[0] == 's' && *index < kSgprCount) return Sgpr(static_cast<unsigned>(*index));
  if (index && name[0] == 'v' && *index < kVgprCount) return Vgpr(static_cast<unsigned>(*index));
  return std::nullopt;
}

SystemValues ChooseSystemValues(const Program& program, const Plan& plan) {
  SystemValues system = FindSystemValues(program, plan.inputs);
  for (const auto& [name, bound] : plan.launch.bindings) {
    const std::optional<Reg> reg = RegisterNamed(name);
    for (uint32_t i = 0; reg && i < std::max<size_t>(bound.bytes.size() / 4, 1); ++i) system.erase(*reg + i);
    if (bound.system.empty()) continue;
    const std::string place = fmt::format("{}: bindings.{}", plan.launch.file, name);
    const SystemValue value = SystemValueNamed(bound.system, place);
    if (!reg || (IsPerLane(value) && !reg->IsVgpr()) || (value < SystemValue::LocalIdX && reg->IsVgpr()))
      Refuse("{}: {} arrives in {}", place, bound.system, IsPerLane(value) ? "a VGPR" : "an SGPR");
    if (plan.inputs.Incoming(*reg)) system[*reg] = value;
  }
  return system;
}

// The others are no guess, or change no result.
bool IsWorthMention(SystemValue value) {
  using enum SystemValue;
  return value < Scratch || value - PositionX <= PositionPacked - PositionX || value == FrontFacing ||
         value == NggCulling;
}

void PlanShader(const Program& program, Plan& plan) {
  Launch& launch = plan.launch;
  if (launch.args)
    Refuse(R"({}: "args" are for a kernel with an .amdhsa_kernel block; a shader takes "bindings")",
           launch.file);
  plan.inputs = FindShaderInputs(program);
  const SystemValues system = ChooseSystemValues(program, plan);
  ResourcePlanner planner(plan, system);
  for (const InputId id : plan.inputs.ChildrenInOrder(ShaderInputs::kRegisters)) {
    const Reg reg = RegisterOf(plan.inputs[id]);
    const std::string name = plan.inputs.Name(id);
    const bool given = launch.bindings.contains(name);
    const auto before = reg.code > 0 ? system.find(Reg{} + (reg.code - 1U)) : system.end();
    if (const auto value = system.find(reg); value != system.end()) {
      planner.List(name, "system",
                   launch.bindings[name] = {.system = std::string(kSystemValueNames[value->second])}, !given);
      plan.bindings.back().quiet = !IsWorthMention(value->second);
    } else if (given || (IsUserRegister(reg, program.stage) &&
                         (before == system.end() || !TakesPair(before->second)))) {
      planner.Complete(id);
    }
  }
  CompleteAttributes(plan, planner);
  planner.CheckTheRest(program);
  plan.assumptions.emplace_back("the mode is RADV's: round to nearest, FP32 denormals flushed, others kept");
}

// Without metadata, the code shows which dwords are pointers. The hidden arguments take the last 256 bytes.
std::vector<KernelArgument> GuessArguments(const HsaKernel& hsa, const ShaderInputs& inputs,
                                           std::optional<InputId> segment) {
  constexpr uint32_t kHiddenBytes = 256;
  constexpr uint32_t kMostBytes = 4096;
  if (!segment) return {};
  auto end = static_cast<uint32_t>(std::clamp<int64_t>(hsa.Directive("kernarg_size"), 0, kMostBytes));
  if (end >= kHiddenBytes) {
    end -= kHiddenBytes;
  } else {
    for (const InputId child : inputs[*segment].children)
      end = std::max(end, std::min(inputs[child].place.offset + 4, kMostBytes));
  }
  std::vector<KernelArgument> arguments;
  for (uint32_t offset = 0; offset < end; offset += arguments.back().size) {
    const auto id = inputs.Find({*segment, offset});
    const bool pointer = id && inputs[*id].Is(Use::Pointer) && offset % 8 == 0;
    arguments.push_back(
        {.kind = pointer ? "global_buffer" : "by_value", .offset = offset, .size = pointer ? 8U : 4U});
  }
  return arguments;
}

class ArgumentPlanner {
 public:
  ArgumentPlanner(const Kernel& kernel, Plan& plan, ResourcePlanner& planner, std::optional<InputId> segment)
      : kernel_(kernel), plan_(plan), planner_(planner), segment_(segment) {}

  void Add(const KernelArgument& wanted) {
    std::vector<Argument>& args = plan_.launch.args.value();
    const bool plain =
        !wanted.name.empty() && wanted.name[0] != '.' && std::ranges::all_of(wanted.name, IsWordCharacter);
    const std::string name = plain ? wanted.name : fmt::format("arg{}", args.size());
    const std::optional<InputId> id = At(wanted.offset);
    if (wanted.kind == "global_buffer") {
      if (id) NoteDeclaredType(*id, wanted.type_name);
      planner_.List(name, "buffer", args.emplace_back(Argument{.buffer = planner_.AddBuffer(id, name)}),
                    true);
      if (id) planner_.CompleteWithin(*id, ResourcePlanner::Values::Given);
    } else if (wanted.kind == "dynamic_shared_pointer") {
      planner_.List(name, "local",
                    args.emplace_back(Argument{.local_bytes = SynthesisedLocalBytes(kernel_.workgroup)}),
                    true);
    } else {
      planner_.List(name, NameOf(RoleAt(wanted.offset)), args.emplace_back(Value(wanted, name)), true);
    }
  }

 private:
  // The code shows nothing of values that it only takes through LDS.
  void NoteDeclaredType(InputId buffer, std::string_view type) {
    const bool integers = type.starts_with("int") || type.starts_with("uint");
    if (!integers && !type.starts_with("half")) return;
    for (const InputId word : plan_.inputs[buffer].children)
      plan_.inputs[word].uses[integers ? Use::Integer : Use::Half] = true;
  }

  std::optional<InputId> At(uint32_t offset) const {
    return segment_ ? plan_.inputs.Find({*segment_, offset & ~3U}) : std::nullopt;
  }
  ShaderInput InputAt(uint32_t offset) const {
    const auto id = At(offset);
    return id ? plan_.inputs[*id] : ShaderInput{};
  }
  Role RoleAt(uint32_t offset) const { return planner_.values().RoleOf(InputAt(offset)); }

  Argument Value(const KernelArgument& wanted, const std::string& name) {
    std::vector<uint32_t> words;
    for (uint32_t dword = 0; dword < CeilDiv(wanted.size, 4); ++dword) {
      const uint32_t offset = wanted.offset + 4 * dword;
      words.push_back(planner_.values().Word(InputAt(offset), name, dword));
      if (InputAt(offset).LeadsOn()) planner_.Complete(At(offset).value());
    }
    const Role role = RoleAt(wanted.offset);
    const bool is_long = wanted.size == 8 && !IsFloat(role) &&
                         (wanted.type_name.empty() || !wanted.type_name.ends_with('2')) &&
                         !InputAt(wanted.offset + 4).Is(Use::Float);
    if (is_long) words[1] = 0;
    const DataType type = is_long                                        ? DataType::U64
                          : role == Role::Halves && wanted.size % 2 == 0 ? DataType::F16
                          : wanted.size % 4 != 0                         ? DataType::U8
                          : role == Role::DoubleLow && wanted.size == 8  ? DataType::F64
                          : role == Role::Float && wanted.size == 4      ? DataType::F32
                                                                         : DataType::U32;
    Argument value = WordArgument(type, words);
    value.bytes.resize(wanted.size);
    return value;
  }

  const Kernel& kernel_;
  Plan& plan_;
  ResourcePlanner& planner_;
  std::optional<InputId> segment_;
};

void PlanHsaKernel(const Kernel& kernel, Plan& plan) {
  const HsaKernel& hsa = kernel.program.metadata.hsa.value();
  if (!hsa.arguments)
    plan.assumptions.emplace_back(
        "the listing has no metadata, so the arguments lie at their natural alignment");
  if (plan.launch.args && plan.launch.bindings.empty()) return;
  const HsaRegisters registers(hsa);
  plan.inputs = FindShaderInputs(kernel.program);
  const auto segment = registers.arguments ? plan.inputs.Incoming(*registers.arguments) : std::nullopt;
  ResourcePlanner planner(plan, registers.system);
  if (!plan.launch.args) {
    plan.launch.args.emplace();
    ArgumentPlanner arguments(kernel, plan, planner, segment);
    for (const KernelArgument& wanted : hsa.arguments.value_or(GuessArguments(hsa, plan.inputs, segment))) {
      if (!wanted.kind.starts_with("hidden_") && wanted.size != 0) arguments.Add(wanted);
    }
  }
  // Bindings place the pointers that lie within an argument or a buffer.
  for (const auto& [name, bound] : std::map(plan.launch.bindings)) {
    const auto id = plan.inputs.Named(name);
    if (id && plan.inputs[*id].depth > 0 && plan.inputs[*id].LeadsOn()) planner.Complete(*id);
  }
  planner.CheckTheRest(kernel.program);
}

}  // namespace

Plan PlanLaunch(const Kernel& kernel, const Launch& launch) {
  Plan plan{launch};
  ChooseGeometry(kernel, plan);
  kernel.program.metadata.hsa ? PlanHsaKernel(kernel, plan) : PlanShader(kernel.program, plan);
  if (plan.synthesised) {
    plan.assumptions.push_back(fmt::format(
        "inputs are synthesised, floats from {:.3g} to {:.3g} (`halfwave launch` writes them out to edit)",
        launch.scale * LeastFloatShare(launch), launch.scale));
  }
  return plan;
}

}  // namespace halfwave::rdna2
