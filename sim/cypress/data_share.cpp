#include <algorithm>
#include <cstring>

#include "sim/cypress/machine.h"
#include "sim/lanes/arithmetic.h"

namespace halfwave::cypress {
namespace {

using Float = lane::Binary32;

uint32_t Flushed(uint32_t bits) { return (bits & Float::kInfinite) == 0 ? bits & Float::kSign : bits; }

// On the bits, since the host may be flushing denormals.
bool EqualFloats(uint32_t a, uint32_t b) {
  return (a == b && !Float::IsNan(a)) || Float::Magnitude(a | b) == 0;
}

bool OnlyReads(const ShareOp& op) { return op.update == Update::Keep && op.code != kReadWriteCode; }
bool OnlyWrites(const ShareOp& op) {
  return op.update == Update::Write && op.results == 0 && op.second == SecondAddress::None;
}

template <size_t kCount>
bool AllAligned(std::span<const uint32_t, kCount> addresses) {
  uint32_t bits = 0;
  for (const uint32_t address : addresses) bits |= address;
  return bits % 4 == 0;
}

BankMemo& MemoOf(Machine& machine, const Action& action) {
  return machine.bank_memos[reinterpret_cast<uintptr_t>(&action) / sizeof action % machine.bank_memos.size()];
}

// A bundle hides its own length.
void Charge(const Parameters& chip, WaveTrace& trace, uint32_t bank_cycles) {
  trace.steps.back().cost +=
      std::max(static_cast<int32_t>(bank_cycles) - static_cast<int32_t>(chip.bundle.count), 0);
}

// One LDS or GDS operation of one wave.
class ShareAccess {
 public:
  ShareAccess(const ShareOp& op, std::span<uint8_t> memory, Block& block, uint32_t wave, LaneSet lanes,
              const std::array<Lanes, 3>& in)
      : op_(op), memory_(memory), block_(block), wave_(wave), lanes_(lanes), in_(in) {}

  // `base` and `offset` count dwords.
  void Locate(uint32_t base, uint32_t offset) {
    Addresses(addresses_[0], in_[0], 4 * base);
    if (op_.second == SecondAddress::Source) Addresses(addresses_[1], in_[1], 4 * base);
    if (op_.second == SecondAddress::Offset) Addresses(addresses_[1], in_[0], 4 * offset);
    if (op_.second == SecondAddress::Offset64) Addresses(addresses_[1], in_[0], 4 * 64 * offset);
  }

  uint32_t Cycles(uint32_t banks, BankMemo& memo) const {
    const SameAddress same =
        op_.update == Update::Keep || op_.update == Update::Write ? SameAddress::Shared : SameAddress::InTurn;
    uint32_t cycles = 0;
    for (unsigned access = 0; access < accesses(); ++access)
      cycles += memo.Cycles(addresses_[access].at, lanes_, banks, same);
    return cycles;
  }

  // Returns whether all addresses were in range. The others read zero and write nothing.
  bool Run(const TransferKernels& transfers, Lanes out) {
    const bool plain = op_.bytes == 4 && (OnlyReads(op_) || OnlyWrites(op_));
    for (uint32_t first = 0; first < kWaveLanes; first += kRowLanes) {
      const auto row = static_cast<uint32_t>(lanes_ >> first);
      if (row == 0 || (plain && MoveRow(transfers, first, row, out))) continue;
      for (const unsigned lane : SetBits(row)) RunLane(first + lane, out);
    }
    return in_range_;
  }

 private:
  unsigned accesses() const { return op_.second == SecondAddress::None ? 1 : 2; }

  void Addresses(WaveAddresses& addresses, Lanes source, uint32_t offset) const {
    const uint32_t aligned = ~(op_.bytes - 1U);
    for (uint32_t first = 0; first < kWaveLanes; first += kRowLanes) {
      std::array<uint32_t, kRowLanes> row;
      std::memcpy(row.data(), &block_.At(source, wave_, first), sizeof row);
      for (uint32_t& address : row) address = (address + offset) & aligned;
      std::memcpy(&addresses.at[first], row.data(), sizeof row);
    }
  }

  bool MoveRow(const TransferKernels& transfers, uint32_t first, uint32_t row, Lanes out) {
    RowOffsets offsets;
    for (unsigned access = 0; access < accesses(); ++access) {
      if (memory_.size() < 4 ||
          (row & ~transfers.locate(&addresses_[access].at[first], nullptr, 0,
                                   static_cast<uint32_t>(memory_.size() - 4), offsets)) != 0) {
        return false;
      }
      if (op_.results != 0)
        transfers.load(&block_.At(out + access, wave_, first), memory_.data(), offsets, row, 1);
      if (op_.results == 0)
        transfers.store(&block_.At(in_[1], wave_, first), memory_.data(), offsets, row, 1);
    }
    return true;
  }

  void RunLane(uint32_t lane, Lanes out) {
    const uint32_t first = block_.At(in_[1], wave_, lane);
    const uint32_t second = block_.At(in_[2], wave_, lane);
    for (unsigned access = 0; access < accesses(); ++access) {
      const uint32_t address = addresses_[access].at[lane];
      const bool inside = size_t{address} + op_.bytes <= memory_.size();
      in_range_ = in_range_ && inside;
      uint32_t old = 0;
      if (inside) std::memcpy(&old, &memory_[address], op_.bytes);
      const Update update = op_.code == kReadWriteCode && access == 1 ? Update::Write : op_.update;
      const bool takes_second = access == 1 || (op_.sources == 3 && op_.second == SecondAddress::None);
      const uint32_t updated = Updated(update, old, takes_second ? second : first, first);
      if (inside) std::memcpy(&memory_[address], &updated, op_.bytes);
      if (access < op_.results)
        block_.At(out + access, wave_, lane) =
            op_.sign_extends ? static_cast<uint32_t>(SignExtend(old, 8U * op_.bytes)) : old;
    }
  }

  const ShareOp& op_;
  std::span<uint8_t> memory_;
  Block& block_;
  uint32_t wave_;
  LaneSet lanes_;
  const std::array<Lanes, 3>& in_;
  std::array<WaveAddresses, 2> addresses_;
  bool in_range_ = true;
};

}  // namespace

uint32_t Updated(Update update, uint32_t old, uint32_t data, uint32_t mask_or_compare) {
  const auto as_signed = [](uint32_t bits) { return static_cast<int32_t>(bits); };
  switch (update) {
    case Update::Keep: return old;
    case Update::Write: return data;
    case Update::WriteFlushed: return Flushed(data);
    case Update::Add: return old + data;
    case Update::Sub: return old - data;
    case Update::Rsub: return data - old;
    case Update::Inc: return old >= data ? 0 : old + 1;
    case Update::Dec: return old == 0 || old > data ? data : old - 1;
    case Update::MinInt: return as_signed(data) < as_signed(old) ? data : old;
    case Update::MaxInt: return as_signed(data) > as_signed(old) ? data : old;
    case Update::MinUint: return std::min(old, data);
    case Update::MaxUint: return std::max(old, data);
    case Update::And: return old & data;
    case Update::Or: return old | data;
    case Update::Xor: return old ^ data;
    case Update::MaskOr: return (old & ~mask_or_compare) | data;
    case Update::SwapIfEqual: return old == mask_or_compare ? data : old;
    case Update::SwapIfEqualFloat: return EqualFloats(old, mask_or_compare) ? data : old;
    case Update::SwapIfEqualFlushed:
      return EqualFloats(Flushed(old), Flushed(mask_or_compare)) ? Flushed(data) : old;
  }
  return old;
}

void Machine::RunLds(const Action& action, Block& block, uint32_t index) {
  const Wave& wave = block.waves[index];
  const Operation& operation = *action.operation;
  ShareAccess access(*operation.lds, std::span(groups[wave.group].lds).first(wave.lds_limit), block, index,
                     block.Selected(index), action.in);
  access.Locate(0, operation.lds_offset);
  if (wave.trace != nullptr) Charge(chip, *wave.trace, access.Cycles(chip.lds_banks, MemoOf(*this, action)));
  if (access.Run(transfers, action.out)) return;
  Note("lds_out_of_range", operation.line,
       fmt::format("an address is outside the {} bytes of LDS: a read gives zero, and a write is dropped",
                   wave.lds_limit));
}

bool Machine::RunLds(const Action& action, Block& block) {
  const ShareOp& op = *action.operation->lds;
  const bool stores = OnlyWrites(op);
  if (!block.state.dense || op.bytes != 4 || op.second != SecondAddress::None || action.in[0].uniform ||
      (stores ? action.in[1].uniform : !OnlyReads(op) || op.results != 1))
    return false;
  const uint32_t* addresses = block.state.file + action.in[0].at;
  const std::span<const uint32_t, kRegisterWords> all(addresses, kRegisterWords);
  if (!AllAligned(all)) return false;
  DenseWindow window = {.size = ~0U};
  for (size_t index = 0; index < kBlockWaves; ++index) {
    const Wave& wave = block.waves[index];
    window.memory[2 * index] = window.memory[2 * index + 1] = groups[wave.group].lds.data();
    window.size = std::min(window.size, wave.lds_limit);
  }
  DenseRuns runs;
  const DenseTransfer transfer = {
      .stores = stores, .data = stores ? action.in[1].at : action.out.at, .low = action.in[0].at};
  const bool in_runs = transfers.dense[0](transfer, block.state.file, window, &runs);
  if (!in_runs && (stores || !transfers.dense[0](transfer, block.state.file, window, nullptr))) return false;
  BankMemo& memo = MemoOf(*this, action);
  for (size_t index = 0; index < kBlockWaves; ++index) {
    WaveTrace* trace = block.waves[index].trace;
    if (trace == nullptr) continue;
    const LaneAddresses own(addresses + index * kWaveLanes, kWaveLanes);
    Charge(chip, *trace,
           in_runs ? memo.CyclesOfRuns(own, kWaveLanes * kBlockWaves / runs.count, chip.lds_banks)
                   : memo.Cycles(own, ~LaneSet{0}, chip.lds_banks, SameAddress::Shared));
  }
  return true;
}

void Machine::RunGds(const Fetch& fetch, Block& block, uint32_t index, LaneSet lanes) {
  const Wave& wave = block.waves[index];
  const ShareOp& op = fetch.share_op();
  const auto first = static_cast<uint32_t>(std::countr_zero(lanes));
  const bool broadcasts = fetch.words[fetch::kGdsBroadcast] != 0 || op.code == kOrderedAllocCode;
  std::array<Lanes, 3> in;
  for (unsigned i = 0; i < in.size(); ++i) {
    const uint32_t select = fetch.words[fetch::kGdsSrcSelect.Of(i)];
    in[i] = select < kChannels     ? Source(wave, fetch.src_gpr(), false, select)
            : select == kSelectOne ? translation.one
                                   : translation.zero;
  }
  const Lanes out = translation.fetched;
  for (unsigned channel = 0; channel < kChannels; ++channel)
    std::fill_n(&block.At(out + channel, index, 0), kWaveLanes, 0);
  ShareAccess access(op, gds, block, index, broadcasts ? LaneSet{1} << first : lanes, in);
  const uint32_t offset = fetch.words[fetch::kGdsOffset];
  access.Locate(op.second == SecondAddress::None || op.second == SecondAddress::Source ? offset : 0, offset);
  if (BankMemo memo; wave.trace != nullptr)
    wave.trace->steps.back().cost += static_cast<int32_t>(access.Cycles(chip.gds_banks, memo));
  if (op.code == kOrderedAllocCode) {
    block.At(out, index, first) =
        std::exchange(ordered_count, ordered_count + BitField(block.At(in[0], index, first), 0, 7));
  } else if (!access.Run(transfers, out)) {
    Note("gds_out_of_range", fetch.line,
         "an address is outside the 64 KiB of GDS: a read gives zero, and a write is dropped");
  }
  for (unsigned result = 0; broadcasts && result < op.results; ++result) {
    const uint32_t value = block.At(out + result, index, first);
    std::fill_n(&block.At(out + result, index, 0), kWaveLanes, value);
  }
  if (op.results != 0) Deliver(fetch, block, index, lanes);
}

}  // namespace halfwave::cypress
