#include "isa/cypress/packing/dataflow.h"

#include <algorithm>
#include <map>

#include "isa/cypress/rules.h"

namespace halfwave::cypress {
namespace {

constexpr uint32_t kNone = Dataflow::kNone;

// For each slot, the lowest slot that it must stay in one bundle with.
std::array<unsigned, kSlots> Leaders(const Bundle& bundle) {
  std::array<unsigned, kSlots> leader = {0, 1, 2, 3, 4};
  const auto join = [&](unsigned a, unsigned b) {
    const auto [low, high] = std::minmax({leader[a], leader[b]});
    std::ranges::replace(leader, high, low);
  };
  std::optional<unsigned> queue_reader;
  bundle.ForEach([&](const Operation& operation, unsigned slot) {
    const OpInfo& info = operation.info();
    join(slot, slot - slot % info.width());
    if (info.link == Link::Next || info.link == Link::Prev) join(slot, FeedingSlot(info.link, slot));
    if (operation.reads_queue()) join(slot, queue_reader.emplace(queue_reader.value_or(slot)));
  });
  return leader;
}

class Builder {
 public:
  explicit Builder(Dataflow& flow) : flow_(flow) {
    held_.fill(kNone);
    previous_.fill(kNone);
  }

  void Add(const Bundle& bundle, uint32_t index) {
    const size_t first_node = flow_.nodes.size();
    const auto first_task = static_cast<uint32_t>(flow_.tasks.size());
    const std::array<unsigned, kSlots> leader = Leaders(bundle);
    std::array<uint32_t, kSlots> task_of{};
    bundle.ForEach([&](const Operation& operation, unsigned slot) {
      if (leader[slot] == slot) {
        task_of[slot] = static_cast<uint32_t>(flow_.tasks.size());
        flow_.tasks.emplace_back();
      }
      flow_.tasks[task_of[leader[slot]]].nodes.push_back(static_cast<uint32_t>(flow_.nodes.size()));
      flow_.nodes.push_back({operation, index, slot, task_of[leader[slot]]});
    });
    const std::span<Dataflow::Node> nodes = std::span(flow_.nodes).subspan(first_node);
    for (Dataflow::Node& node : nodes) Read(node);
    for (const Dataflow::Node& node : nodes) OrderAfterState(node, first_task);
    previous_.fill(kNone);
    for (Dataflow::Node& node : nodes) Write(node);
    for (const Dataflow::Node& node : nodes) ChangeState(node, first_task);
  }

  void Finish(const RegisterSet& live_after) {
    for (unsigned index = 0; index < held_.size(); ++index) {
      if (!live_after[index] || Register::At(index).temporary()) continue;
      if (Register::At(index).gpr == kDiscardGpr)
        Obstruct(flow_.nodes.front(), "R123 is in use, and the packer needs it for unwanted results");
      flow_.passes_through[index] = held_[index] == kNone;
      if (held_[index] != kNone)
        flow_.values[held_[index]].live_out = flow_.values[held_[index]].keeps_register = true;
    }
    std::map<unsigned, const Dataflow::Value*> tenant;
    for (const Dataflow::Value& value : flow_.values) {
      if (!value.keeps_register) continue;
      if (const Dataflow::Value* before = std::exchange(tenant[value.written.index()], &value))
        Evict(*before, value);
    }
  }

 private:
  uint32_t Index(const Dataflow::Node& node) const {
    return static_cast<uint32_t>(&node - flow_.nodes.data());
  }

  void Obstruct(const Dataflow::Node& node, std::string_view why) {
    if (!flow_.obstacle) flow_.obstacle = {node.operation.line, why};
  }

  void Order(uint32_t first, Dataflow::Edge then) {
    if (first == kNone || first == then.task) return;
    flow_.tasks[first].successors.push_back(then);
    ++flow_.tasks[then.task].predecessors;
  }

  uint32_t Held(Register reg) {
    uint32_t& value = held_[reg.index()];
    if (value == kNone) {
      value = static_cast<uint32_t>(flow_.values.size());
      flow_.values.push_back({.written = reg, .keeps_register = true});
    }
    return value;
  }

  void Use(uint32_t index, const Dataflow::Node& reader) {
    Dataflow::Value& value = flow_.values[index];
    value.readers.push_back(Index(reader));
    if (value.producer != kNone) Order(flow_.nodes[value.producer].task, {reader.task, true});
  }

  void Read(Dataflow::Node& node) {
    const Operation& operation = node.operation;
    if (operation.indexes()) Obstruct(node, "the clause indexes registers");
    if (operation.info().kind == Kind::State) Obstruct(node, "the clause sets an index, a mode or flags");
    for (size_t i = 0; i < operation.source_count(); ++i) {
      const Operand& source = operation.src[i];
      if (source.is_lds_direct()) Obstruct(node, "the clause reads the LDS directly");
      if (!source.is_gpr() && !source.is_previous()) continue;
      node.sources[i] = source.is_gpr() ? Held(source.reg()) : previous_[source.previous_slot()];
      Use(node.sources[i], node);
      Dataflow::Value& value = flow_.values[node.sources[i]];
      if (source.is_previous() && flow_.nodes[value.producer].operation.predicated()) {
        Obstruct(node, "it reads PV or PS after a predicated operation");
      }
      if (value.producer == kNone && value.written.gpr == kDiscardGpr) Obstruct(node, "it reads R123");
      // An operation over several slots finds read ports for certain only with the channels that it had.
      value.keeps_channel = value.keeps_channel || flow_.tasks[node.task].nodes.size() > 1;
    }
    if (!operation.predicated() || !operation.write) return;
    node.merges_with = Held(operation.dst);
    flow_.values[node.merges_with].keeps_register = true;
    Use(node.merges_with, node);
  }

  void Write(Dataflow::Node& node) {
    const Operation& operation = node.operation;
    node.result = static_cast<uint32_t>(flow_.values.size());
    flow_.values.push_back(
        {.producer = Index(node), .written = operation.dst, .keeps_register = node.merges_with != kNone});
    previous_[node.slot] = node.result;
    if (operation.write) held_[operation.dst.index()] = node.result;
  }

  // A new mask, a kill and a barrier stay behind all that precedes them, so they stay at their clause's end.
  static bool Trails(const Operation& operation) {
    return operation.update_mask || operation.info().kind == Kind::Kill ||
           operation.info().kind == Kind::Sync;
  }

  void OrderAfterState(const Dataflow::Node& node, uint32_t first_task) {
    const Operation& operation = node.operation;
    const bool syncs = operation.info().kind == Kind::Sync;
    if (operation.lds != nullptr || syncs || operation.reads_queue()) {
      Order(last_lds_, {node.task, true});
      Order(last_queue_reader_, {node.task, operation.reads_queue()});
    }
    if (operation.predicated()) {
      Order(last_predicate_, {node.task, true});
      predicated_.push_back(node.task);
    }
    if (operation.update_mask || operation.update_predicate) Order(last_predicate_, {node.task, true});
    if (!Trails(operation)) return;
    Order(last_trailing_, {node.task, true});
    const size_t end = syncs ? flow_.tasks.size() : first_task;
    for (uint32_t task = trailed_; task < end; ++task) Order(task, {node.task, false});
  }

  void ChangeState(const Dataflow::Node& node, uint32_t first_task) {
    const Operation& operation = node.operation;
    if (operation.lds != nullptr || operation.info().kind == Kind::Sync) last_lds_ = node.task;
    if (operation.reads_queue()) last_queue_reader_ = node.task;
    if (operation.update_mask || operation.update_predicate) last_predicate_ = node.task;
    if (operation.update_predicate) {
      for (const uint32_t reader : std::exchange(predicated_, {})) Order(reader, {node.task, false});
    }
    if (!Trails(operation)) return;
    last_trailing_ = node.task;
    trailed_ = first_task;
  }

  // `next` overwrites the register that `before` must have.
  void Evict(const Dataflow::Value& before, const Dataflow::Value& next) {
    const uint32_t writer = flow_.nodes[next.producer].task;
    if (before.producer != kNone) Order(flow_.nodes[before.producer].task, {writer, true});
    for (const uint32_t reader : before.readers) Order(flow_.nodes[reader].task, {writer, false});
  }

  Dataflow& flow_;
  std::array<uint32_t, kGprs * kChannels> held_{};
  std::array<uint32_t, kSlots> previous_{};
  uint32_t last_lds_ = kNone;
  uint32_t last_queue_reader_ = kNone;
  uint32_t last_predicate_ = kNone;
  uint32_t last_trailing_ = kNone;
  uint32_t trailed_ = 0;
  std::vector<uint32_t> predicated_;
};

}  // namespace

Dataflow::Dataflow(std::span<const Bundle> bundles, const RegisterSet& live_after) {
  Builder builder(*this);
  for (uint32_t index = 0; index < bundles.size(); ++index) builder.Add(bundles[index], index);
  builder.Finish(live_after);
}

}  // namespace halfwave::cypress
