#pragma once

// What typed buffer instructions and image instructions share: texels on their way to and from registers.

#include "sim/rdna2/images/texels.h"
#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {

enum class Packing : uint8_t { Dwords, Halves, HighHalf };

struct DataRegisters {
  uint32_t components = 0;  // One bit for each of x, y, z and w. Those that are set follow each other.
  Packing packing = Packing::Dwords;

  // Sets the lanes of `mask` in the component that comes at `position`. Other halves keep their value.
  void Write(uint32_t* first_row, uint32_t position, const TexelFormat& format, const LaneWords& values,
             uint32_t mask) const;
  LaneWords Read(const uint32_t* first_row, uint32_t position, const TexelFormat& format) const;
};

// One row's load or store with format conversion. It takes over the access's data and result.
class TexelTransfer {
 public:
  struct Part {
    uint32_t first_byte = 0;
    uint32_t bytes = 0;
  };

  TexelTransfer(RowAccess& access, const TexelFormat& format, Swizzle swizzle, DataRegisters registers);

  // Moves that part of each texel, which is at base + offsets[lane].
  void Move(Address base, const RowOffsets& offsets, uint32_t mask, Part part);
  // Writes a load's result. Lanes that are not `inside` get zero, unless the swizzle asks for one.
  void Finish(uint32_t inside);

 private:
  void PackData();

  RowAccess& access_;
  const TexelFormat& format_;
  Swizzle swizzle_;
  DataRegisters registers_;
  uint32_t* result_;
  PackedTexels packed_;
};

}  // namespace halfwave::rdna2
