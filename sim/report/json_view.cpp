#include "sim/report/json_view.h"

#include <nlohmann/json.hpp>

#include "sim/report/json_line.h"
#include "sim/report/text_view.h"

namespace halfwave {
namespace {

using Json = nlohmann::ordered_json;

template <class Rows, class ToRow>
Json List(const Rows& rows, ToRow to_row) {
  Json list = Json::array();
  for (const auto& row : rows) list.push_back(to_row(row));
  return list;
}

class ReportWriter {
 public:
  ReportWriter(const Report& report, JsonOptions options) : report_(report), options_(options) {}

  std::string Write() {
    json_.Object([&] {
      AddKernel();
      AddResources();
      AddCode();
      AddInputsAndChecks();
      if (report_.run) json_.Key("run").Object([&] { AddRun(*report_.run); });
    });
    return json_.Take();
  }

 private:
  uint32_t LineOf(uint32_t instruction) const { return Number(report_.instructions[instruction].line); }

  void AddFigures(std::string_view key, const Figures& figures) {
    json_.Key(key).Object([&] {
      for (const Figure& figure : figures)
        std::visit([&](auto value) { json_.Member(figure.key, value); }, figure.value);
    });
  }

  void AddFinding(const Finding& finding) {
    json_.Member("kind", finding.kind);
    json_.Member("line", Number(finding.line));
    json_.Member("message", finding.message);
  }

  void AddKernel() {
    json_.Member("schema", unsigned{Report::kSchema});
    json_.Member("verdict", Verdict(report_));
    json_.Member("file", report_.source->name());
    json_.Member("entry", report_.entry);
    json_.Key("other_entries").List(report_.other_entries);
    json_.Member("stage", report_.stage);
    json_.Member("arch", report_.arch);
    json_.Member("gpu", report_.gpu);
    json_.Member("wave_size", report_.wave_size);
    json_.Member("workgroup_size", report_.workgroup_size);
    json_.Member("lds_bytes", report_.lds_bytes);
    json_.Member("scratch_bytes_per_lane", report_.scratch_bytes_per_lane);
    json_.Key("assumptions").List(report_.assumptions);
    json_.Key("features").List(report_.features);
  }

  void AddResources() {
    AddFigures("registers", report_.registers);
    json_.Key("occupancy").Object([&] {
      json_.Member("waves_per_simd", report_.occupancy.waves_per_simd);
      json_.Member("most_waves_per_simd", report_.occupancy.most_waves_per_simd);
      json_.Member("limited_by", report_.occupancy.limited_by);
      json_.Member("for_one_more_wave", report_.occupancy.for_one_more_wave);
    });
    AddFigures("estimate", report_.estimate);
  }

  void AddCode() {
    json_.Key("mix").Object([&, mix = report_.Mix()] {
      for (const Work work : kAll<Work>) json_.Member(Key(work), mix[work]);
    });
    json_.Key("loops").Objects(report_.loops, [&](const LoopRow& loop) {
      json_.Member("first_line", LineOf(loop.first));
      json_.Member("last_line", LineOf(loop.end - 1));
    });
    if (!options_.listing) return;
    json_.Key("listing").Objects(report_.instructions, [&](const InstructionRow& row) {
      json_.Member("line", Number(row.line));
      json_.Member("text", row.text);
      json_.Member("work", Key(row.work));
      json_.Member("live_vgprs", row.live_vgprs);
      json_.Member("live_sgprs", row.live_sgprs);
      if (report_.run) json_.Member("executions", row.executions);
    });
  }

  void AddInputsAndChecks() {
    json_.Key("bindings").Objects(report_.bindings, [&](const BindingRow& binding) {
      json_.Member("name", binding.name);
      json_.Member("kind", binding.kind);
      json_.Member("bound_to", binding.bound_to);
      json_.Member("synthesised", binding.synthesised);
    });
    json_.Key("findings").Objects(report_.findings, [&](const Finding& finding) { AddFinding(finding); });
    json_.Key("checks").Objects(report_.checks, [&](const CheckRow& check) {
      json_.Member("buffer", check.buffer);
      json_.Member("elements", check.elements);
      json_.Member("mismatches", check.mismatches);
      json_.Member("first_mismatch", check.first_mismatch);
    });
  }

  void AddRun(const RunReport& run) {
    json_.Member("work_items", run.work_items);
    json_.Member("waves", run.waves);
    json_.Member("wave_instructions", run.wave_instructions);
    json_.Member("sampled", run.sampled);
    json_.Key("first_non_finite");
    run.first_non_finite ? json_.Object([&] { AddFinding(*run.first_non_finite); }) : json_.Raw("null");
    for (const Section& section : run.sections) AddFigures(section.key, section.figures);
    if (run.timing) AddTiming(*run.timing);
  }

  void AddTiming(const TimingReport& timing) {
    json_.Member("cycles", timing.cycles.count);
    json_.Member("seconds", timing.seconds);
    json_.Member("microseconds", timing.seconds * 1e6);
    json_.Member("wave_latency", timing.wave_latency.count);
    json_.Member("cycles_per_wave", timing.cycles_per_wave);
    json_.Member("bottleneck", timing.bottleneck);
    json_.Key("units").Object([&] {
      for (const UnitUse& unit : timing.units) json_.Member(unit.name, unit.busy);
    });
    json_.Member("wave_cycles", timing.wave_cycles.count);
    json_.Member("issue_cycles", timing.issue_cycles.count);
    EnumArray<StallCause, Cycles> by_cause;
    for (const Stall& stall : timing.stalls) by_cause[stall.cause] += stall.lost;
    json_.Key("stall_cycles").Object([&] {
      for (const StallCause cause : kAll<StallCause>) json_.Member(Key(cause), by_cause[cause].count);
    });
    AddStalls("stalls", timing.stalls);
    AddStalls("stalls_alone", timing.stalls_alone);
  }

  void AddStalls(std::string_view key, std::span<const Stall> stalls) {
    json_.Key(key).Objects(stalls.first(std::min(stalls.size(), options_.most_stalls)),
                           [&](const Stall& stall) {
                             json_.Member("line", LineOf(stall.instruction));
                             json_.Member("cause", Key(stall.cause));
                             json_.Member("producer_line", LineOf(stall.producer));
                             json_.Member("cycles", stall.lost.count);
                           });
  }

  static constexpr size_t kUsualBytes = 4096;

  const Report& report_;
  JsonOptions options_;
  JsonWriter json_{kUsualBytes};
};

}  // namespace

std::string ReportLine(const Report& report, JsonOptions options) {
  return ReportWriter(report, options).Write();
}

Json ToJson(const Report& report, JsonOptions options) { return Json::parse(ReportLine(report, options)); }

Json ToJson(const OutputDifference& difference) {
  if (!difference.comparable) return {{"name", difference.name}, {"comparable", false}};
  return {{"name", difference.name},
          {"comparable", true},
          {"elements", difference.elements},
          {"differing", difference.differing},
          {"non_finite", difference.non_finite},
          {"max_abs", difference.max_abs},
          {"max_rel", difference.max_rel},
          {"rms", difference.rms}};
}

Json ToJson(const Comparison& comparison, JsonOptions options) {
  Json differences = Json::array();
  for (const KernelDifference& difference : comparison.differences) {
    differences.push_back({{"verdict", Verdict(comparison, differences.size())},
                           {"speedup", difference.speedup ? Json(*difference.speedup) : Json()},
                           {"causes", difference.causes},
                           {"outputs", List(difference.outputs,
                                            [](const OutputDifference& output) { return ToJson(output); })}});
  }
  return {
      {"schema", Report::kSchema},
      {"differences", differences},
      {"notes", comparison.notes},
      {"kernels", List(comparison.kernels, [&](const Report& report) { return ToJson(report, options); })}};
}

std::string JsonLine(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string JsonString(std::string_view text) { return JsonLine(text); }

std::string JsonText(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}
std::string JsonText(const Report& report, JsonOptions options) { return JsonText(ToJson(report, options)); }
std::string JsonText(const Comparison& comparison, JsonOptions options) {
  return JsonText(ToJson(comparison, options));
}

}  // namespace halfwave
