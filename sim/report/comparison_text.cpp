#include <algorithm>
#include <cmath>
#include <functional>

#include "isa/text.h"
#include "sim/report/format.h"
#include "sim/report/text_view.h"

namespace halfwave {
namespace {

class SideBySide {
 public:
  explicit SideBySide(const Comparison& comparison)
      : kernels_(comparison.kernels), table_("l" + std::string(kernels_.size(), 'r')) {
    std::vector<std::string> heading = Names(comparison);
    heading.insert(heading.begin(), "");
    table_.Add(std::move(heading));
  }

  void Row(std::string label, const std::function<std::string(const Report&)>& cell) {
    std::vector<std::string> cells = {std::move(label)};
    for (const Report& report : kernels_) cells.push_back(cell(report));
    table_.Add(std::move(cells));
  }

  // Those of `keys` that any kernel has.
  void FigureRows(Figures Report::* member, std::initializer_list<std::string_view> keys,
                  std::string_view prefix = "") {
    for (const std::string_view key : keys) {
      const auto owner = std::ranges::find_if(
          kernels_, [&](const Report& report) { return FindFigure(report.*member, key) != nullptr; });
      if (owner == kernels_.end()) continue;
      Row(fmt::format("{}{}", prefix, FindFigure(*owner.*member, key)->label), [&](const Report& report) {
        const Figure* figure = FindFigure(report.*member, key);
        return figure != nullptr ? FigureText(*figure) : "-";
      });
    }
  }

  // The classes from `first` to `last` as one row, unless no kernel has any.
  void MixRow(std::string_view label, Work first, Work last) {
    const auto sum = [&](const Report& report) {
      const auto mix = report.Mix();
      double count = 0;
      for (const Work work : kAll<Work>) count += work >= first && work <= last ? mix[work] : 0;
      return count;
    };
    if (std::ranges::none_of(kernels_, [&](const Report& report) { return sum(report) > 0; })) return;
    Row(fmt::format("  {}", label), [&](const Report& report) { return Amount(sum(report)); });
  }

  std::string Text() const { return table_.Text(); }

 private:
  const std::vector<Report>& kernels_;
  Table table_;
};

const TimingReport& TimingOf(const Report& report) { return report.run.value().timing.value(); }

std::string TableText(const Comparison& comparison) {
  SideBySide table(comparison);
  const Report& first = comparison.kernels.front();
  if (first.run.value().timing) {
    if (comparison.whole_launch)
      table.Row("time", [](const Report& r) { return Duration(TimingOf(r).seconds); });
    table.Row("throughput, cycles a wave",
              [](const Report& r) { return Amount(TimingOf(r).cycles_per_wave); });
    table.Row("latency, cycles of a lone group",
              [](const Report& r) { return Amount(TimingOf(r).wave_latency.AsDouble()); });
    table.Row("bound by", [](const Report& r) { return TimingOf(r).bottleneck; });
  }
  if (std::ranges::any_of(comparison.kernels,
                          [&](const Report& r) { return r.wave_size != first.wave_size; })) {
    table.Row("wave size", [](const Report& r) { return std::to_string(r.wave_size); });
  }
  table.FigureRows(&Report::registers, {"vgprs_allocated", "vgprs_peak_live", "gprs"});
  table.Row("waves a SIMD", [](const Report& r) { return std::to_string(r.occupancy.waves_per_simd); });
  table.FigureRows(&Report::estimate, {"latency", "inverse_throughput", "subgroups_per_simd"}, "estimate: ");
  table.Row("instructions a wave", [](const Report& r) {
    return Amount(static_cast<double>(r.run.value().wave_instructions) /
                  static_cast<double>(r.run.value().waves));
  });
  for (const Work work : kAll<Work>) {
    if (IsVectorAlu(work)) table.MixRow(Phrase(work), work, work);
  }
  table.MixRow("memory and export", Work::ScalarMemory, Work::Export);
  return table.Text();
}

}  // namespace

std::vector<std::string> Names(const Comparison& comparison) {
  std::vector<const Report*> reports;
  reports.reserve(comparison.kernels.size());
  for (const Report& report : comparison.kernels) reports.push_back(&report);
  return ShortNames(reports);
}

std::string DifferenceText(const OutputDifference& output) {
  if (!output.comparable) return fmt::format("'{}' is missing from one, or has another size", output.name);
  const std::string non_finite =
      output.non_finite == 0
          ? ""
          : fmt::format("; {} are infinite or NaN", Amount(static_cast<double>(output.non_finite)));
  const std::string elements = Amount(static_cast<double>(output.elements));
  if (output.differing == 0)
    return fmt::format("'{}' is the same in all {} values{}", output.name, elements, non_finite);
  return fmt::format("'{}' differs in {} of {} values, by up to {:.3g} ({} relative), RMS {:.3g}{}",
                     output.name, Amount(static_cast<double>(output.differing)), elements, output.max_abs,
                     Percent(output.max_rel), output.rms, non_finite);
}

std::string Verdict(const Comparison& comparison, size_t difference) {
  const std::vector<std::string> names = Names(comparison);
  const std::string& name = names[difference + 1];
  const std::optional<double> speedup = comparison.differences[difference].speedup;
  if (!speedup) return fmt::format("{} ran beside {}, untimed.", name, names[0]);
  const std::string_view basis =
      comparison.whole_launch ? "over the whole launch" : "per work-item at full occupancy";
  if (std::abs(*speedup - 1) < 0.005) return fmt::format("{} is as fast as {}, {}.", name, names[0], basis);
  return fmt::format("{} is {} than {}: {:.2f} times its speed, {}.", name,
                     *speedup < 1 ? "SLOWER" : "FASTER", names[0], *speedup, basis);
}

std::string ComparisonText(const Comparison& comparison) {
  const std::vector<std::string> names = Names(comparison);
  std::string out;
  std::string values;
  for (size_t i = 0; i < comparison.differences.size(); ++i) {
    out += Paragraph("", Verdict(comparison, i));
    for (const std::string& cause : comparison.differences[i].causes) out += Paragraph("  - ", cause);
    out += '\n';
    for (const OutputDifference& output : comparison.differences[i].outputs) {
      values += Paragraph("  - ", fmt::format("{}: {}", names[i + 1], DifferenceText(output)));
    }
  }
  out += TableText(comparison);
  for (const std::string& note : comparison.notes) values += Paragraph("  - ", note);
  std::vector<std::string_view> assumptions;
  for (size_t i = 0; i < names.size(); ++i) {
    values += RemarksText(comparison.kernels[i], names[i]);
    for (const std::string& assumption : comparison.kernels[i].assumptions) {
      if (std::ranges::count(assumptions, assumption) == 0) assumptions.emplace_back(assumption);
    }
  }
  if (!values.empty()) out += "\nValues\n" + values;
  if (!assumptions.empty()) out += "\nAssumed\n";
  for (const std::string_view assumption : assumptions) out += Paragraph("  - ", assumption);
  return out;
}

}  // namespace halfwave
