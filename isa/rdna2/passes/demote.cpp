#include <algorithm>
#include <map>

#include "isa/half.h"
#include "isa/rdna2/immediates.h"
#include "isa/rdna2/passes/def_use.h"
#include "isa/rdna2/passes/transforms.h"
#include "isa/text.h"

namespace halfwave::rdna2::passes {
namespace {

constexpr auto kHalfOps = std::to_array<std::pair<Op, Op>>({
    {Op::v_add_f32, Op::v_add_f16},   {Op::v_sub_f32, Op::v_sub_f16},   {Op::v_subrev_f32, Op::v_subrev_f16},
    {Op::v_mul_f32, Op::v_mul_f16},   {Op::v_fma_f32, Op::v_fma_f16},   {Op::v_fmaak_f32, Op::v_fma_f16},
    {Op::v_fmamk_f32, Op::v_fma_f16}, {Op::v_min_f32, Op::v_min_f16},   {Op::v_max_f32, Op::v_max_f16},
    {Op::v_min3_f32, Op::v_min3_f16}, {Op::v_max3_f32, Op::v_max3_f16}, {Op::v_med3_f32, Op::v_med3_f16},
    {Op::v_rcp_f32, Op::v_rcp_f16},   {Op::v_rsq_f32, Op::v_rsq_f16},   {Op::v_sqrt_f32, Op::v_sqrt_f16},
    {Op::v_log_f32, Op::v_log_f16},   {Op::v_exp_f32, Op::v_exp_f16},   {Op::v_sin_f32, Op::v_sin_f16},
    {Op::v_cos_f32, Op::v_cos_f16},
});

std::optional<Op> HalfOp(Op op) {
  const auto* found = std::ranges::find(kHalfOps, op, &std::pair<Op, Op>::first);
  return found == kHalfOps.end() ? std::nullopt : std::optional(found->second);
}

// Nothing if the constant would overflow, or vanish as a guard against division by zero would.
std::optional<Input> HalfConstant(const Operand& constant) {
  const auto value = std::bit_cast<float>(static_cast<uint32_t>(ConstantBits(constant, Type::F32)));
  const uint16_t half = ToHalf(value);
  const unsigned magnitude = half & 0x7fffU;
  if (magnitude >= 0x7c00 || (magnitude == 0 && value != 0)) return std::nullopt;
  return Constant(half, Type::F16);
}

// An error in its sources stays an error of about that size in a float result.
bool TakesFloatsToFloats(const Instruction& inst) {
  const OpInfo& info = inst.info();
  const bool moves =
      inst.op == Op::v_mov_b32 || inst.op == Op::v_cndmask_b32 || inst.op == Op::v_pack_b32_f16;
  const bool divides = info.name.starts_with("v_div_");
  return info.IsValu() && info.timing != Class::Interpolate && !inst.sdst().present() && !divides &&
         (moves || (IsFloat(info.result()) && IsFloat(info.source(0))));
}

bool IsOutput(const Instruction& inst, const Ref& ref) {
  const OpInfo& info = inst.info();
  if (inst.op == Op::exp) return inst.Get(Field::Target) < kTargetMrtz;
  return info.timing == Class::Vmem && info.format != Format::Scratch &&
         info.traits.access == Access::Store && ref.slot == Slot::Src1;
}

// A float is named by the value of its low half. Where both are read, it lives on in FP32 and in FP16.
class Demoter {
 public:
  explicit Demoter(Kernel& kernel)
      : kernel_(kernel), def_use_(kernel), exact_(kernel.values.size()), floats_(kernel.values.size()) {}

  Summary Run() {
    FindExactValues();
    FindWholeFloats();
    std::vector<Site> demoted;
    for (const Site site : kernel_.Sites()) {
      if (MayDemote(kernel_[site])) demoted.push_back(site);
    }
    if (demoted.empty()) return std::nullopt;
    for (const Site site : demoted) floats_[kernel_[site].results()[0]].computed_as_half = true;
    for (const Site site : kernel_.Sites()) {
      Node& node = kernel_[site];
      if (const auto op = HalfOp(node.inst.op); op && std::ranges::binary_search(demoted, site)) {
        Demote(site, *op);
      } else if (node.inst.op == Op::v_cvt_pkrtz_f16_f32 || node.inst.op == Op::v_cvt_f16_f32) {
        BypassConversion(site);
      }
    }
    FeedHalves(demoted);
    edits_.Apply(kernel_);
    RemoveDeadCode(kernel_);
    return fmt::format("demoted {} to FP16", Counted(demoted.size(), "operation"));
  }

 private:
  struct Float {
    Value high = kNoValue;
    Value half = kNoValue;
    bool is_whole = true;  // Its halves are never touched apart.
    bool computed_as_half = false;
  };

  void FindExactValues() {
    std::vector<Value> pending;
    const auto demand = [&](const Ref& ref) {
      for (const Value value : ref.values) {
        if (value == kNoValue || exact_[value] || !ref.Reads()) continue;
        exact_[value] = true;
        pending.push_back(value);
      }
    };
    for (const Site site : kernel_.Sites()) {
      for (const Ref& ref : kernel_[site].refs) {
        if (!TakesFloatsToFloats(kernel_[site].inst) && !IsOutput(kernel_[site].inst, ref)) demand(ref);
      }
    }
    while (!pending.empty()) {
      const Value value = pending.back();
      pending.pop_back();
      for (const Site site : def_use_.writes(value)) std::ranges::for_each(kernel_[site].refs, demand);
    }
  }

  void FindWholeFloats() {
    for (const Site site : kernel_.Sites()) {
      for (const Ref& ref : kernel_[site].refs) {
        if (ref.slot == Ref::kImplied || !kernel_[site].inst.operands[ref.slot].IsVgpr()) continue;
        for (size_t i = 0; i < ref.values.size(); ++i) {
          if (ref.values[i] == kNoValue) continue;
          const Value other = ref.layout == Layout::Fixed ? ref.values[i ^ 1] : kNoValue;
          Float& number = floats_[ref.values[i]];
          number.is_whole &= other != kNoValue && (number.high == kNoValue || number.high == other);
          number.high = other;
        }
      }
    }
  }

  bool IsWhole(const Values& values) const {
    return floats_[values[0]].is_whole && floats_[values[1]].is_whole;
  }

  bool MayDemote(const Node& node) {
    const Instruction& inst = node.inst;
    if (!HalfOp(inst.op)) return false;
    const auto refuse = [&](std::string reason) {
      kernel_.Note(node, std::move(reason));
      return false;
    };
    if (!node.IsPure() || inst.form > Form::Vop3 || inst.Has(Field::Omod))
      return refuse("its modifiers need FP32");
    if (exact_[node.results()[0]] || exact_[node.results()[1]])
      return refuse(
          "the result feeds an address, a coordinate, a comparison or something else that must be exact");
    bool whole = IsWhole(node.results());
    for (unsigned i = 0; i < inst.info().source_count(); ++i) {
      const Input input = node.input(i);
      if (input.operand.IsConstant() && !HalfConstant(input.operand))
        return refuse("FP16 cannot hold the constant");
      whole &=
          input.operand.IsVgpr() ? IsWhole(input.values) : input.operand.IsConstant() || input.IsScalar();
    }
    return whole || refuse("an operand also holds other things than FP32 values");
  }

  Value HalfOf(Value low) {
    if (floats_[low].half == kNoValue) floats_[low].half = kernel_.NewHalf();
    return floats_[low].half;
  }

  static Node Narrowing(LineNumber line, Value half, Input from) {
    from.operand.neg = from.operand.abs = false;
    return MakeNode(Op::v_cvt_f16_f32, line, Layout::Half, {half}, {&from, 1});
  }

  // What a load writes is converted where it is read, so that the wait for it comes no earlier.
  bool ConvertsAtReader(const Input& input) const {
    const std::optional<Site> site = def_use_.Definition(input.values[0]);
    return input.IsScalar() || def_use_.writes(input.values[0]).empty() ||
           (site && !kernel_[*site].inst.info().IsValu());
  }

  Input HalfInput(Site site, const Input& input) {
    if (input.operand.IsConstant()) return HalfConstant(input.operand).value_or(input);
    if (!ConvertsAtReader(input)) return Input::Half(HalfOf(input.values[0]));
    const auto [known, fresh] = converted_.try_emplace({site.block, input.values[0]});
    if (fresh || !def_use_.IsStable(input.values[0])) {
      known->second = kernel_.NewHalf();
      edits_.Before(site, Narrowing(kernel_[site].inst.line, known->second, input));
    }
    return Input::Half(known->second);
  }

  void Demote(Site site, Op op) {
    const Node wide = kernel_[site];
    const Value half = HalfOf(wide.results()[0]);
    Node node = MakeNode(op, wide.inst.line, Layout::Half, {half}, {});
    for (unsigned i = 0; i < wide.inst.info().source_count(); ++i) {
      node.SetInput(i, HalfInput(site, wide.input(i)));
      node.inst.src(i).neg = wide.inst.src(i).neg;
      node.inst.src(i).abs = wide.inst.src(i).abs;
    }
    node.inst.Set(Field::Clamp, wide.inst.Get(Field::Clamp));
    node.tie = wide.tie;
    kernel_[site] = std::move(node);
    edits_.After(site, MakeNode(Op::v_cvt_f32_f16, wide.inst.line, Layout::Fixed, wide.results(),
                                std::array{Input::Half(half)}));
  }

  void BypassConversion(Site site) {
    const Node node = kernel_[site];
    const unsigned count = node.inst.info().source_count();
    const auto is_half = [&](unsigned i) {
      return node.inst.src(i).IsVgpr() && floats_[node.input(i).values[0]].computed_as_half;
    };
    const auto has_signs = [](const Operand& operand) { return operand.neg || operand.abs; };
    if (!node.IsPure() || node.inst.form > Form::Vop3 || node.inst.Has(Field::Clamp) ||
        node.inst.Has(Field::Omod) || std::ranges::any_of(node.inst.operands, has_signs) ||
        !(is_half(0) || is_half(count - 1)) || std::ranges::any_of(node.results(), [&](Value result) {
          return result == kNoValue || exact_[result];
        })) {
      return;
    }
    // A source that stays FP32 is read first, since the result may overwrite it.
    for (unsigned step = 0; step < count; ++step) {
      const unsigned i = is_half(0) ? count - 1 - step : step;
      const Value result = node.results()[i];
      edits_.Before(site, is_half(i) ? MakeHalfCopy(node.inst.line, result,
                                                    Input::Half(HalfOf(node.input(i).values[0])))
                                     : Narrowing(node.inst.line, result, node.input(i)));
    }
    kernel_[site].removed = true;
  }

  Node Feeding(const Node& writer, Value low) const {
    const Float& number = floats_[low];
    const Instruction& inst = writer.inst;
    const bool plain = inst.form == Form::Native && inst.src(0).IsConstant() && inst.op == Op::v_mov_b32;
    if (const auto constant = plain ? HalfConstant(inst.src(0)) : std::nullopt)
      return MakeHalfCopy(inst.line, number.half, *constant);
    return Narrowing(inst.line, number.half, {Registers(Vgpr(0)), Layout::Fixed, {low, number.high}});
  }

  // Each write that stays FP32 also updates the FP16 twin. They come first, as the next node may read it.
  void FeedHalves(const std::vector<Site>& demoted) {
    Edits feeds;
    for (Value low = 0; low < floats_.size(); ++low) {
      if (floats_[low].half == kNoValue) continue;
      if (def_use_.ArrivesWithWave(low)) {
        Node launch;
        launch.inst.line = kernel_[def_use_.writes(low)[0]].inst.line;
        feeds.Before({0, 0}, Feeding(launch, low));
      }
      for (const Site site : def_use_.writes(low)) {
        if (!std::ranges::binary_search(demoted, site) && kernel_[site].inst.op != Op::v_interp_p1_f32)
          feeds.After(site, Feeding(kernel_[site], low));
      }
    }
    edits_.PutFirst(std::move(feeds));
  }

  Kernel& kernel_;
  const DefUse def_use_;
  std::vector<bool> exact_;
  std::vector<Float> floats_;
  std::map<std::pair<BlockIndex, Value>, Value> converted_;
  Edits edits_;
};

}  // namespace

Summary DemoteToHalf(Kernel& kernel) { return Demoter(kernel).Run(); }

}  // namespace halfwave::rdna2::passes
