#pragma once

#include <span>

#include "models/memory/memory_system.h"

namespace halfwave::cypress {

// An L1 for each SIMD, the L2 and the DRAM, as the cycle model uses them. Requests come in order of time.
class MemoryPath {
 public:
  explicit MemoryPath(const Chip& chip);

  // When the last line has arrived.
  Cycles Load(uint32_t simd, std::span<const uint32_t> lines, Cycles now);

  struct Stored {
    Cycles accepted;
    Cycles acknowledged;
  };
  Stored Store(std::span<const uint32_t> lines, Cycles now);

  std::vector<LevelTraffic> Traffic() const { return memory_.Traffic(); }

 private:
  MemorySystem memory_;
  Cycles l2_latency_;
  Cycles dram_latency_;
};

Cycles DramLatency(const Chip& chip);

}  // namespace halfwave::cypress
