#pragma once

#include "isa/rdna2/liveness.h"

namespace halfwave::rdna2 {

// The registers of one wave that hold nothing yet. Compilers move such registers about and select against
// them, so a copy is as unset as its source, and only a use counts.
class UnsetRegisters {
 public:
  // The instruction that first read the register.
  struct Read {
    InstructionIndex index = kNoInstruction;
    Reg reg;
  };

  UnsetRegisters(const Program& program, const RegisterSet& provided);

  // Takes the instruction's effect, and returns an unset value that it uses.
  std::optional<Read> Step(InstructionIndex index, bool any_lane);

 private:
  std::optional<Read> At(const Operand& operand, unsigned dword, InstructionIndex index) const;
  std::optional<Read> Passed(const Instruction& inst, unsigned dword, InstructionIndex index) const;
  bool MayBeUnset(const Instruction& inst, Reg reg) const;

  const Program& program_;
  std::array<std::optional<Read>, Reg::kCount> unset_;
};

}  // namespace halfwave::rdna2
