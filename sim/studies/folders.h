#pragma once

// Static figures over a folder of listings, or over two builds of one.

#include <functional>

#include "sim/architecture.h"

namespace halfwave {

inline constexpr auto kFolderMetrics = std::to_array<std::string_view>(
    {"estimate.instructions", "estimate.code_bytes", "estimate.latency", "estimate.inverse_throughput",
     "registers.vgprs_used", "registers.sgprs_used", "registers.gprs", "occupancy.waves_per_simd",
     "scratch_bytes_per_lane"});

// Nothing where the architecture has no such figure.
using FolderFigures = std::array<std::optional<double>, kFolderMetrics.size()>;

struct FolderStudy {
  struct Listing {
    std::string name;                    // Within the folder, with the entry if the file has several.
    std::vector<FolderFigures> figures;  // One for each folder.
  };
  struct Total {
    uint64_t listings = 0;
    std::vector<double> sums;  // One for each folder.
    uint64_t helped = 0;
    uint64_t hurt = 0;
  };
  struct LeftOut {
    std::string file;
    std::string reason;
    bool is_error = false;  // Or else the other folder lacks it.
  };

  std::vector<std::string> folders;
  std::vector<Listing> listings;  // The largest change first, or for one folder the costliest.
  uint64_t changed = 0;
  std::array<Total, kFolderMetrics.size()> totals;
  std::vector<LeftOut> left_out;
  std::vector<std::string> files;

  bool compares() const { return folders.size() == 2; }
};

bool IsFolder(const std::string& path);

// `load` is called on several threads.
FolderStudy StudyFolders(std::vector<std::string> folders, const std::function<Job(const std::string&)>& load,
                         unsigned threads);

}  // namespace halfwave
