#include "sim/rdna2/machine.h"

namespace halfwave::rdna2 {

std::optional<uint64_t> Machine::WorkItem(const Wave& wave, uint32_t lane) const {
  const Group& group = *wave.group;
  const uint32_t local = wave.index * Lanes(program.wave) + lane;
  if (local >= group.size.Volume()) return std::nullopt;
  const Coordinates within = Geometry::Unflatten(local, group.size.size);
  uint64_t item = 0;
  for (size_t axis = 3; axis-- > 0;)
    item = item * geometry.grid[axis] + uint64_t{group.id[axis]} * geometry.workgroup[axis] + within[axis];
  return item;
}

std::string Machine::NameOf(const Wave& wave) {
  const Coordinates& id = wave.group->id;
  return fmt::format("wave {} of work-group ({}, {}, {})", wave.index, id[0], id[1], id[2]);
}

void Machine::Fault(InstructionIndex instruction, const Wave& wave, std::string_view message) const {
  throw KernelFault(program.Describe(instruction, fmt::format("{}; in {}", message, NameOf(wave))));
}

}  // namespace halfwave::rdna2
