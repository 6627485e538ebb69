#pragma once

#include <fstream>

#include "sim/sweep/point_store.h"

namespace halfwave {

// Finished shards of version 0.1.0. Their points/ is named by a digest that only that very program can form,
// so their results come from results.I-of-N.jsonl.
class FirstShards {
 public:
  FirstShards(const Experiment& experiment, const std::vector<std::string>& folders);

  bool empty() const { return files_.empty(); }
  // Numbers must be asked for in rising order.
  std::optional<PointResult> Find(uint64_t number);

 private:
  struct File {
    std::string path;
    Shard shard;
    std::streamoff offset = 0;
  };

  std::optional<PointResult> Next(File& file, uint64_t number) const;

  const Experiment& experiment_;
  std::vector<File> files_;
};

}  // namespace halfwave
