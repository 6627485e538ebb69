#include "sim/launch/parallel_groups.h"

#include <algorithm>
#include <mutex>

#include "isa/bits.h"
#include "isa/error.h"

namespace halfwave {
namespace {

using Spans = std::span<const AccessLog::Span>;

// One bit for each byte of a region.
class ByteSet {
 public:
  explicit ByteSet(uint64_t bytes) : bytes_(bytes) {}

  bool Meets(Spans spans) {
    uint64_t common = 0;
    if (bits_.count() != 0)
      ForEachWord(spans, [&](const uint64_t& word, uint64_t mask) { common |= word & mask; });
    return common != 0;
  }
  void Add(Spans spans) {
    if (bits_.count() == 0 && !spans.empty()) bits_ = Array(DataType::U64, CeilDiv(bytes_, 64));
    ForEachWord(spans, [](uint64_t& word, uint64_t mask) { word |= mask; });
  }

 private:
  void ForEachWord(Spans spans, auto visit) {
    const std::span<uint64_t> words = bits_.As<uint64_t>();
    for (const auto [first, end] : spans) {
      uint64_t mask = ~uint64_t{0} << first % 64;
      for (uint64_t word = first / 64; word < (end - 1) / 64; ++word)
        visit(words[word], std::exchange(mask, ~uint64_t{0}));
      visit(words[(end - 1) / 64], mask & ~uint64_t{0} >> (63 - (end - 1) % 64));
    }
  }

  uint64_t bytes_;
  Array bits_;
};

// What the shares so far have done to one region.
class History {
 public:
  explicit History(Region& region) : region_(region), reads_(region.size), writes_(region.size) {}

  void Add(const AccessLog& log) {
    read_ |= log.read();
    written_ |= log.written();
    updated_ |= log.updated();
    if ((updated_ && (read_ || written_)) || (read_ && written_ && !log.places_reads()) ||
        writes_.Meets(log.reads()) || writes_.Meets(log.writes()) || reads_.Meets(log.writes()))
      throw NeedsOneThread();
    reads_.Add(log.reads());
    writes_.Add(log.writes());
  }
  void Close() const { region_.written |= written_ || updated_; }

 private:
  Region& region_;
  bool read_ = false;
  bool written_ = false;
  bool updated_ = false;
  ByteSet reads_;
  ByteSet writes_;
};

class Worker {
 public:
  // `regions` are those to watch.
  Worker(const Memory& memory, std::span<Region* const> regions, const auto& make_runner) {
    std::shared_ptr<Memory> view = memory.View();
    logs_.reserve(regions.size());
    for (const Region* region : regions) view->Find(region->base)->log = &logs_.emplace_back(region->written);
    run = make_runner(std::move(view));
  }

  std::vector<AccessLog> TakeLogs() {
    std::vector<AccessLog> taken;
    taken.reserve(logs_.size());
    for (AccessLog& log : logs_) taken.push_back(std::exchange(log, AccessLog(log.places_reads())));
    return taken;
  }

  GroupRunner run;

 private:
  std::vector<AccessLog> logs_;
};

}  // namespace

std::optional<Shares> Shares::Plan(uint64_t first, uint64_t end, uint32_t groups_per_batch, Experience so_far,
                                   unsigned threads) {
  // A dispatch takes about 10 ns, and a thread about 100 us to start.
  constexpr double kDispatchesPerShare = 20'000;
  constexpr uint64_t kDispatchesToJudgeBy = 2'000;
  constexpr uint64_t kSharesPerThread = 16;
  if (threads == 1 || so_far.dispatches < kDispatchesToJudgeBy || first >= end) return std::nullopt;
  const uint64_t batches = CeilDiv<uint64_t>(end - first, groups_per_batch);
  const double each =
      static_cast<double>(so_far.dispatches) * groups_per_batch / static_cast<double>(so_far.groups);
  const auto worthwhile =
      static_cast<unsigned>(std::min<double>({2 * each * static_cast<double>(batches) / kDispatchesPerShare,
                                              static_cast<double>(batches), 1.0 * threads}));
  if (worthwhile < 2) return std::nullopt;
  const uint64_t batches_each =
      std::min(static_cast<uint64_t>(kDispatchesPerShare / each), batches / (kSharesPerThread * worthwhile));
  return Shares{first, end, std::max<uint64_t>(batches_each, 1) * groups_per_batch, worthwhile};
}

void RunOnThreads(Memory& memory, const Shares& shares,
                  const std::function<GroupRunner(std::shared_ptr<Memory>)>& make_runner) {
  constexpr size_t kWaitingPerThread = 16;
  const std::vector<Region*> regions = memory.SharedWritable();
  std::vector<History> histories;
  histories.reserve(regions.size());
  for (Region* region : regions) histories.emplace_back(*region);

  std::mutex mutex;
  std::vector<std::unique_ptr<Worker>> idle;
  const auto work = [&](uint64_t share) -> Delivery {
    std::unique_lock lock(mutex);
    if (idle.empty()) idle.push_back(std::make_unique<Worker>(memory, regions, make_runner));
    std::unique_ptr<Worker> worker = std::move(idle.back());
    idle.pop_back();
    lock.unlock();
    const uint64_t first = shares.first + share * shares.groups_each;
    Delivery results = worker->run(first, std::min(first + shares.groups_each, shares.end));
    Delivery checked = [&, logs = worker->TakeLogs(), results = std::move(results)] {
      for (size_t i = 0; i < logs.size(); ++i) histories[i].Add(logs[i]);
      results();
    };
    lock.lock();
    idle.push_back(std::move(worker));
    return checked;
  };
  try {
    WorkInOrder(CeilDiv(shares.end - shares.first, shares.groups_each), shares.threads, work,
                kWaitingPerThread);
  } catch (const KernelFault&) {
    // A race may have caused it, or an earlier group may have one to come.
    throw NeedsOneThread();
  }
  for (const History& history : histories) history.Close();
}

}  // namespace halfwave
