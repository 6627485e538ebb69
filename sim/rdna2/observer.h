#pragma once

#include "sim/rdna2/crew.h"

namespace halfwave::rdna2 {

// Sees each instruction of one wave. It may set Wave::observer to null once it has seen enough.
class WaveObserver {
 public:
  virtual ~WaveObserver() = default;
  virtual void Before(Crew& /*crew*/, uint32_t /*wave*/, InstructionIndex /*index*/) {}
  virtual void After(Crew& /*crew*/, uint32_t /*wave*/, InstructionIndex /*index*/) {}
};

// Chooses the waves to observe. The others run at full speed.
class Observer {
 public:
  virtual ~Observer() = default;
  // Called as each wave starts, in order. Null leaves it alone.
  virtual WaveObserver* Follow(const Wave& wave) = 0;
  // From now on. The groups before it may then run on other threads, unseen.
  virtual bool FollowsOnlyTheLastGroup() const { return false; }
};

// Runs the jobs of the instructions from `first` up to `end`, one instruction at a time.
void RunObserved(Crew& crew, std::span<const LaneJob> jobs, InstructionIndex first, InstructionIndex end);

}  // namespace halfwave::rdna2
