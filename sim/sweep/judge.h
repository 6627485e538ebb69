#pragma once

#include "sim/sweep/sweep.h"

namespace halfwave {

// Holds points to the experiment's requirements, baseline and measured times.
class Judge {
 public:
  explicit Judge(const Experiment& experiment);

  // The metric that the measured times are set against, if there are any.
  std::string_view timed_metric() const { return timed_metric_; }
  // `simulated` is the point's value of that metric.
  void Assess(PointRow& row, std::optional<double> simulated) const;
  // What the user should know of the comparisons, given how many points took part in each.
  std::vector<std::string> Notes(uint64_t points, uint64_t in_baseline, uint64_t measured) const;

 private:
  void ReadBaseline(const std::string& path);
  void ReadMeasured(const std::string& path);
  std::optional<std::string> Breach(const Requirement& requirement, const PointRow& row) const;

  const Experiment& experiment_;
  std::vector<Requirement> requirements_;
  std::optional<ReferenceTable> baseline_;
  std::vector<std::optional<size_t>> baseline_columns_;
  std::optional<ReferenceTable> measured_;
  size_t measured_column_ = 0;
  double measured_unit_ = 1;
  std::string_view timed_metric_;
};

// Marks the row as failed, unless it is worse already.
void Fail(PointRow& row, const std::string& reason);

}  // namespace halfwave
