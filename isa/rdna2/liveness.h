#pragma once

#include <array>
#include <vector>

#include "isa/rdna2/control_flow.h"
#include "isa/rdna2/effects.h"

namespace halfwave::rdna2 {

// A set of register bytes, so that the two halves of a register live and die apart.
class RegisterSet {
 public:
  void Add(const RegisterUse& use);
  void Remove(const RegisterUse& use);
  // True if anything was new.
  bool Merge(const RegisterSet& other);
  RegisterSet VgprsOnly() const;
  uint8_t BytesOf(Reg reg) const {
    return static_cast<uint8_t>(words_[reg.code / 16] >> (reg.code % 16 * 4) & 15);
  }
  bool Contains(Reg reg) const { return BytesOf(reg) != 0; }
  unsigned CountVgprs() const { return Count(Vgpr(0), Vgpr(kVgprCount)); }
  unsigned CountVgprHalves() const;
  unsigned CountSgprs() const { return Count(Sgpr(0), Sgpr(kSgprCount)); }

 private:
  unsigned Count(Reg first, Reg end) const;

  std::array<uint64_t, Reg::kCount / 16> words_{};
};

struct LiveCount {
  uint16_t vgprs = 0;
  uint16_t sgprs = 0;
};

// A VGPR written under a narrowed EXEC keeps its value in the other lanes. To see that, each narrowing
// of EXEC is paired with the write that restores it, as compilers nest them.
class Liveness {
 public:
  Liveness(const Program& program, const ControlFlow& flow);

  const RegisterSet& LiveIn(BlockIndex block) const { return live_in_[block]; }
  // By instruction: the registers needed before or after it, whichever are more.
  const std::vector<LiveCount>& counts() const { return counts_; }

  // Turns the set that is live after an instruction into the set that is live before it.
  static void StepBack(const Instruction& inst, WaveSize wave, RegisterSet& live);

 private:
  std::vector<RegisterSet> live_in_;
  std::vector<LiveCount> counts_;
};

// The highest register that the code names, plus one. VCC is not counted among the SGPRs.
struct RegistersUsed {
  unsigned vgprs = 0;
  unsigned sgprs = 0;
};
RegistersUsed CountRegisters(const Program& program);

}  // namespace halfwave::rdna2
