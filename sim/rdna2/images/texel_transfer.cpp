#include "sim/rdna2/images/texel_transfer.h"

namespace halfwave::rdna2 {
namespace {

uint32_t HalfShift(Packing packing, uint32_t position) {
  return packing == Packing::HighHalf || position % 2 == 1 ? 16 : 0;
}

HALFWAVE_WIDE_VECTORS void Merge(uint32_t* row, const LaneWords& values, uint32_t shift, uint32_t bits,
                                 uint32_t mask) {
#pragma GCC ivdep
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
    const uint32_t written = (mask & kLaneBit[lane]) != 0 ? bits : 0;
    row[lane] = (row[lane] & ~written) | (values[lane] << shift & written);
  }
}

}  // namespace

void DataRegisters::Write(uint32_t* first_row, uint32_t position, const TexelFormat& format,
                          const LaneWords& values, uint32_t mask) const {
  if (packing == Packing::Dwords)
    return Merge(first_row + size_t{position} * kRegisterWords, values, 0, ~0U, mask);
  const uint32_t shift = HalfShift(packing, position);
  Merge(first_row + size_t{position / 2} * kRegisterWords, Narrowed(format, values), shift, 0xffffU << shift,
        mask);
}

LaneWords DataRegisters::Read(const uint32_t* first_row, uint32_t position, const TexelFormat& format) const {
  const uint32_t* row =
      first_row + size_t{packing == Packing::Dwords ? position : position / 2} * kRegisterWords;
  if (packing == Packing::Dwords) return EachLane([&](uint32_t lane) { return row[lane]; });
  const uint32_t shift = HalfShift(packing, position);
  return Widened(format, EachLane([&](uint32_t lane) { return row[lane] >> shift & 0xffff; }));
}

TexelTransfer::TexelTransfer(RowAccess& access, const TexelFormat& format, Swizzle swizzle,
                             DataRegisters registers)
    : access_(access),
      format_(format),
      swizzle_(swizzle),
      registers_(registers),
      result_(access.result),
      packed_(format) {
  if (access.inst.info().traits.access == Access::Store) PackData();
}

// A store runs the swizzle backwards. Channels that it does not supply become zero.
void TexelTransfer::PackData() {
  Texels texels;
  uint32_t supplied = 0;
  uint32_t position = 0;
  for (const unsigned component : SetBits(registers_.components)) {
    const uint32_t channel = swizzle_[component] - Swizzle::kRed;
    if (channel < format_.components && (supplied >> channel & 1) == 0) {
      texels[channel] = registers_.Read(access_.data, position, format_);
      supplied |= 1U << channel;
    }
    ++position;
  }
  for (const unsigned channel : SetBits(LowBits(format_.components) & ~supplied)) texels[channel] = {};
  Pack(format_, texels, packed_);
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
  if (access_.inst.info().traits.access != Access::Load) return;
  const uint32_t exec = access_.crew.exec[access_.row];
  uint32_t position = 0;
  for (const unsigned component : SetBits(registers_.components)) {
    const uint32_t select = swizzle_[component];
    LaneWords values = select >= Swizzle::kRed ? Unpack(format_, packed_, select - Swizzle::kRed)
                                               : AllLanes(select == Swizzle::kOne ? OneIn(format_) : 0);
    for (const unsigned lane : SetBits(select >= Swizzle::kRed ? exec & ~inside : 0)) values[lane] = 0;
    registers_.Write(result_, position++, format_, values, exec);
  }
}

}  // namespace halfwave::rdna2
