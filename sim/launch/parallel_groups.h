#pragma once

// Runs work-groups on several threads, on the bet that none touches a byte that another writes. Every
// access is logged, so a lost bet is always noticed.

#include <memory>
#include <optional>

#include "sim/host/workers.h"
#include "sim/launch/memory.h"

namespace halfwave {

// How the groups from `first` up to `end` are dealt out.
struct Shares {
  // What the groups that have run so far took. A dispatch is one instruction for a whole batch.
  struct Experience {
    uint64_t groups = 0;
    uint64_t dispatches = 0;
  };
  // Nothing if it is too soon to tell, or too little is left for threads to pay. A share is whole batches.
  static std::optional<Shares> Plan(uint64_t first, uint64_t end, uint32_t groups_per_batch,
                                    Experience so_far, unsigned threads);

  uint64_t first = 0;
  uint64_t end = 0;
  uint64_t groups_each = 1;
  unsigned threads = 1;
};

// Runs the groups from `first` up to `end`. What it returns is called in the order of the groups.
using GroupRunner = std::function<Delivery(uint64_t first, uint64_t end)>;

// `make_runner` is called once a thread at most, and by one at a time. Its runner must reach memory through
// the given view alone, and tell each region's log. Throws NeedsOneThread if the bet is lost or a group
// faults.
void RunOnThreads(Memory& memory, const Shares& shares,
                  const std::function<GroupRunner(std::shared_ptr<Memory> view)>& make_runner);

// Calls `run(threads)`, and then `run(1)` if that needs one thread.
auto WithThreadsOrOne(unsigned asked, auto run) {
  try {
    return run(ThreadCount(asked));
  } catch (const NeedsOneThread&) {
    return run(1U);
  }
}

}  // namespace halfwave
