#pragma once

// What hardware, and not the driver, puts in a wave's registers.

#include <map>

#include "isa/rdna2/bindings.h"
#include "sim/launch/launch.h"

namespace halfwave::rdna2 {

enum class SystemValue : uint8_t {
  // clang-format off
  GroupIdX, GroupIdY, GroupIdZ, GroupCountX, GroupCountY, GroupCountZ, GroupInfo, Scratch, ScratchTable,
  NggGroup, NggWave,
  // From here on, one for each lane.
  LocalIdX, LocalIdY, LocalIdZ, BarycentricI, BarycentricJ, PositionX, PositionY, PositionZ, PositionW,
  PositionPacked, VertexId, NggFirstIndices, NggThirdIndex, NggPrimitive,
  // These are the same everywhere, and suit any register.
  ScratchOffset, PrimitiveMask, FrontFacing, Ancillary, Coverage, InstanceId, NggCulling,
  Count
  // clang-format on
};

inline constexpr EnumArray<SystemValue, std::string_view> kSystemValueNames = {{
    // clang-format off
    "group_id.x", "group_id.y", "group_id.z", "group_count.x", "group_count.y", "group_count.z", "group_info",
    "scratch", "scratch_table", "ngg_group", "ngg_wave",
    "local_id.x", "local_id.y", "local_id.z", "barycentric.i", "barycentric.j", "position.x", "position.y",
    "position.z", "position.w", "position.packed", "vertex_id", "ngg_first_indices", "ngg_third_index",
    "ngg_primitive",
    "scratch_offset", "primitive_mask", "front_facing", "ancillary", "coverage", "instance_id", "ngg_culling"
    // clang-format on
}};

constexpr SystemValue operator+(SystemValue first, unsigned axis) {
  return static_cast<SystemValue>(static_cast<unsigned>(first) + axis);
}
constexpr unsigned operator-(SystemValue value, SystemValue first) {
  return static_cast<unsigned>(value) - static_cast<unsigned>(first);
}
constexpr bool IsPerLane(SystemValue value) {
  return value >= SystemValue::LocalIdX && value < SystemValue::ScratchOffset;
}

// Refuses any other name, with `place` in front of the message.
SystemValue SystemValueNamed(std::string_view name, std::string_view place);

constexpr bool TakesPair(SystemValue value) {
  return value == SystemValue::Scratch || value == SystemValue::ScratchTable;
}

using SystemValues = std::map<Reg, SystemValue>;

// For a listing with no .amdhsa_kernel block.
SystemValues FindSystemValues(const Program& program, const ShaderInputs& inputs);
// Whether a driver could have put a value of its own there.
bool IsUserRegister(Reg reg, Stage stage);

// The registers that the directives of an .amdhsa_kernel block enable. Those of the driver come first.
struct HsaRegisters {
  explicit HsaRegisters(const HsaKernel& hsa);

  std::optional<Reg> scratch_descriptor;
  std::optional<Reg> packet;
  std::optional<Reg> queue;
  std::optional<Reg> arguments;
  std::optional<Reg> flat_scratch;
  std::optional<Reg> scratch_size;
  uint32_t user_count = 0;
  SystemValues system;
};

}  // namespace halfwave::rdna2
