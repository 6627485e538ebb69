#include "isa/rdna2/passes/kernel.h"

#include <algorithm>

#include "isa/rdna2/rules.h"

namespace halfwave::rdna2::passes {

Ref* Node::Find(Slot slot) {
  const auto found = std::ranges::find(refs, slot, &Ref::slot);
  return found == refs.end() ? nullptr : &*found;
}

const Ref* Node::Find(Slot slot) const { return const_cast<Node*>(this)->Find(slot); }

const Values& Node::results() const {
  static const Values none;
  const Ref* ref = Find(Slot::Dst);
  return ref == nullptr ? none : ref->values;
}

Input Node::input(unsigned index) const {
  const Ref* ref = Find(SourceSlot(index));
  return ref == nullptr ? Input{inst.src(index)} : Input{inst.src(index), ref->layout, ref->values};
}

void Node::SetInput(unsigned index, const Input& input) {
  const Slot slot = SourceSlot(index);
  inst.src(index) = input.operand;
  if (const auto old = std::ranges::find(refs, slot, &Ref::slot); old != refs.end()) refs.erase(old);
  if (!input.values.empty()) refs.push_back({.slot = slot, .layout = input.layout, .values = input.values});
}

void Node::SetResult(Layout layout, Values values) {
  if (Find(Slot::Dst) == nullptr) refs.push_back({Slot::Dst, Role::Write});
  Ref& result = *Find(Slot::Dst);
  const auto count = static_cast<unsigned>(values.size());
  inst.dst() = inst.info().IsVector() ? Registers(Vgpr(0), (count + 1) / 2) : Registers(Sgpr(0), count);
  result.layout = layout;
  result.values = std::move(values);
}

bool Node::HasHalfResult() const {
  const Ref* result = Find(Slot::Dst);
  return result != nullptr && result->layout == Layout::Half;
}

bool Node::IsPure() const {
  const OpInfo& info = inst.info();
  const bool scalar = info.timing == Class::Salu && inst.op != Op::s_getreg_b32 && inst.op != Op::s_getpc_b64;
  const bool vector = info.IsValu() && inst.form < Form::Dpp16 && !info.Has(kScalarResult) &&
                      !inst.sdst().present() && ReachOf(inst) == Reach::Active;
  const auto unusual = [](const Operand& operand) {
    return operand.present() && (operand.reg == kExec || operand.reg == kExec + 1 || operand.reg == kExecz ||
                                 operand.reg == kLdsDirect);
  };
  return (scalar || vector) && Find(Slot::Dst) != nullptr && inst.relocation == 0 &&
         !info.Has(kReadsExec | kWritesExec) && std::ranges::none_of(inst.operands, unusual) &&
         std::ranges::count(refs, Role::Modify, &Ref::role) == 0;
}

bool Node::IsScalarLoad() const {
  return inst.info().format == Format::Smem && inst.info().traits.access == Access::Load &&
         Find(Slot::Dst) != nullptr && Find(Slot::Src0) != nullptr && !inst.Has(Field::Glc) &&
         !inst.Has(Field::Dlc);
}

bool Node::ChangesFloatMode() const {
  return inst.op == Op::s_round_mode || inst.op == Op::s_denorm_mode || inst.op == Op::s_setreg_b32 ||
         inst.op == Op::s_setreg_imm32_b32;
}

bool Node::FitsConstantBus() const {
  Instruction numbered = inst;
  Values seen;
  for (const Ref& ref : refs) {
    if (ref.slot == Ref::kImplied || ref.Writes() || inst.operands[ref.slot].IsVgpr()) continue;
    const auto number = std::ranges::find(seen, ref.values[0]) - seen.begin();
    numbered.operands[ref.slot].reg = Sgpr(static_cast<unsigned>(number));
    seen.push_back(ref.values[0]);
  }
  return ConstantBusReads(numbered) <= ConstantBusLimit(numbered);
}

Reach ReachOf(const Instruction& inst) {
  const OpInfo& info = inst.info();
  const bool permutes = inst.op == Op::v_permlane16_b32 || inst.op == Op::v_permlanex16_b32;
  const bool reads_inactive = inst.Has(Field::Fi) || (permutes && inst.Bit(Field::OpSel, 0));
  if (reads_inactive || inst.op == Op::v_readlane_b32 || inst.op == Op::v_writelane_b32) return Reach::All;
  if (!info.Has(kSampled) || info.Has(kGradients)) return Reach::Active;
  const bool explicit_level = inst.op != Op::image_get_lod && info.name.find("_l") != std::string_view::npos;
  return explicit_level ? Reach::Active : Reach::Quads;
}

void SetBit(Instruction& inst, Field field, unsigned index, bool bit) {
  inst.Set(field, (inst.Get(field) & ~(1U << index)) | (bit ? 1U : 0U) << index);
}

Node MakeNode(Op op, LineNumber line, Layout layout, Values results, std::span<const Input> inputs) {
  Node node;
  node.inst.op = op;
  node.inst.line = line;
  node.open_form = Info(op).IsValu();
  node.SetResult(layout, std::move(results));
  for (unsigned i = 0; i < inputs.size(); ++i) node.SetInput(i, inputs[i]);
  return node;
}

Node MakeHalfCopy(LineNumber line, Value result, const Input& input) {
  Node node = MakeNode(Op::v_mov_b32, line, Layout::Half, {result}, {&input, 1});
  node.tie = Slot::Src0;
  return node;
}

Input Constant(uint32_t bits, Type type) {
  const auto reg = InlineConstant(bits, type);
  return {reg ? Registers(*reg) : Literal(bits)};
}

std::vector<Site> Kernel::Sites() const {
  std::vector<Site> sites;
  for (BlockIndex block = 0; block < blocks.size(); ++block) {
    for (uint32_t i = 0; i < blocks[block].nodes.size(); ++i) sites.push_back({block, i});
  }
  return sites;
}

std::vector<Site> Kernel::HottestFirst() const {
  std::vector<Site> sites = Sites();
  std::ranges::stable_sort(sites, std::greater<>(), [&](Site site) { return blocks[site.block].loop_depth; });
  return sites;
}

Value Kernel::NewValue(Reg file) {
  values.push_back({.home = file, .fresh = true});
  return static_cast<Value>(values.size() - 1);
}

void Edits::Apply(Kernel& kernel) {
  std::ranges::stable_sort(inserts_, {}, &std::pair<Site, Node>::first);
  auto next = inserts_.begin();
  for (BlockIndex block = 0; block < kernel.blocks.size(); ++block) {
    std::vector<Node> old = std::exchange(kernel.blocks[block].nodes, {});
    std::vector<Node>& nodes = kernel.blocks[block].nodes;
    nodes.reserve(old.size());
    for (uint32_t i = 0; i <= old.size(); ++i) {
      for (; next != inserts_.end() && next->first == Site{block, i}; ++next)
        nodes.push_back(std::move(next->second));
      if (i < old.size() && !old[i].removed) nodes.push_back(std::move(old[i]));
    }
  }
  inserts_.clear();
}

void Kernel::Note(const Node& node, std::string reason) {
  obstacles.push_back({node.inst.line, std::move(reason)});
}

}  // namespace halfwave::rdna2::passes
