#include "sim/cypress/executor.h"

#include <algorithm>
#include <numeric>

namespace halfwave::cypress {
namespace {

// The steps that a block runs before the next gets its turn.
constexpr uint32_t kTurnSteps = 256;
// Waves that may wait for each other run in one gang, which holds more of them than any Cypress.
constexpr uint32_t kCooperatingWaves = 512;
// Bounds the memory of traces: the chip holds some 500 waves.
constexpr size_t kTraceBytes = 512 << 10;
constexpr size_t kUnsampledTraceBytes = 4 << 20;

bool Cooperates(const Control& control) {
  return control.form() == Form::Sync || control.op == ControlOp::Gds ||
         (control.form() == Form::Rat && control.rat_op().returns());
}

}  // namespace

Executor::Executor(const Kernel& kernel, const Launch& launch, LaunchState& state, const Chip& chip,
                   Report& report)
    : executions(kernel.steps.size()),
      active_lanes(kernel.steps.size()),
      kernel_(kernel),
      launch_(launch),
      report_(report),
      machine_(kernel, state, chip),
      pixel_shader_(kernel.program.pixel_shader()),
      cooperates_(std::ranges::any_of(kernel.program.code, Cooperates)),
      trace_limit_(launch.sampling ? kTraceBytes : kUnsampledTraceBytes) {
  MakeBlocks();
  SynthesiseInputs();
}

Executor::Executor(const Executor& main, Memory& view)
    : executions(main.executions.size()),
      active_lanes(main.active_lanes.size()),
      kernel_(main.kernel_),
      launch_(main.launch_),
      report_(main.report_),
      machine_(main.machine_, view),
      cleared_(main.cleared_),
      synthesised_(main.synthesised_),
      pixel_shader_(main.pixel_shader_),
      cooperates_(main.cooperates_),
      trace_limit_(main.trace_limit_) {
  MakeBlocks();
}

void Executor::MakeBlocks() {
  const uint32_t group_waves = kernel_.footprint.group_waves;
  const uint32_t stride = group_waves <= 2 ? group_waves : AlignUp(group_waves, kBlockWaves);
  const uint32_t gang_waves =
      cooperates_ ? kCooperatingWaves * stride / group_waves : std::max(stride, kBlockWaves);
  const auto groups =
      static_cast<uint32_t>(std::min<uint64_t>(gang_waves / stride, machine_.launch.geometry.GroupCount()));
  for (uint32_t slot = 0; slot < groups; ++slot) first_waves_.push_back(slot * stride);
  machine_.groups.resize(groups);
  blocks_.reserve(CeilDiv(groups * stride, kBlockWaves));
  while (blocks_.size() * kBlockWaves < size_t{groups} * stride)
    blocks_.emplace_back(machine_.translation.layout);
}

// A kernel starts with its local ids in R0 and its group's in R1; a pixel shader with its barycentrics in R0.
void Executor::SynthesiseInputs() {
  const Program& program = kernel_.program;
  const RegisterUse use = UsedRegisters(program);
  const bool indexed = program.indexes_gprs();
  RegisterSet unset = use.read & ~use.written;
  for (unsigned index = 0; index < machine_.translation.layout.gprs() * kChannels; ++index) {
    const Register reg = Register::At(index);
    const bool given = pixel_shader_ ? index < 2 : reg.gpr < 2 && reg.channel < 3;
    if (given || indexed) unset.reset(index);
    if (given) continue;
    if (unset[index]) synthesised_.push_back(reg);
    if (indexed || use.read[index]) cleared_.push_back(reg);
  }
  for (const Control& control : program.code) {
    const RegisterSet read =
        unset.any() && control.form() != Form::Rat ? UsedRegisters(control).read & unset : RegisterSet();
    for (unsigned index = 0; read.any() && index < kDiscardGpr * kChannels; ++index) {
      if (!read[index]) continue;
      machine_.Note("unset_register", control.line,
                    fmt::format("R{}.{} is read here and never written, so it holds random floats",
                                index / kChannels, kSlotNames[index % kChannels]));
    }
    unset &= ~read;
  }
  if (pixel_shader_)
    report_.assumptions.emplace_back(
        "random barycentrics in R0.xy, and random parameters with one triangle a wavefront");
  if (pixel_shader_ || !synthesised_.empty()) machine_.launch.run.synthesised_floats = true;
}

void Executor::StartGroup(uint32_t slot, uint64_t number) {
  Group& group = machine_.groups[slot];
  const Geometry& geometry = machine_.launch.geometry;
  group.number = number;
  group.id = geometry.GroupId(number);
  group.size = geometry.GroupSize(group.id);
  group.waves = CeilDiv(static_cast<uint32_t>(group.size.Volume()), kWaveLanes);
  group.lds.assign(kernel_.reachable_lds_bytes, 0);
  group.sync.Reset(group.waves);
  group.trace.resize(launch_.timing ? group.waves : 0);
  for (uint32_t index = 0; index < group.waves; ++index) StartWave(first_waves_[slot] + index, slot, index);
  waves += group.waves;
}

void Executor::StartWave(uint32_t id, uint32_t slot, uint32_t index) {
  Group& group = machine_.groups[slot];
  Wave& wave = WaveAt(id);
  wave.state = Wave::State::Ready;
  wave.step = 0;
  wave.group = slot;
  wave.index_in_group = index;
  wave.lds_limit = kernel_.reachable_lds_bytes;
  wave.instructions = 0;
  wave.atomic_results.clear();
  wave.flow.Start(LowBits<LaneSet>(static_cast<uint32_t>(group.size.Volume()) - index * kWaveLanes));
  wave.trace = launch_.timing ? &group.trace[index] : nullptr;
  if (wave.trace != nullptr) {
    wave.trace->steps.clear();
    wave.trace->lines.clear();
  }

  const auto lanes = [&](Register reg) {
    return std::span<uint32_t, kWaveLanes>(
        &blocks_[id / kBlockWaves].At(machine_.translation.layout.Of(reg), id % kBlockWaves, 0), kWaveLanes);
  };
  const auto randomise = [&](Register reg, auto value) {
    for (const unsigned lane : SetBits(wave.flow.existing)) {
      lanes(reg)[lane] =
          std::bit_cast<uint32_t>(value(machine_.ItemNumber(wave, lane) * kGprs * kChannels + reg.index()));
    }
  };
  // Nothing may depend on which wave had these registers before.
  std::fill_n(&blocks_[id / kBlockWaves].At(machine_.translation.address, id % kBlockWaves, 0), kWaveLanes,
              0);
  for (const Register reg : cleared_) std::ranges::fill(lanes(reg), 0);
  for (const Register reg : synthesised_)
    randomise(reg, [&](uint64_t at) { return machine_.launch.Synthesised("registers", at); });
  if (pixel_shader_) {
    const RandomField random(launch_.seed, "barycentrics");
    for (uint8_t channel = 0; channel < 2; ++channel)
      randomise({0, channel}, [&](uint64_t at) { return static_cast<float>(random.Unit(at) / 2); });
    return;
  }
  for (uint8_t axis = 0; axis < 3; ++axis) std::ranges::fill(lanes({1, axis}), group.id[axis]);
  Coordinates local = Geometry::Unflatten(index * kWaveLanes, group.size.size);
  const std::array ids = {lanes({0, 0}), lanes({0, 1}), lanes({0, 2})};
  if (local[0] + kWaveLanes <= group.size[0]) {
    std::iota(ids[0].begin(), ids[0].end(), local[0]);
    std::ranges::fill(ids[1], local[1]);
    std::ranges::fill(ids[2], local[2]);
    return;
  }
  for (uint32_t lane = 0; lane < kWaveLanes; ++lane) {
    for (size_t axis = 0; axis < 3; ++axis) ids[axis][lane] = local[axis];
    for (size_t axis = 0; axis < 3 && ++local[axis] == group.size[axis]; ++axis) local[axis] = 0;
  }
}

uint32_t Executor::RunGang() {
  const auto groups = static_cast<uint32_t>(
      std::min<uint64_t>(machine_.groups.size(), machine_.launch.geometry.GroupCount() - next_group_));
  for (uint32_t slot = 0; slot < groups; ++slot) StartGroup(slot, next_group_++);
  const HostFlush flush(true);
  uint32_t round = 0;
  for (bool progress = true; progress; ++round) {
    progress = false;
    for (uint32_t block = 0; block < blocks_.size(); ++block) {
      // The first step of a turn goes to each wave in turn, in case the one furthest behind spins on it.
      for (uint32_t step = 0;
           step < kTurnSteps && RunStep(block, step == 0 ? round % kBlockWaves : kBlockWaves); ++step)
        progress = true;
    }
  }
  for (uint32_t id = 0; id < blocks_.size() * kBlockWaves; ++id) {
    if (WaveAt(id).state != Wave::State::Waiting) continue;
    machine_.Fault(report_.instructions[WaveAt(id).last_row].line,
                   "deadlock: a wavefront waits here, and no other can release it");
  }
  return groups;
}

void Executor::Run(unsigned threads, const TraceSink& sink) {
  const uint64_t count = machine_.launch.geometry.GroupCount();
  Progress progress(count, "work-groups");
  while (next_group_ < count) {
    const uint32_t groups = RunGang();
    for (uint32_t slot = 0; slot < groups && launch_.timing; ++slot) sink(machine_.groups[slot].trace);
    progress.Advance(Progress::Step::Computed, groups);
    if (!cooperates_) ShareOut(threads, sink, progress);
  }
  report_.findings.insert(report_.findings.end(), machine_.findings.begin(), machine_.findings.end());
  machine_.launch.run.first_non_finite = first_non_finite_;
}

bool Executor::RunStep(uint32_t block_index, uint32_t turn) {
  Block& block = blocks_[block_index];
  const auto position = [&](uint32_t wave) {
    return block.waves[wave].state == Wave::State::Ready ? block.waves[wave].step : ~0U;
  };
  uint32_t index = turn < kBlockWaves ? position(turn) : ~0U;
  if (index == ~0U) index = std::min({position(0), position(1), position(2), position(3)});
  if (index == ~0U) return false;
  uint32_t running = 0;
  for (uint32_t wave = 0; wave < kBlockWaves; ++wave) running |= uint32_t{position(wave) == index} << wave;

  const Step& step = kernel_.steps[index];
  try {
    for (const unsigned wave : SetBits(running)) Enter(block.waves[wave], step);
    if (!step.bundles.empty()) {
      machine_.RunAluStep(index, block, running);
      if (block.state.non_finite && !first_non_finite_) NoteNonFinite(block);
    }
    const bool fetched = running == LowBits(kBlockWaves) && !step.control->fetches.empty() &&
                         machine_.RunFetchClause(index, block);
    for (const unsigned wave : SetBits(running)) Leave(block_index * kBlockWaves + wave, step, fetched);
    dispatches_ += 1 + step.rows;
  } catch (const LineError& error) {
    machine_.Fault(step.control->line, error.what());
  }
  if (!woken_.empty()) WakeWaves();
  return true;
}

[[gnu::always_inline]] inline void Executor::Enter(Wave& wave, const Step& step) {
  ++executions[wave.step];
  wave.instructions += step.rows;
  if (wave.instructions > launch_.max_instructions) {
    RefuseLine(
        "a wavefront has run {} instructions, which looks like an endless loop; \"max_instructions\" in the "
        "launch raises the limit",
        launch_.max_instructions);
  }
  if (wave.trace != nullptr && wave.trace->bytes() > trace_limit_) wave.trace = nullptr;
  if (wave.trace != nullptr) wave.trace->steps.push_back({wave.step});
  if (wave.trace == nullptr) untraced += step.rows;
  if (step.bundles.empty()) return;
  active_lanes[wave.step] +=
      wave.flow.active == ~LaneSet{0} ? kWaveLanes : static_cast<uint64_t>(std::popcount(wave.flow.active));
  if (step.starts_clause) wave.flow.BeginAluClause(*step.control);
}

[[gnu::always_inline]] inline void Executor::Leave(uint32_t id, const Step& step, bool done) {
  Wave& wave = WaveAt(id);
  wave.last_row = step.first_row + step.rows - 1;
  wave.step = done                                   ? wave.step + 1
              : step.control->form() == Form::Branch ? wave.flow.Branch(kernel_.program, step, wave.step + 1)
                                                     : RunControl(id, step);
  if (step.sync != Op::NOP) {
    wave.state = Wave::State::Waiting;
    machine_.groups[wave.group].sync.Arrive(step.sync, id, woken_);
  }
  if (step.control->ends_program()) {
    wave.state = Wave::State::Done;
    machine_.groups[wave.group].sync.Leave(woken_);
  } else if (wave.step >= kernel_.steps.size()) {
    RefuseLine("the wavefront runs past the last instruction");
  }
}

uint32_t Executor::RunControl(uint32_t id, const Step& step) {
  Wave& wave = WaveAt(id);
  Block& block = blocks_[id / kBlockWaves];
  const Control& control = *step.control;
  switch (control.form()) {
    case Form::AluClause:
      if (step.ends_clause) wave.flow.EndAluClause(control);
      break;
    case Form::FetchClause: machine_.RunFetchClause(wave.step, block, id % kBlockWaves); break;
    case Form::Rat: machine_.RunRat(control, block, id % kBlockWaves); break;
    case Form::Export: machine_.RunExport(control, block, id % kBlockWaves); break;
    case Form::Sync: SynchroniseGlobally(id, control); break;
    default:
      if (control.op == ControlOp::Return) return wave.flow.Branch(kernel_.program, step, wave.step + 1);
  }
  return wave.step + 1;
}

void Executor::SynchroniseGlobally(uint32_t id, const Control& control) {
  Wave& wave = WaveAt(id);
  const Words& words = control.words;
  const uint32_t resource = words[cf::kSyncResource] + wave.flow.Index(words[cf::kSyncResourceIndex]);
  if (resource >= GlobalSync::kResources) RefuseLine("there is no global sync resource {}", resource);
  const uint32_t bits =
      words[cf::kSyncValueIndex] != 0 ? wave.flow.Index(words[cf::kSyncValueIndex]) : words[cf::kSyncValue];
  const auto value =
      static_cast<int32_t>(words[cf::kSyncSigned] != 0 ? SignExtend(bits, cf::kSyncValue.count) : bits);
  if (wave.trace != nullptr) wave.trace->steps.back() = {wave.step, value, resource};
  wave.state = Wave::State::Waiting;
  global_.Arrive(control.op, resource, value, id, woken_);
}

void Executor::WakeWaves() {
  for (const uint32_t id : woken_) {
    if (WaveAt(id).state == Wave::State::Waiting) WaveAt(id).state = Wave::State::Ready;
  }
  woken_.clear();
}

void Executor::NoteNonFinite(Block& block) {
  const NonFinite first = block.state.non_finite.value_or(NonFinite());
  const Coordinates id =
      machine_.GlobalId(block.waves[first.row / 2], first.row % 2 * kRowLanes + first.lane);
  first_non_finite_ = Finding{first.nan ? "nan" : "infinity", report_.instructions[first.instruction].line,
                              fmt::format("the first {} arises in this bundle, in work-item ({}, {}, {})",
                                          first.nan ? "NaN" : "infinity", id[0], id[1], id[2])};
}

}  // namespace halfwave::cypress
