#pragma once

#include <vector>

#include "isa/rdna2/effects.h"
#include "isa/rdna2/immediates.h"

namespace halfwave::rdna2 {

// The results that one wave has asked for and not yet waited for.
class LoadsInFlight {
 public:
  // A load that a read must wait for, and the count that would do.
  struct Missing {
    InstructionIndex load;
    Reg reg;
    Counter counter;
    uint32_t count;
  };

  // `lanes` is EXEC.
  void Issue(const Instruction& inst, InstructionIndex index, uint64_t lanes);
  void Wait(const WaitCounts& counts);
  std::optional<Missing> Needs(const RegisterUse& read, uint64_t lanes) const;

 private:
  // Accesses of one queue complete in order, except the scalar ones.
  enum class Queue : uint8_t { Vector, Lds, Gds, Scalar, Count };

  struct Load {
    InstructionIndex index;
    Queue queue;
    uint64_t number;  // Within its queue.
    RegisterUse result;
    uint64_t lanes;
  };

  static Counter CounterOf(Queue queue) { return queue == Queue::Vector ? Counter::Vm : Counter::Lgkm; }
  // How many accesses are sure to complete after it.
  uint64_t Later(const Load& load) const {
    return load.queue == Queue::Scalar ? 0 : issued_[load.queue] - load.number;
  }
  void Enqueue(Queue queue, const Instruction& inst, InstructionIndex index, uint64_t lanes);

  std::vector<Load> loads_;
  EnumArray<Queue, uint64_t> issued_;
};

}  // namespace halfwave::rdna2
