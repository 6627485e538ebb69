#include "isa/rdna2/liveness.h"

#include <algorithm>
#include <set>

#include "isa/bits.h"
#include "isa/rdna2/features.h"

namespace halfwave::rdna2 {
namespace {

constexpr BlockIndex kNoBlock = ~BlockIndex{0};

// What a write to EXEC does to the lanes that earlier writes switched off, and to those now on.
struct ExecChange {
  bool reopens = false;
  bool narrows = false;
};

ExecChange Classify(const Instruction& inst) {
  const std::string_view name = inst.info().name;
  if (name.starts_with("s_wqm")) return {};
  if (name.starts_with("s_or_")) return {.reopens = true};
  if (name.starts_with("s_mov")) return {.reopens = true, .narrows = true};
  const bool from_exec = inst.src(0).reg == kExec;
  const bool flips = name.starts_with("s_xor") || (name.starts_with("s_andn2") && !from_exec);
  return {.reopens = flips, .narrows = true};
}

// For each block that ends by switching lanes off, the block where they run again.
std::vector<BlockIndex> PairMasks(const Program& program, const ControlFlow& flow) {
  constexpr size_t kDeepestNesting = 64;
  struct Narrowing {
    BlockIndex block;
    std::array<Reg, 2> masks;
  };
  std::vector<BlockIndex> resumes(flow.blocks.size(), kNoBlock);
  std::vector<Narrowing> open;
  Reg exec_copy = kNull;
  for (BlockIndex block = 0; block + 1 < flow.blocks.size(); ++block) {
    for (InstructionIndex i = flow.blocks[block].first; i < flow.blocks[block].end; ++i) {
      const Instruction& inst = program.code[i];
      if (inst.info().name.starts_with("s_mov_b") && inst.src(0).reg == kExec) exec_copy = inst.dst().reg;
    }
    const Instruction& last = program.code[flow.blocks[block].end - 1];
    if (!WritesExec(last)) continue;
    const auto mask = [](const Operand& operand) {
      return operand.IsRegister() && operand.reg != kExec ? operand.reg : kNull;
    };
    const Reg restored = mask(last.src(0)) != kNull ? mask(last.src(0)) : mask(last.src(1));
    ExecChange change = Classify(last);
    auto outermost = std::ranges::find_if(open, [&](const Narrowing& narrowing) {
      return restored != kNull && std::ranges::count(narrowing.masks, restored) != 0;
    });
    if (last.info().name.starts_with("s_mov")) change.narrows = outermost == open.end();
    if (outermost == open.end() && !open.empty() && !last.info().name.starts_with("s_mov")) --outermost;
    if (change.reopens) {
      std::for_each(outermost, open.end(),
                    [&](const Narrowing& narrowing) { resumes[narrowing.block] = block + 1; });
      open.erase(outermost, open.end());
    }
    if (!change.narrows) continue;
    const bool saves = last.info().format == Format::Sop1 && last.info().Has(kWritesExec);
    const bool by_list = change.reopens || last.info().name.starts_with("s_andn2");
    if (open.size() == kDeepestNesting) open.erase(open.begin());
    open.push_back(
        {block, {saves ? mask(last.dst()) : std::exchange(exec_copy, kNull), by_list ? restored : kNull}});
  }
  return resumes;
}

// The blocks that a jump through a register may lead to: those whose address the code or its data takes.
std::vector<bool> AddressedBlocks(const Program& program, const ControlFlow& flow) {
  std::set<std::string_view> taken;
  for (const DataPointer& pointer : program.data.pointers) taken.insert(pointer.symbol);
  for (const Instruction& inst : program.code) {
    if (inst.relocation != 0) taken.insert(program.relocations[inst.relocation - 1].symbol);
  }
  std::vector<bool> targets(flow.blocks.size() + 1);
  for (const Label& label : program.labels) {
    if (taken.contains(label.name)) targets[flow.BlockOf(label.index)] = true;
  }
  return targets;
}

}  // namespace

void RegisterSet::Add(const RegisterUse& use) {
  for (unsigned code = use.first.code; code < use.first.code + unsigned{use.dwords}; ++code) {
    words_[code / 16] |= uint64_t{use.bytes} << (code % 16 * 4);
  }
}

void RegisterSet::Remove(const RegisterUse& use) {
  for (unsigned code = use.first.code; code < use.first.code + unsigned{use.dwords}; ++code) {
    words_[code / 16] &= ~(uint64_t{use.bytes} << (code % 16 * 4));
  }
}

bool RegisterSet::Merge(const RegisterSet& other) {
  uint64_t added = 0;
  for (size_t i = 0; i < words_.size(); ++i) {
    added |= other.words_[i] & ~words_[i];
    words_[i] |= other.words_[i];
  }
  return added != 0;
}

RegisterSet RegisterSet::VgprsOnly() const {
  RegisterSet vgprs = *this;
  std::fill_n(vgprs.words_.begin(), Vgpr(0).code / 16, 0);
  return vgprs;
}

unsigned RegisterSet::CountVgprHalves() const {
  unsigned count = 0;
  for (const uint64_t word : std::span(words_).subspan(Vgpr(0).code / 16))
    count += static_cast<unsigned>(std::popcount((word | word >> 1) & 0x5555555555555555));
  return count;
}

unsigned RegisterSet::Count(Reg first, Reg end) const {
  unsigned count = 0;
  for (unsigned code = first.code; code < end.code; code += 16) {
    uint64_t word = words_[code / 16] & LowBits<uint64_t>(4 * (end.code - code));
    if (word == 0) continue;
    word |= word >> 1;
    count += static_cast<unsigned>(std::popcount((word | word >> 2) & 0x1111111111111111));
  }
  return count;
}

void Liveness::StepBack(const Instruction& inst, WaveSize wave, RegisterSet& live) {
  // An indexed move may write some other register than the one it names.
  if (!inst.info().Has(kIndexed) || inst.info().name.find("movrels_") != std::string_view::npos) {
    for (const RegisterUse& use : Writes(inst, wave)) live.Remove(use);
  }
  for (const RegisterUse& use : Reads(inst, wave)) live.Add(use);
}

Liveness::Liveness(const Program& program, const ControlFlow& flow)
    : live_in_(flow.blocks.size()), counts_(program.size()) {
  std::vector<RegisterSet> live_out(flow.blocks.size());
  std::vector<std::vector<BlockIndex>> paused_by(flow.blocks.size());
  const std::vector<BlockIndex> resumes = PairMasks(program, flow);
  std::set<BlockIndex, std::greater<>> pending;
  for (BlockIndex block = 0; block < flow.blocks.size(); ++block) {
    if (resumes[block] != kNoBlock) paused_by[resumes[block]].push_back(block);
    pending.insert(pending.begin(), block);
  }
  // Any call may lead to any addressed block, and any s_setpc_b64 there too, or back to after any call.
  const std::vector<bool> addressed = AddressedBlocks(program, flow);
  const auto last = [&](BlockIndex block) -> const Instruction& {
    return program.code[flow.blocks[block].end - 1];
  };
  std::vector<BlockIndex> jumps;
  std::ranges::copy_if(pending, std::back_inserter(jumps),
                       [&](BlockIndex block) { return last(block).info().timing == Class::Jump; });
  RegisterSet at_entries;
  RegisterSet after_calls;
  const bool by_halves = FeaturesOf(program.code)[Feature::HalfRegisters];
  const auto count = [&](const RegisterSet& set) {
    const unsigned vgprs = by_halves ? CeilDiv(set.CountVgprHalves(), 2) : set.CountVgprs();
    return LiveCount{static_cast<uint16_t>(vgprs), static_cast<uint16_t>(set.CountSgprs())};
  };
  while (!pending.empty()) {
    const BlockIndex block = pending.extract(pending.begin()).value();
    RegisterSet live = live_out[block];
    LiveCount after = count(live);
    for (InstructionIndex i = flow.blocks[block].end; i-- > flow.blocks[block].first;) {
      StepBack(program.code[i], program.wave, live);
      const LiveCount before = count(live);
      counts_[i] = {std::max(before.vgprs, after.vgprs), std::max(before.sgprs, after.sgprs)};
      after = before;
    }
    live_in_[block] = live;
    for (const BlockIndex from : flow.blocks[block].predecessors) {
      if (live_out[from].Merge(live)) pending.insert(from);
    }
    for (const BlockIndex from : paused_by[block]) {
      if (live_out[from].Merge(live.VgprsOnly())) pending.insert(from);
    }
    const bool after_call =
        block > 0 && last(block - 1).info().timing == Class::Jump && FallsThrough(last(block - 1));
    const bool grew = after_call && after_calls.Merge(live);
    if (!(addressed[block] && at_entries.Merge(live)) && !grew) continue;
    for (const BlockIndex from : jumps) {
      if (last(from).op != Op::s_call_b64 && live_out[from].Merge(at_entries)) pending.insert(from);
      if (last(from).op == Op::s_setpc_b64 && live_out[from].Merge(after_calls)) pending.insert(from);
    }
  }
}

RegistersUsed CountRegisters(const Program& program) {
  RegistersUsed used;
  for (const Instruction& inst : program.code) {
    for (const Operand& operand : inst.operands) {
      const unsigned end = operand.reg.index() + operand.dwords;
      if (operand.IsVgpr()) used.vgprs = std::max(used.vgprs, end);
      if (operand.present() && operand.reg.IsSgpr()) used.sgprs = std::max(used.sgprs, end);
    }
    for (unsigned i = 0; i < inst.nsa_count; ++i) used.vgprs = std::max(used.vgprs, inst.nsa[i] + 1U);
  }
  return used;
}

}  // namespace halfwave::rdna2
