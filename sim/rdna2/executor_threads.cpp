// Gives the untraced groups of a launch to executors on several threads.

#include "sim/host/progress.h"
#include "sim/launch/parallel_groups.h"
#include "sim/rdna2/executor.h"
#include "sim/rdna2/observer.h"

namespace halfwave::rdna2 {

struct Executor::Helper {
  Helper(const Executor& main, std::shared_ptr<Memory> view)
      : memory(std::move(view)),
        machine(main.machine_, *memory),
        executor(main.kernel_, machine, main.executable_, main.setup_, {main.options_.max_instructions}) {}

  Delivery Run(Executor& main, uint64_t first, uint64_t end) {
    machine.observer = end == main.group_count_ ? main.machine_.observer : nullptr;
    for (Batch& batch : executor.idle_) {
      for (Crew& crew : batch.crews) crew.non_finite.reset();
    }
    executor.next_group_ = first;
    executor.RunUntil(end);
    return [&main, groups = end - first, non_finite = std::exchange(executor.first_non_finite_, {}),
            outside_lds = std::exchange(machine.outside_lds, {}),
            updates = std::exchange(machine.updates_put_off.value(), {})] {
      for (const AtomicUpdate& update : updates) update.Apply();
      if (!main.first_non_finite_) main.first_non_finite_ = non_finite;
      main.machine_.outside_lds.insert(outside_lds.begin(), outside_lds.end());
      if (main.options_.progress != nullptr)
        main.options_.progress->Advance(Progress::Step::Computed, groups);
    };
  }

  std::shared_ptr<Memory> memory;
  Machine machine;
  Executor executor;
};

bool Executor::ShareOut(uint64_t end) {
  if (options_.threads == 1 ||
      (machine_.observer != nullptr && !machine_.observer->FollowsOnlyTheLastGroup()))
    return false;
  // One thread would finish the batch that holds `end`.
  end = std::min(next_group_ + AlignUp<uint64_t>(end - next_group_, groups_per_batch_), group_count_);
  const auto shares = Shares::Plan(next_group_, end, groups_per_batch_, so_far_, options_.threads);
  if (!shares) return false;
  std::list<Helper> helpers;
  RunOnThreads(machine_.memory, *shares, [&](std::shared_ptr<Memory> view) {
    return [this, &helper = helpers.emplace_back(*this, std::move(view))](uint64_t first, uint64_t last) {
      return helper.Run(*this, first, last);
    };
  });
  for (const Helper& helper : helpers) {
    scheduler_.AddExecutions(helper.executor.scheduler_);
    waves_ += helper.executor.waves_;
  }
  next_group_ = end;
  return true;
}

}  // namespace halfwave::rdna2
