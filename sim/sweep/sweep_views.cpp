#include "sim/sweep/sweep_views.h"

#include <nlohmann/json.hpp>

#include "isa/text.h"
#include "sim/report/format.h"
#include "sim/report/json_line.h"
#include "sim/report/json_view.h"
#include "sim/report/metrics.h"
#include "sim/report/page.h"

namespace halfwave {
namespace {

using Json = nlohmann::ordered_json;

constexpr EnumArray<PointStatus, std::string_view> kStatusNames = {{"ok", "failed", "error", "fault"}};

std::string FirstLine(const std::string& text) { return text.substr(0, text.find('\n')); }

template <class T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

std::string MetricText(std::string_view metric, const std::optional<std::string>& cell) {
  const std::optional<double> number = CellNumber(cell.value_or(""));
  return !number ? cell.value_or("-") : metric == "run.seconds" ? Duration(*number) : Amount(*number);
}

std::string Verdict(const Experiment& experiment, const SweepSummary& summary) {
  std::string verdict = Counted(summary.points, "point");
  if (summary.failed != 0) verdict += fmt::format(", of which {} failed a check", summary.failed);
  if (summary.errors != 0)
    verdict += fmt::format("{} {} did not run", summary.failed != 0 ? " and" : ", of which", summary.errors);
  if (summary.worst == PointStatus::Ok && (!experiment.requirements.empty() || experiment.baseline))
    verdict += "; every requirement holds";
  verdict += '.';
  if (!summary.least || !summary.most || summary.least->number == summary.most->number) return verdict;
  const std::string& metric = experiment.metrics[0];
  return fmt::format("{} {} goes from {} ({}) to {} ({}).", verdict, metric,
                     MetricText(metric, summary.least->metrics[0]), experiment.Describe(summary.least->point),
                     MetricText(metric, summary.most->metrics[0]), experiment.Describe(summary.most->point));
}

std::vector<std::string> Remarks(const Experiment& experiment, const SweepSummary& summary) {
  std::vector<std::string> remarks;
  for (size_t i = 0; i < summary.movements.size(); ++i) {
    const Movement& moved = summary.movements[i];
    if (moved.points == 0) continue;
    std::string remark =
        fmt::format("Against the baseline, {} is up at {} and down at {} of {}", experiment.metrics[i],
                    moved.up, moved.down, Counted(moved.points, "point"));
    if (moved.before != 0)
      remark += fmt::format(", {:+.2f}% in total", 100 * (moved.after / moved.before - 1));
    remarks.push_back(remark + '.');
  }
  if (const std::optional<Agreement>& agreement = summary.agreement) {
    remarks.push_back(fmt::format(
        "Against {}, the mean error is {:.1f}% and the largest {:.1f}%; the rank correlation is {}.",
        Counted(agreement->points, "measured time"), 100 * agreement->mean_error,
        100 * agreement->largest_error,
        agreement->rank_correlation ? fmt::format("{:.3f}", *agreement->rank_correlation) : "undefined"));
  }
  remarks.insert(remarks.end(), summary.notes.begin(), summary.notes.end());
  return remarks;
}

std::string RowsText(const Experiment& experiment, const SweepSummary& summary) {
  Table table(std::string(experiment.axes.size(), 'l') + std::string(experiment.metrics.size(), 'r') + 'l');
  std::vector<std::string> cells;
  cells.reserve(experiment.axes.size());
  for (const Axis& axis : experiment.axes) cells.push_back(axis.name);
  cells.insert(cells.end(), experiment.metrics.begin(), experiment.metrics.end());
  table.Add(cells);
  for (const PointRow& row : summary.first_rows) {
    cells = experiment.Labels(row.point);
    for (size_t i = 0; i < row.metrics.size(); ++i)
      cells.push_back(MetricText(experiment.metrics[i], row.metrics[i]));
    if (row.status != PointStatus::Ok) cells.emplace_back(kStatusNames[row.status]);
    table.Add(cells);
  }
  const uint64_t more = summary.points - summary.first_rows.size();
  return table.Text() + (more == 0 ? "" : fmt::format("  and {} more\n", Amount(static_cast<double>(more))));
}

}  // namespace

std::string CsvHeader(const Experiment& experiment) {
  std::vector<std::string> cells;
  cells.reserve(experiment.axes.size());
  for (const Axis& axis : experiment.axes) cells.push_back(axis.name);
  cells.insert(cells.end(), experiment.metrics.begin(), experiment.metrics.end());
  if (experiment.baseline) {
    for (const std::string& metric : experiment.metrics) cells.push_back("baseline." + metric);
  }
  if (experiment.measured) cells.insert(cells.end(), {"measured", "relative_error"});
  cells.insert(cells.end(), {"status", "error"});
  return CsvLine(cells);
}

std::string CsvRow(const Experiment& experiment, const PointRow& row) {
  std::vector<std::string> cells = experiment.Labels(row.point);
  const auto add = [&](std::optional<double> number) {
    cells.push_back(number ? fmt::format("{}", *number) : "");
  };
  for (const std::optional<std::string>& metric : row.metrics) cells.push_back(metric.value_or(""));
  for (size_t i = 0; experiment.baseline && i < row.metrics.size(); ++i)
    add(row.baseline.empty() ? std::nullopt : row.baseline[i]);
  if (experiment.measured) {
    add(row.times ? std::optional(row.times->measured) : std::nullopt);
    add(row.times ? std::optional(row.times->simulated / row.times->measured - 1) : std::nullopt);
  }
  cells.emplace_back(kStatusNames[row.status]);
  cells.push_back(FirstLine(row.message));
  return CsvLine(cells);
}

std::string JsonRow(const Experiment& experiment, const PointRow& row, std::string_view report) {
  JsonWriter json(report.size() + 512);
  json.Object([&] {
    json.Member("point", row.number);
    json.Key("axes").Object([&] {
      for (size_t i = 0; i < row.point.size(); ++i)
        json.Key(experiment.axes[i].name).Raw(experiment.axes[i].values[row.point[i]].json);
    });
    json.Key("metrics").Object([&] {
      for (size_t i = 0; i < row.metrics.size(); ++i)
        json.Key(experiment.metrics[i]).Raw(row.metrics_json[i]);
    });
    json.Member("status", kStatusNames[row.status]);
    json.Member("error", row.message.empty() ? std::nullopt : std::optional(row.message));
    json.Key("report").Raw(report);
  });
  return json.Take() + '\n';
}

std::string SweepPageStart() { return PageStart() + R"({"kind":"sweep","rows":[)"; }

std::string SweepPageRow(const PointRow& row) {
  JsonWriter json(128);
  json.Object([&] {
    json.Key("at").List(row.point);
    json.Key("values").List(row.metrics_json, [&](const std::string& value) { json.Raw(value); });
    if (!row.baseline.empty()) json.Key("before").List(row.baseline);
    if (row.times) json.Key("times").List(std::array{row.times->simulated, row.times->measured});
    if (row.status != PointStatus::Ok)
      json.Key("problem").List(std::array{std::string(kStatusNames[row.status]), FirstLine(row.message)});
  });
  return PageSafe(json.Take());
}

std::string SweepPageEnd(const Experiment& experiment, const SweepSummary& summary) {
  Json axes = Json::array();
  for (const Axis& axis : experiment.axes) {
    Json labels = Json::array();
    for (const AxisValue& value : axis.values) labels.push_back(value.label);
    axes.push_back({{"name", axis.name}, {"labels", labels}});
  }
  std::vector<int> better;
  better.reserve(experiment.metrics.size());
  for (const std::string& metric : experiment.metrics) better.push_back(BetterDirection(metric));
  const Json about = {{"title", experiment.title},
                      {"description", experiment.description},
                      {"verdict", Verdict(experiment, summary)},
                      {"remarks", Remarks(experiment, summary)},
                      {"axes", axes},
                      {"better", better},
                      {"metrics", experiment.metrics}};
  return R"(],"about":)" + PageData(about) + '}' + PageEnd();
}

std::string SweepText(const Experiment& experiment, const SweepSummary& summary) {
  std::string text =
      Paragraph("", Verdict(experiment, summary)) + '\n' + RowsText(experiment, summary) + '\n';
  for (const std::string& remark : Remarks(experiment, summary)) text += Paragraph("", remark);
  if (summary.reused != 0)
    text += fmt::format("Reused {} of {}.\n", summary.reused, Counted(summary.points, "result"));
  text += "Wrote";
  for (const std::string& file : summary.files) text += ' ' + file;
  return text + '\n';
}

std::string ProblemsText(const Experiment& experiment, const SweepSummary& summary) {
  std::string text;
  for (const PointRow& row : summary.first_problems)
    text += fmt::format("{}: {}\n", experiment.Describe(row.point), FirstLine(row.message));
  const uint64_t more = summary.failed + summary.errors - summary.first_problems.size();
  return more == 0 ? text : fmt::format("{}and {} more in {}\n", text, more, summary.files[0]);
}

std::string JsonText(const Experiment& experiment, const SweepSummary& summary) {
  Json json = {
      {"schema", Report::kSchema},
      {"verdict", Verdict(experiment, summary)},
      {"points", summary.points},
      {"reused", summary.reused},
      {"failed", summary.failed},
      {"errors", summary.errors},
      {"notes", summary.notes},
      {"files", summary.files},
      {"host_seconds", {{"simulating", summary.simulating_seconds}, {"working", summary.working_seconds}}}};
  for (size_t i = 0; i < summary.movements.size(); ++i) {
    const Movement& moved = summary.movements[i];
    json["baseline"][experiment.metrics[i]] = {{"points", moved.points},
                                               {"up", moved.up},
                                               {"down", moved.down},
                                               {"before", moved.before},
                                               {"after", moved.after}};
  }
  if (const std::optional<Agreement>& agreement = summary.agreement) {
    json["measured"] = {{"points", agreement->points},
                        {"mean_error", agreement->mean_error},
                        {"largest_error", agreement->largest_error},
                        {"rank_correlation", OrNull(agreement->rank_correlation)}};
  }
  return JsonText(json);
}

}  // namespace halfwave
