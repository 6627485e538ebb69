#pragma once

#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {

// Runs the waves of a crew in the canonical order: those at the earliest instruction go first, and go
// together.
class Scheduler {
 public:
  Scheduler(const Executable& executable, uint64_t max_instructions)
      : executable_(executable),
        max_instructions_(max_instructions),
        entries_(executable.stretches.size()),
        first_waves_(entries_.size()),
        traced_lanes_(entries_.size()),
        traced_entries_(entries_.size()) {}

  struct Turn {
    uint64_t instructions = 0;  // Dispatches, whatever the number of waves.
    bool polled = false;        // A wave used up its time in code that may be waiting on memory.
  };
  // Gives every ready wave some time. A wave that spins thus yields to the others.
  Turn RunTurn(Crew& crew);

  // How many waves ran each instruction.
  std::vector<uint64_t> Executions() const { return ByInstruction(entries_); }
  // The earliest wave to enter a stretch at each instruction, or WaveNumber{}.
  const std::vector<WaveNumber>& first_waves() const { return first_waves_; }
  void AddExecutions(const Scheduler& other);
  // The lanes that were on for each instruction, on average over the traced waves.
  std::vector<double> ActiveLanes() const;

  [[noreturn]] static void FaultEndless(const Crew& crew, const Wave& wave, uint64_t limit);

 private:
  // Until they part, reach `rival` or use up their time. Returns whether they polled.
  bool RunTogether(Crew& crew, InstructionIndex pc, InstructionIndex rival, Turn& turn);

  std::vector<uint64_t> ByInstruction(const std::vector<uint64_t>& by_stretch) const;

  const Executable& executable_;
  uint64_t max_instructions_;
  // By the first instruction of a stretch.
  std::vector<uint64_t> entries_;
  std::vector<WaveNumber> first_waves_;
  std::vector<uint64_t> traced_lanes_;
  std::vector<uint64_t> traced_entries_;
};

}  // namespace halfwave::rdna2
