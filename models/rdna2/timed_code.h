#pragma once

#include <vector>

#include "isa/rdna2/immediates.h"
#include "isa/rdna2/program.h"
#include "models/rdna2/parameters.h"
#include "models/stalls.h"

namespace halfwave::rdna2 {

// A place on a wave's scoreboard. A scalar register has three, since its value reaches the vector ALU,
// the scalar unit and the branch unit at different times.
using Scoreline = uint16_t;
inline constexpr Scoreline kAlwaysReady = 0;
inline constexpr Scoreline kNeverRead = 1;

struct ScorelineWrite {
  Scoreline line = kNeverRead;
  uint16_t latency = 0;
};

// An instruction as the cycle model sees it.
struct TimedInstruction {
  enum class Kind : uint8_t {
    Valu,
    Salu,
    ScalarLoad,
    Lds,
    VectorMemory,
    Export,
    Branch,
    Wait,
    Pause,
    Clause,
    Barrier,
    End
  };

  Kind kind = Kind::Pause;
  bool starts_line = false;   // Of the instruction cache.
  uint8_t second_pass = 0;    // Bit n: it issues twice if the halves with any lane on are the set n.
  bool follows_on = false;    // A full-rate VALU instruction with no more reads or writes than fit here.
  bool has_accesses = false;  // It left records in the trace.
  uint8_t cycles = 0;         // Of its unit, for each half; for a Clause, its length.
  uint8_t complex_cycles = 0;
  uint8_t bank_cycles = 0;
  Counter counter = Counter::Count;  // The one that it raises.
  std::array<Scoreline, 3> reads = {kAlwaysReady, kAlwaysReady, kAlwaysReady};
  ScorelineWrite write;
  // Those for which there is no room above, in TimedCode.
  uint8_t more_reads = 0;
  uint8_t more_writes = 0;
  uint32_t first_read = 0;
  uint32_t first_write = 0;
  WaitCounts waits = kNoWait;
  uint16_t delay = 0;  // A Pause's length, or what a memory instruction adds to its latency.
  StallCause awaited_as = StallCause::Dependency;
};

struct TimedCode {
  TimedCode(const Program& kernel, const Parameters& parameters);

  const Program& program;
  std::vector<TimedInstruction> instructions;
  std::vector<Scoreline> reads;
  std::vector<ScorelineWrite> writes;
  Scoreline scorelines = kNeverRead + 1;  // Only those in use are numbered, to spare the host's caches.
};

}  // namespace halfwave::rdna2
