#include "sim/studies/folders.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "isa/text.h"
#include "sim/host/workers.h"
#include "sim/report/metrics.h"

namespace halfwave {
namespace {

namespace fs = std::filesystem;

constexpr auto kListingTypes =
    std::to_array<std::string_view>({".s", ".asm", ".isa", ".txt", ".amdisa", ".hsaco", ".co"});

std::vector<std::string> ListingsIn(const std::string& folder) {
  std::vector<std::string> names;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::recursive_directory_iterator();
       ++entry) {
    const fs::path& path = entry->path();
    if (path.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() &&
               std::ranges::count(kListingTypes, Lower(path.extension().string())) != 0) {
      names.push_back(path.lexically_relative(folder));
    }
  }
  if (names.empty())
    Refuse("{}: the folder has no listing; their names end in .s, .asm, .isa, .txt, .amdisa, .hsaco or .co",
           folder);
  std::ranges::sort(names);
  return names;
}

FolderFigures FiguresOf(const Report& report) {
  FolderFigures figures;
  for (size_t i = 0; i < figures.size(); ++i) {
    const std::string_view metric = kFolderMetrics[i];
    const Figures& group = metric.starts_with("estimate.") ? report.estimate : report.registers;
    if (const Figure* figure = FindFigure(group, metric.substr(metric.find('.') + 1)))
      figures[i] = figure->AsDouble();
    if (metric == "occupancy.waves_per_simd") figures[i] = report.occupancy.waves_per_simd;
    if (metric == "scratch_bytes_per_lane") figures[i] = report.scratch_bytes_per_lane;
  }
  return figures;
}

// Every kernel of a file, by the name that it gets in the study.
std::map<std::string, FolderFigures> AnalyzeFile(Job job, const std::string& name) {
  const Report first = Analyze(job);
  if (first.other_entries.empty() || job.launch.entry) return {{name, FiguresOf(first)}};
  std::map<std::string, FolderFigures> kernels = {{name + ':' + first.entry, FiguresOf(first)}};
  for (const std::string& entry : first.other_entries) {
    job.launch.entry = entry;
    kernels[fmt::format("{}:{}", name, entry)] = FiguresOf(Analyze(job));
  }
  return kernels;
}

// The largest ratio by which a figure moves, either way. The ones keep a zero from counting as infinite.
double Change(const FolderStudy::Listing& listing) {
  double change = 0;
  for (size_t i = 0; i < kFolderMetrics.size(); ++i) {
    const double before = listing.figures.front()[i].value_or(0);
    change = std::max(change, std::abs(std::log((listing.figures.back()[i].value_or(0) + 1) / (before + 1))));
  }
  return change;
}

void AddUp(FolderStudy& study) {
  for (size_t i = 0; i < kFolderMetrics.size(); ++i) {
    FolderStudy::Total& total = study.totals[i];
    total.sums.resize(study.folders.size());
    for (const FolderStudy::Listing& listing : study.listings) {
      const std::optional<double> before = listing.figures.front()[i];
      const std::optional<double> after = listing.figures.back()[i];
      if (!before || !after) continue;
      ++total.listings;
      total.sums.front() += *before;
      if (study.compares()) total.sums.back() += *after;
      if (*after != *before)
        ++((*after - *before) * BetterDirection(kFolderMetrics[i]) > 0 ? total.helped : total.hurt);
    }
  }
  for (const FolderStudy::Listing& listing : study.listings) study.changed += Change(listing) > 0 ? 1U : 0U;
}

}  // namespace

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

FolderStudy StudyFolders(std::vector<std::string> folders, const std::function<Job(const std::string&)>& load,
                         unsigned threads) {
  FolderStudy study{std::move(folders)};
  std::vector<std::map<std::string, FolderFigures>> builds(study.folders.size());
  for (size_t build = 0; build < builds.size(); ++build) {
    const std::vector<std::string> names = ListingsIn(study.folders[build]);
    const size_t first = study.files.size();
    for (const std::string& name : names) study.files.push_back(fs::path(study.folders[build]) / name);
    WorkInOrder(names.size(), ThreadCount(threads), [&](uint64_t i) -> Delivery {
      const std::string& path = study.files[first + i];
      try {
        return [&, kernels = AnalyzeFile(load(path), names[i])]() mutable { builds[build].merge(kernels); };
      } catch (const InputError& error) {
        return [&, row = FolderStudy::LeftOut{path, error.what(), true}] { study.left_out.push_back(row); };
      }
    });
  }
  for (size_t build = 0; build < builds.size(); ++build) {
    const size_t other = builds.size() - 1 - build;
    for (const auto& [name, figures] : builds[build]) {
      if (!builds[other].contains(name)) {
        study.left_out.push_back(
            {fs::path(study.folders[build]) / name, "it has no counterpart in " + study.folders[other]});
      } else if (build == 0) {
        study.listings.push_back({name, {figures}});
        if (study.compares()) study.listings.back().figures.push_back(builds[other].at(name));
      }
    }
  }
  AddUp(study);
  constexpr auto kCost =
      std::ranges::find(kFolderMetrics, "estimate.inverse_throughput") - kFolderMetrics.begin();
  std::ranges::stable_sort(study.listings, std::greater{}, [&](const FolderStudy::Listing& listing) {
    return study.compares() ? Change(listing) : listing.figures[0][kCost].value_or(0);
  });
  return study;
}

}  // namespace halfwave
