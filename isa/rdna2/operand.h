#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "isa/rdna2/opcode.h"

namespace halfwave::rdna2 {

enum class WaveSize : uint8_t { Wave32 = 32, Wave64 = 64 };

constexpr unsigned Lanes(WaveSize wave) { return static_cast<unsigned>(wave); }
// Halves of 32 lanes, which is also the number of SGPRs in a lane mask.
constexpr unsigned Halves(WaveSize wave) { return Lanes(wave) / 32; }

inline constexpr unsigned kSgprCount = 106;
inline constexpr unsigned kVgprCount = 256;

// A register or constant, by its nine-bit operand code.
struct Reg {
  static constexpr unsigned kCount = 512;
  uint16_t code = 0;

  constexpr bool IsVgpr() const { return code >= 256; }
  constexpr bool IsSgpr() const { return code < kSgprCount; }
  // SGPRs, VCC, trap temporaries, M0, null and EXEC: what a scalar result may go to.
  constexpr bool IsScalar() const { return code < 128; }
  constexpr bool IsInlineInteger() const { return code >= 128 && code <= 208; }
  constexpr bool IsInlineFloat() const { return code >= 240 && code <= 248; }
  constexpr bool IsInlineConstant() const { return IsInlineInteger() || IsInlineFloat(); }
  // The number within its file: 7 for v7 and for s7.
  constexpr unsigned index() const { return code & 0xffU; }
  constexpr Reg operator+(unsigned offset) const { return {static_cast<uint16_t>(code + offset)}; }
  constexpr auto operator<=>(const Reg&) const = default;
};

constexpr Reg Sgpr(unsigned index) { return Reg{0} + index; }
constexpr Reg Vgpr(unsigned index) { return Reg{256} + index; }

inline constexpr Reg kVcc{106};
inline constexpr Reg kTtmp{108};
inline constexpr Reg kM0{124};
inline constexpr Reg kNull{125};
inline constexpr Reg kExec{126};
inline constexpr Reg kSharedBase{235};
inline constexpr Reg kSharedLimit{236};
inline constexpr Reg kPrivateBase{237};
inline constexpr Reg kPrivateLimit{238};
inline constexpr Reg kPopsExitingWaveId{239};
inline constexpr Reg kVccz{251};
inline constexpr Reg kExecz{252};
inline constexpr Reg kScc{253};
inline constexpr Reg kLdsDirect{254};
inline constexpr Reg kLiteral{255};

struct Operand {
  Reg reg;
  uint8_t dwords = 0;  // Zero if the operand is absent, or `off`.
  bool neg : 1 = false;
  bool abs : 1 = false;
  bool sext : 1 = false;
  // Proposed forms: vh and sh, the odd one of those, and cvt().
  bool half : 1 = false;
  bool high : 1 = false;
  bool convert : 1 = false;
  uint32_t literal = 0;

  constexpr bool present() const { return dwords != 0; }
  constexpr bool IsVgpr() const { return present() && reg.IsVgpr(); }
  constexpr bool IsLiteral() const { return present() && reg == kLiteral; }
  constexpr bool IsConstant() const { return IsLiteral() || (present() && reg.IsInlineConstant()); }
  // Names storage that instructions can write.
  constexpr bool IsRegister() const { return present() && reg != kNull && (reg.IsScalar() || reg.IsVgpr()); }
  constexpr bool operator==(const Operand&) const = default;
};

constexpr Operand Registers(Reg first, unsigned dwords = 1) { return {first, static_cast<uint8_t>(dwords)}; }
constexpr Operand Literal(uint32_t bits) { return {.reg = kLiteral, .dwords = 1, .literal = bits}; }

// The bits that a constant operand gives when read as `type`.
uint64_t ConstantBits(const Operand& constant, Type type);
// The inline constant that gives these bits when read as `type`.
std::optional<Reg> InlineConstant(uint64_t bits, Type type);

// A register with a name of its own, such as vcc_lo or m0.
std::optional<Operand> NamedRegister(std::string_view name);
// As LLVM spells it, without modifiers. Empty if the code stands for nothing.
std::string OperandName(const Operand& operand);

}  // namespace halfwave::rdna2
