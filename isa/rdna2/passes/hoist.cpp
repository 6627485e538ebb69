#include <algorithm>

#include "isa/rdna2/passes/def_use.h"
#include "isa/rdna2/passes/transforms.h"
#include "isa/rdna2/passes/waits.h"
#include "isa/text.h"

namespace halfwave::rdna2::passes {
namespace {

constexpr size_t kNoLoop = ~size_t{0};

// Blocks from the target of a backward branch to that branch. Those that overlap without nesting count as
// one.
struct LoopRange {
  BlockIndex first = 0;
  BlockIndex end = 0;
  size_t outer = kNoLoop;
  std::vector<std::pair<BlockIndex, BlockIndex>> entries;
  bool writes_memory = false;
  bool changes_float_mode = false;
  // What has been hoisted out of it and the loops within it.
  unsigned sgprs = 0;
  unsigned vgpr_halves = 0;

  bool Holds(BlockIndex block) const { return block >= first && block < end; }
};

bool MayWriteMemory(const Instruction& inst) {
  const OpInfo& info = inst.info();
  const bool reads = info.traits.access == Access::Load;
  return ((info.timing == Class::Vmem || info.timing == Class::Smem) && !reads) ||
         info.timing == Class::Barrier;
}

// What a value is computed from: the wave's own registers, tables that those point to, or anything.
enum class Origin : uint8_t { Launch, Table, Anything };

class Hoister {
 public:
  explicit Hoister(Kernel& kernel)
      : kernel_(kernel),
        def_use_(kernel),
        scc_(kernel, def_use_),
        moved_to_(kernel.values.size()),
        innermost_(kernel.blocks.size(), kNoLoop) {
    for (Value value = 0; value < kernel.values.size(); ++value)
      origins_.push_back(def_use_.writes(value).empty() ? Origin::Launch : Origin::Anything);
    FindLoops();
    DescribeLoops();
  }

  Summary Run() {
    std::vector<std::optional<LineNumber>> awaits_load(kernel_.blocks.size());
    unsigned loads = 0;
    unsigned others = 0;
    for (const Site site : kernel_.Sites()) {
      Node& node = kernel_[site];
      if (!node.IsPure() && !node.IsScalarLoad()) {
        if (IsInvariantVectorLoad(site))
          kernel_.Note(node, "only scalar loads that may use the cache are hoisted");
        continue;
      }
      const Origin origin = TraceOrigin(node);
      const std::optional<BlockIndex> home = FindHome(site, origin);
      if (!home) continue;
      for (const Value result : node.results()) {
        if (result != kNoValue) moved_to_[result] = home;
      }
      ++(node.IsScalarLoad() ? loads : others);
      if (node.IsScalarLoad()) awaits_load[*home] = node.inst.line;
      edits_.Before(EndOf(*home), node);
      node.removed = true;
    }
    WaitCounts for_loads = kNoWait;
    for_loads[Counter::Lgkm] = 0;
    for (BlockIndex block = 0; block < awaits_load.size(); ++block) {
      if (const auto line = awaits_load[block]) edits_.Before(EndOf(block), MakeWait(*line, for_loads));
    }
    if (edits_.empty()) return std::nullopt;
    edits_.Apply(kernel_);
    return fmt::format("moved {} and {} out of loops", Counted(loads, "load"),
                       Counted(others, "other instruction"));
  }

 private:
  void FindLoops() {
    std::vector<size_t> open;
    for (BlockIndex block = 0; block < kernel_.blocks.size(); ++block) {
      while (!open.empty() && loops_[open.back()].end <= block) open.pop_back();
      BlockIndex end = block;
      for (const BlockIndex from : kernel_.blocks[block].predecessors) end = std::max(end, from + 1);
      if (end > block && (open.empty() || end <= loops_[open.back()].end)) {
        loops_.push_back({block, end, open.empty() ? kNoLoop : open.back()});
        open.push_back(loops_.size() - 1);
      }
      for (const size_t loop : open) loops_[loop].end = std::max(loops_[loop].end, end);
      if (!open.empty()) innermost_[block] = open.back();
    }
  }

  void DescribeLoops() {
    for (BlockIndex block = 0; block < kernel_.blocks.size(); ++block) {
      const CodeBlock& code = kernel_.blocks[block];
      const bool writes = std::ranges::any_of(code.nodes, MayWriteMemory, &Node::inst);
      const bool changes = std::ranges::any_of(code.nodes, &Node::ChangesFloatMode);
      for (size_t i = innermost_[block]; i != kNoLoop; i = loops_[i].outer) {
        LoopRange& loop = loops_[i];
        loop.writes_memory |= writes;
        loop.changes_float_mode |= changes;
        for (const BlockIndex from : code.predecessors) {
          if (!loop.Holds(from)) loop.entries.emplace_back(from, block);
        }
      }
    }
  }

  Site EndOf(BlockIndex block) const {
    const std::vector<Node>& nodes = kernel_.blocks[block].nodes;
    const bool branches = !nodes.empty() && nodes.back().inst.info().timing == Class::Branch;
    return {block, static_cast<uint32_t>(nodes.size()) - (branches ? 1 : 0)};
  }

  template <class Holds>
  static bool AllValues(const Node& node, Role role, Holds holds) {
    return std::ranges::all_of(node.refs, [&](const Ref& ref) {
      return ref.role != role ||
             std::ranges::all_of(ref.values, [&](Value value) { return value == kNoValue || holds(value); });
    });
  }

  // Returns that of the sources.
  Origin TraceOrigin(const Node& node) {
    Origin sources = Origin::Launch;
    AllValues(node, Role::Read, [&](Value value) {
      return (sources = std::max(sources, origins_[value])) != Origin::Anything;
    });
    const Origin loaded = sources == Origin::Launch ? Origin::Table : Origin::Anything;
    for (const Value result : node.results()) {
      if (result != kNoValue && def_use_.Definition(result))
        origins_[result] = node.IsScalarLoad() ? loaded : sources;
    }
    return sources;
  }

  bool IsInvariant(const Node& node, const LoopRange& loop) const {
    return AllValues(node, Role::Read, [&](Value value) {
      if (const auto home = moved_to_[value]) return !loop.Holds(*home);
      const DefUse::Sites& writes = def_use_.writes(value);
      const auto next = std::ranges::lower_bound(writes, Site{loop.first, 0});
      return next == writes.end() || next->block >= loop.end;
    });
  }

  bool IsInvariantVectorLoad(Site site) const {
    const Node& node = kernel_[site];
    return node.inst.info().traits.access == Access::Load && innermost_[site.block] != kNoLoop &&
           IsInvariant(node, loops_[innermost_[site.block]]);
  }

  bool HasOwnResults(const Node& node) const {
    return AllValues(node, Role::Write, [&](Value value) {
      return kernel_.values[value].home == kScc ? def_use_.reads(value).empty()
                                                : def_use_.Definition(value).has_value();
    });
  }

  std::optional<std::string_view> LoadObstacle(Site site, const LoopRange& loop, Origin origin) const {
    if (loop.writes_memory && origin != Origin::Launch) return "the loop may write what this load reads";
    const auto [before, entry] = loop.entries[0];
    const bool always_runs = site.block == entry && kernel_.blocks[before].successors.size() == 1;
    const bool range_checked = kernel_[site].inst.src(0).dwords == 4;
    if (always_runs || origin <= (range_checked ? Origin::Table : Origin::Launch)) return std::nullopt;
    return "the loop may skip this load, and then its address may be invalid";
  }

  std::optional<std::string_view> ObstacleFor(Site site, const LoopRange& loop, Origin origin) const {
    const Node& node = kernel_[site];
    if (loop.entries.size() != 1) return "the loop has several entries";
    const BlockIndex before = loop.entries[0].first;
    const LaneSets& lanes = kernel_.lanes;
    if (node.inst.info().IsVector() && !lanes.Contains(lanes.Active(before), lanes.Active(site.block)))
      return "it may run for lanes that are off before the loop";
    if (loop.changes_float_mode && node.inst.info().timing != Class::Salu)
      return "the loop changes the float mode";
    if (node.inst.info().Has(kWritesScc) && scc_.LiveBefore(EndOf(before)))
      return "SCC is in use before the loop";
    return node.IsScalarLoad() ? LoadObstacle(site, loop, origin) : std::nullopt;
  }

  bool TakeRegisters(const Node& node, size_t loop) {
    constexpr unsigned kSpare = 8;  // For alignment and copies.
    while (loops_[loop].outer != kNoLoop) loop = loops_[loop].outer;
    const bool vector = node.inst.info().IsVector();
    const RegistersUsed& used = kernel_.original_registers;
    unsigned& taken = vector ? loops_[loop].vgpr_halves : loops_[loop].sgprs;
    const unsigned more = taken + node.inst.dst().dwords * (vector ? 2U : 1U);
    if (more + kSpare + (vector ? 2 * used.vgprs : used.sgprs) > (vector ? 2 * kVgprCount : kSgprCount))
      return false;
    taken = more;
    return true;
  }

  std::optional<BlockIndex> FindHome(Site site, Origin origin) {
    const Node& node = kernel_[site];
    std::optional<BlockIndex> home;
    if (!HasOwnResults(node)) return home;
    for (size_t loop = innermost_[site.block]; loop != kNoLoop && IsInvariant(node, loops_[loop]);
         loop = loops_[loop].outer) {
      if (const auto obstacle = ObstacleFor(site, loops_[loop], origin)) {
        kernel_.Note(node, std::string(*obstacle));
        break;
      }
      home = loops_[loop].entries[0].first;
    }
    if (!home || TakeRegisters(node, innermost_[site.block])) return home;
    kernel_.Note(node, "no register is left to hold the result through the loop");
    return std::nullopt;
  }

  Kernel& kernel_;
  const DefUse def_use_;
  const SccLife scc_;
  std::vector<std::optional<BlockIndex>> moved_to_;
  std::vector<Origin> origins_;
  std::vector<LoopRange> loops_;
  std::vector<size_t> innermost_;
  Edits edits_;
};

}  // namespace

Summary Hoist(Kernel& kernel) { return Hoister(kernel).Run(); }

}  // namespace halfwave::rdna2::passes
