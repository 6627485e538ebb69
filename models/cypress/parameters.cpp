#include "models/cypress/parameters.h"

#include "isa/bits.h"
#include "isa/cypress/bundle.h"

namespace halfwave::cypress {

Parameters::Parameters(const Chip& chip)
    : clock_hertz(chip.ClockHertz()),
      simds(chip.Integer("simds", 1, 256)),
      shader_engines(chip.Integer("shader_engines", 1, 256)),
      dispatch_cycles(chip.Number("dispatch.cycles_per_wave", 0, 1e4)),
      bundle{chip.Integer("alu.bundle_cycles", 1, 1000)},
      clause_switch{chip.Integer("alu.clause_switch_cycles", 0, 10000)},
      control{chip.Integer("alu.control_cycles", 1, 10000)},
      line_bytes(chip.Integer("memory.line_bytes", 32, 256)),
      lds_banks(chip.Integer("lds.banks", 1, 64)),
      gds_banks(chip.Integer("gds.banks", 1, 64)),
      gds_latency{chip.Integer("gds.latency", 0, 100000)},
      fetch{CeilDiv(kWaveLanes, chip.Integer("fetch.lanes_per_cycle", 1, kWaveLanes))},
      export_bytes_per_cycle(chip.Integer("export.bytes_per_cycle", 1, 4096)),
      scattered_export_cycles(chip.Integer("export.scattered_cycles", 1, 1000)),
      atomic_export_cycles(chip.Integer("export.atomic_path_cycles", 1, 1000)) {}

double Parameters::PeakFlops() const {
  return 2.0 * kSlots * kWaveLanes / bundle.AsDouble() * simds * clock_hertz;
}

}  // namespace halfwave::cypress
