// The passes for S_LOADCVT and cvt().

#include <algorithm>

#include "isa/rdna2/passes/scalar_halves.h"
#include "isa/rdna2/passes/transforms.h"
#include "isa/text.h"

namespace halfwave::rdna2::passes {
namespace {

Op ConvertingLoad(const Instruction& load, size_t dwords, Traits side) {
  const auto* found = std::ranges::find_if(kOpcodes, [&](const OpInfo& info) {
    return info.Has(side) && info.source(0) == load.info().source(0) && Dwords(info.result()) == dwords;
  });
  return static_cast<Op>(found - kOpcodes.begin());
}

// Returns the values that hold the halves.
Values MakeConverting(Kernel& kernel, Site site, std::span<const DwordReaders> dwords, Edits& edits) {
  Node& load = kernel[site];
  const size_t count = std::max<size_t>(dwords.size(), 2);
  const size_t half = count / 2;
  const bool needs_lower = std::ranges::any_of(dwords.first(half), &DwordReaders::needs_fp32);
  const bool needs_upper = std::ranges::any_of(dwords.subspan(half), &DwordReaders::needs_fp32);
  // Where both halves are needed as FP32 too, the converting load is a second one.
  const bool second = needs_lower && needs_upper;
  const bool upper = needs_lower && !second;

  Node converting = load;
  converting.inst.op = ConvertingLoad(load.inst, count, upper ? kConvertsToUpper : kConvertsToLower);
  Values results;
  Values packed;
  for (size_t i = 0; i < count; ++i) {
    const bool packs = (i >= half) == upper;
    results.push_back(packs || second || i >= dwords.size() ? kernel.NewScalar() : load.results()[i]);
    if (packs) packed.push_back(results.back());
  }
  converting.SetResult(Layout::Fixed, results);
  if (second) {
    edits.Before(site, std::move(converting));
  } else {
    load = std::move(converting);
  }
  return packed;
}

}  // namespace

Summary FoldIntoLoads(Kernel& kernel) {
  LoosenHalves(kernel);
  NoteOtherConversions(kernel);
  const DefUse def_use(kernel);
  const FloatModes modes(kernel);
  Edits edits;
  unsigned loads = 0;
  unsigned conversions = 0;
  for (const Site site : kernel.Sites()) {
    const Node& load = kernel[site];
    const std::vector<DwordReaders> dwords = ReadersOf(kernel, def_use, modes, site);
    if (dwords.empty()) continue;
    if (load.inst.op == Op::s_load_dword) {
      kernel.Note(load, "S_LOADCVT reads two dwords or more, and the next may lie outside the buffer");
      continue;
    }
    conversions += CopyFromHalves(kernel, dwords, MakeConverting(kernel, site, dwords, edits), 0);
    ++loads;
  }
  if (loads == 0) return std::nullopt;
  edits.Apply(kernel);
  ForwardScalars(kernel, Forwarded::Copies);
  return fmt::format("folded {} into {}", Counted(conversions, "conversion"), Counted(loads, "load"));
}

Summary ConvertOnRead(Kernel& kernel) {
  LoosenHalves(kernel);
  NoteOtherConversions(kernel);
  const unsigned operands = ForwardScalars(kernel, Forwarded::Conversions);
  if (operands == 0) return std::nullopt;
  return fmt::format("gave cvt() to {}", Counted(operands, "operand"));
}

}  // namespace halfwave::rdna2::passes
