#include <algorithm>

#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint32_t kChannels = 4;

std::array<uint64_t, kRowLanes> OutputsOf(const Crew& crew, uint32_t row) {
  return crew.machine.raster.OutputsOf(crew.machine.FirstItem(crew.waves[crew.WaveOf(row)]) +
                                       crew.FirstLane(row));
}

void Export(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const Instruction& inst = crew.machine.InstructionOf(job);
  const std::span<uint32_t> out = crew.machine.exports->at(inst.Get(Field::Target)).As<uint32_t>();
  const bool compressed = inst.Has(Field::Compr);
  for (const unsigned row : SetBits(crew.live_rows)) {
    const auto outputs = OutputsOf(crew, row);
    for (uint32_t channel = 0; channel < kChannels; ++channel) {
      if (!inst.src(channel).present()) continue;
      const uint32_t* values = crew.Row(FileLayout::Vector(inst.src(channel).reg), row);
      for (const unsigned lane : SetBits(crew.exec[row])) {
        if (outputs[lane] == Raster::kNowhere) continue;
        const auto half = static_cast<uint16_t>(values[lane] >> channel % 2 * 16);
        out[outputs[lane] * kChannels + channel] =
            compressed ? std::bit_cast<uint32_t>(HalfToFloat(half)) : values[lane];
      }
    }
  }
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
    lowering.Emit({.run = Export});
  }
  if (inst.Has(Field::Vm) && target <= kTargetNull) lowering.Emit({.run = Discard});
}

}  // namespace halfwave::rdna2
