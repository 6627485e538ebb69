#include "models/cypress/trace.h"

#include <algorithm>

#include "isa/bits.h"

namespace halfwave::cypress {
namespace {

constexpr unsigned kHalf = kWaveLanes / 2;
constexpr unsigned kQuarter = kWaveLanes / 4;

uint32_t BusyQuarters(uint64_t lanes) {
  uint32_t quarters = 0;
  for (unsigned first = 0; first < kWaveLanes; first += kQuarter)
    quarters += BitField(lanes, first, kQuarter) != 0 ? 1U : 0U;
  return quarters;
}

// Whether `count` lanes from `first` lie `stride` bytes apart.
template <unsigned kCount>
bool Follow(const uint32_t* addresses, uint32_t stride) {
  uint32_t strays = 0;
  for (uint32_t lane = 0; lane < kCount; ++lane) strays |= addresses[lane] ^ (addresses[0] + lane * stride);
  return strays == 0;
}

// Every lane writes its address into its bank, and then must find it there still.
bool ConflictFree(const uint32_t* addresses, uint64_t lanes, uint32_t banks) {
  std::array<uint32_t, kWaveLanes> held;
  for (const unsigned lane : SetBits(lanes)) held[addresses[lane] / 4 & (banks - 1)] = addresses[lane];
  uint32_t differences = 0;
  for (const unsigned lane : SetBits(lanes))
    differences |= held[addresses[lane] / 4 & (banks - 1)] ^ addresses[lane];
  return differences < 4;
}

uint32_t HalfWaveCycles(const uint32_t* addresses, uint64_t lanes, uint32_t banks, SameAddress same) {
  if (lanes == 0) return 0;
  if (banks >= kHalf &&
      (Follow<kHalf>(addresses, 4) || (same == SameAddress::Shared && Follow<kHalf>(addresses, 0))))
    return 1;
  if (same == SameAddress::Shared && std::has_single_bit(banks) && ConflictFree(addresses, lanes, banks))
    return 1;
  std::array<uint8_t, kWaveLanes> depth{};
  std::array<std::array<uint32_t, kHalf>, kWaveLanes> seen;  // Filled up to `depth`.
  for (const unsigned lane : SetBits(lanes)) {
    const uint32_t dword = addresses[lane] / 4;
    const uint32_t bank = std::has_single_bit(banks) ? dword & (banks - 1) : dword % banks;
    const auto* end = seen[bank].cbegin() + depth[bank];
    if (same == SameAddress::InTurn || std::find(seen[bank].cbegin(), end, dword) == end)
      seen[bank][depth[bank]++] = dword;
  }
  return std::ranges::max(depth);
}

}  // namespace

void RecordLines(const Parameters& chip, WaveTrace& trace, LaneAddresses addresses, uint64_t lanes,
                 uint32_t bytes) {
  const int shift = std::countr_zero(chip.line_bytes);
  const size_t before = trace.lines.size();
  const auto touch = [&](uint32_t first, uint32_t size) {
    for (uint32_t line = first >> shift; line <= (first + size - 1) >> shift; ++line) {
      const auto recent =
          trace.lines.end() - static_cast<ptrdiff_t>(std::min<size_t>(trace.lines.size() - before, 4));
      if (std::find(recent, trace.lines.end(), line) == trace.lines.end()) trace.lines.push_back(line);
    }
  };
  if (lanes == ~uint64_t{0} && Follow<kWaveLanes>(addresses.data(), bytes)) {
    touch(addresses[0], kWaveLanes * bytes);
  } else {
    uint32_t last = ~0U;
    for (const unsigned lane : SetBits(lanes)) {
      const uint32_t end = (addresses[lane] + bytes - 1) >> shift;
      if (std::exchange(last, end) != end || addresses[lane] >> shift != end) touch(addresses[lane], bytes);
    }
  }
  trace.steps.back().lines += static_cast<uint32_t>(trace.lines.size() - before);
}

uint32_t BankCycles(LaneAddresses addresses, uint64_t lanes, uint32_t banks, SameAddress same) {
  return HalfWaveCycles(addresses.data(), BitField(lanes, 0, kHalf), banks, same) +
         HalfWaveCycles(&addresses[kHalf], lanes >> kHalf, banks, same);
}

uint32_t ExportCycles(const Parameters& chip, uint64_t lanes, uint32_t bytes) {
  return BusyQuarters(lanes) * CeilDiv(kQuarter * bytes, chip.export_bytes_per_cycle);
}

uint32_t StoreCycles(const Parameters& chip, LaneAddresses addresses, uint64_t lanes, uint32_t bytes) {
  uint32_t cycles = 0;
  for (unsigned first = 0; first < kWaveLanes; first += kQuarter) {
    const uint32_t quarter = ExportCycles(chip, BitField(lanes, first, kQuarter), bytes);
    cycles += Follow<kQuarter>(&addresses[first], bytes) ? quarter : quarter * chip.scattered_export_cycles;
  }
  return cycles;
}

uint32_t AtomicPathCycles(const Parameters& chip, uint64_t lanes) {
  return BusyQuarters(lanes) * chip.atomic_export_cycles;
}

}  // namespace halfwave::cypress
