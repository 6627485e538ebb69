// All pixels of a launch lie in one triangle, so an attribute's parameters are constants, and each
// interpolation is a fused multiply-add. M0, which says where they lie in LDS, is not needed.

#include "isa/rdna2/bindings.h"
#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {
namespace {

using enum Op;

// job.parameter is the attribute's slot.
void MoveFlat(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const Machine& machine = crew.machine;
  const std::vector<uint32_t>& values = machine.attributes.at(job.parameter).p0;
  for (const unsigned row : SetBits(crew.live_rows)) {
    const uint32_t block = machine.raster.BlockOf(machine.FirstItem(crew.waves[crew.WaveOf(row)]));
    for (const unsigned lane : SetBits(crew.exec[row]))
      crew.Row(job.out, row)[lane] = values[block % values.size()];
  }
}

Instruction Equivalent(const Instruction& inst, Op op, std::initializer_list<Operand> sources) {
  Instruction equivalent;
  equivalent.op = op;
  equivalent.dst() = inst.dst();
  for (unsigned i = 0; const Operand& source : sources) equivalent.src(i++) = source;
  for (const Field field : {Field::Clamp, Field::Omod}) equivalent.Set(field, inst.Get(field));
  return equivalent;
}

void LowerMove(Lowering& lowering, const Attribute& attribute) {
  const Instruction& inst = lowering.inst();
  const uint32_t which = inst.Get(Field::InterpSource);
  if (which == 2 && attribute.p0.size() > 1) {
    lowering.Emit(
        {.run = MoveFlat, .out = FileLayout::Vector(inst.dst().reg), .parameter = AttributeSlot(inst)});
  } else {
    const uint32_t bits = which == 0 ? attribute.p10 : which == 1 ? attribute.p20 : attribute.p0[0];
    Instruction move = Equivalent(inst, v_mov_b32, {Literal(bits)});
    move.Set(Field::Clamp, 0);
    LowerValuAs(lowering, move);
  }
  if (inst.Has(Field::Clamp) || inst.Has(Field::Omod))
    LowerValuAs(lowering, Equivalent(inst, v_mul_f32, {inst.dst(), Literal(std::bit_cast<uint32_t>(1.0F))}));
}

}  // namespace

void LowerInterpolation(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const Attribute& attribute = lowering.machine.attributes[AttributeSlot(inst)];
  if (inst.op == v_interp_mov_f32) return LowerMove(lowering, attribute);
  const auto parameter = [&](uint32_t word) {
    if (inst.info().format == Format::Vintrp) return Literal(word);
    return Literal(std::bit_cast<uint32_t>(
        HalfToFloat(static_cast<uint16_t>(inst.Has(Field::High) ? word >> 16 : word))));
  };
  const Operand slope =
      parameter(inst.op == v_interp_p2_f32 || inst.op == v_interp_p2_f16 ? attribute.p20 : attribute.p10);
  const Operand addend = inst.op == v_interp_p2_f32 ? inst.dst()
                         : inst.src(2).present()    ? inst.src(2)
                                                    : parameter(attribute.p0[0]);
  const Op op = inst.op == v_interp_p2_f16     ? v_fma_mixlo_f16
                : inst.op == v_interp_p1lv_f16 ? v_fma_mix_f32
                                               : v_fma_f32;
  Instruction fma = Equivalent(inst, op, {slope, inst.src(1), addend});
  if (inst.op == v_interp_p1lv_f16) {
    constexpr uint32_t kThirdSource = 4;
    fma.Set(Field::OpSelHi, kThirdSource);
    fma.Set(Field::OpSel, inst.Has(Field::High) ? kThirdSource : 0);
  }
  LowerValuAs(lowering, fma);
}

}  // namespace halfwave::rdna2
