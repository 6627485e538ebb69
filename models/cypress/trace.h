#pragma once

// What the executor tells the cycle model: the steps of each wavefront, and what their addresses cost.

#include <span>
#include <vector>

#include "isa/cypress/bundle.h"
#include "models/cypress/parameters.h"

namespace halfwave::cypress {

struct StepRecord {
  uint32_t step = 0;
  // Cycles on the LDS (beyond those that its bundles hide), the GDS or the export path.
  // For global wave sync, the value.
  int32_t cost = 0;
  // How many of WaveTrace::lines it reads or writes. For global wave sync, the resource.
  uint32_t lines = 0;
};

struct WaveTrace {
  std::vector<StepRecord> steps;
  std::vector<uint32_t> lines;  // Byte addresses over the size of a cache line.

  size_t bytes() const { return steps.size() * sizeof(StepRecord) + lines.size() * sizeof(uint32_t); }
};

using GroupTrace = std::vector<WaveTrace>;
// A byte address for each lane.
using LaneAddresses = std::span<const uint32_t, kWaveLanes>;

// Adds the lines that the lanes touch to the last step, each once where neighbouring lanes share it.
void RecordLines(const Parameters& chip, WaveTrace& trace, LaneAddresses addresses, uint64_t lanes,
                 uint32_t bytes);

// The LDS and the GDS serve half a wavefront at a time, one dword from each bank in a cycle.
enum class SameAddress : uint8_t { Shared, InTurn };
uint32_t BankCycles(LaneAddresses addresses, uint64_t lanes, uint32_t banks, SameAddress same);

// The same for an instruction whose lanes mostly keep their distances from one execution to the next.
class BankMemo {
 public:
  uint32_t Cycles(LaneAddresses addresses, uint64_t lanes, uint32_t banks, SameAddress same);
  // For a plain access by all lanes, where those of each `run` lie at one and the same distance.
  uint32_t CyclesOfRuns(LaneAddresses addresses, uint32_t run, uint32_t banks);

 private:
  uint32_t run_ = 0;
  std::array<uint32_t, kWaveLanes> addresses_{};
  uint64_t lanes_ = 0;
  SameAddress same_ = SameAddress::Shared;
  uint32_t cycles_ = 0;
};

// The export path takes a quarter of a wavefront at a time.
uint32_t ExportCycles(const Parameters& chip, uint64_t lanes, uint32_t bytes);
uint32_t StoreCycles(const Parameters& chip, LaneAddresses addresses, uint64_t lanes, uint32_t bytes);
uint32_t AtomicPathCycles(const Parameters& chip, uint64_t lanes);

}  // namespace halfwave::cypress
