#include <algorithm>

#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint32_t kChannels = 4;

std::array<uint64_t, kRowLanes> OutputsOf(const Crew& crew, uint32_t row) {
  return crew.machine.raster.OutputsOf(crew.machine.FirstItem(crew.waves[crew.WaveOf(row)]) +
                                       crew.FirstLane(row));
}

// job.out has the channels of a compressed export, as floats.
void Export(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const Instruction& inst = crew.machine.InstructionOf(job);
  uint32_t* out = crew.machine.exports->at(inst.Get(Field::Target)).As<uint32_t>().data();
  std::array<const uint32_t*, kChannels> channels{};
  for (uint32_t channel = 0; channel < kChannels; ++channel) {
    if (!inst.src(channel).present()) continue;
    channels[channel] = crew.file + (inst.Has(Field::Compr) ? job.out + channel * kRegisterWords
                                                            : FileLayout::Vector(inst.src(channel).reg));
  }
  for (const unsigned row : SetBits(crew.live_rows)) {
    const auto outputs = OutputsOf(crew, row);
    for (const unsigned lane : SetBits(crew.exec[row])) {
      if (outputs[lane] == Raster::kNowhere) continue;
#pragma GCC unroll 4
      for (uint32_t channel = 0; channel < kChannels; ++channel) {
        if (channels[channel] != nullptr)
          out[outputs[lane] * kChannels + channel] = channels[channel][row * kRowLanes + lane];
      }
    }
  }
}

// Returns the first of four temporaries.
uint32_t WidenChannels(Lowering& lowering) {
  const uint32_t first = lowering.NewTemporary();
  for (uint32_t channel = 0; channel < kChannels; ++channel) {
    const uint32_t out = channel == 0 ? first : lowering.NewTemporary();
    const Operand& source = lowering.inst().src(channel);
    if (!source.present()) continue;
    LaneInput half = Lowering::Rows(FileLayout::Vector(source.reg));
    half.shift = static_cast<uint16_t>(channel % 2 * 16);
    lowering.Emit({.run = lowering.semantics.ops[Op::v_cvt_f32_f16].kernel,
                   .in = {half},
                   .out = out,
                   .mode_set = FloatMode::kKeepDenormals});
  }
  return first;
}

// `vm` says that EXEC is the mask of the pixels that survive.
void Discard(const LaneJob& /*job*/, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned row : SetBits(crew.running_rows)) {
    if (crew.exec[row] == ~0U) continue;
    const auto outputs = OutputsOf(crew, row);
    for (auto& [target, values] : *crew.machine.exports) {
      for (const unsigned lane : SetBits(~crew.exec[row])) {
        if (outputs[lane] != Raster::kNowhere)
          std::ranges::fill(values.As<uint32_t>().subspan(outputs[lane] * kChannels, kChannels), 0);
      }
    }
  }
}

}  // namespace

void LowerExport(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const uint32_t target = inst.Get(Field::Target);
  if (target != kTargetNull) {
    const uint64_t items = lowering.machine.raster.outputs();
    lowering.machine.exports->try_emplace(target, DataType::F32, items * kChannels).first->second.shape = {
        items, kChannels};
    lowering.Emit({.run = Export, .out = inst.Has(Field::Compr) ? WidenChannels(lowering) : 0});
  }
  if (inst.Has(Field::Vm) && target <= kTargetNull) lowering.Emit({.run = Discard});
}

}  // namespace halfwave::rdna2
