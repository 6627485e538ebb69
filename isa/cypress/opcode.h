#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace halfwave::cypress {

enum class Op : uint8_t {
#define OP(name, ...) name,
#include "isa/cypress/opcodes.inc"
#undef OP
  Count
};

enum class Unit : uint8_t { Any, Slim, Trans };

// What an operation touches beside its operands.
enum class Kind : uint8_t { Plain, Nothing, Predicate, Kill, Sync, State, Interpolate, Lds };

// How an operation is tied to other slots of its bundle.
enum class Link : uint8_t {
  None,
  Pair,  // One operation in xy or in zw.
  Quad,  // One operation in xyzw.
  Next,  // Takes the result of the next slot: x from y, y from z, z from w.
  Prev,  // Takes the result of the slot two on: x from z, y from w.
};

struct OpInfo {
  std::string_view name;
  uint8_t code;
  uint8_t sources;
  Unit unit;
  Kind kind;
  Link link;
  uint8_t flops;  // Of a Pair or Quad as a whole.
  std::string_view aliases;

  constexpr bool op3() const { return sources == 3; }
  constexpr unsigned width() const { return link == Link::Quad ? 4 : link == Link::Pair ? 2 : 1; }
};

const OpInfo& Info(Op op);
std::optional<Op> FindOp(std::string_view name);
std::optional<Op> DecodeOp2(uint32_t code);
std::optional<Op> DecodeOp3(uint32_t code);
// Throws a LineError that suggests the nearest name.
[[noreturn]] void RefuseOpName(std::string_view name, uint32_t column);

// How a store or an atomic combines memory with its data, on the LDS, the GDS and RATs alike.
enum class Update : uint8_t {
  Keep,
  Write,
  WriteFlushed,
  Add,
  Sub,
  Rsub,
  Inc,
  Dec,
  MinInt,
  MaxInt,
  MinUint,
  MaxUint,
  And,
  Or,
  Xor,
  MaskOr,
  SwapIfEqual,
  SwapIfEqualFloat,
  SwapIfEqualFlushed,
};

// Where the second access of an LDS or GDS operation goes.
enum class SecondAddress : uint8_t { None, Offset, Offset64, Source };

// An operation on the LDS or the GDS. Its sources are the address, then the data.
struct ShareOp {
  std::string_view name;  // Without LDS_ or GDS_.
  uint8_t code;
  uint8_t sources;
  uint8_t results;
  Update update;
  SecondAddress second = SecondAddress::None;
  uint8_t bytes = 4;
  bool sign_extends = false;
};

inline constexpr uint8_t kReadWriteCode = 53;
inline constexpr uint8_t kOrderedAllocCode = 63;

const ShareOp* FindShareOp(std::string_view name);
const ShareOp* DecodeShareOp(uint32_t code);

// An operation on a random-access target, which is how kernels write global memory.
struct RatOp {
  std::string_view name;
  uint8_t code;
  Update update;

  constexpr bool returns() const { return code >= 32; }
  constexpr bool stores() const { return code >= 1 && code <= 3; }
};

inline constexpr uint8_t kStoreTypedCode = 1;
inline constexpr uint8_t kStoreRawCode = 2;

const RatOp* FindRatOp(std::string_view name);
const RatOp* DecodeRatOp(uint32_t code);

}  // namespace halfwave::cypress
