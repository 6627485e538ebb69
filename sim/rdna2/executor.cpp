#include "sim/rdna2/executor.h"

#include <algorithm>
#include <cmath>

#include "sim/rdna2/observer.h"

namespace halfwave::rdna2 {
namespace {

// More than any RDNA2 chip holds at once, so a kernel that waits for a later group ends here if it does
// there.
constexpr uint64_t kMaxResidentWaves = 4096;
// Traces go to the cycle model's thread a pool of shapes at a time.
constexpr uint64_t kDispatchesPerPool = 8192;
constexpr size_t kMaxTraceBytes = size_t{1} << 30;

uint32_t LdsBytes(const Kernel& kernel) {
  constexpr uint32_t kGranule = 1024;
  return kernel.lds_is_known ? AlignUp(kernel.footprint.lds_bytes, kGranule) : 65536;
}

}  // namespace

Executor::Executor(const Kernel& kernel, Machine& machine, const Executable& executable,
                   const WaveSetup& setup, Options options)
    : kernel_(kernel),
      machine_(machine),
      executable_(executable),
      setup_(setup),
      scheduler_(executable, options.max_instructions),
      options_(options),
      waves_per_group_(kernel.footprint.waves()),
      groups_per_batch_(std::max(executable.layout.waves() / waves_per_group_, 1U)),
      lds_bytes_(LdsBytes(kernel)),
      scratch_bytes_(AlignUp(kernel.program.metadata.scratch_bytes_per_lane, 4) * Lanes(kernel.program.wave)),
      group_count_(machine.geometry.GroupCount()) {
  if (MayWait() || machine.global_share) options_.threads = 1;
}

void Executor::StartGroup(Batch& batch, uint32_t slot, bool traced) {
  const uint32_t lanes = Lanes(kernel_.program.wave);
  Group& group = batch.groups[slot];
  group.number = next_group_++;
  group.id = machine_.geometry.GroupId(group.number);
  group.size = machine_.geometry.GroupSize(group.id);
  const auto items = static_cast<uint32_t>(group.size.Volume());
  group.unfinished = CeilDiv(items, lanes);
  group.at_barrier = 0;
  group.lds.assign(lds_bytes_, 0);
  group.waves.resize(group.unfinished);
  if (traced) {
    group.trace = std::make_shared<GroupTrace>(
        GroupTrace{group.number, 0, std::vector<WaveTrace>(group.unfinished), machine_.recorder.pool()});
  }
  waves_ += group.unfinished;
  for (uint32_t index = 0; index < group.unfinished; ++index) {
    const uint32_t position = slot * waves_per_group_ + index;
    Crew& crew = batch.crews[position / executable_.layout.waves()];
    const uint32_t wave = position % crew.size;
    crew.waves[wave] = {
        .state = Wave::State::Ready, .group = &group, .index = index, .scratch = batch.scratch[position]};
    for (uint32_t row = wave; row < kRows; row += crew.size) crew.lds.memory[row] = group.lds.data();
    crew.lds.size = lds_bytes_;
    group.waves[index] = &crew.waves[wave];
    if (traced) {
      WaveTrace* trace = crew.waves[wave].trace = &group.trace->waves[index];
      trace->path.reserve(last_path_size_);
      trace->accesses.reserve(last_access_count_);
    }
    if (Region* scratch = batch.scratch[position]) std::ranges::fill(scratch->contents.bytes(), 0);
    crew.SetPair(kExec, wave, LowBits<uint64_t>(std::min(items - index * lanes, lanes)));
    setup_.Start(crew, wave);
    if (machine_.observer != nullptr) crew.waves[wave].observer = machine_.observer->Follow(crew.waves[wave]);
  }
}

void Executor::Admit(bool traced) {
  if (traced && running_.empty()) {
    machine_.recorder.RenewPoolIfLarge();
    if (options_.threads > 1 && so_far_.dispatches - pool_renewed_at_ > kDispatchesPerPool) {
      machine_.recorder.RenewPool();
      pool_renewed_at_ = so_far_.dispatches;
    }
  }
  if (idle_.empty()) {
    Batch& batch = idle_.emplace_back();
    const uint32_t waves = groups_per_batch_ * waves_per_group_;
    for (uint32_t i = 0; i < CeilDiv(waves, executable_.layout.waves()); ++i)
      batch.crews.emplace_back(machine_, executable_.layout);
    batch.groups.resize(groups_per_batch_);
    batch.scratch.resize(waves);
    for (Region*& scratch : batch.scratch) {
      if (scratch_bytes_ != 0)
        scratch = &machine_.memory.Add("the wave's scratch", Region::Role::Scratch,
                                       Array(DataType::U8, scratch_bytes_));
    }
  }
  running_.splice(running_.end(), idle_, idle_.begin());
  Batch& batch = running_.back();
  for (Crew& crew : batch.crews) crew.ClearRegisters();
  const auto groups =
      static_cast<uint32_t>(std::min<uint64_t>(groups_per_batch_, group_count_ - next_group_));
  for (uint32_t slot = 0; slot < groups; ++slot) StartGroup(batch, slot, traced);
  so_far_.groups += groups;
  // Traced groups count once they have been timed.
  if (options_.progress != nullptr) options_.progress->Advance(Progress::Step::Computed, traced ? 0 : groups);
}

void Executor::NoteNonFinite(Crew& crew) {
  if (!crew.non_finite || first_non_finite_) return;
  const NonFinite& event = *crew.non_finite;
  const Instruction& inst = kernel_.program.code[event.instruction];
  first_non_finite_ = {
      event.nan ? "nan" : "infinity", inst.line,
      fmt::format("{} is the first to {}, in lane {} of {}", inst.info().name,
                  event.nan ? "make a NaN" : "overflow to infinity", crew.FirstLane(event.row) + event.lane,
                  Machine::NameOf(crew.waves[crew.WaveOf(event.row)]))};
}

void Executor::CheckTraceSize(const Batch& batch) const {
  size_t bytes = machine_.recorder.pool_bytes();
  for (const Group& group : batch.groups) {
    for (const Wave* wave : group.waves) {
      if (wave->trace == nullptr || wave->state == Wave::State::Finished) continue;
      bytes +=
          wave->trace->path.size() * sizeof(Segment) + wave->trace->accesses.size() * sizeof(AccessRecord);
      if (bytes <= kMaxTraceBytes) continue;
      machine_.Fault(std::min(wave->pc, kernel_.program.size() - 1), *wave,
                     fmt::format("the loop does not end, or is too long to time: its record passes {} GiB "
                                 "(--no-timing keeps none)",
                                 kMaxTraceBytes >> 30));
    }
  }
}

void Executor::Retire(Batch& batch) {
  for (Group& group : batch.groups) {
    if (!group.trace) continue;
    for (const Wave* wave : group.waves) group.trace->instructions += wave->executed;
    last_path_size_ = group.trace->waves.back().path.size();
    last_access_count_ = group.trace->waves.back().accesses.size();
    finished_.push_back(std::move(group.trace));
  }
  since_progress_ = 0;
}

void Executor::CheckDeadlock() const {
  const Wave* queued = nullptr;
  for (const Batch& batch : running_) {
    for (const Crew& crew : batch.crews) {
      for (const Wave& wave : crew.waves) {
        if (wave.state == Wave::State::Ready) return;
        if (queued == nullptr && wave.state == Wave::State::Queued) queued = &wave;
      }
    }
  }
  if (queued != nullptr)
    machine_.Fault(queued->pc - 1, *queued, "this cannot complete: every wave that has not ended is waiting");
}

// A batch runs alone, unless it seems to wait for memory that only a later group can change.
void Executor::RunRound(bool traced) {
  bool waits = !running_.empty();
  for (auto batch = running_.begin(); batch != running_.end();) {
    bool polled = false;
    for (Crew& crew : batch->crews) {
      const Scheduler::Turn turn = scheduler_.RunTurn(crew);
      polled |= turn.polled || (machine_.global_share &&
                                std::ranges::count(crew.waves, Wave::State::Queued, &Wave::state) != 0);
      so_far_.dispatches += turn.instructions;
      if (running_.size() > 1) since_progress_ += turn.instructions;
      NoteNonFinite(crew);
      const auto ready = std::ranges::find(crew.waves, Wave::State::Ready, &Wave::state);
      if (ready != crew.waves.end() && since_progress_ > 4 * options_.max_instructions)
        Scheduler::FaultEndless(crew, *ready, options_.max_instructions);
    }
    waits &= polled;
    const auto present = batch++;
    if (std::ranges::all_of(present->groups, [](const Group& group) { return group.unfinished == 0; })) {
      Retire(*present);
      idle_.splice(idle_.begin(), running_, present);
    } else {
      CheckTraceSize(*present);
    }
  }
  const size_t most = waits ? std::min<size_t>(2 * running_.size(),
                                               kMaxResidentWaves / (groups_per_batch_ * waves_per_group_))
                            : 0;
  while (running_.size() < most && next_group_ < group_count_) Admit(traced);
  if (waits && machine_.global_share) CheckDeadlock();
}

std::shared_ptr<const GroupTrace> Executor::NextTraced(uint64_t end) {
  while (finished_.empty() && (!running_.empty() || next_group_ < end)) {
    if (running_.empty()) Admit(true);
    RunRound(true);
  }
  if (finished_.empty()) return nullptr;
  std::shared_ptr<const GroupTrace> trace = std::move(finished_.front());
  finished_.pop_front();
  return trace;
}

void Executor::RunUntil(uint64_t end) {
  while (!running_.empty() || next_group_ < std::min(end, group_count_)) {
    if (running_.empty() && ShareOut(std::min(end, group_count_))) break;
    if (running_.empty()) Admit(false);
    RunRound(false);
  }
  finished_.clear();
}

void Executor::SkipTo(uint64_t end) {
  if (end <= next_group_) return;
  if (options_.progress != nullptr) options_.progress->Advance(Progress::Step::Reused, end - next_group_);
  next_group_ = end;
}

bool Executor::MayWait() const { return std::ranges::any_of(executable_.stretches, &Stretch::polls); }

// Along each axis the groups are whole, but for perhaps the last.
uint64_t Executor::Waves() const {
  const Geometry& geometry = machine_.geometry;
  uint64_t waves = 0;
  for (unsigned edges = 0; edges < 8; ++edges) {
    uint64_t groups = 1;
    uint32_t items = 1;
    for (size_t axis = 0; axis < 3; ++axis) {
      const bool edge = (edges >> axis & 1) != 0;
      groups *= edge ? 1 : geometry.grid[axis] / geometry.workgroup[axis];
      items *= edge ? geometry.grid[axis] % geometry.workgroup[axis] : geometry.workgroup[axis];
    }
    waves += groups * CeilDiv(items, Lanes(kernel_.program.wave));
  }
  return waves;
}

std::vector<uint64_t> Executor::Executions() const {
  std::vector<uint64_t> executions = scheduler_.Executions();
  const double scale = static_cast<double>(Waves()) / static_cast<double>(waves_);
  for (uint64_t& count : executions)
    count = static_cast<uint64_t>(std::llround(static_cast<double>(count) * scale));
  return executions;
}

}  // namespace halfwave::rdna2
