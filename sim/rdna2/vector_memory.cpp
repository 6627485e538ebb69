// Global, scratch and untyped buffer instructions.

#include <algorithm>

#include "sim/rdna2/buffer_descriptor.h"
#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {
namespace {

uint32_t ScalarOperand(Crew& crew, const Operand& operand, uint32_t wave) {
  if (operand.IsConstant()) return static_cast<uint32_t>(ConstantBits(operand, Type::B32));
  return operand.present() && operand.reg != kNull ? crew.Scalar(operand.reg, wave) : 0;
}

void AccessGlobal(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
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

// The dwords of one lane lie a whole wave apart, so each is an access of its own.
void AccessScratch(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const uint32_t lanes = Lanes(crew.machine.program.wave);
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    const uint32_t base =
        ScalarOperand(crew, access.inst.src(2), access.wave_index) + access.inst.Get(Field::Offset);
    const uint32_t* own = crew.Row(job.in[0], row);
    RowOffsets offsets = LaneDwords(crew.FirstLane(row));
    const uint32_t bytes = access.bytes;
    for (const unsigned lane : SetBits(crew.exec[row])) {
      const uint32_t address = own[lane] + base;
      if (address % 4 + std::min(bytes, 4U) > 4) {
        crew.machine.Fault(
            job.instruction, access.wave,
            fmt::format("scratch address {:#x} is not aligned, which is not modelled", address));
      }
      offsets.at[lane] += std::min(address / 4 * 4, ~0U / 2 / lanes) * lanes + address % 4;
    }
    for (uint32_t dword = 0; dword < CeilDiv(bytes, 4); ++dword) {
      if (bytes > 4) access.Restrict(dword, 1);
      access.Global(offsets.at.data(), nullptr,
                    crew.Pair(FileLayout::kFlatScratch, access.wave_index) + 4 * dword * lanes,
                    crew.exec[row]);
    }
    access.Close();
  }
}

// The index and offset of each lane of a row, and where they lead.
class BufferRow {
 public:
  BufferRow(const LaneJob& job, RowAccess& access) {
    Crew& crew = access.crew;
    const Instruction& inst = access.inst;
    for (uint32_t i = 0; i < 4; ++i)
      descriptor.words[i] = crew.Scalar(inst.src(2).reg + i, access.wave_index);
    scalar_offset = ScalarOperand(crew, inst.src(3), access.wave_index);
    const uint32_t* address = crew.Row(job.in[0], access.row);
    if (inst.Has(Field::Idxen)) std::copy_n(address, kRowLanes, index_.at.begin());
    if (inst.Has(Field::Offen))
      std::copy_n(address + inst.Get(Field::Idxen) * kRegisterWords, kRowLanes, offset_.at.begin());
    for (uint32_t& offset : offset_.at) offset += inst.Get(Field::Offset);
    for (uint32_t lane = 0; lane < kRowLanes && descriptor.adds_lane(); ++lane)
      index_.at[lane] += crew.FirstLane(access.row) + lane;
  }

  // The lanes whose `bytes` bytes, from `first` on, pass the descriptor's range check.
  uint32_t InRange(uint32_t first, uint32_t bytes, const TransferKernels& kernels) const {
    using Check = BufferDescriptor::Check;
    const auto below = [&](const RowOffsets& values, uint64_t extent, uint64_t limit) {
      if (limit < extent) return 0U;
      if (limit - extent >= ~0U) return ~0U;
      RowOffsets ignored;
      return kernels.locate(values.at.data(), nullptr, 0, static_cast<uint32_t>(limit - extent), ignored);
    };
    const uint32_t records = descriptor.records();
    const Check check = descriptor.check();
    if (check == Check::Nothing) return records != 0 ? ~0U : 0;
    if (check == Check::Offset && (!descriptor.swizzled() || descriptor.stride() == 0)) {
      return below(offset_, uint64_t{scalar_offset} + first + bytes, records);
    }
    return below(index_, 1, records) &
           (check == Check::Index ? ~0U : below(offset_, first + bytes, descriptor.stride()));
  }

  // From the descriptor's base plus the scalar offset.
  RowOffsets Offsets(uint32_t first) const {
    const uint32_t stride = descriptor.stride();
    const uint32_t group = descriptor.index_stride();
    RowOffsets offsets;
    if (!descriptor.swizzled()) {
      for (uint32_t lane = 0; lane < kRowLanes; ++lane)
        offsets.at[lane] = index_.at[lane] * stride + offset_.at[lane] + first;
      return offsets;
    }
    for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
      const uint32_t index = index_.at[lane];
      const uint32_t offset = offset_.at[lane] + first;
      offsets.at[lane] =
          (index & (0 - group)) * stride + (offset & ~3U) * group + (index & (group - 1)) * 4 + (offset & 3);
    }
    return offsets;
  }

  BufferDescriptor descriptor;
  uint32_t scalar_offset = 0;

 private:
  RowOffsets index_{};
  RowOffsets offset_{};
};

void AccessBuffer(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    const BufferRow buffer(job, access);
    const uint32_t exec = crew.exec[row];
    const auto transfer = [&](uint32_t first, uint32_t inside) {
      access.Miss(exec & ~inside);
      access.Global(buffer.Offsets(first).at.data(), nullptr,
                    Bits(buffer.descriptor.base() + buffer.scalar_offset), exec & inside);
    };
    // Loads and stores are checked dword by dword, and atomics as a whole.
    const uint32_t bytes = access.bytes;
    const uint32_t whole = buffer.InRange(0, bytes, crew.machine.transfer);
    if (bytes <= 4 || access.inst.info().traits.access == Access::Atomic ||
        ((exec & ~whole) == 0 && !buffer.descriptor.swizzled())) {
      transfer(0, whole);
    } else {
      for (uint32_t dword = 0; dword < bytes / 4; ++dword) {
        access.Restrict(dword, 1);
        transfer(4 * dword, buffer.InRange(4 * dword, 4, crew.machine.transfer));
      }
    }
    access.Close();
  }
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
  if (info.format == Format::Flat || info.traits.element == Element::Formatted ||
      info.format == Format::Mimg) {
    RefuseLine("{} cannot be run", info.name);
  }
  // Refreshes a source such as SCC, which ScalarOperand then reads.
  lowering.ScalarInput(inst.src(3), Type::B32);
  const LaneJob job = AccessJob(lowering, info.IsBuffer()                 ? AccessBuffer
                                          : info.format == Format::Global ? AccessGlobal
                                                                          : AccessScratch);
  lowering.Emit(job);
  if (inst.Has(Field::Lds))
    lowering.Emit({.run = CopyToLds, .out = job.out, .parameter = inst.Get(Field::Offset)});
  // Every page is resident, so the status that tfe adds is zero.
  if (inst.Has(Field::Tfe)) {
    lowering.Emit({.run = lowering.semantics.ops[Op::v_mov_b32].kernel,
                   .in = {lowering.Constant(0)},
                   .out = FileLayout::Vector(inst.dst().reg + (inst.dst().dwords - 1U))});
  }
}

}  // namespace halfwave::rdna2
