#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "models/trace.h"

namespace halfwave {

// Runs a source on a thread of its own, a little ahead of the cycle model. A trace is handed over once its
// shapes stop growing, so the source must move on to a new pool of them now and then.
class TraceQueue final : public GroupSource {
 public:
  explicit TraceQueue(GroupSource& source);

  // Throws what the source threw.
  std::shared_ptr<const GroupTrace> Next() override;
  void NoteTimed(uint64_t groups) override { source_.NoteTimed(groups); }

 private:
  using Traces = std::deque<std::shared_ptr<const GroupTrace>>;

  void Produce(const std::stop_token& stop);

  GroupSource& source_;
  Traces taken_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Traces> ready_;
  bool ended_ = false;
  std::exception_ptr failure_;
  std::jthread producer_;
};

}  // namespace halfwave
