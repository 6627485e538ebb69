#include "sim/report/memory_figures.h"

#include <algorithm>

namespace halfwave {

std::vector<Section> MemorySections(const std::vector<LevelTraffic>& traffic, const Chip& chip, double scale,
                                    double seconds) {
  const double line_bytes = chip.Number("memory.line_bytes", 1, 1024) * scale;
  Section hits{"hit_rate", "hit rates"};
  Section bytes{"traffic_bytes", "bytes moved"};
  for (const LevelTraffic& level : traffic) {
    const auto moved = static_cast<uint64_t>(static_cast<double>(level.reads + level.writes) * line_bytes);
    bytes.figures.push_back({level.name, level.title, moved, "bytes"});
    if (&level == &traffic.back() || level.reads == 0) continue;
    hits.figures.push_back({level.name, level.title,
                            static_cast<double>(level.read_hits) / static_cast<double>(level.reads),
                            "share"});
  }
  const double achieved = bytes.figures.back().AsDouble() / seconds / 1e9;
  const double peak = chip.Number("memory.dram.gb_per_s", 0.1, 1e5);
  const Section dram{
      "dram", "DRAM", {{"gb_per_s", "achieved", achieved, "GB/s"}, {"peak_gb_per_s", "peak", peak, "GB/s"}}};
  return {hits, bytes, dram};
}

std::string Bottleneck(const std::vector<UnitUse>& units, const std::vector<Stall>& stalls) {
  constexpr double kSaturated = 0.7;
  const UnitUse& busiest = *std::ranges::max_element(units, {}, &UnitUse::busy);
  EnumArray<StallCause, Cycles> lost;
  for (const Stall& stall : stalls) lost[stall.cause] += stall.lost;
  const StallCause worst =
      std::ranges::max(kAll<StallCause>, {}, [&](StallCause cause) { return lost[cause]; });
  if (busiest.busy >= kSaturated || worst == StallCause::UnitBusy) return busiest.name;
  return fmt::format("latency ({})", Phrase(worst));
}

}  // namespace halfwave
