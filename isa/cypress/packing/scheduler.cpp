#include "isa/cypress/packing/scheduler.h"

#include <algorithm>
#include <map>
#include <set>

namespace halfwave::cypress {
namespace {

// Bounds the work for one bundle when many ready tasks lack a port.
constexpr unsigned kMostMisfits = 24;

class Scheduler {
 public:
  Scheduler(const Dataflow& flow, const Strategy& strategy)
      : flow_(flow), strategy_(strategy), rank_(flow.tasks.size()), done_(flow.tasks.size()) {
    for (size_t task = flow.tasks.size();
         task-- > 0 && strategy.priority == Strategy::Priority::LongestPath;) {
      for (const Dataflow::Edge& edge : flow.tasks[task].successors) {
        rank_[task] = std::min(rank_[task], rank_[edge.task] - (edge.later ? 1 : 0));
      }
    }
    for (uint32_t task = 0; task < flow.tasks.size(); ++task) {
      waiting_.push_back(flow.tasks[task].predecessors);
      if (waiting_.back() == 0) ready_.emplace(rank_[task], task);
    }
    for (const Dataflow::Value& value : flow.values) {
      schedule_.placements.push_back({.channel = value.written.channel});
      reads_left_.push_back(value.readers.size());
      if (value.producer == Dataflow::kNone) ++live_[value.written.channel];
    }
  }

  std::optional<Schedule> Run() {
    while (oldest_ < done_.size()) {
      if (words_ > strategy_.clause_words && CanEndClause()) EndClause();
      const Filling filling = Fill();
      if (filling.tasks.empty()) return std::nullopt;
      if (words_ + filling.builder.bundle().words() <= kMaxAluWords) {
        Commit(filling);
      } else if (CanEndClause()) {
        EndClause();
      } else {
        return std::nullopt;
      }
    }
    return std::move(schedule_);
  }

 private:
  using Ranked = std::pair<int, uint32_t>;

  struct Filling {
    BundleBuilder builder;
    std::vector<uint32_t> tasks;
    std::map<uint32_t, uint32_t> released;  // Edges that are satisfied within the bundle, by successor.
    std::set<Ranked> unblocked;
  };

  bool CanEndClause() const { return queued_ == 0 && !holds_state_; }
  void EndClause() {
    ++clause_;
    words_ = 0;
  }

  // New values go to the channels that hold the fewest, which spreads later reads over the ports.
  Filling Fill() const {
    std::array<uint8_t, kChannels> preference = {0, 1, 2, 3};
    std::ranges::stable_sort(preference, {}, [&](uint8_t channel) { return live_[channel]; });
    const uint32_t forwarding =
        words_ == 0 ? Dataflow::kNone : static_cast<uint32_t>(schedule_.steps.size() - 1);
    Filling filling = {BundleBuilder(flow_, schedule_.placements, forwarding, preference)};
    unsigned misfits = 0;
    auto next = ready_.begin();
    while (filling.builder.size() < kSlots && (next != ready_.end() || !filling.unblocked.empty())) {
      const bool unblocked =
          !filling.unblocked.empty() && (next == ready_.end() || *filling.unblocked.begin() < *next);
      const uint32_t task =
          unblocked ? filling.unblocked.extract(filling.unblocked.begin()).value().second : (next++)->second;
      if (task - oldest_ > strategy_.lookahead) continue;
      if (!filling.builder.Add(task)) {
        Accept(filling, task);
        PairWithAdd(filling, task);
      } else if (++misfits > kMostMisfits && !filling.tasks.empty()) {
        break;
      }
    }
    return filling;
  }

  void Accept(Filling& filling, uint32_t task) const {
    filling.tasks.push_back(task);
    for (const Dataflow::Edge& edge : flow_.tasks[task].successors) {
      if (!edge.later && ++filling.released[edge.task] == waiting_[edge.task])
        filling.unblocked.emplace(rank_[edge.task], edge.task);
    }
  }

  void PairWithAdd(Filling& filling, uint32_t task) const {
    const Dataflow::Node& multiply = flow_.FirstNode(task);
    const Operation& product = multiply.operation;
    if (flow_.tasks[task].nodes.size() > 1 || (product.op != Op::MUL && product.op != Op::MUL_IEEE) ||
        product.clamp || product.scale != Scale::None || product.predicated()) {
      return;
    }
    for (const uint32_t reader : flow_.values[multiply.result].readers) {
      const Dataflow::Node& add = flow_.nodes[reader];
      const Operand& source = add.operation.src[add.sources[0] == multiply.result ? 0 : 1];
      if (add.operation.op != Op::ADD || add.operation.predicated() ||
          flow_.tasks[add.task].nodes.size() > 1 || source.negate || source.absolute ||
          waiting_[add.task] - filling.released[add.task] != 1) {
        continue;
      }
      if (filling.builder.AddDependent(reader, flow_.tasks[task].nodes.front()))
        return Accept(filling, add.task);
    }
  }

  void Commit(const Filling& filling) {
    const Bundle& bundle = filling.builder.bundle();
    bundle.ForEach([&](const Operation& operation, unsigned slot) {
      const Dataflow::Node& node = flow_.nodes[filling.builder.occupants()[slot].node];
      schedule_.placements[node.result] = {static_cast<uint32_t>(schedule_.steps.size()),
                                           static_cast<uint8_t>(slot), operation.dst.channel};
      if (reads_left_[node.result] != 0) ++live_[operation.dst.channel];
      queued_ += int{operation.lds != nullptr && operation.lds->results != 0};
      holds_state_ = holds_state_ || operation.update_mask || operation.update_predicate ||
                     operation.info().kind == Kind::Kill;
    });
    queued_ -= int{
        bundle.Any([](const Operation& op) { return std::ranges::any_of(op.sources(), &Operand::pops); })};
    for (const uint32_t task : filling.tasks) {
      done_[task] = true;
      ready_.erase({rank_[task], task});
    }
    for (const uint32_t task : filling.tasks) Retire(task);
    while (oldest_ < done_.size() && done_[oldest_]) ++oldest_;
    words_ += bundle.words();
    schedule_.steps.push_back({bundle, filling.builder.occupants(), clause_});
  }

  void Retire(uint32_t task) {
    for (const uint32_t node : flow_.tasks[task].nodes) {
      for (const uint32_t value : flow_.nodes[node].sources) {
        if (value != Dataflow::kNone && --reads_left_[value] == 0)
          --live_[schedule_.placements[value].channel];
      }
    }
    for (const Dataflow::Edge& edge : flow_.tasks[task].successors) {
      if (--waiting_[edge.task] == 0 && !done_[edge.task]) ready_.emplace(rank_[edge.task], edge.task);
    }
  }

  const Dataflow& flow_;
  Strategy strategy_;
  Schedule schedule_;
  std::vector<int> rank_;  // Lowest first.
  std::vector<bool> done_;
  std::vector<uint32_t> waiting_;
  std::set<Ranked> ready_;
  std::vector<size_t> reads_left_;
  std::array<int, kChannels> live_{};
  uint32_t oldest_ = 0;
  uint32_t clause_ = 0;
  unsigned words_ = 0;
  int queued_ = 0;
  bool holds_state_ = false;
};

// A register is written at the end of bundle `first`, and last read at the start of bundle `last`.
struct Lifetime {
  int64_t first = -1;
  int64_t last = -1;
  bool read = false;
};

std::vector<Lifetime> Lifetimes(const Dataflow& flow, const Schedule& schedule) {
  std::vector<Lifetime> lives(flow.values.size());
  for (size_t index = 0; index < schedule.steps.size(); ++index) {
    const auto now = static_cast<int64_t>(index);
    schedule.steps[index].bundle.ForEach([&](const Operation& operation, unsigned slot) {
      const BundleBuilder::Occupant& occupant = schedule.steps[index].occupants[slot];
      const Dataflow::Node& node = flow.nodes[occupant.node];
      const auto read = [&](uint32_t value) { lives[value] = {lives[value].first, now, true}; };
      for (size_t i = 0; i < operation.source_count(); ++i) {
        if (operation.src[i].is_gpr()) read(occupant.sources[i]);
      }
      if (node.merges_with != Dataflow::kNone) read(node.merges_with);
      lives[node.result] = {now, now + 1};
    });
  }
  return lives;
}

class Allocator {
 public:
  Allocator(const Dataflow& flow, Schedule& schedule)
      : flow_(flow), schedule_(schedule), lives_(Lifetimes(flow, schedule)), homes_(lives_.size()) {}

  bool Run(uint32_t gpr_limit) {
    for (size_t value = 0; value < lives_.size(); ++value) {
      const Dataflow::Value& kept = flow_.values[value];
      if (!kept.keeps_register) continue;
      if (kept.written.temporary() && lives_[value].read && !WithinClause(lives_[value])) return false;
      if (kept.live_out) lives_[value].last = INT64_MAX;
      Take(value, kept.written);
    }
    for (const Schedule::Step& step : schedule_.steps) {
      for (const BundleBuilder::Occupant& occupant : step.occupants) {
        if (occupant.node != Dataflow::kNone && !Allocate(flow_.nodes[occupant.node].result, gpr_limit))
          return false;
      }
    }
    for (Schedule::Step& step : schedule_.steps) Rename(step);
    return true;
  }

 private:
  bool WithinClause(const Lifetime& life) const {
    return life.first < 0 || schedule_.steps[static_cast<size_t>(life.first)].clause ==
                                 schedule_.steps[static_cast<size_t>(life.last)].clause;
  }

  void Take(size_t value, Register reg) {
    homes_[value] = reg;
    busy_[reg.index()].emplace(lives_[value].first, lives_[value].last);
  }

  bool Free(Register reg, const Lifetime& life) const {
    const std::map<int64_t, int64_t>& spans = busy_[reg.index()];
    const auto after = spans.lower_bound(life.last);
    return !flow_.passes_through[reg.index()] &&
           (after == spans.begin() || std::prev(after)->second <= life.first);
  }

  // Clause temporaries come first, since they do not count against occupancy.
  bool Allocate(uint32_t value, uint32_t gpr_limit) {
    const Lifetime& life = lives_[value];
    if (homes_[value] || !life.read) return true;
    constexpr uint32_t kTemporaries = kGprs - kFirstTemporary;
    for (uint32_t choice = WithinClause(life) ? 0 : kTemporaries; choice < kTemporaries + gpr_limit;
         ++choice) {
      const uint32_t gpr = choice < kTemporaries ? kGprs - 1 - choice : choice - kTemporaries;
      const Register reg = {static_cast<uint8_t>(gpr), schedule_.placements[value].channel};
      if (!Free(reg, life)) continue;
      Take(value, reg);
      return true;
    }
    return false;
  }

  void Rename(Schedule::Step& step) const {
    step.bundle.ForEach([&](Operation& operation, unsigned slot) {
      const BundleBuilder::Occupant& occupant = step.occupants[slot];
      for (size_t i = 0; i < operation.source_count(); ++i) {
        if (operation.src[i].is_gpr())
          operation.src[i].PointAt(homes_[occupant.sources[i]].value_or(Register()));
      }
      operation.Discard();
      if (const std::optional<Register> home = homes_[flow_.nodes[occupant.node].result]) {
        operation.dst = *home;
        operation.write = true;
      }
    });
  }

  const Dataflow& flow_;
  Schedule& schedule_;
  std::vector<Lifetime> lives_;
  std::vector<std::optional<Register>> homes_;
  std::array<std::map<int64_t, int64_t>, kGprs * kChannels> busy_;
};

}  // namespace

std::optional<Schedule> MakeSchedule(const Dataflow& flow, const Strategy& strategy) {
  return Scheduler(flow, strategy).Run();
}

bool AllocateRegisters(const Dataflow& flow, Schedule& schedule, uint32_t gpr_limit) {
  return Allocator(flow, schedule).Run(gpr_limit);
}

}  // namespace halfwave::cypress
