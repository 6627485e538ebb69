#include "sim/rdna2/run.h"

#include <numeric>

#include "sim/rdna2/checks/checker.h"
#include "sim/rdna2/executor.h"
#include "sim/rdna2/setup/plan.h"
#include "sim/rdna2/timed_run.h"

namespace halfwave::rdna2 {
namespace {

// No 32-bit offset leads from one buffer into the next.
constexpr uint64_t kBufferGap = uint64_t{1} << 34;

Address MapCode(const Program& program, Memory& memory) {
  const std::vector<uint8_t> image = MemoryImage(program, Bits(memory.end()));
  const size_t constant = program.data_offset() + program.data.variables.value_or(program.data.bytes.size());
  const auto part = [&](size_t first, size_t size) {
    Array contents(DataType::U8, size);
    std::ranges::copy(std::span(image).subspan(first, size), contents.bytes().begin());
    return contents;
  };
  const Address base =
      memory.Add("the code and its constants", Region::Role::ReadOnly, part(0, constant)).base;
  if (constant < image.size()) {
    memory.AddAt(base + constant, "the kernel's variables", Region::Role::Variables,
                 part(constant, image.size() - constant));
  }
  return base;
}

std::vector<Finding> FindingsOf(const Checker& checker, const Machine& machine) {
  std::vector<Finding> findings = checker.Findings();
  for (const auto& [instruction, message] : machine.outside_lds)
    findings.push_back({"outside_lds", machine.program.code[instruction].line, message});
  std::ranges::stable_sort(findings, {}, &Finding::line);
  return findings;
}

// What may have led to a fault.
std::string Hints(const Plan& plan, const std::vector<Finding>& findings, const Source& source) {
  constexpr size_t kMostFindings = 3;
  std::string hints;
  for (const Finding& finding : std::span(findings).first(std::min(findings.size(), kMostFindings)))
    hints += fmt::format("\n{}:{}: before that, {}", source.name(), Number(finding.line), finding.message);
  if (plan.synthesised) hints += "\nThe inputs were synthesised; `halfwave launch` writes them out to edit.";
  return hints;
}

// A launch as a driver would leave it, ready for its first wave.
struct Prepared {
  Prepared(const Kernel& kernel, const Plan& plan)
      : machine(kernel.program, memory, plan.geometry),
        setup(SetUp(kernel, plan)),
        executable(Lower(machine)) {}

  Memory memory{Address{kBufferGap}, kBufferGap};
  Machine machine;
  std::unique_ptr<WaveSetup> setup;
  Executable executable;

 private:
  std::unique_ptr<WaveSetup> SetUp(const Kernel& kernel, const Plan& plan) {
    memory.AddBuffers(plan.launch);
    machine.raster = plan.raster;
    machine.code = MapCode(kernel.program, memory);
    return kernel.program.metadata.hsa ? SetUpHsaKernel(kernel, plan, machine) : SetUpShader(plan, machine);
  }
};

// Runs only the groups of `waves` again, for the checker to follow.
void Recheck(const Kernel& kernel, const Plan& plan, const std::set<WaveNumber>& waves, Checker& checker) {
  if (waves.empty()) return;
  Prepared again(kernel, plan);
  again.machine.observer = &checker;
  Executor executor(kernel, again.machine, again.executable, *again.setup, {plan.launch.max_instructions});
  try {
    for (const WaveNumber wave : waves) {
      executor.SkipTo(wave.group());
      executor.RunUntil(wave.group() + 1);
    }
    // NOLINTNEXTLINE(bugprone-empty-catch): the launch had no fault, so this one comes of leaving groups out.
  } catch (const KernelFault&) {
  }
}

Outcome RunOnce(const Kernel& kernel, const Plan& plan, Report report, TimedRun* timed, Observer* observer,
                unsigned threads) {
  const Program& program = kernel.program;
  const Launch& launch = plan.launch;
  Prepared prepared(kernel, plan);
  auto& [memory, machine, setup, executable] = prepared;
  std::ranges::copy(executable.assumptions, std::back_inserter(report.assumptions));
  RunReport& run = report.run.emplace(RunReport{.work_items = plan.grid.Volume(),
                                                .grid_given = launch.grid.has_value(),
                                                .synthesised_floats = plan.synthesised});

  Checker checker(program, setup->provided, machine.geometry.GroupCount());
  machine.observer = observer != nullptr ? observer : &checker;
  Progress progress(machine.geometry.GroupCount(), "work-groups");
  Executor executor(kernel, machine, executable, *setup, {launch.max_instructions, threads, &progress});
  try {
    if (timed != nullptr) timed->Simulate(executor, machine.geometry);
    executor.RunUntil(machine.geometry.GroupCount());
  } catch (const KernelFault& fault) {
    throw KernelFault(fault.what() + Hints(plan, FindingsOf(checker, machine), *program.source));
  }
  if (observer == nullptr && !executor.MayWait())
    Recheck(kernel, plan, checker.ChooseForUnseenCode(executor.FirstWaves()), checker);
  report.findings = FindingsOf(checker, machine);

  const std::vector<uint64_t> executions = executor.Executions();
  for (InstructionIndex i = 0; i < program.size(); ++i) report.instructions[i].executions = executions[i];
  run.waves = executor.Waves();
  run.wave_instructions = std::accumulate(executions.begin(), executions.end(), uint64_t{0});
  run.first_non_finite = executor.first_non_finite();
  Outputs outputs = memory.TakeOutputs();
  for (auto& [target, values] : *machine.exports) {
    if (outputs.contains(ExportTargetName(target)))
      Refuse("{}: a buffer has the name of the export {}", launch.file, ExportTargetName(target));
    outputs[ExportTargetName(target)] = {std::move(values), true};
  }
  return {std::move(report), std::move(outputs)};
}

Outcome RunOn(unsigned threads, const Kernel& kernel, const Launch& launch, const Chip& chip,
              Observer* observer) {
  Report report = StaticReport(kernel, chip);
  if (report.occupancy.resident_groups == 0) {
    Refuse("{}: a work-group of {} does not fit {}, for lack of {}", launch.file,
           kernel.footprint.workgroup_size, chip.name(), report.occupancy.limited_by);
  }
  const Plan plan = PlanLaunch(kernel, launch);
  report.bindings = plan.bindings;
  std::ranges::copy(plan.assumptions, std::back_inserter(report.assumptions));
  if (!launch.timing) return RunOnce(kernel, plan, std::move(report), nullptr, observer, threads);
  TimedRun timed(kernel, launch, chip);
  if (launch.warm) {
    const Outcome before = RunOnce(kernel, plan, report, &timed, observer, threads);
    uint64_t bytes = 0;
    for (const auto& [name, output] : before.outputs) bytes += output.contents.bytes().size();
    timed.DropWhatTheWholeLaunchEvicts(bytes);
  }
  Outcome outcome = RunOnce(kernel, plan, std::move(report), &timed, observer, threads);
  timed.Fill(outcome.report);
  return outcome;
}

}  // namespace

Outcome RunKernel(const Kernel& kernel, const Launch& launch, const Chip& chip, Observer* observer) {
  for (const auto& missing : kernel.program.missing_symbols) {
    kernel.program.source->Within(missing.second, [&] {
      RefuseLine(
          "the code needs '{}', which is not in the listing; give the code object or the compiler's whole "
          "output, or use `analyze`",
          missing.first);
    });
  }
  return WithThreadsOrOne(launch.threads,
                          [&](unsigned threads) { return RunOn(threads, kernel, launch, chip, observer); });
}

}  // namespace halfwave::rdna2
