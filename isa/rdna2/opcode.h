#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace halfwave::rdna2 {

enum class Op : uint16_t {
#define OP(name, ...) name,
#include "isa/rdna2/opcodes.inc"
#undef OP
  Count
};

// The manual's microcode formats.
enum class Format : uint8_t {
  // clang-format off
  Sop2, Sopk, Sop1, Sopc, Sopp, Smem,
  Vop2, Vop1, Vopc, Vop3, Vop3p, Vintrp,
  Ds, Flat, Scratch, Global, Mubuf, Mtbuf, Mimg, Exp,
  Count
  // clang-format on
};

// How an operand is read. B is an integer or plain bits; I64 differs from B64 in that a literal is
// sign-extended. Pk is a pair of 16-bit values, and Mask holds one bit a lane.
enum class Type : uint8_t {
  None,
  B16,
  F16,
  B32,
  F32,
  PkB16,
  PkF16,
  B64,
  I64,
  F64,
  B96,
  B128,
  B256,
  B512,
  Mask
};

// Instructions of one class cost the same. The models give the costs.
enum class Class : uint8_t {
  // clang-format off
  Valu, Convert, Interpolate, Int64, Mad64, QuarterRate, Transcendental, Double, DoubleTranscendental,
  Salu, Smem, Lds, Vmem, Export, Branch, Jump, Message, Wait, Barrier, End,
  Count
  // clang-format on
};

// How the 16-bit immediate of a scalar instruction is written.
enum class Immediate : uint8_t { None, Decimal, Hex, Target, Waitcnt, Depctr, Hwreg, Sendmsg, Version };

enum class Access : uint8_t { None, Load, Store, Atomic };
enum class Element : uint8_t { Dwords, U8, I8, U16, I16, Formatted };
enum class AtomicOp : uint8_t {
  // clang-format off
  Swap, CompareSwap, CompareSwapFloat, ConditionalSwap, Add, AddFloat, Sub, ReverseSub, ClampedSub,
  Min, MinSigned, MinFloat, Max, MaxSigned, MaxFloat, And, Or, Xor, MaskedOr, Increment, Decrement, Wrap
  // clang-format on
};

// The last column of the opcode table. Traits combine with |.
struct Traits {
  uint64_t flags = 0;
  Immediate immediate = Immediate::None;
  Access access = Access::None;
  Element element = Element::Dwords;
  AtomicOp atomic = AtomicOp::Swap;
};

constexpr Traits operator|(Traits a, Traits b) {
  return {a.flags | b.flags, std::max(a.immediate, b.immediate), std::max(a.access, b.access),
          std::max(a.element, b.element), std::max(a.atomic, b.atomic)};
}
constexpr Traits Flag(unsigned bit) { return {.flags = uint64_t{1} << bit}; }

inline constexpr Traits kPlain{};
// Registers that the text does not name.
inline constexpr Traits kReadsScc = Flag(0);
inline constexpr Traits kWritesScc = Flag(1);
inline constexpr Traits kReadsExec = Flag(2);  // As data; every vector instruction obeys EXEC.
inline constexpr Traits kWritesExec = Flag(3);
inline constexpr Traits kReadsVcc = Flag(4);
inline constexpr Traits kReadsM0 = Flag(5);
inline constexpr Traits kTied = Flag(6);     // The destination is also read.
inline constexpr Traits kIndexed = Flag(7);  // M0 is added to a register number.
// Operands.
inline constexpr Traits kCarryOut = Flag(8);  // A lane mask is the second result.
inline constexpr Traits kScalarResult = Flag(9);
inline constexpr Traits kLiteralSrc0 = Flag(10);
inline constexpr Traits kLiteralSrc1 = Flag(11);
inline constexpr Traits kLiteralSrc2 = Flag(12);
inline constexpr Traits kOneScalar = Flag(13);  // The constant bus carries one value, not two.
inline constexpr Traits kMixed = Flag(14);      // op_sel_hi says whether each source is F16 or F32.
// Forms and modifiers.
inline constexpr Traits kNoVop3 = Flag(15);
inline constexpr Traits kSdwa = Flag(16);
inline constexpr Traits kDpp = Flag(17);
inline constexpr Traits kSdwaDpp = kSdwa | kDpp;
inline constexpr Traits kClamp = Flag(18);
inline constexpr Traits kOmod = Flag(19);
inline constexpr Traits kOpSel = Flag(20);
// Memory.
inline constexpr Traits kLowHalf = Flag(21);   // D16
inline constexpr Traits kHighHalf = Flag(22);  // D16_HI
inline constexpr Traits kTwoAddresses = Flag(23);
inline constexpr Traits kStride64 = Flag(24);
inline constexpr Traits kAddLane = Flag(25);  // The lane's number stands in for an address register.
inline constexpr Traits kGdsOnly = Flag(26);
// Images. From kTexelOffset on, each adds to the address.
inline constexpr Traits kSampled = Flag(27);
inline constexpr Traits kGather = Flag(28);
inline constexpr Traits kRay = Flag(29);
inline constexpr Traits kHalfGradients = Flag(30);
inline constexpr Traits kTexelOffset = Flag(31);
inline constexpr Traits kBias = Flag(32);
inline constexpr Traits kDepthCompare = Flag(33);
inline constexpr Traits kGradients = Flag(34);
inline constexpr Traits kLod = Flag(35);  // A mip level, level of detail or clamp on it.
// S_LOADCVT: which half of the destination takes the packed FP16 values.
inline constexpr Traits kConvertsToLower = Flag(62);
inline constexpr Traits kConvertsToUpper = Flag(63);

struct OpInfo {
  std::string_view name;
  Format format;
  uint16_t code;
  std::array<Type, 5> types;  // The result, then the sources.
  Class timing;
  Traits traits;

  // True if it has any of the flags.
  constexpr bool Has(Traits flags) const { return (traits.flags & flags.flags) != 0; }
  constexpr Type result() const { return types[0]; }
  constexpr Type source(unsigned index) const { return types[index + 1]; }
  constexpr unsigned source_count() const {
    unsigned count = 4;
    while (count > 0 && types[count] == Type::None) --count;
    return count;
  }
  constexpr bool IsValu() const { return format >= Format::Vop2 && format <= Format::Vintrp; }
  constexpr bool IsFlatLike() const { return format >= Format::Flat && format <= Format::Global; }
  constexpr bool IsBuffer() const { return format == Format::Mubuf || format == Format::Mtbuf; }
  // Runs for each lane, and so issues twice in wave64.
  constexpr bool IsVector() const { return format >= Format::Vop2; }
};

extern const std::array<OpInfo, static_cast<size_t>(Op::Count)> kOpcodes;

inline const OpInfo& Info(Op op) { return kOpcodes[static_cast<size_t>(op)]; }
std::optional<Op> FindOp(std::string_view lower_case_name);
std::optional<Op> FindOp(Format format, unsigned code);
std::span<const std::string_view> OpNames();

constexpr bool IsFloat(Type type) {
  return type == Type::F16 || type == Type::F32 || type == Type::PkF16 || type == Type::F64;
}
constexpr bool Is16Bit(Type type) { return type == Type::B16 || type == Type::F16; }
constexpr bool IsPacked(Type type) { return type == Type::PkB16 || type == Type::PkF16; }

// Registers that a value takes. A Mask takes two in wave64.
constexpr unsigned Dwords(Type type) {
  switch (type) {
    case Type::None: return 0;
    case Type::B64:
    case Type::I64:
    case Type::F64: return 2;
    case Type::B96: return 3;
    case Type::B128: return 4;
    case Type::B256: return 8;
    case Type::B512: return 16;
    default: return 1;
  }
}

}  // namespace halfwave::rdna2
