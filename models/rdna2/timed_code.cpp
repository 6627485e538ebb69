#include "models/rdna2/timed_code.h"

#include <algorithm>

#include "isa/bits.h"
#include "isa/rdna2/effects.h"
#include "isa/rdna2/features.h"

namespace halfwave::rdna2 {
namespace {

using Kind = TimedInstruction::Kind;

constexpr size_t kScorelines = 256 + 3 * 132;

enum class Reader : uint8_t { Vector, Scalar, Branch };

Scoreline LineOf(Reg reg, Reader reader) {
  if (reg.IsVgpr()) return static_cast<Scoreline>(reg.index());
  return static_cast<Scoreline>(256 + 132 * static_cast<unsigned>(reader) + (reg == kScc ? 128 : reg.code));
}

bool IsCondition(Reg reg) {
  return reg == kScc || reg == kVcc || reg == kVcc + 1 || reg == kExec || reg == kExec + 1;
}

// Of the VGPR banks, each gives one read a cycle.
uint32_t BankConflicts(const RegisterUses& reads) {
  std::array<uint64_t, 4> banks{};
  for (const RegisterUse& use : reads) {
    for (unsigned i = 0; use.first.IsVgpr() && i < use.dwords; ++i)
      banks[(use.first.index() + i) % 4] |= uint64_t{1} << (use.first.index() + i) / 4;
  }
  return static_cast<uint32_t>(
      std::max(std::popcount(std::ranges::max(banks, {}, [](uint64_t bank) { return std::popcount(bank); })),
               1) -
      1);
}

// Cycles of the address path for 32 lanes, before any cost of lines or banks.
uint32_t AddressCycles(const Instruction& inst, const Parameters& parameters) {
  const OpInfo& info = inst.info();
  if (info.Has(kSampled)) return CeilDiv(32U, parameters.filter_lanes_per_cycle);
  return info.traits.element == Element::Formatted || info.format == Format::Mimg
             ? CeilDiv(32U, parameters.format_lanes_per_cycle)
             : 1;
}

void Classify(const Instruction& inst, WaveSize wave, const Parameters& parameters, TimedInstruction& timed) {
  const OpInfo& info = inst.info();
  const uint32_t immediate = inst.Get(Field::Simm16);
  const auto raises = [&](Kind kind, Counter counter, StallCause cause, uint32_t cycles) {
    timed.kind = kind;
    timed.counter = counter;
    timed.awaited_as = cause;
    timed.cycles = static_cast<uint8_t>(cycles);
    timed.has_accesses = info.traits.access != Access::None;
  };
  switch (info.timing) {
    case Class::Smem: {
      const uint32_t dwords = Dwords(info.result());
      const bool converts = info.Has(kConvertsToLower | kConvertsToUpper);
      if (converts) timed.delay = static_cast<uint16_t>(parameters.loadcvt_latency);
      return raises(Kind::ScalarLoad, Counter::Lgkm, StallCause::ScalarLoad,
                    std::max(CeilDiv(4 * dwords, parameters.scalar_bytes_per_cycle),
                             converts ? CeilDiv(dwords, parameters.loadcvt_floats_per_cycle) : 1U));
    }
    case Class::Lds: return raises(Kind::Lds, Counter::Lgkm, StallCause::Lds, 1);
    case Class::Export:
      return raises(Kind::Export, Counter::Exp, StallCause::Export,
                    parameters.export_cycles * (inst.Has(Field::Compr) ? 1 : 2));
    case Class::Vmem: {
      const bool returns = inst.dst().present() || inst.Has(Field::Lds);
      if (info.Has(kSampled)) timed.delay = static_cast<uint16_t>(parameters.texture_latency.count);
      if (info.traits.access == Access::None) return;
      return raises(Kind::VectorMemory, returns ? Counter::Vm : Counter::Vs,
                    returns ? StallCause::VectorLoad : StallCause::VectorStore,
                    AddressCycles(inst, parameters));
    }
    case Class::Branch:
    case Class::Jump: timed.kind = Kind::Branch; return;
    case Class::Barrier: timed.kind = Kind::Barrier; return;
    case Class::Wait:
    case Class::End:
      timed.kind = info.timing == Class::End ? Kind::End : Kind::Wait;
      timed.waits = WaitsOf(inst);
      return;
    case Class::Message: return;
    case Class::Salu:
      timed.kind = inst.op == Op::s_clause       ? Kind::Clause
                   : info.format == Format::Sopp ? Kind::Pause
                                                 : Kind::Salu;
      timed.cycles = static_cast<uint8_t>(inst.op == Op::s_clause ? (immediate & 63) + 1 : 1);
      timed.delay = static_cast<uint16_t>(inst.op == Op::s_nop     ? immediate & 15
                                          : inst.op == Op::s_sleep ? 64 * (immediate & 127)
                                                                   : 0);
      return;
    default:
      timed.kind = Kind::Valu;
      timed.cycles = static_cast<uint8_t>(parameters.valu[info.timing].cycles);
      timed.complex_cycles = static_cast<uint8_t>(parameters.valu[info.timing].complex_cycles);
      // A half that is off is skipped, unless there is a scalar result.
      if (wave == WaveSize::Wave64)
        timed.second_pass = inst.sdst().present() || info.Has(kScalarResult | kWritesExec) ? 0b1111 : 0b1000;
  }
}

uint32_t ValuLatency(const Instruction& inst, const Parameters& parameters) {
  const FeatureSet features = FeaturesOf(inst);
  return parameters.valu[inst.info().timing].latency +
         (features[Feature::ConvertOnRead] ? parameters.convert_on_read_latency : 0) +
         (features[Feature::HalfRegisters] ? parameters.half_register_latency : 0);
}

// What a load returns is waited for with a counter, so only ALU results go on the scoreboard.
std::vector<ScorelineWrite> WritesOf(const Instruction& inst, WaveSize wave, const Parameters& parameters) {
  const OpInfo& info = inst.info();
  std::vector<ScorelineWrite> writes;
  if (!info.IsValu() && info.timing != Class::Salu && info.timing != Class::Jump) return writes;
  const uint32_t own = info.IsValu() ? ValuLatency(inst, parameters) : parameters.scalar_latency;
  // The scalar unit needs the masks of both halves.
  const uint32_t scalar = info.IsValu() ? own - std::min(own, parameters.valu[Class::Valu].latency) +
                                              parameters.to_scalar_latency + Halves(wave) - 1
                                        : own;
  for (const RegisterUse& use : Writes(inst, wave)) {
    for (Reg reg = use.first; reg < use.first + use.dwords; reg = reg + 1) {
      const auto add = [&](Reader reader, uint32_t latency) {
        writes.push_back({LineOf(reg, reader), static_cast<uint16_t>(latency)});
      };
      add(Reader::Vector, own);
      if (!reg.IsVgpr()) add(Reader::Scalar, scalar);
      if (IsCondition(reg)) add(Reader::Branch, std::max(scalar, parameters.condition_latency));
    }
  }
  return writes;
}

std::vector<Scoreline> ReadsOf(const Instruction& inst, WaveSize wave, bool reads_mask) {
  const OpInfo& info = inst.info();
  RegisterUses uses = Reads(inst, wave);
  std::vector<Scoreline> reads;
  if (reads_mask) uses.push_back({kExec});
  for (const RegisterUse& use : uses) {
    for (Reg reg = use.first; reg < use.first + use.dwords; reg = reg + 1) {
      const bool decides = info.timing == Class::Branch && IsCondition(reg);
      const Scoreline line = LineOf(reg, decides           ? Reader::Branch
                                         : info.IsVector() ? Reader::Vector
                                                           : Reader::Scalar);
      if (std::ranges::count(reads, line) == 0) reads.push_back(line);
    }
  }
  return reads;
}

}  // namespace

TimedCode::TimedCode(const Program& kernel, const Parameters& parameters)
    : program(kernel), instructions(kernel.size()) {
  std::vector<bool> is_target(program.size());
  for (const Instruction& inst : program.code) {
    if (inst.target != kNoInstruction) is_target[inst.target] = true;
  }
  // Lines that nothing reads need no write, and those that nothing writes no read.
  std::array<bool, kScorelines> read{};
  std::array<bool, kScorelines> written{};
  std::vector<std::vector<Scoreline>> all_reads(program.size());
  std::vector<std::vector<ScorelineWrite>> all_writes(program.size());
  bool mask_is_new = false;
  for (InstructionIndex i = 0; i < program.size(); ++i) {
    const Instruction& inst = program.code[i];
    mask_is_new |= is_target[i];
    all_reads[i] = ReadsOf(inst, program.wave, inst.info().IsVector() && std::exchange(mask_is_new, false));
    all_writes[i] = WritesOf(inst, program.wave, parameters);
    mask_is_new |= WritesExec(inst);
    for (const Scoreline line : all_reads[i]) read[line] = true;
    for (const ScorelineWrite& write : all_writes[i]) written[write.line] = true;
  }
  std::array<Scoreline, kScorelines> numbers{};
  const auto renumber = [&](Scoreline& line) {
    if (numbers[line] == 0) numbers[line] = scorelines++;
    line = numbers[line];
  };
  for (InstructionIndex i = 0; i < program.size(); ++i) {
    TimedInstruction& timed = instructions[i];
    Classify(program.code[i], program.wave, parameters, timed);
    if (timed.kind == Kind::Valu && parameters.bank_conflict_cycles != 0) {
      timed.bank_cycles = static_cast<uint8_t>(parameters.bank_conflict_cycles *
                                               BankConflicts(Reads(program.code[i], program.wave)));
    }
    timed.starts_line =
        i == 0 || is_target[i] ||
        program.offsets[i] / kInstructionLineBytes != program.offsets[i - 1] / kInstructionLineBytes;
    std::erase_if(all_reads[i], [&](Scoreline line) { return !written[line]; });
    std::erase_if(all_writes[i], [&](const ScorelineWrite& write) { return !read[write.line]; });
    for (Scoreline& line : all_reads[i]) renumber(line);
    for (ScorelineWrite& write : all_writes[i]) renumber(write.line);
    timed.first_read = static_cast<uint32_t>(reads.size());
    timed.first_write = static_cast<uint32_t>(writes.size());
    for (size_t n = 0; n < all_reads[i].size(); ++n)
      (n < timed.reads.size() ? timed.reads[n] : reads.emplace_back()) = all_reads[i][n];
    for (size_t n = 0; n < all_writes[i].size(); ++n)
      (n == 0 ? timed.write : writes.emplace_back()) = all_writes[i][n];
    timed.more_reads = static_cast<uint8_t>(reads.size() - timed.first_read);
    timed.more_writes = static_cast<uint8_t>(writes.size() - timed.first_write);
    timed.follows_on = timed.kind == Kind::Valu && timed.cycles == 1 &&
                       timed.complex_cycles + timed.bank_cycles + timed.more_reads + timed.more_writes == 0;
  }
}

}  // namespace halfwave::rdna2
