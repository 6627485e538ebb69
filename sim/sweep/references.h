#pragma once

// CSV files that a sweep is set against: an earlier sweep, or times measured on a card.

#include <map>
#include <span>

#include "sim/report/csv.h"
#include "sim/sweep/experiment.h"

namespace halfwave {

// Finds a point's row by the columns that are named after axes.
class ReferenceTable {
 public:
  ReferenceTable(const std::string& path, const Experiment& experiment);

  const std::string& name() const { return source_->name(); }
  size_t size() const { return rows_.size(); }
  std::optional<size_t> Column(std::string_view name) const;
  const CsvRecord* Find(const std::vector<std::string>& labels) const;
  // Nothing for an empty cell. Refuses what is no positive number.
  std::optional<double> Time(const CsvRecord& row, size_t column) const;

 private:
  std::shared_ptr<const Source> source_;
  std::vector<std::string> header_;
  std::vector<std::pair<size_t, size_t>> keys_;  // Axis and column.
  std::map<std::vector<std::string>, CsvRecord> rows_;
};

struct TimePair {
  double simulated = 0;
  double measured = 0;
};

struct Agreement {
  uint64_t points = 0;
  double mean_error = 0;  // Of |simulated / measured - 1|.
  double largest_error = 0;
  std::optional<double> rank_correlation;  // Spearman's. Nothing if either side is constant.
};

Agreement Agree(std::span<const TimePair> times);

}  // namespace halfwave
