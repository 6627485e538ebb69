#include "isa/rdna2/provenance.h"

#include <algorithm>
#include <numeric>

#include "isa/bits.h"

namespace halfwave::rdna2 {
namespace {

using enum Op;
using Tie = Provenance::Tie;

// Adds the ingredients of `from`, tied no more closely than `closest`.
void Absorb(Provenance& into, const Provenance& from, Tie closest) {
  auto& list = into.ingredients;
  for (const Provenance::Ingredient ingredient : from.ingredients) {
    const Tie tie = std::max(ingredient.tie, closest);
    const auto at = std::ranges::find_if(list, [&](auto other) { return other.input >= ingredient.input; });
    if (at != list.end() && at->input == ingredient.input) {
      at->tie = std::min(at->tie, tie);
    } else if (list.size() < list.capacity()) {
      list.insert(at, Provenance::Ingredient{ingredient.input, tie});
    }
  }
  into.incoming |= from.incoming;
  into.looped |= from.looped;
}

Provenance Mixed(const Provenance& value) {
  Provenance mixed;
  Absorb(mixed, value, Tie::Mixed);
  return mixed;
}

uint32_t Magnitude(uint32_t value) { return std::min(value, 0 - value); }

Provenance Scaled(const Provenance& value, uint32_t factor) {
  if (factor == 1) return value;
  Provenance scaled = Mixed(value);
  const uint64_t stride = uint64_t{value.StrideBeside(std::nullopt)} * Magnitude(factor);
  scaled.offset = value.offset * factor;
  scaled.stride = static_cast<uint32_t>(stride >> 31 == 0 ? stride : std::gcd(stride, uint64_t{1} << 30));
  return scaled;
}

Provenance Product(const Provenance& a, const Provenance& b) {
  if (a.IsConstant() || b.IsConstant()) return a.IsConstant() ? Scaled(b, a.offset) : Scaled(a, b.offset);
  return Mixed(Sum(a, b));
}

Provenance Shifted(const Provenance& value, const Provenance& bits) {
  return bits.IsConstant() ? Scaled(value, 1U << bits.offset % 32) : Mixed(Sum(value, bits));
}

bool IsSignMask(const Provenance& value) {
  return value.IsConstant() && (value.offset == 0x80000000 || value.offset == 0x7fffffff);
}

}  // namespace

Provenance Provenance::Of(InputId input) {
  Provenance copy = {.stride = 0};
  copy.ingredients.push_back(Ingredient{input, Tie::Copy});
  return copy;
}

bool Provenance::Has(InputId input) const {
  return std::ranges::any_of(ingredients, [&](Ingredient one) { return one.input == input; });
}

std::optional<InputId> Provenance::Sole() const {
  if (ingredients.size() != 1 || ingredients[0].tie != Tie::Copy) return std::nullopt;
  return ingredients[0].input;
}

uint32_t Provenance::StrideBeside(std::optional<InputId> base) const {
  const auto unknown = [&](Ingredient one) { return one.tie != Tie::Mixed && one.input != base; };
  return std::ranges::any_of(ingredients, unknown) ? 1 : stride;
}

void Provenance::Merge(const Provenance& other) {
  Absorb(*this, other, Tie::Copy);
  stride = std::gcd(std::gcd(stride, other.stride), Magnitude(offset - other.offset));
  made = std::max(made, other.made);
  // An index plus one, so that a register which nothing wrote is the oldest.
  written = std::max(written + 1, other.written + 1) - 1;
}

Provenance Sum(const Provenance& a, const Provenance& b) {
  Provenance sum = {.offset = a.offset + b.offset, .stride = std::gcd(a.stride, b.stride)};
  Absorb(sum, a, Tie::Addend);
  Absorb(sum, b, Tie::Addend);
  return sum;
}

bool MultipliesIntegers(const Instruction& inst) {
  const OpInfo& info = inst.info();
  return !IsFloat(info.result()) &&
         (info.name.starts_with("s_mul") || info.name.starts_with("v_mul") || info.name.starts_with("v_mad"));
}

Provenance ProvenanceFile::Read(const Operand& operand, unsigned dword) const {
  if (operand.IsConstant()) {
    const uint64_t bits = ConstantBits(operand, operand.dwords > 1 || dword > 0 ? Type::B64 : Type::B32);
    return Provenance::Constant(static_cast<uint32_t>(dword > 0 ? bits >> 32 : bits));
  }
  if (!operand.present() || operand.reg == kNull) return Provenance::Constant(0);
  return operand.IsRegister() && dword < operand.dwords ? (*this)[operand.reg + dword] : Provenance{};
}

Provenance ProvenanceFile::Source(const Instruction& inst, unsigned index, unsigned dword) const {
  if (inst.info().format == Format::Sopk) {
    if (index == 1)
      return Provenance::Constant(static_cast<uint32_t>(SignExtend(inst.Get(Field::Simm16), 16)));
    if (!inst.src(0).present()) return Read(inst.dst());
  }
  const Provenance value = Read(inst.src(index), dword);
  const bool part = inst.form == Form::Sdwa && SourceSelect(inst, index) != Select::Dword;
  return part && !value.IsConstant() ? Mixed(value) : value;
}

unsigned ProvenanceFile::CopiedSources(const Instruction& inst) const {
  switch (inst.op) {
    case s_mov_b32:
    case s_mov_b64:
    case v_mov_b32:
    case v_readfirstlane_b32:
    case v_readlane_b32:
    case v_writelane_b32:
    case v_permlane16_b32:
    case v_permlanex16_b32:
    case ds_swizzle_b32: return 1;
    case s_movk_i32:
    case ds_permute_b32:
    case ds_bpermute_b32: return 2;
    case s_cselect_b32:
    case s_cselect_b64:
    case v_cndmask_b32: return 3;
    case v_lshrrev_b64: return Source(inst, 0) == Provenance::Constant(0) ? 2 : 0;
    case s_and_b32:
    case s_or_b32:
    case s_xor_b32:
    case v_and_b32:
    case v_or_b32:
    case v_xor_b32: return IsSignMask(Source(inst, 0)) ? 2 : IsSignMask(Source(inst, 1)) ? 1 : 0;
    case v_bfi_b32: return IsSignMask(Source(inst, 0)) ? 6 : 0;
    default: return 0;
  }
}

ProvenanceFile::Terms ProvenanceFile::TermsOf(const Instruction& inst) const {
  const auto at = [&](unsigned index) { return Source(inst, index); };
  switch (inst.op) {
    case s_add_u32:
    case s_add_i32:
    case s_addc_u32:
    case s_addk_i32:
    case v_add_nc_u32:
    case v_add_nc_i32:
    case v_add_co_u32:
    case v_add_co_ci_u32:
    // Compilers write a sum this way when the terms share no bit.
    case s_or_b32:
    case v_or_b32: return {at(0), at(1)};
    case v_add3_u32:
    case v_or3_b32: return {at(0), at(1), at(2)};
    case s_sub_u32:
    case s_sub_i32:
    case s_subb_u32:
    case v_sub_nc_u32:
    case v_sub_co_u32:
    case v_sub_co_ci_u32: return {at(0), Scaled(at(1), ~0U)};
    case v_subrev_nc_u32: return {at(1), Scaled(at(0), ~0U)};
    case s_lshl_b32:
    case s_lshl_b64: return {Shifted(at(0), at(1))};
    case v_lshlrev_b32:
    case v_lshlrev_b64: return {Shifted(at(1), at(0))};
    case v_lshl_add_u32:
    case v_lshl_or_b32: return {Shifted(at(0), at(1)), at(2)};
    case v_add_lshl_u32: return {at(0), at(1)};
    case s_lshl1_add_u32: return {Scaled(at(0), 2), at(1)};
    case s_lshl2_add_u32: return {Scaled(at(0), 4), at(1)};
    case s_lshl3_add_u32: return {Scaled(at(0), 8), at(1)};
    case s_lshl4_add_u32: return {Scaled(at(0), 16), at(1)};
    case s_mul_i32:
    case s_mulk_i32:
    case v_mul_lo_u32:
    case v_mul_u32_u24:
    case v_mul_i32_i24: return {Product(at(0), at(1))};
    case v_mad_u32_u24:
    case v_mad_i32_i24:
    case v_mad_u32_u16:
    case v_mad_u64_u32:
    case v_mad_i64_i32: return {Product(at(0), at(1)), at(2)};
    default: return {};
  }
}

Provenance ProvenanceFile::Result(const Instruction& inst, unsigned dword) const {
  const OpInfo& info = inst.info();
  if (const unsigned copied = CopiedSources(inst)) {
    Provenance copy = Source(inst, *SetBits(copied), dword);
    if (std::popcount(copied) == 2) copy.Merge(Source(inst, *SetBits(copied & (copied - 1)), dword));
    return copy;
  }
  if (const Terms terms = dword == 0 ? TermsOf(inst) : Terms{}; !terms.empty()) {
    const Provenance sum = std::accumulate(terms.begin(), terms.end(), Provenance::Constant(0), Sum);
    return inst.op == v_add_lshl_u32 ? Shifted(sum, Source(inst, 2)) : sum;
  }
  if (inst.op == v_mad_u64_u32 || inst.op == v_mad_i64_i32) return Sum({}, Source(inst, 2, 1));
  Provenance result;
  bool reads_floats = false;
  for (unsigned i = 0; i < info.source_count(); ++i) {
    reads_floats |= IsFloat(info.source(i));
    if (info.source(i) == Type::Mask) continue;
    Absorb(result, Source(inst, i, std::min(dword, std::max(Dwords(info.source(i)), 1U) - 1)), Tie::Mixed);
  }
  if (info.Has(kTied)) Absorb(result, Read(inst.dst(), dword), Tie::Mixed);
  if (reads_floats || IsFloat(info.result())) result.ingredients.clear();
  if (IsFloat(info.result())) result.made = info.result();
  if (inst.op == v_pack_b32_f16) result.made = Type::PkF16;
  // A mask keeps the alignment that it has.
  for (unsigned i = 0; i < 2 && (inst.op == s_and_b32 || inst.op == v_and_b32); ++i) {
    const Provenance mask = Source(inst, i);
    if (mask.IsConstant() && mask.offset != 0) result.stride = 1U << std::countr_zero(mask.offset);
  }
  return result;
}

}  // namespace halfwave::rdna2
