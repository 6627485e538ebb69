#include "isa/cypress/read_ports.h"

#include <algorithm>

namespace halfwave::cypress {
namespace {

constexpr unsigned kCycles = 3;
constexpr uint8_t kFree = 0xff;

// The GPR that each channel reads in each cycle.
struct Ports {
  Ports() {
    for (auto& cycle : gpr) cycle.fill(kFree);
  }
  std::array<std::array<uint8_t, kChannels>, kCycles> gpr{};
};

// A swizzle's name spells the cycle of each source.
unsigned Cycle(unsigned slot, unsigned swizzle, unsigned source) {
  return static_cast<unsigned>(
      (slot == kTransSlot ? kTransSwizzles[swizzle] : kSlimSwizzles[swizzle])[4 + source] - '0');
}

// Reserves the operation's ports, and returns the source that finds none.
std::optional<unsigned> Reserve(Ports& ports, const Operation& operation, unsigned slot, unsigned swizzle) {
  const std::span<const Operand> sources = operation.sources();
  const unsigned constant_cycles = slot == kTransSlot ? ConstantSources(operation) : 0;
  for (unsigned i = 0; i < sources.size(); ++i) {
    const Operand& source = sources[i];
    if (!source.is_gpr() && !source.is_previous()) continue;
    const unsigned cycle = Cycle(slot, swizzle, i);
    if (cycle < constant_cycles) return i;
    const bool squares =
        slot != kTransSlot && i == 1 && sources[0].is_gpr() && sources[0].reg() == source.reg();
    if (source.is_previous() || squares) continue;
    uint8_t& port = ports.gpr[cycle][source.channel];
    if (port != kFree && port != source.reg().gpr) return i;
    port = source.reg().gpr;
  }
  return std::nullopt;
}

bool Search(Bundle& bundle, unsigned slot, const Ports& ports) {
  if (slot == kSlots) return true;
  auto& operation = bundle.slots[slot];
  if (!operation) return Search(bundle, slot + 1, ports);
  const size_t choices = slot == kTransSlot ? kTransSwizzles.size() : kSlimSwizzles.size();
  for (unsigned swizzle = 0; swizzle < choices; ++swizzle) {
    Ports next = ports;
    if (Reserve(next, *operation, slot, swizzle)) continue;
    operation->swizzle = static_cast<uint8_t>(swizzle);
    if (Search(bundle, slot + 1, next)) return true;
    // No other swizzle can do better than one that takes no port.
    if (next.gpr == ports.gpr) break;
  }
  return false;
}

}  // namespace

std::optional<PortConflict> FindPortConflict(const Bundle& bundle) {
  Ports ports;
  for (unsigned slot = 0; slot < kSlots; ++slot) {
    const auto& operation = bundle.slots[slot];
    const auto blocked = operation ? Reserve(ports, *operation, slot, operation->swizzle) : std::nullopt;
    if (!operation || !blocked) continue;
    const Operand& source = operation->src[*blocked];
    const unsigned cycle = Cycle(slot, operation->swizzle, *blocked);
    if (slot == kTransSlot && cycle < ConstantSources(*operation)) {
      return PortConflict{
          slot,
          fmt::format("read port: slot t loads a constant in cycle {}, so source {} cannot be read then",
                      cycle, *blocked)};
    }
    const char channel = kSlotNames[source.channel];
    return PortConflict{
        slot, fmt::format("read port: R{}.{} and R{}.{} are both read in cycle {}, but a channel has one "
                          "port a cycle",
                          ports.gpr[cycle][source.channel], channel, source.reg().gpr, channel, cycle)};
  }
  return std::nullopt;
}

bool ChooseSwizzles(Bundle& bundle) { return Search(bundle, 0, {}); }

bool ConstantsFit(const Bundle& bundle) {
  std::array<unsigned, kSlots * 3> pairs{};
  auto* end = pairs.begin();
  bundle.ForEach([&](const Operation& operation, unsigned) {
    for (const Operand& source : operation.sources()) {
      const unsigned pair = source.code() * 2 + source.channel / 2U;
      if (source.is_constant() && std::find(pairs.begin(), end, pair) == end) *end++ = pair;
    }
  });
  return end - pairs.begin() <= 2;
}

unsigned ConstantSources(const Operation& operation) {
  return static_cast<unsigned>(std::ranges::count_if(operation.sources(), [](const Operand& source) {
    return !source.is_gpr() && !source.is_previous() && !source.is_queue();
  }));
}

}  // namespace halfwave::cypress
