#include "sim/rdna2/machine.h"

namespace halfwave::rdna2 {

Machine::Machine(const Machine& main, Memory& view)
    : program(main.program),
      memory(view),
      geometry(main.geometry),
      raster(main.raster),
      attributes(main.attributes),
      code(main.code),
      sites(main.sites.size()),
      exports(main.exports),
      updates_put_off(std::in_place) {}

std::string Machine::NameOf(const Wave& wave) {
  const Coordinates& id = wave.group->id;
  return fmt::format("wave {} of work-group ({}, {}, {})", wave.index, id[0], id[1], id[2]);
}

void Machine::NoteOutsideLds(InstructionIndex instruction, const Wave& wave, uint32_t lane, uint32_t address,
                             size_t size) {
  if (outside_lds.contains(instruction)) return;
  const Instruction& inst = program.code[instruction];
  outside_lds[instruction] = fmt::format(
      "{} reaches byte {} of the {}, which has {}, so {}; in lane {} of {}", inst.info().name, address,
      inst.Has(Field::Gds) ? "GDS" : "LDS", size,
      inst.info().traits.access == Access::Load ? "it reads zero" : "nothing is written", lane, NameOf(wave));
}

void Machine::Fault(InstructionIndex instruction, const Wave& wave, std::string_view message) const {
  throw KernelFault(program.Describe(instruction, fmt::format("{}; in {}", message, NameOf(wave))));
}

}  // namespace halfwave::rdna2
