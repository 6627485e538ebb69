#include "sim/rdna2/scheduler.h"

#include <algorithm>

#include "sim/rdna2/observer.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint64_t kTurnInstructions = 1 << 16;

void RecordPath(Crew& crew, InstructionIndex first, InstructionIndex end) {
  constexpr uint32_t kMostRepeats = (1U << 30) - 1;
  for (const unsigned wave : SetBits(crew.running)) {
    const uint32_t halves = (crew.live_rows >> wave & 1) | (crew.live_rows >> (wave + crew.size) & 1) << 1;
    std::vector<Segment>& path = crew.waves[wave].trace->path;
    if (!path.empty() && path.back().first == first && path.back().halves == halves &&
        path.back().repeats != kMostRepeats) {
      ++path.back().repeats;
    } else {
      path.push_back({first, end, 1, halves & 3});
    }
  }
}

uint32_t LanesOn(const Crew& crew) {
  if (crew.dense) return kRegisterWords;
  int lanes = 0;
  for (const unsigned row : SetBits(crew.live_rows)) lanes += std::popcount(crew.exec[row]);
  return static_cast<uint32_t>(lanes);
}

uint32_t Taken(const Crew& crew, const Exit& exit) {
  if (exit.condition_words == 0) return crew.running;
  uint32_t set = crew.machine.transfer.non_zero_rows(crew.file + exit.condition);
  if (exit.condition_words == 2) set |= set >> crew.size;
  return (exit.when_zero ? ~set : set) & crew.running;
}

void Park(Crew& crew, uint32_t waves, InstructionIndex pc) {
  for (const unsigned wave : SetBits(waves)) crew.waves[wave].pc = pc;
}

void ReleaseIfAllArrived(Group& group) {
  if (group.at_barrier < group.unfinished) return;
  group.at_barrier = 0;
  for (Wave* wave : group.waves) {
    if (wave->state == Wave::State::AtBarrier) wave->state = Wave::State::Ready;
  }
}

// For the exits after which each wave goes its own way.
void Leave(Crew& crew, const Stretch& stretch) {
  const Machine& machine = crew.machine;
  for (const unsigned index : SetBits(crew.running)) {
    Wave& wave = crew.waves[index];
    wave.pc = stretch.end;
    if (stretch.exit.kind == Exit::Kind::Jump) {
      const Address target = Canonical(crew.Pair(FileLayout::kJumpTarget, index));
      const auto found = machine.program.AtOffset(static_cast<int64_t>(target - machine.code));
      if (!found)
        machine.Fault(stretch.end - 1, wave,
                      fmt::format("the jump to {:#x} leads to no instruction of the listing", Bits(target)));
      wave.pc = *found;
    } else if (stretch.exit.kind == Exit::Kind::Barrier) {
      wave.state = Wave::State::AtBarrier;
      ++wave.group->at_barrier;
      ReleaseIfAllArrived(*wave.group);
    } else if (stretch.exit.kind == Exit::Kind::End) {
      wave.state = Wave::State::Finished;
      --wave.group->unfinished;
      ReleaseIfAllArrived(*wave.group);
    }
  }
}

}  // namespace

void Scheduler::FaultEndless(const Crew& crew, const Wave& wave, uint64_t limit) {
  const Program& program = crew.machine.program;
  // The branch that closes the loop says more than wherever the wave happens to be.
  InstructionIndex blamed = std::min(wave.pc, program.size() - 1);
  const auto closes = std::find_if(program.code.begin() + blamed, program.code.end(),
                                   [&](const Instruction& inst) { return inst.target <= blamed; });
  if (closes != program.code.end()) blamed = static_cast<InstructionIndex>(closes - program.code.begin());
  std::string message = fmt::format(
      "the loop does not end within the limit of {} instructions (--max-instructions raises it)", limit);
  const auto waiting = std::ranges::find(wave.group->waves, Wave::State::AtBarrier, &Wave::state);
  if (waiting != wave.group->waves.end()) {
    message += fmt::format(", so the barrier on line {}, where wave {} waits, cannot complete",
                           Number(program.code[(*waiting)->pc - 1].line), (*waiting)->index);
  }
  crew.machine.Fault(blamed, wave, message);
}

bool Scheduler::RunTogether(Crew& crew, InstructionIndex pc, InstructionIndex rival, Turn& turn) {
  const Wave& lead = crew.waves[*SetBits(crew.running)];
  const WaveNumber number = lead.number();
  const bool traced = lead.trace != nullptr;
  uint64_t waves = 0;
  bool observed = false;
  for (const unsigned wave : SetBits(crew.running)) {
    ++waves;
    observed |= crew.waves[wave].observer != nullptr;
  }
  const LaneJob* jobs = executable_.jobs.data();
  crew.links = executable_.chain_links.data();
  const uint64_t allowance = std::min(kTurnInstructions, max_instructions_ + 1);
  uint64_t instructions = 0;
  bool polled = false;
  while (true) {
    if (pc == executable_.stretches.size()) {
      crew.machine.Fault(pc - 1, lead, "the wave runs past the end of the code; is an s_endpgm missing?");
    }
    const Stretch& stretch = executable_.stretches[pc];
    entries_[pc] += waves;
    if (number < first_waves_[pc]) first_waves_[pc] = number;
    instructions += stretch.end - pc;
    polled |= stretch.polls;
    if (traced) {
      RecordPath(crew, pc, stretch.end);
      traced_entries_[pc] += waves;
      traced_lanes_[pc] += LanesOn(crew);
    }
    crew.earlier_may_follow = !crew.non_finite;
    if (observed) {
      RunObserved(crew, {jobs + stretch.first_job, jobs + stretch.end_job}, pc, stretch.end);
    } else {
      for (const LaneJob& job : std::span(jobs + stretch.first_quick_job, jobs + stretch.end_quick_job))
        job.run(job, crew);
    }

    const Exit& exit = stretch.exit;
    if (exit.kind != Exit::Kind::Next && exit.kind != Exit::Kind::Branch) {
      Leave(crew, stretch);
      break;
    }
    const uint32_t taken = exit.kind == Exit::Kind::Branch ? Taken(crew, exit) : 0;
    pc = taken != 0 ? exit.target : stretch.end;
    if ((taken != 0 && taken != crew.running) || pc >= rival || instructions >= allowance) {
      Park(crew, crew.running & ~taken, stretch.end);
      Park(crew, taken, exit.target);
      break;
    }
    if (exit.writes_exec) crew.LoadExec();
  }
  for (const unsigned index : SetBits(crew.running)) {
    Wave& wave = crew.waves[index];
    wave.executed += instructions;
    if (wave.executed > max_instructions_) FaultEndless(crew, wave, max_instructions_);
  }
  turn.instructions += instructions;
  return polled;
}

Scheduler::Turn Scheduler::RunTurn(Crew& crew) {
  Turn turn;
  std::array<uint64_t, kRows> deadline{};
  for (uint32_t wave = 0; wave < crew.size; ++wave)
    deadline[wave] = crew.waves[wave].executed + kTurnInstructions;
  bool polled = false;
  while (true) {
    InstructionIndex pc = kNoInstruction;
    InstructionIndex rival = kNoInstruction;
    crew.running = 0;
    for (uint32_t index = 0; index < crew.size; ++index) {
      const Wave& wave = crew.waves[index];
      if (wave.state != Wave::State::Ready) continue;
      if (wave.executed >= deadline[index]) {
        turn.polled = polled;
      } else if (wave.pc < pc) {
        rival = std::exchange(pc, wave.pc);
        crew.running = 1U << index;
        crew.mode = wave.mode;
      } else if (wave.pc == pc && wave.mode.bits == crew.mode.bits) {
        crew.running |= 1U << index;
      } else {
        rival = std::min(rival, wave.pc);
      }
    }
    if (crew.running == 0) return turn;
    crew.SetRunning(crew.running);
    polled |= RunTogether(crew, pc, rival, turn);
  }
}

void Scheduler::AddExecutions(const Scheduler& other) {
  std::ranges::transform(entries_, other.entries_, entries_.begin(), std::plus());
  std::ranges::transform(first_waves_, other.first_waves_, first_waves_.begin(), std::ranges::min);
}

std::vector<double> Scheduler::ActiveLanes() const {
  const std::vector<uint64_t> lanes = ByInstruction(traced_lanes_);
  const std::vector<uint64_t> waves = ByInstruction(traced_entries_);
  std::vector<double> mean(lanes.size());
  for (size_t i = 0; i < mean.size(); ++i)
    mean[i] = static_cast<double>(lanes[i]) / static_cast<double>(std::max<uint64_t>(waves[i], 1));
  return mean;
}

std::vector<uint64_t> Scheduler::ByInstruction(const std::vector<uint64_t>& by_stretch) const {
  std::vector<uint64_t> executions(entries_.size());
  uint64_t running = 0;
  for (size_t i = 0; i < entries_.size(); ++i) {
    executions[i] = running += by_stretch[i];
    if (executable_.stretches[i].end == i + 1) running = 0;
  }
  return executions;
}

}  // namespace halfwave::rdna2
