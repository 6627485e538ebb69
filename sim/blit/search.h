#pragma once

#include <limits>

#include "sim/blit/trial.h"

namespace halfwave::blit {

// What the user has pinned down. All else is searched.
struct Choices {
  std::vector<Coordinates> lanes;
  std::optional<uint32_t> lane_bytes;
  std::optional<Coordinates> group;
  std::optional<uint32_t> wave;
  bool clauses = true;
  bool d16 = true;
  bool a16 = true;
  bool fp16 = true;

  bool split_blocks = false;  // Adds a variant in which work-groups share blocks.
  bool exhaustive = false;    // Every combination, and not one choice at a time.
};

struct Path {
  std::string name;
  std::optional<Bound> time;  // Nothing if it cannot do the job.
  bool rate_bound = false;    // Nothing was executed.
  std::string declines;       // Why; empty if it would take the job.

  double seconds() const { return time ? time->seconds : std::numeric_limits<double>::infinity(); }
};

struct Ranking {
  // Fastest first. Of two that tie, the one with fewer VGPRs.
  std::vector<Variant> variants;
  std::vector<Path> paths;  // In the order in which a driver asks them.

  // Of the verified variants, one that shares no block if there is such. Null if none verified.
  const Variant* Best(std::optional<Stage> stage = {}) const;
  const Path* Winner() const;
  bool AllVerified() const;
};

Ranking Search(const Bench& bench, const Choices& choices);

}  // namespace halfwave::blit
