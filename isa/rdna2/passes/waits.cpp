#include "isa/rdna2/passes/waits.h"

#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <set>

namespace halfwave::rdna2::passes {
namespace {

// Accesses of one kind complete in order, except those that are Unordered.
enum class Kind : uint8_t { Memory, Sampler, Lds, Export, Unordered };

Kind KindOf(const Instruction& inst) {
  const OpInfo& info = inst.info();
  if (info.format == Format::Smem || info.format == Format::Flat || inst.Has(Field::Gds))
    return Kind::Unordered;
  if (info.timing == Class::Vmem) return info.Has(kSampled) ? Kind::Sampler : Kind::Memory;
  return info.timing == Class::Lds ? Kind::Lds : Kind::Export;
}

// The registers that are in flight at one point of the code.
class Flight {
 public:
  WaitCounts Needs(const Instruction& inst, WaveSize wave) const {
    WaitCounts counts = kNoWait;
    if (pending_.empty()) return counts;
    const auto each = [&](const RegisterUses& uses, auto must_wait) {
      for (const RegisterUse& use : uses) {
        for (auto at = pending_.lower_bound({use.first, Counter{}});
             at != pending_.end() && at->first.first < use.first + use.dwords; ++at) {
          const Counter counter = at->first.second;
          const Pending& pending = at->second;
          if (must_wait(counter, pending))
            counts[counter] =
                std::min<uint8_t>(counts[counter], pending.kind == Kind::Unordered ? 0 : pending.later);
        }
      }
    };
    each(Reads(inst, wave), [](Counter counter, const Pending&) { return counter != Counter::Exp; });
    each(Writes(inst, wave), [&](Counter, const Pending& pending) {
      return !CounterOf(inst) || pending.kind == Kind::Unordered || pending.kind != KindOf(inst);
    });
    return counts;
  }

  void Wait(const WaitCounts& counts) {
    if (counts == kNoWait) return;
    if (counts[Counter::Lgkm] == 0) counts_lgkm_ = false;
    for (auto at = pending_.begin(); at != pending_.end();) {
      const uint8_t count = counts[at->first.second];
      const bool done = count == 0 || (at->second.kind != Kind::Unordered && at->second.later >= count);
      at = done ? pending_.erase(at) : at + 1;
    }
  }

  void Issue(const Instruction& inst) {
    const OpInfo& info = inst.info();
    counts_lgkm_ |=
        info.timing == Class::Message || info.format == Format::Flat || CounterOf(inst) == Counter::Lgkm;
    const std::optional<Counter> counter = CounterOf(inst);
    if (!counter) return;
    const Kind kind = KindOf(inst);
    for (auto& [key, pending] : pending_) {
      // Exports to different targets may finish in any order.
      const bool follows = key.second == counter && kind != Kind::Unordered && kind != Kind::Export;
      if (follows && pending.later + 1 < kNoWait[*counter]) ++pending.later;
    }
    const auto add = [&](const Operand& operand, Counter guard) {
      for (unsigned i = 0; operand.IsRegister() && i < operand.dwords; ++i)
        pending_[{operand.reg + i, guard}] = {kind};
    };
    add(inst.dst(), *counter);
    if (info.format == Format::Flat) add(inst.dst(), Counter::Lgkm);
    for (unsigned i = 0; i < 4 && (counter == Counter::Exp || inst.Has(Field::Gds)); ++i)
      add(inst.src(i), Counter::Exp);
  }

  // True if that added anything.
  bool Merge(const Flight& other) {
    const Flight before = *this;
    counts_lgkm_ |= other.counts_lgkm_;
    for (const auto& [key, theirs] : other.pending_) {
      Pending& ours = pending_.emplace(key, theirs).first->second;
      ours = {ours.kind == theirs.kind ? ours.kind : Kind::Unordered, std::min(ours.later, theirs.later)};
    }
    return counts_lgkm_ != before.counts_lgkm_ || pending_ != before.pending_;
  }

  bool IsIdle(const Instruction& wait) const {
    WaitCounts counts = WaitsOf(wait);
    counts[Counter::Lgkm] = kNoWait[Counter::Lgkm];
    return wait.op == Op::s_waitcnt && counts == kNoWait && !counts_lgkm_;
  }

 private:
  struct Pending {
    Kind kind;
    uint8_t later = 0;  // At least this many accesses will finish after it.
    bool operator==(const Pending&) const = default;
  };

  boost::container::flat_map<std::pair<Reg, Counter>, Pending> pending_;
  bool counts_lgkm_ = false;
};

// Calls `visit` with each node's index and what it needs, before the node takes effect.
template <class Visit>
void Walk(const Kernel& kernel, BlockIndex block, Flight& flight, Visit visit) {
  for (uint32_t i = 0; i < kernel.blocks[block].nodes.size(); ++i) {
    const Instruction& inst = kernel[{block, i}].inst;
    const WaitCounts needs = flight.Needs(inst, kernel.shell.wave);
    visit(Site{block, i}, needs);
    flight.Wait(needs);
    if (inst.info().timing == Class::Wait && !inst.src(0).IsRegister()) flight.Wait(WaitsOf(inst));
    flight.Issue(inst);
  }
}

}  // namespace

std::optional<Counter> CounterOf(const Instruction& inst) {
  switch (inst.info().timing) {
    case Class::Smem:
    case Class::Lds: return Counter::Lgkm;
    case Class::Export: return Counter::Exp;
    case Class::Vmem:
      return inst.dst().present() || inst.Has(Field::Lds) ? std::optional(Counter::Vm) : std::nullopt;
    default: return std::nullopt;
  }
}

Node MakeWait(LineNumber line, const WaitCounts& counts) {
  Node wait;
  wait.inst.op = Op::s_waitcnt;
  wait.inst.line = line;
  wait.inst.Set(Field::Simm16, PackWaitcnt(counts));
  return wait;
}

void InsertWaits(Kernel& kernel) {
  std::vector<Flight> entering(kernel.blocks.size());
  std::set<BlockIndex> pending;
  for (BlockIndex block = 0; block < kernel.blocks.size(); ++block) pending.insert(pending.end(), block);
  while (!pending.empty()) {
    const BlockIndex block = pending.extract(pending.begin()).value();
    Flight flight = entering[block];
    Walk(kernel, block, flight, [](Site, const WaitCounts&) {});
    for (const BlockIndex next : kernel.blocks[block].successors) {
      if (entering[next].Merge(flight)) pending.insert(next);
    }
  }
  Edits edits;
  for (BlockIndex block = 0; block < kernel.blocks.size(); ++block) {
    Walk(kernel, block, entering[block], [&](Site site, const WaitCounts& needs) {
      Node& node = kernel[site];
      if (needs != kNoWait) edits.Before(site, MakeWait(node.inst.line, needs));
      node.removed = node.inst.info().timing == Class::Wait && entering[block].IsIdle(node.inst);
    });
  }
  edits.Apply(kernel);
}

}  // namespace halfwave::rdna2::passes
