#include "isa/rdna2/control_flow.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "isa/rdna2/effects.h"

namespace halfwave::rdna2 {
namespace {

std::vector<Block> Split(const Program& program) {
  std::vector<bool> starts(program.size() + 1);
  starts.back() = true;
  for (InstructionIndex i = 0; i < program.size(); ++i) {
    const Instruction& inst = program.code[i];
    const Class timing = inst.info().timing;
    if (inst.target != kNoInstruction) starts[inst.target] = true;
    if (timing == Class::Branch || timing == Class::Jump || timing == Class::End || WritesExec(inst))
      starts[i + 1] = true;
  }
  std::vector<Block> blocks;
  for (InstructionIndex first = 0, end = 1; end <= program.size(); ++end) {
    if (starts[end]) blocks.push_back({.first = std::exchange(first, end), .end = end});
  }
  return blocks;
}

// A depth-first walk. Each block's descendants are numbered from `enter` up to `leave`.
struct Walk {
  explicit Walk(const std::vector<Block>& blocks) : enter(blocks.size(), kUnseen), leave(blocks.size()) {
    std::vector<std::pair<BlockIndex, size_t>> path;
    const auto visit = [&](BlockIndex block) {
      if (enter[block] != kUnseen) return;
      enter[block] = order.size();
      order.push_back(block);
      path.emplace_back(block, 0);
    };
    for (BlockIndex root = 0; root < blocks.size(); ++root) {
      for (visit(root); !path.empty();) {
        auto& [block, next] = path.back();
        if (next < blocks[block].successors.size()) {
          visit(blocks[block].successors[next++]);
        } else {
          leave[block] = order.size();
          path.pop_back();
        }
      }
    }
  }
  bool Descends(BlockIndex block, BlockIndex from) const {
    return enter[from] <= enter[block] && enter[block] < leave[from];
  }

  static constexpr size_t kUnseen = ~size_t{0};
  std::vector<BlockIndex> order;
  std::vector<size_t> enter;
  std::vector<size_t> leave;
};

// Inner loops first, each then standing for all its blocks, so that no block is searched twice.
std::vector<Loop> FindLoops(const std::vector<Block>& blocks) {
  const Walk walk(blocks);
  std::vector<BlockIndex> merged_into(blocks.size());
  std::iota(merged_into.begin(), merged_into.end(), 0);
  const auto outermost = [&](BlockIndex block) {
    while (merged_into[block] != block) block = merged_into[block] = merged_into[merged_into[block]];
    return block;
  };
  std::vector<Loop> extents;
  extents.reserve(blocks.size());
  for (const Block& block : blocks) extents.push_back({block.first, block.end});
  std::vector<Loop> loops;
  std::vector<BlockIndex> pending;
  for (const BlockIndex header : std::views::reverse(walk.order)) {
    const auto add_predecessors = [&](BlockIndex block) {
      std::ranges::copy_if(blocks[block].predecessors, std::back_inserter(pending),
                           [&](BlockIndex from) { return walk.Descends(from, header); });
    };
    add_predecessors(header);
    if (pending.empty()) continue;
    Loop& extent = extents[header];
    while (!pending.empty()) {
      const BlockIndex member = outermost(pending.back());
      pending.pop_back();
      if (member == header) continue;
      merged_into[member] = header;
      extent = {std::min(extent.first, extents[member].first), std::max(extent.end, extents[member].end)};
      add_predecessors(member);
    }
    loops.push_back(extent);
  }
  std::ranges::sort(loops, {}, [](const Loop& loop) { return std::pair(loop.first, ~loop.end); });
  return loops;
}

}  // namespace

bool FallsThrough(const Instruction& inst) {
  return inst.info().timing != Class::End && inst.op != Op::s_branch && inst.op != Op::s_setpc_b64 &&
         inst.op != Op::s_rfe_b64 && inst.op != Op::s_code_end;
}

ControlFlow::ControlFlow(const Program& program) : blocks(Split(program)) {
  for (BlockIndex from = 0; from < blocks.size(); ++from) {
    const Instruction& last = program.code[blocks[from].end - 1];
    const auto connect = [&](BlockIndex to) {
      blocks[from].successors.push_back(to);
      blocks[to].predecessors.push_back(from);
    };
    const bool falls = FallsThrough(last) && from + 1 < blocks.size();
    if (falls) connect(from + 1);
    if (last.target < program.size() && (!falls || last.target != blocks[from].end))
      connect(BlockOf(last.target));
  }
  std::vector<int> depth_change(blocks.size() + 1);
  loops = FindLoops(blocks);
  for (const Loop& loop : loops) {
    ++depth_change[BlockOf(loop.first)];
    --depth_change[BlockOf(loop.end)];
  }
  int depth = 0;
  for (BlockIndex i = 0; i < blocks.size(); ++i)
    blocks[i].loop_depth = static_cast<unsigned>(depth += depth_change[i]);
}

BlockIndex ControlFlow::BlockOf(InstructionIndex index) const {
  return static_cast<BlockIndex>(std::ranges::upper_bound(blocks, index, {}, &Block::end) - blocks.begin());
}

}  // namespace halfwave::rdna2
