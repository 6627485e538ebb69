#include "sim/rdna2/global_share.h"

#include <cstring>

namespace halfwave::rdna2 {
namespace {

using enum Op;

uint32_t FirstActive(Crew& crew, uint32_t wave, Reg reg) {
  const uint64_t exec = crew.Mask(kExec, wave);
  return exec == 0 ? 0 : crew.Lane(FileLayout::Vector(reg), wave, *SetBits(exec));
}

void Enqueue(GlobalShare::Resource& resource, Wave& wave) {
  wave.state = Wave::State::Queued;
  resource.queue.push_back(&wave);
}

void ReleaseFirst(GlobalShare::Resource& resource) {
  resource.queue.front()->state = Wave::State::Ready;
  resource.queue.pop_front();
}

// The data is the number of waves less one, and serves for the next round.
void Arrive(GlobalShare::Resource& barrier, Wave& wave, uint32_t data) {
  if (barrier.counter != 0) {
    --barrier.counter;
    return Enqueue(barrier, wave);
  }
  barrier.counter = data;
  while (!barrier.queue.empty()) ReleaseFirst(barrier);
}

void Synchronise(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const Instruction& inst = crew.machine.InstructionOf(job);
  auto& resources = crew.machine.global_share->resources;
  for (const unsigned wave : SetBits(crew.running)) {
    auto& resource = resources[((crew.Scalar(kM0, wave) >> 16) + inst.Get(Field::Offset)) % resources.size()];
    const uint32_t data = inst.src(0).present() ? FirstActive(crew, wave, inst.src(0).reg) : 0;
    switch (inst.op) {
      case ds_gws_init: resource.counter = data; continue;
      case ds_gws_barrier: Arrive(resource, crew.waves[wave], data); continue;
      case ds_gws_sema_p: Enqueue(resource, crew.waves[wave]); break;
      case ds_gws_sema_v: ++resource.counter; break;
      case ds_gws_sema_br: resource.counter += data; break;
      default:
        if (!resource.queue.empty()) resource.counter = static_cast<uint32_t>(resource.queue.size());
    }
    for (; resource.counter != 0 && !resource.queue.empty(); --resource.counter) ReleaseFirst(resource);
  }
}

// The offset holds the counter's address in its low byte, and above it the bits for release and for swap.
constexpr uint32_t kReleases = 1 << 8;
constexpr uint32_t kDone = 1 << 9;
constexpr uint32_t kSwaps = 1 << 12;

void AddToCounter(GlobalShare& share, Crew& crew, uint32_t wave, const LaneJob& job) {
  const Instruction& inst = crew.machine.InstructionOf(job);
  const uint32_t control = inst.Get(Field::Offset);
  uint8_t* counter = &share.bytes[((crew.Scalar(kM0, wave) >> 16) + (control & 0xff)) & 0xfffc];
  uint32_t old = 0;
  std::memcpy(&old, counter, sizeof(old));
  const uint32_t count = FirstActive(crew, wave, inst.src(0).reg) + ((control & kSwaps) != 0 ? 0 : old);
  std::memcpy(counter, &count, sizeof(count));
  for (const unsigned lane : SetBits(crew.Mask(kExec, wave))) crew.Lane(job.out, wave, lane) = old;
}

void ServeInOrder(GlobalShare& share, GlobalShare::Order& order) {
  for (auto found = order.queue.find(order.next); found != order.queue.end();
       found = order.queue.find(order.next)) {
    const auto [crew, index] = order.queue.extract(found).mapped();
    Wave& wave = crew->waves[index];
    const LaneJob& job = *share.counting.at(&wave);
    AddToCounter(share, *crew, index, job);
    wave.state = Wave::State::Ready;
    const uint32_t control = crew->machine.InstructionOf(job).Get(Field::Offset);
    if ((control & kReleases) == 0) return;
    ++share.releases[order.next];
    if ((control & kDone) != 0) share.releases.erase(order.next);
    const bool last = wave.index + 1 == wave.group->waves.size();
    order.next = last ? GlobalShare::Turn{wave.group->number + 1, 0}
                      : GlobalShare::Turn{wave.group->number, wave.index + 1};
  }
}

void CountInOrder(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  GlobalShare& share = *crew.machine.global_share;
  for (const unsigned index : SetBits(crew.running)) {
    Wave& wave = crew.waves[index];
    const GlobalShare::Turn turn = {wave.group->number, wave.index};
    const uint32_t round = share.releases[turn];
    if (round == share.orders.size()) share.orders.emplace_back();
    wave.state = Wave::State::Queued;
    share.counting[&wave] = &job;
    share.orders[round].queue[turn] = {&crew, index};
    ServeInOrder(share, share.orders[round]);
  }
}

}  // namespace

void LowerGlobalSync(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const bool counts = inst.op == ds_ordered_count;
  if (counts && inst.Get(Field::Offset) >> 14 != 0)
    RefuseLine(
        "ds_ordered_count cannot be run on several counters at once: the manual does not describe that");
  lowering.Assume("a wave's wait for a GDS barrier, semaphore or ordered count is not timed");
  lowering.Emit({.run = counts ? CountInOrder : Synchronise, .out = FileLayout::Vector(inst.dst().reg)});
  lowering.exit.kind = Exit::Kind::Yield;
}

}  // namespace halfwave::rdna2
