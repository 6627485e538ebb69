#pragma once

#include <array>
#include <optional>
#include <span>

#include "isa/cypress/opcode.h"
#include "isa/source.h"

namespace halfwave::cypress {

inline constexpr unsigned kWaveLanes = 64;
inline constexpr unsigned kChannels = 4;
inline constexpr unsigned kSlots = 5;
inline constexpr unsigned kTransSlot = 4;
inline constexpr std::string_view kSlotNames = "xyzwt";
inline constexpr unsigned kGprs = 128;
// R124 to R127 are the clause temporaries T3 to T0.
inline constexpr unsigned kFirstTemporary = 124;
// OP3 has no write mask, so compilers aim unwanted results at a register that is not allocated.
inline constexpr unsigned kDiscardGpr = 123;
inline constexpr unsigned kMaxLiterals = 4;
inline constexpr unsigned kConstantWindows = 4;
inline constexpr unsigned kWindowConstants = 32;
inline constexpr unsigned kParameters = 33;

// The SRC_SEL field. Values below 128 are GPRs.
enum class Select : uint16_t {
  QueueA = 219,
  QueueB,
  QueueAPop,
  QueueBPop,
  LdsDirectA,
  LdsDirectB,
  TimeHigh = 227,
  TimeLow,
  MaskHigh,
  MaskLow,
  HardwareWave,
  Simd,
  ShaderEngine,
  HardwareGroup,
  WaveInGroup,
  WavesInGroup,
  AluOdd,
  LoopIndex,
  ParameterBase = 240,
  NewPrimitiveMask,
  PrimitiveMaskHigh,
  PrimitiveMaskLow,
  DoubleOneLow,
  DoubleOneHigh,
  DoubleHalfLow,
  DoubleHalfHigh,
  Zero,
  One,
  IntegerOne,
  MinusOne,
  Half,
  Literal,
  PreviousVector,
  PreviousScalar,
  FirstParameter = 448,
};

// The name of a source that is neither register, constant, literal nor parameter; empty for the others.
std::string_view SelectName(Select select);
std::optional<Select> FindSelect(std::string_view name);

// One channel of one GPR.
struct Register {
  uint8_t gpr = 0;
  uint8_t channel = 0;

  static constexpr Register At(unsigned index) {
    return {static_cast<uint8_t>(index / kChannels), static_cast<uint8_t>(index % kChannels)};
  }
  constexpr unsigned index() const { return gpr * kChannels + channel; }
  constexpr bool temporary() const { return gpr >= kFirstTemporary; }
  constexpr bool operator==(const Register&) const = default;
};

struct Operand {
  Select select{};
  uint8_t channel = 0;
  bool negate = false;
  bool absolute = false;
  bool relative = false;
  uint32_t literal = 0;

  static Operand Constant(unsigned window, unsigned index, unsigned channel);
  // An inline constant if one has these bits, else a literal.
  static Operand Number(uint32_t bits);

  constexpr unsigned code() const { return static_cast<unsigned>(select); }
  constexpr bool is_gpr() const { return code() < kGprs; }
  constexpr bool is_constant() const {
    return (code() >= 128 && code() < 192) || (code() >= 256 && code() < 320);
  }
  constexpr bool is_literal() const { return select == Select::Literal; }
  constexpr bool is_queue() const { return select >= Select::QueueA && select <= Select::QueueBPop; }
  constexpr bool pops() const { return select == Select::QueueAPop || select == Select::QueueBPop; }
  constexpr bool is_lds_direct() const {
    return select == Select::LdsDirectA || select == Select::LdsDirectB;
  }
  constexpr bool is_previous() const {
    return select == Select::PreviousVector || select == Select::PreviousScalar;
  }
  constexpr bool is_parameter() const { return select >= Select::FirstParameter; }

  constexpr Register reg() const { return {static_cast<uint8_t>(select), channel}; }
  constexpr unsigned window() const { return code() < 256 ? code() / 32 - 4 : code() / 32 - 6; }
  constexpr unsigned constant_index() const { return code() % kWindowConstants; }
  constexpr unsigned parameter() const { return code() - static_cast<unsigned>(Select::FirstParameter); }
  constexpr unsigned previous_slot() const { return select == Select::PreviousScalar ? kTransSlot : channel; }
  // The bits of a literal or an inline constant.
  std::optional<uint32_t> number() const;

  // These keep the modifiers.
  void PointAt(Register reg);
  void PointAtPrevious(unsigned slot);
};

enum class Scale : uint8_t { None, Double, Quadruple, Halve };
enum class Predication : uint8_t { Always = 0, IfClear = 2, IfSet = 3 };
enum class IndexMode : uint8_t { Address = 0, Loop = 4 };

// Bank swizzles, by their code. Slot t has only the first four.
inline constexpr std::array<std::string_view, 6> kSlimSwizzles = {"VEC_012", "VEC_021", "VEC_120",
                                                                  "VEC_102", "VEC_201", "VEC_210"};
inline constexpr std::array<std::string_view, 4> kTransSwizzles = {"SCL_210", "SCL_122", "SCL_212",
                                                                   "SCL_221"};

// What one slot of a bundle does.
struct Operation {
  Op op = Op::NOP;
  std::array<Operand, 3> src{};
  Register dst;
  bool write = false;
  bool dst_relative = false;
  bool clamp = false;
  bool update_mask = false;
  bool update_predicate = false;
  Scale scale = Scale::None;
  Predication predication = Predication::Always;
  IndexMode index_mode = IndexMode::Address;
  uint8_t swizzle = 0;
  uint8_t lds_offset = 0;
  const ShareOp* lds = nullptr;
  LineNumber line{};

  const OpInfo& info() const { return Info(op); }
  std::string name() const;
  // SET_MODE keeps numbers in its source fields, so it has no sources.
  size_t source_count() const {
    return lds != nullptr ? lds->sources : op == Op::SET_MODE ? 0 : info().sources;
  }
  std::span<const Operand> sources() const { return {src.data(), source_count()}; }
  std::span<Operand> sources() { return {src.data(), source_count()}; }
  bool predicated() const { return predication != Predication::Always; }
  bool indexes() const;
  bool reads_queue() const;
  // Sends the result to PV or PS alone.
  void Discard();
};

// An instruction group: what the five ALUs do together. All its reads precede all its writes.
struct Bundle {
  std::array<std::optional<Operation>, kSlots> slots;

  // Calls `visit(operation, slot)` for each occupied slot.
  template <class Visit>
  void ForEach(Visit visit) const {
    for (unsigned slot = 0; slot < kSlots; ++slot) {
      if (const auto& operation = slots[slot]) visit(*operation, slot);
    }
  }
  template <class Visit>
  void ForEach(Visit visit) {
    for (unsigned slot = 0; slot < kSlots; ++slot) {
      if (auto& operation = slots[slot]) visit(*operation, slot);
    }
  }
  template <class Test>
  bool Any(Test test) const {
    bool found = false;
    ForEach([&](const Operation& operation, unsigned) { found = found || test(operation); });
    return found;
  }
  // Of an occupied slot.
  const Operation& at(unsigned slot) const;
  Operation& at(unsigned slot);

  unsigned size() const;
  unsigned flops() const;
  LineNumber line() const;
  // Two literals make a word.
  unsigned literal_words() const;
  unsigned words() const { return size() + literal_words(); }
  // Gives each distinct literal a channel, keeping those it has if they agree. False if there are too many.
  bool PlaceLiterals();
  // Puts the next operation of the machine code or of LLVM's text where the hardware would. Throws LineError.
  void Append(const Operation& operation);
};

}  // namespace halfwave::cypress
