#pragma once

#include "isa/cypress/liveness.h"
#include "sim/cypress/machine.h"
#include "sim/host/progress.h"
#include "sim/launch/parallel_groups.h"

namespace halfwave::cypress {

// Runs the work-groups of a launch in order, a gang of them at a time. Within a gang, the waves that are
// furthest behind run first, together. Nothing here depends on the chip or on timing.
class Executor {
 public:
  Executor(const Kernel& kernel, const Launch& launch, LaunchState& state, const Chip& chip, Report& report);

  // Gets the trace of each work-group in turn, on any thread, and may swap it for a used one.
  using TraceSink = std::function<void(GroupTrace&)>;
  // Runs the whole launch. With several threads it may throw NeedsOneThread.
  void Run(unsigned threads, const TraceSink& sink);

  uint64_t bytes_moved() const { return machine_.bytes_moved; }

  // For each step, summed over waves.
  std::vector<uint64_t> executions;
  std::vector<uint64_t> active_lanes;
  uint64_t waves = 0;
  // The instructions that are in no trace, because their wave ran too long.
  uint64_t untraced = 0;

 private:
  struct Helper;

  Executor(const Executor& main, Memory& view);
  void MakeBlocks();
  // Returns how many groups it had.
  uint32_t RunGang();
  // Runs the rest of the launch on several threads, unless that would not pay.
  void ShareOut(unsigned threads, const TraceSink& sink, Progress& progress);
  Wave& WaveAt(uint32_t id) { return blocks_[id / kBlockWaves].waves[id % kBlockWaves]; }
  void SynthesiseInputs();
  void StartGroup(uint32_t slot, uint64_t number);
  void StartWave(uint32_t id, uint32_t slot, uint32_t index);
  // False if no wave of the block is ready.
  bool RunStep(uint32_t block, uint32_t turn);
  void Enter(Wave& wave, const Step& step);
  // `done` if the step's work has been done for the whole block.
  void Leave(uint32_t id, const Step& step, bool done);
  uint32_t RunControl(uint32_t id, const Step& step);
  void SynchroniseGlobally(uint32_t id, const Control& control);
  void WakeWaves();
  void NoteNonFinite(Block& block);

  const Kernel& kernel_;
  const Launch& launch_;
  Report& report_;
  Machine machine_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> first_waves_;  // Of each group of a gang.
  std::vector<Register> cleared_;
  std::vector<Register> synthesised_;
  bool pixel_shader_;
  bool cooperates_;
  size_t trace_limit_;
  GlobalSync global_;
  WaveList woken_;
  uint64_t next_group_ = 0;
  uint64_t dispatches_ = 0;
  std::optional<Finding> first_non_finite_;
};

}  // namespace halfwave::cypress
