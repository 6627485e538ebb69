#include "sim/report/trace_view.h"

#include <algorithm>

#include "sim/report/json_view.h"

namespace halfwave {
namespace {

enum class Process : uint8_t { Waves = 1, Units = 2 };

class TraceWriter {
 public:
  explicit TraceWriter(const Report& report)
      : report_(report), timeline_(report.run.value().timing.value().timeline) {}

  std::string Text() {
    Name("process", Process::Waves, 0, fmt::format("Waves of {} on {}", report_.source->name(), report_.gpu));
    Name("process", Process::Units, 0, "Units");
    WriteWaves();
    WriteUnits();
    return fmt::format(
        R"({{"displayTimeUnit":"ns","otherData":{{"time":"1 ns is 1 cycle","cut":{}}},"traceEvents":[{}]}})"
        "\n",
        timeline_.cut, std::string_view(events_).substr(1));
  }

 private:
  // Perfetto takes a thread's number to be unique among all processes, and 0 to be the idle thread.
  size_t Thread(Process process, size_t track) const {
    return 10 + track + (process == Process::Units ? timeline_.waves.size() : 0);
  }

  void Name(std::string_view what, Process process, size_t track, const std::string& name) {
    events_ += fmt::format(
        ",\n"
        R"({{"ph":"M","name":"{}_name","pid":{},"tid":{},"args":{{"name":{}}}}})",
        what, static_cast<int>(process), Thread(process, track), JsonString(name));
    // By name, group 10 would come before group 2.
    events_ += fmt::format(
        ",\n"
        R"({{"ph":"M","name":"{0}_sort_index","pid":{1},"tid":{2},"args":{{"sort_index":{2}}}}})",
        what, static_cast<int>(process), Thread(process, track));
  }

  void Slice(Process process, size_t track, std::string_view name, Cycles start, Cycles end,
             const Timeline::Event& event) {
    if (end <= start) return;
    const InstructionRow& row = report_.instructions[event.instruction];
    const std::string detail = process == Process::Waves
                                   ? R"("text":)" + JsonString(row.text.substr(0, kMostText))
                                   : R"("wave":)" + JsonString(timeline_.waves[event.wave]);
    events_ += fmt::format(
        ",\n"
        R"({{"ph":"X","name":{},"pid":{},"tid":{},"ts":{:.3f},"dur":{:.3f},"args":{{"line":{},{}}}}})",
        JsonString(name), static_cast<int>(process), Thread(process, track), start.AsDouble() / 1000,
        (end - start).AsDouble() / 1000, Number(row.line), detail);
  }

  std::string_view Mnemonic(const Timeline::Event& event) const {
    const std::string_view text = report_.instructions[event.instruction].text;
    return text.substr(0, text.find(' '));
  }

  // Slices on a track may not overlap, so an issue ends where the wave comes to its next instruction.
  void WriteWaves() {
    std::vector<std::vector<const Timeline::Event*>> waves(timeline_.waves.size());
    for (const Timeline::Event& event : timeline_.events) waves[event.wave].push_back(&event);
    for (size_t wave = 0; wave < waves.size(); ++wave) {
      Name("thread", Process::Waves, wave, timeline_.waves[wave]);
      for (size_t i = 0; i < waves[wave].size(); ++i) {
        const Timeline::Event& event = *waves[wave][i];
        const Cycles next = i + 1 < waves[wave].size() ? waves[wave][i + 1]->ready : event.end;
        Slice(Process::Waves, wave, "stall", event.ready, event.start, event);
        Slice(Process::Waves, wave, Mnemonic(event), event.start, std::min(event.end, next), event);
        Slice(Process::Waves, wave, "stall", event.end, next, event);
      }
    }
  }

  // A unit with a queue serves an issue once it is done with the one before.
  void WriteUnits() {
    std::vector<Timeline::Event> events = timeline_.events;
    std::ranges::stable_sort(events, {}, &Timeline::Event::end);
    for (size_t unit = 0; unit < timeline_.units.size(); ++unit) {
      const auto& [kind, place] = timeline_.units[unit];
      if (!place.empty()) Name("thread", Process::Units, unit, fmt::format("{} {}", place, kind));
    }
    std::vector<Cycles> free(timeline_.units.size());
    for (const Timeline::Event& event : events) {
      if (timeline_.units[event.unit].place.empty()) continue;
      Slice(Process::Units, event.unit, Mnemonic(event), std::max(event.start, free[event.unit]), event.end,
            event);
      free[event.unit] = event.end;
    }
  }

  static constexpr size_t kMostText = 160;

  const Report& report_;
  const Timeline& timeline_;
  std::string events_;
};

}  // namespace

std::string TraceText(const Report& report) { return TraceWriter(report).Text(); }

}  // namespace halfwave
