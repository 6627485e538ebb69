#include "isa/rdna2/bindings.h"

#include "isa/bits.h"
#include "isa/rdna2/control_flow.h"
#include "isa/rdna2/effects.h"

namespace halfwave::rdna2 {
namespace {

struct Value {
  enum class Kind : uint8_t { Unknown, Constant, Incoming, Loaded };

  Kind kind = Kind::Unknown;
  Reg origin;           // The SGPR that arrived with it, or with the pointer that it was loaded through.
  uint32_t number = 0;  // The constant, what was added to the incoming value, or the offset of the load.

  bool operator==(const Value&) const = default;
};
using Kind = Value::Kind;
using Values = std::array<Value, 128>;

Value ValueOf(const Values& values, const Operand& operand, unsigned dword = 0) {
  if (operand.IsConstant())
    return {Kind::Constant, {}, static_cast<uint32_t>(ConstantBits(operand, Type::B64) >> 32 * dword)};
  if (operand.reg == kNull) return {Kind::Constant};
  return operand.IsRegister() && operand.reg.IsScalar() ? values[operand.reg.code + dword] : Value{};
}

Value Sum(Value a, Value b) {
  if (a.kind == Kind::Constant) std::swap(a, b);
  if (b.kind != Kind::Constant || (a.kind != Kind::Constant && a.kind != Kind::Incoming)) return {};
  return {a.kind, a.origin, a.number + b.number};
}

Value Result(const Values& values, const Instruction& inst, unsigned dword) {
  switch (inst.op) {
    case Op::s_mov_b32:
    case Op::s_mov_b64: return ValueOf(values, inst.src(0), dword);
    case Op::s_movk_i32:
      return {Kind::Constant, {}, static_cast<uint32_t>(SignExtend(inst.Get(Field::Simm16), 16))};
    case Op::s_add_i32:
    case Op::s_add_u32:
    case Op::s_addc_u32: return Sum(ValueOf(values, inst.src(0)), ValueOf(values, inst.src(1)));
    default: break;
  }
  if (inst.info().format != Format::Smem || inst.src(0).dwords != 2) return {};
  const Value address = Sum(ValueOf(values, inst.src(0)), ValueOf(values, inst.src(1)));
  if (address.kind != Kind::Incoming) return {};
  return {Kind::Loaded, address.origin, address.number + inst.Get(Field::Offset) + 4 * dword};
}

void Step(Values& values, const Instruction& inst, WaveSize wave) {
  std::array<Value, 16> results;
  const unsigned dwords = inst.dst().IsRegister() && inst.dst().reg.IsScalar() ? inst.dst().dwords : 0;
  for (unsigned i = 0; i < dwords; ++i) results[i] = Result(values, inst, i);
  for (const RegisterUse& use : Writes(inst, wave)) {
    if (use.first.IsScalar()) std::fill_n(&values[use.first.code], use.dwords, Value{});
  }
  std::copy_n(results.begin(), dwords, &values[dwords != 0 ? inst.dst().reg.code : 0]);
}

void Observe(const Values& values, const Instruction& inst, ShaderInputs& inputs) {
  const OpInfo& info = inst.info();
  if (info.traits.access == Access::None || (info.format != Format::Smem && !info.IsBuffer())) return;
  const Operand& base = inst.src(info.IsBuffer() ? 2 : 0);
  const Value first = ValueOf(values, base);
  if (base.dwords == 4 && first.kind == Kind::Loaded) inputs.buffers.insert({first.origin, first.number});
  if (base.dwords == 2 && first.kind == Kind::Incoming) {
    const Value upper = ValueOf(values, base, 1);
    inputs.pointers.emplace(first.origin,
                            upper.kind == Kind::Constant ? std::optional(upper.number) : std::nullopt);
  }
}

}  // namespace

ShaderInputs FindShaderInputs(const Program& program) {
  const ControlFlow flow(program);
  std::vector<std::optional<Values>> on_entry(flow.blocks.size());
  Values& first = on_entry[0].emplace();
  for (unsigned i = 0; i < kSgprCount; ++i) first[i] = {Kind::Incoming, Sgpr(i)};
  ShaderInputs inputs;
  for (std::set<BlockIndex> pending = {0}; !pending.empty();) {
    const BlockIndex index = pending.extract(pending.begin()).value();
    const Block& block = flow.blocks[index];
    Values values = on_entry[index].value();
    for (InstructionIndex i = block.first; i < block.end; ++i) {
      Observe(values, program.code[i], inputs);
      Step(values, program.code[i], program.wave);
    }
    for (const BlockIndex next : block.successors) {
      Values merged = on_entry[next].value_or(values);
      for (size_t reg = 0; reg < merged.size(); ++reg)
        merged[reg] = merged[reg] == values[reg] ? merged[reg] : Value{};
      if (std::exchange(on_entry[next], merged) != merged) pending.insert(next);
    }
  }
  return inputs;
}

}  // namespace halfwave::rdna2
