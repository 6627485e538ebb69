#include "sim/rdna2/row_access.h"

#include <cstring>

#include "isa/text.h"

namespace halfwave::rdna2 {
namespace {

uint64_t LaneValue(const uint32_t* row, unsigned lane, uint32_t bytes) {
  return bytes == 4 ? row[lane] : uint64_t{row[kRegisterWords + lane]} << 32 | row[lane];
}

void WithNarrowType(uint32_t bytes, auto use) { bytes == 1 ? use(uint8_t{}) : use(uint16_t{}); }

uint32_t LaneBytes(const Instruction& inst) {
  const OpInfo& info = inst.info();
  switch (info.traits.element) {
    case Element::U8:
    case Element::I8: return 1;
    case Element::U16:
    case Element::I16: return 2;
    default: break;
  }
  if (info.result() == Type::None) return 4 * Dwords(info.source(1));
  return 4 * Dwords(info.result()) / (info.Has(kTwoAddresses) ? 2 : 1);
}

}  // namespace

LaneJob AccessJob(Lowering& lowering, LaneKernel kernel) {
  const Instruction& inst = lowering.inst();
  const OpInfo& info = inst.info();
  const uint32_t bytes = LaneBytes(inst);
  LaneInput data = lowering.VectorInput(inst.src(1), Type::B32);
  LaneInput other = inst.src(2).IsVgpr() ? lowering.VectorInput(inst.src(2), Type::B32) : data;
  if (info.traits.atomic == AtomicOp::CompareSwap || info.traits.atomic == AtomicOp::CompareSwapFloat) {
    // LDS has the value to compare first; the others have it after the new value.
    info.format == Format::Ds ? std::swap(data, other)
                              : static_cast<void>(other.at += bytes / 4 * kRegisterWords);
  }
  const LaneInput address = lowering.VectorInput(inst.src(0), Type::B32);
  const uint32_t out = inst.dst().present() ? FileLayout::Vector(inst.dst().reg) : lowering.NewTemporary();
  lowering.machine.sites.emplace_back();
  return {.run = kernel,
          .in = {address, data, other},
          .out = out,
          .mask_out = bytes,
          .parameter = static_cast<uint32_t>(lowering.machine.sites.size() - 1)};
}

RowAccess::RowAccess(const LaneJob& job, Crew& owner, uint32_t row_index)
    : crew(owner),
      inst(crew.machine.InstructionOf(job)),
      instruction(job.instruction),
      row(row_index),
      wave_index(crew.WaveOf(row)),
      wave(crew.waves[wave_index]),
      bytes(job.mask_out),
      result(crew.Row(job.out, row)),
      data(crew.Row(job.in[1], row)),
      job_(job),
      traits_(inst.info().traits),
      site_(crew.machine.sites[job.parameter]),
      second_data_(crew.Row(job.in[2], row)) {}

void RowAccess::Restrict(uint32_t first, uint32_t count) {
  bytes = 4 * count;
  result = crew.Row(job_.out + first * kRegisterWords, row);
  if (traits_.access != Access::Load) data = crew.Row(job_.in[1], row) + first * kRegisterWords;
}

void RowAccess::MoveToSecond() {
  result += bytes / 4 * kRegisterWords;
  data = second_data_;
}

void RowAccess::LoadNarrow(const uint8_t* memory, const RowOffsets& offsets, uint32_t mask) const {
  const bool is_signed = traits_.element == Element::I8 || traits_.element == Element::I16;
  const uint32_t sign = is_signed ? 1U << (8 * bytes - 1) : 0;
  const uint32_t shift = inst.info().Has(kHighHalf) ? 16 : 0;
  const uint32_t written = inst.info().Has(kLowHalf | kHighHalf) ? 0xffffU << shift : ~0U;
  const auto merged = [&](uint32_t old, uint32_t value) {
    return (old & ~written) | (((value ^ sign) - sign) << shift & written);
  };
  uint32_t* out = result;
  WithNarrowType(bytes, [&]<class Element>(Element /*type*/) {
    std::array<Element, kRowLanes> values;
    if (AreSideBySide(offsets.at, mask, sizeof(Element))) {
      std::memcpy(values.data(), memory + offsets.at[0], sizeof(values));
      for (uint32_t lane = 0; lane < kRowLanes; ++lane) out[lane] = merged(out[lane], values[lane]);
      return;
    }
    for (const unsigned lane : SetBits(mask)) {
      std::memcpy(values.data(), memory + offsets.at[lane], sizeof(Element));
      out[lane] = merged(out[lane], values[0]);
    }
  });
}

void RowAccess::StoreNarrow(uint8_t* memory, const RowOffsets& offsets, uint32_t mask) const {
  const uint32_t shift = inst.info().Has(kHighHalf) ? 16 : 0;
  WithNarrowType(bytes, [&]<class Element>(Element /*type*/) {
    std::array<Element, kRowLanes> values;
    for (uint32_t lane = 0; lane < kRowLanes; ++lane)
      values[lane] = static_cast<Element>(data[lane] >> shift);
    if (AreSideBySide(offsets.at, mask, sizeof(Element))) {
      std::memcpy(memory + offsets.at[0], values.data(), sizeof(values));
      return;
    }
    for (const unsigned lane : SetBits(mask))
      std::memcpy(memory + offsets.at[lane], &values[lane], sizeof(Element));
  });
}

AtomicUpdate RowAccess::UpdateOf(uint8_t* memory, const RowOffsets& offsets, unsigned lane) const {
  return {memory + offsets.at[lane],
          LaneValue(data, lane, bytes),
          LaneValue(second_data_, lane, bytes),
          crew.mode,
          traits_.atomic,
          static_cast<uint8_t>(bytes)};
}

void RowAccess::Atomic(uint8_t* memory, const RowOffsets& offsets, uint32_t mask) const {
  for (const unsigned lane : SetBits(mask)) {
    const uint64_t old = UpdateOf(memory, offsets, lane).Apply();
    result[lane] = static_cast<uint32_t>(old);
    if (bytes == 8) result[kRegisterWords + lane] = static_cast<uint32_t>(old >> 32);
  }
}

void RowAccess::PerformShared(const Region& region, Address window, const RowOffsets& offsets,
                              uint32_t mask) const {
  if (traits_.access != Access::Atomic) {
    const Touch touch = traits_.access == Access::Load ? Touch::Read : Touch::Write;
    if (region.Logs(touch)) region.log->AddLanes(touch, window - region.base, offsets.at, mask, bytes);
    return Perform(region.At(window), offsets, mask);
  }
  constexpr size_t kMostUpdates = 1 << 20;
  std::vector<AtomicUpdate>& updates = crew.machine.updates_put_off.value();
  if (inst.dst().present() || updates.size() > kMostUpdates) throw NeedsOneThread();
  region.log->NoteUpdate();
  for (const unsigned lane : SetBits(mask)) updates.push_back(UpdateOf(region.At(window), offsets, lane));
}

void RowAccess::Perform(uint8_t* memory, const RowOffsets& offsets, uint32_t mask) const {
  if (traits_.access == Access::Load) {
    return bytes >= 4 ? crew.machine.transfer.load(result, memory, offsets, mask, bytes / 4)
                      : LoadNarrow(memory, offsets, mask);
  }
  if (traits_.access == Access::Atomic) return Atomic(memory, offsets, mask);
  if (bytes >= 4) return crew.machine.transfer.store(data, memory, offsets, mask, bytes / 4);
  StoreNarrow(memory, offsets, mask);
}

void RowAccess::Miss(uint32_t mask) const {
  if (mask == 0 || traits_.access == Access::Store) return;
  const uint32_t kept = inst.info().Has(kHighHalf) ? 0xffff : inst.info().Has(kLowHalf) ? 0xffff0000 : 0;
  for (const unsigned lane : SetBits(mask)) {
    for (uint32_t dword = 0; dword < CeilDiv(bytes, 4); ++dword)
      result[dword * kRegisterWords + lane] &= kept;
  }
}

void RowAccess::FaultAt(Address address, uint32_t lane) const {
  const Region* region = crew.machine.memory.Find(address);
  const std::string where = region != nullptr && region->Contains(address, bytes)
                                ? fmt::format("in '{}', which is read-only", region->name)
                                : "outside every buffer: " + crew.machine.memory.Whereabouts(address);
  crew.machine.Fault(instruction, wave,
                     fmt::format("lane {} {} {} at {:#x}, {}", crew.FirstLane(row) + lane,
                                 traits_.access == Access::Load ? "reads" : "writes", Counted(bytes, "byte"),
                                 Bits(address), where));
}

void RowAccess::Global(const uint32_t* low, const uint32_t* high, uint64_t bias, uint32_t mask) {
  const bool writes = traits_.access != Access::Load;
  // Each round serves the lanes that are in the same buffer as the first one left: nearly always all.
  while (mask != 0) {
    const unsigned lead = *SetBits(mask);
    const uint64_t pointer = (high != nullptr ? uint64_t{high[lead]} << 32 : 0) + low[lead] + bias;
    const Address address = Canonical(pointer);
    if (site_.region == nullptr || !site_.region->Contains(address, bytes))
      site_.region = crew.machine.memory.Find(address);
    Region* region = site_.region;
    if (region == nullptr || !region->Contains(address, bytes) ||
        (writes && region->role == Region::Role::ReadOnly))
      FaultAt(address, lead);
    const uint64_t into = std::min<uint64_t>(address - region->base, kLargestWindow / 2);
    const Address window = address + (0 - into);
    const auto last = static_cast<uint32_t>(
        std::min<uint64_t>(region->size - (window - region->base), kLargestWindow - 1) - bytes);
    RowOffsets offsets;
    const uint32_t served =
        mask & crew.machine.transfer.locate(low, high, bias - (pointer - into), last, offsets);
    if (wave.trace != nullptr) {
      // Waves take turns in one scratch region here, but on the chip each has its own.
      const uint64_t turn =
          region->role != Region::Role::Scratch ? 0 : wave.group->number % 4096 * region->size;
      crew.machine.recorder.Add(*wave.trace, site_.recent, window + turn, offsets, served, bytes);
    }
    if (writes) region->written = true;
    region->log != nullptr ? PerformShared(*region, window, offsets, served)
                           : Perform(region->At(window), offsets, served);
    mask &= ~served;
  }
}

void RowAccess::Local(std::span<uint8_t> space, const uint32_t* addresses, uint32_t offset, uint32_t mask) {
  const auto miss = [&](uint32_t lanes) {
    if (lanes == 0) return;
    const unsigned lane = *SetBits(lanes);
    crew.machine.NoteOutsideLds(instruction, wave, crew.FirstLane(row) + lane, addresses[lane] + offset,
                                space.size());
    Miss(lanes);
  };
  if (space.size() < bytes) return miss(mask);
  const auto last = static_cast<uint32_t>(space.size() - bytes);
  RowOffsets offsets;
  uint32_t inside = mask & crew.machine.transfer.locate(addresses, nullptr, offset, last, offsets);
  for (const unsigned lane : SetBits(mask & ~inside)) inside |= (offsets.at[lane] <= last ? 1U : 0U) << lane;
  miss(mask & ~inside);
  if (inside == 0) return;
  if (wave.trace != nullptr) {
    crew.machine.recorder.Add(*wave.trace, site_.recent, Address{}, offsets, inside, bytes);
    wave.trace->accesses.back().lds = true;
  }
  Perform(space.data(), offsets, inside);
}

}  // namespace halfwave::rdna2
