#pragma once

#include "sim/sweep/experiment.h"
#include "sim/sweep/references.h"

namespace halfwave {

struct Shard {
  uint64_t index = 0;  // From 0.
  uint64_t count = 1;

  // Each round of points is dealt from one shard further on, or a shard could get all the slow values of an
  // axis.
  bool Has(uint64_t point) const { return (point + point / count) % count == index; }
};

struct SweepOptions {
  std::string folder;
  unsigned threads = 0;
  bool timing = true;
  bool sampling = true;
  std::optional<Shard> shard;
  // The folders of shards. If given, nothing is simulated.
  std::optional<std::vector<std::string>> merge;
};

// From best to worst.
enum class PointStatus : uint8_t { Ok, Failed, Error, Fault, Count };

// A point, judged by the experiment's requirements.
struct PointRow {
  uint64_t number = 0;
  Point point;
  PointStatus status = PointStatus::Ok;
  std::string message;
  std::vector<std::optional<std::string>> metrics;  // As CSV cells. Nothing where the report has no such key.
  std::vector<std::string> metrics_json;
  std::vector<std::optional<double>> baseline;  // Empty if it has no row for the point.
  std::optional<TimePair> times;
};

// How a metric has moved since the baseline.
struct Movement {
  uint64_t points = 0;
  uint64_t up = 0;
  uint64_t down = 0;
  double before = 0;
  double after = 0;
};

// Its size does not depend on the number of points.
struct SweepSummary {
  static constexpr size_t kMostRows = 24;

  uint64_t points = 0;
  uint64_t reused = 0;
  uint64_t failed = 0;
  uint64_t errors = 0;
  PointStatus worst = PointStatus::Ok;
  std::vector<PointRow> first_rows;
  std::vector<PointRow> first_problems;
  std::optional<PointRow> least;  // By the first metric.
  std::optional<PointRow> most;
  std::vector<Movement> movements;  // Of each metric, given a baseline.
  std::optional<Agreement> agreement;
  std::vector<std::string> notes;
  std::vector<std::string> files;
  double simulating_seconds = 0;  // Summed over threads.
  double working_seconds = 0;
};

// Runs every point that the folder has no result for, and writes the tables and the page.
SweepSummary Sweep(const Experiment& experiment, const SweepOptions& options);

}  // namespace halfwave
