#include "isa/rdna2/operand.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/bits.h"
#include "isa/text.h"

namespace halfwave::rdna2 {
namespace {

struct InlineFloat {
  std::string_view name;
  uint16_t f16;
  uint32_t f32;
  uint64_t f64;
};

constexpr Reg kFirstInlineFloat{240};
constexpr auto kInlineFloats = std::to_array<InlineFloat>({
    {"0.5", 0x3800, 0x3f000000, 0x3fe0000000000000},
    {"-0.5", 0xb800, 0xbf000000, 0xbfe0000000000000},
    {"1.0", 0x3c00, 0x3f800000, 0x3ff0000000000000},
    {"-1.0", 0xbc00, 0xbf800000, 0xbff0000000000000},
    {"2.0", 0x4000, 0x40000000, 0x4000000000000000},
    {"-2.0", 0xc000, 0xc0000000, 0xc000000000000000},
    {"4.0", 0x4400, 0x40800000, 0x4010000000000000},
    {"-4.0", 0xc400, 0xc0800000, 0xc010000000000000},
    {"0.15915494309189532", 0x3118, 0x3e22f983, 0x3fc45f306dc9c882},
});

struct Name {
  std::string_view text;
  Reg reg;
  uint8_t dwords;
};

// The first name of a register is the one printed.
constexpr auto kNames = std::to_array<Name>({
    {"vcc", kVcc, 2},
    {"vcc_lo", kVcc, 1},
    {"vcc_hi", kVcc + 1, 1},
    {"exec", kExec, 2},
    {"exec_lo", kExec, 1},
    {"exec_hi", kExec + 1, 1},
    {"m0", kM0, 1},
    {"null", kNull, 1},
    {"src_shared_base", kSharedBase, 1},
    {"src_shared_limit", kSharedLimit, 1},
    {"src_private_base", kPrivateBase, 1},
    {"src_private_limit", kPrivateLimit, 1},
    {"src_pops_exiting_wave_id", kPopsExitingWaveId, 1},
    {"src_vccz", kVccz, 1},
    {"src_execz", kExecz, 1},
    {"src_scc", kScc, 1},
    {"src_lds_direct", kLdsDirect, 1},
});

int64_t InlineIntegerValue(Reg reg) { return reg.code <= 192 ? reg.code - 128 : 192 - reg.code; }

uint64_t BitsAs(const InlineFloat& value, Type type) {
  if (Dwords(type) > 1) return value.f64;
  return type == Type::F16 || type == Type::PkF16 ? value.f16 : value.f32;
}

std::string Range(std::string_view file, unsigned first, unsigned dwords) {
  return dwords == 1 ? fmt::format("{}{}", file, first)
                     : fmt::format("{}[{}:{}]", file, first, first + dwords - 1);
}

}  // namespace

uint64_t ConstantBits(const Operand& constant, Type type) {
  if (constant.reg.IsInlineFloat())
    return BitsAs(kInlineFloats[constant.reg.code - kFirstInlineFloat.code], type);
  if (constant.reg.IsInlineInteger()) {
    return static_cast<uint64_t>(InlineIntegerValue(constant.reg)) & LowBits<uint64_t>(32 * Dwords(type));
  }
  if (type == Type::F64) return uint64_t{constant.literal} << 32;
  return type == Type::I64 ? static_cast<uint64_t>(SignExtend(constant.literal, 32)) : constant.literal;
}

std::optional<Reg> InlineConstant(uint64_t bits, Type type) {
  const int64_t value = SignExtend(bits, Dwords(type) > 1 ? 64 : type == Type::F16 ? 16 : 32);
  if (value >= -16 && value <= 64) return Reg{static_cast<uint16_t>(value >= 0 ? 128 + value : 192 - value)};
  for (unsigned i = 0; i < kInlineFloats.size(); ++i) {
    if (BitsAs(kInlineFloats[i], type) == bits) return kFirstInlineFloat + i;
  }
  return std::nullopt;
}

std::optional<Operand> NamedRegister(std::string_view name) {
  for (const Name& known : kNames) {
    if (SameWord(name, known.text) ||
        (known.text.starts_with("src_") && SameWord(name, known.text.substr(4)))) {
      return Registers(known.reg, known.dwords);
    }
  }
  return std::nullopt;
}

std::string OperandName(const Operand& operand) {
  const Reg reg = operand.reg;
  if (!operand.present()) return "off";
  if (operand.half) return Range(reg.IsVgpr() ? "vh" : "sh", 2 * reg.index() + (operand.high ? 1 : 0), 1);
  if (operand.convert) return "cvt(" + Range("s", reg.index(), operand.dwords) + ")";
  if (reg.IsVgpr()) return Range("v", reg.index(), operand.dwords);
  if (reg.IsSgpr()) return Range("s", reg.index(), operand.dwords);
  if (reg >= kTtmp && reg < kM0) return Range("ttmp", reg.index() - kTtmp.index(), operand.dwords);
  if (reg.IsInlineInteger()) return std::to_string(InlineIntegerValue(reg));
  if (reg.IsInlineFloat()) {
    // LLVM gives 1/(2 pi) eight places unless it is a double.
    return std::string(
        kInlineFloats[reg.code - kFirstInlineFloat.code].name.substr(0, operand.dwords > 1 ? 19 : 10));
  }
  if (reg == kLiteral) return fmt::format("{:#x}", operand.literal);
  const bool any_width = reg == kNull || !reg.IsScalar();
  const auto* name = std::ranges::find_if(kNames, [&](const Name& known) {
    return known.reg == reg && (any_width || known.dwords == operand.dwords);
  });
  return name == kNames.end() ? "" : std::string(name->text);
}

}  // namespace halfwave::rdna2
