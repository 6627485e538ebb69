#include <algorithm>
#include <cstring>

#include "isa/half.h"
#include "sim/cypress/machine.h"

namespace halfwave::cypress {
namespace {

void LocateLanes(const uint32_t* __restrict indices, uint32_t stride, uint32_t offset, const Region* table,
                 uint32_t* __restrict addresses) {
  const uint32_t base = offset + (table != nullptr ? static_cast<uint32_t>(Bits(table->base)) : 0);
  if (stride == 1) {
    for (size_t lane = 0; lane < kWaveLanes; ++lane) addresses[lane] = indices[lane] + base;
    return;
  }
  // An index that would wrap round stays outside every buffer.
  const uint32_t most = (UINT32_MAX - base) / std::max(stride, 1U);
  for (size_t lane = 0; lane < kWaveLanes; ++lane)
    addresses[lane] = std::min(indices[lane], most) * stride + base;
}

// The addresses of one instruction of one wave, and the buffers that they lead to.
class Access {
 public:
  // `table` is the one region that the addresses count from, or null for the pool.
  Access(Machine& machine, const Wave& wave, LineNumber line, const Region* table)
      : machine_(machine), wave_(wave), line_(line), table_(table) {}

  void Locate(const uint32_t* indices, uint32_t stride, uint32_t offset) {
    LocateLanes(indices, stride, offset, table_, addresses.at.data());
  }

  // The buffer that holds the whole row, with `offsets` set; else null.
  const Region* WholeRow(Touch touch, uint32_t first, uint32_t row, uint32_t bytes,
                         RowOffsets& offsets) const {
    const uint32_t lead = first + static_cast<uint32_t>(std::countr_zero(row));
    const Region* region = RegionOf(lead);
    if (region == nullptr || region->size < bytes) return nullptr;
    const uint32_t inside = machine_.transfers.locate(&addresses.at[first], nullptr, 0 - Bits(region->base),
                                                      static_cast<uint32_t>(region->size - bytes), offsets);
    if ((row & ~inside) != 0) return nullptr;
    if (touch == Touch::Write) MarkWritten(lead);
    if (region->Logs(touch)) region->log->AddLanes(touch, 0, offsets.at, row, bytes);
    return region;
  }

  const Region& Holder(uint32_t lane, uint32_t bytes, std::string_view verb) const {
    const Address address{addresses.at[lane]};
    const Region* region = RegionOf(lane);
    if (region != nullptr && region->Contains(address, bytes)) return *region;
    const Coordinates id = machine_.GlobalId(wave_, lane);
    machine_.Fault(line_, fmt::format("work-item ({}, {}, {}) {} {} {}", id[0], id[1], id[2], verb,
                                      Counted(bytes, "byte"),
                                      table_ != nullptr ? fmt::format("outside {}", table_->name)
                                                        : machine_.memory.Whereabouts(address)));
  }

  uint8_t* Bytes(Touch touch, uint32_t lane, uint32_t bytes, std::string_view verb) const {
    const Address address{addresses.at[lane]};
    const Region& region = Holder(lane, bytes, verb);
    if (touch == Touch::Write) MarkWritten(lane);
    if (region.Logs(touch)) region.log->Add(touch, address - region.base, bytes);
    return region.At(address);
  }

  WaveAddresses addresses;

 private:
  void MarkWritten(uint32_t lane) const { machine_.memory.Find(Address{addresses.at[lane]})->written = true; }
  const Region* RegionOf(uint32_t lane) const {
    return table_ != nullptr ? table_ : machine_.memory.Find(Address{addresses.at[lane]});
  }

  Machine& machine_;
  const Wave& wave_;
  LineNumber line_;
  const Region* table_;
};

// Components of 32 bits pass as they are.
uint32_t Converted(uint32_t bits, const VertexFormat& format, const Words& words) {
  if (format.bytes == 4 && (format.floating || words[fetch::kNumberFormat] != 2)) return bits;
  if (format.floating) return std::bit_cast<uint32_t>(HalfToFloat(static_cast<uint16_t>(bits)));
  const bool is_signed = words[fetch::kSigned] != 0;
  const int64_t value = is_signed ? SignExtend(bits, 8U * format.bytes) : bits;
  if (words[fetch::kNumberFormat] == 1) return static_cast<uint32_t>(value);
  if (words[fetch::kNumberFormat] == 2) return std::bit_cast<uint32_t>(static_cast<float>(value));
  const auto largest = static_cast<float>(LowBits(8U * format.bytes - (is_signed ? 1 : 0)));
  return std::bit_cast<uint32_t>(std::max(static_cast<float>(value) / largest, -1.0F));
}

void Load(Machine& machine, const Fetch& fetch, const PreparedFetch& prepared, Block& block, uint32_t index,
          LaneSet lanes) {
  const Wave& wave = block.waves[index];
  const VertexFormat& format = prepared.format;
  const Lanes out = machine.translation.fetched;
  const uint32_t* indices = &block.At(
      machine.Source(wave, fetch.src_gpr(), fetch.src_relative(), fetch.words[fetch::kSrcChannel]), index, 0);
  const uint32_t components = std::min<uint32_t>(prepared.components, format.components);
  const bool integers = !format.floating && fetch.words[fetch::kNumberFormat] == 1;
  for (uint32_t missing = components; missing < prepared.components; ++missing) {
    std::fill_n(&block.At(out + missing, index, 0), kWaveLanes,
                missing < 3 ? 0
                : integers  ? 1
                            : std::bit_cast<uint32_t>(1.0F));
  }
  if (prepared.resource.kind == Resource::Kind::AtomicResults) {
    for (const unsigned lane : SetBits(lanes)) {
      const auto found = wave.atomic_results.find(indices[lane]);
      if (found == wave.atomic_results.end())
        machine.Fault(fetch.line, fmt::format("no atomic of this wavefront returned a value to address {}",
                                              indices[lane]));
      block.At(out, index, lane) = found->second;
    }
    return;
  }
  if (components == 0) return;
  const uint32_t bytes = components * format.bytes;
  Access access(machine, wave, fetch.line, prepared.resource.table);
  access.Locate(indices, prepared.resource.stride, fetch.words[fetch::kOffset]);
  const bool unchanged = format.bytes == 4 && (format.floating || fetch.words[fetch::kNumberFormat] != 2);
  for (uint32_t first = 0; first < kWaveLanes; first += kRowLanes) {
    const auto row = static_cast<uint32_t>(lanes >> first);
    RowOffsets offsets;
    if (const Region* region =
            row != 0 && unchanged ? access.WholeRow(Touch::Read, first, row, bytes, offsets) : nullptr) {
      machine.transfers.load(&block.At(out, index, first), region->host, offsets, row, components);
      continue;
    }
    for (const unsigned lane : SetBits(row)) {
      const uint8_t* from = access.Bytes(Touch::Read, first + lane, bytes, "reads");
      for (uint32_t i = 0; i < components; ++i, from += format.bytes) {
        uint32_t bits = 0;
        std::memcpy(&bits, from, format.bytes);
        block.At(out + i, index, first + lane) = Converted(bits, format, fetch.words);
      }
    }
  }
  machine.bytes_moved += uint64_t{bytes} * static_cast<uint32_t>(std::popcount(lanes));
  if (wave.trace != nullptr) RecordLines(machine.chip, *wave.trace, access.addresses.at, lanes, bytes);
}

// Every lane of the block at once, if they all read one buffer.
bool LoadDensely(Machine& machine, const Fetch& fetch, PreparedFetch& prepared, Block& block) {
  if (!prepared.plain || fetch.src_relative()) return false;
  const Translation& translation = machine.translation;
  const Region* table = prepared.resource.table;
  Lanes addresses = machine.Source(block.waves[0], fetch.src_gpr(), false, fetch.words[fetch::kSrcChannel]);
  uint32_t offset = fetch.words[fetch::kOffset];
  if (prepared.resource.stride != 1 || table != nullptr || std::ranges::any_of(block.waves, &Wave::trace)) {
    for (uint32_t index = 0; index < kBlockWaves; ++index) {
      LocateLanes(&block.At(addresses, index, 0), prepared.resource.stride, offset, table,
                  &block.At(translation.located, index, 0));
    }
    addresses = translation.located;
    offset = 0;
  }
  const Address lead{uint64_t{block.At(addresses, 0, 0)} + offset};
  const Region*& region = prepared.recent;
  if (region == nullptr || !region->Contains(lead, 1))
    region = table != nullptr ? table : machine.memory.Find(lead);
  if (region == nullptr || region->size >= kLargestWindow || region->Logs(Touch::Read)) return false;
  const auto low_lead = static_cast<uint32_t>(Bits(lead));
  DenseWindow window = {
      .least = Bits(region->base) - offset,
      .size = static_cast<uint32_t>(region->size),
      .next_step = static_cast<int32_t>(low_lead - std::exchange(prepared.last_lead, low_lead))};
  window.memory.fill(region->host);
  const Lanes out =
      prepared.in_order ? machine.Source(block.waves[0], fetch.dst_gpr(), false, 0) : translation.fetched;
  if (!machine.transfers.dense[prepared.components - 1](
          {.data = out.at, .low = addresses.at, .dwords = prepared.components}, block.state.file, window,
          nullptr))
    return false;
  const uint32_t bytes = 4 * prepared.components;
  machine.bytes_moved += uint64_t{bytes} * kRegisterWords;
  for (uint32_t index = 0; index < kBlockWaves; ++index) {
    if (WaveTrace* trace = block.waves[index].trace)
      RecordLines(machine.chip, *trace, LaneAddresses(&block.At(addresses, index, 0), kWaveLanes),
                  ~LaneSet{0}, bytes);
    if (!prepared.in_order) machine.Deliver(fetch, block, index, ~LaneSet{0});
  }
  return true;
}

void Store(Machine& machine, const Access& access, Lanes data, uint32_t mask, Update update, Block& block,
           uint32_t index, LaneSet lanes) {
  const auto dwords = static_cast<uint32_t>(std::bit_width(mask));
  for (uint32_t first = 0; first < kWaveLanes; first += kRowLanes) {
    const auto row = static_cast<uint32_t>(lanes >> first);
    const bool plain = row != 0 && mask == LowBits(dwords) && update == Update::Write;
    RowOffsets offsets;
    if (const Region* region =
            plain ? access.WholeRow(Touch::Write, first, row, 4 * dwords, offsets) : nullptr) {
      machine.transfers.store(&block.At(data, index, first), region->host, offsets, row, dwords);
      continue;
    }
    for (const unsigned lane : SetBits(row)) {
      uint8_t* to = access.Bytes(Touch::Write, first + lane, 4 * dwords, "writes");
      for (const unsigned channel : SetBits(mask)) {
        const uint32_t value = Updated(update, 0, block.At(data + channel, index, first + lane), 0);
        std::memcpy(to + size_t{4} * channel, &value, 4);
      }
    }
  }
}

// Channel x has the data, y the return address, and w the mask or the value to compare with.
void Atomic(Machine& machine, const Access& access, Lanes data, const RatOp& op, Block& block, uint32_t index,
            LaneSet lanes) {
  for (const unsigned lane : SetBits(lanes)) {
    const uint32_t value = block.At(data, index, lane);
    const uint32_t other = block.At(data + 3, index, lane);
    // A store of one byte may lie in a dword that reaches past its buffer.
    const bool narrow = op.update == Update::MaskOr && !op.returns();
    const uint32_t bytes = narrow ? CeilDiv(static_cast<uint32_t>(std::bit_width(value | other | 1)), 8) : 4;
    if (machine.helps && !narrow) {
      constexpr size_t kMostUpdates = 1 << 20;
      const Region& region = access.Holder(lane, bytes, "updates");
      if (region.log == nullptr || machine.updates_put_off.size() > kMostUpdates) throw NeedsOneThread();
      region.log->NoteUpdate();
      machine.updates_put_off.push_back(
          {region.At(Address{access.addresses.at[lane]}), op.update, value, other});
      continue;
    }
    const uint32_t old =
        AtomicUpdate{access.Bytes(Touch::Write, lane, bytes, "updates"), op.update, value, other, bytes}
            .Apply();
    if (!op.returns()) continue;
    std::map<uint32_t, uint32_t>& results = block.waves[index].atomic_results;
    constexpr size_t kMostResults = 1 << 12;
    if (results.size() == kMostResults) results.erase(results.begin());
    results[block.At(data + 1, index, lane)] = old;
  }
}

std::string ExportName(uint32_t type, uint32_t base) {
  if (type == 0) return base == 61 ? "mrtz" : fmt::format("mrt{}", base);
  return type == 1 ? fmt::format("pos{}", base % 60) : fmt::format("param{}", base);
}

}  // namespace

uint32_t AtomicUpdate::Apply() const {
  uint32_t old = 0;
  std::memcpy(&old, at, bytes);
  const uint32_t updated = Updated(update, old, data, other);
  std::memcpy(at, &updated, bytes);
  return old;
}

void Machine::Deliver(const Fetch& fetch, Block& block, uint32_t index, LaneSet lanes) {
  const Wave& wave = block.waves[index];
  for (unsigned channel = 0; channel < kChannels; ++channel) {
    const uint32_t select = fetch.words[fetch.dst_select().Of(channel)];
    if (select == kSelectMasked) continue;
    const std::optional<Lanes> to = fetch.dst_relative()
                                        ? Indexed(fetch.dst_gpr(), wave.flow.loop_index(), channel)
                                        : Source(wave, fetch.dst_gpr(), false, channel);
    const Lanes from = select < kChannels     ? translation.fetched + select
                       : select == kSelectOne ? translation.one
                                              : translation.zero;
    if (!to) continue;
    if (lanes == ~LaneSet{0} && !from.uniform) {
      std::memcpy(&block.At(*to, index, 0), &block.At(from, index, 0), sizeof(uint32_t) * kWaveLanes);
      continue;
    }
    for (const unsigned lane : SetBits(lanes)) block.At(*to, index, lane) = block.At(from, index, lane);
  }
}

void Machine::RunFetchClause(uint32_t step, Block& block, uint32_t index) {
  const Control& clause = *kernel.steps[step].control;
  const LaneSet lanes = block.waves[index].flow.LanesFor(clause);
  for (size_t i = 0; lanes != 0 && i < clause.fetches.size(); ++i) {
    const Fetch& fetch = clause.fetches[i];
    if (fetch.gds()) {
      RunGds(fetch, block, index, lanes);
      continue;
    }
    Load(*this, fetch, fetches[step][i], block, index, lanes);
    Deliver(fetch, block, index, lanes);
  }
}

bool Machine::RunFetchClause(uint32_t step, Block& block) {
  const Control& clause = *kernel.steps[step].control;
  if (clause.op == ControlOp::Gds || !std::ranges::all_of(block.waves, [&](const Wave& wave) {
        return wave.flow.LanesFor(clause) == ~LaneSet{0};
      }))
    return false;
  for (size_t i = 0; i < clause.fetches.size(); ++i) {
    const Fetch& fetch = clause.fetches[i];
    if (LoadDensely(*this, fetch, fetches[step][i], block)) continue;
    for (uint32_t index = 0; index < kBlockWaves; ++index) {
      Load(*this, fetch, fetches[step][i], block, index, ~LaneSet{0});
      Deliver(fetch, block, index, ~LaneSet{0});
    }
  }
  return true;
}

// Every RAT is the whole pool, indexed by dwords.
void Machine::RunRat(const Control& control, Block& block, uint32_t index) {
  const Wave& wave = block.waves[index];
  const Words& words = control.words;
  const RatOp& op = control.rat_op();
  const LaneSet lanes = wave.flow.LanesFor(control);
  const bool combined = control.op == ControlOp::RatCombined;
  const uint32_t mask = !op.stores() ? 1 : words[cf::kComponents] & (combined ? 3U : 15U);
  if (lanes == 0 || mask == 0 || op.code == 0) return;
  const Lanes data = Source(wave, words[cf::kDataGpr], words[cf::kDataRelative] != 0, 0);
  Access access(*this, wave, control.line, nullptr);
  const bool indexed = combined || words[cf::kRatIndexed] != 0;
  const Lanes indices = combined || !indexed ? data + 3 : Source(wave, words[cf::kIndexGpr], false, 0);
  access.Locate(&block.At(indices, index, 0), indexed ? 4 * (words[cf::kElementSize] + 1) : 0, 0);
  op.stores() ? Store(*this, access, data, mask, op.update, block, index, lanes)
              : Atomic(*this, access, data, op, block, index, lanes);
  bytes_moved += static_cast<uint64_t>(4 * std::popcount(mask) * std::popcount(lanes));
  if (wave.trace == nullptr) return;
  const auto bytes = static_cast<uint32_t>(4 * std::bit_width(mask));
  RecordLines(chip, *wave.trace, access.addresses.at, lanes, bytes);
  wave.trace->steps.back().cost = static_cast<int32_t>(
      control.op == ControlOp::Rat ? AtomicPathCycles(chip, lanes)
                                   : StoreCycles(chip, access.addresses.at, lanes, bytes));
}

void Machine::RunExport(const Control& control, Block& block, uint32_t index) {
  const Wave& wave = block.waves[index];
  const Words& words = control.words;
  const LaneSet lanes = wave.flow.LanesFor(control);
  for (uint32_t burst = 0; burst <= words[cf::kBurst]; ++burst) {
    const std::string name = ExportName(words[cf::kExportType], words[cf::kArrayBase] + burst);
    if (helps && !launch.HasExport(name)) throw NeedsOneThread();
    const std::span<uint32_t> rows = launch.Export(name).As<uint32_t>();
    for (const unsigned lane : SetBits(lanes)) {
      const uint64_t item = ItemNumber(wave, lane);
      for (unsigned channel = 0; channel < kChannels; ++channel) {
        const uint32_t select = words[cf::kExportSelect.Of(channel)];
        const Lanes from = select < kChannels     ? Source(wave, words[cf::kDataGpr] + burst,
                                                           words[cf::kDataRelative] != 0, select)
                           : select == kSelectOne ? translation.one
                                                  : translation.zero;
        if (select != kSelectMasked) rows[item * kChannels + channel] = block.At(from, index, lane);
      }
    }
    if (wave.trace != nullptr)
      wave.trace->steps.back().cost += static_cast<int32_t>(ExportCycles(chip, lanes, 4 * kChannels));
  }
}

}  // namespace halfwave::cypress
