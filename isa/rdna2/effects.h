#pragma once

#include <boost/container/static_vector.hpp>

#include "isa/rdna2/instruction.h"

namespace halfwave::rdna2 {

// Consecutive registers, and the bytes of each that matter, one bit a byte.
struct RegisterUse {
  static constexpr uint8_t kAllBytes = 0xf;
  Reg first;
  uint8_t dwords = 1;
  uint8_t bytes = kAllBytes;
};

using RegisterUses = boost::container::static_vector<RegisterUse, 18>;

// Def and use, implied registers included. SCC counts as a register. Left out are EXEC as the mask of
// a vector instruction, and the registers that M0 steers a kIndexed instruction to.
RegisterUses Reads(const Instruction& inst, WaveSize wave);
RegisterUses Writes(const Instruction& inst, WaveSize wave);

// The 16-bit components that a typed buffer or image instruction moves; zero for any other.
unsigned FormattedHalves(const Instruction& inst);

// The bytes that the instruction reads, or writes, in any register of one operand.
uint8_t SourceBytes(const Instruction& inst, unsigned index);
uint8_t ResultBytes(const Instruction& inst);

bool WritesExec(const Instruction& inst);

}  // namespace halfwave::rdna2
