// Gives the work-groups of a launch to executors on several threads.

#include <list>

#include "sim/cypress/executor.h"

namespace halfwave::cypress {

struct Executor::Helper {
  Helper(const Executor& main, std::shared_ptr<Memory> view)
      : memory(std::move(view)), executor(main, *memory) {}

  // What some groups leave, besides the contents of memory and the counts.
  struct Share {
    std::vector<GroupTrace> traces;
    std::vector<Finding> findings;
    std::vector<AtomicUpdate> updates;
    std::optional<Finding> non_finite;
  };

  Share Run(uint64_t first, uint64_t end) {
    Machine& machine = executor.machine_;
    Share share;
    machine.noted.clear();
    for (Block& block : executor.blocks_) block.state.non_finite.reset();
    for (executor.next_group_ = first; executor.next_group_ < end;) {
      const uint32_t groups = executor.RunGang();
      // A copy is one allocation, where a fresh trace would grow through many.
      for (uint32_t slot = 0; slot < groups && executor.launch_.timing; ++slot)
        share.traces.push_back(machine.groups[slot].trace);
    }
    share.findings.swap(machine.findings);
    share.updates.swap(machine.updates_put_off);
    share.non_finite.swap(executor.first_non_finite_);
    return share;
  }

  std::shared_ptr<Memory> memory;
  Executor executor;
};

void Executor::ShareOut(unsigned threads, const TraceSink& sink, Progress& progress) {
  const uint64_t count = machine_.launch.geometry.GroupCount();
  const auto shares = Shares::Plan(next_group_, count, static_cast<uint32_t>(machine_.groups.size()),
                                   {next_group_, dispatches_}, threads);
  if (!shares) return;
  const auto take = [&](Helper::Share& share, uint64_t groups) {
    for (const AtomicUpdate& update : share.updates) update.Apply();
    for (const Finding& finding : share.findings) machine_.Note(finding.kind, finding.line, finding.message);
    if (!first_non_finite_) first_non_finite_ = share.non_finite;
    std::ranges::for_each(share.traces, std::cref(sink));
    progress.Advance(Progress::Step::Computed, groups);
  };
  std::list<Helper> helpers;
  RunOnThreads(machine_.memory, *shares, [&](std::shared_ptr<Memory> view) {
    return [&, &helper = helpers.emplace_back(*this, std::move(view))](uint64_t first,
                                                                       uint64_t end) -> Delivery {
      return [&take, share = helper.Run(first, end), groups = end - first]() mutable { take(share, groups); };
    };
  });
  for (const Helper& helper : helpers) {
    const Executor& other = helper.executor;
    std::ranges::transform(executions, other.executions, executions.begin(), std::plus());
    std::ranges::transform(active_lanes, other.active_lanes, active_lanes.begin(), std::plus());
    waves += other.waves;
    untraced += other.untraced;
    machine_.bytes_moved += other.machine_.bytes_moved;
  }
  next_group_ = count;
}

}  // namespace halfwave::cypress
