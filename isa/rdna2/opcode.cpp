#include "isa/rdna2/opcode.h"

#include <unordered_map>

#include "isa/enum_array.h"

namespace halfwave::rdna2 {
namespace {

using enum Type;

constexpr Traits With(Immediate immediate) { return {.immediate = immediate}; }
constexpr Traits Load(Element element) { return {.access = Access::Load, .element = element}; }
constexpr Traits Store(Element element) { return {.access = Access::Store, .element = element}; }
constexpr Traits Atomic(AtomicOp atomic) { return {.access = Access::Atomic, .atomic = atomic}; }

}  // namespace

#define TYPES(...) {__VA_ARGS__}
#define OP(name, format, code, types, timing, traits) \
  OpInfo{#name, Format::format, code, TYPES types, Class::timing, traits},
constexpr std::array<OpInfo, static_cast<size_t>(Op::Count)> kOpcodes = {
#include "isa/rdna2/opcodes.inc"
};
#undef OP
#undef TYPES

namespace {

constexpr size_t kCodesInFormat = 1024;

// Holds each Op plus one, so that zero is a free code.
constexpr auto kByCode = [] {
  EnumArray<Format, std::array<uint16_t, kCodesInFormat>> table;
  for (size_t i = 0; i < kOpcodes.size(); ++i) {
    uint16_t& entry = table[kOpcodes[i].format][kOpcodes[i].code];
    if (entry != 0) throw "two opcodes share an encoding";
    entry = static_cast<uint16_t>(i + 1);
  }
  return table;
}();

constexpr auto kNames = [] {
  std::array<std::string_view, kOpcodes.size()> names;
  for (size_t i = 0; i < names.size(); ++i) names[i] = kOpcodes[i].name;
  return names;
}();

}  // namespace

std::optional<Op> FindOp(std::string_view lower_case_name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, Op> map(2 * kOpcodes.size());
    for (const Op op : kAll<Op>) map.emplace(Info(op).name, op);
    return map;
  }();
  const auto found = by_name.find(lower_case_name);
  return found == by_name.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Op> FindOp(Format format, unsigned code) {
  if (code >= kCodesInFormat || kByCode[format][code] == 0) return std::nullopt;
  return static_cast<Op>(kByCode[format][code] - 1);
}

std::span<const std::string_view> OpNames() { return kNames; }

}  // namespace halfwave::rdna2
