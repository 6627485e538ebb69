#pragma once

#include "isa/rdna2/opcode.h"
#include "sim/lanes/job.h"

namespace halfwave::rdna2 {

// One lane's atomic operation on 4 or 8 bytes.
struct AtomicUpdate {
  uint8_t* at = nullptr;
  uint64_t data = 0;
  uint64_t other = 0;  // Such as the value to compare with.
  FloatMode mode;
  AtomicOp op{};
  uint8_t bytes = 4;

  // Returns what memory held before.
  uint64_t Apply() const;
};

}  // namespace halfwave::rdna2
