#include "isa/rdna2/input_uses.h"

#include <algorithm>

#include "isa/rdna2/immediates.h"
#include "isa/text.h"

namespace halfwave::rdna2 {
namespace {

using enum Op;
using Tie = Provenance::Tie;

void NoteFloat(ShaderInputs& inputs, const ProvenanceFile& file, const Instruction& inst, unsigned index) {
  const Type type = inst.src(index).convert ? Type::F32 : inst.SourceType(index);
  const Provenance value = file.Source(inst, index);
  if (type == Type::F64) {
    NoteUse(inputs, value, Use::DoubleLow, Tie::Copy);
    return NoteUse(inputs, file.Source(inst, index, 1), Use::DoubleHigh, Tie::Copy);
  }
  // Halves come out of their dwords by shifts and permutes.
  if (type != Type::F32) return NoteUse(inputs, value, Use::Half);
  const OpInfo& info = inst.info();
  if (info.format == Format::Vopc && file.Source(inst, 1 - index) == Provenance::Constant(0))
    return NoteUse(inputs, value, Use::SignTested, Tie::Copy);
  NoteUse(inputs, value, Use::Float, Tie::Copy);
  if (info.timing == Class::Interpolate && index == 1) NoteUse(inputs, value, Use::Barycentric, Tie::Copy);
  if (inst.op == v_cvt_u32_f32 || inst.op == v_cvt_i32_f32) NoteUse(inputs, value, Use::Truncated, Tie::Copy);
}

bool TestsEquality(const Instruction& inst) {
  const std::string_view name = inst.info().name;
  return Mentions(name, "_eq_") || Mentions(name, "_ne_") || Mentions(name, "_lg_");
}

Use ComparisonUse(const Instruction& inst, const Provenance& own, const Provenance& other) {
  const std::string_view name = inst.info().name;
  if (Mentions(name, "cmp") && (own.looped || other.looped))
    return other.looped || other.IsConstant() ? Use::Bound : Use::Start;
  if (!other.IsConstant()) return Use::Compared;
  return TestsEquality(inst) ? Use::Matched : Use::Threshold;
}

void NoteComparison(ShaderInputs& inputs, const Instruction& inst, const Provenance& own,
                    const Provenance& other) {
  const Use use = ComparisonUse(inst, own, other);
  for (const Provenance::Ingredient ingredient : own.ingredients) {
    ShaderInput& input = inputs[ingredient.input];
    // A mask leaves only flags to test.
    if (input.Is(Use::Masked) && ingredient.tie == Tie::Mixed && use == Use::Matched) continue;
    input.uses[use] = true;
    if (use != Use::Start) input.compared |= other.incoming;
    if (use == Use::Bound) input.counters &= other.incoming;
    // A list that is not tested for one end marker most likely ends with a negative link.
    if (other.IsConstant() && !input.Is(Use::Masked))
      input.constant = TestsEquality(inst) ? other.offset : ~0U;
  }
}

void NoteMask(ShaderInputs& inputs, const Provenance& value, const Provenance& mask) {
  if (!mask.IsConstant()) return;
  if (const auto sole = value.Sole(); sole && !inputs[*sole].Is(Use::Masked))
    inputs[*sole].constant = mask.offset;
  NoteUse(inputs, value, Use::Masked, Tie::Copy);
}

void NoteFactor(ShaderInputs& inputs, const Provenance& own, const Provenance& other) {
  if (other.IsConstant()) return;
  NoteUse(inputs, own, Use::Factor);
  for (const Provenance::Ingredient ingredient : own.ingredients)
    inputs[ingredient.input].multiplied |= other.incoming;
}

void NoteStep(ShaderInputs& inputs, const Provenance& step, const Provenance& counter) {
  if (step.looped || !counter.looped) return;
  for (const Provenance::Ingredient ingredient : step.ingredients)
    inputs[ingredient.input].stepped |= counter.incoming;
}

// The mark of a global id: the work-group's id times its size, plus the local id.
void NoteScaling(ShaderInputs& inputs, const Provenance& group, const Provenance& local) {
  if (group.ingredients.size() != 1 || !local.Sole() || group.looped) return;
  ShaderInput& scalar = inputs[group.ingredients[0].input];
  const ShaderInput& vector = inputs[*local.Sole()];
  if (scalar.place.parent != ShaderInputs::kRegisters || vector.place.parent != ShaderInputs::kRegisters)
    return;
  const Reg id = RegisterOf(vector);
  if (RegisterOf(scalar).IsSgpr() && id.IsVgpr() && id.index() < 3 && group.stride > 1 && !scalar.scaling)
    scalar.scaling = {id.index(), group.stride};
}

// The address is loaded, or is the SGPR pair that arrives first. Anything else that is added is the wave's
// offset.
void NoteFlatScratch(ShaderInputs& inputs, const Provenance& low) {
  if (low.ingredients.empty()) return;
  const InputId last = low.ingredients.back().input;
  const InputId base = inputs[last].depth > 0 ? last : low.ingredients.front().input;
  for (const Provenance::Ingredient ingredient : low.ingredients)
    inputs[ingredient.input].uses[ingredient.input == base ? Use::ScratchBase : Use::ScratchOffset] = true;
}

bool IsOneOf(const Instruction& inst, std::initializer_list<std::string_view> starts) {
  const std::string_view name = inst.info().name.substr(2);
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

void NoteIntegers(ShaderInputs& inputs, const ProvenanceFile& file, const Instruction& inst) {
  const std::array sides = {file.Source(inst, 0), file.Source(inst, 1)};
  for (const unsigned side : {0U, 1U}) {
    const Provenance& own = sides[side];
    const Provenance& other = sides[1 - side];
    if (IsOneOf(inst, {"cmp", "min_", "max_"})) NoteComparison(inputs, inst, own, other);
    if (IsOneOf(inst, {"and_b", "bitcmp", "bfe_", "lshr"})) NoteMask(inputs, own, other);
    if (MultipliesIntegers(inst)) NoteFactor(inputs, own, other);
  }
  if (IsOneOf(inst, {"cvt_f"}) && !IsOneOf(inst, {"cvt_f32_ubyte"})) NoteUse(inputs, sides[0], Use::Factor);
  if (IsOneOf(inst, {"cvt_f32_ubyte", "dot"})) NoteUse(inputs, sides[0], Use::Byte, Tie::Copy);
  if (const ProvenanceFile::Terms terms = file.TermsOf(inst); terms.size() > 1) {
    for (const Provenance& one : terms) {
      for (const Provenance& other : terms) {
        NoteScaling(inputs, one, other);
        NoteStep(inputs, one, other);
      }
    }
  }
}

}  // namespace

void NoteUse(ShaderInputs& inputs, const Provenance& value, Use use, Tie loosest) {
  for (const Provenance::Ingredient ingredient : value.ingredients) {
    if (ingredient.tie <= loosest) inputs[ingredient.input].uses[use] = true;
  }
}

void NoteArithmetic(ShaderInputs& inputs, const ProvenanceFile& file, const Instruction& inst) {
  const OpInfo& info = inst.info();
  if (inst.op == s_setreg_b32 && UnpackHwreg(inst.Get(Field::Simm16)).id == HardwareField::FlatScratchLo)
    return NoteFlatScratch(inputs, file.Read(inst.src(0)));
  if (info.timing == Class::Interpolate) NoteUse(inputs, file[kM0], Use::PrimitiveMask, Tie::Copy);
  if (inst.op == exp) {
    for (unsigned i = 0; i < 4; ++i)
      NoteUse(inputs, file.Source(inst, i), inst.Has(Field::Compr) ? Use::Half : Use::Passed, Tie::Copy);
    return;
  }
  if (file.CopiedSources(inst) != 0) return;
  if (info.Has(kTied) && info.result() == Type::F32)
    NoteUse(inputs, file.Read(inst.dst()), Use::Float, Tie::Copy);
  for (unsigned i = 0; i < info.source_count(); ++i) {
    const Type type = inst.SourceType(i);
    if (IsFloat(type)) {
      NoteFloat(inputs, file, inst, i);
    } else if (type != Type::Mask) {
      NoteUse(inputs, file.Read(inst.src(i)), Use::Integer, Tie::Copy);
      if (Dwords(type) == 2) NoteUse(inputs, file.Source(inst, i, 1), Use::UpperHalf, Tie::Copy);
    }
  }
  if (!IsFloat(info.source(0)) && !IsFloat(info.source(1))) NoteIntegers(inputs, file, inst);
}

}  // namespace halfwave::rdna2
