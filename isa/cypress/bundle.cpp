#include "isa/cypress/bundle.h"

#include <algorithm>

#include "isa/text.h"

namespace halfwave::cypress {
namespace {

struct NamedSelect {
  Select select;
  std::string_view name;
  std::optional<uint32_t> bits;
};

using enum Select;

constexpr auto kNamedSelects = std::to_array<NamedSelect>({
    {Zero, "0.0f", 0},
    {One, "1.0f", 0x3f800000},
    {IntegerOne, "1", 1},
    {MinusOne, "-1", 0xffffffff},
    {Half, "0.5", 0x3f000000},
    {DoubleOneLow, "1_DBL_L", 0},
    {DoubleOneHigh, "1_DBL_M", 0x3ff00000},
    {DoubleHalfLow, "0_5_DBL_L", 0},
    {DoubleHalfHigh, "0_5_DBL_M", 0x3fe00000},
    {QueueA, "QA"},
    {QueueB, "QB"},
    {QueueAPop, "QA.pop"},
    {QueueBPop, "QB.pop"},
    {LdsDirectA, "LDS_DIRECT_A"},
    {LdsDirectB, "LDS_DIRECT_B"},
    {TimeHigh, "TIME_HI"},
    {TimeLow, "TIME_LO"},
    {MaskHigh, "MASK_HI"},
    {MaskLow, "MASK_LO"},
    {HardwareWave, "HW_WAVE_ID"},
    {Simd, "SIMD_ID"},
    {ShaderEngine, "SE_ID"},
    {HardwareGroup, "HW_THREADGRP_ID"},
    {WaveInGroup, "WAVE_ID_IN_GRP"},
    {WavesInGroup, "NUM_THREADGRP_WAVES"},
    {AluOdd, "HW_ALU_ODD"},
    {LoopIndex, "LOOP_IDX"},
    {ParameterBase, "PARAM_BASE_ADDR"},
    {NewPrimitiveMask, "NEW_PRIM_MASK"},
    {PrimitiveMaskHigh, "PRIM_MASK_HI"},
    {PrimitiveMaskLow, "PRIM_MASK_LO"},
    {PreviousScalar, "PS"},
    // LLVM's spellings.
    {QueueA, "OQA"},
    {QueueB, "OQB"},
    {QueueAPop, "OQAP"},
    {QueueBPop, "OQBP"},
});

const NamedSelect* Named(Select select) {
  const auto* found = std::ranges::find(kNamedSelects, select, &NamedSelect::select);
  return found == kNamedSelects.end() ? nullptr : found;
}

// A direct LDS read takes its address from the first (A) or second (B) literal.
bool HoldsLiteral(const Operand& source) { return source.is_literal() || source.is_lds_direct(); }

}  // namespace

std::string_view SelectName(Select select) {
  const NamedSelect* named = Named(select);
  return named != nullptr ? named->name : "";
}

std::optional<Select> FindSelect(std::string_view name) {
  if (StartsWith(name, "ALU_SRC_")) name.remove_prefix(8);
  for (const NamedSelect& named : kNamedSelects) {
    if (SameWord(named.name, name)) return named.select;
  }
  return std::nullopt;
}

Operand Operand::Constant(unsigned window, unsigned index, unsigned channel) {
  return {.select = static_cast<Select>((window + (window < 2 ? 4 : 6)) * kWindowConstants + index),
          .channel = static_cast<uint8_t>(channel)};
}

Operand Operand::Number(uint32_t bits) {
  for (const NamedSelect& named : kNamedSelects) {
    if (named.bits == bits) return {.select = named.select};
  }
  return {.select = Literal, .literal = bits};
}

std::optional<uint32_t> Operand::number() const {
  if (is_literal()) return literal;
  const NamedSelect* named = Named(select);
  return named != nullptr ? named->bits : std::nullopt;
}

void Operand::PointAt(Register reg) {
  select = static_cast<Select>(reg.gpr);
  channel = reg.channel;
}

void Operand::PointAtPrevious(unsigned slot) {
  select = slot == kTransSlot ? PreviousScalar : PreviousVector;
  channel = static_cast<uint8_t>(slot % kChannels);
}

std::string Operation::name() const {
  return lds != nullptr ? "LDS_" + std::string(lds->name) : std::string(info().name);
}

bool Operation::indexes() const { return dst_relative || std::ranges::any_of(sources(), &Operand::relative); }

bool Operation::reads_queue() const { return std::ranges::any_of(sources(), &Operand::is_queue); }

void Operation::Discard() {
  write = info().op3() && lds == nullptr;
  dst.gpr = write ? kDiscardGpr : 0;
}

const Operation& Bundle::at(unsigned slot) const {
  const auto& operation = slots[slot];
  if (!operation) throw std::logic_error("the slot is empty");
  return *operation;
}

Operation& Bundle::at(unsigned slot) { return const_cast<Operation&>(std::as_const(*this).at(slot)); }

unsigned Bundle::size() const {
  return static_cast<unsigned>(
      std::ranges::count_if(slots, [](const auto& slot) { return slot.has_value(); }));
}

unsigned Bundle::flops() const {
  unsigned total = 0;
  ForEach([&](const Operation& operation, unsigned slot) {
    if (slot % operation.info().width() == 0) total += operation.info().flops;
  });
  return total;
}

LineNumber Bundle::line() const {
  for (const auto& slot : slots) {
    if (slot) return slot->line;
  }
  return {};
}

unsigned Bundle::literal_words() const {
  unsigned words = 0;
  ForEach([&](const Operation& operation, unsigned) {
    for (const Operand& source : operation.sources()) {
      if (HoldsLiteral(source)) words = std::max(words, source.channel / 2U + 1);
    }
  });
  return words;
}

bool Bundle::PlaceLiterals() {
  std::array<std::optional<uint32_t>, kMaxLiterals> values;
  const auto claim = [&](unsigned channel, uint32_t value) {
    if (values[channel].value_or(value) != value) return false;
    values[channel] = value;
    return true;
  };
  const auto every = [&](auto wanted, auto place) {
    bool placed = true;
    ForEach([&](Operation& operation, unsigned) {
      for (Operand& source : operation.sources()) placed = (!wanted(source) || place(source)) && placed;
    });
    return placed;
  };
  const auto keep = [&](Operand& source) { return claim(source.channel, source.literal); };
  const auto first_free = [&](Operand& source) {
    const auto* same = std::ranges::find(values, source.literal);
    const auto* place = same != values.end() ? same : std::ranges::find(values, std::optional<uint32_t>());
    if (place == values.end()) return false;
    source.channel = static_cast<uint8_t>(place - values.begin());
    return keep(source);
  };
  if (every(HoldsLiteral, keep)) return true;
  values = {};
  return every([](const Operand& source) { return source.is_lds_direct(); }, keep) &&
         every([](const Operand& source) { return source.is_literal(); }, first_free);
}

void Bundle::Append(const Operation& operation) {
  const unsigned channel = operation.dst.channel;
  const bool passed = std::any_of(slots.begin() + channel, slots.begin() + kTransSlot,
                                  [](const auto& slot) { return slot.has_value(); });
  const Unit unit = operation.info().unit;
  const unsigned slot = unit == Unit::Trans || (unit == Unit::Any && passed) ? kTransSlot : channel;
  if (const auto& taken = slots[slot]) {
    if (taken->op == operation.op && unit == Unit::Trans) {
      RefuseLine("{} is repeated across one bundle, as on Cayman (VLIW4); halfwave models Cypress (VLIW5)",
                 operation.name());
    }
    RefuseLine("slot {} of this bundle already holds {}", kSlotNames[slot], taken->name());
  }
  slots[slot] = operation;
}

}  // namespace halfwave::cypress
