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
  uint32_t expected = addresses[0];
  for (uint32_t lane = 0; lane < kCount; ++lane, expected += stride) strays |= addresses[lane] ^ expected;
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
  constexpr size_t kRecent = 4;
  const int shift = std::countr_zero(chip.line_bytes);
  const size_t before = trace.lines.size();
  const auto touch = [&](uint32_t first, uint32_t size) {
    for (uint32_t line = first >> shift; line <= (first + size - 1) >> shift; ++line) {
      bool known = false;
      for (size_t i = std::max(trace.lines.size(), before + kRecent) - kRecent; i < trace.lines.size(); ++i)
        known |= trace.lines[i] == line;
      if (!known) trace.lines.push_back(line);
    }
  };
  if (lanes == ~uint64_t{0} && Follow<kWaveLanes>(addresses.data(), bytes)) {
    for (uint32_t line = addresses[0] >> shift; line <= (addresses.back() + bytes - 1) >> shift; ++line)
      trace.lines.push_back(line);
  } else {
    uint32_t last = ~0U;
    const auto add = [&](uint32_t first, uint32_t size) {
      const uint32_t end = (first + size - 1) >> shift;
      if (std::exchange(last, end) != end || first >> shift != end) touch(first, size);
    };
    for (unsigned first = 0; first < kWaveLanes; first += kQuarter) {
      const uint32_t* quarter = &addresses[first];
      const uint64_t on = BitField(lanes, first, kQuarter);
      if (on == LowBits(kQuarter) && quarter[1] - quarter[0] <= bytes &&
          Follow<kQuarter>(quarter, quarter[1] - quarter[0])) {
        add(quarter[0], quarter[kQuarter - 1] - quarter[0] + bytes);
        continue;
      }
      for (const unsigned lane : SetBits(on)) add(quarter[lane], bytes);
    }
  }
  trace.steps.back().lines += static_cast<uint32_t>(trace.lines.size() - before);
}

uint32_t BankCycles(LaneAddresses addresses, uint64_t lanes, uint32_t banks, SameAddress same) {
  return HalfWaveCycles(addresses.data(), BitField(lanes, 0, kHalf), banks, same) +
         HalfWaveCycles(&addresses[kHalf], lanes >> kHalf, banks, same);
}

// Moving all lanes by whole dwords only renames the banks.
uint32_t BankMemo::Cycles(LaneAddresses addresses, uint64_t lanes, uint32_t banks, SameAddress same) {
  const uint32_t shift = addresses[0] - addresses_[0];
  uint32_t strays = 0;
  for (size_t lane = 0; lane < kWaveLanes; ++lane) strays |= addresses[lane] ^ (addresses_[lane] + shift);
  if (strays == 0 && shift % 4 == 0 && lanes == lanes_ && same == same_ && (banks & (banks - 1)) == 0)
    return cycles_;
  std::ranges::copy(addresses, addresses_.begin());
  run_ = 0;
  lanes_ = lanes;
  same_ = same;
  return cycles_ = BankCycles(addresses, lanes, banks, same);
}

uint32_t BankMemo::CyclesOfRuns(LaneAddresses addresses, uint32_t run, uint32_t banks) {
  const uint32_t shift = addresses[0] - addresses_[0];
  uint32_t strays =
      (addresses[1] ^ (addresses_[1] + shift)) | shift % 4 | (run ^ run_) | (banks & (banks - 1));
  for (size_t lane = run; lane < kWaveLanes; lane += run)
    strays |= addresses[lane] ^ (addresses_[lane] + shift);
  if (strays == 0) return cycles_;
  Cycles(addresses, ~uint64_t{0}, banks, SameAddress::Shared);
  run_ = run;
  return cycles_;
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
