#pragma once

// A load or store by every lane of every row.

#include "sim/lanes/job.h"

namespace halfwave {

// What the instruction fixes. Positions are those of whole registers in the file.
struct DenseTransfer {
  static constexpr uint32_t kNoHigh = 0;

  bool stores = false;
  uint32_t data = 0;
  uint32_t low = 0;
  uint32_t high = kNoHigh;
  uint32_t dwords = 1;
  // Each place is this far past a lane's offset, and a load from it fills `dwords` more registers.
  std::array<uint32_t, 2> places{};
  uint32_t place_count = 1;
};

// A lane's address is (high:low). Each row has `size` bytes from the address `least` on, in memory of its
// own.
struct DenseWindow {
  std::array<uint8_t*, kRows> memory{};
  uint64_t least = 0;
  uint32_t size = 0;      // Below kLargestWindow.
  int32_t next_step = 0;  // How far on the next load probably lies, which the host is told to fetch.
};

// Lanes that lie side by side, or all at one place.
struct DenseRuns {
  uint32_t count;
  uint32_t bytes;  // Of each.
  std::array<const uint8_t*, kRegisterWords / 8> starts;
};

// Returns false, having done nothing, if any lane is out of range. Lanes that form no runs are served only
// for a load, and only if `runs` is null.
using DenseKernel = bool (*)(const DenseTransfer& transfer, uint32_t* file, const DenseWindow& window,
                             DenseRuns* runs);

}  // namespace halfwave
