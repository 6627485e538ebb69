#include "isa/rdna2/wave_size.h"

#include <algorithm>

namespace halfwave::rdna2 {
namespace {

WaveSize OfMask(unsigned dwords) { return dwords == 1 ? WaveSize::Wave32 : WaveSize::Wave64; }

}  // namespace

std::optional<WaveSize> InferWaveSize(const Metadata& metadata, std::span<const Instruction> code) {
  if (metadata.hsa && metadata.hsa->directives.contains("wavefront_size32")) {
    return metadata.hsa->Directive("wavefront_size32") != 0 ? WaveSize::Wave32 : WaveSize::Wave64;
  }
  // A scalar use of EXEC is weaker evidence than a vector mask: wave64 code also names exec_lo.
  std::optional<WaveSize> by_exec;
  for (const Instruction& inst : code) {
    const OpInfo& info = inst.info();
    if (inst.sdst().IsRegister()) return OfMask(inst.sdst().dwords);
    if (info.source(2) == Type::Mask && inst.src(2).IsRegister()) return OfMask(inst.src(2).dwords);
    if (by_exec == WaveSize::Wave64) continue;
    if (info.format == Format::Sop1 && info.Has(kWritesExec)) by_exec = OfMask(inst.dst().dwords);
    for (const Operand& operand : inst.operands) {
      if (operand.reg == kExec) by_exec = OfMask(operand.dwords);
      if (operand.reg == kExec + 1) by_exec = WaveSize::Wave64;
    }
  }
  return by_exec;
}

}  // namespace halfwave::rdna2
