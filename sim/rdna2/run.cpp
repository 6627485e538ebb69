#include "sim/rdna2/run.h"

#include <numeric>

#include "sim/rdna2/executor.h"
#include "sim/rdna2/timed_run.h"

namespace halfwave::rdna2 {
namespace {

// Four times what a work-group processor holds of wave64s, and so enough for a steady state.
constexpr uint32_t kDefaultWorkItems = 16384;
// No 32-bit offset leads from one buffer into the next.
constexpr uint64_t kBufferGap = uint64_t{1} << 34;

Geometry ChooseGeometry(const Kernel& kernel, const Launch& launch, Report& report) {
  if (launch.grid) return {*launch.grid, kernel.workgroup};
  const Extent& group = kernel.workgroup;
  const auto groups = static_cast<uint32_t>(CeilDiv<uint64_t>(kDefaultWorkItems, group.Volume()));
  const uint32_t rows = group[1] > 1 ? 1U << std::countr_zero(groups) / 2 : 1;
  const Extent grid = {{group[0] * groups / rows, group[1] * rows, group[2]}, group.dimensions};
  report.assumptions.push_back(fmt::format(
      "no grid was given, so {} work-items run on one WGP, which reaches a steady state (--grid sets it)",
      grid.Volume()));
  return {grid, group};
}

Address MapCode(const Program& program, Memory& memory) {
  const size_t size = program.data_offset() + program.data.bytes.size();
  Region& region =
      memory.Add("the code and its constants", Region::Role::ReadOnly, Array(DataType::U8, size));
  std::ranges::copy(MemoryImage(program, Bits(region.base)), region.contents.bytes().begin());
  return region.base;
}

Outcome RunOnce(const Kernel& kernel, const Launch& launch, Report report, TimedRun* timed) {
  const Program& program = kernel.program;
  Memory memory(Address{kBufferGap}, kBufferGap);
  memory.AddBuffers(launch);
  Machine machine(program, memory, ChooseGeometry(kernel, launch, report));
  machine.code = MapCode(program, memory);
  const Executable executable = Lower(machine);
  std::ranges::copy(executable.assumptions, std::back_inserter(report.assumptions));
  RunReport& run = report.run.emplace(
      RunReport{.work_items = machine.geometry.grid.Volume(), .grid_given = launch.grid.has_value()});
  const auto setup = (program.metadata.hsa ? SetUpHsaKernel : SetUpShader)(kernel, launch, machine, report);

  Executor executor(kernel, machine, executable, *setup, launch.max_instructions);
  if (timed != nullptr) timed->Simulate(executor, machine.geometry);
  executor.RunUntil(machine.geometry.GroupCount());

  const std::vector<uint64_t> executions = executor.Executions();
  for (InstructionIndex i = 0; i < program.size(); ++i) report.instructions[i].executions = executions[i];
  run.waves = executor.Waves();
  run.wave_instructions = std::accumulate(executions.begin(), executions.end(), uint64_t{0});
  run.first_non_finite = executor.first_non_finite();
  Outputs outputs = memory.TakeOutputs();
  for (auto& [target, values] : machine.exports) {
    if (outputs.contains(ExportTargetName(target)))
      Refuse("{}: a buffer has the name of the export {}", launch.file, ExportTargetName(target));
    outputs[ExportTargetName(target)] = {std::move(values), true};
  }
  return {std::move(report), std::move(outputs)};
}

}  // namespace

Outcome RunKernel(const Kernel& kernel, const Launch& launch, const Chip& chip) {
  Report report = StaticReport(kernel, chip);
  if (report.occupancy.resident_groups == 0) {
    Refuse("{}: a work-group of {} does not fit {}, for lack of {}", launch.file,
           kernel.footprint.workgroup_size, chip.name(), report.occupancy.limited_by);
  }
  if (!launch.timing) return RunOnce(kernel, launch, std::move(report), nullptr);
  TimedRun timed(kernel, launch, chip);
  if (launch.warm) RunOnce(kernel, launch, report, &timed);
  Outcome outcome = RunOnce(kernel, launch, std::move(report), &timed);
  timed.Fill(outcome.report);
  return outcome;
}

}  // namespace halfwave::rdna2
