#include "sim/rdna2/machine.h"

namespace halfwave::rdna2 {

std::string Machine::NameOf(const Wave& wave) {
  const Coordinates& id = wave.group->id;
  return fmt::format("wave {} of work-group ({}, {}, {})", wave.index, id[0], id[1], id[2]);
}

void Machine::Fault(InstructionIndex instruction, const Wave& wave, std::string_view message) const {
  throw KernelFault(program.Describe(instruction, fmt::format("{}; in {}", message, NameOf(wave))));
}

}  // namespace halfwave::rdna2
