#pragma once

#include <string>
#include <vector>

#include "models/chip.h"
#include "models/memory/cache.h"

namespace halfwave {

// A level of the hierarchy. Its parameters are "memory.NAME.*" in the chip file: kib, ways, latency and
// bytes_per_cycle, each for one instance. A level of 0 KiB is absent.
struct LevelShape {
  std::string name;
  std::string title;
  uint32_t clients_per_instance = 0;  // Zero for one cache that the whole chip shares and that takes writes.
  bool metered_by_client = false;     // Its bandwidth is the cycle model's to charge.
};

struct MemoryShape {
  std::vector<LevelShape> levels;  // From the nearest outwards. DRAM follows the last.
  uint32_t clients = 1;
  // Of the chip, when only part is simulated: scales the bandwidth of the shared levels.
  double share = 1;
  // Of the launch, when only part is simulated: scales the writes that the shared caches can hold back.
  double launch_share = 1;
  // Consecutive blocks of 256 bytes go to these in turn. One stands for a chip that hashes its addresses.
  uint32_t dram_channels = 1;
};

struct LevelTraffic {
  std::string name;
  std::string title;
  uint64_t reads = 0;  // In lines.
  uint64_t read_hits = 0;
  uint64_t writes = 0;
  double busy_cycles = 0;  // For one instance, on average.
};

// Caches and DRAM, with capacity, latency, bandwidth and queueing, for either architecture. A request
// is answered at once with the time when it completes, so a cycle model needs no events for memory.
//
// Requests need not come in order of time. The model only asks for AdvanceTo: a promise that none
// will be earlier. Call it every few hundred cycles, since a queue is blind to order in between.
class MemorySystem {
 public:
  MemorySystem(const Chip& chip, const MemoryShape& shape);

  uint32_t line_bytes() const { return line_bytes_; }
  void AdvanceTo(Cycles now) { now_ = now.AsDouble(); }

  // `first_level` skips the nearer caches, as a coherent load does.
  Cycles Read(uint32_t client, Line line, Cycles at, size_t first_level = 0);
  // Private caches write through and do not allocate. Returns when the first shared cache has taken it.
  Cycles Write(Line line, uint32_t bytes, Cycles at);
  // Done in the first shared cache, which takes `serial` operations on one address in turn.
  Cycles Atomic(uint32_t client, Line line, uint32_t serial, Cycles at);

  size_t first_shared_level() const { return first_shared_; }
  // The caches that exist, then DRAM.
  std::vector<LevelTraffic> Traffic() const;
  // Between two launches: the private caches are emptied, and the counts start again.
  void StartLaunch();
  // Empties each shared cache too small for `scale` times the lines touched so far, or for `most_bytes`
  // if that is less.
  void EmptyOverrunCaches(uint64_t most_bytes, double scale);

 private:
  struct Level {
    LevelTraffic traffic;
    Cycles latency;
    double cycles_per_line = 0;
    uint32_t clients_per_instance = 0;
    uint64_t lines = 0;
    uint32_t ways = 1;
    std::vector<Cache> caches;
    std::vector<double> free_at;
    uint64_t fills = 0;
    uint64_t full_at = ~uint64_t{0};  // The fills that make a sample's share of it full.
    uint64_t written_in_advance = 0;
  };

  Cycles Queue(Level& level, size_t instance, Cycles at, double lines);
  Cycles QueueAtDram(Line line, Cycles at, bool write);
  Cycles WriteInto(size_t depth, Line line, double lines, Cycles at);
  Cycles WriteBack(size_t depth, Line line, Cycles at);

  std::vector<Level> levels_;
  Level dram_;
  size_t first_shared_ = 0;
  uint32_t line_bytes_;
  double mixing_cost_;
  double recent_write_share_ = 0;
  double atomic_cycles_;
  std::vector<double> atomic_free_at_;
  double now_ = 0;
};

}  // namespace halfwave
