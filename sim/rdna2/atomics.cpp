#include "sim/rdna2/atomics.h"

#include <cstring>

#include "sim/lanes/arithmetic.h"

namespace halfwave::rdna2 {
namespace {

template <class Word>
Word Combine(AtomicOp op, Word old, Word data, Word other, FloatMode mode) {
  using Signed = std::make_signed_t<Word>;
  using Float = std::conditional_t<sizeof(Word) == 4, float, double>;
  using Format = std::conditional_t<sizeof(Word) == 4, lane::Binary32, lane::Binary64>;
  const auto flushed = [&](Word x, uint32_t keep_32, uint32_t keep_other) {
    const bool keeps = mode.Has(sizeof(Word) == 4 ? keep_32 : keep_other);
    return keeps || Format::Magnitude(x) >= Format::kSmallestNormal ? x : x & Format::kSign;
  };
  const auto number = [&](Word x) {
    return std::bit_cast<Float>(flushed(x, FloatMode::kKeepInputs32, FloatMode::kKeepInputsOther));
  };
  switch (op) {
    case AtomicOp::Swap: return data;
    case AtomicOp::CompareSwap: return old == other ? data : old;
    case AtomicOp::CompareSwapFloat: return number(old) == number(other) ? data : old;
    case AtomicOp::ConditionalSwap: {
      // Each dword is written, without its top bit, if that bit is set.
      const auto written = static_cast<Word>((data >> 31 & 0x100000001) * 0xffffffff);
      return (old & ~written) | (data & written & static_cast<Word>(0x7fffffff7fffffff));
    }
    case AtomicOp::Add: return old + data;
    case AtomicOp::AddFloat: {
      if (Format::IsNan(old) || Format::IsNan(data))
        return (Format::IsNan(old) ? old : data) | Format::kQuiet;
      const auto sum = std::bit_cast<Word>(number(old) + number(data));
      return Format::IsNan(sum) ? sum | Format::kSign
                                : flushed(sum, FloatMode::kKeepOutputs32, FloatMode::kKeepOutputsOther);
    }
    case AtomicOp::Sub: return old - data;
    case AtomicOp::ReverseSub: return data - old;
    case AtomicOp::ClampedSub: return old < data ? 0 : old - data;
    case AtomicOp::Min: return std::min(old, data);
    case AtomicOp::Max: return std::max(old, data);
    case AtomicOp::MinSigned: return static_cast<Signed>(old) < static_cast<Signed>(data) ? old : data;
    case AtomicOp::MaxSigned: return static_cast<Signed>(old) > static_cast<Signed>(data) ? old : data;
    case AtomicOp::MinFloat: return Format::Min(old, data, true);
    case AtomicOp::MaxFloat: return Format::Max(old, data, true);
    case AtomicOp::And: return old & data;
    case AtomicOp::Or: return old | data;
    case AtomicOp::Xor: return old ^ data;
    case AtomicOp::MaskedOr: return (old & ~data) | other;
    case AtomicOp::Increment: return old >= data ? 0 : old + 1;
    case AtomicOp::Decrement: return old == 0 || old > data ? data : old - 1;
    case AtomicOp::Wrap: return old >= data ? old - data : old + other;
  }
  return old;
}

template <class Word>
Word ApplyTo(const AtomicUpdate& update) {
  Word old = 0;
  std::memcpy(&old, update.at, sizeof(Word));
  const Word combined =
      Combine(update.op, old, static_cast<Word>(update.data), static_cast<Word>(update.other), update.mode);
  std::memcpy(update.at, &combined, sizeof(Word));
  return old;
}

}  // namespace

uint64_t AtomicUpdate::Apply() const {
  return bytes == 4 ? ApplyTo<uint32_t>(*this) : ApplyTo<uint64_t>(*this);
}

}  // namespace halfwave::rdna2
