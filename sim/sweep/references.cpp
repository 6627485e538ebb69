#include "sim/sweep/references.h"

#include <algorithm>
#include <cmath>

#include "isa/text.h"

namespace halfwave {
namespace {

// [64], 64 and 64.0 are one value, however a spreadsheet or script has saved it.
std::string Plain(std::string label) {
  if (label.starts_with('['))
    std::erase_if(label, [](char c) { return c == '[' || c == ']' || c == '"' || IsSpace(c); });
  const auto number = CellNumber(label);
  return number && std::abs(*number) < 0x1p53 ? fmt::format("{}", *number) : label;
}

// Counted from the middle. Ties share the mean of their ranks.
std::vector<double> Ranks(std::span<const TimePair> times, double TimePair::* side) {
  std::vector<double> sorted;
  for (const TimePair& pair : times) sorted.push_back(pair.*side);
  std::ranges::sort(sorted);
  std::vector<double> ranks;
  for (const TimePair& pair : times) {
    const auto equal = std::ranges::equal_range(sorted, pair.*side);
    ranks.push_back(static_cast<double>((equal.begin() - sorted.begin()) - (sorted.end() - equal.end())) / 2);
  }
  return ranks;
}

}  // namespace

ReferenceTable::ReferenceTable(const std::string& path, const Experiment& experiment)
    : source_(Source::Load(path)) {
  std::vector<CsvRecord> records = ReadCsv(*source_);
  header_ = records[0].cells;
  for (size_t axis = 0; axis < experiment.axes.size(); ++axis) {
    if (const auto column = Column(experiment.axes[axis].name)) keys_.emplace_back(axis, *column);
  }
  if (keys_.empty() && !experiment.axes.empty()) {
    throw InputError(source_->Describe(
        records[0].line,
        fmt::format("no column is named after an axis, such as '{}'", experiment.axes[0].name)));
  }
  for (CsvRecord& record : std::span(records).subspan(1)) {
    std::vector<std::string> key;
    key.reserve(keys_.size());
    for (const auto& [axis, column] : keys_) key.push_back(Plain(record.cells[column]));
    const LineNumber line = record.line;
    const auto [row, is_new] = rows_.emplace(std::move(key), std::move(record));
    if (!is_new) {
      throw InputError(
          source_->Describe(line, fmt::format("line {} is for the same point", Number(row->second.line))));
    }
  }
}

std::optional<size_t> ReferenceTable::Column(std::string_view name) const {
  const auto found =
      std::ranges::find_if(header_, [&](const std::string& cell) { return SameWord(cell, name); });
  return found == header_.end() ? std::nullopt : std::optional(static_cast<size_t>(found - header_.begin()));
}

const CsvRecord* ReferenceTable::Find(const std::vector<std::string>& labels) const {
  std::vector<std::string> key;
  key.reserve(keys_.size());
  for (const auto& [axis, column] : keys_) key.push_back(Plain(labels[axis]));
  const auto found = rows_.find(key);
  return found == rows_.end() ? nullptr : &found->second;
}

std::optional<double> ReferenceTable::Time(const CsvRecord& row, size_t column) const {
  const std::optional<double> time = CellNumber(row.cells[column]);
  if (!row.cells[column].empty() && !(time > 0.0))
    throw InputError(
        source_->Describe(row.line, fmt::format("'{}' is no time above zero", row.cells[column])));
  return time;
}

Agreement Agree(std::span<const TimePair> times) {
  Agreement agreement{times.size()};
  const std::vector<double> x = Ranks(times, &TimePair::simulated);
  const std::vector<double> y = Ranks(times, &TimePair::measured);
  double xy = 0;
  double xx = 0;
  double yy = 0;
  for (size_t i = 0; i < times.size(); ++i) {
    const double error = std::abs(times[i].simulated / times[i].measured - 1);
    agreement.mean_error += error / static_cast<double>(times.size());
    agreement.largest_error = std::max(agreement.largest_error, error);
    xy += x[i] * y[i];
    xx += x[i] * x[i];
    yy += y[i] * y[i];
  }
  if (xx * yy > 0) agreement.rank_correlation = xy / std::sqrt(xx * yy);
  return agreement;
}

}  // namespace halfwave
