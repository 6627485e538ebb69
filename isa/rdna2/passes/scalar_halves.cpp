#include "isa/rdna2/passes/scalar_halves.h"

#include <algorithm>

#include "isa/rdna2/passes/forms.h"

namespace halfwave::rdna2::passes {
namespace {

class Forwarder {
 public:
  Forwarder(Kernel& kernel, Forwarded what)
      : kernel_(kernel), def_use_(kernel), modes_(kernel), what_(what) {}

  unsigned Run() {
    unsigned count = 0;
    for (const Site site : kernel_.Sites()) {
      for (unsigned i = 0; i < 3 && kernel_[site].inst.info().IsValu(); ++i)
        count += Forward(site, i) ? 1U : 0U;
    }
    return count;
  }

 private:
  std::optional<Input> ScalarBehind(Value value, Site reader) const {
    const std::optional<Site> site = def_use_.Definition(value);
    if (!site) return std::nullopt;
    const Node& node = kernel_[*site];
    const bool converts = what_ == Forwarded::Conversions;
    if (converts ? !ConvertsScalar(node) || !modes_.SameAt(*site, reader) : !node.IsHalfCopy())
      return std::nullopt;
    Input input = node.input(0);
    if (!input.IsScalar() || !def_use_.IsStable(input.values[0])) return std::nullopt;
    input.operand.convert = converts;
    return input;
  }

  bool Forward(Site site, unsigned index) {
    const Ref* ref = kernel_[site].Find(SourceSlot(index));
    if (ref == nullptr || ref->layout == Layout::Fixed) return false;
    const Type type = kernel_[site].inst.SourceType(index);
    if (what_ == Forwarded::Conversions && type != Type::F16 && type != Type::PkF16) return false;
    std::optional<Input> input = ScalarBehind(ref->values[0], site);
    if (!input) return false;
    Node node = kernel_[site];
    if (ref->layout == Layout::Pair) {
      const std::optional<Input> high = ScalarBehind(ref->values[1], site);
      const auto pair = high ? PairScalars(kernel_, def_use_, *input, *high) : std::nullopt;
      if (!pair) return false;
      input = pair->input;
      SetBit(node.inst, Field::OpSel, index, pair->low_from_high);
      SetBit(node.inst, Field::OpSelHi, index, pair->high_from_high);
    }
    input->operand.neg = node.inst.src(index).neg;
    input->operand.abs = node.inst.src(index).abs;
    node.SetInput(index, *input);
    if (!node.FitsConstantBus()) {
      kernel_.Note(node, "the constant bus carries two scalar values, so a third goes through a VGPR");
      return false;
    }
    if (input->operand.high && !ReachesHighHalves(kernel_, node)) {
      kernel_.Note(node, "with a literal, this instruction cannot read the high half of an SGPR");
      return false;
    }
    kernel_[site] = std::move(node);
    return true;
  }

  Kernel& kernel_;
  const DefUse def_use_;
  const FloatModes modes_;
  Forwarded what_;
};

}  // namespace

bool ConvertsScalar(const Node& node) {
  const Instruction& inst = node.inst;
  return inst.op == Op::v_cvt_f16_f32 && node.open_form && inst.src(0).reg.IsSgpr() && !inst.src(0).neg &&
         !inst.src(0).abs && !inst.Has(Field::Clamp) && !inst.Has(Field::Omod);
}

void NoteOtherConversions(Kernel& kernel) {
  for (const Site site : kernel.Sites()) {
    const Node& node = kernel[site];
    if (!node.input(0).IsScalar() && !node.input(1).IsScalar()) continue;
    if (node.inst.op == Op::v_cvt_pkrtz_f16_f32)
      kernel.Note(node, "this conversion rounds toward zero, whatever the mode");
    if (node.inst.op == Op::v_cvt_f16_f32 && !ConvertsScalar(node))
      kernel.Note(node, "this conversion has modifiers");
  }
}

std::vector<DwordReaders> ReadersOf(Kernel& kernel, const DefUse& def_use, const FloatModes& modes,
                                    Site load) {
  if (!kernel[load].IsScalarLoad() || kernel[load].inst.info().Has(kConvertsToLower | kConvertsToUpper))
    return {};
  std::vector<DwordReaders> dwords;
  bool any = false;
  for (const Value value : kernel[load].results()) {
    DwordReaders& readers = dwords.emplace_back();
    for (const Site site : def_use.reads(value)) {
      const bool converts = ConvertsScalar(kernel[site]);
      if (converts && def_use.Definition(value) && modes.SameAt(load, site)) {
        readers.conversions.push_back(site);
        any = true;
        continue;
      }
      readers.needs_fp32 = true;
      if (converts) {
        kernel.Note(kernel[site], def_use.Definition(value) ? "the float mode may change after the load"
                                                            : "the value does not always come from one load");
      }
    }
  }
  return any ? dwords : std::vector<DwordReaders>{};
}

unsigned CopyFromHalves(Kernel& kernel, std::span<const DwordReaders> dwords, const Values& packed,
                        unsigned first_half) {
  unsigned count = 0;
  for (unsigned i = 0; i < dwords.size(); ++i) {
    Input half = Input::Scalar(packed[(first_half + i) / 2]);
    half.operand.high = (first_half + i) % 2 != 0;
    for (const Site site : dwords[i].conversions) {
      kernel[site] = MakeHalfCopy(kernel[site].inst.line, kernel[site].results()[0], half);
      ++count;
    }
  }
  return count;
}

std::optional<ScalarPair> PairScalars(const Kernel& kernel, const DefUse& def_use, const Input& low,
                                      const Input& high) {
  if (low.operand.convert != high.operand.convert) return std::nullopt;
  ScalarPair pair{Input::Scalar(low.values[0]), low.operand.high, high.operand.high};
  pair.input.operand.convert = low.operand.convert;
  if (low.values == high.values) return pair;
  // cvt() takes an aligned pair of SGPRs, which is sure to be one if both come from one load.
  const std::optional<Site> load = def_use.Definition(low.values[0]);
  const Reg home = kernel.values[low.values[0]].home;
  if (!low.operand.convert || !load || load != def_use.Definition(high.values[0]) ||
      (home.code ^ kernel.values[high.values[0]].home.code) != 1) {
    return std::nullopt;
  }
  pair.low_from_high = home.code % 2 != 0;
  pair.high_from_high = !pair.low_from_high;
  pair.input.values.insert(pair.input.values.begin() + (pair.low_from_high ? 0 : 1), high.values[0]);
  pair.input.operand.dwords = 2;
  return pair;
}

unsigned ForwardScalars(Kernel& kernel, Forwarded what) {
  const unsigned count = Forwarder(kernel, what).Run();
  RemoveDeadCode(kernel);
  return count;
}

}  // namespace halfwave::rdna2::passes
