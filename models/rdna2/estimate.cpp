#include "models/rdna2/estimate.h"

#include <algorithm>
#include <bitset>
#include <boost/container/static_vector.hpp>
#include <cmath>
#include <map>

#include "isa/bits.h"
#include "isa/rdna2/immediates.h"
#include "isa/rdna2/liveness.h"
#include "models/rdna2/block_weights.h"

namespace halfwave::rdna2 {
namespace {

enum class Unit : uint8_t { Scalar, Branch, Valu, Complex, Lds, Export, Vmem, Count };
using Delays = EnumArray<Counter, int>;

struct Cost {
  int result_delay = 0;
  EnumArray<Unit, int> busy;
  Delays counters;  // Zero for a counter that the instruction does not raise.
};

Cost Uses(Unit unit, int result_delay = 0) {
  Cost cost{result_delay};
  cost.busy[unit] = 1;
  return cost;
}

Cost SlowValu(int result_delay, int valu_cycles, int complex_cycles) {
  Cost cost{result_delay};
  cost.busy[Unit::Valu] = valu_cycles;
  cost.busy[Unit::Complex] = complex_cycles;
  return cost;
}

Cost Memory(Unit unit, Counter counter, int delay) {
  Cost cost = Uses(unit, delay);
  cost.counters[counter] = delay;
  return cost;
}

// A load from a constant offset is taken to hit the cache.
int ScalarMemoryDelay(const Instruction& inst) {
  if (!inst.dst().present()) return 200;
  if (!inst.src(0).present()) return 1;
  return inst.src(0).dwords == 2 || !inst.src(1).IsRegister() ? 30 : 200;
}

Cost CostOf(const Instruction& inst) {
  switch (inst.info().timing) {
    case Class::Valu:
    case Class::Convert:
    case Class::Interpolate: return Uses(Unit::Valu, 5);
    case Class::Int64:
    case Class::Mad64: return SlowValu(6, 2, 2);
    case Class::QuarterRate: return SlowValu(8, 4, 4);
    case Class::Transcendental: return SlowValu(10, 1, 4);
    case Class::Double: return SlowValu(22, 16, 16);
    case Class::DoubleTranscendental: return SlowValu(24, 16, 16);
    case Class::Salu:
    case Class::End: return Uses(Unit::Scalar, 2);
    case Class::Smem: return Memory(Unit::Scalar, Counter::Lgkm, ScalarMemoryDelay(inst));
    case Class::Lds: return Memory(inst.Has(Field::Gds) ? Unit::Export : Unit::Lds, Counter::Lgkm, 20);
    case Class::Vmem: {
      Cost cost = Memory(Unit::Vmem, inst.dst().present() ? Counter::Vm : Counter::Vs, 320);
      if (inst.format() == Format::Flat) cost.counters[Counter::Lgkm] = 20;
      return cost;
    }
    case Class::Export: return Memory(Unit::Export, Counter::Exp, 16);
    case Class::Branch:
    case Class::Jump:
    case Class::Message: return Uses(Unit::Branch);
    default: return {};
  }
}

// The cycle, counted from the start of a block, at which each thing is ready.
struct Readiness {
  using Queue = boost::container::static_vector<int, 64>;

  // Takes on what a predecessor of `cycles` cycles left outstanding.
  void Inherit(const Readiness& earlier, int cycles) {
    const auto keep_later = [cycles](int& mine, int theirs) { mine = std::max(mine, theirs - cycles); };
    for (size_t i = 0; i < registers.size(); ++i) keep_later(registers[i], earlier.registers[i]);
    for (const Unit unit : kAll<Unit>) keep_later(units[unit], earlier.units[unit]);
    for (const Counter counter : kAll<Counter>) {
      Queue& mine = counters[counter];
      const Queue& theirs = earlier.counters[counter];
      if (mine.size() < theirs.size()) mine.insert(mine.begin(), theirs.size() - mine.size(), 0);
      const size_t extra = mine.size() - theirs.size();
      for (size_t i = 0; i < theirs.size(); ++i) keep_later(mine[extra + i], theirs[i]);
    }
  }

  std::array<int, Reg::kCount> registers{};
  EnumArray<Unit, int> units;
  EnumArray<Counter, Queue> counters;  // Oldest first.
};

class BlockTimer {
 public:
  BlockTimer(const Program& program, int vector_passes, Readiness& ready)
      : program_(program), vector_passes_(vector_passes), ready_(ready) {}

  void Issue(const Instruction& inst) {
    const Cost cost = CostOf(inst);
    AwaitCounters(inst, cost);
    AwaitSources(inst);
    for (int pass = inst.info().IsVector() ? vector_passes_ : 1; pass > 0; --pass) Occupy(cost);
    for (const Counter counter : kAll<Counter>) {
      if (cost.counters[counter] != 0) ready_.counters[counter].push_back(now_ + cost.counters[counter]);
    }
    for (const RegisterUse& use : Writes(inst, program_.wave)) {
      for (int& ready : Registers(use)) ready = std::max(ready, now_ - 1 + cost.result_delay);
    }
  }

  int cycles() const { return now_; }
  int busy(Unit unit) const { return busy_[unit]; }

 private:
  std::span<int> Registers(const RegisterUse& use) { return {&ready_.registers[use.first.code], use.dwords}; }
  void Await(int cycle) { now_ = std::max(now_, cycle); }

  void AwaitCounters(const Instruction& inst, const Cost& cost) {
    WaitCounts most = WaitsOf(inst);
    // The compiler takes a wait for stores to be a wait for all loads too.
    if (inst.op == Op::s_waitcnt_vscnt) most = {{0, 0, 0, most[Counter::Vs]}};
    if (inst.info().timing == Class::End) most = {};
    for (const Counter counter : kAll<Counter>) {
      const size_t left = cost.counters[counter] != 0 ? kNoWait[counter] - 1U : most[counter];
      for (auto& queue = ready_.counters[counter]; queue.size() > left; queue.erase(queue.begin()))
        Await(queue.front());
    }
  }

  void AwaitSources(const Instruction& inst) {
    const OpInfo& info = inst.info();
    if (info.timing == Class::End) return Await(std::ranges::max(ready_.registers));
    if (info.timing == Class::Branch && !IsDiscardBranch(program_, inst)) return;
    // The lanes that a permutation leaves alone are no source to the compiler.
    const bool keeps_lanes =
        info.name.starts_with("v_permlane") || (inst.form == Form::Dpp16 && !info.Has(kTied));
    bool skip_result = keeps_lanes && inst.src(0).reg != inst.dst().reg && inst.src(1).reg != inst.dst().reg;
    for (const RegisterUse& use : Reads(inst, program_.wave)) {
      if (!skip_result || use.first != inst.dst().reg) Await(std::ranges::max(Registers(use)));
    }
  }

  void Occupy(const Cost& cost) {
    for (const Unit unit : kAll<Unit>) {
      if (cost.busy[unit] != 0) Await(ready_.units[unit]);
    }
    for (const Unit unit : kAll<Unit>) {
      if (cost.busy[unit] != 0) ready_.units[unit] = now_ + cost.busy[unit];
      busy_[unit] += cost.busy[unit];
    }
    ++now_;
  }

  const Program& program_;
  int vector_passes_;
  Readiness& ready_;
  int now_ = 0;
  EnumArray<Unit, int> busy_;
};

struct WeightedCycles {
  double latency = 0;
  EnumArray<Unit, double> busy;
};

WeightedCycles TimeBlocks(const Program& program, std::span<const WeightedBlock> blocks,
                          uint32_t workgroup_size) {
  const int vector_passes = program.wave == WaveSize::Wave64 && workgroup_size > 32 ? 2 : 1;
  WeightedCycles total;
  std::map<BlockIndex, Readiness> inherited;
  for (BlockIndex index = 0; index < blocks.size(); ++index) {
    const WeightedBlock& block = blocks[index];
    Readiness& ready = inherited[index];
    BlockTimer timer(program, vector_passes, ready);
    for (InstructionIndex i = block.first; i < block.end; ++i) timer.Issue(program.code[i]);
    total.latency += timer.cycles() * block.weight;
    for (const Unit unit : kAll<Unit>) total.busy[unit] += timer.busy(unit) * block.weight;
    for (const BlockIndex successor : block.later_successors)
      inherited[successor].Inherit(ready, timer.cycles());
    inherited.erase(index);
  }
  return total;
}

// Accesses that follow each other form one clause for each format and descriptor.
uint64_t CountClauses(const Program& program, std::span<const WeightedBlock> blocks, Class kind) {
  uint64_t clauses = 0;
  std::vector<std::pair<Format, Reg>> run;
  for (const WeightedBlock& block : blocks) {
    run.clear();
    for (InstructionIndex i = block.first; i < block.end; ++i) {
      const Instruction& inst = program.code[i];
      const Operand& base = inst.src(kind == Class::Smem ? 0 : 2);
      if (inst.info().timing != kind || (!base.present() && !inst.info().IsFlatLike())) {
        run.clear();
        continue;
      }
      const std::pair key(inst.format(), base.dwords > 2 ? base.reg : kNull);
      if (std::ranges::count(run, key) != 0) continue;
      run.push_back(key);
      ++clauses;
    }
  }
  return clauses;
}

// RADV's wave64 shuffle reads the other half's lanes through two shared VGPRs, which follow the allocation.
std::optional<unsigned> FirstSharedVgpr(const Program& program) {
  const Instruction* last_exec_write = nullptr;
  for (const Instruction& inst : program.code) {
    if (WritesExec(inst)) last_exec_write = &inst;
    if (inst.op != Op::ds_bpermute_b32 || inst.dst() != inst.src(1) || last_exec_write == nullptr) continue;
    const Operand& first_lane = last_exec_write->src(1);
    if (last_exec_write->op == Op::s_bfm_b64 && first_lane.IsConstant() &&
        ConstantBits(first_lane, Type::B32) == 32 &&
        inst.dst().reg.index() + 2 == CountRegisters(program).vgprs && inst.dst().reg.index() % 8 == 0) {
      return inst.dst().reg.index();
    }
  }
  return std::nullopt;
}

constexpr uint32_t kLdsPerSimd = 32768;
constexpr uint32_t kLdsGranule = 1024;

// Waves that fit a SIMD's registers.
uint32_t WavesByRegisters(WaveSize wave, unsigned vgprs) {
  const uint32_t scale = 2 / Halves(wave);
  return std::min(16 * scale, 512 * scale / AlignUp(std::max(vgprs, 1U), 8 * scale));
}

// The waves whose latencies the compiler takes to overlap: whole work-groups only.
uint32_t OverlappingWaves(const Program& program, unsigned vgprs, uint32_t group_waves, uint32_t lds_bytes) {
  constexpr unsigned kSharedVgprCost = 8;
  const uint32_t simds = program.stage == Stage::Compute ? 4 : 2;
  if (FirstSharedVgpr(program)) vgprs += kSharedVgprCost;
  uint32_t groups = WavesByRegisters(program.wave, vgprs) * simds / group_waves;
  if (lds_bytes != 0) groups = std::min(groups, kLdsPerSimd * simds / lds_bytes);
  if (group_waves > 1) groups = std::min(groups, 8 * simds);
  return std::max(CeilDiv(groups * group_waves, simds), 1U);
}

uint64_t Rounded(double value) { return static_cast<uint64_t>(std::llround(std::min(value, 0x1p62))); }

}  // namespace

uint32_t AttributeLdsBytes(const Program& program) {
  constexpr uint32_t kBytesPerAttribute = 3 * 16;  // A vec4 at each corner of the triangle.
  uint32_t attributes = 0;
  for (const Instruction& inst : program.code) {
    if (inst.info().timing == Class::Interpolate)
      attributes = std::max(attributes, inst.Get(Field::Attr) + 1);
  }
  return program.stage == Stage::Pixel ? attributes * kBytesPerAttribute : 0;
}

unsigned PrivateVgprs(const Program& program) {
  return FirstSharedVgpr(program).value_or(CountRegisters(program).vgprs);
}

Estimate EstimateCost(const Program& program, uint32_t workgroup_size, uint32_t lds_bytes) {
  constexpr uint32_t kNggWorkgroup = 128;
  const uint32_t lanes = Lanes(program.wave);
  if (program.stage != Stage::Compute)
    workgroup_size = program.stage == Stage::NggVertex ? kNggWorkgroup : lanes;
  workgroup_size = std::max(workgroup_size, 1U);
  const uint32_t group_waves = CeilDiv(workgroup_size, lanes);
  const uint32_t group_lds = AlignUp(lds_bytes + AttributeLdsBytes(program), kLdsGranule);
  const unsigned vgprs = PrivateVgprs(program);

  uint32_t resident = WavesByRegisters(program.wave, vgprs);
  if (group_lds >= group_waves && (program.stage == Stage::Compute || program.stage == Stage::Pixel))
    resident = std::min(resident, CeilDiv(kLdsPerSimd, group_lds / group_waves));

  const std::vector<WeightedBlock> blocks = WeighBlocks(program);
  const WeightedCycles cycles = TimeBlocks(program, blocks, workgroup_size);
  // Ties are common, so the order of these operations decides which way the result rounds.
  double overlap = OverlappingWaves(program, vgprs, group_waves, group_lds);
  for (const double busy : cycles.busy) {
    if (busy > 0) overlap = std::min(overlap, cycles.latency / busy);
  }
  const double filled = static_cast<double>(workgroup_size) / (group_waves * lanes);
  const double throughput = 1 / cycles.latency * overlap * (lanes / 64.0) * filled;

  const auto branches = std::ranges::count_if(program.code, [](const Instruction& inst) {
    return inst.info().timing == Class::Branch && inst.format() == Format::Sopp;
  });
  return {.instructions = program.size(),
          .code_bytes = program.code_bytes(),
          .branches = static_cast<uint64_t>(branches),
          .vmem_clauses = CountClauses(program, blocks, Class::Vmem),
          .smem_clauses = CountClauses(program, blocks, Class::Smem),
          .latency = Rounded(cycles.latency),
          .inverse_throughput = cycles.latency > 0 ? Rounded(1 / throughput) : 0,
          .subgroups_per_simd = uint64_t{resident} * Halves(program.wave)};
}

}  // namespace halfwave::rdna2
