#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/json_input.h"

namespace halfwave {

// One value of an axis, and the keys of the launch that it sets.
struct AxisValue {
  std::string label;  // As in the CSV.
  std::string json;
  std::vector<std::pair<std::string, JsonInput>> changes;
};

struct Axis {
  std::string name;
  std::vector<AxisValue> values;
};

// The position on each axis.
using Point = std::vector<uint32_t>;

// The points whose value on each of some axes is one of those marked.
struct Selection {
  std::vector<std::pair<size_t, std::vector<bool>>> axes;

  bool Has(const Point& point) const;
};

// How far a metric may move from the baseline: by `amount` plus `percent` of it.
struct Allowance {
  double amount = 0;
  double percent = 0;
};

struct Requirement {
  size_t metric = 0;  // In Experiment::metrics.
  Selection where;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<std::string> equals;
  std::optional<Allowance> increase;
  std::optional<Allowance> decrease;
};

class Experiment {
 public:
  static constexpr uint64_t kMaxPoints = 1'000'000;

  explicit Experiment(const std::string& path);

  // Points are numbered with the last axis fastest, excluded ones too.
  uint64_t Combinations() const;
  Point PointAt(uint64_t number) const;
  bool Excludes(const Point& point) const;
  JsonInput LaunchAt(const Point& point) const;
  std::vector<std::string> Labels(const Point& point) const;
  // "gpu=steamdeck wave=32".
  std::string Describe(const Point& point) const;
  // The experiment file and its launch files.
  std::vector<std::string> Files() const;

  JsonInput file;
  std::string title;
  std::string description;
  bool runs = true;  // Or only analyses.
  std::vector<Axis> axes;
  std::vector<Selection> exclusions;
  std::vector<std::string> metrics;  // Those that requirements name among them.
  std::vector<Requirement> requirements;
  std::optional<std::string> baseline;
  std::optional<std::string> measured;

 private:
  void AddAxis(const std::string& name, const JsonInput& values, const JsonInput& all);
  void ReadLaunch(const JsonInput& launch);
  Selection ReadSelection(const JsonInput& json) const;
  Requirement ReadRequirement(const JsonInput& json);

  std::map<std::string, JsonInput> launches_;  // By their path as written.
};

// A value as a CSV cell has it: text bare, anything else as JSON.
std::string CellText(const JsonInput::Json& value);

}  // namespace halfwave
