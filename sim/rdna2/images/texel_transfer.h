#pragma once

// What typed buffer instructions and image instructions share: texels on their way to and from registers.

#include "sim/rdna2/images/texels.h"
#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {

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
  RowAccess& access_;
  RegisterTransfer registers_;
  PackedTexels packed_;
};

}  // namespace halfwave::rdna2
