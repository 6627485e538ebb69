#include "sim/rdna2/quick_jobs.h"

#include "isa/rdna2/liveness.h"
#include "sim/lanes/fma_chains.h"

namespace halfwave::rdna2 {
namespace {

// `jobs` are those of the instructions from `first` up to `end`. False if no carry was dropped.
bool DropUnreadCarries(const Program& program, const SemanticTable& semantics, InstructionIndex first,
                       InstructionIndex end, std::span<LaneJob> jobs) {
  bool dropped = false;
  RegisterSet overwritten;
  auto job = jobs.rbegin();
  for (InstructionIndex i = end; i-- > first;) {
    const Instruction& inst = program.code[i];
    const Operand& mask = inst.sdst();
    const bool makes_mask = inst.info().IsValu() && inst.info().Has(kCarryOut);
    const bool kept = makes_mask && mask.IsRegister();
    const bool unread =
        makes_mask &&
        (!kept || (overwritten.Contains(mask.reg) && overwritten.Contains(mask.reg + (mask.dwords - 1U))));
    const Semantic& semantic = semantics.ops[inst.op];
    for (; job != jobs.rend() && job->instruction == i; ++job) {
      if (!unread || job->run != semantic.kernel || semantic.without_carry == nullptr) continue;
      job->run = semantic.without_carry;
      dropped = true;
    }
    if (kept) overwritten.Add({mask.reg, mask.dwords});
    for (const RegisterUse& use : Reads(inst, program.wave)) overwritten.Remove({use.first, use.dwords});
    if (inst.info().Has(kIndexed)) overwritten = {};
  }
  return dropped;
}

}  // namespace

void AddQuickJobs(const Program& program, const SemanticTable& semantics, Executable& executable) {
  FmaChains chains = {semantics.ops[Op::v_fma_f32].kernel, semantics.fma_chain};
  std::vector<LaneJob>& all = executable.jobs;
  for (InstructionIndex i = 0; i < program.size(); i = executable.stretches[i].end) {
    Stretch& stretch = executable.stretches[i];
    std::vector<LaneJob> jobs(all.begin() + stretch.first_job, all.begin() + stretch.end_job);
    const bool dropped = DropUnreadCarries(program, semantics, i, stretch.end, jobs);
    const std::vector<LaneJob> joined = chains.Join(jobs);
    if (!dropped && joined.size() == jobs.size()) continue;
    stretch.first_quick_job = static_cast<uint32_t>(all.size());
    all.insert(all.end(), joined.begin(), joined.end());
    stretch.end_quick_job = static_cast<uint32_t>(all.size());
  }
  executable.chain_links = std::move(chains.links);
}

}  // namespace halfwave::rdna2
