#include "isa/cypress/opcode.h"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include "isa/enum_array.h"
#include "isa/error.h"
#include "isa/text.h"

namespace halfwave::cypress {
namespace {

constexpr auto kOps = std::to_array<OpInfo>({
#define OP(name, code, sources, unit, kind, link, flops, aliases) \
  {#name, code, sources, Unit::unit, Kind::kind, Link::link, flops, aliases},
#include "isa/cypress/opcodes.inc"
#undef OP
});

// Opcodes rise within each format, so no two rows share an encoding.
static_assert(std::ranges::adjacent_find(kOps, [](const OpInfo& a, const OpInfo& b) {
                return std::pair(a.op3(), a.code) >= std::pair(b.op3(), b.code);
              }) == kOps.end());

using enum Update;

constexpr auto kShareOps = std::to_array<ShareOp>({
    {"ADD", 0, 2, 0, Add},
    {"SUB", 1, 2, 0, Sub},
    {"RSUB", 2, 2, 0, Rsub},
    {"INC", 3, 2, 0, Inc},
    {"DEC", 4, 2, 0, Dec},
    {"MIN_INT", 5, 2, 0, MinInt},
    {"MAX_INT", 6, 2, 0, MaxInt},
    {"MIN_UINT", 7, 2, 0, MinUint},
    {"MAX_UINT", 8, 2, 0, MaxUint},
    {"AND", 9, 2, 0, And},
    {"OR", 10, 2, 0, Or},
    {"XOR", 11, 2, 0, Xor},
    {"MSKOR", 12, 3, 0, MaskOr},
    {"WRITE", 13, 2, 0, Write},
    {"WRITE_REL", 14, 3, 0, Write, SecondAddress::Offset},
    {"WRITE2", 15, 3, 0, Write, SecondAddress::Offset64},
    {"CMP_STORE", 16, 3, 0, SwapIfEqual},
    {"CMP_STORE_SPF", 17, 3, 0, SwapIfEqualFloat},
    {"BYTE_WRITE", 18, 2, 0, Write, SecondAddress::None, 1},
    {"SHORT_WRITE", 19, 2, 0, Write, SecondAddress::None, 2},
    {"ADD_RET", 32, 2, 1, Add},
    {"SUB_RET", 33, 2, 1, Sub},
    {"RSUB_RET", 34, 2, 1, Rsub},
    {"INC_RET", 35, 2, 1, Inc},
    {"DEC_RET", 36, 2, 1, Dec},
    {"MIN_INT_RET", 37, 2, 1, MinInt},
    {"MAX_INT_RET", 38, 2, 1, MaxInt},
    {"MIN_UINT_RET", 39, 2, 1, MinUint},
    {"MAX_UINT_RET", 40, 2, 1, MaxUint},
    {"AND_RET", 41, 2, 1, And},
    {"OR_RET", 42, 2, 1, Or},
    {"XOR_RET", 43, 2, 1, Xor},
    {"MSKOR_RET", 44, 3, 1, MaskOr},
    {"XCHG_RET", 45, 2, 1, Write},
    {"XCHG_REL_RET", 46, 3, 2, Write, SecondAddress::Offset},
    {"XCHG2_RET", 47, 3, 2, Write, SecondAddress::Offset64},
    {"CMP_XCHG_RET", 48, 3, 1, SwapIfEqual},
    {"CMP_XCHG_SPF_RET", 49, 3, 1, SwapIfEqualFloat},
    {"READ_RET", 50, 1, 1, Keep},
    {"READ_REL_RET", 51, 1, 2, Keep, SecondAddress::Offset},
    {"READ2_RET", 52, 2, 2, Keep, SecondAddress::Source},
    {"READWRITE_RET", kReadWriteCode, 3, 1, Keep, SecondAddress::Source},
    {"BYTE_READ_RET", 54, 1, 1, Keep, SecondAddress::None, 1, true},
    {"UBYTE_READ_RET", 55, 1, 1, Keep, SecondAddress::None, 1},
    {"SHORT_READ_RET", 56, 1, 1, Keep, SecondAddress::None, 2, true},
    {"USHORT_READ_RET", 57, 1, 1, Keep, SecondAddress::None, 2},
    {"ATOMIC_ORDERED_ALLOC_RET", kOrderedAllocCode, 1, 1, Add},
    // LLVM's spellings.
    {"WRXCHG", 13, 2, 0, Write},
    {"WRXCHG_RET", 45, 2, 1, Write},
    {"CMPST", 16, 3, 0, SwapIfEqual},
    {"CMPST_RET", 48, 3, 1, SwapIfEqual},
});

constexpr auto kRatOps = std::to_array<RatOp>({
    {"NOP", 0, Keep},
    {"STORE_TYPED", kStoreTypedCode, Write},
    {"STORE_RAW", kStoreRawCode, Write},
    {"STORE_RAW_FDENORM", 3, WriteFlushed},
    {"CMPXCHG_INT", 4, SwapIfEqual},
    {"CMPXCHG_FLT", 5, SwapIfEqualFloat},
    {"CMPXCHG_FDENORM", 6, SwapIfEqualFlushed},
    {"ADD", 7, Add},
    {"SUB", 8, Sub},
    {"RSUB", 9, Rsub},
    {"MIN_INT", 10, MinInt},
    {"MIN_UINT", 11, MinUint},
    {"MAX_INT", 12, MaxInt},
    {"MAX_UINT", 13, MaxUint},
    {"AND", 14, And},
    {"OR", 15, Or},
    {"XOR", 16, Xor},
    {"MSKOR", 17, MaskOr},
    {"INC_UINT", 18, Inc},
    {"DEC_UINT", 19, Dec},
    {"NOP_RTN", 32, Keep},
    {"XCHG_RTN", 34, Write},
    {"XCHG_FDENORM_RTN", 35, WriteFlushed},
    {"CMPXCHG_INT_RTN", 36, SwapIfEqual},
    {"CMPXCHG_FLT_RTN", 37, SwapIfEqualFloat},
    {"CMPXCHG_FDENORM_RTN", 38, SwapIfEqualFlushed},
    {"ADD_RTN", 39, Add},
    {"SUB_RTN", 40, Sub},
    {"RSUB_RTN", 41, Rsub},
    {"MIN_INT_RTN", 42, MinInt},
    {"MIN_UINT_RTN", 43, MinUint},
    {"MAX_INT_RTN", 44, MaxInt},
    {"MAX_UINT_RTN", 45, MaxUint},
    {"AND_RTN", 46, And},
    {"OR_RTN", 47, Or},
    {"XOR_RTN", 48, Xor},
    {"MSKOR_RTN", 49, MaskOr},
    {"INC_UINT_RTN", 50, Inc},
    {"DEC_UINT_RTN", 51, Dec},
    // LLVM's spellings.
    {"XCHG_INT", kStoreRawCode, Write},
    {"XCHG_INT_RTN", 34, Write},
});

template <class Table, class Match>
const typename Table::value_type* Row(const Table& table, Match match) {
  const auto found = std::ranges::find_if(table, match);
  return found == table.end() ? nullptr : &*found;
}

template <bool kOp3>
std::optional<Op> Decode(uint32_t code) {
  const OpInfo* row = Row(kOps, [&](const OpInfo& op) { return op.code == code && op.op3() == kOp3; });
  return row != nullptr ? std::optional(static_cast<Op>(row - kOps.data())) : std::nullopt;
}

}  // namespace

const OpInfo& Info(Op op) { return kOps[static_cast<size_t>(op)]; }

std::optional<Op> FindOp(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string, Op> map;
    for (const Op op : kAll<Op>) {
      if (op != Op::LDS_IDX_OP) map.emplace(Lower(Info(op).name), op);
      for (std::string_view rest = Info(op).aliases; !rest.empty();) {
        const std::string_view alias = rest.substr(0, rest.find(' '));
        map.emplace(Lower(alias), op);
        rest = Trim(rest.substr(alias.size()));
      }
    }
    return map;
  }();
  const auto found = by_name.find(Lower(name));
  return found == by_name.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Op> DecodeOp2(uint32_t code) {
  // The manual gives these three a second opcode.
  constexpr std::array kTwice = {Op::MUL_64, Op::FLT64_TO_FLT32, Op::FLT32_TO_FLT64};
  return code >= 27 && code <= 29 ? kTwice[code - 27] : Decode<false>(code);
}

std::optional<Op> DecodeOp3(uint32_t code) { return Decode<true>(code); }

void RefuseOpName(std::string_view name, uint32_t column) {
  std::vector<std::string_view> names;
  names.reserve(kOps.size());
  for (const OpInfo& op : kOps) names.push_back(op.name);
  throw LineError(column,
                  fmt::format("unknown Evergreen instruction '{:.40}'{}", name, Suggestion(name, names)));
}

const ShareOp* FindShareOp(std::string_view name) {
  return Row(kShareOps, [&](const ShareOp& op) { return SameWord(op.name, name); });
}

const ShareOp* DecodeShareOp(uint32_t code) {
  return Row(kShareOps, [&](const ShareOp& op) { return op.code == code; });
}

const RatOp* FindRatOp(std::string_view name) {
  if (StartsWith(name, "ATOMIC_")) name.remove_prefix(7);
  return Row(kRatOps, [&](const RatOp& op) { return SameWord(op.name, name); });
}

const RatOp* DecodeRatOp(uint32_t code) {
  return Row(kRatOps, [&](const RatOp& op) { return op.code == code; });
}

}  // namespace halfwave::cypress
