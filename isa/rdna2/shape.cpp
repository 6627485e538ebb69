#include "isa/rdna2/shape.h"

#include "isa/bits.h"

namespace halfwave::rdna2 {
namespace {

constexpr unsigned kScalarOrInline = Shape::Scalar | Shape::Inline;
constexpr unsigned kAnyScalar = kScalarOrInline | Shape::Literal;

Shape Of(unsigned kinds, Type type, unsigned dwords) {
  if (type == Type::None) return {};
  return {static_cast<uint8_t>(kinds), static_cast<uint8_t>(dwords), type};
}
Shape Of(unsigned kinds, Type type) { return Of(kinds, type, Dwords(type)); }
Shape Vgprs(unsigned dwords) { return Of(dwords == 0 ? Shape::Off : Shape::Vector, Type::B32, dwords); }

Type TypeOf(const Instruction& inst, Slot slot) {
  if (slot == Slot::Sdst) return Type::None;
  return slot == Slot::Dst ? inst.info().result() : inst.SourceType(SourceIndex(slot));
}

Shape ScalarShape(const Instruction& inst, Slot slot) {
  const OpInfo& info = inst.info();
  const Type type = TypeOf(inst, slot);
  if (slot == Slot::Src0 && info.Has(kLiteralSrc0)) return Of(Shape::Literal, type);
  const bool indexes_source = info.Has(kIndexed) && !info.name.starts_with("s_movreld");
  const bool register_only = slot == Slot::Dst || info.format == Format::Sopk ||
                             info.format == Format::Smem || indexes_source || inst.op == Op::s_setpc_b64 ||
                             inst.op == Op::s_rfe_b64;
  return Of(register_only ? unsigned{Shape::Scalar} : kAnyScalar, type);
}

unsigned ValuSourceKinds(const Instruction& inst, unsigned index) {
  const OpInfo& info = inst.info();
  if ((index == 1 && info.Has(kLiteralSrc1)) || (index == 2 && info.Has(kLiteralSrc2))) return Shape::Literal;
  const bool moves_registers =
      inst.op == Op::v_swap_b32 || (info.Has(kIndexed) && inst.op != Op::v_movreld_b32);
  if (moves_registers || inst.form == Form::Dpp16 || inst.form == Form::Dpp8) return Shape::Vector;
  if (info.Has(kScalarResult)) return index == 0 ? unsigned{Shape::Vector} : kScalarOrInline;
  if (inst.op == Op::v_writelane_b32) return index == 0 ? kAnyScalar : kScalarOrInline;
  if (inst.op == Op::v_permlane16_b32 || inst.op == Op::v_permlanex16_b32) {
    return index == 0 ? unsigned{Shape::Vector} : kAnyScalar;
  }
  if (inst.format() == Format::Vintrp || info.source(index) == Type::B128) return Shape::Vector;
  if (inst.form == Form::Sdwa || info.timing == Class::Interpolate) return Shape::Vector | kScalarOrInline;
  const bool long_form = inst.format() == Format::Vop3 || inst.format() == Format::Vop3p;
  return long_form || index == 0 ? Shape::Vector | kAnyScalar : unsigned{Shape::Vector};
}

Shape ValuShape(const Instruction& inst, Slot slot, WaveSize wave) {
  const OpInfo& info = inst.info();
  const bool compares = info.format == Format::Vopc;
  const bool any_mask = inst.format() == Format::Vop3 || (compares && inst.form == Form::Sdwa);
  const Shape mask = Of(any_mask ? Shape::Scalar : Shape::Scalar | Shape::OnlyVcc, Type::Mask, Halves(wave));
  if (slot == Slot::Sdst) return info.result() == Type::Mask || info.Has(kCarryOut) ? mask : Shape{};
  const Type type = TypeOf(inst, slot);
  if (slot == Slot::Dst)
    return compares ? Shape{} : Of(info.Has(kScalarResult) ? Shape::Scalar : Shape::Vector, type);
  if (type == Type::Mask && inst.format() == Format::Vop3) return Of(kScalarOrInline, type, Halves(wave));
  return type == Type::Mask ? mask : Of(ValuSourceKinds(inst, SourceIndex(slot)), type);
}

bool Returns(const Instruction& inst) {
  const OpInfo& info = inst.info();
  if (info.traits.access == Access::Atomic) return inst.Has(Field::Glc);
  return info.result() != Type::None && !inst.Has(Field::Lds);
}

Shape FlatShape(const Instruction& inst, Slot slot) {
  const OpInfo& info = inst.info();
  const bool scratch = info.format == Format::Scratch;
  const bool scalar_address = inst.src(2).present();
  switch (slot) {
    case Slot::Dst: return Returns(inst) ? Of(Shape::Vector, info.result()) : Shape{};
    case Slot::Src0:
      if (info.Has(kAddLane)) return {};
      if (scratch) return scalar_address ? Vgprs(0) : Of(Shape::Vector | Shape::Off, Type::B32);
      return Vgprs(scalar_address ? 1 : 2);
    case Slot::Src1: return Of(Shape::Vector, info.source(1));
    case Slot::Src2:
      return info.format == Format::Flat ? Shape{}
                                         : Of(Shape::Scalar | Shape::Off, scratch ? Type::B32 : Type::B64);
    default: return {};
  }
}

Shape BufferShape(const Instruction& inst, Slot slot) {
  const OpInfo& info = inst.info();
  if (info.traits.access == Access::None) return {};
  switch (slot) {
    case Slot::Dst: return Returns(inst) ? Vgprs(Dwords(info.result()) + inst.Get(Field::Tfe)) : Shape{};
    case Slot::Src0: return Vgprs(inst.Get(Field::Idxen) + inst.Get(Field::Offen));
    case Slot::Src1: return Of(Shape::Vector, info.source(1));
    case Slot::Src2: return Of(Shape::Scalar, Type::B128);
    case Slot::Src3: return Of(kScalarOrInline, Type::B32);
    default: return {};
  }
}

Shape ImageShape(const Instruction& inst, Slot slot) {
  const OpInfo& info = inst.info();
  auto data =
      static_cast<unsigned>(info.Has(kGather) ? 4 : std::max(std::popcount(inst.Get(Field::Dmask)), 1));
  if (inst.Has(Field::D16)) data = CeilDiv(data, 2);
  const bool two_values =
      info.traits.atomic == AtomicOp::CompareSwap || info.traits.atomic == AtomicOp::CompareSwapFloat;
  switch (slot) {
    case Slot::Dst:
      return Returns(inst) ? Vgprs((two_values ? CeilDiv(data, 2) : data) + inst.Get(Field::Tfe)) : Shape{};
    case Slot::Src0: return Vgprs(inst.nsa_count > 0 ? 1 : ImageAddressDwords(inst));
    case Slot::Src1: return info.source(1) == Type::None ? Shape{} : Vgprs(data + inst.Get(Field::Tfe));
    case Slot::Src2: return Of(Shape::Scalar, info.Has(kRay) ? Type::B128 : Type::B256);
    case Slot::Src3: return info.Has(kSampled) ? Of(Shape::Scalar, Type::B128) : Shape{};
    default: return {};
  }
}

}  // namespace

unsigned ImageAddressDwords(const Instruction& inst) {
  const OpInfo& info = inst.info();
  const bool a16 = inst.Has(Field::A16);
  if (info.Has(kRay)) return (inst.op == Op::image_bvh64_intersect_ray ? 12U : 11U) - (a16 ? 3U : 0U);
  if (inst.op == Op::image_get_resinfo) return 1;
  // By dim: 1D, 2D, 3D, cube, 1D array, 2D array, 2D MSAA, 2D MSAA array.
  constexpr std::array<unsigned, 8> kCoordinates = {1, 2, 3, 3, 2, 3, 3, 4};
  constexpr std::array<unsigned, 8> kGradientAxes = {1, 2, 3, 2, 1, 2, 2, 2};
  const auto count = [&](Traits trait) { return info.Has(trait) ? 1U : 0U; };
  const unsigned axes = count(kGradients) * kGradientAxes[inst.Get(Field::Dim)];
  const unsigned body = kCoordinates[inst.Get(Field::Dim)] + count(kLod);
  return count(kTexelOffset) + count(kBias) + count(kDepthCompare) +
         2 * (info.Has(kHalfGradients) ? CeilDiv(axes, 2) : axes) + (a16 ? CeilDiv(body, 2) : body);
}

Shape ShapeOf(const Instruction& inst, Slot slot, WaveSize wave) {
  const OpInfo& info = inst.info();
  if (info.IsValu()) return ValuShape(inst, slot, wave);
  if (!info.IsVector()) return ScalarShape(inst, slot);
  if (info.IsFlatLike()) return FlatShape(inst, slot);
  if (info.IsBuffer()) return BufferShape(inst, slot);
  if (info.format == Format::Mimg) return ImageShape(inst, slot);
  return Of(info.format == Format::Exp ? Shape::Vector | Shape::Off : Shape::Vector, TypeOf(inst, slot));
}

bool SpellsNegAsSext(const Instruction& inst, unsigned index) {
  const OpInfo& info = inst.info();
  return (inst.format() == Format::Vop3 || inst.form == Form::Dpp16) && IsFloat(info.source(0)) &&
         !IsFloat(info.source(index));
}

Items ItemsOf(const Instruction& inst) {
  const OpInfo& info = inst.info();
  Items items;
  const auto add = [&](std::initializer_list<Slot> slots) {
    for (const Slot slot : slots) {
      if (ShapeOf(inst, slot, WaveSize::Wave32).kinds != 0) items.push_back(static_cast<Item>(slot));
    }
  };
  const bool immediate = info.traits.immediate != Immediate::None;
  const Slot data = info.source(1) != Type::None ? Slot::Src1 : Slot::Dst;
  if (info.format == Format::Smem) {
    if (immediate) items.push_back(Item::Immediate);
    add({Slot::Dst, Slot::Src0});
    if (info.source(1) != Type::None) items.push_back(Item::ScalarOffset);
  } else if (info.timing == Class::Interpolate) {
    items = {Item::Dst, inst.op == Op::v_interp_mov_f32 ? Item::InterpSource : Item::Src1, Item::Attribute};
    add({Slot::Src2});
  } else if (info.IsBuffer()) {
    add({data, Slot::Src0, Slot::Src2, Slot::Src3});
  } else if (info.format == Format::Mimg) {
    items = {static_cast<Item>(data), Item::ImageAddress};
    add({Slot::Src2, Slot::Src3});
  } else if (inst.op == Op::s_setreg_b32 || inst.op == Op::s_setreg_imm32_b32) {
    items = {Item::Immediate, Item::Src0};
  } else {
    if (info.format == Format::Exp) items.push_back(Item::ExportTarget);
    add({Slot::Dst, Slot::Sdst, Slot::Src0, Slot::Src1, Slot::Src2, Slot::Src3});
    if (immediate) items.push_back(Item::Immediate);
  }
  return items;
}

}  // namespace halfwave::rdna2
