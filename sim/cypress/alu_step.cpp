#include <algorithm>
#include <cstring>

#include "sim/cypress/machine.h"

namespace halfwave::cypress {
namespace {

// What the manual gives for a constant that an index moves out of its window.
constexpr uint32_t kOutsideWindow = 0x7fffffff;

class AluStep {
 public:
  AluStep(Machine& machine, const Control& clause, Block& block, uint32_t waves)
      : machine_(machine), clause_(clause), block_(block), waves_(waves) {}

  void Run(const AluCode& code) {
    SelectLanes(Predication::Always);
    LaneState& state = block_.state;
    for (const LaneJob& job : code.jobs) {
      job.run != nullptr ? job.run(job, state) : Do(code.actions[job.parameter]);
    }
  }

 private:
  static LaneSet Under(const Flow& flow, LaneSet lanes, Predication predication) {
    return predication == Predication::Always
               ? lanes
               : lanes & (predication == Predication::IfSet ? flow.predicate : ~flow.predicate);
  }

  void SelectLanes(Predication predication) {
    LaneState& state = block_.state;
    state.exec = {};
    state.running_rows = 0;
    for (const size_t wave : SetBits(waves_)) {
      const Flow& flow = block_.waves[wave].flow;
      const LaneSet lanes = Under(flow, flow.LanesFor(clause_), predication);
      state.exec[2 * wave] = static_cast<uint32_t>(lanes);
      state.exec[2 * wave + 1] = static_cast<uint32_t>(lanes >> kRowLanes);
      state.running_rows |= 3U << 2 * wave;
    }
    state.Summarise();
  }

  LaneSet MaskAt(uint32_t words, uint32_t wave) const {
    const uint32_t* rows = block_.state.file + words + size_t{2} * wave;
    return uint64_t{rows[1]} << kRowLanes | rows[0];
  }

  void Do(const Action& action) {
    if (action.kind == Action::Kind::SelectLanes) return SelectLanes(action.predication);
    if (action.kind == Action::Kind::Lds && machine_.RunLds(action, block_)) return;
    for (const unsigned index : SetBits(waves_)) {
      Wave& wave = block_.waves[index];
      const LaneSet lanes = block_.Selected(index);
      const auto first_lane = static_cast<uint32_t>(std::countr_zero(lanes));
      if (lanes == 0) continue;
      switch (action.kind) {
        case Action::Kind::SetPredicate:
          SetPredicate(action, wave.flow, Under(wave.flow, lanes, action.predication),
                       MaskAt(FileLayout::kPredicateWords, index));
          break;
        case Action::Kind::Kill: wave.flow.valid &= ~MaskAt(FileLayout::kKillWords, index); break;
        case Action::Kind::Lds: machine_.RunLds(action, block_, index); break;
        case Action::Kind::ReadSpecial:
          for (const unsigned lane : SetBits(lanes))
            block_.At(action.out, index, lane) = Read(action, index, lane);
          break;
        case Action::Kind::WriteIndexed:
          for (const unsigned lane : SetBits(lanes)) WriteIndexed(action, index, lane);
          break;
        case Action::Kind::SetIndexRegister:
          wave.flow.index_registers[action.operation->op == Op::SET_CF_IDX0 ? 0 : 1] = static_cast<uint32_t>(
              std::max(static_cast<int32_t>(block_.At(machine_.translation.address, index, first_lane)), 0));
          break;
        default:
          wave.lds_limit =
              std::min(block_.At(action.in[0], index, first_lane), machine_.kernel.reachable_lds_bytes);
      }
    }
  }

  static void SetPredicate(const Action& action, Flow& flow, LaneSet lanes, LaneSet holds) {
    if (action.operation->update_predicate) flow.predicate = (flow.predicate & ~lanes) | holds;
    if (action.operation->update_mask) flow.passing = (flow.passing & ~lanes) | holds;
  }

  int32_t IndexOf(const Operation& operation, uint32_t wave, uint32_t lane) {
    if (operation.index_mode == IndexMode::Loop) return block_.waves[wave].flow.loop_index();
    return static_cast<int32_t>(block_.At(machine_.translation.address, wave, lane));
  }

  std::optional<Lanes> Indexed(const Operation& operation, Register base, uint32_t wave, uint32_t lane) {
    const std::optional<Lanes> reg = machine_.Indexed(base.gpr, IndexOf(operation, wave, lane), base.channel);
    if (!reg)
      machine_.Note("index_out_of_range", operation.line,
                    "an index leads outside the GPRs: a read gives R0, and a write is dropped");
    return reg;
  }

  void WriteIndexed(const Action& action, uint32_t wave, uint32_t lane) {
    const std::optional<Lanes> reg = Indexed(*action.operation, action.operation->dst, wave, lane);
    if (!reg) return;
    block_.At(*reg, wave, lane) = block_.At(action.in[0], wave, lane);
    const auto is_target = [&](const Operand& source) {
      return source.is_gpr() && !source.relative && machine_.translation.layout.Of(source.reg()) == *reg;
    };
    if (action.bundle->Any([&](const Operation& later) {
          return later.line > action.operation->line && std::ranges::any_of(later.sources(), is_target);
        })) {
      machine_.Note("stale_indexed_read", action.operation->line,
                    "a later operation of this bundle reads the old value of the register that this writes; "
                    "LLVM miscompiles private arrays in this way");
    }
  }

  uint32_t ReadConstant(const Operand& source, const Flow& flow) const {
    const ConstantWindow& window = clause_.windows[source.window()];
    const uint32_t index =
        source.constant_index() + static_cast<uint32_t>(source.relative ? flow.loop_index() : 0);
    const uint32_t moved = window.mode == ConstantWindow::Mode::FromLoopIndex
                               ? static_cast<uint32_t>(flow.loop_index()) / kLineConstants
                               : 0;
    const uint32_t buffer = window.buffer + flow.Index(window.index_mode);
    if (index >= window.size() || buffer > 15) return kOutsideWindow;
    return machine_.Constant(buffer, (window.line + moved) * kLineConstants + index, source.channel);
  }

  // Each wavefront of pixels covers one triangle.
  uint32_t ReadParameter(const Action& action, const Wave& wave) const {
    const uint64_t triangle =
        machine_.groups[wave.group].number * machine_.kernel.footprint.group_waves + wave.index_in_group;
    const uint64_t first =
        ((triangle * kParameters + action.source->parameter()) * kChannels + action.channel) * 3;
    const float origin = machine_.launch.Synthesised("parameters", first);
    return std::bit_cast<uint32_t>(
        action.vertex == 0 ? origin
                           : machine_.launch.Synthesised("parameters", first + action.vertex) - origin);
  }

  // The literal holds an offset, a stride and whether to count the waves before.
  uint32_t ReadLdsDirectly(uint32_t literal, const Wave& wave, uint32_t lane) const {
    const uint32_t item = lane + BitField(literal, 22, 1) * wave.index_in_group * kWaveLanes;
    const uint32_t address = 4 * (BitField(literal, 0, 13) + BitField(literal, 13, 7) * item);
    uint32_t value = 0;
    if (address + 4 <= wave.lds_limit) std::memcpy(&value, &machine_.groups[wave.group].lds[address], 4);
    return value;
  }

  // Values never depend on the chip, so every wave sees itself on the first SIMD.
  uint32_t Read(const Action& action, uint32_t index, uint32_t lane) {
    const Operand& source = *action.source;
    const Wave& wave = block_.waves[index];
    if (source.is_gpr()) {
      const Lanes first = machine_.translation.layout.Of({0, source.channel});
      return block_.At(Indexed(*action.operation, source.reg(), index, lane).value_or(first), index, lane);
    }
    if (source.is_constant()) return ReadConstant(source, wave.flow);
    if (source.is_parameter()) return ReadParameter(action, wave);
    if (source.is_lds_direct()) return ReadLdsDirectly(source.literal, wave, lane);
    switch (source.select) {
      case Select::MaskLow: return static_cast<uint32_t>(wave.flow.active);
      case Select::MaskHigh: return static_cast<uint32_t>(wave.flow.active >> kRowLanes);
      case Select::HardwareWave:
      case Select::WaveInGroup: return wave.index_in_group;
      case Select::WavesInGroup: return machine_.groups[wave.group].waves;
      case Select::LoopIndex: return static_cast<uint32_t>(wave.flow.loop_index());
      default: return 0;
    }
  }

  Machine& machine_;
  const Control& clause_;
  Block& block_;
  uint32_t waves_;
};

}  // namespace

void Machine::RunAluStep(uint32_t step, Block& block, uint32_t waves) {
  const AluCode& code = translation.code[step];
  AluStep alu(*this, *kernel.steps[step].control, block, waves);
  if (code.host_flushes) return alu.Run(code);
  const HostFlush exact(false);
  alu.Run(code);
}

}  // namespace halfwave::cypress
