#include "models/cypress/sync.h"

#include <algorithm>

namespace halfwave::cypress {

void GroupSync::Reset(size_t waves) {
  alive_ = waves;
  waiting_.clear();
  turns_.clear();
}

void GroupSync::Arrive(Op op, uint32_t wave, WaveList& woken) {
  if (op != Op::GROUP_SEQ_END) {
    waiting_.push_back(wave);
    sequential_ = op == Op::GROUP_SEQ_BEGIN;
    return Release(woken);
  }
  woken.push_back(wave);
  if (turns_.empty()) return;
  woken.push_back(turns_.back());
  turns_.pop_back();
}

void GroupSync::Leave(WaveList& woken) {
  --alive_;
  Release(woken);
}

void GroupSync::Release(WaveList& woken) {
  if (waiting_.empty() || waiting_.size() < alive_) return;
  std::ranges::sort(waiting_);
  const auto going = waiting_.begin() + (sequential_ ? 1 : std::ssize(waiting_));
  woken.insert(woken.end(), waiting_.begin(), going);
  turns_.assign(waiting_.rbegin(), std::make_reverse_iterator(going));
  waiting_.clear();
}

void GlobalSync::Arrive(ControlOp op, uint32_t resource, int32_t value, uint32_t wave, WaveList& woken) {
  Resource& shared = resources_[resource];
  if (op == ControlOp::GlobalBarrier) {
    shared.at_barrier.push_back(wave);
    if (std::ssize(shared.at_barrier) < value) return;
    woken.insert(woken.end(), shared.at_barrier.begin(), shared.at_barrier.end());
    return shared.at_barrier.clear();
  }
  (op == ControlOp::SemaphoreP ? shared.at_semaphore : woken).push_back(wave);
  if (op == ControlOp::SemaphoreV) ++shared.count;
  if (op == ControlOp::GlobalInit) shared.count = value;
  for (; shared.count > 0 && !shared.at_semaphore.empty(); --shared.count) {
    woken.push_back(shared.at_semaphore.front());
    shared.at_semaphore.erase(shared.at_semaphore.begin());
  }
}

}  // namespace halfwave::cypress
