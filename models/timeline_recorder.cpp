#include "models/timeline_recorder.h"

#include <fmt/core.h>

#include <algorithm>

namespace halfwave {

void TimelineRecorder::Add(uint64_t group, std::string_view kind, std::string_view place,
                           Timeline::Event event) {
  timeline_.cut = timeline_.events.size() == most_events_;
  if (timeline_.cut) return;
  const auto [wave, is_new] = waves_.emplace(std::pair(group, event.wave), waves_.size());
  if (is_new) timeline_.waves.push_back(fmt::format("group {} wave {}", group, event.wave));
  std::vector<Timeline::Unit>& units = timeline_.units;
  const auto unit =
      std::ranges::find_if(units, [&](const auto& one) { return one.kind == kind && one.place == place; });
  event.wave = wave->second;
  event.unit = static_cast<uint32_t>(unit - units.begin());
  if (unit == units.end()) units.push_back({std::string(kind), std::string(place)});
  timeline_.events.push_back(event);
}

}  // namespace halfwave
