#pragma once

// The cycle model of one work-group processor. Where waves want a unit in the same cycle the oldest
// gets it, so each wave in turn, oldest first, is simulated up to the end of a window of time.

#include <deque>
#include <list>

#include "models/calendar.h"
#include "models/memory/memory_system.h"
#include "models/rdna2/occupancy.h"
#include "models/rdna2/timed_code.h"
#include "models/trace.h"

namespace halfwave::rdna2 {

enum class Unit : uint8_t { Valu, Complex, Scalar, ScalarLoad, Lds, VectorMemory, Export, Count };

// One issue, for timelines.
struct IssueEvent {
  uint64_t group = 0;
  uint32_t wave = 0;  // Within the group.
  uint32_t simd = 0;
  InstructionIndex instruction = 0;
  Unit unit = Unit::Count;  // Count if it needs none.
  Cycles ready;             // When the wave came to the instruction.
  Cycles start;
  Cycles end;  // Of its use of the unit.
};

// Sums over all processors.
struct Activity {
  StallTable stalls;
  EnumArray<Unit, uint64_t> busy;
  Cycles wave_cycles;
  Cycles issue_cycles;
  uint64_t instructions = 0;
  uint64_t vector_loads = 0;  // Counting each half of a wave64.
  uint64_t loaded_bytes = 0;  // As lanes asked for them.
  uint64_t loaded_lines = 0;
  uint64_t used_line_bytes = 0;
  uint64_t scalar_reads = 0;
  uint64_t scalar_hits = 0;
  uint64_t instruction_misses = 0;
};

// What all processors of a simulation share.
struct ChipState {
  const Parameters& parameters;
  const TimedCode& code;
  MemorySystem memory;
  Activity activity;
};

struct FinishedGroup {
  uint32_t slot = 0;
  Cycles slot_free;  // Before this group.
  Cycles end;
  std::shared_ptr<const GroupTrace> trace;
};

class Wgp {
 public:
  static constexpr Cycles kWindow{256};

  Wgp(ChipState& chip, uint32_t number, bool cu_mode);

  // In CU mode the slot's parity is the compute unit.
  void Start(std::shared_ptr<const GroupTrace> trace, uint32_t slot, Cycles slot_free, Cycles at);
  // Runs every wave up to `end`, and appends the groups that finish before it.
  void RunUntil(Cycles end, std::vector<FinishedGroup>& finished);
  // Moves the window on.
  void Forget(Cycles from, Cycles to);
  // When anything next happens; kNever if the processor is empty.
  Cycles NextEvent() const;

  // Issues are appended while there is capacity left in `events`.
  void Observe(std::vector<IssueEvent>* events) { events_ = events; }

 private:
  struct ResidentGroup;

  // In a calendar's owner: the access had bank conflicts.
  static constexpr uint32_t kConflicted = 1U << 31;

  // A time and the instruction that it belongs to, ordered by time.
  class Stamp {
   public:
    Stamp() = default;
    Stamp(Cycles time, InstructionIndex instruction) : bits_(time.count << 24 | instruction) {}
    Cycles time() const { return {bits_ >> 24}; }
    InstructionIndex instruction() const { return bits_ & 0xffffff; }
    auto operator<=>(const Stamp&) const = default;

   private:
    uint64_t bits_ = 0;
  };

  // Completions in order of issue. Each is no earlier than the one before.
  struct Outstanding {
    uint32_t count = 0;
    std::array<Stamp, 64> done{};

    // The one that must have completed for at most `most` to be left.
    Stamp Until(uint32_t most) const { return done[(count - 1 - most) % done.size()]; }
    void Push(Stamp stamp) {
      done[count % done.size()] = std::max(stamp, Until(0));
      ++count;
    }
  };

  // When a wave is next worth a look: never, if it is at a barrier or finished.
  struct Turn {
    Cycles next_try;
    const Calendar* awaited_unit = nullptr;  // If that is all that holds it up.
  };

  struct Wave {
    Cycles time;  // When it can issue `pc`, if nothing holds it up.
    Turn turn;
    std::vector<Stamp> scoreboard;
    InstructionIndex pc = 0;
    uint32_t repeats_done = 0;
    const Segment* segment = nullptr;
    const AccessRecord* access = nullptr;
    ResidentGroup* group = nullptr;
    uint32_t simd = 0;
    uint32_t index = 0;
    uint32_t clause_left = 0;
    Cycles clause_end;
    Cycles started;
    Cycles conflict_cycles;  // Of LDS accesses not yet waited for.
    EnumArray<Counter, Outstanding> counters;
  };

  struct ResidentGroup {
    FinishedGroup record;
    std::vector<Wave*> waves;
    uint32_t unfinished = 0;
    std::vector<Wave*> at_barrier;
    Stamp last_arrival;
  };

  struct InstructionLine {
    uint64_t fetch = 0;  // Its number among the fetches; zero if there has been none.
    Cycles ready;
  };

  void Prefetch(Cycles end) const;
  void RunWave(Wave& wave, Cycles end);
  bool RunAlu(Wave& wave, Cycles end);
  InstructionIndex RunBurst(Wave& wave, InstructionIndex pc, Cycles& time, Cycles end);
  Cycles BookComplex(const Wave& wave, const TimedInstruction& inst, InstructionIndex pc, Cycles start,
                     uint32_t passes);
  bool Step(Wave& wave, const TimedInstruction& inst, Cycles end);
  Stamp OperandsReady(const Wave& wave, const TimedInstruction& inst) const;
  void ChargeWait(Wave& wave, Stamp awaited, Cycles to);
  void StepControl(Wave& wave, const TimedInstruction& inst, Cycles ready);
  void HoldForClause(Wave& wave, Calendar& calendar, Cycles start, Cycles until, Cycles window_end);
  static void Advance(Wave& wave);
  void Fetch(Wave& wave);
  void Finish(Wave& wave);
  void ReleaseIfAllArrived(ResidentGroup& group);
  void Note(const Wave& wave, Unit unit, Cycles start, Cycles end);

  struct Served {
    Cycles end;
    Cycles done;
  };
  Served ServeExport(const Wave& wave, const TimedInstruction& inst, Calendar& calendar, Cycles start,
                     uint32_t halves);
  Served ServeScalar(Wave& wave, const TimedInstruction& inst, Cycles start);
  Served ServeLds(Wave& wave, const TimedInstruction& inst, Calendar& calendar, Cycles start,
                  uint32_t halves);
  Served ServeVector(Wave& wave, const TimedInstruction& inst, Calendar& calendar, Cycles start,
                     uint32_t halves);

  Calendar& CalendarOf(const Wave& wave, Unit unit) {
    return calendars_[unit][unit >= Unit::Lds ? wave.simd / kSimdsPerCu : wave.simd];
  }
  uint32_t Client(const Wave& wave) const { return 2 * number_ + wave.simd / kSimdsPerCu; }

  ChipState& chip_;
  const Parameters& parameters_;
  Activity& activity_;
  uint32_t number_;
  bool cu_mode_;
  std::vector<IssueEvent>* events_ = nullptr;

  std::deque<Wave> storage_;
  std::vector<Wave*> spare_;
  std::vector<Wave*> waves_;  // Oldest first.
  std::vector<Turn> turns_;   // Copies of theirs, so that the many that wait need not be touched.
  std::list<ResidentGroup> groups_;
  std::array<uint32_t, kSimdsPerWgp> waves_on_simd_{};
  bool released_ = false;

  Cache scalar_cache_;
  std::vector<InstructionLine> instruction_lines_;
  uint64_t fetches_ = 0;
  Cycles last_fetch_ready_;
  bool all_fetched_ = false;
  EnumArray<Unit, std::vector<Calendar>> calendars_;
};

}  // namespace halfwave::rdna2
