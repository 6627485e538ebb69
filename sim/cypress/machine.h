#pragma once

#include <set>

#include "models/cypress/sync.h"
#include "sim/cypress/translation.h"
#include "sim/cypress/wave.h"
#include "sim/lanes/transfer.h"

namespace halfwave::cypress {

struct Group {
  uint64_t number = 0;
  Coordinates id{};
  Extent size;
  uint32_t waves = 0;
  std::vector<uint8_t> lds;
  GroupSync sync;
  GroupTrace trace;
};

// The waves that share a register file.
struct Block {
  explicit Block(const FileLayout& layout);

  uint32_t& At(Lanes lanes, uint32_t wave, uint32_t lane) { return state.file[lanes.Word(wave, lane)]; }
  // The lanes of a wave that the next job works on.
  LaneSet Selected(uint32_t wave) const {
    return uint64_t{state.exec[2 * wave + 1]} << kRowLanes | state.exec[2 * wave];
  }

  std::vector<RowOffsets> storage;
  LaneState state;
  std::array<Wave, kBlockWaves> waves;
};

// A byte address for each lane of a wave.
struct WaveAddresses {
  alignas(64) std::array<uint32_t, kWaveLanes> at;
};

// A vertex fetch with its resource and format looked up.
struct PreparedFetch {
  Resource resource;
  VertexFormat format{4, 4, true};
  uint32_t components = 0;  // Up to the last that it uses.
  bool plain = false;       // It loads whole dwords from memory, and converts nothing.
  bool in_order = false;    // They go to the first channels of a fixed register, and nothing to the others.
  const Region* recent = nullptr;
  uint32_t last_lead = 0;  // The address of the first lane.
};

// An atomic that returns nothing, for a thread that may not yet apply it.
struct AtomicUpdate {
  uint8_t* at;
  Update update;
  uint32_t data;
  uint32_t other;
  uint32_t bytes = 4;

  // Returns the old contents.
  uint32_t Apply() const;
};

// What all waves on one thread share. The steps that it runs throw KernelFault.
struct Machine {
  // Refuses what it cannot run.
  Machine(const Kernel& loaded, LaunchState& state, const Chip& gpu);
  // For another thread, which reaches the launch's buffers through `view`.
  Machine(const Machine& main, Memory& view);

  // `waves` has a bit for each wave of the block that runs the step.
  void RunAluStep(uint32_t step, Block& block, uint32_t waves);
  void RunFetchClause(uint32_t step, Block& block, uint32_t wave);
  // For all waves of the block at once. False, with nothing done, unless all their lanes are on.
  bool RunFetchClause(uint32_t step, Block& block);
  void RunRat(const Control& control, Block& block, uint32_t wave);
  void RunExport(const Control& control, Block& block, uint32_t wave);
  void RunLds(const Action& action, Block& block, uint32_t wave);
  // Likewise, if it is a plain read or write.
  bool RunLds(const Action& action, Block& block);
  void RunGds(const Fetch& fetch, Block& block, uint32_t wave, LaneSet lanes);

  // The register that an index leads to, or nothing if it leads outside the program's.
  std::optional<Lanes> Indexed(uint32_t gpr, int32_t index, unsigned channel) const;
  // One channel of a register that the loop index may move. Reads outside the program's registers give R0.
  Lanes Source(const Wave& wave, uint32_t gpr, bool relative, unsigned channel) const;
  // Writes `translation.fetched` to the fetch's destination.
  void Deliver(const Fetch& fetch, Block& block, uint32_t wave, LaneSet lanes);
  uint32_t Constant(uint32_t buffer, uint32_t index, uint32_t channel);
  Coordinates GlobalId(const Wave& wave, uint32_t lane) const;
  uint64_t ItemNumber(const Wave& wave, uint32_t lane) const;
  // Once for each kind and line.
  void Note(const std::string& kind, LineNumber line, const std::string& message);
  [[noreturn]] void Fault(LineNumber line, std::string_view message) const;

  const Kernel& kernel;
  LaunchState& launch;
  Memory& memory;
  const bool helps = false;  // It may then change nothing in `launch`, but for the rows of its exports.
  Parameters chip;
  std::shared_ptr<const Translation> shared_translation;
  const Translation& translation = *shared_translation;
  TransferKernels transfers = ChooseTransferKernels();
  std::vector<std::vector<PreparedFetch>> fetches;  // For each step.
  std::vector<Group> groups;                        // Those that are running.
  std::vector<uint8_t> gds;
  uint32_t ordered_count = 0;
  uint64_t bytes_moved = 0;  // By fetches and RAT operations.
  std::set<std::pair<std::string, LineNumber>> noted;
  std::vector<Finding> findings;
  std::vector<AtomicUpdate> updates_put_off;
  std::vector<BankMemo> bank_memos = std::vector<BankMemo>(64);  // By the action's address.
};

// The new contents of a dword of memory. `mask_or_compare` is the second operand of those that have one.
uint32_t Updated(Update update, uint32_t old, uint32_t data, uint32_t mask_or_compare);

}  // namespace halfwave::cypress
