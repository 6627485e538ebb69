#include "sim/lanes/transfer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/lanes/transfer.cpp"
#include <hwy/foreach_target.h>
//
#include "sim/lanes/values-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace {

constexpr uint32_t kAllLanes = LowBits(kWidth);

uint32_t Locate(const uint32_t* low, const uint32_t* high, uint64_t bias, uint32_t last,
                RowOffsets& offsets) {
  uint32_t inside = 0;
#pragma GCC unroll 4
  for (uint32_t lane = 0; lane < kRowLanes; lane += kWidth) {
    const VU address = hn::Load(du, low + lane);
    const VU offset = hn::Add(address, Splat(static_cast<uint32_t>(bias)));
    VU upper =
        hn::Sub(Splat(static_cast<uint32_t>(bias >> 32)), hn::VecFromMask(du, hn::Lt(offset, address)));
    if (high != nullptr) upper = hn::Add(upper, hn::Load(du, high + lane));
    hn::Store(offset, du, &offsets.at[lane]);
    inside |= BitsOf(hn::And(hn::Eq(upper, hn::Zero(du)), hn::Lt(offset, Splat(last + 1)))) << lane;
  }
  return inside;
}

HWY_INLINE bool Follows(VU offsets, uint32_t first, uint32_t stride) {
  return hn::AllTrue(du, hn::Eq(offsets, hn::Add(Splat(first), hn::Mul(hn::Iota(du, 0), Splat(stride)))));
}

// Lanes side by side, each with its dwords in consecutive registers.
template <uint32_t kDwords, class D>
HWY_INLINE void LoadRun(D d, uint32_t* out, const uint8_t* memory) {
  const auto* words = reinterpret_cast<const uint32_t*>(memory);
  std::array<decltype(hn::Zero(d)), 4> v;
  if constexpr (kDwords == 1) v[0] = hn::LoadU(d, words);
  if constexpr (kDwords == 2) hn::LoadInterleaved2(d, words, v[0], v[1]);
  if constexpr (kDwords == 3) hn::LoadInterleaved3(d, words, v[0], v[1], v[2]);
  if constexpr (kDwords == 4) hn::LoadInterleaved4(d, words, v[0], v[1], v[2], v[3]);
#pragma GCC unroll 4
  for (uint32_t dword = 0; dword < kDwords; ++dword) hn::Store(v[dword], d, out + dword * kRegisterWords);
}

template <uint32_t kDwords, class D>
HWY_INLINE void StoreRun(D d, const uint32_t* in, uint8_t* memory) {
  auto* words = reinterpret_cast<uint32_t*>(memory);
  const auto get = [&](uint32_t dword) HWY_ATTR { return hn::Load(d, in + dword * kRegisterWords); };
  if constexpr (kDwords == 1) hn::StoreU(get(0), d, words);
  if constexpr (kDwords == 2) hn::StoreInterleaved2(get(0), get(1), d, words);
  if constexpr (kDwords == 3) hn::StoreInterleaved3(get(0), get(1), get(2), d, words);
  if constexpr (kDwords == 4) hn::StoreInterleaved4(get(0), get(1), get(2), get(3), d, words);
}

template <uint32_t kDwords, class D>
HWY_INLINE void LoadShared(D d, uint32_t* out, const uint8_t* memory) {
#pragma GCC unroll 4
  for (uint32_t dword = 0; dword < kDwords; ++dword) {
    uint32_t value = 0;
    std::memcpy(&value, memory + 4 * dword, 4);
    hn::Store(hn::Set(d, value), d, out + dword * kRegisterWords);
  }
}

// Memory may be unaligned, so it is only ever copied from or to.
template <uint32_t kDwords>
HWY_INLINE void LoadLanes(uint32_t* out, const uint8_t* memory, const uint32_t* offsets, uint32_t mask) {
  const VU all = hn::Load(du, offsets);
  if (kWidth > 1 && mask == kAllLanes && Follows(all, offsets[0], 0)) {
    LoadShared<kDwords>(du, out, memory + offsets[0]);
  } else if (kWidth > 1 && mask == kAllLanes && reinterpret_cast<uintptr_t>(memory + offsets[0]) % 4 == 0 &&
             Follows(all, offsets[0], 4 * kDwords)) {
    LoadRun<kDwords>(du, out, memory + offsets[0]);
  } else {
    for (const unsigned lane : SetBits(mask)) {
#pragma GCC unroll 4
      for (uint32_t dword = 0; dword < kDwords; ++dword) {
        std::memcpy(out + dword * kRegisterWords + lane, memory + offsets[lane] + 4 * dword, 4);
      }
    }
  }
}

template <uint32_t kDwords>
HWY_INLINE void StoreLanes(const uint32_t* in, uint8_t* memory, const uint32_t* offsets, uint32_t mask) {
  if (kWidth > 1 && mask == kAllLanes && offsets[0] % 4 == 0 &&
      Follows(hn::Load(du, offsets), offsets[0], 4 * kDwords)) {
    return StoreRun<kDwords>(du, in, memory + offsets[0]);
  }
  for (const unsigned lane : SetBits(mask)) {
#pragma GCC unroll 4
    for (uint32_t dword = 0; dword < kDwords; ++dword) {
      std::memcpy(memory + offsets[lane] + 4 * dword, in + dword * kRegisterWords + lane, 4);
    }
  }
}

// Calls `with(dwords as a constant)`.
HWY_INLINE void WithDwords(uint32_t dwords, auto with) {
  switch (dwords) {
    case 1: return with(std::integral_constant<uint32_t, 1>{});
    case 2: return with(std::integral_constant<uint32_t, 2>{});
    case 3: return with(std::integral_constant<uint32_t, 3>{});
    default: return with(std::integral_constant<uint32_t, 4>{});
  }
}

// Calls `move(dwords as a constant, first lane, mask)` for each vector of the row.
HWY_INLINE void ForEachVector(uint32_t mask, uint32_t dwords, auto move) {
  WithDwords(dwords, [&](auto count) HWY_ATTR {
    for (uint32_t lane = 0; lane < kRowLanes; lane += kWidth) move(count, lane, mask >> lane & kAllLanes);
  });
}

HWY_FLATTEN void Load(uint32_t* row, const uint8_t* memory, const RowOffsets& offsets, uint32_t mask,
                      uint32_t dwords) {
  ForEachVector(mask, dwords, [&](auto count, uint32_t lane, uint32_t part) HWY_ATTR {
    LoadLanes<count()>(row + lane, memory, &offsets.at[lane], part);
  });
}

HWY_FLATTEN void Store(const uint32_t* row, uint8_t* memory, const RowOffsets& offsets, uint32_t mask,
                       uint32_t dwords) {
  ForEachVector(mask, dwords, [&](auto count, uint32_t lane, uint32_t part) HWY_ATTR {
    StoreLanes<count()>(row + lane, memory, &offsets.at[lane], part);
  });
}

// All offsets are worked out first, since the result may replace the addresses.
HWY_NOINLINE HWY_FLATTEN bool LoadScattered(const DenseTransfer& load, uint32_t* file,
                                            const DenseWindow& window, uint32_t last) {
  std::array<RowOffsets, kRows> offsets;
  uint32_t inside = ~0U;
  for (uint32_t row = 0; row < kRows; ++row) {
    const uint32_t* high = load.high == DenseTransfer::kNoHigh ? nullptr : file + load.high + row * kRowLanes;
    inside &= Locate(file + load.low + row * kRowLanes, high, 0 - window.least, last, offsets[row]);
  }
  if (inside != ~0U) return false;
  WithDwords(load.dwords, [&](auto count) HWY_ATTR {
    for (uint32_t place = 0; place < load.place_count; ++place) {
      uint32_t* out = file + load.data + place * count() * kRegisterWords;
      for (uint32_t row = 0; row < kRows; ++row) {
        const uint8_t* memory = window.memory[row] + load.places[place];
#pragma GCC unroll 1
        for (uint32_t lane = 0; lane < kRowLanes; lane += kWidth)
          LoadLanes<count()>(out + row * kRowLanes + lane, memory, &offsets[row].at[lane], kAllLanes);
      }
    }
  });
  return true;
}

// Whether each vector of lanes steps by `stride`, and all lie from `least` to `least` plus `last`.
template <class D>
HWY_INLINE bool FormRuns(D d, const uint32_t* low, const uint32_t* high, uint32_t stride, uint32_t least,
                         uint32_t last) {
  constexpr auto kLanes = static_cast<uint32_t>(hn::MaxLanes(D()));
  const auto ramp = hn::Mul(hn::Iota(d, 0), hn::Set(d, stride));
  auto stray = hn::Zero(d);
  auto furthest = hn::Zero(d);
#pragma GCC unroll 16
  for (uint32_t lane = 0; lane < kRegisterWords; lane += kLanes) {
    const auto addresses = hn::Load(d, low + lane);
    stray = stray | ((addresses - ramp) ^ hn::Set(d, low[lane]));
    furthest = hn::Max(furthest, addresses - hn::Set(d, least));
  }
  if (high != nullptr) {
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < kRegisterWords; lane += kLanes)
      stray = stray | (hn::Load(d, high + lane) ^ hn::Set(d, high[0]));
  }
  return hn::AllTrue(d, hn::Eq(stray | (furthest - hn::Min(furthest, hn::Set(d, last))), hn::Zero(d)));
}

template <uint32_t kDwords, class D>
HWY_NOINLINE HWY_FLATTEN bool TransferRuns(D d, const DenseTransfer& transfer, uint32_t* file,
                                           const DenseWindow& window, uint32_t last, DenseRuns* runs) {
  constexpr size_t kLanes = hn::MaxLanes(D());
  const uint32_t* low = file + transfer.low;
  const uint32_t* high = transfer.high == DenseTransfer::kNoHigh ? nullptr : file + transfer.high;
  const uint32_t stride = low[1] - low[0];
  // The part of the window that has the first lane's upper dword.
  const uint64_t lead = (high != nullptr ? uint64_t{high[0]} << 32 : 0) + low[0] - window.least;
  if (lead > last) return false;
  const uint32_t behind = std::min(static_cast<uint32_t>(lead), low[0]);
  const uint32_t ahead = std::min(last - static_cast<uint32_t>(lead), ~low[0]);
  if (!FormRuns(d, low, high, stride, low[0] - behind, behind + ahead)) return false;

  const uint32_t origin = low[0] - static_cast<uint32_t>(lead);
  // A run's result may replace its own addresses, but no other's.
  const auto each_run = [&](auto move) HWY_ATTR {
    uint32_t* data = file + transfer.data;
    const size_t place = transfer.places[0];
#pragma GCC unroll 2
    for (size_t row = 0; row < kRows; ++row) {
      uint8_t* memory = window.memory[row] + place;
#pragma GCC unroll 4
      for (size_t lane = row * kRowLanes, run = 0; run < kRowLanes / kLanes; ++run, lane += kLanes)
        move(data + lane, memory + (low[lane] - origin));
    }
  };
  if (runs != nullptr) {
    *runs = {0, static_cast<uint32_t>((kLanes - 1) * stride + 4 * kDwords)};
    each_run([&](uint32_t* /*data*/, const uint8_t* memory) { runs->starts[runs->count++] = memory; });
  }
  const auto each_place = [&](auto load) HWY_ATTR {
    if (kDwords > 2 || transfer.place_count == 1) return each_run(load);
    const ptrdiff_t second = ptrdiff_t{transfer.places[1]} - transfer.places[0];
    each_run([&](uint32_t* data, const uint8_t* memory) HWY_ATTR {
      load(data, memory);
      load(data + kDwords * kRegisterWords, memory + second);
    });
  };
  if (transfer.stores) {
    each_run([&](uint32_t* data, uint8_t* memory) HWY_ATTR { StoreRun<kDwords>(d, data, memory); });
  } else if (stride == 0) {
    each_place([&](uint32_t* data, const uint8_t* memory) HWY_ATTR { LoadShared<kDwords>(d, data, memory); });
  } else {
    const ptrdiff_t step = window.next_step;
    each_place([&](uint32_t* data, const uint8_t* memory) HWY_ATTR {
      LoadRun<kDwords>(d, data, memory);
#pragma GCC unroll 4
      for (size_t line = 0; line < 4 * kDwords * kLanes; line += 64)
        __builtin_prefetch(memory + step + line, 0, 2);
    });
  }
  return true;
}

template <uint32_t kDwords>
bool TransferDense(const DenseTransfer& transfer, uint32_t* file, const DenseWindow& window,
                   DenseRuns* runs) {
  const uint64_t reach = uint64_t{std::max(transfer.places[0], transfer.places[1])} + 4 * kDwords;
  if (window.size < reach) return false;
  const auto last = static_cast<uint32_t>(window.size - reach);
  if constexpr (kWidth > 1) {
    const uint32_t* low = file + transfer.low;
    const uint32_t stride = low[1] - low[0];
    // Work-groups are often eight lanes wide.
    const hn::CappedTag<uint32_t, 8> eight;
    if ((stride == 4 * kDwords || (stride == 0 && !transfer.stores)) &&
        (low[kWidth - 1] - low[0] == (kWidth - 1) * stride
             ? TransferRuns<kDwords>(du, transfer, file, window, last, runs)
             : TransferRuns<kDwords>(eight, transfer, file, window, last, runs)))
      return true;
  }
  return runs == nullptr && !transfer.stores && LoadScattered(transfer, file, window, last);
}

bool SamePattern(const RowOffsets& offsets, const RowOffsets& known, uint32_t shift, uint32_t mask) {
  uint32_t differing = 0;
#pragma GCC unroll 4
  for (uint32_t lane = 0; lane < kRowLanes; lane += kWidth) {
    differing |=
        BitsOf(hn::Ne(hn::Load(du, &offsets.at[lane]), hn::Add(hn::Load(du, &known.at[lane]), Splat(shift))))
        << lane;
  }
  return (differing & mask) == 0;
}

// Scalar instructions store four words at a time, and a wider load would stall behind them.
constexpr hn::CappedTag<uint32_t, 4> rows;

// One bit for each of eight words that equals `value`.
HWY_INLINE uint32_t RowsEqualTo(const uint32_t* words, uint32_t value) {
  uint32_t equal = 0;
#pragma GCC unroll 8
  for (size_t row = 0; row < kRows; row += hn::Lanes(rows)) {
    std::array<uint8_t, 8> bits;
    hn::StoreMaskBits(rows, hn::Eq(hn::LoadU(rows, words + row), hn::Set(rows, value)), bits.data());
    equal |= uint32_t{bits[0]} << row;
  }
  return equal;
}

uint32_t NonZeroRows(const uint32_t* words) { return RowsEqualTo(words, 0) ^ LowBits(kRows); }

void SetExec(const uint32_t* words, LaneState& state) {
  state.live_rows = NonZeroRows(words) & state.running_rows;
  state.dense = (RowsEqualTo(words, ~0U) & state.running_rows) == LowBits(kRows);
#pragma GCC unroll 8
  for (size_t row = 0; row < kRows; row += hn::Lanes(rows))
    hn::StoreU(hn::LoadU(rows, words + row), rows, &state.exec[row]);
}

void Broadcast(const LaneJob& job, LaneState& state) {
  const uint32_t* words = state.file + job.in[0].at;
  uint32_t* out = state.file + job.out;
  const uint32_t last_wave = job.parameter - 1;
  const auto fill = [&](uint32_t row) HWY_ATTR {
    const VU value = Splat(words[row & last_wave]);
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < kRowLanes; lane += kWidth)
      hn::Store(value, du, out + row * kRowLanes + lane);
  };
  const uint32_t waves = LowBits(job.parameter);
  const bool one_row = (RowsEqualTo(words, words[0]) & waves) == waves && job.mask_out != LaneInput::kNextRow;
  state.file[job.mask_out] = one_row ? 0 : kRowLanes;
  if (one_row) return fill(0);
  for (const unsigned row : SetBits(state.live_rows)) fill(row);
}

}  // namespace

TransferKernels Transfers() {
  return {Locate,      Load,
          Store,       SamePattern,
          NonZeroRows, SetExec,
          Broadcast,   {TransferDense<1>, TransferDense<2>, TransferDense<3>, TransferDense<4>}};
}

}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "sim/lanes/targets.h"

namespace halfwave {
TransferKernels ChooseTransferKernels() { return HALFWAVE_ON_TARGET(Transfers)(); }
}  // namespace halfwave
#endif
