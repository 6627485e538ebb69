// Flat, global and scratch instructions, and the way to the other vector memory instructions.

#include <algorithm>

#include "sim/rdna2/buffer_memory.h"
#include "sim/rdna2/dense_access.h"
#include "sim/rdna2/images/instructions.h"
#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {
namespace {

void AccessGlobal(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  if (AccessGlobalDensely(job, crew)) return;
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    const Instruction& inst = access.inst;
    const auto offset = static_cast<uint64_t>(int64_t{inst.offset()});
    const uint32_t* low = crew.Row(job.in[0], row);
    const uint64_t base = inst.src(2).IsRegister() ? crew.Pair(inst.src(2).reg, access.wave_index) : 0;
    if (inst.info().Has(kAddLane)) {
      access.Global(LaneDwords(crew.FirstLane(row)).at.data(), nullptr, base + offset, crew.exec[row]);
    } else {
      access.Global(low, inst.src(0).dwords == 2 ? low + kRegisterWords : nullptr, base + offset,
                    crew.exec[row]);
    }
    access.Close();
  }
}

// Lane i of `mask` is at own[i] + base in its scratch. The dwords of one lane lie a whole wave apart, so each
// is an access of its own.
void ReachScratch(RowAccess& access, const uint32_t* own, uint32_t base, uint32_t mask) {
  Crew& crew = access.crew;
  const uint32_t lanes = Lanes(crew.machine.program.wave);
  RowOffsets offsets = LaneDwords(crew.FirstLane(access.row));
  const uint32_t bytes = access.bytes;
  const bool wide_atomic = bytes > 4 && access.inst.info().traits.access == Access::Atomic;
  const auto straddles = [&](uint32_t address) { return address % 4 + std::min(bytes, 4U) > 4; };
  const auto shift = static_cast<uint32_t>(std::countr_zero(lanes));
  uint32_t low_bits = 0;
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
    const uint32_t address = own[lane] + base;
    low_bits |= address;
    offsets.at[lane] += (std::min(address / 4 * 4, ~0U / 2 >> shift) << shift) + address % 4;
  }
  for (const unsigned lane : SetBits(straddles(low_bits) || wide_atomic ? mask : 0)) {
    if (!straddles(own[lane] + base) && !wide_atomic) continue;
    crew.machine.Fault(access.instruction, access.wave,
                       fmt::format("scratch address {:#x} {}, which is not modelled", own[lane] + base,
                                   wide_atomic ? "is that of a 64-bit atomic" : "is not aligned"));
  }
  for (uint32_t dword = 0; dword < CeilDiv(bytes, 4); ++dword) {
    if (bytes > 4) access.Restrict(dword, 1);
    access.Global(offsets.at.data(), nullptr,
                  crew.Pair(FileLayout::kFlatScratch, access.wave_index) + 4 * dword * lanes, mask);
  }
}

void AccessScratch(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    const uint32_t base =
        ScalarOperand(crew, access.inst.src(2), access.wave_index) + access.inst.Get(Field::Offset);
    ReachScratch(access, crew.Row(job.in[0], row), base, crew.exec[row]);
    access.Close();
  }
}

// The upper dword of each lane's address chooses its memory.
void AccessFlat(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    const uint32_t* low = crew.Row(job.in[0], row);
    const uint32_t* high = low + kRegisterWords;
    uint32_t shared = 0;
    uint32_t own = 0;
    for (const unsigned lane : SetBits(crew.exec[row])) {
      shared |= (high[lane] == kSharedAperture ? 1U : 0U) << lane;
      own |= (high[lane] == kPrivateAperture ? 1U : 0U) << lane;
    }
    const uint32_t offset = access.inst.Get(Field::Offset);
    access.Global(low, high, offset, crew.exec[row] & ~(shared | own));
    if (shared != 0) access.Local(access.wave.group->lds, low, offset, shared);
    if (own != 0) ReachScratch(access, low, offset, own);
    access.Close();
  }
}

LaneKernel KernelOf(const OpInfo& info) {
  if (info.IsBuffer()) return AccessBuffer;
  return info.format == Format::Global ? AccessGlobal
         : info.format == Format::Flat ? AccessFlat
                                       : AccessScratch;
}

// After a load with `lds`: each lane's dword goes to M0 plus the instruction's offset plus four times its
// number.
void CopyToLds(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned row : SetBits(crew.live_rows)) {
    std::vector<uint8_t>& lds = crew.waves[crew.WaveOf(row)].group->lds;
    const uint32_t base = (crew.Scalar(kM0, crew.WaveOf(row)) & 0xffff) + job.parameter;
    RowOffsets offsets = LaneDwords(crew.FirstLane(row));
    uint32_t inside = 0;
    for (const unsigned lane : SetBits(crew.exec[row]))
      inside |= (uint64_t{offsets.at[lane] += base} + 4 <= lds.size() ? 1U : 0U) << lane;
    if (inside != 0) crew.machine.transfer.store(crew.Row(job.out, row), lds.data(), offsets, inside, 1);
  }
}

}  // namespace

void LowerVectorMemory(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const OpInfo& info = inst.info();
  if (info.traits.access == Access::None) return;  // Cache invalidation: memory is always coherent here.
  // Refreshes a source such as SCC, which ScalarOperand then reads.
  lowering.ScalarInput(inst.src(3), Type::B32);
  const LaneJob job = info.format == Format::Mimg ? ImageJob(lowering) : AccessJob(lowering, KernelOf(info));
  lowering.Emit(job);
  if (inst.Has(Field::Lds))
    lowering.Emit({.run = CopyToLds, .out = job.out, .parameter = inst.Get(Field::Offset)});
  // Every page is resident, so the status that tfe adds is zero.
  if (inst.Has(Field::Tfe) && inst.dst().present()) {
    lowering.Emit({.run = lowering.semantics.ops[Op::v_mov_b32].kernel,
                   .in = {lowering.Constant(0)},
                   .out = FileLayout::Vector(inst.dst().reg + (inst.dst().dwords - 1U))});
  }
}

}  // namespace halfwave::rdna2
