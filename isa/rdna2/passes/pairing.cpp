#include "isa/rdna2/passes/pairing.h"

#include <algorithm>
#include <numeric>

#include "isa/rdna2/passes/forms.h"
#include "isa/rdna2/passes/scalar_halves.h"

namespace halfwave::rdna2::passes {
namespace {

constexpr auto kPackedOps = std::to_array<std::pair<Op, Op>>({
    {Op::v_add_f16, Op::v_pk_add_f16},         {Op::v_sub_f16, Op::v_pk_add_f16},
    {Op::v_subrev_f16, Op::v_pk_add_f16},      {Op::v_mul_f16, Op::v_pk_mul_f16},
    {Op::v_fma_f16, Op::v_pk_fma_f16},         {Op::v_min_f16, Op::v_pk_min_f16},
    {Op::v_max_f16, Op::v_pk_max_f16},         {Op::v_add_nc_u16, Op::v_pk_add_u16},
    {Op::v_sub_nc_u16, Op::v_pk_sub_u16},      {Op::v_add_nc_i16, Op::v_pk_add_i16},
    {Op::v_sub_nc_i16, Op::v_pk_sub_i16},      {Op::v_mul_lo_u16, Op::v_pk_mul_lo_u16},
    {Op::v_mad_u16, Op::v_pk_mad_u16},         {Op::v_mad_i16, Op::v_pk_mad_i16},
    {Op::v_min_u16, Op::v_pk_min_u16},         {Op::v_max_u16, Op::v_pk_max_u16},
    {Op::v_min_i16, Op::v_pk_min_i16},         {Op::v_max_i16, Op::v_pk_max_i16},
    {Op::v_lshlrev_b16, Op::v_pk_lshlrev_b16}, {Op::v_lshrrev_b16, Op::v_pk_lshrrev_b16},
    {Op::v_ashrrev_i16, Op::v_pk_ashrrev_i16}, {Op::v_mov_b32, Op::v_mov_b32},
});

// A subtraction is packed as the addition of a negated source.
Input LaneInput(const Node& node, unsigned index) {
  const Op op = node.inst.op;
  Input input = node.input(op == Op::v_subrev_f16 ? 1 - index : index);
  if (index == 1 && (op == Op::v_sub_f16 || op == Op::v_subrev_f16)) input.operand.neg = !input.operand.neg;
  return input;
}

class Pairer {
 public:
  Pairer(const Kernel& kernel, const DefUse& def_use, const SharedRegisters& shared, const Node& low,
         const Node& high)
      : kernel_(kernel),
        def_use_(def_use),
        shared_(shared),
        low_(low),
        high_(high),
        copies_(low.IsHalfCopy()) {}

  std::optional<Pairing> Run() {
    const std::optional<Op> op = PackedOp(low_);
    if (!op || !InOrder(low_.results()[0], high_.results()[0])) return std::nullopt;
    node_ = MakeNode(*op, low_.inst.line, Layout::Fixed, {low_.results()[0], high_.results()[0]}, {});
    node_.inst.Set(Field::Clamp, low_.inst.Get(Field::Clamp));
    for (unsigned i = 0; i < node_.inst.info().source_count(); ++i) {
      if (!PairSources(i)) return std::nullopt;
    }
    node_.tie = copies_ ? Slot::Src0 : low_.tie;
    return node_.FitsConstantBus() ? std::optional(std::move(pairing_)) : std::nullopt;
  }

 private:
  bool Planned(Value low, Value high) const {
    return std::ranges::count(pairing_.to_share, std::pair(low, high)) != 0;
  }

  bool InOrder(Value low, Value high) {
    if (Planned(low, high)) return true;
    if (shared_.Together(low, high)) {
      ++pairing_.evidence;
      return true;
    }
    const auto clashes = [&](const auto& plan) {
      return plan.first == low || plan.first == high || plan.second == low || plan.second == high;
    };
    if (!shared_.CanShare(low, high) || std::ranges::any_of(pairing_.to_share, clashes)) return false;
    pairing_.to_share.emplace_back(low, high);
    return true;
  }

  bool PairVectors(unsigned index, Value low, Value high) {
    if (!(copies_ ? InOrder(low, high) : low == high || InOrder(low, high) || InOrder(high, low)))
      return false;
    node_.SetInput(index, {Registers(Vgpr(0)), copies_ ? Layout::Fixed : Layout::Pair, {low, high}});
    return true;
  }

  bool PairConstants(unsigned index, const Operand& low, const Operand& high) {
    const Type type = copies_ ? Type::F16 : low_.inst.info().source(index);
    const auto low_bits = static_cast<uint32_t>(ConstantBits(low, type) & 0xffff);
    const auto high_bits = static_cast<uint32_t>(ConstantBits(high, type) & 0xffff);
    const Input once = Constant(low_bits, type);
    if (!copies_ && low_bits == high_bits && !once.operand.IsLiteral()) {
      node_.SetInput(index, once);
      return true;
    }
    const Operand both = Literal(low_bits | high_bits << 16);
    if (std::ranges::any_of(node_.inst.operands,
                            [&](const Operand& other) { return other.IsLiteral() && other != both; }))
      return false;
    node_.SetInput(index, copies_ ? Constant(both.literal, Type::B32) : Input{both});
    Select(index, {.high_from_high = true});
    return true;
  }

  void Select(unsigned index, const ScalarPair& pair) {
    if (copies_) return;
    SetBit(node_.inst, Field::OpSel, index, pair.low_from_high);
    SetBit(node_.inst, Field::OpSelHi, index, pair.high_from_high);
  }

  bool PairSources(unsigned index) {
    const Input low = LaneInput(low_, index);
    const Input high = LaneInput(high_, index);
    SetBit(node_.inst, Field::NegLo, index, low.operand.neg);
    SetBit(node_.inst, Field::NegHi, index, high.operand.neg);
    if (low.operand.IsVgpr() && high.operand.IsVgpr())
      return PairVectors(index, low.values[0], high.values[0]);
    if (low.operand.IsConstant() && high.operand.IsConstant())
      return PairConstants(index, low.operand, high.operand);
    const auto pair =
        low.IsScalar() && high.IsScalar() ? PairScalars(kernel_, def_use_, low, high) : std::nullopt;
    if (!pair || (copies_ && (pair->low_from_high || !pair->high_from_high))) return false;
    if (pair->low_from_high != pair->high_from_high) ++pairing_.evidence;
    node_.SetInput(index, pair->input);
    Select(index, *pair);
    return true;
  }

  const Kernel& kernel_;
  const DefUse& def_use_;
  const SharedRegisters& shared_;
  const Node& low_;
  const Node& high_;
  bool copies_;
  Pairing pairing_;
  Node& node_ = pairing_.packed;
};

}  // namespace

SharedRegisters::SharedRegisters(const Kernel& kernel)
    : side_(kernel.values.size()), parent_(kernel.values.size()), taken_(kernel.values.size()) {
  std::iota(parent_.begin(), parent_.end(), 0);
  for (Value value = 0; value < kernel.values.size(); ++value) {
    if (kernel.values[value].pinned) Place(value, kernel.values[value].high ? kHigh : kLow);
  }
  for (const Site site : kernel.Sites()) {
    for (const Ref& ref : kernel[site].refs) {
      if (ref.slot != Ref::kImplied && kernel[site].inst.operands[ref.slot].IsVgpr())
        Learn(kernel, kernel[site], ref);
    }
  }
}

void SharedRegisters::Learn(const Kernel& kernel, const Node& node, const Ref& ref) {
  if (ref.layout == Layout::Half) {
    if (!ReachesHighHalves(kernel, node) && !PackedOp(node)) Place(ref.values[0], kLow);
    return;
  }
  for (size_t i = 0; i < ref.values.size(); i += 2) {
    Value low = ref.values[i];
    Value high = ref.values[i + 1];
    if (low == high) continue;
    if (ref.layout == Layout::Pair && kernel.values[low].high) std::swap(low, high);
    if (low == kNoValue || high == kNoValue) {
      low == kNoValue ? Place(high, kHigh) : Place(low, kLow);
    } else {
      Share(low, high);
    }
  }
}

Value SharedRegisters::Root(Value value) const {
  while (parent_[value] != value) value = parent_[value] = parent_[parent_[value]];
  return value;
}

void SharedRegisters::Place(Value value, Side side) {
  side_[value] = side;
  taken_[Root(value)] |= side;
}

bool SharedRegisters::Together(Value low, Value high) const {
  return side_[low] == kLow && side_[high] == kHigh && Root(low) == Root(high);
}

bool SharedRegisters::CanShare(Value low, Value high) const {
  return low != high && (taken_[Root(low)] & kHigh) == 0 && (taken_[Root(high)] & kLow) == 0;
}

void SharedRegisters::Share(Value low, Value high) {
  parent_[Root(high)] = Root(low);
  Place(low, kLow);
  Place(high, kHigh);
}

std::optional<Op> PackedOp(const Node& node) {
  const auto* found = std::ranges::find(kPackedOps, node.inst.op, &std::pair<Op, Op>::first);
  if (found == kPackedOps.end() || !node.HasHalfResult() || !node.IsPure()) return std::nullopt;
  const bool abs =
      std::ranges::any_of(node.inst.operands, [](const Operand& operand) { return operand.abs; });
  return abs || node.inst.Has(Field::Omod) ? std::nullopt : std::optional(found->second);
}

std::optional<Pairing> Pair(const Kernel& kernel, const DefUse& def_use, const SharedRegisters& shared,
                            const Node& first, const Node& second) {
  if (first.inst.Get(Field::Clamp) != second.inst.Get(Field::Clamp)) return std::nullopt;
  std::optional<Pairing> straight = Pairer(kernel, def_use, shared, first, second).Run();
  return straight ? straight : Pairer(kernel, def_use, shared, second, first).Run();
}

}  // namespace halfwave::rdna2::passes
