#pragma once

#include <map>
#include <string_view>

#include "models/timeline.h"

namespace halfwave {

// Numbers waves and units as they first appear, and stops at a limit.
class TimelineRecorder {
 public:
  explicit TimelineRecorder(size_t most_events) : most_events_(most_events) {}

  // The event's `wave` is the one within `group`, and its `unit` is set here.
  void Add(uint64_t group, std::string_view kind, std::string_view place, Timeline::Event event);
  Timeline Take() { return std::move(timeline_); }

 private:
  size_t most_events_;
  Timeline timeline_;
  std::map<std::pair<uint64_t, uint32_t>, uint32_t> waves_;
};

}  // namespace halfwave
