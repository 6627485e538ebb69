#include "models/rdna2/block_weights.h"

#include <algorithm>
#include <cmath>

#include "isa/rdna2/effects.h"
#include "isa/rdna2/immediates.h"

namespace halfwave::rdna2 {
namespace {

// The constructs that can enclose a block. A Bypass holds the copies for a wave that skips a divergent arm.
enum class Nest : uint8_t { Loop, UniformArm, DivergentArm, Bypass, Count };
using Depths = EnumArray<Nest, int>;

double Weight(const Depths& depths) {
  constexpr int kDeepestLoop = 32;
  const int loops = std::min(depths[Nest::Loop], kDeepestLoop);
  const double trips = loops == 0 ? 1 : loops == 1 ? 8 : std::ldexp(8, loops);
  return trips * std::pow(0.5, depths[Nest::UniformArm]) * std::pow(0.75, depths[Nest::DivergentArm]) *
         std::pow(0.25, depths[Nest::Bypass]);
}

// RADV's label BBn.
struct NumberedLabel {
  uint64_t number;
  InstructionIndex index;
};

std::vector<NumberedLabel> NumberedLabels(const Program& program) {
  std::vector<NumberedLabel> labels;
  for (const Label& label : program.labels) {
    if (!StartsWith(label.name, "BB")) continue;
    if (const auto number = ParseUnsigned(std::string_view(label.name).substr(2)))
      labels.push_back({*number, label.index});
  }
  return labels;
}

class Weigher {
 public:
  explicit Weigher(const Program& program)
      : program_(program), labels_(NumberedLabels(program)), loops_(ControlFlow(program).loops) {}

  std::vector<WeightedBlock> Run() {
    Split();
    changes_.resize(blocks_.size() + 1);
    FindLoops();
    FindArms();
    FindUnbranchedArms();
    Depths depths;
    for (BlockIndex block = 0; block < blocks_.size(); ++block) {
      for (const Nest nest : kAll<Nest>) depths[nest] += changes_[block][nest];
      blocks_[block].weight = Weight(depths);
    }
    return std::move(blocks_);
  }

 private:
  const Instruction& Last(BlockIndex block) const { return program_.code[blocks_[block].end - 1]; }
  bool IsBranch(const Instruction& inst) const {
    return inst.target != kNoInstruction && inst.info().timing == Class::Branch &&
           !IsDiscardBranch(program_, inst);
  }

  void Split() {
    std::vector<bool> starts(program_.size() + 1);
    targeted_.resize(starts.size());
    starts.back() = true;
    for (const NumberedLabel& label : labels_) starts[label.index] = true;
    for (InstructionIndex i = 0; i < program_.size(); ++i) {
      const Instruction& inst = program_.code[i];
      if (inst.target != kNoInstruction) starts[inst.target] = targeted_[inst.target] = true;
      if (IsBranch(inst) || !FallsThrough(inst)) starts[i + 1] = true;
    }
    for (InstructionIndex first = 0, end = 1; end <= program_.size(); ++end) {
      block_of_.push_back(static_cast<BlockIndex>(blocks_.size()));
      if (starts[end]) blocks_.push_back({.first = std::exchange(first, end), .end = end});
    }
    block_of_.push_back(static_cast<BlockIndex>(blocks_.size()));
    for (InstructionIndex i = 0; i < program_.size(); ++i) {
      const Instruction& inst = program_.code[i];
      if (inst.target != kNoInstruction) Connect(i, inst.target);
      if (starts[i + 1] && FallsThrough(inst)) Connect(i, i + 1);
    }
  }

  void Connect(InstructionIndex from, InstructionIndex to) {
    if (block_of_[to] > block_of_[from] && to < program_.size())
      blocks_[block_of_[from]].later_successors.push_back(block_of_[to]);
  }

  void Enclose(InstructionIndex first, InstructionIndex end, Nest nest) {
    ++changes_[block_of_[first]][nest];
    --changes_[block_of_[end]][nest];
  }

  // Notes for each block where its innermost loop ends.
  void FindLoops() {
    struct OpenLoop {
      InstructionIndex last_arm;
      InstructionIndex end;
    };
    std::vector<OpenLoop> open = {{kNoInstruction, kNoInstruction}};
    auto loop = loops_.begin();
    for (const WeightedBlock& block : blocks_) {
      while (open.back().end <= block.first) open.pop_back();
      for (; loop != loops_.end() && loop->first < block.end; ++loop) {
        open.push_back({loop->end, EndOfLastArm(*loop)});
        Enclose(loop->first, open.back().end, Nest::Loop);
        Enclose(loop->end, open.back().end, Nest::UniformArm);
      }
      // Within the last arm, a branch to the loop's end skips the rest of that arm, and is no break.
      loop_end_.push_back(open.back().end + (block.first >= open.back().last_arm ? 1 : 0));
    }
  }

  // In `if (c) { A; break; }` at the end of a loop, A follows the backward branch. Its else and endif blocks
  // are empty and deleted, so the numbers step by three or more after it.
  InstructionIndex EndOfLastArm(const Loop& loop) const {
    if (!FallsThrough(program_.code[loop.end - 1])) return loop.end;
    auto label = std::ranges::lower_bound(labels_, loop.end, {}, &NumberedLabel::index);
    if (label == labels_.begin() || label == labels_.end() || label->number != label[-1].number + 1)
      return loop.end;
    constexpr ptrdiff_t kLongestArm = 256;  // In blocks. It keeps the search linear.
    const auto limit = label + std::min(kLongestArm, labels_.end() - label);
    InstructionIndex reach = 0;
    for (unsigned unbranched_arms = 0; ++label != limit;) {
      const uint64_t step = label->number - label[-1].number;
      if (step >= 3 && unbranched_arms == 0 && label[-1].index >= reach) return label->index;
      const Instruction& last = program_.code[label->index - 1];
      if (IsBranch(last)) reach = std::max(reach, last.target);
      if (step == 1 && !IsBranch(last) && !targeted_[label->index]) ++unbranched_arms;
      if ((step == 2 || step == 5) && unbranched_arms > 0) --unbranched_arms;
    }
    return loop.end;
  }

  // A forward branch that stays in its loop.
  bool Skips(BlockIndex block) const {
    const Instruction& last = Last(block);
    return IsBranch(last) && last.target >= blocks_[block].end && last.target < loop_end_[block];
  }

  // A divergent break or continue takes the lanes that are on out of a mask, and branches on whether any are
  // left.
  bool LeavesLoopDivergently(BlockIndex block) const {
    const Op branch = Last(block).op;
    if (loop_end_[block] == kNoInstruction || (branch != Op::s_cbranch_scc0 && branch != Op::s_cbranch_scc1))
      return false;
    for (InstructionIndex i = blocks_[block].end; i-- > blocks_[block].first;) {
      const Instruction& inst = program_.code[i];
      if (inst.info().Has(kWritesScc))
        return inst.info().name.starts_with("s_andn2_b") && inst.src(1).reg == kExec &&
               inst.dst() == inst.src(0);
    }
    return false;
  }

  void FindArms() {
    std::vector<InstructionIndex> leads_to = ArmContinuations();
    for (BlockIndex block = 0; block < blocks_.size(); ++block) {
      const Instruction& branch = Last(block);
      if (!Skips(block) || branch.op == Op::s_branch || LeavesLoopDivergently(block)) continue;
      const InstructionIndex first = blocks_[block].end;
      if (branch.op == Op::s_cbranch_execnz) {
        if (!labels_.empty() && block_of_[branch.target] == block + 2 && FallsThrough(Last(block + 1)))
          Enclose(first, branch.target, Nest::Bypass);
        continue;
      }
      const bool divergent = branch.op == Op::s_cbranch_execz;
      Enclose(first, branch.target, divergent ? Nest::DivergentArm : Nest::UniformArm);
      const BlockIndex closing = block_of_[branch.target - 1];
      const InstructionIndex join = std::exchange(leads_to[closing], 0);
      if (join > branch.target && join < loop_end_[block])
        Enclose(branch.target, join, divergent && !labels_.empty() ? Nest::Bypass : Nest::UniformArm);
    }
  }

  // For each block that ends in s_branch, where an arm that ends with it goes on: at the branch's target, or
  // if that is a loop's header, where the loop is left.
  std::vector<InstructionIndex> ArmContinuations() const {
    std::vector<InstructionIndex> leads_to(blocks_.size());
    for (BlockIndex block = 0; block < blocks_.size(); ++block) {
      const Instruction& last = Last(block);
      if (!IsBranch(last)) continue;
      if (last.op == Op::s_branch) leads_to[block] = std::max(leads_to[block], last.target);
      if (last.target < loop_end_[block]) continue;
      const BlockIndex latch = block_of_[loop_end_[block] - 1];
      if (Last(latch).op == Op::s_branch) leads_to[latch] = std::max(leads_to[latch], last.target);
    }
    return leads_to;
  }

  // A divergent if numbers its blocks: branch, then arm, bypass, invert, else arm, bypass, endif. So an arm
  // starts where the numbers run on without a branch, and ends before a deleted bypass (a step of two) or
  // before a deleted bypass, invert, else arm and bypass (a step of five).
  void FindUnbranchedArms() {
    std::vector<InstructionIndex> open;
    uint64_t arm_last = 0;  // The number of the last block of an arm that ends here.
    for (size_t i = 1; i < labels_.size(); ++i) {
      const auto [number, index] = labels_[i];
      const NumberedLabel& previous = labels_[i - 1];
      if (index == 0) continue;
      const bool after_code = index != previous.index;
      const BlockIndex before = block_of_[index - 1];
      // Two more blocks follow a divergent break or continue: the way out, and the way on.
      if (after_code && LeavesLoopDivergently(before)) arm_last = previous.number + 2;
      arm_last = std::max(arm_last, previous.number);
      if (number <= arm_last) continue;
      const uint64_t step = number - arm_last;
      const bool branches = after_code && IsBranch(Last(before)) && arm_last == previous.number;
      if (branches || (step == 1 && targeted_[index])) {
        open.clear();
      } else if (step == 1) {
        open.push_back(index);
      } else if ((step == 2 || step == 5) && !open.empty()) {
        Enclose(open.back(), index, Nest::DivergentArm);
        if (FallsThrough(program_.code[open.back() - 1])) Connect(open.back() - 1, index);
        open.pop_back();
      }
    }
  }

  const Program& program_;
  std::vector<NumberedLabel> labels_;
  std::vector<Loop> loops_;
  std::vector<WeightedBlock> blocks_;
  std::vector<BlockIndex> block_of_;        // By instruction.
  std::vector<bool> targeted_;              // By instruction.
  std::vector<InstructionIndex> loop_end_;  // By block.
  std::vector<Depths> changes_;             // By block: how its depths differ from those of the one before.
};

}  // namespace

bool IsDiscardBranch(const Program& program, const Instruction& inst) {
  if (inst.op != Op::s_cbranch_scc0 || inst.target >= program.size() || inst.target == 0) return false;
  if (FallsThrough(program.code[inst.target - 1])) return false;
  InstructionIndex at = inst.target;
  if (WritesExec(program.code[at])) ++at;  // LLVM clears EXEC first.
  return at + 1 < program.size() && program.code[at].op == Op::exp &&
         program.code[at].Get(Field::Target) == kTargetNull && program.code[at + 1].op == Op::s_endpgm;
}

std::vector<WeightedBlock> WeighBlocks(const Program& program) { return Weigher(program).Run(); }

}  // namespace halfwave::rdna2
