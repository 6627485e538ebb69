#include "isa/rdna2/passes/def_use.h"

#include <algorithm>
#include <queue>

namespace halfwave::rdna2::passes {

// Walks back from the reads of one value at a time, carrying the set of lanes that are still needed.
class LifeTracer {
 public:
  LifeTracer(const Kernel& kernel, const DefUse& def_use)
      : kernel_(kernel),
        def_use_(def_use),
        blocks_(kernel.blocks.size()),
        notes_(def_use.Start(static_cast<BlockIndex>(kernel.blocks.size()))) {
    for (const Site site : kernel.Sites()) {
      const Node& node = kernel[site];
      notes_[def_use.At(site)] = {ReachOf(node.inst),
                                  std::ranges::count(node.refs, Role::Modify, &Ref::role) != 0};
    }
  }

  void Trace(Value value, DefUse::Facts& facts) {
    value_ = value;
    facts_ = &facts;
    for (const auto* sites : {&facts.reads, &facts.writes}) {
      for (const Site site : *sites) Visit(site.block);
    }
    while (!pending_.empty()) {
      const BlockIndex block = pending_.top();
      pending_.pop();
      blocks_[block].pending = false;
      Spread(block, WalkBack(block, [](Span) {}));
    }
    std::ranges::stable_sort(visited_, std::greater<>());
    for (const BlockIndex block : visited_) {
      WalkBack(block, [&](Span span) { facts.life.push_back(span); });
      blocks_[block] = {};
    }
    std::ranges::reverse(facts.life);
    visited_.clear();
  }

 private:
  static constexpr LaneSet kNoLanes = ~LaneSet{0};
  struct BlockState {
    LaneSet needed_after = kNoLanes;
    bool visited = false;
    bool pending = false;
  };

  // Kept apart from the nodes, which are too large to stay in the cache.
  struct NodeNote {
    Reach reach = Reach::Active;
    bool modifies = false;
  };

  void Visit(BlockIndex block) {
    if (!std::exchange(blocks_[block].visited, true)) visited_.push_back(block);
    if (!std::exchange(blocks_[block].pending, true)) pending_.push(block);
  }

  LaneSet Union(LaneSet needed, LaneSet more) const {
    return needed == kNoLanes ? more : kernel_.lanes.Union(needed, more);
  }

  void Spread(BlockIndex block, LaneSet needed) {
    if (needed == kNoLanes) return;
    for (const BlockIndex from : kernel_.blocks[block].predecessors) {
      LaneSet& after = blocks_[from].needed_after;
      const LaneSet more = Union(after, kernel_.lanes.ComputedBefore(needed, std::min(block, from + 1)));
      if (std::exchange(after, more) != more) Visit(from);
    }
  }

  LaneSet Active(BlockIndex block) const {
    return kernel_.values[value_].IsVector() ? kernel_.lanes.Active(block) : LaneSets::kAll;
  }

  LaneSet LanesRead(Site site) const {
    const Reach reach = notes_[def_use_.At(site)].reach;
    if (reach == Reach::Active) return Active(site.block);
    return reach == Reach::Quads ? kernel_.lanes.WholeQuads(Active(site.block)) : LaneSets::kAll;
  }

  bool Modifies(Site site) const {
    return notes_[def_use_.At(site)].modifies && std::ranges::any_of(kernel_[site].refs, [&](const Ref& ref) {
             return ref.role == Role::Modify && std::ranges::count(ref.values, value_) != 0;
           });
  }

  // Returns the lanes needed at the start of the block.
  template <class Emit>
  LaneSet WalkBack(BlockIndex block, Emit emit) const {
    const auto reads = std::ranges::equal_range(facts_->reads, block, {}, &Site::block);
    const auto writes = std::ranges::equal_range(facts_->writes, block, {}, &Site::block);
    auto read = reads.end();
    auto write = writes.end();
    LaneSet needed = blocks_[block].needed_after;
    Position end = def_use_.Start(block + 1);
    while (read != reads.begin() || write != writes.begin()) {
      const bool is_read = write == writes.begin() || (read != reads.begin() && read[-1] > write[-1]);
      const Site site = is_read ? *--read : *--write;
      const Position at = def_use_.At(site) + (is_read ? 0 : 1);
      if (needed == kNoLanes) end = at + 1;
      if (is_read || Modifies(site)) {
        needed = Union(needed, LanesRead(site));
      } else if (needed == kNoLanes || kernel_.lanes.Contains(Active(block), needed)) {
        emit(Span{at, end});
        needed = kNoLanes;
      }
    }
    if (needed != kNoLanes) emit(Span{def_use_.Start(block), end});
    return needed;
  }

  const Kernel& kernel_;
  const DefUse& def_use_;
  Value value_ = kNoValue;
  const DefUse::Facts* facts_ = nullptr;
  std::vector<BlockState> blocks_;
  std::vector<NodeNote> notes_;  // By position.
  std::vector<BlockIndex> visited_;
  std::priority_queue<BlockIndex> pending_;
};

DefUse::DefUse(const Kernel& kernel) : starts_{0}, facts_(kernel.values.size()) {
  for (const CodeBlock& block : kernel.blocks)
    starts_.push_back(starts_.back() + 2 + 2 * static_cast<Position>(block.nodes.size()));
  for (const Site site : kernel.Sites()) {
    for (const Ref& ref : kernel[site].refs) {
      for (const Value value : ref.values) {
        if (value == kNoValue) continue;
        if (ref.Reads()) facts_[value].reads.push_back(site);
        if (ref.Writes()) facts_[value].writes.push_back(site);
      }
    }
  }
  LifeTracer tracer(kernel, *this);
  for (Value value = 0; value < facts_.size(); ++value) tracer.Trace(value, facts_[value]);
}

std::optional<Site> DefUse::Definition(Value value) const {
  if (writes(value).size() != 1 || ArrivesWithWave(value)) return std::nullopt;
  return writes(value)[0];
}

BlockIndex DefUse::BlockAt(Position position) const {
  return static_cast<BlockIndex>(std::ranges::upper_bound(starts_, position) - starts_.begin() - 1);
}

SccLife::SccLife(const Kernel& kernel, const DefUse& def_use)
    : def_use_(def_use), live_(def_use.Start(static_cast<BlockIndex>(kernel.blocks.size()))) {
  for (Value value = 0; value < kernel.values.size(); ++value) {
    if (kernel.values[value].home != kScc) continue;
    for (const Span span : def_use.life(value))
      std::fill(live_.begin() + span.first, live_.begin() + span.end, true);
  }
}

FloatModes::FloatModes(const Kernel& kernel) : outer_loop_(kernel.blocks.size()) {
  for (const Site site : kernel.Sites()) {
    if (kernel[site].ChangesFloatMode()) changes_.push_back(site);
  }
  for (BlockIndex first = 0; first < kernel.blocks.size();) {
    BlockIndex end = first;
    BlockIndex block = first;
    do {
      for (const BlockIndex from : kernel.blocks[block].predecessors) {
        if (from >= block) end = std::max(end, from + 1);
      }
    } while (++block < end);
    std::fill(outer_loop_.begin() + first, outer_loop_.begin() + end, std::pair(first, end));
    first = block;
  }
}

bool FloatModes::SameAt(Site from, Site to) const {
  auto [first, end] = std::pair<Site, Site>(std::minmax(from, to));
  if (from.block != to.block || to < from) {
    if (const auto loop = outer_loop_[first.block]; loop.second != 0) first = {loop.first, 0};
    if (const auto loop = outer_loop_[end.block]; loop.second != 0) end = {loop.second, 0};
  }
  return std::ranges::lower_bound(changes_, first) == std::ranges::lower_bound(changes_, end);
}

void RemoveDeadCode(Kernel& kernel) {
  const std::vector<Site> sites = kernel.Sites();
  std::vector<int> readers(kernel.values.size());
  const auto count_reads = [&](const Node& node, int step) {
    for (const Ref& ref : node.refs) {
      for (const Value value : ref.values) {
        if (ref.Reads() && value != kNoValue) readers[value] += step;
      }
    }
  };
  const auto is_read = [&](const Ref& ref) {
    return ref.Writes() && std::ranges::any_of(ref.values, [&](Value value) {
             return value != kNoValue && readers[value] != 0;
           });
  };
  for (const Site site : sites) count_reads(kernel[site], 1);
  for (size_t i = sites.size(); i-- > 0;) {
    Node& node = kernel[sites[i]];
    node.removed = node.IsPure() && !node.born_dead && std::ranges::none_of(node.refs, is_read);
    if (node.removed) count_reads(node, -1);
  }
  Edits().Apply(kernel);
}

}  // namespace halfwave::rdna2::passes
