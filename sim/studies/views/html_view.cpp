#include "sim/studies/views/html_view.h"

#include <nlohmann/json.hpp>

#include "sim/report/format.h"
#include "sim/report/json_view.h"
#include "sim/report/page.h"
#include "sim/report/text_view.h"
#include "sim/studies/compare.h"
#include "sim/studies/views/rewrite_views.h"
#include "sim/studies/whatif.h"

namespace halfwave {
namespace {

using Json = nlohmann::ordered_json;

// Each has its whole listing in the page.
constexpr size_t kMostVariants = 8;

template <class Enum>
Json Phrases() {
  Json phrases = Json::array();
  for (const Enum value : kAll<Enum>) phrases.push_back(Phrase(value));
  return phrases;
}

Json StallRows(const std::vector<Stall>& stalls) {
  Json rows = Json::array();
  for (const Stall& stall : stalls)
    rows.push_back({stall.instruction, stall.cause, stall.producer, stall.lost.count});
  return rows;
}

Json TimelineJson(const Timeline& timeline) {
  std::vector<std::string> kinds;
  kinds.reserve(timeline.units.size());
  for (const Timeline::Unit& unit : timeline.units) kinds.push_back(unit.kind);
  Json events = Json::array();
  for (const Timeline::Event& event : timeline.events)
    events.push_back(
        {event.wave, event.unit, event.instruction, event.ready.count, event.start.count, event.end.count});
  return {{"waves", timeline.waves}, {"units", kinds}, {"events", std::move(events)}, {"cut", timeline.cut}};
}

Json Facts(const Report& report) {
  Json facts = Json::array();
  const auto add = [&](std::string_view title, const Figures& figures) {
    Json rows = Json::array();
    for (const Figure& figure : figures) rows.push_back(Json::array({figure.label, FigureText(figure)}));
    if (!figures.empty()) facts.push_back(Json::array({title, rows}));
  };
  add("registers", report.registers);
  add("static estimate", report.estimate);
  if (!report.run) return facts;
  for (const Section& section : report.run->sections) {
    if (!section.quiet) add(section.title, section.figures);
  }
  return facts;
}

Json KernelJson(const Job& job, const Report& report, const std::string& name) {
  const Figure* vgprs = FindFigure(report.registers, "vgprs_used");
  Json json = {{"name", name},
               {"report", ToJson(report, {.most_stalls = 0})},
               {"registers", (vgprs != nullptr ? *vgprs : report.registers.at(0)).AsDouble()},
               {"waves_by_registers", job.architecture->WavesByRegisters(job)},
               {"facts", Facts(report)},
               {"causes", Phrases<StallCause>()},
               {"works", Phrases<Work>()}};
  Json& rows = json["rows"] = Json::array();
  for (const InstructionRow& row : report.instructions)
    rows.push_back({Number(row.line), row.text, row.live_vgprs, row.live_sgprs, row.executions});
  Json& loops = json["loops"] = Json::array();
  for (const LoopRow& loop : report.loops) loops.push_back({loop.first, loop.end});
  Json& bundles = json["bundles"] = Json::array();
  for (const BundleRow& bundle : report.bundles) bundles.push_back({bundle.instruction, bundle.slots});
  if (!report.run || !report.run->timing) return json;
  const TimingReport& timing = *report.run->timing;
  json["stalls"] = StallRows(timing.stalls);
  json["stalls_alone"] = StallRows(timing.stalls_alone);
  json["timeline"] = TimelineJson(timing.timeline);
  return json;
}

}  // namespace

std::string Html(const Job& job, const Report& report) {
  return Page({{"kind", "kernel"}, {"kernel", KernelJson(job, report, ShortNames({&report})[0])}});
}

std::string Html(std::span<const Job> jobs, const Comparison& comparison) {
  Json page = {{"kind", "compare"}, {"notes", comparison.notes}};
  const std::vector<std::string> names = Names(comparison);
  for (size_t i = 0; i < jobs.size(); ++i)
    page["kernels"].push_back(KernelJson(jobs[i], comparison.kernels[i], names[i]));
  for (size_t i = 0; i < comparison.differences.size(); ++i) {
    const KernelDifference& difference = comparison.differences[i];
    std::vector<std::string> reasons = difference.causes;
    for (const OutputDifference& output : difference.outputs) reasons.push_back(DifferenceText(output));
    page["differences"].push_back({{"verdict", Verdict(comparison, i)}, {"reasons", reasons}});
  }
  return Page(page);
}

std::string Html(const WhatIf& study) {
  Json page = ToJson(study);
  page["kind"] = "whatif";
  page["verdict"] = Verdict(study);
  page["kernels"].push_back(
      KernelJson(study.original.job, study.original.report, NameOf(study.original.passes)));
  for (size_t i = 0; i < study.ranked.size(); ++i) {
    const Variant& variant = study.ranked[i];
    page["variants"][i]["outputs_text"] = OutputsText(variant);
    if (!variant.passes.empty() && page["kernels"].size() <= kMostVariants)
      page["kernels"].push_back(KernelJson(variant.job, variant.report, NameOf(variant.passes)));
  }
  return Page(page);
}

}  // namespace halfwave
