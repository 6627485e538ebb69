#include <algorithm>
#include <cstring>

#include "isa/text.h"
#include "sim/rdna2/proposals.h"
#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {
namespace {

struct ScalarRead {
  Address address;
  uint32_t dwords;  // Those past the end of a buffer read as zero.
};

ScalarRead Locate(Crew& crew, const LaneJob& job, const Instruction& inst, unsigned wave) {
  const uint64_t offset =
      (crew.file[job.in[1].at + wave] & ~3U) + static_cast<uint64_t>(int64_t{inst.offset() & ~3});
  const uint32_t dwords = Dwords(inst.info().result());
  const Reg base = inst.src(0).reg;
  if (inst.src(0).dwords == 2) return {Canonical((crew.Pair(base, wave) & ~uint64_t{3}) + offset), dwords};
  const BufferDescriptor buffer = DescriptorAt(crew, base, wave);
  const uint64_t size = uint64_t{buffer.records()} * std::max(buffer.stride(), 1U);
  const uint64_t inside = offset < size ? CeilDiv(size - offset, 4) : 0;
  return {Canonical((Bits(buffer.base()) & ~uint64_t{3}) + offset),
          static_cast<uint32_t>(std::min<uint64_t>(inside, dwords))};
}

// Whether every wave of the crew runs, and has the same address.
bool IsShared(const Crew& crew, const LaneJob& job, const Instruction& inst) {
  return crew.running == LowBits(crew.size) && crew.WordsAgree(job.in[1].at, 1) &&
         crew.AllWavesAgree(inst.src(0).reg, inst.src(0).dwords);
}

// Gives the other waves what the first has loaded.
void Share(Crew& crew, uint32_t* out, uint32_t dwords) {
  const uint32_t size = crew.size;
  for (uint32_t dword = 0; dword < dwords; ++dword, out += size) {
    const uint32_t value = out[0];
    size == kRows ? std::fill_n(out, kRows, value) : std::fill_n(out, kRows / 2, value);
  }
  const WaveTrace* first = crew.waves[0].trace;
  for (uint32_t wave = 1; wave < size && first != nullptr; ++wave)
    crew.waves[wave].trace->accesses.push_back(first->accesses.back());
}

void Load(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  Machine& machine = crew.machine;
  const Instruction& inst = machine.InstructionOf(job);
  AccessSite& site = machine.sites[job.parameter];
  const uint32_t dwords = Dwords(inst.info().result());
  const uint32_t size = crew.size;
  const bool shared = IsShared(crew, job, inst);
  for (const unsigned wave : SetBits(shared ? 1 : crew.running)) {
    const ScalarRead read = Locate(crew, job, inst, wave);
    uint32_t* out = crew.file + job.out + wave;
    uint32_t done = 0;
    if (read.dwords != 0) {
      if (site.region == nullptr || !site.region->Contains(read.address, 1))
        site.region = machine.memory.Find(read.address);
      // Compilers round a scalar load up to a power of two, so only its first dword must lie in a buffer.
      if (site.region == nullptr) {
        machine.Fault(job.instruction, crew.waves[wave],
                      fmt::format("the scalar load reads {} at {:#x}, outside every buffer: {}",
                                  Counted(4 * read.dwords, "byte"), Bits(read.address),
                                  machine.memory.Whereabouts(read.address)));
      }
      const uint8_t* from = site.region->At(read.address);
      const uint64_t left = site.region->size - (read.address - site.region->base);
      site.region->LogRead(read.address, std::min<uint64_t>(4 * read.dwords, left));
      for (const uint64_t whole = std::min<uint64_t>(read.dwords, left / 4); done < whole; ++done)
        std::memcpy(out + done * size, from + 4 * done, 4);
      if (done < read.dwords) {
        out[done * size] = 0;
        std::memcpy(out + done * size, from + 4 * done, left % 4);
        ++done;
      }
    }
    for (; done < dwords; ++done) out[done * size] = 0;
    if (WaveTrace* trace = crew.waves[wave].trace)
      trace->accesses.push_back({read.dwords != 0 ? read.address : Address{}});
  }
  if (shared) Share(crew, crew.file + job.out, dwords);
}

void ReadClock(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned wave : SetBits(crew.running)) {
    const uint64_t count = crew.waves[wave].executed;
    crew.file[job.out + wave] = static_cast<uint32_t>(count);
    crew.file[job.out + crew.size + wave] = static_cast<uint32_t>(count >> 32);
  }
}

}  // namespace

void LowerScalarMemory(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const uint32_t out = lowering.ScalarOutput(inst.dst());
  if (inst.op == Op::s_memtime || inst.op == Op::s_memrealtime) {
    lowering.Assume(kClockAssumption);
    return lowering.Emit({.run = ReadClock, .out = out});
  }
  if (inst.info().traits.access != Access::Load) return;  // Cache invalidation and prefetch change no value.
  if (!inst.src(0).IsRegister()) RefuseLine("a scalar load needs its base in registers");
  lowering.machine.sites.emplace_back();
  lowering.Emit({.run = Load,
                 .in = {LaneInput{}, lowering.ScalarInput(inst.src(1), Type::B32)},
                 .out = out,
                 .parameter = static_cast<uint32_t>(lowering.machine.sites.size() - 1)});
  if (inst.info().Has(kConvertsToLower | kConvertsToUpper)) LowerLoadConversion(lowering);
}

}  // namespace halfwave::rdna2
