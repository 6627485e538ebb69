#include "sim/report/json_view.h"

#include <nlohmann/json.hpp>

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

Json FiguresJson(const Figures& figures) {
  Json json = Json::object();
  for (const Figure& figure : figures)
    std::visit([&](auto value) { json[figure.key] = value; }, figure.value);
  return json;
}

Json FindingJson(const Finding& finding) {
  return {{"kind", finding.kind}, {"line", Number(finding.line)}, {"message", finding.message}};
}

Json StallsJson(const Report& report, std::span<const Stall> stalls, JsonOptions options) {
  return List(stalls.first(std::min(stalls.size(), options.most_stalls)), [&](const Stall& stall) -> Json {
    return {{"line", Number(report.instructions[stall.instruction].line)},
            {"cause", Key(stall.cause)},
            {"producer_line", Number(report.instructions[stall.producer].line)},
            {"cycles", stall.lost.count}};
  });
}

void AddTiming(const Report& report, const TimingReport& timing, JsonOptions options, Json& json) {
  json["cycles"] = timing.cycles.count;
  json["seconds"] = timing.seconds;
  json["microseconds"] = timing.seconds * 1e6;
  json["wave_latency"] = timing.wave_latency.count;
  json["cycles_per_wave"] = timing.cycles_per_wave;
  json["bottleneck"] = timing.bottleneck;
  for (const UnitUse& unit : timing.units) json["units"][unit.name] = unit.busy;
  json["wave_cycles"] = timing.wave_cycles.count;
  json["issue_cycles"] = timing.issue_cycles.count;
  EnumArray<StallCause, Cycles> by_cause;
  for (const Stall& stall : timing.stalls) by_cause[stall.cause] += stall.lost;
  for (const StallCause cause : kAll<StallCause>)
    json["stall_cycles"][std::string(Key(cause))] = by_cause[cause].count;
  json["stalls"] = StallsJson(report, timing.stalls, options);
  json["stalls_alone"] = StallsJson(report, timing.stalls_alone, options);
}

Json RunJson(const Report& report, const RunReport& run, JsonOptions options) {
  Json json = {{"work_items", run.work_items},
               {"waves", run.waves},
               {"wave_instructions", run.wave_instructions},
               {"sampled", run.sampled}};
  json["first_non_finite"] = run.first_non_finite ? FindingJson(*run.first_non_finite) : nullptr;
  for (const Section& section : run.sections) json[section.key] = FiguresJson(section.figures);
  if (run.timing) AddTiming(report, *run.timing, options, json);
  return json;
}

void AddCode(const Report& report, JsonOptions options, Json& json) {
  const auto mix = report.Mix();
  for (const Work work : kAll<Work>) json["mix"][std::string(Key(work))] = mix[work];
  json["loops"] = List(report.loops, [&](const LoopRow& loop) -> Json {
    return {{"first_line", Number(report.instructions[loop.first].line)},
            {"last_line", Number(report.instructions[loop.end - 1].line)}};
  });
  if (!options.listing) return;
  json["listing"] = List(report.instructions, [&](const InstructionRow& row) {
    Json entry = {{"line", Number(row.line)},
                  {"text", row.text},
                  {"work", Key(row.work)},
                  {"live_vgprs", row.live_vgprs},
                  {"live_sgprs", row.live_sgprs}};
    if (report.run) entry["executions"] = row.executions;
    return entry;
  });
}

}  // namespace

Json ToJson(const Report& report, JsonOptions options) {
  const Occupancy& occupancy = report.occupancy;
  Json json = {{"schema", Report::kSchema},
               {"verdict", Verdict(report)},
               {"file", report.source->name()},
               {"entry", report.entry},
               {"other_entries", report.other_entries},
               {"stage", report.stage},
               {"arch", report.arch},
               {"gpu", report.gpu},
               {"wave_size", report.wave_size},
               {"workgroup_size", report.workgroup_size},
               {"lds_bytes", report.lds_bytes},
               {"scratch_bytes_per_lane", report.scratch_bytes_per_lane},
               {"assumptions", report.assumptions},
               {"features", report.features},
               {"registers", FiguresJson(report.registers)},
               {"occupancy",
                {{"waves_per_simd", occupancy.waves_per_simd},
                 {"most_waves_per_simd", occupancy.most_waves_per_simd},
                 {"limited_by", occupancy.limited_by},
                 {"for_one_more_wave", occupancy.for_one_more_wave}}},
               {"estimate", FiguresJson(report.estimate)}};
  AddCode(report, options, json);
  json["bindings"] = List(report.bindings, [](const BindingRow& binding) -> Json {
    return {{"name", binding.name},
            {"kind", binding.kind},
            {"bound_to", binding.bound_to},
            {"synthesised", binding.synthesised}};
  });
  json["findings"] = List(report.findings, FindingJson);
  json["checks"] = List(report.checks, [](const CheckRow& check) -> Json {
    return {{"buffer", check.buffer},
            {"elements", check.elements},
            {"mismatches", check.mismatches},
            {"first_mismatch", check.first_mismatch}};
  });
  if (report.run) json["run"] = RunJson(report, *report.run, options);
  return json;
}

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
