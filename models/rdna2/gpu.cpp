#include "models/rdna2/gpu.h"

#include <algorithm>

#include "isa/error.h"

namespace halfwave::rdna2 {
namespace {

// A time shares 64 bits with an instruction's position.
constexpr Cycles kLongestLaunch{uint64_t{1} << 39};

MemoryShape ShapeOf(const Parameters& parameters, const Slice& slice) {
  return {.levels = {{"l0", "L0", 1, true},
                     {"l1", "L1", 2 * parameters.wgps_per_array},
                     {"l2", "L2"},
                     {"infinity_cache", "Infinity Cache"}},
          .clients = slice.shares_chip ? 2 * slice.wgps : 2 * std::max(slice.wgps, parameters.wgps_per_array),
          .share = slice.shares_chip ? 1.0 * slice.wgps / parameters.wgps : 1,
          .launch_share = slice.launch_share};
}

}  // namespace

Gpu::Gpu(const Chip& chip, const Parameters& parameters, const TimedCode& code, const Slice& slice)
    : chip_(chip),
      slice_(slice),
      memory_shape_(ShapeOf(parameters, slice)),
      state_{parameters, code, MemorySystem(chip, memory_shape_)},
      cycles_per_wave_(Halves(code.program.wave) / (parameters.waves_per_cycle * memory_shape_.share)) {}

bool Gpu::Dispatch(GroupSource& source, uint32_t wgp, uint32_t slot, Cycles slot_free, Simulation& result) {
  std::shared_ptr<const GroupTrace> trace = source.Next();
  if (!trace) return false;
  if (wgp == wgps_.size()) wgps_.emplace_back(state_, wgp, slice_.cu_mode);
  if (wgp == 0) wgps_[0].Observe(events_);
  const double turn = std::max(dispatcher_free_, now_.AsDouble());
  dispatcher_free_ = turn + cycles_per_wave_ * static_cast<double>(trace->waves.size());
  ++result.groups;
  result.waves += trace->waves.size();
  result.traced_instructions += trace->instructions;
  result.wgps_used = std::max(result.wgps_used, wgp + 1);
  // What the first groups take to start is part of the launch's cost.
  const bool first_round = result.groups <= uint64_t{slice_.wgps} * slice_.groups_per_wgp;
  const Cycles start = std::max(slot_free + (first_round ? Cycles{} : state_.parameters.group_latency),
                                Cycles{static_cast<uint64_t>(turn)});
  wgps_[wgp].Start(std::move(trace), slot, slot_free, start);
  return true;
}

Simulation Gpu::Launch(GroupSource& source, uint64_t most_instructions) {
  const Cycles start = now_;
  Simulation result;
  state_.memory.StartLaunch();
  bool more = true;
  for (uint32_t slot = 0; slot < slice_.groups_per_wgp; ++slot) {
    for (uint32_t wgp = 0; wgp < slice_.wgps && more; ++wgp)
      more = Dispatch(source, wgp, slot, start, result);
  }
  std::vector<FinishedGroup> finished;
  std::vector<Cycles> next_event(wgps_.size(), start);
  uint64_t groups_noted = 0;
  for (Cycles next = start; next != kNever;) {
    if (next > kLongestLaunch)
      throw KernelFault(fmt::format("{}: the launch takes over {} cycles", state_.code.program.source->name(),
                                    kLongestLaunch.count));
    const Cycles before = std::exchange(now_, {next.count / Wgp::kWindow.count * Wgp::kWindow.count});
    const Cycles end = now_ + Wgp::kWindow;
    state_.memory.AdvanceTo(now_);
    next = kNever;
    for (uint32_t turn = 0; turn < wgps_.size(); ++turn) {
      // A queue favours whoever comes first in a window, so each does in turn.
      const auto index = static_cast<uint32_t>((turn + now_.count / Wgp::kWindow.count * 7) % wgps_.size());
      Wgp& wgp = wgps_[index];
      wgp.Forget(before, now_);
      while (next_event[index] < end) {
        finished.clear();
        wgp.RunUntil(end, finished);
        for (const FinishedGroup& group : finished) {
          result.cycles = std::max(result.cycles, group.end - start);
          more = more && Dispatch(source, index, group.slot, group.end, result);
          if (!more || group.slot_free == start) continue;
          result.steady_cycles += group.end - group.slot_free;
          ++result.steady_groups;
        }
        next_event[index] = wgp.NextEvent();
      }
      next = std::min(next, next_event[index]);
    }
    const auto timed = static_cast<uint64_t>(
        static_cast<double>(state_.activity.instructions) * static_cast<double>(result.groups) /
        static_cast<double>(std::max<uint64_t>(result.traced_instructions, 1)));
    if (timed > groups_noted) source.NoteTimed(timed - std::exchange(groups_noted, timed));
    if (state_.activity.instructions >= most_instructions && next != kNever) {
      result.cycles = end - start;
      break;
    }
  }
  const Cycles last = std::exchange(now_, now_ + Cycles{Calendar::kSpan});
  for (Wgp& wgp : wgps_) wgp.Forget(last, now_);
  result.activity = std::exchange(state_.activity, {});
  result.traffic = state_.memory.Traffic();
  return result;
}

}  // namespace halfwave::rdna2
