#include "sim/cypress/kernel.h"

#include <algorithm>

#include "isa/cypress/liveness.h"
#include "isa/cypress/packing/vacancies.h"
#include "isa/cypress/printer.h"
#include "isa/cypress/reader.h"
#include "isa/lists.h"
#include "models/cypress/estimate.h"
#include "models/cypress/memory_path.h"
#include "sim/cypress/arguments.h"

namespace halfwave::cypress {
namespace {

bool UsesLds(const Operation& operation) {
  return operation.lds != nullptr || std::ranges::any_of(operation.sources(), &Operand::is_lds_direct);
}

// A bundle counts as the first of its kinds of work.
void AddBundle(const Bundle& bundle, Report& report) {
  BundleRow& grid = report.bundles.emplace_back(BundleRow{static_cast<uint32_t>(report.instructions.size())});
  InstructionRow row = {bundle.line()};
  bundle.ForEach([&](const Operation& operation, unsigned slot) {
    const std::string text = Print(operation, slot);
    AppendItem(row.text, fmt::format("{} [{}]", text.substr(3), text[0]), "; ");
    grid.slots[slot] = text.substr(3);
    row.work = std::min(row.work, WorkOf(operation));
  });
  row.text.erase(
      std::unique(row.text.begin(), row.text.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
      row.text.end());
  report.instructions.push_back(std::move(row));
}

uint32_t GprsIn(const RegisterSet& registers) {
  uint32_t count = 0;
  for (unsigned gpr = 0; gpr < kDiscardGpr; ++gpr) {
    const unsigned x = gpr * kChannels;
    count += registers[x] || registers[x + 1] || registers[x + 2] || registers[x + 3] ? 1U : 0U;
  }
  return count;
}

void AddRows(const Program& program, Report& report) {
  const std::vector<RegisterSet> live = LiveAfter(program);
  std::vector<uint32_t> open_loops;
  for (size_t index = 0; index < program.code.size(); ++index) {
    const Control& control = program.code[index];
    std::vector<InstructionRow>& rows = report.instructions;
    const auto first = static_cast<uint32_t>(rows.size());
    const Work work = control.form() == Form::Rat      ? Work::VectorMemory
                      : control.form() == Form::Export ? Work::Export
                                                       : Work::Control;
    std::string text = Print(control);
    if (const size_t colon = text.find(": "); colon != std::string::npos) text.erase(colon, 1);
    rows.push_back({control.line, text, work});
    for (const Bundle& bundle : control.bundles) AddBundle(bundle, report);
    for (const Fetch& fetch : control.fetches)
      rows.push_back({fetch.line, Print(fetch), fetch.gds() ? Work::Lds : Work::VectorMemory});
    const RegisterUse use = UsedRegisters(control);
    const uint32_t gprs = std::min(GprsIn(live[index] | use.read | use.written),
                                   static_cast<uint32_t>(report.registers[0].AsDouble()));
    for (InstructionRow& row : std::span(rows).subspan(first)) row.live_vgprs = gprs;
    if (control.op == ControlOp::LoopStart || control.op == ControlOp::LoopDx10 ||
        control.op == ControlOp::LoopNoAl)
      open_loops.push_back(first + 1);
    if (control.op != ControlOp::LoopEnd || open_loops.empty()) continue;
    report.loops.push_back({open_loops.back(), first + 1});
    open_loops.pop_back();
  }
  std::ranges::sort(report.loops, {}, &LoopRow::first);
}

Figures EstimateFigures(const Kernel& kernel, const Chip& chip, uint64_t instructions) {
  const Program& program = kernel.program;
  const Estimate estimate = EstimateCost(program, Parameters(chip), DramLatency(chip));
  Figures figures = {{"latency", "latency", estimate.latency.count},
                     {"inverse_throughput", "inverse throughput", estimate.inverse_throughput.count},
                     {"instructions", "instructions", instructions},
                     {"code_bytes", "code bytes", uint64_t{program.code_bytes()}},
                     {"clauses", "clauses",
                      static_cast<uint64_t>(std::ranges::count_if(program.code, &Control::has_clause))}};
  for (const Section& section : BundleSections(kernel.steps, std::vector<uint64_t>(kernel.steps.size(), 1))) {
    for (Figure figure : section.figures) {
      if (section.key == "slot_use")
        figure = {"slot_" + figure.key, "slot " + figure.label, figure.value, figure.unit};
      if (section.key == "empty_slots")
        figure = {"empty_" + figure.key, "empty by " + figure.label, figure.value, figure.unit};
      figures.push_back(figure);
    }
  }
  return figures;
}

}  // namespace

Kernel::Kernel(const Job& job) : program(ReadProgram(job.source, job.launch.entry)), steps(StepsOf(program)) {
  const Launch& launch = job.launch;
  if (launch.wave.value_or(kWaveLanes) != kWaveLanes)
    Refuse("{}: Cypress has only wavefronts of 64", launch.file);
  if (!launch.features.empty())
    Refuse("{}: the feature {} is for RDNA2, and this is Cypress code", launch.file, launch.features[0]);
  const bool pixel = program.pixel_shader();
  workgroup = launch.workgroup.value_or(Extent{{kWaveLanes, 1, 1}});
  if (!launch.workgroup && !pixel) assumptions.emplace_back("work-groups of 64 (--workgroup sets them)");
  if (!pixel && program.abi == Abi::Amd)
    assumptions.emplace_back("the launch state of AMD's OpenCL compiler (.abi llvm chooses LLVM's)");
  args = launch.args ? *launch.args : GuessArguments(program, launch, assumptions);
  args_guessed = !launch.args && !args.empty();

  static_lds_bytes = launch.lds.value_or(program.lds_bytes.value_or(0));
  const uint64_t lds_bytes = LocalOffsets(static_lds_bytes, args).back();
  if (lds_bytes > kMaxLdsBytes)
    Refuse("{}: a work-group needs {} bytes of LDS, and Cypress has {}", launch.file, lds_bytes,
           kMaxLdsBytes);
  reachable_lds_bytes = static_cast<uint32_t>(lds_bytes);
  if (lds_bytes == 0 && !launch.lds && program.Any(UsesLds)) {
    reachable_lds_bytes = kMaxLdsBytes;
    assumptions.emplace_back(
        "no LDS size is stated, so all of it can be reached and none counts against occupancy (--lds sets "
        "it)");
  }
  footprint = {program.gprs(), static_cast<uint32_t>(lds_bytes),
               CeilDiv(static_cast<uint32_t>(workgroup.Volume()), kWaveLanes), !pixel};
  occupancy = ComputeOccupancy(job.chip, footprint);
  if (occupancy.resident_groups == 0) {
    Refuse("{}: a work-group of {} with {} GPRs does not fit a SIMD of {}: it is short of {}", launch.file,
           workgroup.Volume(), footprint.gprs, job.chip.name(), occupancy.limited_by);
  }
}

Work WorkOf(const Operation& operation) {
  const OpInfo& info = operation.info();
  const auto named = [&](std::string_view part) { return info.name.find(part) != std::string_view::npos; };
  if (info.kind == Kind::Lds) return Work::Lds;
  if (named("FLT")) return Work::Conversion;
  if (operation.op == Op::MOV || named("CND") || named("INTERP_LOAD")) return Work::Move;
  if (info.kind == Kind::Nothing || info.kind == Kind::Sync || info.kind == Kind::State) return Work::Control;
  return named("_64") ? Work::Fp64 : named("_INT") || named("_UINT") ? Work::Integer : Work::Fp32;
}

std::vector<Section> BundleSections(std::span<const Step> steps, std::span<const uint64_t> weights) {
  uint64_t bundles = 0;
  uint64_t operations = 0;
  std::array<uint64_t, kSlots> used{};
  EnumArray<Vacancy, uint64_t> empty;
  std::vector<Vacancies> vacancies;
  for (size_t i = 0; i < steps.size(); ++i) {
    const Control& clause = *steps[i].control;
    if (steps[i].starts_clause && !clause.bundles.empty()) vacancies = ExplainVacancies(clause);
    for (const Bundle& bundle : steps[i].bundles) {
      bundles += weights[i];
      operations += weights[i] * bundle.size();
      bundle.ForEach([&](const Operation&, unsigned slot) { used[slot] += weights[i]; });
      for (const Vacancy reason : kAll<Vacancy>)
        empty[reason] += weights[i] * vacancies[static_cast<size_t>(&bundle - clause.bundles.data())][reason];
    }
  }
  const auto each_bundle = [&](uint64_t count) {
    return static_cast<double>(count) / static_cast<double>(std::max<uint64_t>(bundles, 1));
  };
  std::vector<Section> sections = {
      {"packing",
       "packing",
       {{"bundles", "bundles", bundles},
        {"operations", "operations", operations},
        {"operations_per_bundle", "operations a bundle", each_bundle(operations)}}},
      {"slot_use", "slot use"},
      {"empty_slots", "empty slots"}};
  for (unsigned slot = 0; slot < kSlots; ++slot) {
    const std::string name(1, kSlotNames[slot]);
    sections[1].figures.push_back({name, name, each_bundle(used[slot]), "share"});
  }
  constexpr EnumArray<Vacancy, std::pair<const char*, const char*>> kNames = {
      {{{"dependency", "dependency"},
        {"t_only", "t-only"},
        {"slot", "slot rule"},
        {"read_port", "read port"},
        {"constant_port", "constant port"},
        {"literal", "literal"},
        {"unpacked", "packing"}}}};
  for (const Vacancy reason : kAll<Vacancy>) {
    sections[2].figures.push_back(
        {kNames[reason].first, kNames[reason].second, each_bundle(empty[reason]) / kSlots, "share"});
  }
  return sections;
}

Report StaticReport(const Kernel& kernel, const Chip& chip) {
  const Program& program = kernel.program;
  Report report = {.source = program.source,
                   .entry = program.name,
                   .stage = program.pixel_shader()      ? "pixel"
                            : program.Has(Form::Export) ? "vertex"
                                                        : "compute",
                   .arch = chip.arch(),
                   .gpu = chip.name(),
                   .wave_size = kWaveLanes,
                   .workgroup_size = static_cast<uint32_t>(kernel.workgroup.Volume()),
                   .lds_bytes = kernel.footprint.lds_bytes,
                   .other_entries = program.other_entries,
                   .assumptions = kernel.assumptions,
                   .registers = {{"gprs", "GPRs", uint64_t{kernel.footprint.gprs}}},
                   .occupancy = kernel.occupancy};
  AddRows(program, report);
  report.estimate = EstimateFigures(kernel, chip, report.instructions.size());
  return report;
}

}  // namespace halfwave::cypress
