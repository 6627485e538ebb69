#include "sim/rdna2/dense_access.h"

#include "sim/lanes/dense_load.h"
#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {
namespace {

bool IsDenseLoad(const LaneJob& job, const Crew& crew, const Instruction& inst) {
  return crew.dense && crew.waves[0].trace == nullptr && inst.info().traits.access == Access::Load &&
         job.mask_out >= 4 && job.in[0].step == LaneInput::kNextRow;
}

DenseLoad LoadOf(const LaneJob& job, Crew& crew) {
  return {.out = crew.Row(job.out, 0), .low = crew.Row(job.in[0], 0), .dwords = job.mask_out / 4};
}

}  // namespace

bool LoadDenseFromLds(const LaneJob& job, Crew& crew) {
  const Instruction& inst = crew.machine.InstructionOf(job);
  if (!IsDenseLoad(job, crew, inst) || inst.Has(Field::Gds)) return false;
  DenseLoad load = LoadOf(job, crew);
  if (inst.info().Has(kTwoAddresses)) {
    load.places = TwoOffsets(inst, job.mask_out);
    load.place_count = 2;
  } else {
    load.places[0] = inst.Get(Field::Offset);
  }
  const size_t reach = size_t{std::max(load.places[0], load.places[1])} + job.mask_out;
  const size_t size = crew.waves[0].group->lds.size();
  if (size < reach) return false;
  load.last = static_cast<uint32_t>(size - reach);
  for (uint32_t row = 0; row < kRows; ++row)
    load.memory[row] = crew.waves[crew.WaveOf(row)].group->lds.data();
  return LoadDense(load);
}

bool LoadDenseFromGlobal(const LaneJob& job, Crew& crew) {
  const Instruction& inst = crew.machine.InstructionOf(job);
  const Region* region = crew.machine.sites[job.parameter].region;
  if (!IsDenseLoad(job, crew, inst) || inst.info().Has(kAddLane) || region == nullptr ||
      region->size < job.mask_out || region->Logs(Touch::Read))
    return false;
  DenseLoad load = LoadOf(job, crew);
  if (inst.src(0).dwords == 2) load.high = load.low + kRegisterWords;
  load.last = static_cast<uint32_t>(std::min<uint64_t>(region->size, kLargestWindow - 1) - job.mask_out);
  load.memory.fill(region->host);
  load.bias.fill(static_cast<uint64_t>(int64_t{inst.offset()}) - Bits(region->base));
  for (uint32_t row = 0; row < kRows && inst.src(2).IsRegister(); ++row)
    load.bias[row] += crew.Pair(inst.src(2).reg, crew.WaveOf(row));
  return LoadDense(load);
}

}  // namespace halfwave::rdna2
