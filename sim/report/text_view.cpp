#include "sim/report/text_view.h"

#include <algorithm>
#include <map>

#include "isa/lists.h"
#include "isa/text.h"
#include "sim/report/format.h"

namespace halfwave {
namespace {

constexpr size_t kStallRows = 5;
constexpr size_t kFindingRows = 5;

std::string Item(std::string_view title, std::string_view text) {
  return Paragraph(fmt::format("  {:<13}", title), text);
}

std::string FiguresText(const Figures& figures) {
  std::string text;
  for (const Figure& figure : figures)
    AppendItem(text, fmt::format("{} {}", figure.label, FigureText(figure)));
  return text;
}

std::string OccupancyText(const Occupancy& occupancy) {
  return fmt::format("{} of {} waves a SIMD, limited by {}{}{}", occupancy.waves_per_simd,
                     occupancy.most_waves_per_simd, occupancy.limited_by,
                     occupancy.for_one_more_wave.empty() ? "" : "; ", occupancy.for_one_more_wave);
}

std::string MixText(const Report& report) {
  const auto mix = report.Mix();
  std::string text;
  for (const Work work : kAll<Work>) {
    if (mix[work] > 0) AppendItem(text, fmt::format("{} {}", Amount(mix[work]), Key(work)));
  }
  std::ranges::replace(text, '_', ' ');
  return text;
}

// By kind, with the values that are short and say something.
std::string BindingsText(const Report& report) {
  constexpr size_t kMostOfAKind = 6;
  std::vector<std::pair<std::string_view, std::vector<std::string>>> kinds;
  for (const BindingRow& binding : report.bindings) {
    if (binding.quiet) continue;
    auto kind = std::ranges::find(kinds, binding.kind, &decltype(kinds)::value_type::first);
    if (kind == kinds.end()) kind = kinds.insert(kind, {binding.kind, {}});
    const bool shown = binding.bound_to != binding.name && binding.bound_to.find(' ') == std::string::npos &&
                       (!binding.synthesised || binding.bound_to.find(',') == std::string::npos);
    kind->second.push_back(shown ? binding.name + '=' + binding.bound_to : binding.name);
  }
  std::string text;
  for (const auto& [kind, names] : kinds) {
    AppendItem(text, kind, "; ");
    for (size_t i = 0; i < std::min(names.size(), kMostOfAKind); ++i) text += ' ' + names[i];
    if (names.size() > kMostOfAKind) text += fmt::format(" and {} more", names.size() - kMostOfAKind);
  }
  return text;
}

std::string_view Mnemonic(const InstructionRow& row) {
  return std::string_view(row.text).substr(0, row.text.find(' '));
}

// Stalls of one instruction and cause, with the producer that it waited for longest.
std::vector<Stall> MergeProducers(const std::vector<Stall>& stalls) {
  std::map<std::pair<uint32_t, StallCause>, size_t> position;
  std::vector<Stall> merged;
  for (const Stall& stall : stalls) {
    const auto [at, fresh] = position.emplace(std::pair(stall.instruction, stall.cause), merged.size());
    if (fresh) {
      merged.push_back(stall);
    } else {
      merged[at->second].lost += stall.lost;
    }
  }
  std::ranges::stable_sort(merged, std::greater<>(), &Stall::lost);
  return merged;
}

std::string StallsText(const Report& report, const RunReport& run, const TimingReport& timing) {
  Table table("rrlll");
  table.Add({"share", "cycles", "at", "cause", "waiting for"});
  const auto place = [&](uint32_t index) {
    return fmt::format("line {} {}", Number(report.instructions[index].line),
                       Mnemonic(report.instructions[index]));
  };
  const std::vector<Stall> stalls = MergeProducers(timing.stalls);
  for (const Stall& stall : std::span(stalls).first(std::min(stalls.size(), kStallRows))) {
    table.Add({Percent(stall.lost.AsDouble() / timing.wave_cycles.AsDouble()),
               Amount(stall.lost.AsDouble() / static_cast<double>(run.waves)), place(stall.instruction),
               std::string(Phrase(stall.cause)), place(stall.producer)});
  }
  return fmt::format("\nLargest stalls, of the {} cycles that a wave lives\n{}",
                     Amount(timing.wave_cycles.AsDouble() / static_cast<double>(run.waves)), table.Text());
}

std::string RunText(const Report& report, const RunReport& run) {
  std::string out = "\nRun\n";
  std::string launch = fmt::format(
      "{} work-items, {} waves, {} wave-instructions", Amount(static_cast<double>(run.work_items)),
      Amount(static_cast<double>(run.waves)), Amount(static_cast<double>(run.wave_instructions)));
  out += Item("launch", launch + (run.sampled ? " (sampled)" : ""));
  if (const auto& timing = run.timing) {
    out += Item("time",
                fmt::format("{}, {} cycles", Duration(timing->seconds), Amount(timing->cycles.AsDouble())));
    out += Item("throughput", Amount(timing->cycles_per_wave) + " cycles a wave at full occupancy");
    out += Item("latency", Amount(timing->wave_latency.AsDouble()) + " cycles for one work-group alone");
    std::string units;
    for (const UnitUse& unit : timing->units) {
      if (unit.busy >= 0.005) AppendItem(units, fmt::format("{} {}", unit.name, Percent(unit.busy)));
    }
    if (!units.empty()) out += Item("busy", units);
  }
  for (const Section& section : run.sections) {
    if (!section.quiet && !section.figures.empty()) out += Item(section.title, FiguresText(section.figures));
  }
  out += Item("a wave runs", MixText(report));
  return run.timing ? out + StallsText(report, run, *run.timing) : out;
}

}  // namespace

std::string Verdict(const Report& report) {
  const std::string name = ShortNames({&report}).front();
  if (!report.ChecksHold()) return name + " does not compute the expected values.";
  if (!report.run) return fmt::format("{} fits {}.", name, OccupancyText(report.occupancy));
  const auto& timing = report.run->timing;
  if (!timing) return fmt::format("{} ran {}, untimed.", name, Counted(report.run->waves, "wave"));
  const std::string cost = report.run->grid_given
                               ? "takes " + Duration(timing->seconds)
                               : fmt::format("costs {} cycles a wave", Amount(timing->cycles_per_wave));
  return fmt::format("{} {} on {}, bound by {}.", name, cost, report.gpu, timing->bottleneck);
}

std::string RemarksText(const Report& report, std::string_view name) {
  std::string out;
  const auto remark = [&](const Finding& finding) {
    out += Paragraph("  - ", fmt::format("{}:{}: {}", name, Number(finding.line), finding.message));
  };
  for (const CheckRow& check : report.checks) {
    out += Paragraph("  - ", check.mismatches == 0
                                 ? fmt::format("{}: '{}' is as expected", name, check.buffer)
                                 : fmt::format("{}: '{}' is wrong in {} of {} values; {}", name, check.buffer,
                                               check.mismatches, check.elements, check.first_mismatch));
  }
  if (report.run && report.run->first_non_finite) remark(*report.run->first_non_finite);
  std::ranges::for_each(std::span(report.findings).first(std::min(report.findings.size(), kFindingRows)),
                        remark);
  if (report.findings.size() > kFindingRows)
    out += fmt::format("  - and {} more; --json lists all\n", report.findings.size() - kFindingRows);
  return out;
}

std::string ReportText(const Report& report) {
  std::string out = Paragraph("", Verdict(report));
  if (report.run) out += RunText(report, *report.run);
  out += "\nCode\n";
  std::string kernel =
      fmt::format("{}{}{}, wave{}, {} a group, on {}", report.entry, report.entry.empty() ? "" : ": ",
                  report.stage, report.wave_size, Counted(report.workgroup_size, "work-item"), report.gpu);
  if (report.lds_bytes != 0) AppendItem(kernel, fmt::format("{} bytes of LDS", Amount(report.lds_bytes)));
  if (report.scratch_bytes_per_lane != 0)
    AppendItem(kernel, fmt::format("{} bytes of scratch a lane", Amount(report.scratch_bytes_per_lane)));
  out += Item("kernel", kernel);
  out += Item("registers", FiguresText(report.registers));
  if (report.run) out += Item("occupancy", OccupancyText(report.occupancy));
  out += Item("estimate", FiguresText(report.estimate));
  if (!report.run) out += Item("as written", MixText(report));
  std::string others;
  for (const std::string& entry : report.other_entries) AppendItem(others, entry);
  if (!others.empty()) out += Item("also in file", others + " (choose with --entry)");
  if (const std::string bindings = BindingsText(report); !bindings.empty()) out += Item("bindings", bindings);
  if (const std::string remarks = RemarksText(report, ShortNames({&report}).front()); !remarks.empty())
    out += "\nFound\n" + remarks;
  if (!report.assumptions.empty()) out += "\nAssumed\n";
  for (const std::string& assumption : report.assumptions) out += Paragraph("  - ", assumption);
  return out;
}

std::string AnnotatedListing(const Report& report) {
  const TimingReport* timing = report.run && report.run->timing ? &*report.run->timing : nullptr;
  const double waves = report.run ? static_cast<double>(report.run->waves) : 1;
  std::vector<Cycles> lost(report.instructions.size());
  std::vector<std::string> reasons(report.instructions.size());
  for (const Stall& stall : timing != nullptr ? MergeProducers(timing->stalls) : std::vector<Stall>{}) {
    lost[stall.instruction] += stall.lost;
    if (reasons[stall.instruction].empty()) {
      reasons[stall.instruction] = fmt::format("  ; {}, line {}", Phrase(stall.cause),
                                               Number(report.instructions[stall.producer].line));
    }
  }
  const bool split = FindFigure(report.registers, "vgprs_used") != nullptr;
  Table table(split ? "rrrrrl" : "rrrr-l");
  table.Add({"line", report.run ? "runs" : "", timing != nullptr ? "stalled" : "", split ? "VGPRs" : "GPRs",
             "SGPRs",
             report.run ? "(runs and stalled cycles are for one wave; registers are those live)"
                        : "(live registers)"});
  for (size_t i = 0; i < report.instructions.size(); ++i) {
    const InstructionRow& row = report.instructions[i];
    table.Add({std::to_string(Number(row.line)),
               report.run ? Amount(static_cast<double>(row.executions) / waves) : "",
               lost[i] == Cycles{} ? "" : Amount(lost[i].AsDouble() / waves), std::to_string(row.live_vgprs),
               std::to_string(row.live_sgprs), row.text + reasons[i]});
  }
  return fmt::format("\n{}\n{}", report.source->name(), table.Text());
}

}  // namespace halfwave
