#include "sim/cypress/run.h"

#include <algorithm>

#include "models/cypress/cycle_model.h"
#include "sim/cypress/executor.h"
#include "sim/report/memory_figures.h"

namespace halfwave::cypress {
namespace {

// A launch that fills the chip this often shows the steady state.
constexpr uint64_t kSteadyRounds = 4;

struct Timings {
  Timing launch;
  Timing alone;  // Of the first work-group.
};

Timings TimeLaunch(const Kernel& kernel, const Job& job, Executor& executor, unsigned threads) {
  GroupTrace first;
  CycleModel launch(job.chip, kernel.steps, kernel.occupancy.resident_groups, job.launch.timeline_events);
  executor.Run(threads, [&](GroupTrace& trace) {
    if (first.empty()) first = trace;
    launch.Add(trace);
  });
  // Alone, a work-group has nobody to meet at a global barrier.
  for (WaveTrace& wave : first) {
    std::erase_if(wave.steps, [&](const StepRecord& record) {
      return kernel.steps[record.step].control->form() == Form::Sync;
    });
  }
  CycleModel alone(job.chip, kernel.steps, 1);
  alone.Add(first);
  return {launch.Finish(), alone.Finish()};
}

// `stretch` scales the traced part of the run up to the whole.
TimingReport ReportTiming(const Kernel& kernel, const Parameters& chip, const Timings& timings,
                          uint64_t waves, double stretch) {
  const auto stretched = [&](Cycles cycles) {
    return Cycles{static_cast<uint64_t>(cycles.AsDouble() * stretch)};
  };
  const Timing& launch = timings.launch;
  TimingReport report = {.cycles = stretched(launch.cycles),
                         .wave_latency = stretched(timings.alone.cycles),
                         .wave_cycles = stretched(launch.wave_cycles),
                         .issue_cycles = stretched(launch.issue_cycles),
                         .stalls = launch.stalls,
                         .stalls_alone = timings.alone.stalls,
                         .timeline = launch.timeline};
  for (std::vector<Stall>* stalls : {&report.stalls, &report.stalls_alone}) {
    for (Stall& stall : *stalls) stall.lost = stretched(stall.lost);
  }
  report.seconds = report.cycles.AsDouble() / chip.clock_hertz;
  double busiest = launch.loads[0].cycles + launch.loads[1].cycles;
  for (const UnitLoad& load : launch.loads) {
    report.units.push_back({load.name, std::min(load.cycles / launch.cycles.AsDouble(), 1.0)});
    busiest = std::max(busiest, load.cycles);
  }
  const uint64_t resident = uint64_t{kernel.occupancy.waves_per_simd} * chip.simds;
  const double waves_per_simd = static_cast<double>(waves) / chip.simds;
  // A small launch never gets there, so its units and its latency bound the cost instead.
  report.cycles_per_wave = waves >= kSteadyRounds * resident
                               ? report.cycles.AsDouble() / waves_per_simd
                               : std::max(busiest * stretch / waves_per_simd,
                                          report.wave_latency.AsDouble() / kernel.occupancy.waves_per_simd);
  report.bottleneck = Bottleneck(report.units, report.stalls);
  const bool conflicts = launch.loads[1].cycles > launch.loads[0].cycles;
  if (conflicts && report.bottleneck == launch.loads[0].name) report.bottleneck = launch.loads[1].name;
  return report;
}

Section FlopsSection(const Kernel& kernel, const Parameters& chip, const Executor& executor,
                     const RunReport& run) {
  uint64_t flops = 0;
  for (size_t i = 0; i < kernel.steps.size(); ++i) {
    for (const Bundle& bundle : kernel.steps[i].bundles) flops += executor.active_lanes[i] * bundle.flops();
  }
  Section section = {"flops", "math", {{"operations", "floating-point operations", flops}}};
  if (!run.timing) return section;
  const double rate = static_cast<double>(flops) / run.timing->seconds;
  section.figures.push_back({"gflops", "GFLOPS", rate / 1e9});
  section.figures.push_back({"peak_gflops", "peak", chip.PeakFlops() / 1e9});
  section.figures.push_back({"share_of_peak", "reached", rate / chip.PeakFlops(), "share"});
  return section;
}

Section TrafficSection(uint64_t bytes, const RunReport& run) {
  Section section = {"requested", "requested", {{"bytes", "fetched and stored", bytes, "bytes"}}};
  if (run.timing)
    section.figures.push_back(
        {"gb_per_s", "at", static_cast<double>(bytes) / run.timing->seconds / 1e9, "GB/s"});
  return section;
}

Outcome RunOn(unsigned threads, const Kernel& kernel, const Job& job) {
  Report report = StaticReport(kernel, job.chip);
  LaunchState state(kernel, job.launch, report);
  RunReport& run = state.run;
  Executor executor(kernel, job.launch, state, job.chip, report);
  std::optional<Timings> timings;
  if (job.launch.timing) {
    timings = TimeLaunch(kernel, job, executor, threads);
  } else {
    executor.Run(threads, {});
  }

  run.work_items = state.geometry.grid.Volume();
  run.waves = executor.waves;
  run.grid_given = job.launch.grid.has_value();
  for (size_t i = 0; i < kernel.steps.size(); ++i) {
    const Step& step = kernel.steps[i];
    for (InstructionRow& row : std::span(report.instructions).subspan(step.first_row, step.rows))
      row.executions = executor.executions[i];
    run.wave_instructions += executor.executions[i] * step.rows;
  }
  const Parameters chip(job.chip);
  std::vector<Section> memory;
  if (timings) {
    if (const auto row = timings->launch.stuck_row) {
      throw KernelFault(job.source->Describe(
          report.instructions[*row].line, fmt::format("wavefronts wait here for others that {} cannot hold "
                                                      "at the same time, or that run too long to time",
                                                      job.chip.name())));
    }
    run.sampled = executor.untraced != 0;
    if (run.sampled)
      report.assumptions.emplace_back(
          "the wavefronts are too long to time whole, so their start is timed and scaled up");
    const double stretch = static_cast<double>(run.wave_instructions) /
                           static_cast<double>(run.wave_instructions - executor.untraced);
    run.timing = ReportTiming(kernel, chip, *timings, run.waves, stretch);
    memory = MemorySections(timings->launch.traffic, job.chip, stretch, run.timing->seconds);
  }
  run.sections = BundleSections(kernel.steps, executor.executions);
  run.sections.push_back(FlopsSection(kernel, chip, executor, run));
  run.sections.push_back(TrafficSection(executor.bytes_moved(), run));
  run.sections.insert(run.sections.end(), memory.begin(), memory.end());
  return {std::move(report), state.TakeOutputs()};
}

}  // namespace

Outcome RunKernel(const Job& job) {
  const Kernel kernel(job);
  return WithThreadsOrOne(job.launch.threads, [&](unsigned threads) { return RunOn(threads, kernel, job); });
}

}  // namespace halfwave::cypress
