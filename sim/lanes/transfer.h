#pragma once

// Moving a row of lanes to and from memory.

#include <span>

#include "sim/lanes/dense_transfer.h"

namespace halfwave {

// A byte offset for each lane of a row.
struct alignas(64) RowOffsets {
  std::array<uint32_t, kRowLanes> at;
};

// Whether all lanes are on, and each follows the one before.
inline bool AreSideBySide(std::span<const uint32_t, kRowLanes> offsets, uint32_t mask, uint32_t bytes) {
  uint32_t gaps = 0;
  uint32_t next = offsets[0];
  for (uint32_t lane = 0; lane < kRowLanes; ++lane, next += bytes) gaps |= offsets[lane] ^ next;
  return mask == ~0U && gaps == 0;
}

// Offsets stay below this, which is what a gather can reach.
inline constexpr uint32_t kLargestWindow = 1U << 31;

// Rows must be aligned to 64 bytes. A `mask` has a bit for each lane that takes part, and is not zero.
struct TransferKernels {
  // Sets offsets to (high:low) + bias, and returns the lanes where that is at most `last`. `high` may be
  // null.
  uint32_t (*locate)(const uint32_t* low, const uint32_t* high, uint64_t bias, uint32_t last,
                     RowOffsets& offsets);
  // The dwords of a lane go to, or come from, the same row of consecutive registers.
  void (*load)(uint32_t* row, const uint8_t* memory, const RowOffsets& offsets, uint32_t mask,
               uint32_t dwords);
  void (*store)(const uint32_t* row, uint8_t* memory, const RowOffsets& offsets, uint32_t mask,
                uint32_t dwords);
  // Whether `offsets` is `known` plus `shift` in all lanes of the mask.
  bool (*same_pattern)(const RowOffsets& offsets, const RowOffsets& known, uint32_t shift, uint32_t mask);

  // One bit for each of eight words that is not zero.
  uint32_t (*non_zero_rows)(const uint32_t* words);
  // Takes `exec` from eight words, and does LaneState::Summarise.
  void (*set_exec)(const uint32_t* words, LaneState& state);

  // Spreads one word a wave over its rows, at job.out. job.in[0] has the words, job.parameter is the number
  // of waves, and job.mask_out the word that gets the step. A value that all waves share takes one row,
  // unless that word is LaneInput::kNextRow.
  LaneKernel broadcast;

  std::array<DenseKernel, 4> dense;  // For 1 to 4 dwords.
};

TransferKernels ChooseTransferKernels();

}  // namespace halfwave
