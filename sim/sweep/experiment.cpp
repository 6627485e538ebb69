#include "sim/sweep/experiment.h"

#include <glob.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "isa/scanner.h"
#include "isa/text.h"
#include "sim/launch/launch.h"

namespace halfwave {
namespace {

namespace fs = std::filesystem;
using Json = JsonInput::Json;

constexpr size_t kMaxAxisValues = 100'000;

std::string Compact(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

fs::path FolderOf(const Source& source) { return fs::absolute(source.name()).parent_path(); }

// Takes the next step off a dotted path.
std::string NextStep(std::string_view& path) {
  const size_t dot = std::min(path.find('.'), path.size());
  std::string step(path.substr(0, dot));
  path.remove_prefix(std::min(dot + 1, path.size()));
  return step;
}

Json Range(const JsonInput& json) {
  json.AllowOnly({"from", "to", "step", "times"});
  const double from = json.Require("from").Number();
  const double to = json.Require("to").Number();
  const auto times = json.Find("times");
  const auto step = json.Find("step");
  if (times && step) json.Fail(R"(give "step" or "times", not both)");
  Json values = Json::array();
  for (size_t i = 0; i <= kMaxAxisValues; ++i) {
    const auto steps = static_cast<double>(i);
    const double exact =
        times ? from * std::pow(times->Number(), steps) : from + steps * (step ? step->Number() : 1);
    // Fifteen digits make 0.1 + 0.2 the 0.3 that was meant.
    const double value = std::strtod(fmt::format("{:.15g}", exact).c_str(), nullptr);
    if (value > to) break;
    const bool whole = value == std::floor(value) && std::abs(value) < 0x1p53;
    values.push_back(whole ? Json(static_cast<int64_t>(value)) : Json(value));
  }
  return values;
}

Json MatchingFiles(const JsonInput& pattern) {
  std::string folder;
  if (!pattern.String().starts_with('/')) {
    for (const char c : (FolderOf(pattern.source()) / "").string())
      folder += c == '/' ? "/" : std::string{'\\', c};
  }
  glob_t found{};
  glob((folder + pattern.String()).c_str(), 0, nullptr, &found);
  const size_t prefix = folder.empty() ? 0 : (FolderOf(pattern.source()) / "").string().size();
  Json files = Json::array();
  for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) files.push_back(path + prefix);
  globfree(&found);
  if (files.empty()) pattern.Fail("no file matches this pattern; a single value goes in a list");
  return files;
}

Axis ReadAxis(const std::string& name, const JsonInput& json) {
  Axis axis{name};
  if (json.IsObject() && !(json.Find("from") && !json.Require("from").IsObject())) {
    for (const auto& [label, changes] : json.Members())
      axis.values.push_back({label, Compact(label), changes.Members()});
  } else {
    const JsonInput list = json.IsObject()   ? json.WithValue(Range(json))
                           : json.IsString() ? json.WithValue(MatchingFiles(json))
                                             : json;
    for (const JsonInput& value : list.Elements())
      axis.values.push_back({CellText(value.json()), Compact(value.json()), {{name, value}}});
  }
  if (axis.values.empty() || axis.values.size() > kMaxAxisValues)
    json.Fail(fmt::format("an axis has 1 to {} values", kMaxAxisValues));
  std::set<std::string_view> seen;
  for (const AxisValue& value : axis.values) {
    if (!seen.insert(value.label).second) json.Fail(fmt::format("{} is given twice", value.json));
  }
  return axis;
}

// Paths in an experiment are relative to it, and those in a launch to the launch.
void Rebase(Json& value, std::string_view key, const fs::path& from, const fs::path& to) {
  if (value.is_structured()) {
    for (const auto& member : value.items()) Rebase(member.value(), member.key(), from, to);
  } else if (value.is_string()) {
    const auto path = value.get<std::string>();
    if (key == "kernel" || key == "file" || (key == "gpu" && Lower(path).ends_with(".json")))
      value = fs::proximate(from / path, to).string();
  }
}

// Null takes the key away.
void SetPath(Json& launch, std::string_view path, Json value, const JsonInput& blame) {
  Json* node = &launch;
  while (true) {
    const bool setting = launch.contains("set") && node == &launch["set"];
    const std::string step = setting ? std::string(std::exchange(path, {})) : NextStep(path);
    if (node->is_array()) {
      const auto index = ParseUnsigned(step);
      if (!index || *index >= node->size())
        blame.Fail(fmt::format("the launch has a list of {} there, and no element '{}'", node->size(), step));
      node = &(*node)[*index];
    } else if (node->is_object() || node->is_null()) {
      // The last setting of a parameter wins, however each is spelt.
      if (path.empty() && node->is_object() && (setting || value.is_null())) node->erase(step);
      if (path.empty() && value.is_null()) return;
      if (!path.empty() && !node->contains(step)) (*node)[step] = Json::object();
      node = &(*node)[step];
    } else {
      blame.Fail(fmt::format("the launch has a single value there, with no key '{}'", step));
    }
    if (path.empty()) break;
  }
  *node = std::move(value);
}

std::optional<Allowance> ReadAllowance(const JsonInput& json, const std::string& key) {
  const auto amount = json.Find(key);
  const auto percent = json.Find(key + "_percent");
  if (!amount && !percent) return std::nullopt;
  return Allowance{amount ? amount->Number() : 0, percent ? percent->Number() : 0};
}

std::vector<std::string> DefaultMetrics(bool runs) {
  if (runs) return {"run.cycles", "run.seconds", "run.bottleneck", "occupancy.waves_per_simd"};
  return {"estimate.instructions", "estimate.latency", "estimate.inverse_throughput",
          "occupancy.waves_per_simd"};
}

}  // namespace

std::string CellText(const Json& value) {
  return value.is_null() ? "" : value.is_string() ? value.get<std::string>() : Compact(value);
}

bool Selection::Has(const Point& point) const {
  return std::ranges::all_of(axes, [&](const auto& axis) { return axis.second[point[axis.first]]; });
}

Experiment::Experiment(const std::string& path) : file(JsonInput::Parse(Source::Load(path))) {
  file.AllowOnly({"$schema", "schema", "title", "description", "launch", "command", "axes", "exclude",
                  "metrics", "require", "baseline", "measured"});
  title = file.Find("title") ? file.Require("title").String() : fs::path(path).filename().string();
  if (const auto text = file.Find("description")) description = text->String();
  if (const auto schema = file.Find("schema")) schema->Unsigned(1, 1);
  if (const auto command = file.Find("command")) {
    runs = command->String() == "run";
    if (!runs && command->String() != "analyze") command->Fail(R"(expected "run" or "analyze")");
  }
  if (const auto launch = file.Find("launch")) ReadLaunch(*launch);
  if (const auto given = file.Find("axes")) {
    for (const auto& [name, values] : given->Members()) AddAxis(name, values, *given);
  }
  if (const auto exclude = file.Find("exclude")) {
    for (const JsonInput& selection : exclude->Elements()) exclusions.push_back(ReadSelection(selection));
  }
  metrics = file.Find("metrics") ? file.Require("metrics").Strings() : DefaultMetrics(runs);
  if (const auto require = file.Find("require")) {
    for (const JsonInput& requirement : require->Elements())
      requirements.push_back(ReadRequirement(requirement));
  }
  if (const auto csv = file.Find("baseline")) baseline = PathBeside(*csv);
  if (const auto csv = file.Find("measured")) measured = PathBeside(*csv);
}

void Experiment::AddAxis(const std::string& name, const JsonInput& values, const JsonInput& all) {
  for (const AxisValue& value : axes.emplace_back(ReadAxis(name, values)).values) {
    for (const auto& [path, given] : value.changes) {
      if (path == "launch") {
        ReadLaunch(given);
      } else {
        CheckLaunchKeys((path == name ? all : values).WithValue({{path.substr(0, path.find('.')), nullptr}}));
      }
    }
  }
  if (Combinations() > kMaxPoints) values.Fail(fmt::format("a sweep may have {} points at most", kMaxPoints));
}

void Experiment::ReadLaunch(const JsonInput& launch) {
  if (launch.IsObject()) return CheckLaunchKeys(launch);
  if (!Lower(launch.String()).ends_with(".json")) return;
  const JsonInput read = JsonInput::Parse(Source::Load(PathBeside(launch)));
  CheckLaunchKeys(read);
  launches_.emplace(launch.String(), read);
}

Selection Experiment::ReadSelection(const JsonInput& json) const {
  std::vector<std::string_view> names;
  names.reserve(axes.size());
  for (const Axis& axis : axes) names.emplace_back(axis.name);
  Selection selection;
  for (const auto& [name, wanted] : json.Members()) {
    const auto axis = std::ranges::find(axes, name, &Axis::name);
    if (axis == axes.end()) wanted.Fail("there is no such axis" + Suggestion(name, names));
    std::vector<std::string_view> labels;
    labels.reserve(axis->values.size());
    for (const AxisValue& value : axis->values) labels.emplace_back(value.label);
    const bool one = !wanted.IsArray() || std::ranges::count(labels, CellText(wanted.json())) != 0;
    std::vector<bool> marked(labels.size());
    for (const JsonInput& value : one ? std::vector{wanted} : wanted.Elements()) {
      const std::string label = CellText(value.json());
      const auto found = std::ranges::find(labels, label);
      if (found == labels.end()) value.Fail("the axis has no such value" + Suggestion(label, labels));
      marked[static_cast<size_t>(found - labels.begin())] = true;
    }
    selection.axes.emplace_back(axis - axes.begin(), std::move(marked));
  }
  return selection;
}

Requirement Experiment::ReadRequirement(const JsonInput& json) {
  json.AllowOnly({"metric", "where", "min", "max", "equals", "max_increase", "max_increase_percent",
                  "max_decrease", "max_decrease_percent"});
  const std::string metric = json.Require("metric").String();
  Requirement requirement{.metric = static_cast<size_t>(std::ranges::find(metrics, metric) - metrics.begin()),
                          .increase = ReadAllowance(json, "max_increase"),
                          .decrease = ReadAllowance(json, "max_decrease")};
  if (requirement.metric == metrics.size()) metrics.push_back(metric);
  if (const auto where = json.Find("where")) requirement.where = ReadSelection(*where);
  if (const auto min = json.Find("min")) requirement.min = min->Number();
  if (const auto max = json.Find("max")) requirement.max = max->Number();
  if (const auto equals = json.Find("equals")) requirement.equals = CellText(equals->json());
  if (json.json().size() == (json.Find("where") ? 2 : 1))
    json.Fail(R"(this requires nothing: give "min", "max", "equals" or "max_increase")");
  return requirement;
}

uint64_t Experiment::Combinations() const {
  uint64_t count = 1;
  for (const Axis& axis : axes) count *= axis.values.size();
  return count;
}

Point Experiment::PointAt(uint64_t number) const {
  Point point(axes.size());
  for (size_t i = axes.size(); i-- > 0; number /= axes[i].values.size())
    point[i] = static_cast<uint32_t>(number % axes[i].values.size());
  return point;
}

bool Experiment::Excludes(const Point& point) const {
  return std::ranges::any_of(exclusions, [&](const Selection& selection) { return selection.Has(point); });
}

JsonInput Experiment::LaunchAt(const Point& point) const {
  std::optional<JsonInput> chosen = file.Find("launch");
  std::vector<const std::pair<std::string, JsonInput>*> changes;
  for (size_t i = 0; i < axes.size(); ++i) {
    for (const auto& change : axes[i].values[point[i]].changes) {
      if (change.first == "launch") {
        chosen = change.second;
      } else {
        changes.push_back(&change);
      }
    }
  }
  const auto launch_file = chosen && chosen->IsString() ? launches_.find(chosen->String()) : launches_.end();
  const bool own_file = launch_file != launches_.end();
  const JsonInput& home = own_file ? launch_file->second : file;
  Json launch = own_file ? home.json() : !chosen ? Json::object() : chosen->json();
  if (launch.is_string()) launch = {{"kernel", launch}};
  for (const auto* change : changes) {
    const auto& [path, given] = *change;
    Json value = given.json();
    if (own_file && !value.is_number())
      Rebase(value, path.substr(path.rfind('.') + 1), FolderOf(file.source()), FolderOf(home.source()));
    SetPath(launch, path, std::move(value), given);
  }
  return home.WithValue(std::move(launch));
}

std::vector<std::string> Experiment::Labels(const Point& point) const {
  std::vector<std::string> labels;
  labels.reserve(axes.size());
  for (size_t i = 0; i < axes.size(); ++i) labels.push_back(axes[i].values[point[i]].label);
  return labels;
}

std::string Experiment::Describe(const Point& point) const {
  std::string text;
  for (size_t i = 0; i < axes.size(); ++i)
    text += fmt::format("{}{}={}", i == 0 ? "" : " ", axes[i].name, axes[i].values[point[i]].label);
  return axes.empty() ? "the one point" : text;
}

std::vector<std::string> Experiment::Files() const {
  std::vector<std::string> files = {file.source().name()};
  for (const auto& launch : launches_) files.push_back(launch.second.source().name());
  return files;
}

}  // namespace halfwave
