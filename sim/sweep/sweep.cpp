#include "sim/sweep/sweep.h"

#include <malloc.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "isa/text.h"
#include "sim/host/progress.h"
#include "sim/host/workers.h"
#include "sim/output.h"
#include "sim/report/json_line.h"
#include "sim/sweep/first_shards.h"
#include "sim/sweep/judge.h"
#include "sim/sweep/point_store.h"
#include "sim/sweep/sweep_views.h"

namespace halfwave {
namespace {

using Json = nlohmann::ordered_json;
using Clock = std::chrono::steady_clock;

constexpr size_t kWriteBytes = 64 << 10;

void ListPaths(const Json& node, const std::string& path, std::vector<std::string>& paths) {
  if (!node.is_object()) return paths.push_back(path);
  for (const auto& member : node.items())
    ListPaths(member.value(), path.empty() ? member.key() : path + '.' + member.key(), paths);
}

std::optional<double> FirstMetric(const PointRow& row) {
  return row.metrics.empty() ? std::nullopt : CellNumber(row.metrics[0].value_or(""));
}

void FailUnmetExpectations(PointRow& row, std::string_view checks) {
  for (size_t i = 0; const auto check = checks == "[]" ? std::nullopt : JsonAt(checks, std::to_string(i));
       ++i) {
    const auto text = [&](const std::string& key) { return Unquoted(JsonAt(*check, key).value_or("")); };
    if (text("mismatches") != "0")
      Fail(row, fmt::format("{} is not as expected: {}", text("buffer"), text("first_mismatch")));
  }
}

// The metrics, the launch's checks, and what measured times are set against.
JsonPaths PathsOf(const Experiment& experiment, const Judge& judge) {
  std::vector<std::string> paths = experiment.metrics;
  paths.emplace_back("checks");
  if (experiment.measured) paths.emplace_back(judge.timed_metric());
  return JsonPaths(paths);
}

// A finished point on its way to the files.
struct Finished {
  PointRow row;
  std::string csv;
  std::string jsonl;
  std::string page;
  std::string report;
  bool reused = false;
  double simulating_seconds = 0;
  double working_seconds = 0;
};

class Sweeper {
 public:
  Sweeper(const Experiment& experiment, const SweepOptions& options)
      : experiment_(experiment),
        options_(options),
        judge_(experiment),
        paths_(PathsOf(experiment, judge_)),
        reported_(experiment.metrics.size()) {
    if (experiment.baseline) summary_.movements.resize(experiment.metrics.size());
  }

  SweepSummary Run() {
    uint64_t total = 0;
    for (uint64_t number = 0; number < experiment_.Combinations(); ++number)
      total += Includes(number) ? 1U : 0U;
    if (total == 0 && !options_.shard) experiment_.file.Require("exclude").Fail("this leaves no point");
    unsigned threads = ThreadCount(options_.threads);
    summary_.files = Targets();
    store_.emplace(experiment_, options_,
                   static_cast<unsigned>(threads / std::clamp<uint64_t>(total, 1, threads)), summary_.files);
    if (options_.merge) {
      std::vector<std::string> folders = *options_.merge;
      folders.push_back(options_.folder);
      if (!first_shards_.emplace(experiment_, folders).empty()) threads = 1;
    }
    OpenFiles();
    {
      Progress progress(total, "points", {});
      WorkInOrder(experiment_.Combinations(), threads, [&](uint64_t number) -> Delivery {
        if (!Includes(number)) return {};
        Finished finished = Finish(number);
        progress.Advance(finished.reused ? Progress::Step::Reused : Progress::Step::Computed);
        return [this, finished = std::move(finished)] { Record(finished); };
      });
    }
    Conclude();
    return std::move(summary_);
  }

 private:
  bool Includes(uint64_t number) const {
    return options_.shard.value_or(Shard{}).Has(number) && !experiment_.Excludes(experiment_.PointAt(number));
  }

  std::vector<std::string> Targets() const {
    const std::optional<Shard>& shard = options_.shard;
    const std::string stem =
        options_.folder +
        (shard ? fmt::format("/results.{}-of-{}", shard->index + 1, shard->count) : "/results");
    std::vector<std::string> targets = {stem + ".csv", stem + ".jsonl"};
    if (!shard) targets.push_back(options_.folder + "/index.html");
    return targets;
  }

  void OpenFiles() {
    std::vector<std::string> inputs = experiment_.Files();
    for (const auto& table : {experiment_.baseline, experiment_.measured})
      inputs.push_back(table.value_or(""));
    const FileWriter writer(inputs);
    for (const std::string& path : summary_.files) {
      writer.CheckTarget(path);
      OutputFile::RemoveLeftovers(path);
    }
    csv_ = std::make_unique<OutputFile>(summary_.files[0]);
    jsonl_ = std::make_unique<OutputFile>(summary_.files[1]);
    csv_->Append(CsvHeader(experiment_));
    if (options_.shard) return;
    page_ = std::make_unique<OutputFile>(summary_.files[2]);
    page_->Append(SweepPageStart());
  }

  PointResult Obtain(const PointRow& row) {
    std::optional<PointResult> result = first_shards_ ? first_shards_->Find(row.number) : std::nullopt;
    if (result) {
      ++from_first_shards_;
    } else {
      result = store_.value().Obtain(row.point);
    }
    if (!result) {
      Refuse("{}: no shard has a result for {}: one is unfinished, or ran with other inputs or flags",
             experiment_.file.source().name(), experiment_.Describe(row.point));
    }
    return std::move(*result);
  }

  Finished Finish(uint64_t number) {
    const Clock::time_point start = Clock::now();
    PointRow row{number, experiment_.PointAt(number)};
    PointResult result = Obtain(row);
    row.status = result.status;
    row.message = result.error;
    row.metrics.reserve(experiment_.metrics.size());
    row.metrics_json.reserve(experiment_.metrics.size());
    const JsonPaths::Values values = paths_.In(result.report);
    for (const auto& value : std::span(values).first(experiment_.metrics.size())) {
      row.metrics.push_back(value ? std::optional(Unquoted(*value)) : std::nullopt);
      row.metrics_json.emplace_back(value.value_or("null"));
    }
    FailUnmetExpectations(row, values[experiment_.metrics.size()].value_or("[]"));
    const auto time = experiment_.measured ? values.back() : std::nullopt;
    judge_.Assess(row, time ? CellNumber(*time) : std::nullopt);
    std::string csv = CsvRow(experiment_, row);
    std::string jsonl = JsonRow(experiment_, row, result.report);
    std::string page = SweepPageRow(row);
    return {.row = std::move(row),
            .csv = std::move(csv),
            .jsonl = std::move(jsonl),
            .page = std::move(page),
            .report = std::move(result.report),
            .reused = result.reused,
            .simulating_seconds = result.simulating_seconds,
            .working_seconds = std::chrono::duration<double>(Clock::now() - start).count()};
  }

  void Record(const Finished& finished) {
    csv_->Append(finished.csv);
    unwritten_ += finished.jsonl;
    if (unwritten_.size() >= kWriteBytes) {
      jsonl_->Append(unwritten_);
      unwritten_.clear();
    }
    if (page_) page_->Append((summary_.points == 0 ? "" : ",\n") + finished.page);
    if (first_report_.empty() && finished.row.status < PointStatus::Error) first_report_ = finished.report;
    summary_.reused += finished.reused ? 1 : 0;
    summary_.simulating_seconds += finished.simulating_seconds;
    summary_.working_seconds += finished.working_seconds;
    Count(finished.row);
    CountMovements(finished.row);
  }

  void Count(const PointRow& row) {
    ++summary_.points;
    summary_.worst = std::max(summary_.worst, row.status);
    if (summary_.first_rows.size() < SweepSummary::kMostRows) summary_.first_rows.push_back(row);
    if (row.status != PointStatus::Ok) {
      ++(row.status == PointStatus::Failed ? summary_.failed : summary_.errors);
      if (summary_.first_problems.size() < SweepSummary::kMostRows) summary_.first_problems.push_back(row);
    }
    if (const std::optional<double> value = FirstMetric(row)) {
      if (!summary_.least || value < FirstMetric(*summary_.least)) summary_.least = row;
      if (!summary_.most || value > FirstMetric(*summary_.most)) summary_.most = row;
    }
    for (size_t i = 0; i < row.metrics.size(); ++i) reported_[i] = reported_[i] || row.metrics[i];
    if (row.times) times_.push_back(*row.times);
  }

  void CountMovements(const PointRow& row) {
    if (!row.baseline.empty()) ++in_baseline_;
    for (size_t i = 0; i < row.baseline.size(); ++i) {
      const std::optional<double> before = row.baseline[i];
      const std::optional<double> after = CellNumber(row.metrics[i].value_or(""));
      if (!before || !after) continue;
      Movement& movement = summary_.movements[i];
      ++movement.points;
      if (*after != *before) ++(*after > *before ? movement.up : movement.down);
      movement.before += *before;
      movement.after += *after;
    }
  }

  // A gate that compares nothing would never close.
  void RefuseEmptyComparisons() const {
    if (first_report_.empty()) return;
    if (const auto missing = std::ranges::find(reported_, false); missing != reported_.end()) {
      const std::string& metric = experiment_.metrics[static_cast<size_t>(missing - reported_.begin())];
      std::vector<std::string> paths;
      ListPaths(Json::parse(first_report_), "", paths);
      const std::vector<std::string_view> names(paths.begin(), paths.end());
      const Source& source = experiment_.file.source();
      const size_t offset = source.text().find('"' + metric + '"');
      throw InputError(source.DescribeOffset(
          offset == std::string_view::npos ? 0 : offset,
          fmt::format("metrics: no report has {}{}", metric, Suggestion(metric, names))));
    }
    if (experiment_.baseline && in_baseline_ == 0)
      Refuse("{}: no row is for a point of this sweep", *experiment_.baseline);
    if (experiment_.measured && times_.empty())
      Refuse("{}: no row is for a timed point of this sweep", *experiment_.measured);
  }

  void Conclude() {
    if (!options_.shard) RefuseEmptyComparisons();
    summary_.notes = judge_.Notes(summary_.points, in_baseline_, times_.size());
    if (from_first_shards_ != 0) {
      summary_.notes.push_back(
          fmt::format("Version 0.1.0 ran {}; of their inputs, only the axes were checked.",
                      Counted(from_first_shards_, "point")));
    }
    if (!times_.empty()) summary_.agreement = Agree(times_);
    jsonl_->Append(unwritten_);
    std::vector files = {csv_.get(), jsonl_.get()};
    if (page_) files.emplace_back(page_.get())->Append(SweepPageEnd(experiment_, summary_));
    for (OutputFile* file : files) file->Close();
    for (OutputFile* file : files) file->Commit();
  }

  const Experiment& experiment_;
  const SweepOptions& options_;
  const Judge judge_;
  const JsonPaths paths_;
  std::optional<PointStore> store_;
  std::optional<FirstShards> first_shards_;
  uint64_t from_first_shards_ = 0;
  std::unique_ptr<OutputFile> csv_;
  std::unique_ptr<OutputFile> jsonl_;
  std::string unwritten_;  // Of its rows.
  std::unique_ptr<OutputFile> page_;
  SweepSummary summary_;
  std::vector<bool> reported_;  // Whether any point has the metric.
  std::string first_report_;
  uint64_t in_baseline_ = 0;
  std::vector<TimePair> times_;
};

}  // namespace

SweepSummary Sweep(const Experiment& experiment, const SweepOptions& options) {
  // Left to itself, malloc would hand its memory back between points, which stalls every thread.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  return Sweeper(experiment, options).Run();
}

}  // namespace halfwave
