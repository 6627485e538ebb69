#pragma once

// What LDS, global, scratch and buffer instructions do once a row's addresses are known.

#include "sim/rdna2/buffer_descriptor.h"
#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {

// One row's share of a memory instruction, or some dwords of it.
class RowAccess {
 public:
  RowAccess(const LaneJob& job, Crew& owner, uint32_t row_index);

  // Narrows the access to `count` dwords from `first` on.
  void Restrict(uint32_t first, uint32_t count);
  // Makes this the second access of an instruction with two addresses.
  void MoveToSecond();

  // Lane i of `mask` is at memory + offsets[i], which the caller has checked.
  void Perform(uint8_t* memory, const RowOffsets& offsets, uint32_t mask) const;
  // For lanes out of range: a load gives zero, and a store is dropped.
  void Miss(uint32_t mask) const;

  // Lane i is at (high:low)[i] + bias. Faults if that is outside every buffer.
  void Global(const uint32_t* low, const uint32_t* high, uint64_t bias, uint32_t mask);
  // Lane i is at addresses[i] + offset, wrapping at 32 bits. `space` is the group's LDS, or the GDS.
  void Local(std::span<uint8_t> space, const uint32_t* addresses, uint32_t offset, uint32_t mask);

  // Call once, after the last access of the row.
  void Close() const {
    if (wave.trace != nullptr) crew.machine.recorder.Close(*wave.trace);
  }

  Crew& crew;
  const Instruction& inst;
  const InstructionIndex instruction;
  const uint32_t row;
  const uint32_t wave_index;
  Wave& wave;
  uint32_t bytes;  // Of one lane.
  uint32_t* result;
  const uint32_t* data;

 private:
  void LoadNarrow(const uint8_t* memory, const RowOffsets& offsets, uint32_t mask) const;
  void StoreNarrow(uint8_t* memory, const RowOffsets& offsets, uint32_t mask) const;
  AtomicUpdate UpdateOf(uint8_t* memory, const RowOffsets& offsets, unsigned lane) const;
  // On a region that other threads use too.
  void PerformShared(const Region& region, Address window, const RowOffsets& offsets, uint32_t mask) const;
  void Atomic(uint8_t* memory, const RowOffsets& offsets, uint32_t mask) const;
  [[noreturn]] void FaultAt(Address address, uint32_t lane) const;

  const LaneJob& job_;
  const Traits& traits_;
  AccessSite& site_;
  const uint32_t* second_data_;
};

// The scalar offset of an instruction.
inline uint32_t ScalarOperand(Crew& crew, const Operand& operand, uint32_t wave) {
  if (operand.IsConstant()) return static_cast<uint32_t>(ConstantBits(operand, Type::B32));
  return operand.present() && operand.reg != kNull ? crew.Scalar(operand.reg, wave) : 0;
}

inline BufferDescriptor DescriptorAt(Crew& crew, Reg first, uint32_t wave) {
  return {{crew.Scalar(first, wave), crew.Scalar(first + 1, wave), crew.Scalar(first + 2, wave),
           crew.Scalar(first + 3, wave)}};
}

// The byte offsets of an LDS instruction with two addresses, each of which moves `bytes` a lane.
inline std::array<uint32_t, 2> TwoOffsets(const Instruction& inst, uint32_t bytes) {
  const uint32_t unit = bytes * (inst.info().Has(kStride64) ? 64 : 1);
  return {inst.Get(Field::Offset0) * unit, inst.Get(Field::Offset1) * unit};
}

// Four times the number of each lane in its wave.
inline RowOffsets LaneDwords(uint32_t first_lane) {
  RowOffsets offsets;
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) offsets.at[lane] = 4 * (first_lane + lane);
  return offsets;
}

// A job for RowAccess: `in` holds the address, data and second data, and `mask_out` the bytes of a lane.
LaneJob AccessJob(Lowering& lowering, LaneKernel kernel);

}  // namespace halfwave::rdna2
