#include "sim/sweep/point_store.h"

#include <unistd.h>

#include <chrono>

#include "isa/text.h"
#include "sim/digest.h"
#include "sim/loader/kernel_text.h"
#include "sim/loader/loader.h"
#include "sim/output.h"
#include "sim/report/json_view.h"

namespace halfwave {
namespace {

using Json = nlohmann::ordered_json;

constexpr size_t kMostStalls = 5;

}  // namespace

PointStore::PointStore(const Experiment& experiment, const SweepOptions& options, unsigned threads_per_point)
    : experiment_(experiment),
      options_(options),
      threads_per_point_(threads_per_point),
      folders_{options.folder + "/points/"},
      setting_(Digest()
                   .AddFile("/proc/self/exe")
                   .Add(fmt::format("{} {} {}", experiment.runs, options.timing, options.sampling))
                   .Text()) {
  for (const std::string& folder : options.merge.value_or(std::vector<std::string>{}))
    folders_.push_back(folder + "/points/");
  MakeFolder(folders_[0]);
}

// The file is the status and error on one line, and the report on the next. A damaged one counts as none.
std::optional<PointResult> PointStore::Recall(const std::string& name) const {
  for (const std::string& folder : folders_) {
    if (access((folder + name).c_str(), R_OK) != 0) continue;
    const std::string text = ReadFile(folder + name, Source::kMaxBytes);
    const size_t line_end = text.find('\n');
    try {
      const Json head = Json::parse(text.substr(0, line_end));
      PointResult result{std::min(head.at(0).get<PointStatus>(), PointStatus::Fault),
                         head.at(1).get<std::string>()};
      result.report_text = text.substr(line_end + 1);
      result.report = Json::parse(result.report_text);
      result.reused = true;
      if (&folder != folders_.data()) Keep(name, result);
      return result;
    } catch (const Json::exception&) {
      continue;
    }
  }
  return std::nullopt;
}

void PointStore::Keep(const std::string& name, const PointResult& result) const {
  FileWriter({}).Write(folders_[0] + name,
                       JsonLine({result.status, result.error}) + '\n' + result.report_text);
}

PointResult PointStore::Simulate(Launch launch, std::shared_ptr<const Source> listing) const {
  launch.timing = options_.timing;
  launch.sampling &= options_.sampling;
  launch.threads = threads_per_point_;
  launch.needs_outputs = !launch.expect.empty();
  PointResult result;
  try {
    const Job job = MakeJob(std::move(launch), std::move(listing));
    const auto start = std::chrono::steady_clock::now();
    const Report report = experiment_.runs ? Run(job).report : Analyze(job);
    result.simulating_seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    result.report = ToJson(report, {.most_stalls = kMostStalls});
    result.report_text = JsonLine(result.report);
  } catch (const InputError& error) {
    result = {PointStatus::Error, error.what()};
  } catch (const KernelFault& fault) {
    result = {PointStatus::Fault, fault.what()};
  }
  return result;
}

std::optional<PointResult> PointStore::Obtain(const Point& point) const {
  Launch launch;
  std::shared_ptr<const Source> listing;
  Digest digest;
  // These errors are not kept: their cause, such as a missing file, may be gone next time.
  try {
    const JsonInput json = experiment_.LaunchAt(point);
    launch = ParseLaunch(json);
    listing = LoadKernelText(launch);
    digest.Add(setting_).Add(launch.file).Add(JsonLine(json.json())).Add(listing->text());
    for (const std::string& path : launch.Inputs()) {
      if (path == launch.file || path == launch.kernel) continue;
      if (path != launch.gpu || Lower(path).ends_with(".json")) digest.AddFile(path);
    }
  } catch (const InputError& error) {
    return PointResult{PointStatus::Error, error.what()};
  }
  const std::string name = digest.Text();
  std::optional<PointResult> result = Recall(name);
  if (result || options_.merge) return result;
  try {
    result = Simulate(std::move(launch), std::move(listing));
  } catch (const std::bad_alloc&) {
    return PointResult{PointStatus::Fault, "this machine has too little memory for the point"};
  }
  Keep(name, *result);
  return result;
}

}  // namespace halfwave
