#include "sim/studies/run_each.h"

#include <algorithm>

#include "sim/host/workers.h"

namespace halfwave {

void RunEach(std::span<const Job> jobs, const std::function<void(size_t, Outcome)>& take) {
  const auto is_small = [](const Job& job) { return !job.launch.grid && job.launch.buffers.empty(); };
  const unsigned threads =
      jobs.size() > 1 && std::ranges::all_of(jobs, is_small) ? ThreadCount(jobs[0].launch.threads) : 1;
  WorkInOrder(jobs.size(), threads, [&](uint64_t index) -> Delivery {
    Job job = jobs[index];
    if (threads > 1) job.launch.threads = 1;
    try {
      return [&, index, outcome = std::make_shared<Outcome>(Run(job))] { take(index, std::move(*outcome)); };
    } catch (...) {
      // The earliest job's error counts, whichever came first.
      return [error = std::current_exception()] { std::rethrow_exception(error); };
    }
  });
}

}  // namespace halfwave
