#pragma once

#include <deque>
#include <list>

#include "sim/host/progress.h"
#include "sim/launch/parallel_groups.h"
#include "sim/rdna2/scheduler.h"
#include "sim/rdna2/wave_setup.h"

namespace halfwave::rdna2 {

// Runs the work-groups of a launch in order, a batch at a time. A batch is as many whole groups as fit
// a crew, or one group over several crews.
class Executor {
 public:
  struct Options {
    uint64_t max_instructions = 0;  // For each wave.
    unsigned threads = 1;
    Progress* progress = nullptr;
  };

  Executor(const Kernel& kernel, Machine& machine, const Executable& executable, const WaveSetup& setup,
           Options options);

  // Runs on until the next group is done, and returns its trace. Null once all before `end` are.
  std::shared_ptr<const GroupTrace> NextTraced(uint64_t end);
  // Runs on, without traces, until every group before `end` has been started and finished. With several
  // threads it may throw NeedsOneThread.
  void RunUntil(uint64_t end);

  // Leaves the groups before `end` out.
  void SkipTo(uint64_t end);
  // Whether a group might wait for another, so that none can be left out.
  bool MayWait() const;
  const Options& options() const { return options_; }

  // Of the whole launch, and of each instruction; the latter extrapolated if groups were left out.
  uint64_t Waves() const;
  std::vector<uint64_t> Executions() const;
  std::vector<double> ActiveLanes() const { return scheduler_.ActiveLanes(); }
  const std::vector<WaveNumber>& FirstWaves() const { return scheduler_.first_waves(); }
  const std::optional<Finding>& first_non_finite() const { return first_non_finite_; }

 private:
  struct Batch {
    std::deque<Crew> crews;
    std::vector<Group> groups;
    std::vector<Region*> scratch;  // By wave.
  };

  struct Helper;

  // Runs the groups before `end` on several threads, unless that would not pay.
  bool ShareOut(uint64_t end);
  void Admit(bool traced);
  void StartGroup(Batch& batch, uint32_t slot, bool traced);
  void RunRound(bool traced);
  void NoteNonFinite(Crew& crew);
  void CheckTraceSize(const Batch& batch) const;
  void CheckDeadlock() const;
  void Retire(Batch& batch);

  const Kernel& kernel_;
  Machine& machine_;
  const Executable& executable_;
  const WaveSetup& setup_;
  Scheduler scheduler_;
  Options options_;
  uint32_t waves_per_group_;
  uint32_t groups_per_batch_;
  uint32_t lds_bytes_;
  uint32_t scratch_bytes_;  // Of a wave.

  uint64_t group_count_;
  uint64_t next_group_ = 0;
  uint64_t waves_ = 0;
  uint64_t since_progress_ = 0;
  Shares::Experience so_far_;
  uint64_t pool_renewed_at_ = 0;  // In dispatches.
  std::list<Batch> running_;
  std::list<Batch> idle_;
  std::deque<std::shared_ptr<const GroupTrace>> finished_;
  size_t last_path_size_ = 0;
  size_t last_access_count_ = 0;
  std::optional<Finding> first_non_finite_;
};

}  // namespace halfwave::rdna2
