#include "isa/rdna2/control_flow.h"

#include <algorithm>
#include <map>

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

}  // namespace

bool FallsThrough(const Instruction& inst) {
  return inst.info().timing != Class::End && inst.op != Op::s_branch && inst.op != Op::s_setpc_b64 &&
         inst.op != Op::s_rfe_b64 && inst.op != Op::s_code_end;
}

ControlFlow::ControlFlow(const Program& program) : blocks(Split(program)) {
  std::map<BlockIndex, BlockIndex> last_back_edge;
  for (BlockIndex from = 0; from < blocks.size(); ++from) {
    const Instruction& last = program.code[blocks[from].end - 1];
    const auto connect = [&](BlockIndex to) {
      blocks[from].successors.push_back(to);
      blocks[to].predecessors.push_back(from);
      if (to <= from && last.info().timing == Class::Branch) last_back_edge[to] = from;
    };
    const bool falls = FallsThrough(last) && from + 1 < blocks.size();
    if (falls) connect(from + 1);
    if (last.target != kNoInstruction && !(falls && last.target == blocks[from].end))
      connect(BlockOf(last.target));
  }
  std::vector<int> depth_change(blocks.size() + 1);
  for (const auto& [header, latch] : last_back_edge) {
    loops.push_back({blocks[header].first, blocks[latch].end});
    ++depth_change[header];
    --depth_change[latch + 1];
  }
  int depth = 0;
  for (BlockIndex i = 0; i < blocks.size(); ++i)
    blocks[i].loop_depth = static_cast<unsigned>(depth += depth_change[i]);
}

BlockIndex ControlFlow::BlockOf(InstructionIndex index) const {
  return static_cast<BlockIndex>(std::ranges::upper_bound(blocks, index, {}, &Block::end) - blocks.begin());
}

}  // namespace halfwave::rdna2
