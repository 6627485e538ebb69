#pragma once

// The unit of execution: one operation on the lanes of several waves at once. Both architectures
// translate their instructions into lists of these.

#include <array>
#include <cstdint>
#include <optional>

#include "isa/half.h"

namespace halfwave {

// A row is 32 lanes of one register, and a register is eight rows: eight wave32s or four wave64s.
inline constexpr uint32_t kRowLanes = 32;
inline constexpr uint32_t kRows = 8;
inline constexpr uint32_t kRegisterWords = kRows * kRowLanes;

using RowMasks = std::array<uint32_t, kRows>;

// Laid out as the RDNA2 mode register. The "other" fields govern FP16 and FP64.
struct FloatMode {
  static constexpr uint32_t kRound32 = 0x3;
  static constexpr uint32_t kRoundOther = 0xc;
  static constexpr uint32_t kKeepInputs32 = 0x10;
  static constexpr uint32_t kKeepOutputs32 = 0x20;
  static constexpr uint32_t kKeepInputsOther = 0x40;
  static constexpr uint32_t kKeepOutputsOther = 0x80;
  static constexpr uint32_t kKeepDenormals = 0xf0;
  static constexpr uint32_t kDx10Clamp = 0x100;
  static constexpr uint32_t kIeee = 0x200;
  static constexpr uint32_t kHalfSaturates = 0x800000;
  // For Cypress; the register has no such bit. An FP32 NaN result takes no payload from its operands.
  static constexpr uint32_t kDefaultNan = 0x80000000;

  uint32_t bits = kKeepDenormals;

  constexpr bool Has(uint32_t flag) const { return (bits & flag) != 0; }
  constexpr Rounding Round32() const { return static_cast<Rounding>(bits & kRound32); }
  constexpr Rounding RoundOther() const { return static_cast<Rounding>((bits & kRoundOther) >> 2); }
};

// Positions count words from the start of LaneState::file.
struct LaneInput {
  // Words of the file that hold the distance from one row to the next. Through these a value that
  // turns out to be the same in all waves can be kept as one row.
  static constexpr uint16_t kSameRow = 0;
  static constexpr uint16_t kNextRow = 1;
  static constexpr uint16_t kNextWord = 2;  // For lane masks: one word a row.
  static constexpr uint16_t kFixedSteps = 3;

  uint32_t at = 0;
  uint32_t high = 0;  // From the low dword of a wider value to the next.
  uint16_t step = kSameRow;
  uint16_t shift = 0;  // Of a 16-bit value within its dword.
};

struct LaneJob;
struct LaneState;
using LaneKernel = void (*)(const LaneJob&, LaneState&);

struct LaneJob {
  LaneKernel run = nullptr;
  std::array<LaneInput, 3> in{};
  uint32_t out = 0;        // Further dwords go to the following registers.
  uint32_t out_shift = 0;  // A 16-bit result leaves the other half as it was.
  uint32_t mask_out = 0;
  uint32_t parameter = 0;  // Its meaning is the kernel's.
  uint32_t mode_clear = 0;
  uint32_t mode_set = 0;
  uint32_t instruction = 0;
};

// An operation that made an infinity from finite operands, or a NaN from numbers.
struct NonFinite {
  bool nan = false;
  uint32_t instruction = 0;
  uint32_t row = 0;
  uint32_t lane = 0;
};

struct LaneState {
  uint32_t* file = nullptr;  // Aligned to 64 bytes.
  RowMasks exec{};
  uint32_t running_rows = 0;  // Of the waves that execute: these get mask results.
  uint32_t live_rows = 0;     // Those of them with any lane on.
  bool dense = false;         // All rows, and all their lanes.
  FloatMode mode;
  std::optional<NonFinite> non_finite;  // The first.
  bool earlier_may_follow = false;      // Jobs are out of order, so `non_finite` may not be the first yet.
  const LaneJob* links = nullptr;       // Of all chains: see fma_chains.h.

  // Call after changing `exec` or `running_rows`.
  void Summarise() {
    uint32_t live = 0;
    uint32_t all = ~0U;
    for (uint32_t row = 0; row < kRows; ++row) {
      live |= (exec[row] != 0 ? 1U : 0U) << row;
      all &= exec[row];
    }
    live_rows = live & running_rows;
    dense = all == ~0U && live_rows == (1U << kRows) - 1;
  }
};

inline void WriteFixedSteps(uint32_t* file) {
  file[LaneInput::kSameRow] = 0;
  file[LaneInput::kNextRow] = kRowLanes;
  file[LaneInput::kNextWord] = 1;
}

}  // namespace halfwave
