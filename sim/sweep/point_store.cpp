#include "sim/sweep/point_store.h"

#include <chrono>

#include "isa/text.h"
#include "sim/host/digest.h"
#include "sim/loader/kernel_text.h"
#include "sim/loader/loader.h"
#include "sim/report/json_line.h"
#include "sim/report/json_view.h"
#include "sim/studies/varied_inputs.h"

namespace halfwave {
namespace {

constexpr size_t kMostStalls = 5;
constexpr size_t kMostListings = 256;
constexpr size_t kMostListingBytes = size_t{8} << 20;

std::vector<std::string> JournalFolders(const SweepOptions& options) {
  std::vector<std::string> folders = {options.folder + "/points"};
  for (const std::string& folder : options.merge.value_or(std::vector<std::string>{}))
    folders.push_back(folder + "/points");
  return folders;
}

// Results are shared only by sweeps with the same program and options.
std::string Series(const Experiment& experiment, const SweepOptions& options) {
  return Digest()
      .AddFile("/proc/self/exe")
      .Add(fmt::format("{} {} {}", experiment.runs, options.timing, options.sampling))
      .Text();
}

// The digit of the status, then the report or else the error, as JSON.
std::string Encode(const PointResult& result) {
  std::string text(1, static_cast<char>('0' + static_cast<int>(result.status)));
  return result.status == PointStatus::Ok ? text.append(result.report)
                                          : text.append(JsonString(result.error));
}

PointResult Decode(std::string text) {
  PointResult result;
  result.status = std::min(static_cast<PointStatus>(text[0] - '0'), PointStatus::Fault);
  result.reused = true;
  text.erase(0, 1);
  if (result.status == PointStatus::Ok) {
    result.report = std::move(text);
  } else {
    result.error = Unquoted(text);
  }
  return result;
}

}  // namespace

PointStore::PointStore(const Experiment& experiment, const SweepOptions& options, unsigned threads_per_point,
                       const std::vector<std::string>& targets)
    : experiment_(experiment),
      options_(options),
      threads_per_point_(threads_per_point),
      targets_(targets),
      journal_(JournalFolders(options), Series(experiment, options)) {}

// Source code has a cache of its own, since its listing depends on more than the path.
PointStore::Listing PointStore::ListingOf(const Launch& launch) {
  if (const std::lock_guard lock(listings_mutex_); listings_.contains(launch.kernel))
    return listings_[launch.kernel];
  Listing listing = {LoadKernelText(launch)};
  listing.digest = Digest().Add(listing.source->text()).Text();
  if (IsSourceCode(launch.kernel)) return listing;
  const std::lock_guard lock(listings_mutex_);
  if (listings_.size() == kMostListings || listing_bytes_ > kMostListingBytes) {
    listings_.clear();
    listing_bytes_ = 0;
  }
  listing_bytes_ += listing.source->text().size();
  return listings_[launch.kernel] = listing;
}

PointResult PointStore::Simulate(Launch launch, std::shared_ptr<const Source> listing) const {
  launch.timing = options_.timing;
  launch.sampling &= options_.sampling;
  launch.threads = threads_per_point_;
  launch.needs_outputs = !launch.expect.empty();
  PointResult result;
  try {
    Job job = MakeJob(std::move(launch), std::move(listing));
    const auto start = std::chrono::steady_clock::now();
    const Report report = experiment_.runs ? RunOnGoodInputs(job).report : Analyze(job);
    result.simulating_seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    result.report = ReportLine(report, {.most_stalls = kMostStalls});
  } catch (const InputError& error) {
    result = {PointStatus::Error, error.what()};
  } catch (const KernelFault& fault) {
    result = {PointStatus::Fault, fault.what()};
  }
  return result;
}

std::optional<PointResult> PointStore::Obtain(const Point& point) {
  Launch launch;
  Listing listing;
  Digest digest;
  std::optional<PointResult> failure;
  // These errors are not kept: their cause, such as a missing file, may be gone next time.
  try {
    const JsonInput json = experiment_.LaunchAt(point);
    launch = ParseLaunch(json);
    listing = ListingOf(launch);
    digest.Add(launch.file).Add(JsonLine(json.json())).Add(listing.digest);
    for (const std::string& path : launch.Inputs()) {
      if (path == launch.file || path == launch.kernel) continue;
      if (path != launch.gpu || Lower(path).ends_with(".json")) digest.AddFile(path);
    }
  } catch (const InputError& error) {
    failure = PointResult{PointStatus::Error, error.what()};
  }
  for (const std::string& path : launch.Inputs()) targets_.CheckTarget(path);
  if (failure) return failure;
  const std::string key = digest.Text();
  if (std::optional<std::string> kept = journal_.Find(key)) return Decode(std::move(*kept));
  if (options_.merge) return std::nullopt;
  try {
    PointResult result = Simulate(std::move(launch), std::move(listing.source));
    journal_.Add(key, Encode(result));
    return result;
  } catch (const std::bad_alloc&) {
    return PointResult{PointStatus::Fault, "this machine has too little memory for the point"};
  }
}

}  // namespace halfwave
