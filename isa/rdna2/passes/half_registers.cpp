#include <algorithm>

#include "isa/rdna2/passes/def_use.h"
#include "isa/rdna2/passes/forms.h"
#include "isa/rdna2/passes/transforms.h"

namespace halfwave::rdna2::passes {
namespace {

// The half of its source that a 32-bit instruction moves to the low half of its result, if that is all it
// does.
std::optional<Input> LowHalfMoved(const Node& node) {
  const Instruction& inst = node.inst;
  const bool shifts =
      inst.op == Op::v_lshrrev_b32 && inst.src(0).IsConstant() && ConstantBits(inst.src(0), Type::B32) == 16;
  if (inst.form > Form::Vop3 || (inst.op != Op::v_mov_b32 && !shifts)) return std::nullopt;
  Input source = node.input(shifts ? 1 : 0);
  if (source.operand.IsVgpr()) return Input::Half(source.values[shifts ? 1 : 0]);
  if (source.operand.IsConstant() && !shifts)
    return Constant(ConstantBits(source.operand, Type::B32) & 0xffff, Type::F16);
  source.operand.high = shifts;
  return source.IsScalar() ? std::optional(source) : std::nullopt;
}

void Narrow(Node& node, const DefUse& def_use) {
  Instruction& inst = node.inst;
  const Values results = node.results();
  if (node.open_form || !node.IsPure() || results.size() != 2 || !inst.dst().IsVgpr()) return;
  const Select select = ResultSelect(inst);
  const Value other = results[select == Select::Word1 ? 0 : 1];
  if (other == kNoValue || results[0] == kNoValue || !def_use.reads(other).empty()) return;
  if (const std::optional<Input> moved = LowHalfMoved(node)) {
    node = MakeHalfCopy(inst.line, results[0], *moved);
  } else if (inst.form == Form::Sdwa && Is16Bit(inst.info().result()) && BitCount(select) >= 16) {
    if (select == Select::Dword) inst.Set(Field::DstSel, static_cast<uint32_t>(Select::Word0));
    inst.Set(Field::DstUnused, static_cast<uint32_t>(Unused::Preserve));
    std::ranges::replace(node.Find(Slot::Dst)->values, other, kNoValue);
    OpenForm(node);
  }
}

// A load of an unsigned short whose high half nothing reads may as well leave that half alone.
void NarrowLoad(Node& node, const DefUse& def_use) {
  const OpInfo& info = node.inst.info();
  if (info.traits.element != Element::U16 || node.results().size() != 2 ||
      !def_use.reads(node.results()[1]).empty())
    return;
  const std::string stem(info.name.substr(0, info.name.find("ushort")));
  const std::optional<Op> op = FindOp(stem + (info.format == Format::Ds ? "_d16" : "short_d16"));
  if (!op) return;
  node.inst.op = *op;
  node.Find(Slot::Dst)->values[1] = kNoValue;
  OpenForm(node);
}

}  // namespace

void LoosenHalves(Kernel& kernel) {
  const DefUse def_use(kernel);
  for (const Site site : kernel.Sites()) {
    Node& node = kernel[site];
    Narrow(node, def_use);
    if (kernel.shares_vgprs) NarrowLoad(node, def_use);
    if (node.IsHalfCopy() && node.inst.src(0).IsVgpr()) node.tie = Slot::Src0;
  }
}

Summary UseHalfRegisters(Kernel& kernel) {
  const std::vector<Site> sites = kernel.Sites();
  if (std::ranges::none_of(sites, [&](Site site) { return kernel[site].HasHalfResult(); }))
    return std::nullopt;
  LoosenHalves(kernel);
  kernel.half_registers = true;
  return "gave each 16-bit value half of a VGPR";
}

}  // namespace halfwave::rdna2::passes
