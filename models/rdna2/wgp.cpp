#include "models/rdna2/wgp.h"

#include <algorithm>

namespace halfwave::rdna2 {
namespace {

using Kind = TimedInstruction::Kind;

constexpr std::array<Unit, 6> kUnitOfKind = {Unit::Valu, Unit::Scalar,       Unit::ScalarLoad,
                                             Unit::Lds,  Unit::VectorMemory, Unit::Export};
constexpr uint32_t kPrefetchedLines = 3;

}  // namespace

Wgp::Wgp(ChipState& chip, uint32_t number, bool cu_mode)
    : chip_(chip),
      parameters_(chip.parameters),
      activity_(chip.activity),
      number_(number),
      cu_mode_(cu_mode),
      scalar_cache_(parameters_.scalar_cache_lines, parameters_.scalar_cache_ways),
      instruction_lines_(chip.code.program.code_bytes() / kInstructionLineBytes + 1) {
  for (const Unit unit : kAll<Unit>)
    calendars_[unit].resize(unit >= Unit::Lds ? kSimdsPerWgp / kSimdsPerCu : kSimdsPerWgp);
}

void Wgp::Start(std::shared_ptr<const GroupTrace> trace, uint32_t slot, Cycles slot_free, Cycles at) {
  ResidentGroup& group = groups_.emplace_back(ResidentGroup{{slot, slot_free, at, std::move(trace)}});
  const auto simds =
      std::span(waves_on_simd_)
          .subspan(cu_mode_ ? slot % 2 * kSimdsPerCu : 0, cu_mode_ ? kSimdsPerCu : kSimdsPerWgp);
  for (const WaveTrace& path : group.record.trace->waves) {
    if (spare_.empty()) {
      spare_.push_back(&storage_.emplace_back());
      spare_.back()->scoreboard.resize(chip_.code.scorelines);
    }
    // What an earlier wave left on the scoreboard and the counters lies in the past.
    Wave& wave = *spare_.back();
    spare_.pop_back();
    uint32_t& load = *std::ranges::min_element(simds);
    ++load;
    wave.simd = static_cast<uint32_t>(&load - waves_on_simd_.data());
    wave.time = wave.started = at;
    wave.segment = path.path.data();
    wave.pc = wave.segment->first;
    wave.repeats_done = wave.clause_left = 0;
    wave.conflict_cycles = {};
    wave.access = path.accesses.data();
    wave.group = &group;
    wave.index = group.unfinished++;
    group.waves.push_back(&wave);
    waves_.push_back(&wave);
    turns_.push_back(wave.turn = {at});
  }
}

// The instruction cache replaces its oldest line, and fetches a few lines ahead.
void Wgp::Fetch(Wave& wave) {
  const size_t first = chip_.code.program.offsets[wave.pc] / kInstructionLineBytes;
  const auto absent = [&](size_t line) {
    return instruction_lines_[line].fetch == 0 ||
           fetches_ - instruction_lines_[line].fetch >= parameters_.instruction_cache_lines;
  };
  const size_t last = std::min(first + kPrefetchedLines, instruction_lines_.size() - 1);
  for (size_t line = absent(first) ? first : last; line <= last; ++line) {
    if (!absent(line)) continue;
    instruction_lines_[line] = {++fetches_, wave.time + parameters_.instruction_miss_latency};
    last_fetch_ready_ = std::max(last_fetch_ready_, instruction_lines_[line].ready);
    ++activity_.instruction_misses;
  }
  if (const Cycles ready = instruction_lines_[first].ready; ready > wave.time) {
    activity_.stalls.Add(wave.pc, StallCause::InstructionFetch, wave.pc, ready - wave.time);
    wave.time = ready;
  }
}

inline Wgp::Stamp Wgp::OperandsReady(const Wave& wave, const TimedInstruction& inst) const {
  Stamp ready = std::max(
      {wave.scoreboard[inst.reads[0]], wave.scoreboard[inst.reads[1]], wave.scoreboard[inst.reads[2]]});
  for (uint32_t i = 0; i < inst.more_reads; ++i)
    ready = std::max(ready, wave.scoreboard[chip_.code.reads[inst.first_read + i]]);
  return ready;
}

// Moves the wave on to `to`, if it is not there yet.
inline void Wgp::ChargeWait(Wave& wave, Stamp awaited, Cycles to) {
  const StallCause cause = chip_.code.instructions[awaited.instruction()].awaited_as;
  if (wave.conflict_cycles != Cycles{} && cause == StallCause::Lds && to > wave.time) {
    const Cycles conflict = std::min(std::exchange(wave.conflict_cycles, {}), to - wave.time);
    activity_.stalls.Add(wave.pc, StallCause::LdsConflict, awaited.instruction(), conflict);
    wave.time += conflict;
  }
  to = std::max(to, wave.time);
  activity_.stalls.Add(wave.pc, cause, awaited.instruction(), to - wave.time);
  wave.time = to;
}

void Wgp::Note(const Wave& wave, Unit unit, Cycles start, Cycles end) {
  if (events_->size() == events_->capacity()) return;
  events_->push_back(
      {wave.group->record.trace->number, wave.index, wave.simd, wave.pc, unit, wave.time, start, end});
}

inline void Wgp::Advance(Wave& wave) {
  if (++wave.pc != wave.segment->end) return;
  if (++wave.repeats_done == wave.segment->repeats) {
    ++wave.segment;
    wave.repeats_done = 0;
  }
  wave.pc = wave.segment->first;
}

void Wgp::ReleaseIfAllArrived(ResidentGroup& group) {
  if (group.at_barrier.empty() || group.at_barrier.size() < group.unfinished) return;
  const Cycles release = group.last_arrival.time() + parameters_.barrier;
  for (Wave* wave : group.at_barrier) {
    activity_.stalls.Add(wave->pc, StallCause::Barrier, group.last_arrival.instruction(),
                         release - std::min(release, wave->time));
    wave->time = std::max(release, wave->time);
    wave->turn = {wave->time};
    Advance(*wave);
  }
  group.at_barrier.clear();
  released_ = true;
}

void Wgp::Finish(Wave& wave) {
  ResidentGroup& group = *wave.group;
  wave.turn = {kNever};
  activity_.wave_cycles += wave.time - wave.started;
  group.record.end = std::max(group.record.end, wave.time);
  group.last_arrival = std::max(group.last_arrival, Stamp(wave.time, wave.pc));
  --group.unfinished;
  ReleaseIfAllArrived(group);
}

// These need no unit: each takes one cycle to issue, and then holds the wave up for a while.
void Wgp::StepControl(Wave& wave, const TimedInstruction& inst, Cycles ready) {
  activity_.issue_cycles += {1};
  wave.time = ready + Cycles{1};
  const auto hold = [&](StallCause cause, Cycles cycles) {
    activity_.stalls.Add(wave.pc, cause, wave.pc, cycles);
    wave.time += cycles;
  };
  if (inst.kind == Kind::Wait || inst.kind == Kind::End) {
    Stamp awaited;
    for (const Counter counter : kAll<Counter>) {
      if (inst.waits[counter] != kNoWait[counter])
        awaited = std::max(awaited, wave.counters[counter].Until(inst.waits[counter]));
    }
    ChargeWait(wave, awaited, awaited.time());
    if (inst.kind == Kind::End) return Finish(wave);
    hold(StallCause::WaitInstruction, std::max(ready + parameters_.waitcnt, wave.time) - wave.time);
  } else if (inst.kind == Kind::Branch) {
    const InstructionIndex next =
        wave.repeats_done + 1 < wave.segment->repeats ? wave.segment->first : wave.segment[1].first;
    const bool taken = next != wave.pc + 1 || chip_.code.program.code[wave.pc].op == Op::s_branch;
    hold(StallCause::Branch, (taken ? parameters_.taken_branch : parameters_.untaken_branch) - Cycles{1});
  } else if (inst.kind == Kind::Barrier) {
    wave.turn = {kNever};
    wave.group->last_arrival = std::max(wave.group->last_arrival, Stamp(ready, wave.pc));
    wave.group->at_barrier.push_back(&wave);
    return ReleaseIfAllArrived(*wave.group);
  } else if (inst.kind == Kind::Clause) {
    wave.clause_left = inst.cycles;
    wave.clause_end = kNever;
  } else {
    hold(StallCause::WaitInstruction, {inst.delay});
  }
  Advance(wave);
}

// Issues scalar and vector ALU instructions for as long as they come. Nearly all time is spent here.
bool Wgp::RunAlu(Wave& wave, Cycles end) {
  const TimedInstruction* code = chip_.code.instructions.data();
  const std::array<Calendar*, 2> units = {&CalendarOf(wave, Unit::Valu), &CalendarOf(wave, Unit::Scalar)};
  const bool careful = events_ != nullptr || wave.clause_left != 0;
  const uint32_t halves = wave.segment->halves;
  const InstructionIndex first = wave.pc;
  const InstructionIndex last = careful ? first + 1 : wave.segment->end;
  InstructionIndex pc = first;
  Cycles time = wave.time;
  Cycles issuing;
  for (; pc != last && code[pc].kind <= Kind::Salu; ++pc) {
    const TimedInstruction& inst = code[pc];
    if (!all_fetched_ && inst.starts_line && pc != first) break;
    const Stamp operands = OperandsReady(wave, inst);
    const Cycles ready = std::max(time, operands.time());
    Calendar& unit = *units[static_cast<size_t>(inst.kind)];
    const Calendar* blocking = &unit;
    Cycles start = ready >= end ? ready : unit.FirstFree(std::max(ready, end - kWindow));
    while (inst.complex_cycles != 0 && start < end) {
      const Calendar& complex = CalendarOf(wave, Unit::Complex);
      const Cycles free = complex.FirstFree(start);
      if (free == start) break;
      start = unit.FirstFree(free);
      blocking = start == free ? &complex : &unit;
    }
    if (start >= end) {
      wave.turn = {std::max(ready, end), &unit};
      break;
    }
    activity_.stalls.Add(pc, StallCause::Dependency, operands.instruction(), ready - time);
    activity_.stalls.Add(pc, StallCause::UnitBusy, blocking->OwnerBefore(start), start - ready);
    // The second half of a wave64 follows the first as soon as the units allow.
    const uint32_t passes = 1 + (inst.second_pass >> halves & 1U);
    const uint32_t cycles = (uint32_t{inst.cycles} + inst.bank_cycles) * passes;
    const Cycles until = unit.Book(start, cycles, pc);
    activity_.busy[inst.kind == Kind::Valu ? Unit::Valu : Unit::Scalar] += cycles;
    time = until - Cycles{inst.cycles - 1U};
    if ((inst.complex_cycles | inst.bank_cycles) != 0) {
      time = std::max(time, BookComplex(wave, inst, pc, start, passes));
      issuing = issuing - Cycles{inst.bank_cycles};
    }
    issuing += time - start;
    // A result's halves are needed one after the other, so its latency counts from a cycle before the last.
    const Cycles from = time - Cycles{passes};
    wave.scoreboard[inst.write.line] = {from + Cycles{inst.write.latency}, pc};
    for (const ScorelineWrite& write :
         std::span(chip_.code.writes.data() + inst.first_write, inst.more_writes)) {
      wave.scoreboard[write.line] = {from + Cycles{write.latency}, pc};
    }
    if (!careful) {
      if (inst.kind == Kind::Valu && pc + 1 != last && code[pc + 1].follows_on && time == until) {
        pc = RunBurst(wave, pc + 1, time, end) - 1;
        issuing += time - until;
      }
      continue;
    }
    if (wave.clause_left != 0) HoldForClause(wave, unit, start, until, end);
    if (events_ != nullptr) Note(wave, inst.kind == Kind::Valu ? Unit::Valu : Unit::Scalar, start, until);
  }
  wave.time = time;
  activity_.issue_cycles += issuing;
  activity_.instructions += pc - first;
  if (pc == first) return false;
  wave.pc = pc - 1;
  Advance(wave);
  return wave.turn.next_try < end;
}

// The short way for what RunAlu would also do: full-rate instructions that issue back to back need
// one booking between them. Returns the first that does not.
inline InstructionIndex Wgp::RunBurst(Wave& wave, InstructionIndex pc, Cycles& time, Cycles end) {
  const TimedInstruction* code = chip_.code.instructions.data();
  Calendar& unit = CalendarOf(wave, Unit::Valu);
  const Cycles start = time;
  const Cycles limit = unit.FirstBusy(start, end);
  const uint32_t halves = wave.segment->halves;
  const InstructionIndex last = wave.segment->end;
  const bool all_fetched = all_fetched_;
  Cycles now = start;
  for (; pc != last && code[pc].follows_on && (all_fetched || !code[pc].starts_line); ++pc) {
    const TimedInstruction& inst = code[pc];
    const Cycles next = now + Cycles{1 + (inst.second_pass >> halves & 1U)};
    const Stamp issue(now + Cycles{1}, 0);
    if (next > limit || wave.scoreboard[inst.reads[0]] >= issue || wave.scoreboard[inst.reads[1]] >= issue ||
        wave.scoreboard[inst.reads[2]] >= issue) {
      break;
    }
    wave.scoreboard[inst.write.line] = {now + Cycles{inst.write.latency}, pc};
    now = next;
  }
  const auto cycles = static_cast<uint32_t>((now - start).count);
  if (cycles != 0) unit.Book(start, cycles, pc - 1);
  activity_.busy[Unit::Valu] += cycles;
  time = now;
  return pc;
}

// Returns when the wave can go on.
Cycles Wgp::BookComplex(const Wave& wave, const TimedInstruction& inst, InstructionIndex pc, Cycles start,
                        uint32_t passes) {
  activity_.stalls.Add(pc, StallCause::VgprBank, pc, {inst.bank_cycles});
  if (inst.complex_cycles == 0) return start;
  activity_.busy[Unit::Complex] += inst.complex_cycles * passes;
  return CalendarOf(wave, Unit::Complex).Book(start, inst.complex_cycles * passes, pc) -
         Cycles{inst.complex_cycles - 1U};
}

// False if the instruction cannot issue before `end`.
inline bool Wgp::Step(Wave& wave, const TimedInstruction& inst, Cycles end) {
  Stamp awaited = OperandsReady(wave, inst);
  if (inst.counter != Counter::Count)
    awaited = std::max(awaited, wave.counters[inst.counter].Until(kNoWait[inst.counter] - 1U));
  const Cycles ready = std::max(wave.time, awaited.time());
  if (ready >= end) {
    wave.turn = {ready};
    return false;
  }
  if (inst.kind >= Kind::Branch) {
    if (events_ != nullptr) Note(wave, Unit::Count, ready, ready + Cycles{1});
    ChargeWait(wave, awaited, ready);
    StepControl(wave, inst, ready);
    return true;
  }
  const Unit unit = kUnitOfKind[static_cast<size_t>(inst.kind)];
  Calendar& calendar = CalendarOf(wave, unit);
  const Cycles start = calendar.FirstFree(std::max(ready, end - kWindow));
  if (start >= end) {
    wave.turn = {end, &calendar};
    return false;
  }
  const uint32_t owner = calendar.OwnerBefore(start);
  const uint32_t halves = inst.kind == Kind::ScalarLoad ? 1 : (wave.segment->halves + 1U) / 2;
  const Served served = inst.kind == Kind::Lds            ? ServeLds(wave, inst, calendar, start, halves)
                        : inst.kind == Kind::VectorMemory ? ServeVector(wave, inst, calendar, start, halves)
                        : inst.kind == Kind::ScalarLoad   ? ServeScalar(wave, inst, start)
                                                          : ServeExport(wave, inst, calendar, start, halves);
  wave.counters[inst.counter].Push({served.done, wave.pc});
  if (wave.clause_left != 0) HoldForClause(wave, calendar, start, served.end, end);
  if (events_ != nullptr) Note(wave, unit, start, served.end);
  ChargeWait(wave, awaited, ready);
  activity_.stalls.Add(wave.pc, (owner & kConflicted) != 0 ? StallCause::LdsConflict : StallCause::UnitBusy,
                       owner & ~kConflicted, start - ready);
  activity_.issue_cycles += {std::max(halves, 1U)};
  wave.time = start + Cycles{std::max(halves, 1U)};
  Advance(wave);
  return true;
}

// Between the instructions of a clause, its unit stays closed to younger waves.
void Wgp::HoldForClause(Wave& wave, Calendar& calendar, Cycles start, Cycles until, Cycles window_end) {
  for (Cycles gap = std::max(wave.clause_end, window_end - kWindow);
       gap < start && (gap = calendar.FirstFree(gap)) < start;) {
    gap = calendar.Book(gap, 1, wave.pc);
  }
  wave.clause_end = until;
  --wave.clause_left;
}

inline void Wgp::RunWave(Wave& wave, Cycles end) {
  wave.turn = {};
  while (wave.turn.next_try != kNever) {
    const TimedInstruction& inst = chip_.code.instructions[wave.pc];
    if (!all_fetched_ && inst.starts_line) Fetch(wave);
    if (inst.kind <= Kind::Salu) {
      if (!RunAlu(wave, end)) return;
    } else {
      if (!Step(wave, inst, end)) return;
      ++activity_.instructions;
    }
  }
}

// The waves of a whole chip do not fit the host's caches, and each window visits them all.
void Wgp::Prefetch(Cycles end) const {
  size_t due = 0;
  for (size_t i = 0; i < turns_.size(); ++i) {
    if (turns_[i].next_try >= end) continue;
    ++due;
    __builtin_prefetch(&waves_[i]->time);
    __builtin_prefetch(&waves_[i]->simd);
  }
  if (due < kSimdsPerWgp) return;
  for (const Calendar& calendar : calendars_[Unit::Valu]) calendar.Prefetch(end - kWindow, end);
  for (size_t i = 0; i < turns_.size(); ++i) {
    if (turns_[i].next_try >= end) continue;
    const Wave& wave = *waves_[i];
    __builtin_prefetch(wave.segment);
    __builtin_prefetch(wave.access);
    for (size_t line = 0; line < std::min<size_t>(wave.scoreboard.size(), 64); line += 8)
      __builtin_prefetch(&wave.scoreboard[line]);
  }
}

void Wgp::RunUntil(Cycles end, std::vector<FinishedGroup>& finished) {
  // Once all code is in the instruction cache, that can be ignored.
  all_fetched_ = fetches_ == instruction_lines_.size() && fetches_ <= parameters_.instruction_cache_lines &&
                 last_fetch_ready_ + kWindow <= end;
  Prefetch(end);
  for (size_t i = 0; i < turns_.size(); ++i) {
    Turn& turn = turns_[i];
    if (turn.next_try >= end) continue;
    if (turn.awaited_unit != nullptr &&
        turn.awaited_unit->FirstFree(std::max(turn.next_try, end - kWindow)) >= end) {
      turn.next_try = end;
      continue;
    }
    Wave& wave = *waves_[i];
    RunWave(wave, end);
    turn = wave.turn;
    if (!std::exchange(released_, false)) continue;
    // A barrier has let the group's waves go on, the older ones too.
    i -= wave.index;
    for (const Wave* member : wave.group->waves) turns_[i + member->index] = member->turn;
    --i;
  }
  for (auto group = groups_.begin(); group != groups_.end();) {
    if (group->unfinished != 0 || group->record.end >= end) {
      ++group;
      continue;
    }
    for (Wave* wave : group->waves) {
      --waves_on_simd_[wave->simd];
      spare_.push_back(wave);
    }
    const auto first = std::ranges::find(waves_, group->waves.front());
    const auto first_turn = turns_.begin() + (first - waves_.begin());
    turns_.erase(first_turn, first_turn + std::ssize(group->waves));
    waves_.erase(first, first + std::ssize(group->waves));
    finished.push_back(std::move(group->record));
    group = groups_.erase(group);
  }
}

void Wgp::Forget(Cycles from, Cycles to) {
  for (std::vector<Calendar>& calendars : calendars_) {
    for (Calendar& calendar : calendars) calendar.Forget(from, to);
  }
}

Cycles Wgp::NextEvent() const {
  Cycles next = kNever;
  for (const ResidentGroup& group : groups_) {
    if (group.unfinished == 0) next = std::min(next, group.record.end);
  }
  for (const Turn& turn : turns_) next = std::min(next, turn.next_try);
  return next;
}

}  // namespace halfwave::rdna2
