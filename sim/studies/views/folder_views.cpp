#include "sim/studies/views/folder_views.h"

#include <nlohmann/json.hpp>

#include "isa/text.h"
#include "sim/report/format.h"
#include "sim/report/json_view.h"
#include "sim/report/metrics.h"
#include "sim/report/page.h"

namespace halfwave {
namespace {

using Json = nlohmann::ordered_json;

constexpr size_t kMostRows = 20;
constexpr std::array<std::string_view, kFolderMetrics.size()> kLabels = {
    "instructions", "code bytes", "latency", "inverse throughput", "VGPRs", "SGPRs",
    "GPRs",         "waves",      "scratch"};

std::string ChangeText(double before, double after) {
  return before == after ? "0" : before == 0 ? "new" : fmt::format("{:+.2f}%", 100 * (after / before - 1));
}

std::string Verdict(const FolderStudy& study) {
  std::string verdict = Counted(study.listings.size(), "listing");
  if (study.compares()) {
    verdict = fmt::format("{} of {} changed", study.changed, verdict);
    for (size_t i = 0; i < kFolderMetrics.size(); ++i) {
      const std::vector<double>& sums = study.totals[i].sums;
      if (kFolderMetrics[i].starts_with("estimate.in") && sums[0] != sums[1])
        verdict += fmt::format(", {} {}", kLabels[i], ChangeText(sums[0], sums[1]));
    }
  } else if (!study.listings.empty()) {
    verdict += fmt::format(" with {} instructions; {} costs most", Amount(study.totals[0].sums[0]),
                           study.listings[0].name);
  }
  return verdict + (study.left_out.empty() ? "." : fmt::format(". {} left out.", study.left_out.size()));
}

bool IsShown(const FolderStudy::Total& total) { return total.sums.front() != 0 || total.sums.back() != 0; }

std::string TotalsText(const FolderStudy& study) {
  Table table("lrrrrr");
  table.Add(study.compares() ? std::vector<std::string>{"", "before", "after", "change", "helped", "hurt"}
                             : std::vector<std::string>{"", "total", "mean"});
  for (size_t i = 0; i < kFolderMetrics.size(); ++i) {
    const auto& [listings, sums, helped, hurt] = study.totals[i];
    if (!IsShown(study.totals[i])) continue;
    const std::string label(kLabels[i]);
    if (study.compares()) {
      table.Add({label, Amount(sums[0]), Amount(sums[1]), ChangeText(sums[0], sums[1]),
                 std::to_string(helped), std::to_string(hurt)});
    } else {
      table.Add({label, Amount(sums[0]), Amount(sums[0] / static_cast<double>(listings))});
    }
  }
  return table.Text();
}

std::string ChangesText(std::span<const FolderStudy::Listing> listings) {
  Table table("llrrr");
  for (const FolderStudy::Listing& listing : listings) {
    std::string name = listing.name;
    for (size_t i = 0; i < kFolderMetrics.size(); ++i) {
      const double before = listing.figures[0][i].value_or(0);
      const double after = listing.figures[1][i].value_or(0);
      if (before != after)
        table.Add({std::exchange(name, ""), std::string(kLabels[i]), Amount(before), Amount(after),
                   ChangeText(before, after)});
    }
  }
  return "\nLargest changes\n" + table.Text();
}

std::string CostsText(const FolderStudy& study, std::span<const FolderStudy::Listing> listings) {
  Table table('l' + std::string(kFolderMetrics.size(), 'r'));
  const auto add = [&](const std::string& name, const auto& cell) {
    std::vector<std::string> cells = {name};
    for (size_t i = 0; i < kFolderMetrics.size(); ++i) {
      if (IsShown(study.totals[i])) cells.emplace_back(cell(i));
    }
    table.Add(std::move(cells));
  };
  add("", [](size_t i) { return kLabels[i]; });
  for (const FolderStudy::Listing& listing : listings) {
    add(listing.name, [&](size_t i) {
      const std::optional<double> figure = listing.figures[0][i];
      return figure ? Amount(*figure) : "-";
    });
  }
  return "\nCostliest first\n" + table.Text();
}

Json StudyJson(const FolderStudy& study) {
  Json json = {{"schema", Report::kSchema}, {"verdict", Verdict(study)}, {"folders", study.folders},
               {"totals", Json::object()},  {"listings", Json::array()}, {"left_out", Json::array()}};
  for (size_t i = 0; i < kFolderMetrics.size(); ++i) {
    const FolderStudy::Total& total = study.totals[i];
    if (total.listings != 0)
      json["totals"][kFolderMetrics[i]] = {
          {"sums", total.sums}, {"helped", total.helped}, {"hurt", total.hurt}};
  }
  for (const FolderStudy::Listing& listing : study.listings) {
    Json metrics = Json::object();
    for (size_t i = 0; i < kFolderMetrics.size(); ++i) {
      for (const FolderFigures& figures : listing.figures) {
        if (const std::optional<double> figure = figures[i]) metrics[kFolderMetrics[i]].push_back(*figure);
      }
    }
    json["listings"].push_back({{"name", listing.name}, {"metrics", std::move(metrics)}});
  }
  for (const FolderStudy::LeftOut& row : study.left_out)
    json["left_out"].push_back({{"file", row.file}, {"reason", row.reason}});
  return json;
}

}  // namespace

std::string FolderText(const FolderStudy& study, FolderTextOptions options) {
  const size_t worth_showing = study.compares() ? study.changed : study.listings.size();
  const auto shown = std::span(study.listings)
                         .first(options.every_listing ? worth_showing : std::min(worth_showing, kMostRows));
  std::string text = Paragraph("", Verdict(study));
  if (!study.listings.empty()) text += '\n' + TotalsText(study);
  if (!shown.empty()) text += study.compares() ? ChangesText(shown) : CostsText(study, shown);
  if (shown.size() < worth_showing)
    text += fmt::format("  and {} more (--listing shows all)\n", worth_showing - shown.size());
  return text;
}

std::string JsonText(const FolderStudy& study) { return JsonText(StudyJson(study)); }

std::string Html(const FolderStudy& study) {
  Json page = {{"kind", "folder"}, {"study", StudyJson(study)}};
  for (const std::string_view metric : kFolderMetrics) page["better"][metric] = BetterDirection(metric);
  return Page(page);
}

}  // namespace halfwave
