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
      wave_halves_(Halves(chip.code.program.wave)),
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
    if (spare_.empty()) spare_.push_back(&storage_.emplace_back());
    // What an earlier wave left on the scoreboard and the counters lies in the past.
    Wave& wave = *spare_.back();
    spare_.pop_back();
    uint32_t& load = *std::ranges::min_element(simds);
    ++load;
    wave.simd = static_cast<uint32_t>(&load - waves_on_simd_.data());
    wave.time = wave.next_try = wave.started = at;
    wave.parked = false;
    wave.segment = path.path.data();
    wave.pc = wave.segment->first;
    wave.repeats_done = wave.clause_left = 0;
    wave.conflict_cycles = {};
    wave.access = path.accesses.data();
    wave.group = &group;
    wave.index = group.unfinished++;
    group.waves.push_back(&wave);
    waves_.push_back(&wave);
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
  if (inst.counter != Counter::Count)
    ready = std::max(ready, wave.counters[inst.counter].Until(kNoWait[inst.counter] - 1U));
  return ready;
}

inline void Wgp::ChargeWait(Wave& wave, Stamp awaited, Cycles from, Cycles to) {
  const StallCause cause = chip_.code.instructions[awaited.instruction()].awaited_as;
  if (cause == StallCause::Lds && wave.conflict_cycles != Cycles{}) {
    const Cycles conflict = std::min(std::exchange(wave.conflict_cycles, {}), to - from);
    activity_.stalls.Add(wave.pc, StallCause::LdsConflict, awaited.instruction(), conflict);
    from += conflict;
  }
  activity_.stalls.Add(wave.pc, cause, awaited.instruction(), to - from);
}

// The second half of a wave64 follows the first as soon as the units allow.
inline Wgp::Issue Wgp::IssueValu(Wave& wave, const TimedInstruction& inst, Cycles start, uint32_t halves) {
  const uint32_t passes = inst.both_halves ? wave_halves_ : std::max(halves, 1U);
  const uint32_t cycles = (inst.cycles + inst.bank_cycles) * passes;
  Issue issue = {start, {}, calendars_[Unit::Valu][wave.simd].Book(start, cycles, wave.pc)};
  activity_.busy[Unit::Valu] += cycles;
  issue.next = issue.end - Cycles{inst.cycles - 1U};
  if (inst.complex_cycles != 0) {
    const Cycles end =
        calendars_[Unit::Complex][wave.simd].Book(start, inst.complex_cycles * passes, wave.pc);
    activity_.busy[Unit::Complex] += inst.complex_cycles * passes;
    issue.next = std::max(issue.next, end - Cycles{inst.complex_cycles - 1U});
  }
  // A result's halves are needed one after the other, so its latency counts from a cycle before the last.
  issue.start = issue.next - Cycles{passes};
  return issue;
}

Wgp::Issue Wgp::IssueToUnit(Wave& wave, const TimedInstruction& inst, Calendar& calendar, Cycles start,
                            uint32_t halves) {
  Served served;
  if (inst.kind == Kind::ScalarLoad) {
    served = ServeScalar(wave, inst, start);
    halves = 1;
  } else if (inst.kind == Kind::Lds) {
    served = ServeLds(wave, inst, calendar, start, halves);
  } else if (inst.kind == Kind::VectorMemory) {
    served = ServeVector(wave, inst, calendar, start, halves);
  } else {
    const uint32_t cycles = inst.cycles * std::max(halves, 1U);
    served.end = calendar.Book(start, cycles, wave.pc);
    served.done = served.end + parameters_.export_latency;
    activity_.busy[Unit::Export] += cycles;
  }
  wave.counters[inst.counter].Push({served.done, wave.pc});
  return {start, start + Cycles{std::max(halves, 1U)}, served.end};
}

void Wgp::Note(const Wave& wave, Unit unit, const Issue& issue) {
  if (events_->size() == events_->capacity()) return;
  events_->push_back({wave.group->record.trace->number, wave.index, wave.simd, wave.pc, unit, wave.time,
                      issue.start, issue.end});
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
    wave->time = wave->next_try = std::max(release, wave->time);
    wave->parked = false;
    Advance(*wave);
  }
  group.at_barrier.clear();
  released_ = true;
}

void Wgp::Finish(Wave& wave) {
  ResidentGroup& group = *wave.group;
  wave.parked = true;
  activity_.wave_cycles += wave.time - wave.started;
  group.record.end = std::max(group.record.end, wave.time);
  group.last_arrival = std::max(group.last_arrival, Stamp(wave.time, wave.pc));
  --group.unfinished;
  ReleaseIfAllArrived(group);
}

// These need no unit: each takes one cycle to issue, and then holds the wave up for a while.
void Wgp::StepControl(Wave& wave, const TimedInstruction& inst, Cycles ready) {
  if (events_ != nullptr) Note(wave, Unit::Count, {ready, {}, ready + Cycles{1}});
  activity_.issue_cycles += {1};
  wave.time = ready + Cycles{1};
  const auto hold = [&](StallCause cause, Cycles cycles) {
    if (cycles == Cycles{}) return;
    activity_.stalls.Add(wave.pc, cause, wave.pc, cycles);
    wave.time += cycles;
  };
  if (inst.kind == Kind::Wait || inst.kind == Kind::End) {
    Stamp awaited;
    for (const Counter counter : kAll<Counter>) {
      if (inst.waits[counter] != kNoWait[counter])
        awaited = std::max(awaited, wave.counters[counter].Until(inst.waits[counter]));
    }
    if (awaited.time() > wave.time) {
      ChargeWait(wave, awaited, wave.time, awaited.time());
      wave.time = awaited.time();
    }
    if (inst.kind == Kind::End) return Finish(wave);
    hold(StallCause::WaitInstruction, std::max(ready + parameters_.waitcnt, wave.time) - wave.time);
  } else if (inst.kind == Kind::Branch) {
    const InstructionIndex next =
        wave.repeats_done + 1 < wave.segment->repeats ? wave.segment->first : wave.segment[1].first;
    const bool taken = next != wave.pc + 1 || chip_.code.program.code[wave.pc].op == Op::s_branch;
    hold(StallCause::Branch, (taken ? parameters_.taken_branch : parameters_.untaken_branch) - Cycles{1});
  } else if (inst.kind == Kind::Barrier) {
    wave.parked = true;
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

// False if the instruction cannot issue before `end`; nothing has then changed but for `next_try`.
inline bool Wgp::Step(Wave& wave, const TimedInstruction& inst, Cycles end) {
  if (inst.starts_line) Fetch(wave);
  const Stamp operands = OperandsReady(wave, inst);
  const Cycles ready = std::max(wave.time, operands.time());
  if (ready >= end) {
    wave.next_try = ready;
    return false;
  }
  if (inst.kind >= Kind::Branch) {
    if (ready > wave.time) ChargeWait(wave, operands, wave.time, ready);
    StepControl(wave, inst, ready);
    return true;
  }
  const Unit unit = kUnitOfKind[static_cast<size_t>(inst.kind)];
  Calendar& calendar = CalendarOf(wave, unit);
  const Calendar* blocking = &calendar;
  Cycles start = calendar.FirstFree(std::max(ready, wave.next_try));
  while (inst.complex_cycles != 0 && start < end) {
    const Calendar& complex = calendars_[Unit::Complex][wave.simd];
    const Cycles free = complex.FirstFree(start);
    if (free == start) break;
    start = calendar.FirstFree(free);
    blocking = start == free ? &complex : &calendar;
  }
  if (start >= end) {
    wave.next_try = end;
    return false;
  }
  if (ready > wave.time) ChargeWait(wave, operands, wave.time, ready);
  if (start > ready) {
    const uint32_t owner = blocking->OwnerBefore(start);
    activity_.stalls.Add(wave.pc, (owner & kConflicted) != 0 ? StallCause::LdsConflict : StallCause::UnitBusy,
                         owner & ~kConflicted, start - ready);
  }
  const auto halves = static_cast<uint32_t>(std::popcount(wave.segment->halves));
  Issue issue;
  if (inst.kind == Kind::Valu) {
    issue = IssueValu(wave, inst, start, halves);
    if (inst.bank_cycles != 0) {
      activity_.stalls.Add(wave.pc, StallCause::VgprBank, wave.pc, {inst.bank_cycles});
      activity_.issue_cycles = activity_.issue_cycles - Cycles{inst.bank_cycles};
    }
  } else if (inst.kind == Kind::Salu) {
    issue = {start, start + Cycles{1}, calendar.Book(start, 1, wave.pc)};
    ++activity_.busy[Unit::Scalar];
  } else {
    issue = IssueToUnit(wave, inst, calendar, start, halves);
  }
  if (wave.clause_left != 0) HoldForClause(wave, calendar, start, issue.end, end);
  wave.scoreboard[inst.write.line] = {issue.start + Cycles{inst.write.latency}, wave.pc};
  for (const ScorelineWrite& write :
       std::span(chip_.code.writes.data() + inst.first_write, inst.more_writes)) {
    wave.scoreboard[write.line] = {issue.start + Cycles{write.latency}, wave.pc};
  }
  if (events_ != nullptr) Note(wave, unit, {start, issue.next, issue.end});
  activity_.issue_cycles += issue.next - start;
  wave.time = issue.next;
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

void Wgp::RunWave(Wave& wave, Cycles end) {
  const TimedInstruction* code = chip_.code.instructions.data();
  uint64_t issued = 0;
  while (!wave.parked && Step(wave, code[wave.pc], end)) ++issued;
  activity_.instructions += issued;
}

void Wgp::RunUntil(Cycles end, std::vector<FinishedGroup>& finished) {
  do {
    released_ = false;
    for (size_t i = 0; i < waves_.size() && !released_; ++i) {
      if (!waves_[i]->parked && waves_[i]->next_try < end) RunWave(*waves_[i], end);
    }
  } while (released_);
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
  for (const Wave* wave : waves_) {
    if (!wave->parked) next = std::min(next, wave->next_try);
  }
  return next;
}

}  // namespace halfwave::rdna2
