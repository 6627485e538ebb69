#pragma once

#include "sim/lanes/job.h"

namespace halfwave {

// A load by every lane of every row.
struct DenseLoad {
  uint32_t* out = nullptr;
  // Whole registers. A lane's offset is (high:low) plus its row's bias; `high` may be null.
  const uint32_t* low = nullptr;
  const uint32_t* high = nullptr;
  std::array<uint64_t, kRows> bias{};
  std::array<const uint8_t*, kRows> memory{};
  uint32_t last = 0;  // The largest offset allowed, below kLargestWindow.
  uint32_t dwords = 1;
  // Each place is this far past the offset, and fills `dwords` more registers.
  std::array<uint32_t, 2> places{};
  uint32_t place_count = 1;
};

// Does nothing and returns false if any offset is out of range.
bool LoadDense(const DenseLoad& load);

}  // namespace halfwave
