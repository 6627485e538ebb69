#include "sim/rdna2/setup/system_values.h"

#include <algorithm>

#include "isa/bits.h"
#include "isa/text.h"

namespace halfwave::rdna2 {
namespace {

using enum SystemValue;

class Finder {
 public:
  explicit Finder(const ShaderInputs& inputs) : inputs_(inputs) {
    for (const InputId id : inputs[ShaderInputs::kRegisters].children) {
      const ShaderInput& input = inputs[id];
      if (input.Is(Use::ScratchBase)) found_[RegisterOf(input)] = Scratch;
      const auto first_word = inputs.Find({id});
      if (first_word && inputs[*first_word].Is(Use::ScratchBase)) found_[RegisterOf(input)] = ScratchTable;
      if (input.Is(Use::ScratchOffset)) found_[RegisterOf(input)] = ScratchOffset;
      if (input.Is(Use::PrimitiveMask)) found_[RegisterOf(input)] = PrimitiveMask;
    }
  }

  SystemValues ForCompute() && {
    for (unsigned axis = 0; axis < 3; ++axis) Offer(Vgpr(axis), LocalIdX + axis);
    // After the user's SGPRs come the ids, the group's information and the scratch offset.
    unsigned end = kSgprCount;
    while (end > 0 && (!IsUserRegister(Sgpr(end - 1), Stage::Compute) || !Used(Sgpr(end - 1)) ||
                       found_.contains(Sgpr(end - 1))))
      --end;
    if (end > 2 && IsGroupInfo(*Used(Sgpr(end - 1)))) found_[Sgpr(--end)] = GroupInfo;
    if (end > 2) FindGroupIds(end - 1);
    return std::move(found_);
  }

  SystemValues ForPixels() && {
    constexpr unsigned kMostInputs = 24;
    // A layout with room for all six barycentric pairs has the rest from here on.
    constexpr unsigned kAfterAllPairs = 12;
    unsigned next = 2;
    for (unsigned pair = 0; pair < kMostInputs; pair += 2) {
      const auto barycentric = [&](unsigned index) {
        return Used(Vgpr(index)) != nullptr && Used(Vgpr(index))->Is(Use::Barycentric);
      };
      if (pair != 0 && !barycentric(pair) && !barycentric(pair + 1)) continue;
      Offer(Vgpr(pair), BarycentricI);
      Offer(Vgpr(pair + 1), BarycentricJ);
      next = pair + 2;
    }
    std::vector<Reg> position;
    for (unsigned index = next; index < kMostInputs; ++index) {
      const ShaderInput* input = Used(Vgpr(index));
      if (input == nullptr || (index != next && index < kAfterAllPairs)) continue;
      next = index + 1;
      const std::optional<SystemValue> other = OtherPixelInput(*input);
      other ? static_cast<void>(found_[Vgpr(index)] = *other) : position.push_back(Vgpr(index));
    }
    // Only the components in use are there. One alone is the depth, unless it becomes an integer.
    const bool depth = position.size() == 1 && !Used(position[0])->Is(Use::Truncated);
    for (unsigned i = 0; i < position.size() && i < 4; ++i)
      found_[position[i]] = depth ? PositionZ : PositionX + i;
    return std::move(found_);
  }

  SystemValues ForVertices() && {
    Offer(Vgpr(0), VertexId);
    for (unsigned index = 1; index < 4; ++index) Offer(Vgpr(index), InstanceId);
    return std::move(found_);
  }

  SystemValues ForNgg() && {
    constexpr uint32_t kCullingBits = 11;
    Offer(Sgpr(2), NggGroup);
    Offer(Sgpr(3), NggWave);
    // In pass-through mode the primitive arrives ready for its export.
    Offer(Vgpr(0), Used(Vgpr(1)) != nullptr ? NggFirstIndices : NggPrimitive);
    Offer(Vgpr(1), NggThirdIndex);
    Offer(Vgpr(5), VertexId);
    for (const unsigned index : {2U, 3U, 4U, 6U, 7U, 8U}) Offer(Vgpr(index), InstanceId);
    for (const InputId id : inputs_[ShaderInputs::kRegisters].children) {
      const ShaderInput& input = inputs_[id];
      if (input.Is(Use::Masked) && input.constant == kCullingBits) Offer(RegisterOf(input), NggCulling);
    }
    return std::move(found_);
  }

 private:
  const ShaderInput* Used(Reg reg) const {
    const auto id = inputs_.Incoming(reg);
    return id && inputs_[*id].IsUsed() ? &inputs_[*id] : nullptr;
  }

  void Offer(Reg reg, SystemValue value) {
    if (inputs_.Incoming(reg)) found_.emplace(reg, value);
  }

  // The fields with the number of waves, and the wave's index.
  static bool IsGroupInfo(const ShaderInput& input) {
    constexpr auto kFields = std::to_array<uint32_t>({0x3f, 0xfc0, 0x60006, 0x60000, 0x50014});
    return input.Is(Use::Masked) && std::ranges::count(kFields, input.constant) != 0 && !input.scaling;
  }

  bool MayBeGroupId(Reg reg) const {
    const ShaderInput* input = Used(reg);
    if (input == nullptr || input->LeadsOn() || input->Is(Use::Rest, Use::Float, Use::Sampler)) return false;
    return input->scaling || (input->Is(Use::Address, Use::Factor, Use::Integer, Use::Passed) &&
                              (input->compared & LowBits(3)) == 0 && !input->Is(Use::Half));
  }

  void FindGroupIds(unsigned last) {
    if (!MayBeGroupId(Sgpr(last))) return;
    unsigned axis = Used(Vgpr(2)) != nullptr ? 2 : Used(Vgpr(1)) != nullptr ? 1 : 0;
    for (unsigned back = 3; back-- > 0;) {
      const ShaderInput* input = last >= back + 2 ? Used(Sgpr(last - back)) : nullptr;
      if (input != nullptr && input->scaling && input->scaling->axis + back < 3)
        axis = input->scaling->axis + back;
    }
    unsigned count = 1;
    while (count <= axis && last >= count + 2 && MayBeGroupId(Sgpr(last - count))) ++count;
    const unsigned first = last + 1 - count;
    const auto& scaling = Used(Sgpr(first))->scaling;
    const unsigned first_axis = scaling && scaling->axis + count <= 3 ? scaling->axis : 0;
    for (unsigned i = 0; i < count; ++i) found_[Sgpr(first + i)] = GroupIdX + (first_axis + i);
  }

  static std::optional<SystemValue> OtherPixelInput(const ShaderInput& input) {
    if (input.Is(Use::Float)) return std::nullopt;
    if (input.Is(Use::Masked)) {
      if (input.constant == 0xffff || input.constant == 16) return PositionPacked;
      return input.constant == 1 ? Coverage : Ancillary;
    }
    if (input.Is(Use::SignTested, Use::Matched, Use::Threshold)) return FrontFacing;
    return input.Is(Use::Integer) ? std::optional(Coverage) : std::nullopt;
  }

  const ShaderInputs& inputs_;
  SystemValues found_;
};

}  // namespace

SystemValue SystemValueNamed(std::string_view name, std::string_view place) {
  const auto* found = std::ranges::find(kSystemValueNames, name);
  if (found == kSystemValueNames.end())
    Refuse("{}: there is no system value '{}'{}", place, name, Suggestion(name, kSystemValueNames.items));
  return static_cast<SystemValue>(found - kSystemValueNames.begin());
}

SystemValues FindSystemValues(const Program& program, const ShaderInputs& inputs) {
  switch (program.stage) {
    case Stage::Pixel: return Finder(inputs).ForPixels();
    case Stage::Vertex: return Finder(inputs).ForVertices();
    case Stage::NggVertex: return Finder(inputs).ForNgg();
    default: return Finder(inputs).ForCompute();
  }
}

// A compute wave has up to 16 user SGPRs and five more, and any other wave 32 and eight.
bool IsUserRegister(Reg reg, Stage stage) {
  return reg < Sgpr(stage == Stage::Compute ? 21 : 40) &&
         (stage != Stage::NggVertex || reg >= Sgpr(8) || reg < Sgpr(2));
}

HsaRegisters::HsaRegisters(const HsaKernel& hsa) {
  const auto take = [&](std::string_view name, uint32_t dwords) -> std::optional<Reg> {
    if (hsa.Directive(fmt::format("user_sgpr_{}", name)) == 0) return std::nullopt;
    return Sgpr(std::exchange(user_count, user_count + dwords));
  };
  scratch_descriptor = take("private_segment_buffer", 4);
  packet = take("dispatch_ptr", 2);
  queue = take("queue_ptr", 2);
  arguments = take("kernarg_segment_ptr", 2);
  take("dispatch_id", 2);
  flat_scratch = take("flat_scratch_init", 2);
  scratch_size = take("private_segment_size", 1);
  auto next = static_cast<uint32_t>(std::clamp<int64_t>(hsa.Directive("user_sgpr_count"), user_count, 32));
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (hsa.Directive(fmt::format("system_sgpr_workgroup_id_{}", "xyz"[axis]), axis == 0 ? 1 : 0) != 0)
      system[Sgpr(next++)] = GroupIdX + axis;
    if (axis == 0 || hsa.Directive("system_vgpr_workitem_id") >= axis) system[Vgpr(axis)] = LocalIdX + axis;
  }
  if (hsa.Directive("system_sgpr_workgroup_info") != 0) system[Sgpr(next++)] = GroupInfo;
  if (hsa.Directive("system_sgpr_private_segment_wavefront_offset") != 0) system[Sgpr(next)] = ScratchOffset;
}

}  // namespace halfwave::rdna2
