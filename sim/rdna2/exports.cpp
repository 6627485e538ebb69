#include <algorithm>

#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint32_t kChannels = 4;

void Export(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  Machine& machine = crew.machine;
  const Instruction& inst = machine.InstructionOf(job);
  const std::span<uint32_t> out = machine.exports.at(inst.Get(Field::Target)).As<uint32_t>();
  for (const unsigned row : SetBits(crew.live_rows)) {
    for (const unsigned lane : SetBits(crew.exec[row])) {
      const auto item = machine.WorkItem(crew.waves[crew.WaveOf(row)], crew.FirstLane(row) + lane);
      for (uint32_t channel = 0; item && channel < kChannels; ++channel) {
        if (!inst.src(channel).present()) continue;
        const uint32_t bits = crew.Row(FileLayout::Vector(inst.src(channel).reg), row)[lane];
        out[*item * kChannels + channel] =
            inst.Has(Field::Compr)
                ? std::bit_cast<uint32_t>(HalfToFloat(static_cast<uint16_t>(bits >> channel % 2 * 16)))
                : bits;
      }
    }
  }
}

// `vm` says that EXEC is the mask of the pixels that survive.
void Discard(const LaneJob& /*job*/, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned row : SetBits(crew.running_rows)) {
    for (const unsigned lane : SetBits(~crew.exec[row])) {
      const auto item = crew.machine.WorkItem(crew.waves[crew.WaveOf(row)], crew.FirstLane(row) + lane);
      if (!item) continue;
      for (auto& [target, values] : crew.machine.exports)
        std::ranges::fill(values.As<uint32_t>().subspan(*item * kChannels, kChannels), 0);
    }
  }
}

}  // namespace

void LowerExport(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const uint32_t target = inst.Get(Field::Target);
  if (target != kTargetNull) {
    const uint64_t items = lowering.machine.geometry.grid.Volume();
    lowering.machine.exports.try_emplace(target, DataType::F32, items * kChannels).first->second.shape = {
        items, kChannels};
    lowering.Emit({.run = Export});
  }
  if (inst.Has(Field::Vm)) lowering.Emit({.run = Discard});
}

}  // namespace halfwave::rdna2
