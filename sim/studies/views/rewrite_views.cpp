#include "sim/studies/views/rewrite_views.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "sim/report/format.h"
#include "sim/report/json_view.h"
#include "sim/studies/compare.h"
#include "sim/studies/whatif.h"

namespace halfwave {
namespace {

using Json = nlohmann::ordered_json;
using Lines = std::set<uint32_t>;

std::map<std::string, Lines> ByReason(const PassOutcome& pass) {
  std::map<std::string, Lines> reasons;
  for (const Obstacle& obstacle : pass.obstacles) reasons[obstacle.reason].insert(Number(obstacle.line));
  return reasons;
}

// "lines 4-6, 9".
std::string LinesText(const Lines& lines) {
  constexpr unsigned kMostRuns = 8;
  std::string text = lines.size() == 1 ? "line " : "lines ";
  auto line = lines.begin();
  for (unsigned runs = 0; line != lines.end() && runs < kMostRuns; ++runs) {
    const uint32_t first = *line;
    uint32_t last = first;
    for (++line; line != lines.end() && *line == last + 1; ++line) ++last;
    text +=
        fmt::format("{}{}{}", runs == 0 ? "" : ", ", first, last == first ? "" : fmt::format("-{}", last));
  }
  return line == lines.end() ? text : fmt::format("{} and {} more", text, std::distance(line, lines.end()));
}

std::string PassesText(const std::vector<PassOutcome>& passes) {
  std::string out = "\nPasses\n";
  for (const PassOutcome& pass : passes) {
    out += Paragraph("  ",
                     fmt::format("{}{}: {}", pass.name, pass.applied ? "" : " is not applied", pass.summary));
    for (const auto& [reason, lines] : ByReason(pass))
      out += Paragraph("    - ", LinesText(lines) + ": " + reason);
  }
  return out;
}

std::string NotesText(const std::vector<std::string>& notes, const Report& report) {
  std::string out = notes.empty() ? "" : "\nInputs\n";
  for (const std::string& note : notes) out += Paragraph("  - ", note);
  if (!report.assumptions.empty()) out += "\nAssumed\n";
  for (const std::string& assumption : report.assumptions) out += Paragraph("  - ", assumption);
  return out;
}

std::optional<double> CyclesOf(const Report& report) {
  if (!report.run || !report.run->timing) return std::nullopt;
  return report.run->grid_given ? report.run->timing->cycles.AsDouble() : report.run->timing->cycles_per_wave;
}

std::string FigureCell(const Figures& figures, std::string_view key) {
  const Figure* figure = FindFigure(figures, key);
  return figure == nullptr ? "-" : fmt::format("{}", figure->AsDouble());
}

bool ChangesLayout(const Variant& variant) {
  return std::ranges::any_of(variant.job.architecture->passes(), [&](const PassInfo& pass) {
    return pass.changes_layout && std::ranges::count(variant.passes, pass.name) != 0;
  });
}

std::string HardwareText(const Variant& variant) {
  if (!variant.report.features.empty()) return "proposed";
  return ChangesLayout(variant) ? "real, new buffer layout" : "real";
}

std::string VariantsTable(const std::vector<Variant>& variants) {
  const Report& first = variants.front().report;
  const bool split = FindFigure(first.registers, "vgprs_used") != nullptr;
  Table table(split ? "lrrrrrrll" : "lrrr-rrll");
  table.Add({"", first.run && first.run->grid_given ? "cycles" : "cycles/wave", "speed-up",
             split ? "VGPRs" : "GPRs", "SGPRs", "waves", "bytes", "outputs", "hardware"});
  for (const Variant& variant : variants) {
    const Report& report = variant.report;
    const std::optional<double> cycles = CyclesOf(report);
    table.Add({NameOf(variant.passes), cycles ? Amount(*cycles) : "-", fmt::format("{:.2f}", variant.speedup),
               FigureCell(report.registers, split ? "vgprs_used" : "gprs"),
               FigureCell(report.registers, "sgprs_used"), fmt::format("{}", report.occupancy.waves_per_simd),
               FigureCell(report.estimate, "code_bytes"), OutputsText(variant), HardwareText(variant)});
  }
  return table.Text();
}

std::string Gain(const Variant& variant) {
  return fmt::format("{} runs {:.2f} times as fast{}", NameOf(variant.passes), variant.speedup,
                     ChangesLayout(variant) ? ", if the application stores FP16 constants" : "");
}

Json ToJson(const Variant& variant) {
  const Json report = ToJson(variant.report);
  Json json = {{"name", NameOf(variant.passes)},
               {"passes", variant.passes},
               {"speedup", variant.speedup},
               {"features", variant.report.features},
               {"real_hardware", variant.report.features.empty()},
               {"changes_layout", ChangesLayout(variant)},
               {"registers", report["registers"]},
               {"occupancy", report["occupancy"]},
               {"estimate", report["estimate"]}};
  if (const std::optional<double> cycles = CyclesOf(variant.report)) {
    json["cycles"] = *cycles;
    json["equal_bits"] = variant.KeepsBits();
    json["outputs"] = Json::array();
    for (const OutputDifference& output : variant.outputs) json["outputs"].push_back(ToJson(output));
  }
  return json;
}

Json ToJson(const std::vector<PassOutcome>& passes) {
  Json json = Json::array();
  for (const PassOutcome& pass : passes) {
    Json obstacles = Json::array();
    for (const auto& [reason, lines] : ByReason(pass))
      obstacles.push_back({{"reason", reason}, {"lines", lines}});
    json.push_back({{"name", pass.name},
                    {"applied", pass.applied},
                    {"summary", pass.summary},
                    {"obstacles", obstacles}});
  }
  return json;
}

}  // namespace

std::string OutputsText(const Variant& variant) {
  if (variant.passes.empty()) return "";
  if (variant.outputs.empty()) return "not compared";
  if (variant.KeepsBits()) return "same bits";
  double error = 0;
  uint64_t non_finite = 0;
  for (const OutputDifference& output : variant.outputs) {
    if (!output.comparable) return output.name + " differs in size";
    error = std::max(error, output.max_abs);
    non_finite += output.non_finite;
  }
  return fmt::format("error to {:.2g}{}", error,
                     non_finite == 0 ? "" : fmt::format(", {} not finite", non_finite));
}

std::string Verdict(const WhatIf& study) {
  const auto exact = [](const Variant& variant) { return variant.KeepsBits(); };
  const auto real = [&](const Variant& variant) {
    return exact(variant) && variant.report.features == study.original.report.features;
  };
  const Variant& best_real = *std::ranges::find_if(study.ranked, real);
  const Variant& best_exact = *std::ranges::find_if(study.ranked, exact);
  const Variant& best = study.ranked.front();
  std::string text = best_real.speedup < 1.005
                         ? "On real hardware, no rewrite that keeps every bit is faster."
                         : "On real hardware, and with every bit kept, " + Gain(best_real) + ".";
  const Variant& best_as_is = *std::ranges::find_if(study.ranked, [&](const Variant& variant) {
    return real(variant) && (!ChangesLayout(variant) || variant.passes.empty());
  });
  if (best_as_is.speedup >= 1.005 && &best_as_is != &best_real)
    text += " If it does not, " + Gain(best_as_is) + ".";
  if (best_exact.speedup > best_real.speedup + 0.005)
    text += " With hardware that does not exist, " + Gain(best_exact) + ".";
  if (best.speedup > best_exact.speedup + 0.005) text += " At lower precision, " + Gain(best) + ".";
  return study.outputs_telling ? text : text + " The comparison of outputs proves nothing: see Inputs.";
}

std::string RewriteText(const RewriteResult& result) {
  const Variant& rewritten = result.rewritten;
  if (rewritten.passes.empty())
    return "Nothing is gained, so the listing is unchanged.\n" + PassesText(result.passes) +
           NotesText(result.notes, {});
  std::string verdict = Gain(rewritten) + ".";
  for (const std::string& feature : rewritten.report.features)
    verdict += fmt::format(" It needs --feature {}, which no hardware has.", feature);
  return Paragraph("", verdict) + '\n' + VariantsTable({result.original, rewritten}) +
         PassesText(result.passes) + NotesText(result.notes, {});
}

std::string WhatIfText(const WhatIf& study) {
  return Paragraph("", Verdict(study)) + '\n' + VariantsTable(study.ranked) + PassesText(study.passes) +
         NotesText(study.notes, study.original.report);
}

std::string JsonText(const RewriteResult& result) {
  return JsonText(Json{{"schema", Report::kSchema},
                       {"original", ToJson(result.original)},
                       {"rewritten", ToJson(result.rewritten)},
                       {"passes", ToJson(result.passes)},
                       {"notes", result.notes}});
}

Json ToJson(const WhatIf& study) {
  Json variants = Json::array();
  for (const Variant& variant : study.ranked) variants.push_back(ToJson(variant));
  return {{"schema", Report::kSchema},
          {"gpu", study.original.report.gpu},
          {"whole_launch", study.whole_launch},
          {"outputs_telling", study.outputs_telling},
          {"variants", variants},
          {"passes", ToJson(study.passes)},
          {"notes", study.notes},
          {"assumptions", study.original.report.assumptions}};
}

std::string JsonText(const WhatIf& study) { return JsonText(ToJson(study)); }

}  // namespace halfwave
