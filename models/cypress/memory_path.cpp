#include "models/cypress/memory_path.h"

#include <algorithm>

namespace halfwave::cypress {

// Both caches only read, so the L2 may hold back no writes.
MemoryPath::MemoryPath(const Chip& chip)
    : memory_(chip, {.levels = {{"l1", "L1", 1}, {"l2", "L2"}},
                     .clients = chip.Integer("simds", 1, 256),
                     .launch_share = 0,
                     .dram_channels = chip.Integer("memory.dram.channels", 1, 64)}),
      l2_latency_{chip.Integer("memory.l2.latency", 1, 100000)},
      dram_latency_(DramLatency(chip)) {}

Cycles MemoryPath::Load(uint32_t simd, std::span<const uint32_t> lines, Cycles now) {
  memory_.AdvanceTo(now);
  Cycles done = now;
  for (const uint32_t line : lines) done = std::max(done, memory_.Read(simd, Line{line}, now));
  return done;
}

MemoryPath::Stored MemoryPath::Store(std::span<const uint32_t> lines, Cycles now) {
  memory_.AdvanceTo(now);
  Cycles done = now + l2_latency_;
  for (const uint32_t line : lines)
    done = std::max(done, memory_.Write(Line{line}, memory_.line_bytes(), now));
  const Cycles accepted = done - l2_latency_;
  return {accepted, lines.empty() ? now : accepted + dram_latency_};
}

Cycles DramLatency(const Chip& chip) { return {chip.Integer("memory.dram.latency", 1, 100000)}; }

}  // namespace halfwave::cypress
