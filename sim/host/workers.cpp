#include "sim/host/workers.h"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

namespace halfwave {
namespace {

class OrderedWork {
 public:
  OrderedWork(uint64_t count, size_t window) : count_(count), window_(window) {}

  void Serve(const std::function<Delivery(uint64_t)>& work) {
    try {
      while (const std::optional<uint64_t> index = Take()) Deliver(*index, work(*index));
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      room_.notify_all();
    }
  }

  void Rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::optional<uint64_t> Take() {
    std::unique_lock lock(mutex_);
    room_.wait(lock, [&] { return failure_ || waiting_.size() < window_; });
    if (failure_ || first_ + waiting_.size() == count_) return std::nullopt;
    waiting_.emplace_back();
    return first_ + waiting_.size() - 1;
  }

  // Whoever finds its own delivery first in line runs all that are ready, outside the lock.
  void Deliver(uint64_t index, Delivery delivery) {
    std::unique_lock lock(mutex_);
    waiting_[index - first_] = std::move(delivery);
    if (index != first_) return;
    while (!failure_ && !waiting_.empty() && waiting_.front()) {
      Delivery next = std::move(waiting_.front()).value();
      lock.unlock();
      if (next) std::exchange(next, nullptr)();
      lock.lock();
      waiting_.pop_front();
      ++first_;
      room_.notify_all();
    }
  }

  uint64_t count_;
  size_t window_;
  std::mutex mutex_;
  std::condition_variable room_;
  uint64_t first_ = 0;  // The index of waiting_[0].
  std::deque<std::optional<Delivery>> waiting_;
  std::exception_ptr failure_;
};

}  // namespace

// Slurm and taskset narrow the affinity mask, which hardware_concurrency need not heed.
unsigned ThreadCount(unsigned asked) {
  if (asked != 0) return asked;
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<unsigned>(CPU_COUNT(&cores));
  return std::max(std::thread::hardware_concurrency(), 1U);
}

void WorkInOrder(uint64_t count, unsigned threads, const std::function<Delivery(uint64_t)>& work,
                 size_t waiting_per_thread) {
  OrderedWork ordered(count, waiting_per_thread * threads);
  {
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min<uint64_t>(threads, count))
      others.emplace_back([&] { ordered.Serve(work); });
    ordered.Serve(work);
  }
  ordered.Rethrow();
}

void WorkInPieces(uint64_t count, unsigned threads, const std::function<void(uint64_t, uint64_t)>& work) {
  constexpr uint64_t kPiece = 1 << 19;
  if (count <= kPiece) return work(0, count);
  WorkInOrder((count - 1) / kPiece + 1, ThreadCount(threads), [&](uint64_t piece) -> Delivery {
    work(piece * kPiece, std::min(count, (piece + 1) * kPiece));
    return [] {};
  });
}

}  // namespace halfwave
