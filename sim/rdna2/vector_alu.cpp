// Puts the jobs for operand selection and modifiers around the semantic of a vector ALU instruction.

#include <algorithm>
#include <boost/container/static_vector.hpp>

#include "sim/rdna2/cross_lane.h"
#include "sim/rdna2/proposals.h"

namespace halfwave::rdna2 {
namespace {

using enum Op;
using Inputs = boost::container::static_vector<LaneInput, 3>;

struct Signs {
  bool abs = false;
  bool neg = false;
};

// Where a result goes: a register, or for 16 bits one of its halves.
struct Target {
  uint32_t at = 0;
  uint32_t shift = 0;

  LaneInput AsInput() const {
    return {at, kRegisterWords, LaneInput::kNextRow, static_cast<uint16_t>(shift)};
  }
};

constexpr Select HalfSelect(bool high) { return high ? Select::Word1 : Select::Word0; }

class ValuLowering {
 public:
  ValuLowering(Lowering& lowering, const Instruction& inst)
      : lowering_(lowering),
        inst_(inst),
        info_(inst_.info()),
        semantic_(lowering.semantics.ops[inst_.op]),
        modifiers_(lowering.semantics.modifiers),
        destination_(FileLayout::Vector(inst_.dst().reg)) {}

  void Run() {
    if (inst_.op == v_swap_b32 || inst_.op == v_swaprel_b32) return LowerSwap();
    if (info_.Has(kIndexed)) semantic_ = lowering_.semantics.ops[v_mov_b32];
    if (semantic_.kernel == nullptr) RefuseLine("{} cannot be run", info_.name);
    FetchSources();
    if (info_.name.starts_with("v_pk_")) {
      LowerPacked();
    } else if (PacksTwoResults()) {
      LowerPair();
    } else if (inst_.op == v_mqsad_u32_u8) {
      LowerQuadSad();
    } else {
      LowerPlain();
    }
    if (IndexesDestination()) WriteIndexed(lowering_, inst_.dst().reg, DestinationIndex(), destination_);
    if (inst_.form >= Form::Dpp16) EndDpp(lowering_);
  }

 private:
  bool IndexesDestination() const { return info_.Has(kIndexed) && inst_.op != v_movrels_b32; }
  bool SplitsM0() const { return inst_.op == v_movrelsd_2_b32 || inst_.op == v_swaprel_b32; }
  IndexField DestinationIndex() const { return SplitsM0() ? IndexField::High : IndexField::Whole; }
  bool PacksTwoResults() const {
    return inst_.op == v_pack_b32_f16 || (info_.name.starts_with("v_cvt_pk") && inst_.op != v_cvt_pk_u8_f32);
  }

  void FetchSources() {
    for (unsigned i = 0; i < info_.source_count(); ++i) {
      const Operand& source = inst_.src(i);
      if (source.sext && inst_.form != Form::Sdwa)
        RefuseLine("the manual does not say what sext() does outside SDWA");
      if (i == 0 && info_.Has(kIndexed) && inst_.op != v_movreld_b32) {
        sources_.push_back(Lowering::Rows(
            ReadIndexed(lowering_, source.reg, SplitsM0() ? IndexField::Low : IndexField::Whole)));
      } else if (source.convert) {
        sources_.push_back(ConvertedSource(lowering_, i));
      } else {
        sources_.push_back(lowering_.VectorInput(source, inst_.SourceType(i)));
      }
    }
    if (inst_.form >= Form::Dpp16) sources_[0] = BeginDpp(lowering_, sources_[0]);
    if (IndexesDestination()) destination_ = ReadIndexed(lowering_, inst_.dst().reg, DestinationIndex());
  }

  LaneInput Apply(LaneKernel kernel, Inputs inputs, uint32_t parameter = 0, uint32_t mode_set = 0) {
    inputs.resize(3);
    const uint32_t out = lowering_.NewTemporary();
    lowering_.Emit({.run = kernel,
                    .in = {inputs[0], inputs[1], inputs[2]},
                    .out = out,
                    .parameter = parameter,
                    .mode_set = mode_set});
    return Lowering::Rows(out);
  }

  LaneInput WithSign(LaneInput input, Signs signs, uint32_t sign) {
    const Op op = !signs.abs ? v_xor_b32 : signs.neg ? v_or_b32 : v_and_b32;
    return Apply(lowering_.semantics.ops[op].kernel, {input, lowering_.Constant(signs.neg ? sign : ~sign)});
  }

  // A kernel picks the half of a 16-bit source itself; anything else takes a job.
  LaneInput Selected(LaneInput input, Type type, Select select, Signs signs, bool sext = false) {
    const bool narrow = Is16Bit(type) || IsPacked(type);
    const bool changes_sign = signs.abs || signs.neg;
    if (BitCount(select) == (narrow ? 16 : 32) && (!changes_sign || Dwords(type) == 1)) {
      if (changes_sign) input = WithSign(input, signs, 1U << (FirstBit(select) + BitCount(select) - 1));
      input.shift = static_cast<uint16_t>(FirstBit(select));
      return input;
    }
    const auto field = std::bit_cast<uint32_t>(FieldChange{.first_bit = FirstBit(select) & 31,
                                                           .bits = BitCount(select) & 63,
                                                           .sign_extend = sext,
                                                           .sign_bit = narrow ? 15U : 31U,
                                                           .clear_sign = signs.abs,
                                                           .flip_sign = signs.neg});
    if (Dwords(type) == 1) return Apply(modifiers_.extract, {input}, field);
    const LaneInput low = Apply(lowering_.semantics.ops[v_mov_b32].kernel, {input});
    input.at += input.high;
    Apply(modifiers_.extract, {input}, field);
    return low;
  }

  void Insert(uint32_t out, LaneInput value, Select select, Unused unused, uint32_t value_bits) {
    const FieldChange field = {.first_bit = FirstBit(select) & 31,
                               .bits = BitCount(select) & 63,
                               .sign_extend = unused == Unused::SignExtend,
                               .preserve = unused == Unused::Preserve,
                               .value_bits = value_bits & 63};
    lowering_.Emit({.run = modifiers_.insert,
                    .in = {value, Lowering::Rows(out)},
                    .out = out,
                    .parameter = std::bit_cast<uint32_t>(field)});
  }

  void CheckPackedSigns(unsigned index, Type type) const {
    if (!IsFloat(type) && (inst_.Bit(Field::NegLo, index) || inst_.Bit(Field::NegHi, index))) {
      RefuseLine("the manual does not say what neg_lo and neg_hi do to an integer source");
    }
  }

  // One half of a source of a packed instruction or dot product.
  LaneInput PackedHalf(unsigned index, bool high) {
    CheckPackedSigns(index, info_.source(index));
    const Operand& source = inst_.src(index);
    if (info_.format != Format::Vop3p)
      return Selected(sources_[index], Type::F16, HalfSelect(high), {source.abs, source.neg});
    const Select select = HalfSelect(inst_.Bit(high ? Field::OpSelHi : Field::OpSel, index));
    return Selected(sources_[index], Type::F16, select,
                    {.neg = inst_.Bit(high ? Field::NegHi : Field::NegLo, index)});
  }

  LaneInput DotSource(unsigned index) {
    const Type type = info_.source(index);
    const Operand& source = inst_.src(index);
    const bool vop3p = info_.format == Format::Vop3p;
    const bool swizzled = vop3p && (inst_.Bit(Field::OpSel, index) || !inst_.Bit(Field::OpSelHi, index));
    CheckPackedSigns(index, type);
    if (!IsPacked(type)) {
      if (swizzled || inst_.Bit(Field::NegHi, index))
        RefuseLine("the manual does not say what op_sel or neg_hi do to a 32-bit source");
      return Selected(sources_[index], type, Select::Dword, {.neg = inst_.Bit(Field::NegLo, index)});
    }
    if (!swizzled && !source.abs && !source.neg && !inst_.Bit(Field::NegLo, index) &&
        !inst_.Bit(Field::NegHi, index))
      return sources_[index];
    const uint32_t both = lowering_.NewTemporary();
    for (const bool high : {false, true}) {
      const LaneInput half = PackedHalf(index, high);
      lowering_.Emit({.run = modifiers_.move_half, .in = {half}, .out = both, .out_shift = high ? 16U : 0U});
    }
    return Lowering::Rows(both);
  }

  LaneInput Source(unsigned index) {
    const Operand& source = inst_.src(index);
    const Type type = inst_.SourceType(index);
    if (type == Type::Mask) return sources_[index];
    if (info_.name.starts_with("v_dot")) return DotSource(index);
    // An FP16 subtraction adds the negated source, as its packed form does, so a NaN there changes sign.
    const bool subtracted = (inst_.op == v_sub_f16 && index == 1) || (inst_.op == v_subrev_f16 && index == 0);
    const LaneInput input = Selected(sources_[index], type, SourceSelect(inst_, index),
                                     {source.abs, source.neg != subtracted}, source.sext);
    if (!info_.Has(kMixed) || type != Type::F16) return input;
    return Apply(lowering_.semantics.ops[v_cvt_f32_f16].kernel, {input});
  }

  // The mask of the lanes below each, as v_mbcnt_lo or v_mbcnt_hi sees it.
  LaneInput LanesBelow() {
    std::array<uint32_t, kRegisterWords> masks{};
    for (uint32_t i = 0; i < kRegisterWords; ++i) {
      const uint32_t lane = i / kRowLanes / lowering_.layout.waves() * kRowLanes + i % kRowLanes;
      masks[i] = static_cast<uint32_t>(LowBits<uint64_t>(lane) >> (inst_.op == v_mbcnt_hi_u32_b32 ? 32 : 0));
    }
    return Lowering::Rows(lowering_.layout.Table(masks));
  }

  // The semantic, and then the output modifiers of a float result. Missing inputs are zero.
  void Compute(Inputs inputs, Type result, Target target) {
    inputs.resize(3, lowering_.Constant(0));
    const bool clamps = inst_.Has(Field::Clamp);
    LaneJob job = {.run = clamps && semantic_.saturating != nullptr ? semantic_.saturating : semantic_.kernel,
                   .in = {inputs[0], inputs[1], inputs[2]},
                   .out = target.at,
                   .out_shift = target.shift,
                   .mask_out = info_.Has(kWritesExec) ? lowering_.layout.Scalar(kExec)
                                                      : lowering_.ScalarOutput(inst_.sdst()),
                   .parameter = semantic_.parameter_is_clamp ? inst_.Get(Field::Clamp) : semantic_.parameter,
                   .mode_clear = semantic_.mode_clear,
                   .mode_set = semantic_.mode_set};
    if (info_.Has(kReadsVcc)) job.parameter = lowering_.layout.Scalar(kVcc);
    lowering_.Emit(job);
    if (!IsFloat(result) || (!clamps && !inst_.Has(Field::Omod))) return;
    const bool always_scales = result == Type::F32 && info_.timing == Class::Transcendental;
    lowering_.Emit({.run = result == Type::F16   ? modifiers_.output_f16
                           : result == Type::F32 ? modifiers_.output_f32
                                                 : modifiers_.output_f64,
                    .in = {target.AsInput()},
                    .out = target.at,
                    .out_shift = target.shift,
                    .parameter = inst_.Get(Field::Omod) | (clamps ? kClampResult : 0) |
                                 (always_scales ? kScalesInAnyDenormalMode : 0),
                    .mode_set = FloatMode::kKeepInputs32 | FloatMode::kKeepInputsOther});
  }

  void LowerPlain() {
    const Type result = info_.result();
    const Select select = inst_.dst().present() ? ResultSelect(inst_) : Select::Dword;
    const bool direct = Is16Bit(result) ? BitCount(select) == 16 && ResultUnused(inst_) == Unused::Preserve
                                        : select == Select::Dword;
    const Target target = direct ? Target{destination_, FirstBit(select)} : Target{lowering_.NewTemporary()};
    Inputs inputs;
    for (unsigned i = 0; i < info_.source_count(); ++i) inputs.push_back(Source(i));
    if (semantic_.reversed)
      std::reverse(inputs.begin(), inputs.end() - (info_.source(2) == Type::Mask ? 1 : 0));
    if (info_.Has(kTied)) inputs.push_back(target.AsInput());
    if (info_.name.starts_with("v_mbcnt")) inputs.push_back(LanesBelow());
    Compute(inputs, result, target);
    if (!direct)
      Insert(destination_, target.AsInput(), select, ResultUnused(inst_), Is16Bit(result) ? 16 : 32);
  }

  // Each half of the result has its own inputs. The lower is set aside if the upper still needs what it
  // replaces.
  void ComputeHalves(const Inputs& low, const Inputs& high, Type result, uint32_t out) {
    const bool clobbers = std::ranges::any_of(
        high, [&](const LaneInput& input) { return input.at == out && input.shift == 0; });
    const Target first = {clobbers ? lowering_.NewTemporary() : out};
    Compute(low, result, first);
    Compute(high, result, {out, 16});
    if (clobbers) lowering_.Emit({.run = modifiers_.move_half, .in = {first.AsInput()}, .out = out});
  }

  void LowerPacked() {
    std::array<Inputs, 2> halves;
    for (const bool high : {false, true}) {
      Inputs& inputs = halves[high ? 1 : 0];
      for (unsigned i = 0; i < info_.source_count(); ++i) inputs.push_back(PackedHalf(i, high));
      if (info_.Has(kTied)) inputs.push_back(Target{destination_, high ? 16U : 0U}.AsInput());
    }
    ComputeHalves(halves[0], halves[1], info_.result() == Type::PkF16 ? Type::F16 : Type::B16, destination_);
  }

  void LowerPair() {
    const Type result = info_.result() == Type::PkF16 || inst_.op == v_pack_b32_f16 ? Type::F16 : Type::B16;
    const Select select = ResultSelect(inst_);
    const uint32_t out = select == Select::Dword ? destination_ : lowering_.NewTemporary();
    const LaneInput low = Source(0);
    ComputeHalves({low}, {Source(1)}, result, out);
    if (out != destination_) Insert(destination_, Lowering::Rows(out), select, ResultUnused(inst_), 32);
  }

  void LowerQuadSad() {
    const Semantic& align = lowering_.semantics.ops[v_alignbyte_b32];
    LaneInput high = sources_[0];
    high.at += high.high;
    std::array<LaneInput, 4> sums;
    for (uint32_t i = 0; i < 4; ++i) {
      sums[i] = Apply(align.kernel, {high, sources_[0], lowering_.Constant(i)}, align.parameter);
      Compute({sums[i], sources_[1], Lowering::Rows(sources_[2].at + i * kRegisterWords)}, Type::B32,
              {sums[i].at});
    }
    for (uint32_t i = 0; i < 4; ++i) Move(destination_ + i * kRegisterWords, sums[i]);
  }

  void Move(uint32_t out, LaneInput value) {
    lowering_.Emit({.run = lowering_.semantics.ops[v_mov_b32].kernel, .in = {value}, .out = out});
  }

  void LowerSwap() {
    const bool indexed = info_.Has(kIndexed);
    const uint32_t a = indexed ? ReadIndexed(lowering_, inst_.src(0).reg, IndexField::Low)
                               : FileLayout::Vector(inst_.src(0).reg);
    const uint32_t b = indexed ? ReadIndexed(lowering_, inst_.dst().reg, IndexField::High) : destination_;
    const uint32_t spare = lowering_.NewTemporary();
    Move(spare, Lowering::Rows(b));
    Move(b, Lowering::Rows(a));
    Move(a, Lowering::Rows(spare));
    if (!indexed) return;
    WriteIndexed(lowering_, inst_.dst().reg, IndexField::High, b);
    WriteIndexed(lowering_, inst_.src(0).reg, IndexField::Low, a);
  }

  Lowering& lowering_;
  const Instruction& inst_;
  const OpInfo& info_;
  Semantic semantic_;
  const ModifierKernels& modifiers_;
  uint32_t destination_;
  Inputs sources_;
};

}  // namespace

void LowerValu(Lowering& lowering) {
  const Op op = lowering.inst().op;
  if (op == v_illegal) return lowering.Emit({.run = RaiseIllegalInstruction});
  if (op == v_nop || op == v_pipeflush || op == v_clrexcp || LowerLaneAccess(lowering)) return;
  if (lowering.inst().info().timing == Class::Interpolate) return LowerInterpolation(lowering);
  LowerValuAs(lowering, lowering.inst());
}

void LowerValuAs(Lowering& lowering, const Instruction& equivalent) {
  ValuLowering(lowering, equivalent).Run();
}

}  // namespace halfwave::rdna2
