#include "sim/rdna2/timed_run.h"

#include <algorithm>
#include <cmath>

#include "models/timeline_recorder.h"
#include "sim/launch/trace_queue.h"
#include "sim/report/memory_figures.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint64_t kSteadyRounds = 6;
constexpr uint64_t kInstructionsWorthAThread = 200'000;
constexpr uint64_t kSteadyInstructions = 2'000'000;

constexpr EnumArray<Unit, std::string_view> kUnitNames = {{"vector ALU", "transcendental unit", "scalar ALU",
                                                           "scalar memory", "LDS", "L0 and texture unit",
                                                           "export"}};

using Traces = std::vector<std::shared_ptr<const GroupTrace>>;

// The same groups over and over.
class Replay final : public GroupSource {
 public:
  Replay(const Traces& traces, uint64_t count) : traces_(traces), count_(count) {}
  std::shared_ptr<const GroupTrace> Next() override {
    return next_ < count_ ? traces_[next_++ % traces_.size()] : nullptr;
  }

 private:
  const Traces& traces_;
  uint64_t count_;
  uint64_t next_ = 0;
};

// The groups of a sample, after those that were executed to choose it. The first are kept for replay.
class SampleSource final : public GroupSource {
 public:
  SampleSource(Executor& executor, const Sample& sample, Traces& kept, size_t most_kept, bool runs_the_rest)
      : executor_(executor),
        sample_(sample),
        kept_(kept),
        ahead_(kept.size()),
        most_kept_(most_kept),
        runs_the_rest_(runs_the_rest) {}

  std::shared_ptr<const GroupTrace> Next() override {
    if (given_ < ahead_) return kept_[given_++];
    std::shared_ptr<const GroupTrace> trace = executor_.NextTraced(sample_.RunEnd(run_));
    while (!trace && run_ + 1 < sample_.runs) {
      ++run_;
      runs_the_rest_ ? executor_.RunUntil(sample_.RunFirst(run_)) : executor_.SkipTo(sample_.RunFirst(run_));
      trace = executor_.NextTraced(sample_.RunEnd(run_));
    }
    if (!trace || kept_.size() >= most_kept_) return trace;
    kept_instructions_ += trace->instructions;
    if (kept_instructions_ < kSteadyInstructions) kept_.push_back(trace);
    return trace;
  }

  void NoteTimed(uint64_t groups) override {
    if (Progress* progress = executor_.options().progress)
      progress->Advance(Progress::Step::Computed, groups);
  }

 private:
  Executor& executor_;
  const Sample& sample_;
  Traces& kept_;
  size_t ahead_;
  size_t most_kept_;
  bool runs_the_rest_;
  size_t given_ = 0;
  uint64_t run_ = 0;
  uint64_t kept_instructions_ = 0;
};

// Floating-point operations of one lane, counting a fused multiply-add as two.
unsigned Flops(const Instruction& inst) {
  const OpInfo& info = inst.info();
  const Work work = WorkOf(inst);
  if (work > Work::Fp64 || !IsFloat(info.result())) return 0;
  const bool fused = info.name.find("fma") != std::string_view::npos || info.name.starts_with("v_dot") ||
                     info.timing == Class::Interpolate;
  return (fused ? 2U : 1U) * (work == Work::PackedFp16 ? 2U : 1U);
}

double Ratio(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

Cycles Scaled(Cycles cycles, double scale) {
  return {static_cast<uint64_t>(std::llround(cycles.AsDouble() * scale))};
}

Timeline TimelineOf(std::span<const IssueEvent> issues, size_t most_events) {
  TimelineRecorder recorder(most_events);
  for (const IssueEvent& issue : issues) {
    const bool control = issue.unit == Unit::Count;
    const std::string place = issue.unit >= Unit::Lds ? fmt::format("CU {}", issue.simd / kSimdsPerCu)
                                                      : fmt::format("SIMD {}", issue.simd);
    recorder.Add(issue.group, control ? "branch or wait" : kUnitNames[issue.unit], control ? "" : place,
                 {issue.wave, 0, issue.instruction, issue.ready, issue.start, issue.end});
  }
  return recorder.Take();
}

}  // namespace

TimedRun::TimedRun(const Kernel& kernel, const Launch& launch, const Chip& chip)
    : kernel_(kernel),
      launch_(launch),
      chip_(chip),
      parameters_(chip),
      code_(kernel.program, parameters_),
      resident_groups_(ComputeOccupancy(chip, kernel.footprint).resident_groups) {}

Slice TimedRun::SliceOf(uint32_t wgps) const { return {wgps, resident_groups_, kernel_.footprint.cu_mode}; }

void TimedRun::Simulate(Executor& executor, const Geometry& geometry) {
  first_groups_ = {executor.NextTraced(geometry.GroupCount())};
  const LaunchSize size = {geometry.GroupCount(), first_groups_[0]->instructions,
                           launch_.grid ? parameters_.wgps : 1, parameters_.wgps_per_array, resident_groups_};
  sample_ = launch_.sampling ? Sample::Choose(size, launch_.sampling_threshold) : Sample::Whole(size);
  Slice slice = SliceOf(sample_.processors);
  slice.launch_share = Ratio(sample_.groups, sample_.share_of_groups);
  if (!gpu_) gpu_.emplace(chip_, parameters_, code_, slice);
  SampleSource source(executor, sample_, first_groups_, kSteadyRounds * resident_groups_,
                      launch_.needs_outputs || executor.MayWait());
  if (launch_.timeline_events != 0) {
    issues_.clear();
    // One more than is kept shows that there were more.
    issues_.reserve(launch_.timeline_events + 1);
    gpu_->Observe(&issues_);
  }
  if (executor.options().threads > 1 &&
      sample_.groups * size.instructions_per_group > kInstructionsWorthAThread) {
    TraceQueue queue(source);
    simulation_ = gpu_->Launch(queue);
  } else {
    simulation_ = gpu_->Launch(source);
  }
  active_lanes_ = executor.ActiveLanes();
  if (!launch_.needs_outputs) executor.SkipTo(geometry.GroupCount());
}

void TimedRun::DropWhatTheWholeLaunchEvicts(uint64_t buffer_bytes) {
  if (sample_.IsWhole()) return;
  gpu_.value().memory().EmptyOverrunCaches(buffer_bytes, Ratio(sample_.launch_groups, sample_.groups));
}

// The groups left out would each have held a slot for as long as those in the steady state did.
Cycles TimedRun::LaunchCycles() const {
  const uint64_t slots = uint64_t{sample_.processors} * resident_groups_;
  const double per_group = simulation_.steady_groups != 0
                               ? Ratio(simulation_.steady_cycles.count, simulation_.steady_groups * slots)
                               : Ratio(simulation_.cycles.count, simulation_.groups);
  const double left_out = sample_.IsWhole() ? 0
                                            : static_cast<double>(sample_.share_of_groups) -
                                                  static_cast<double>(simulation_.groups);
  return Scaled({1}, simulation_.cycles.AsDouble() + left_out * per_group) +
         (launch_.grid ? parameters_.launch_cost : Cycles{});
}

// Code and constants are cached, as they are for every group but the first; its own data is not.
Simulation TimedRun::Alone() const {
  Slice slice = SliceOf(1);
  slice.shares_chip = false;
  Gpu gpu(chip_, parameters_, code_, slice);
  Replay first(first_groups_, 1);
  gpu.Launch(first);
  gpu.ForgetData();
  Replay again(first_groups_, 1);
  return gpu.Launch(again);
}

Simulation TimedRun::Saturated() const {
  Replay source(first_groups_, kSteadyRounds * resident_groups_);
  return Gpu(chip_, parameters_, code_, SliceOf(1)).Launch(source, kSteadyInstructions);
}

// By Little's law if groups have come and gone, and else from the rate of issue.
double TimedRun::CyclesPerWave(const Simulation& simulation) const {
  const double waves_done = static_cast<double>(simulation.waves) *
                            Ratio(simulation.activity.instructions, simulation.traced_instructions);
  // The groups that are counted can be a little luckier than the rest, but no unit works faster than flat
  // out.
  double least = 0;
  for (const Unit unit : kAll<Unit>) {
    least = std::max(least, static_cast<double>(simulation.activity.busy[unit]) *
                                (unit >= Unit::Lds ? kSimdsPerCu : 1) / waves_done);
  }
  const double waves_per_group = Ratio(simulation.waves, simulation.groups);
  if (simulation.steady_groups >= uint64_t{simulation.wgps_used} * resident_groups_) {
    return std::max(least, Ratio(simulation.steady_cycles.count, simulation.steady_groups) * kSimdsPerWgp /
                               (resident_groups_ * waves_per_group));
  }
  return simulation.cycles.AsDouble() * kSimdsPerWgp * simulation.wgps_used / waves_done;
}

std::vector<UnitUse> TimedRun::Units(const Simulation& simulation) const {
  const double cycles = simulation.cycles.AsDouble();
  std::vector<UnitUse> units;
  for (const Unit unit : kAll<Unit>) {
    const uint32_t count =
        simulation.wgps_used * (unit >= Unit::Lds ? kSimdsPerWgp / kSimdsPerCu : kSimdsPerWgp);
    units.push_back({std::string(kUnitNames[unit]),
                     static_cast<double>(simulation.activity.busy[unit]) / count / cycles});
  }
  for (const LevelTraffic& level : std::span(simulation.traffic).subspan(1)) {
    units.push_back({level.title + " bandwidth", std::min(level.busy_cycles / cycles, 1.0)});
  }
  const double rate =
      parameters_.waves_per_cycle * (launch_.grid ? sample_.processors : 1) / parameters_.wgps;
  units.push_back(
      {"wave launch rate",
       std::min(static_cast<double>(simulation.waves * Halves(kernel_.program.wave)) / rate / cycles, 1.0)});
  return units;
}

void TimedRun::AddSections(Report& report, double seconds) const {
  RunReport& run = report.run.value();
  const Activity& activity = simulation_.activity;
  const double part_of_chip = launch_.grid ? 1 : 1.0 / parameters_.wgps;
  double flops = 0;
  for (InstructionIndex i = 0; i < kernel_.program.size(); ++i) {
    flops += static_cast<double>(report.instructions[i].executions) * Flops(kernel_.program.code[i]) *
             active_lanes_[i];
  }
  const double peak =
      2 * 32 * kSimdsPerWgp * parameters_.wgps * chip_.ClockHertz() / parameters_.valu[Class::Valu].cycles;
  run.sections.push_back({"flops",
                          "FLOPS",
                          {{"gflops", "achieved", flops / part_of_chip / seconds / 1e9, "G"},
                           {"peak_gflops", "FP32 peak", peak / 1e9, "G"},
                           {"peak_packed_gflops", "packed FP16 peak", 2 * peak / 1e9, "G"}}});
  Figures loads = {
      {"bytes_per_load", "bytes a 32-lane load", Ratio(activity.loaded_bytes, activity.vector_loads)},
      {"lines_per_load", "lines", Ratio(activity.loaded_lines, activity.vector_loads)},
      {"line_use", "use of each line",
       Ratio(activity.used_line_bytes, activity.loaded_lines) / chip_.Number("memory.line_bytes", 1, 1024),
       "share"}};
  run.sections.push_back({"loads", "loads", std::move(loads), activity.vector_loads == 0});
  std::vector<Section> memory =
      MemorySections(simulation_.traffic, chip_, Ratio(run.waves, simulation_.waves), seconds * part_of_chip);
  if (activity.scalar_reads != 0)
    memory[0].figures.push_back(
        {"scalar", "scalar", Ratio(activity.scalar_hits, activity.scalar_reads), "share"});
  for (Section& section : memory) {
    section.quiet = activity.busy[Unit::VectorMemory] == 0;
    run.sections.push_back(std::move(section));
  }
}

void TimedRun::Fill(Report& report) {
  RunReport& run = report.run.value();
  TimingReport& timing = run.timing.emplace();
  run.sampled = !sample_.IsWhole();
  if (run.sampled) {
    report.assumptions.push_back(fmt::format(
        "{} of the {} work-groups were timed, on {} of the {} WGPs, and {} (--no-sampling times all)",
        simulation_.groups, sample_.launch_groups, sample_.processors, parameters_.wgps,
        launch_.needs_outputs ? "the rest only executed" : "the rest not run"));
  }
  timing.cycles = LaunchCycles();
  timing.seconds = timing.cycles.AsDouble() / chip_.ClockHertz();
  const Simulation alone = Alone();
  timing.wave_latency = alone.cycles;
  timing.stalls_alone = alone.activity.stalls.Rows();
  const bool steady = simulation_.steady_groups >= uint64_t{sample_.processors} * resident_groups_;
  timing.cycles_per_wave = CyclesPerWave(steady ? simulation_ : Saturated());

  const double scale = Ratio(run.waves, simulation_.waves);
  timing.stalls = simulation_.activity.stalls.Rows();
  for (Stall& stall : timing.stalls) stall.lost = Scaled(stall.lost, scale);
  timing.wave_cycles = Scaled(simulation_.activity.wave_cycles, scale);
  timing.issue_cycles = Scaled(simulation_.activity.issue_cycles, scale);
  timing.units = Units(simulation_);
  timing.timeline = TimelineOf(issues_, launch_.timeline_events);
  const bool brief = launch_.grid && parameters_.launch_cost * 2 > timing.cycles;
  timing.bottleneck = brief ? "the cost of a launch" : Bottleneck(timing.units, timing.stalls);
  AddSections(report, timing.seconds);
}

}  // namespace halfwave::rdna2
