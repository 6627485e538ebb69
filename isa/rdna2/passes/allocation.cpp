#include "isa/rdna2/passes/allocation.h"

#include <algorithm>

#include "isa/bits.h"
#include "isa/rdna2/passes/forms.h"
#include "isa/rdna2/passes/groups.h"
#include "isa/rdna2/passes/waits.h"

namespace halfwave::rdna2::passes {
namespace {

int HomeOf(const ValueInfo& value) {
  return static_cast<int>(value.IsVector() ? 2 * value.home.index() + (value.high ? 1 : 0) : value.home.code);
}

[[noreturn]] void GiveUp(const Kernel& kernel, std::string reason) {
  throw Blocked{{kernel[kernel.Sites().front()].inst.line, std::move(reason)}};
}

// A register that a load has yet to fill, or an export to read, is taken until the wait for it.
void AddTimeInFlight(const Kernel& kernel, const DefUse& def_use, BlockIndex block,
                     std::vector<Occupancy>& lives) {
  EnumArray<Counter, Position> next_wait;
  std::ranges::fill(next_wait, def_use.Start(block + 1) - 1);
  for (auto index = static_cast<uint32_t>(kernel.blocks[block].nodes.size()); index-- > 0;) {
    const Node& node = kernel[{block, index}];
    const Position at = def_use.At({block, index});
    if (node.inst.info().timing == Class::Wait) {
      const WaitCounts counts = WaitsOf(node.inst);
      for (const Counter counter : kAll<Counter>) {
        if (counts[counter] != kNoWait[counter]) next_wait[counter] = at;
      }
    }
    const std::optional<Counter> counter = CounterOf(node.inst);
    // These read their sources in several steps, after the first part of the result is written.
    const bool writes_early = node.inst.info().name.find("qsad") != std::string_view::npos;
    for (const Ref& ref : node.refs) {
      for (const Value value : ref.values) {
        if (value == kNoValue || ref.slot == Ref::kImplied) continue;
        if (writes_early && ref.Writes()) lives[value].Add(Span{at, at + 1});
        if (counter && (counter == Counter::Exp || (ref.Writes() && def_use.reads(value).empty())))
          lives[value].Add(Span{at + 1, next_wait[*counter]});
      }
    }
  }
}

std::vector<Occupancy> Lives(const Kernel& kernel) {
  const DefUse def_use(kernel);
  std::vector<Occupancy> lives(kernel.values.size());
  for (Value value = 0; value < lives.size(); ++value) {
    for (const Span span : def_use.life(value)) lives[value].Add(span);
  }
  for (BlockIndex block = 0; block < kernel.blocks.size(); ++block)
    AddTimeInFlight(kernel, def_use, block, lives);
  return lives;
}

bool LineUp(Groups& groups, const Values& values, int alignment) {
  const auto each = [&](auto holds) {
    for (size_t i = 0; i < values.size(); ++i) {
      if (values[i] != kNoValue && !holds(values[i], static_cast<int>(i))) return false;
    }
    return true;
  };
  const int lead = values[0] == kNoValue ? 1 : 0;
  return each([&](Value value, int i) { return groups.CanAlign(value, alignment, i); }) &&
         each([&](Value value, int i) {
           return groups.Join(values[static_cast<size_t>(lead)], value, i - lead) &&
                  groups.Align(value, alignment, i);
         });
}

bool Satisfy(const Kernel& kernel, Groups& groups, const Node& node, const Ref& ref) {
  const Values& values = ref.values;
  if (ref.layout == Layout::Half) return ReachesHighHalves(kernel, node) || groups.Align(values[0], 2, 0);
  if (ref.layout == Layout::Pair)
    return values[0] == values[1] || LineUp(groups, values, 2) || LineUp(groups, {values[1], values[0]}, 2);
  const bool vector = node.inst.operands[ref.slot].IsVgpr();
  return LineUp(groups, values, vector ? 2 : std::min(static_cast<int>(values.size()), 4));
}

Node MakeCopy(const Kernel& kernel, LineNumber line, Value to, Value from) {
  if (kernel.values[to].IsVector()) return MakeHalfCopy(line, to, Input::Half(from));
  Node copy = MakeNode(Op::s_mov_b32, line, Layout::Fixed, {to}, std::array{Input::Scalar(from)});
  copy.tie = Slot::Src0;
  return copy;
}

// A copy moves only the active lanes, and cannot come between the program counter and what is added to it.
bool MayIsolate(const Node& node, const Ref& ref) {
  if (ref.slot == Ref::kImplied || std::ranges::count(node.refs, Role::Modify, &Ref::role) != 0) return false;
  const bool reads_other_lanes =
      node.inst.operands[ref.slot].IsVgpr() && ref.Reads() && ReachOf(node.inst) != Reach::Active;
  return !reads_other_lanes && node.inst.relocation == 0 && node.inst.op != Op::s_getpc_b64;
}

// Operands that no copy can help choose first, and then those that leave the least choice.
std::vector<std::pair<Site, size_t>> OperandsByUrgency(const Kernel& kernel) {
  std::array<std::vector<std::pair<Site, size_t>>, 4> tiers;
  for (const Site site : kernel.HottestFirst()) {
    for (size_t i = 0; i < kernel[site].refs.size(); ++i) {
      const Ref& ref = kernel[site].refs[i];
      const size_t tier = !MayIsolate(kernel[site], ref) ? 0
                          : ref.layout == Layout::Fixed  ? 1
                          : ref.layout == Layout::Pair   ? 2
                                                         : 3;
      if (ref.slot != Ref::kImplied) tiers[tier].emplace_back(site, i);
    }
  }
  for (size_t tier = 1; tier < tiers.size(); ++tier)
    tiers[0].insert(tiers[0].end(), tiers[tier].begin(), tiers[tier].end());
  return tiers[0];
}

// False if some operands needed copies, which are now in the code.
bool Constrain(Kernel& kernel, Groups& groups) {
  for (Value value = 0; value < kernel.values.size(); ++value) {
    if (kernel.values[value].pinned && !groups.Pin(value, HomeOf(kernel.values[value])))
      GiveUp(kernel, "two values would need one fixed register");
  }
  std::vector<std::pair<Site, size_t>> failed;
  for (const auto& [site, index] : OperandsByUrgency(kernel)) {
    if (!Satisfy(kernel, groups, kernel[site], kernel[site].refs[index])) failed.emplace_back(site, index);
  }
  if (failed.empty()) return true;
  // A copy after one instruction must come before the copies for the next.
  std::ranges::sort(failed);
  Edits edits;
  for (const auto& [site, index] : failed) {
    if (!Isolate(kernel, site, index, [](Value) { return true; }, edits))
      throw Blocked{{kernel[site].inst.line, "the registers of an operand cannot be lined up"}};
  }
  edits.Apply(kernel);
  return false;
}

void Coalesce(const Kernel& kernel, Groups& groups) {
  for (const Site site : kernel.HottestFirst()) {
    const Node& node = kernel[site];
    const Ref* source = node.tie ? node.Find(*node.tie) : nullptr;
    if (source == nullptr || node.inst.operands[source->slot].IsVgpr() != node.inst.dst().IsVgpr()) continue;
    for (size_t i = 0; i < source->values.size(); ++i) groups.Join(source->values[i], node.results()[i], 0);
  }
}

enum class Order : uint8_t { AsOriginal, ByStart, WidestFirst };
enum class Sharing : uint8_t { LowHalves, BothHalves };

// Gives each group of one register file the lowest place that is free for all its life.
class Placer {
 public:
  Placer(const Kernel& kernel, const Groups& groups, bool vector)
      : kernel_(kernel), groups_(groups), vector_(vector) {
    for (const Group& group : groups.unpinned()) {
      if (!group.members.empty() && kernel.values[group.members[0]].IsVector() == vector) {
        Position start = ~Position{0};
        for (const auto& [offset, taken] : group.places) start = std::min(start, taken.first());
        waiting_.emplace_back(start, &group);
      }
    }
    std::ranges::sort(waiting_);
  }

  // Returns the places used, or nothing if they run out.
  std::optional<unsigned> Run(Order order, Sharing sharing, Allocation& allocation) {
    file_.assign(vector_ ? 2 * kVgprCount : kSgprCount, {});
    used_ = 0;
    Take(groups_.Pinned(vector_), 0, allocation);
    std::vector<const Group*> left;
    for (const auto& [start, group] : waiting_) {
      const std::optional<int> home = order == Order::AsOriginal ? Home(*group) : std::nullopt;
      if (home && Fits(*group, *home)) {
        Take(*group, *home, allocation);
      } else {
        left.push_back(group);
      }
    }
    if (order != Order::ByStart)
      std::ranges::stable_sort(left, std::greater<>(),
                               [](const Group* group) { return group->places.size(); });
    for (const Group* group : left) {
      const int step = vector_ && sharing == Sharing::LowHalves && group->alignment == 1 ? 2 : 1;
      int base = -group->places.begin()->first;
      while (!Fits(*group, base)) {
        base += step;
        if (base > static_cast<int>(2 * file_.size())) return std::nullopt;
      }
      Take(*group, base, allocation);
    }
    return used_;
  }

 private:
  std::optional<int> Home(const Group& group) const {
    for (const Value member : group.members) {
      if (!kernel_.values[member].fresh) return HomeOf(kernel_.values[member]) - groups_.offset(member);
    }
    return std::nullopt;
  }

  bool Fits(const Group& group, int base) const {
    return group.MayStartAt(base) && std::ranges::all_of(group.places, [&](const auto& entry) {
             const auto place = static_cast<unsigned>(base + entry.first);
             return place < file_.size() && !file_[place].Overlaps(entry.second);
           });
  }

  void Take(const Group& group, int base, Allocation& allocation) {
    for (const auto& [offset, taken] : group.places) {
      const auto place = static_cast<unsigned>(base + offset);
      if (place >= file_.size()) continue;
      file_[place].Add(taken);
      used_ = std::max(used_, place + 1);
    }
    for (const Value member : group.members)
      allocation[member] = static_cast<unsigned>(base + groups_.offset(member));
  }

  const Kernel& kernel_;
  const Groups& groups_;
  bool vector_;
  std::vector<std::pair<Position, const Group*>> waiting_;
  std::vector<Occupancy> file_;
  unsigned used_ = 0;
};

void PlaceVectors(const Kernel& kernel, const Groups& groups, Allocation& best) {
  // With this many, a SIMD already holds all the waves that it has slots for.
  const unsigned harmless = 64 / Halves(kernel.shell.wave);
  Placer placer(kernel, groups, true);
  unsigned fewest = kVgprCount + 1;
  Allocation trial = best;
  for (const Sharing sharing : {Sharing::LowHalves, Sharing::BothHalves}) {
    const bool shares = kernel.half_registers || (kernel.shares_vgprs && fewest > harmless);
    if (sharing == Sharing::BothHalves && !shares) break;
    for (const Order order : {Order::AsOriginal, Order::ByStart, Order::WidestFirst}) {
      const std::optional<unsigned> halves = placer.Run(order, sharing, trial);
      if (!halves || CeilDiv(*halves, 2) >= fewest) continue;
      fewest = CeilDiv(*halves, 2);
      best = trial;
    }
  }
  if (fewest > kVgprCount) GiveUp(kernel, "the result would need more than 256 VGPRs");
}

Allocation Place(const Kernel& kernel, const Groups& groups) {
  Allocation allocation(kernel.values.size());
  Placer scalars(kernel, groups, false);
  if (!scalars.Run(Order::AsOriginal, Sharing::LowHalves, allocation) &&
      !scalars.Run(Order::WidestFirst, Sharing::LowHalves, allocation)) {
    GiveUp(kernel, "the result would need more than 106 SGPRs");
  }
  PlaceVectors(kernel, groups, allocation);
  return allocation;
}

}  // namespace

bool Isolate(Kernel& kernel, Site site, size_t ref, const std::function<bool(Value)>& chosen, Edits& edits) {
  Node& node = kernel[site];
  const Ref old = node.refs[ref];
  if (!MayIsolate(node, old)) return false;
  const bool vector = node.inst.operands[old.slot].IsVgpr();
  Values own = old.values;
  for (Value& value : own) {
    if (value == kNoValue || !chosen(value)) continue;
    const Value shared = std::exchange(value, vector ? kernel.NewHalf() : kernel.NewScalar());
    if (old.Reads()) {
      edits.Before(site, MakeCopy(kernel, node.inst.line, value, shared));
    } else {
      edits.After(site, MakeCopy(kernel, node.inst.line, shared, value));
    }
  }
  // A compressed export names each register twice.
  for (Ref& same : node.refs) {
    if (same.role == old.role && same.layout == old.layout && same.values == old.values) same.values = own;
  }
  return true;
}

Allocation Allocate(Kernel& kernel) {
  constexpr unsigned kMostRounds = 8;
  for (unsigned round = 0; round < kMostRounds; ++round) {
    Groups groups(kernel, Lives(kernel));
    if (!Constrain(kernel, groups)) continue;
    Coalesce(kernel, groups);
    return Place(kernel, groups);
  }
  GiveUp(kernel, "the registers cannot be lined up");
}

}  // namespace halfwave::rdna2::passes
