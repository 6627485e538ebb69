#include "sim/sweep/judge.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "isa/lists.h"
#include "isa/text.h"
#include "sim/report/metrics.h"

namespace halfwave {
namespace {

struct TimeColumn {
  std::string_view name;
  std::string_view metric;
  double unit;
};

constexpr auto kTimeColumns = std::to_array<TimeColumn>({{"seconds", "run.seconds", 1},
                                                         {"milliseconds", "run.seconds", 1e-3},
                                                         {"microseconds", "run.seconds", 1e-6},
                                                         {"nanoseconds", "run.seconds", 1e-9},
                                                         {"cycles", "run.cycles", 1}});

bool IsRelative(const Requirement& requirement) { return requirement.increase || requirement.decrease; }

// The slack is for a baseline that a spreadsheet has saved with fewer digits.
bool Exceeds(double change, double before, const std::optional<Allowance>& allowance) {
  return allowance && change > allowance->amount + std::abs(before) * (allowance->percent / 100 + 1e-12);
}

}  // namespace

void Fail(PointRow& row, const std::string& reason) {
  row.status = std::max(row.status, PointStatus::Failed);
  AppendItem(row.message, reason, "; ");
}

Judge::Judge(const Experiment& experiment) : experiment_(experiment), requirements_(experiment.requirements) {
  if (experiment.baseline) ReadBaseline(*experiment.baseline);
  if (experiment.measured) ReadMeasured(*experiment.measured);
}

void Judge::ReadBaseline(const std::string& path) {
  const ReferenceTable& table = baseline_.emplace(path, experiment_);
  for (const std::string& metric : experiment_.metrics) baseline_columns_.push_back(table.Column(metric));
  for (const Requirement& requirement : requirements_) {
    if (IsRelative(requirement) && !baseline_columns_[requirement.metric])
      Refuse("{}: there is no column '{}' to compare with", path, experiment_.metrics[requirement.metric]);
  }
  if (std::ranges::none_of(baseline_columns_, &std::optional<size_t>::has_value))
    Refuse("{}: no column is named after a metric of the experiment", path);
  if (std::ranges::any_of(requirements_, IsRelative)) return;
  for (size_t metric = 0; metric < experiment_.metrics.size(); ++metric) {
    const int better = BetterDirection(experiment_.metrics[metric]);
    if (better > 0) requirements_.push_back({.metric = metric, .decrease = Allowance{}});
    if (better < 0) requirements_.push_back({.metric = metric, .increase = Allowance{}});
  }
}

void Judge::ReadMeasured(const std::string& path) {
  const ReferenceTable& table = measured_.emplace(path, experiment_);
  for (const TimeColumn& candidate : kTimeColumns) {
    if (const auto column = table.Column(candidate.name)) {
      measured_column_ = *column;
      measured_unit_ = candidate.unit;
      timed_metric_ = candidate.metric;
      return;
    }
  }
  Refuse("{}: no column is named seconds, milliseconds, microseconds, nanoseconds or cycles", path);
}

std::optional<std::string> Judge::Breach(const Requirement& requirement, const PointRow& row) const {
  const std::string& name = experiment_.metrics[requirement.metric];
  const std::optional<std::string>& cell = row.metrics[requirement.metric];
  const std::optional<double> value = CellNumber(cell.value_or(""));
  if (requirement.equals && cell != requirement.equals &&
      !(value && value == CellNumber(*requirement.equals)))
    return fmt::format("{} is {}, not {}", name, cell.value_or("missing"), *requirement.equals);
  const bool compared = !row.baseline.empty() && row.baseline[requirement.metric];
  const double before = compared ? row.baseline[requirement.metric].value_or(0) : 0;
  if (!value) {
    const bool needs_number = requirement.min || requirement.max || (compared && IsRelative(requirement));
    return needs_number ? std::optional(fmt::format("the report has no number at {}", name)) : std::nullopt;
  }
  if (requirement.min && *value < *requirement.min)
    return fmt::format("{} is {}, below the minimum of {}", name, *value, *requirement.min);
  if (requirement.max && *value > *requirement.max)
    return fmt::format("{} is {}, above the maximum of {}", name, *value, *requirement.max);
  if (compared && (Exceeds(*value - before, before, requirement.increase) ||
                   Exceeds(before - *value, before, requirement.decrease)))
    return fmt::format("{} {} from {} to {}", name, *value > before ? "rose" : "fell", before, *value);
  return std::nullopt;
}

void Judge::Assess(PointRow& row, std::optional<double> simulated) const {
  const std::vector<std::string> labels = experiment_.Labels(row.point);
  if (const CsvRecord* earlier = baseline_ ? baseline_->Find(labels) : nullptr) {
    for (const std::optional<size_t>& column : baseline_columns_)
      row.baseline.push_back(column ? CellNumber(earlier->cells[*column]) : std::nullopt);
  }
  if (row.status >= PointStatus::Error) return;
  if (measured_ && simulated) {
    const CsvRecord* measurement = measured_->Find(labels);
    const auto time = measurement != nullptr ? measured_->Time(*measurement, measured_column_) : std::nullopt;
    if (time) row.times = TimePair{*simulated, *time * measured_unit_};
  }
  for (const Requirement& requirement : requirements_) {
    if (!requirement.where.Has(row.point)) continue;
    if (const auto breach = Breach(requirement, row)) Fail(row, *breach);
  }
}

std::vector<std::string> Judge::Notes(uint64_t points, uint64_t in_baseline, uint64_t measured) const {
  std::vector<std::string> notes;
  if (!baseline_ && std::ranges::any_of(requirements_, IsRelative))
    notes.emplace_back("No baseline was given, so no increase or decrease was checked.");
  if (baseline_ && in_baseline != points)
    notes.push_back(
        fmt::format("{} has no row for {}.", baseline_->name(), Counted(points - in_baseline, "point")));
  if (measured_ && measured != points)
    notes.push_back(fmt::format("No time from {} was set against {}.", measured_->name(),
                                Counted(points - measured, "point")));
  return notes;
}

}  // namespace halfwave
