#pragma once

#include <memory>

#include "models/trace.h"
#include "sim/lanes/transfer.h"

namespace halfwave {

// Turns the lane addresses of memory instructions into access records.
class AccessRecorder {
 public:
  // The last pattern of one instruction, which its next execution most likely repeats.
  struct Recent {
    RowOffsets offsets{};
    uint32_t mask = 0;
    uint32_t bytes = 0;
    uint32_t shape = 0;
    uint32_t pool = 0;
  };

  // Lane i of `mask` touches `bytes` bytes at base + offsets[i].
  void Add(WaveTrace& trace, Recent& recent, Address base, const RowOffsets& offsets, uint32_t mask,
           uint32_t bytes) {
    const auto lead = static_cast<uint32_t>(std::countr_zero(mask));
    if (recent.mask != mask || recent.bytes != bytes || recent.pool != pool_number_ ||
        !kernels_.same_pattern(offsets, recent.offsets, offsets.at[lead], mask)) {
      Learn(recent, offsets, mask, bytes);
    }
    trace.accesses.push_back({base + offsets.at[lead], recent.shape, false});
    open_ = true;
  }
  // Ends the records of one half of an instruction.
  void Close(WaveTrace& trace) {
    if (!open_) trace.accesses.emplace_back();
    trace.accesses.back().last = true;
    open_ = false;
  }

  std::shared_ptr<const ShapePool> pool() const { return pool_; }
  size_t pool_bytes() const {
    return pool_->shapes.size() * sizeof(AccessShape) + pool_->ranges.size() * sizeof(ByteRange);
  }
  // Call while no trace is being written. Scattered accesses would otherwise fill memory with shapes.
  void RenewPoolIfLarge();
  void RenewPool();

 private:
  void Learn(Recent& recent, const RowOffsets& offsets, uint32_t mask, uint32_t bytes);

  TransferKernels kernels_ = ChooseTransferKernels();
  std::shared_ptr<ShapePool> pool_ = std::make_shared<ShapePool>();
  uint32_t pool_number_ = 1;
  std::array<Recent, 256> by_hash_{};
  bool open_ = false;
};

}  // namespace halfwave
