#pragma once

#include <deque>
#include <list>

#include "sim/rdna2/scheduler.h"
#include "sim/rdna2/wave_setup.h"

namespace halfwave::rdna2 {

// Runs the work-groups of a launch in order, a batch at a time. A batch is as many whole groups as fit
// a crew, or one group over several crews.
class Executor {
 public:
  Executor(const Kernel& kernel, Machine& machine, const Executable& executable, const WaveSetup& setup,
           uint64_t max_instructions);

  // Runs on until the next group is done, and returns its trace. Null once all before `end` are.
  std::shared_ptr<const GroupTrace> NextTraced(uint64_t end);
  // Runs on, without traces, until every group before `end` has been started and finished.
  void RunUntil(uint64_t end);

  // Leaves the groups before `end` out.
  void SkipTo(uint64_t end) { next_group_ = std::max(next_group_, end); }
  // Whether a group might wait for another, so that none can be left out.
  bool MayWait() const;

  // Of the whole launch, and of each instruction; the latter extrapolated if groups were left out.
  uint64_t Waves() const;
  std::vector<uint64_t> Executions() const;
  std::vector<double> ActiveLanes() const { return scheduler_.ActiveLanes(); }
  const std::optional<Finding>& first_non_finite() const { return first_non_finite_; }

 private:
  struct Batch {
    std::deque<Crew> crews;
    std::vector<Group> groups;
    std::vector<Region*> scratch;  // By wave.
  };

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
  uint64_t max_instructions_;
  uint32_t waves_per_group_;
  uint32_t groups_per_batch_;
  uint32_t lds_bytes_;
  uint32_t scratch_bytes_;  // Of a wave.

  uint64_t group_count_;
  uint64_t next_group_ = 0;
  uint64_t waves_ = 0;
  uint64_t since_progress_ = 0;
  std::list<Batch> running_;
  std::list<Batch> idle_;
  std::deque<std::shared_ptr<const GroupTrace>> finished_;
  size_t last_path_size_ = 0;
  size_t last_access_count_ = 0;
  std::optional<Finding> first_non_finite_;
};

}  // namespace halfwave::rdna2
