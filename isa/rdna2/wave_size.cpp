#include "isa/rdna2/wave_size.h"

#include <algorithm>
#include "isa/lists.h"

namespace halfwave::rdna2 {
namespace {

struct Weight {
  std::string_view name;
  int votes;
};

// A header outweighs either kind of mask but not both, since tools have printed wrong headers too.
constexpr EnumArray<Evidence, Weight> kWeights = {{{{"", 1},
                                                    {"the vector lane masks", 4},
                                                    {"the scalar lane masks", 6},
                                                    {"the header", 8},
                                                    {"s_version", 12},
                                                    {"the kernel descriptor", 32}}}};

constexpr uint32_t kVersionWave64 = 0x2000;
constexpr uint32_t kVersionWave32 = 0x4000;

WaveSize OfMask(unsigned dwords) { return dwords == 1 ? WaveSize::Wave32 : WaveSize::Wave64; }

}  // namespace

WaveClue StatedWaveSize(uint64_t lanes, Evidence evidence) {
  if (lanes != 32 && lanes != 64) RefuseLine("the wave size must be 32 or 64");
  return {static_cast<WaveSize>(lanes), evidence};
}

void WaveEvidence::Add(WaveClue clue) {
  if (!clues_[clue.evidence]) clues_[clue.evidence] = clue.wave;
}

void WaveEvidence::Add(const Instruction& inst) {
  const OpInfo& info = inst.info();
  if (inst.sdst().IsRegister()) Add({OfMask(inst.sdst().dwords), Evidence::VectorMask});
  if (info.source(2) == Type::Mask && inst.src(2).IsRegister())
    Add({OfMask(inst.src(2).dwords), Evidence::VectorMask});
  if (inst.op == Op::s_version) {
    const uint32_t bits = inst.Get(Field::Simm16) & (kVersionWave32 | kVersionWave64);
    if (bits != 0) Add({bits == kVersionWave32 ? WaveSize::Wave32 : WaveSize::Wave64, Evidence::Version});
  }
  if (info.format == Format::Sop1 && info.Has(kWritesExec))
    Add({OfMask(inst.dst().dwords), Evidence::ScalarMask});
  for (const Operand& operand : inst.operands) {
    if (operand.reg != kExec && operand.reg != kExec + 1) continue;
    // Wave64 code also moves and counts the halves of EXEC apart, but never masks with one.
    const bool masks = info.name.starts_with("s_and") || info.name.starts_with("s_or") ||
                       info.name.starts_with("s_xor") || info.name.starts_with("s_wqm");
    if (masks && operand.reg == kExec) Add({OfMask(operand.dwords), Evidence::ScalarMask});
    if (operand.reg != kExec || operand.dwords == 2) clues_[Evidence::ExecName] = WaveSize::Wave64;
    Add({WaveSize::Wave32, Evidence::ExecName});
  }
}

WaveEvidence::Verdict WaveEvidence::Decide(std::optional<WaveSize> requested) const {
  int lead = 0;
  for (const Evidence evidence : kAll<Evidence>) {
    if (clues_[evidence]) lead += kWeights[evidence].votes * (clues_[evidence] == WaveSize::Wave32 ? 1 : -1);
  }
  Verdict verdict{requested.value_or(lead > 0 ? WaveSize::Wave32 : WaveSize::Wave64)};
  std::string agree;
  std::string disagree;
  for (const Evidence evidence : kAll<Evidence>) {
    if (!clues_[evidence] || evidence == Evidence::ExecName) continue;
    std::string& names = clues_[evidence] == verdict.wave ? agree : disagree;
    AppendItem(names, kWeights[evidence].name, " and ");
  }
  // With nothing to back it, a request against the lane masks is refused at the first of them.
  verdict.masks_misspelled =
      !agree.empty() && clues_[Evidence::VectorMask].value_or(verdict.wave) != verdict.wave;
  if (!disagree.empty()) {
    verdict.assumption = fmt::format("wave{}, going by {}, against {} (--wave sets it)", Lanes(verdict.wave),
                                     requested ? "the request" : agree, disagree);
  } else if (!requested && agree.empty() && !clues_[Evidence::ExecName]) {
    verdict.assumption = "wave64, since the code shows no wave size (--wave sets it)";
  }
  return verdict;
}

}  // namespace halfwave::rdna2
