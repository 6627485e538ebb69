#include "sim/rdna2/buffer_memory.h"

#include <algorithm>

#include "sim/rdna2/buffer_descriptor.h"
#include "sim/rdna2/dense_access.h"
#include "sim/rdna2/images/texel_transfer.h"

namespace halfwave::rdna2 {
namespace {

// The index and offset of each lane of a row, and where they lead.
class BufferRow {
 public:
  BufferRow(const LaneJob& job, RowAccess& access) {
    Crew& crew = access.crew;
    const Instruction& inst = access.inst;
    descriptor = DescriptorAt(crew, inst.src(2).reg, access.wave_index);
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

// A typed access is in range as a whole, or not at all.
void AccessFormatted(RowAccess& access, const BufferRow& buffer) {
  const OpInfo& info = access.inst.info();
  const BufferDescriptor& descriptor = buffer.descriptor;
  const bool own_format = info.format == Format::Mtbuf && descriptor.format() != 0;
  const uint32_t code = own_format ? access.inst.Get(Field::DataFormat) : descriptor.format();
  if (code > kLastBufferFormat) {
    access.crew.machine.Fault(access.instruction, access.wave,
                              fmt::format("no buffer has the format {}", code));
  }
  const TexelFormat& format = FormatOf(code);
  const DataRegisters registers = {.components = LowBits(info.Has(kHighHalf) ? 1 : info.code % 4U + 1),
                                   .packing = info.Has(kHighHalf)  ? Packing::HighHalf
                                              : info.Has(kLowHalf) ? Packing::Halves
                                                                   : Packing::Dwords};
  TexelTransfer transfer(
      access, format,
      own_format ? Swizzle::Identity(format.components, Swizzle::kZero) : Swizzle{descriptor.selects()},
      registers);
  const uint32_t inside = code == 0 ? 0
                                    : access.crew.exec[access.row] &
                                          buffer.InRange(0, format.bytes, access.crew.machine.transfer);
  const uint32_t step = descriptor.swizzled() ? std::min(format.bytes, 4U) : format.bytes;
  for (uint32_t first = 0; first < format.bytes; first += step)
    transfer.Move(descriptor.base() + buffer.scalar_offset, buffer.Offsets(first), inside, {first, step});
  transfer.Finish(inside);
}

// Loads and stores are checked dword by dword, and atomics as a whole.
void AccessUntyped(RowAccess& access, const BufferRow& buffer) {
  const TransferKernels& kernels = access.crew.machine.transfer;
  const uint32_t exec = access.crew.exec[access.row];
  const auto transfer = [&](uint32_t first, uint32_t inside) {
    access.Miss(exec & ~inside);
    access.Global(buffer.Offsets(first).at.data(), nullptr,
                  Bits(buffer.descriptor.base() + buffer.scalar_offset), exec & inside);
  };
  const uint32_t bytes = access.bytes;
  const uint32_t whole = buffer.InRange(0, bytes, kernels);
  if (bytes <= 4 || access.inst.info().traits.access == Access::Atomic ||
      ((exec & ~whole) == 0 && !buffer.descriptor.swizzled())) {
    return transfer(0, whole);
  }
  for (uint32_t dword = 0; dword < bytes / 4; ++dword) {
    access.Restrict(dword, 1);
    transfer(4 * dword, buffer.InRange(4 * dword, 4, kernels));
  }
}

}  // namespace

void AccessBuffer(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  if (AccessBufferDensely(job, crew)) return;
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    const BufferRow buffer(job, access);
    (access.inst.info().traits.element == Element::Formatted ? AccessFormatted : AccessUntyped)(access,
                                                                                                buffer);
    access.Close();
  }
}

}  // namespace halfwave::rdna2
