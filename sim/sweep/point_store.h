#pragma once

#include <nlohmann/json.hpp>

#include "sim/sweep/sweep.h"

namespace halfwave {

struct Launch;

// What simulating a point gave, whatever the experiment asks of it.
struct PointResult {
  PointStatus status = PointStatus::Ok;
  std::string error;
  nlohmann::ordered_json report;
  std::string report_text = "null";
  bool reused = false;
  double simulating_seconds = 0;
};

// A file for each finished point, named by a digest of all that the result depends on.
class PointStore {
 public:
  PointStore(const Experiment& experiment, const SweepOptions& options, unsigned threads_per_point);

  // Nothing if a merge lacks the point. Safe on several threads.
  std::optional<PointResult> Obtain(const Point& point) const;

 private:
  std::optional<PointResult> Recall(const std::string& name) const;
  void Keep(const std::string& name, const PointResult& result) const;
  PointResult Simulate(Launch launch, std::shared_ptr<const Source> listing) const;

  const Experiment& experiment_;
  const SweepOptions& options_;
  unsigned threads_per_point_;
  std::vector<std::string> folders_;  // New results go to the first.
  std::string setting_;               // The program and the options.
};

}  // namespace halfwave
