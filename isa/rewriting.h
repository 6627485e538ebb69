#pragma once

// What the rewrite passes of every architecture say about themselves.

#include <string>
#include <vector>

#include "isa/source.h"

namespace halfwave {

struct PassInfo {
  std::string_view name;
  std::string_view feature;  // The proposed feature that its result needs, if any.
  bool changes_results = false;
  bool changes_layout = false;  // Of a buffer, so that the application has to change too.
};

// What kept a pass from changing a line of the original listing.
struct Obstacle {
  LineNumber line{};
  std::string reason;
};

struct PassOutcome {
  std::string name;
  bool applied = false;
  std::string summary;  // What it did, or why it did nothing.
  std::vector<Obstacle> obstacles;
};

struct Rewritten {
  std::string listing;  // Empty if no pass applied.
  std::vector<PassOutcome> passes;
};

}  // namespace halfwave
