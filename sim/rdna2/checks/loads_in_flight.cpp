#include "sim/rdna2/checks/loads_in_flight.h"

#include <algorithm>
#include <ranges>

namespace halfwave::rdna2 {

void LoadsInFlight::Enqueue(Queue queue, const Instruction& inst, InstructionIndex index, uint64_t lanes) {
  ++issued_[queue];
  // A full counter holds the wave back until the oldest access is done.
  std::erase_if(loads_, [&](const Load& load) {
    return queue == Queue::Scalar ? load.index == index : Later(load) >= kNoWait[CounterOf(load.queue)];
  });
  // The wave size only matters to lane masks, which no load writes.
  for (const RegisterUse& result : Writes(inst, WaveSize::Wave32))
    loads_.push_back({index, queue, issued_[queue], result, lanes});
}

void LoadsInFlight::Issue(const Instruction& inst, InstructionIndex index, uint64_t lanes) {
  const OpInfo& info = inst.info();
  if (info.timing == Class::Smem) Enqueue(Queue::Scalar, inst, index, lanes);
  if (info.timing == Class::Lds || info.format == Format::Flat)
    Enqueue(inst.Has(Field::Gds) ? Queue::Gds : Queue::Lds, inst, index, lanes);
  if (info.timing == Class::Vmem && (inst.dst().present() || inst.Has(Field::Lds)))
    Enqueue(Queue::Vector, inst, index, lanes);
}

void LoadsInFlight::Wait(const WaitCounts& counts) {
  std::erase_if(loads_, [&](const Load& load) { return Later(load) >= counts[CounterOf(load.queue)]; });
}

std::optional<LoadsInFlight::Missing> LoadsInFlight::Needs(const RegisterUse& read, uint64_t lanes) const {
  for (const Load& load : std::views::reverse(loads_)) {
    const Reg first = std::max(read.first, load.result.first);
    if (first >= read.first + read.dwords || first >= load.result.first + load.result.dwords) continue;
    if ((read.bytes & load.result.bytes) == 0 || (first.IsVgpr() && (lanes & load.lanes) == 0)) continue;
    return Missing{load.index, first, CounterOf(load.queue), static_cast<uint32_t>(Later(load))};
  }
  return std::nullopt;
}

}  // namespace halfwave::rdna2
