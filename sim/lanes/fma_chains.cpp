#include "sim/lanes/fma_chains.h"

#include <algorithm>
#include <map>
#include <utility>

namespace halfwave {
namespace {

using Chain = std::vector<LaneJob>;

// Each FMA moves up to the chain that made its destination, unless a chain in between stands in the way.
std::vector<Chain> ChainsOf(std::span<const LaneJob> fmas) {
  // The last chains to touch a register, counting from one.
  struct Use {
    size_t reader = 0;
    size_t writer = 0;
  };
  std::map<uint32_t, Use> uses;
  std::vector<Chain> chains;
  for (const LaneJob& job : fmas) {
    size_t number = uses[job.out].writer;
    const auto is_ready = [&](const LaneInput& input) { return uses[input.at].writer < number; };
    if (number == 0 || uses[job.out].reader > number ||
        std::ranges::count(job.in, job.out, &LaneInput::at) != 1 ||
        std::ranges::count_if(job.in, is_ready) != 2) {
      chains.emplace_back();
      number = chains.size();
    }
    chains[number - 1].push_back(job);
    for (const LaneInput& input : job.in) uses[input.at].reader = std::max(uses[input.at].reader, number);
    uses[job.out].writer = number;
  }
  return chains;
}

}  // namespace

std::vector<LaneJob> FmaChains::Join(std::span<const LaneJob> jobs) {
  const auto is_fma = [&](const LaneJob& job) {
    return job.run == fma && (job.mode_clear | job.mode_set) == 0;
  };
  std::vector<LaneJob> joined;
  for (auto job = jobs.begin(); job != jobs.end();) {
    if (!is_fma(*job)) {
      joined.push_back(*job++);
      continue;
    }
    const auto end = std::find_if_not(job, jobs.end(), is_fma);
    for (const Chain& found : ChainsOf({std::exchange(job, end), end})) {
      if (found.size() == 1) {
        joined.push_back(found[0]);
        continue;
      }
      joined.push_back({.run = chain,
                        .mask_out = static_cast<uint32_t>(found.size()),
                        .parameter = static_cast<uint32_t>(links.size())});
      links.insert(links.end(), found.begin(), found.end());
    }
  }
  return joined;
}

}  // namespace halfwave
