#include <algorithm>
#include <cstring>

#include "sim/rdna2/cross_lane.h"
#include "sim/rdna2/dense_access.h"
#include "sim/rdna2/global_share.h"
#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {
namespace {

std::span<uint8_t> SpaceOf(Crew& crew, const Instruction& inst, uint32_t wave) {
  return inst.Has(Field::Gds) ? crew.machine.global_share->Window(crew.Scalar(kM0, wave))
                              : crew.waves[wave].group->lds;
}
std::span<uint8_t> SpaceOf(const RowAccess& access) {
  return SpaceOf(access.crew, access.inst, access.wave_index);
}

// For the instructions that have no address register. On the GDS, M0 has placed the window already.
uint32_t AddressInM0(Crew& crew, const Instruction& inst, uint32_t wave) {
  return (inst.Has(Field::Gds) ? 0 : crew.Scalar(kM0, wave) & 0xffff) + inst.Get(Field::Offset);
}

void AccessOne(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  if (AccessLdsDensely(job, crew)) return;
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    access.Local(SpaceOf(access), crew.Row(job.in[0], row), access.inst.Get(Field::Offset), crew.exec[row]);
    access.Close();
  }
}

void AccessTwo(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  if (AccessLdsDensely(job, crew)) return;
  const Instruction& inst = crew.machine.InstructionOf(job);
  const auto [first, second] = TwoOffsets(inst, job.mask_out);
  // With equal offsets only the first data is written.
  const bool only_first = first == second && inst.info().traits.access == Access::Store;
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    // The first result may replace the addresses.
    RowOffsets addresses;
    std::copy_n(crew.Row(job.in[0], row), kRowLanes, addresses.at.begin());
    access.Local(SpaceOf(access), addresses.at.data(), first, crew.exec[row]);
    access.MoveToSecond();
    if (!only_first) access.Local(SpaceOf(access), addresses.at.data(), second, crew.exec[row]);
    access.Close();
  }
}

void AccessByLane(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    const uint32_t base = AddressInM0(crew, access.inst, access.wave_index);
    access.Local(SpaceOf(access), LaneDwords(crew.FirstLane(row)).at.data(), base, crew.exec[row]);
    access.Close();
  }
}

// ds_append and ds_consume: one change for the whole wave, whose lanes all get the old count.
void CountLanes(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const Instruction& inst = crew.machine.InstructionOf(job);
  for (const unsigned wave : SetBits(crew.running)) {
    const std::span<uint8_t> lds = SpaceOf(crew, inst, wave);
    const uint64_t exec = crew.Mask(kExec, wave);
    const uint32_t address = AddressInM0(crew, inst, wave);
    const auto lanes = static_cast<uint32_t>(std::popcount(exec));
    uint32_t old = 0;
    if (address + 4 <= lds.size()) {
      std::memcpy(&old, &lds[address], 4);
      const uint32_t count = inst.op == Op::ds_append ? old + lanes : old - lanes;
      std::memcpy(&lds[address], &count, 4);
    }
    for (const unsigned lane : SetBits(exec)) crew.Lane(job.out, wave, lane) = old;
  }
}

// An exchange of two values must read both before its first result replaces one.
LaneInput Preserved(Lowering& lowering, LaneInput data, uint32_t dwords) {
  LaneInput copy;
  for (uint32_t dword = 0; dword < dwords; ++dword) {
    const uint32_t out = lowering.NewTemporary();
    lowering.Emit({.run = lowering.semantics.ops[Op::v_mov_b32].kernel,
                   .in = {Lowering::Rows(data.at + dword * kRegisterWords)},
                   .out = out});
    if (dword == 0) copy = Lowering::Rows(out);
  }
  return copy;
}

}  // namespace

void LowerLds(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const OpInfo& info = inst.info();
  if ((inst.Has(Field::Gds) || info.Has(kGdsOnly)) && !lowering.machine.global_share)
    lowering.machine.global_share = std::make_shared<GlobalShare>();
  if (inst.Has(Field::Gds)) lowering.Assume("the GDS starts as zeros, and is timed like the LDS");
  if (info.Has(kGdsOnly)) return LowerGlobalSync(lowering);
  if (inst.op == Op::ds_nop) return;
  if (inst.op == Op::ds_append || inst.op == Op::ds_consume)
    return lowering.Emit({.run = CountLanes, .out = FileLayout::Vector(inst.dst().reg)});
  if (info.traits.access == Access::None) return LowerLdsShuffle(lowering);
  LaneJob job = AccessJob(lowering, info.Has(kTwoAddresses) ? AccessTwo
                                    : info.Has(kAddLane)    ? AccessByLane
                                                            : AccessOne);
  if (info.Has(kTwoAddresses) && info.traits.access == Access::Atomic)
    job.in[2] = Preserved(lowering, job.in[2], inst.src(2).dwords);
  lowering.Emit(job);
}

}  // namespace halfwave::rdna2
