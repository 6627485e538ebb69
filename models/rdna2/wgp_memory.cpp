// The ways from a work-group processor to memory.

#include "isa/bits.h"
#include "models/memory/coalescer.h"
#include "models/rdna2/wgp.h"

namespace halfwave::rdna2 {
namespace {

// Keeps one instruction within a calendar's span.
constexpr uint32_t kMostCyclesOfAHalf = 512;

// The lanes lie side by side, or all at one address.
bool IsPlain(const ShapePool& pool, const AccessShape& shape) {
  if (shape.ranges != 1) return false;
  const ByteRange range = pool.RangesOf(shape).front();
  return range.end - range.first == shape.bytes_per_lane ||
         range.end - range.first == shape.lanes * shape.bytes_per_lane;
}

}  // namespace

Wgp::Served Wgp::ServeExport(const Wave& wave, const TimedInstruction& inst, Calendar& calendar, Cycles start,
                             uint32_t halves) {
  const uint32_t cycles = inst.cycles * std::max(halves, 1U);
  activity_.busy[Unit::Export] += cycles;
  const Cycles end = calendar.Book(start, cycles, wave.pc);
  return {end, end + parameters_.export_latency};
}

Wgp::Served Wgp::ServeScalar(Wave& wave, const TimedInstruction& inst, Cycles start) {
  Served served = {CalendarOf(wave, Unit::ScalarLoad).Book(start, inst.cycles, wave.pc)};
  activity_.busy[Unit::ScalarLoad] += inst.cycles;
  const Cycles hit = served.done = served.end - Cycles{1} + parameters_.scalar_cache_latency;
  const Address address = inst.has_accesses ? wave.access++->base : Address{};
  if (address == Address{}) return served;
  const ByteRange range = {
      0, static_cast<int32_t>(4 * Dwords(chip_.code.program.code[wave.pc].info().result()))};
  ForEachLine(address, {&range, 1}, kScalarLineBytes, [&](Line line, uint32_t /*bytes*/) {
    const Cache::Lookup found = scalar_cache_.Touch(line);
    ++activity_.scalar_reads;
    if (found.hit) {
      ++activity_.scalar_hits;
    } else {
      const Line outer{static_cast<uint64_t>(line) * kScalarLineBytes / chip_.memory.line_bytes()};
      found.entry.SetReady(chip_.memory.Read(Client(wave), outer, start, 1));
    }
    served.done = std::max(served.done, found.entry.NotBefore(hit));
  });
  served.done += {inst.delay};
  return served;
}

Wgp::Served Wgp::ServeLds(Wave& wave, const TimedInstruction& inst, Calendar& calendar, Cycles start,
                          uint32_t halves) {
  const ShapePool& pool = *wave.group->record.trace->shapes;
  const bool atomic = chip_.code.program.code[wave.pc].info().traits.access == Access::Atomic;
  uint32_t cycles = 0;
  uint32_t least = 0;
  for (uint32_t half = 0; half < halves && inst.has_accesses; half += wave.access++->last ? 1U : 0U) {
    const AccessShape& shape = pool.shapes[wave.access->shape];
    // However many lanes share an address, each has its data returned.
    const uint32_t transfer = CeilDiv<uint32_t>(shape.lanes * AlignUp<uint32_t>(shape.bytes_per_lane, 4U),
                                                4 * parameters_.lds_banks);
    least += transfer;
    cycles += std::max({transfer, BankCycles(pool, shape, parameters_.lds_banks),
                        atomic ? uint32_t{shape.most_at_one_address} : 0U});
  }
  wave.conflict_cycles += {cycles - least};
  const uint32_t owner = wave.pc | (cycles > least ? kConflicted : 0);
  cycles = std::max({cycles, halves, 1U});
  activity_.busy[Unit::Lds] += cycles;
  const Cycles end = calendar.Book(start, cycles, owner);
  return {end, end + parameters_.lds_latency};
}

// The L0 checks a few tags a cycle, and its data array has banks like those of the LDS.
Wgp::Served Wgp::ServeVector(Wave& wave, const TimedInstruction& inst, Calendar& calendar, Cycles start,
                             uint32_t halves) {
  const Instruction& source = chip_.code.program.code[wave.pc];
  const Access access = source.info().traits.access;
  const ShapePool& pool = *wave.group->record.trace->shapes;
  MemorySystem& memory = chip_.memory;
  const size_t first_level = source.Has(Field::Dlc)   ? memory.first_shared_level()
                             : source.Has(Field::Glc) ? 1
                                                      : 0;
  const uint32_t rate =
      access == Access::Load ? parameters_.load_bytes_per_cycle : parameters_.store_bytes_per_cycle;
  const uint32_t result_bytes = 4 * 32 * uint32_t{std::max(source.dst().dwords, source.src(1).dwords)};
  const bool formatted = source.info().traits.element == Element::Formatted;
  Served served = {start, start + Cycles{1}};
  for (uint32_t half = 0; half < halves; ++half) {
    uint32_t lines = 0;
    uint32_t data_cycles = 0;
    Cycles done;
    do {
      const AccessShape& shape = pool.shapes[wave.access->shape];
      if (!formatted) {
        const uint32_t own_rate =
            IsPlain(pool, shape) ? rate : std::min(rate, parameters_.scattered_bytes_per_cycle);
        data_cycles += std::max(BankCycles(pool, shape, parameters_.load_bytes_per_cycle / 4),
                                CeilDiv(uint32_t{shape.lanes} * shape.bytes_per_lane, own_rate));
      }
      if (wave.access->lds) {
        done = std::max(done, served.end + parameters_.lds_latency);
        continue;
      }
      ForEachLine(
          wave.access->base, pool.RangesOf(shape), memory.line_bytes(), [&](Line line, uint32_t bytes) {
            ++lines;
            if (access == Access::Load) activity_.used_line_bytes += bytes;
            done = std::max(done,
                            access == Access::Load ? memory.Read(Client(wave), line, served.end, first_level)
                            : access == Access::Store
                                ? memory.Write(line, bytes, served.end)
                                : memory.Atomic(Client(wave), line, shape.most_at_one_address, served.end));
          });
      if (access == Access::Load) activity_.loaded_bytes += uint32_t{shape.lanes} * shape.bytes_per_lane;
    } while (!wave.access++->last);
    if (formatted) data_cycles = CeilDiv(result_bytes, rate);
    const uint32_t cycles = std::min(std::max({data_cycles, CeilDiv(lines, parameters_.tags_per_cycle),
                                               uint32_t{inst.cycles} * wave.access[-1].filter_passes}),
                                     kMostCyclesOfAHalf);
    const Cycles began = served.end;
    served.end = calendar.Book(calendar.FirstFree(began), cycles, wave.pc);
    served.done =
        std::max({served.done, served.end, done + (served.end - began) - Cycles{1} + Cycles{inst.delay}});
    activity_.busy[Unit::VectorMemory] += cycles;
    if (access != Access::Load) continue;
    ++activity_.vector_loads;
    activity_.loaded_lines += lines;
  }
  return served;
}

}  // namespace halfwave::rdna2
