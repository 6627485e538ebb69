#pragma once

#include <mutex>

#include "sim/output.h"
#include "sim/sweep/journal.h"
#include "sim/sweep/sweep.h"

namespace halfwave {

struct Launch;

// What simulating a point gave, whatever the experiment asks of it.
struct PointResult {
  PointStatus status = PointStatus::Ok;
  std::string error;
  std::string report = "null";  // As JSON on one line.
  bool reused = false;
  double simulating_seconds = 0;
};

// The finished points, each under a digest of all that its result depends on.
class PointStore {
 public:
  // No point may read one of `targets`, the files that the sweep will replace.
  PointStore(const Experiment& experiment, const SweepOptions& options, unsigned threads_per_point,
             const std::vector<std::string>& targets);

  // Nothing if a merge lacks the point. Safe on several threads.
  std::optional<PointResult> Obtain(const Point& point);

 private:
  struct Listing {
    std::shared_ptr<const Source> source;
    std::string digest;
  };

  Listing ListingOf(const Launch& launch);
  PointResult Simulate(Launch launch, std::shared_ptr<const Source> listing) const;

  const Experiment& experiment_;
  const SweepOptions& options_;
  unsigned threads_per_point_;
  FileWriter targets_;
  Journal journal_;
  std::mutex listings_mutex_;
  std::map<std::string, Listing> listings_;  // Those read lately, by path.
  size_t listing_bytes_ = 0;
};

}  // namespace halfwave
