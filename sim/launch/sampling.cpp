#include "sim/launch/sampling.h"

#include <algorithm>

#include "isa/bits.h"
#include "sim/launch/random.h"

namespace halfwave {
namespace {

// Fewer rounds of groups than this would show no steady state.
constexpr uint64_t kLeastRounds = 6;
constexpr uint64_t kMostRuns = 64;

}  // namespace

Sample Sample::Whole(const LaunchSize& size) {
  Sample sample;
  sample.processors = size.processors;
  sample.launch_groups = sample.share_of_groups = sample.groups = size.groups;
  return sample;
}

Sample Sample::Choose(const LaunchSize& size, uint64_t threshold) {
  Sample sample = Whole(size);
  const uint64_t affordable = threshold / std::max<uint64_t>(size.instructions_per_group, 1);
  if (size.groups <= affordable) return sample;
  // The whole chip if it can be afforded, since then the caches see real sharing.
  for (const uint32_t processors :
       {size.processors, std::min(size.processors_per_array, size.processors), 1U}) {
    sample.processors = processors;
    sample.share_of_groups = CeilDiv<uint64_t>(size.groups * processors, size.processors);
    const uint64_t round = uint64_t{processors} * size.groups_per_processor;
    // A sample that differs from the share by whole rounds has the same tail.
    const uint64_t wanted = std::max(affordable / 4, kLeastRounds * round);
    sample.groups = sample.share_of_groups -
                    (sample.share_of_groups - std::min(wanted, sample.share_of_groups)) / round * round;
    sample.runs = std::clamp<uint64_t>(sample.groups / std::max<uint64_t>(round / 8, 1), 1, kMostRuns);
    if (sample.groups <= affordable) break;
  }
  return sample.IsWhole() ? Whole(size) : sample;
}

// Each run lies at its own place within its stretch, lest all fall on the same column of a 2D grid.
uint64_t Sample::RunFirst(uint64_t run) const {
  const uint64_t left_out = launch_groups - groups;
  const uint64_t before = left_out * run / runs;
  const uint64_t room = left_out * (run + 1) / runs - before;
  return groups * run / runs + before + (run == 0 ? 0 : RandomField(0).Bits(run) % (room + 1));
}

}  // namespace halfwave
