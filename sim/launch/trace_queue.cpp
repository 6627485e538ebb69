#include "sim/launch/trace_queue.h"

#include <utility>

namespace halfwave {

TraceQueue::TraceQueue(GroupSource& source)
    : source_(source), producer_([this](const std::stop_token& stop) { Produce(stop); }) {}

void TraceQueue::Produce(const std::stop_token& stop) {
  constexpr size_t kMostPoolsAhead = 8;
  Traces open;
  std::exception_ptr failure;
  try {
    while (std::shared_ptr<const GroupTrace> trace = source_.Next()) {
      if (!open.empty() && trace->shapes != open.back()->shapes) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, stop, [&] { return ready_.size() < kMostPoolsAhead; });
        if (stop.stop_requested()) return;
        ready_.push_back(std::exchange(open, {}));
        changed_.notify_all();
      }
      open.push_back(std::move(trace));
    }
  } catch (...) {
    failure = std::current_exception();
  }
  const std::lock_guard lock(mutex_);
  if (!open.empty()) ready_.push_back(std::move(open));
  failure_ = failure;
  ended_ = true;
  changed_.notify_all();
}

std::shared_ptr<const GroupTrace> TraceQueue::Next() {
  if (taken_.empty()) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return ended_ || !ready_.empty(); });
    if (ready_.empty() && failure_) std::rethrow_exception(failure_);
    if (ready_.empty()) return nullptr;
    taken_ = std::move(ready_.front());
    ready_.pop_front();
    changed_.notify_all();
  }
  std::shared_ptr<const GroupTrace> trace = std::move(taken_.front());
  taken_.pop_front();
  return trace;
}

}  // namespace halfwave
