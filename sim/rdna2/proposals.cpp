#include "sim/rdna2/proposals.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "isa/half.h"
#include "isa/rdna2/half_constants.h"

namespace halfwave::rdna2 {
namespace {

// v_cvt_f16_f32 for one value. The vector kernel cannot serve, since these conversions ignore EXEC.
uint32_t Narrowed(uint32_t bits, FloatMode mode) {
  constexpr float kLargest = 65504;
  if (!mode.Has(FloatMode::kKeepInputs32) && (bits & 0x7f800000) == 0) bits &= 0x80000000;
  auto value = std::bit_cast<float>(bits);
  if (mode.Has(FloatMode::kHalfSaturates) && std::isfinite(value))
    value = std::clamp(value, -kLargest, kLargest);
  const uint32_t half = ToHalf(value, mode.RoundOther());
  return mode.Has(FloatMode::kKeepOutputsOther) || (half & 0x7c00) != 0 ? half : half & 0x8000;
}

// Packs job.parameter floats from consecutive SGPRs, two to a word.
void ConvertScalars(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned wave : SetBits(crew.running)) {
    std::array<uint32_t, 8> words{};
    for (uint32_t i = 0; i < job.parameter; ++i)
      words[i / 2] |= Narrowed(crew.file[job.in[0].at + i * crew.size + wave], crew.waves[wave].mode)
                      << 16 * (i % 2);
    for (uint32_t i = 0; i < CeilDiv(job.parameter, 2); ++i)
      crew.file[job.out + i * crew.size + wave] = words[i];
  }
}

void EmitConversion(Lowering& lowering, const Operand& floats, Reg out) {
  lowering.Emit({.run = ConvertScalars,
                 .in = {lowering.ScalarRegister(floats.reg)},
                 .out = lowering.layout.Scalar(out),
                 .parameter = floats.dwords});
}

}  // namespace

void LowerLoadConversion(Lowering& lowering) {
  const Operand& loaded = lowering.inst().dst();
  if (!loaded.reg.IsSgpr() && loaded.reg != kVcc) return;
  EmitConversion(lowering, loaded,
                 loaded.reg + (lowering.inst().info().Has(kConvertsToUpper) ? loaded.dwords / 2U : 0));
}

LaneInput ConvertedSource(Lowering& lowering, unsigned index) {
  const Reg word = FileLayout::kScratchPad + index;
  EmitConversion(lowering, lowering.inst().src(index), word);
  return lowering.Broadcast(lowering.ScalarRegister(word), 1);
}

const Region& WithHalfConstants(const Program& program, const std::string& binding, const Region& buffer,
                                Memory& memory) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every region lives in `memory`.
  if (std::ranges::count(program.metadata.half_constants, binding) == 0) return buffer;
  if (buffer.size > kHalfConstantsOffset) {
    Refuse("{}: half-constants takes buffers of up to {} bytes, and {} has {}", program.source->name(),
           kHalfConstantsOffset, binding, buffer.size);
  }
  const uint64_t floats = CeilDiv(buffer.size, 4);
  Array both(DataType::U16, kHalfConstantsOffset / 2 + AlignUp(floats, 2));
  std::copy_n(buffer.host, buffer.size, both.bytes().begin());
  for (uint64_t i = 0; i < floats; ++i) {
    float value = 0;
    std::memcpy(&value, &both.bytes()[4 * i], sizeof value);
    both.SetBits(kHalfConstantsOffset / 2 + i, ToHalf(value));
  }
  return memory.Add(binding + " with its FP16 copy", Region::Role::ReadOnly, std::move(both));
}

}  // namespace halfwave::rdna2
