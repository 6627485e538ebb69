#include "sim/rdna2/images/texel_transfer.h"

namespace halfwave::rdna2 {

TexelTransfer::TexelTransfer(RowAccess& access, const TexelFormat& format, Swizzle swizzle,
                             DataRegisters registers)
    : access_(access),
      registers_{format, swizzle, registers, access.crew.exec[access.row], access.result, access.data} {
  if (access.inst.info().traits.access == Access::Store) {
    registers_.Read(packed_);
    return;
  }
  for (uint32_t dword = 0; dword < CeilDiv(format.bytes, 4); ++dword)
    std::fill_n(packed_.Dword(dword), kRowLanes, 0);
}

void TexelTransfer::Move(Address base, const RowOffsets& offsets, uint32_t mask, Part part) {
  uint32_t* words = packed_.Dword(part.first_byte / 4);
  access_.bytes = part.bytes;
  access_.data = access_.result = words;
  // The access keeps the bytes and shorts of a D16_HI instruction in the upper half.
  const bool upper = access_.inst.info().Has(kHighHalf) && part.bytes < 4;
  for (uint32_t lane = 0; upper && lane < kRowLanes; ++lane) words[lane] <<= 16;
  access_.Global(offsets.at.data(), nullptr, Bits(base), mask);
  for (uint32_t lane = 0; upper && lane < kRowLanes; ++lane) words[lane] >>= 16;
}

void TexelTransfer::Finish(uint32_t inside) {
  if (access_.inst.info().traits.access == Access::Load) registers_.Write(packed_, inside);
}

}  // namespace halfwave::rdna2
