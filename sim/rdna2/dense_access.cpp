#include "sim/rdna2/dense_access.h"

#include "sim/rdna2/buffer_descriptor.h"
#include "sim/rdna2/row_access.h"

namespace halfwave::rdna2 {
namespace {

std::optional<DenseTransfer> Plan(const LaneJob& job, const Instruction& inst) {
  const OpInfo& info = inst.info();
  const bool stores = info.traits.access == Access::Store;
  if ((info.traits.access != Access::Load && !stores) || job.mask_out < 4 || info.Has(kAddLane) ||
      info.traits.element == Element::Formatted || job.in[0].step != LaneInput::kNextRow ||
      (stores && (info.Has(kTwoAddresses) || job.in[1].step != LaneInput::kNextRow)) ||
      inst.Has(Field::Gds) || (info.IsBuffer() && (!inst.Has(Field::Offen) || inst.Has(Field::Idxen))))
    return std::nullopt;
  DenseTransfer transfer = {.stores = stores,
                            .data = stores ? job.in[1].at : job.out,
                            .low = job.in[0].at,
                            .dwords = job.mask_out / 4};
  if (info.Has(kTwoAddresses)) {
    transfer.places = TwoOffsets(inst, job.mask_out);
    transfer.place_count = 2;
  } else if (info.format == Format::Ds) {
    transfer.places[0] = inst.Get(Field::Offset);
  } else if (info.format == Format::Global && inst.src(0).dwords == 2) {
    transfer.high = transfer.low + kRegisterWords;
  }
  return transfer;
}

// Null if the access must go row by row.
AccessSite* DenseSite(const LaneJob& job, Crew& crew) {
  if (!crew.dense || crew.waves[0].trace != nullptr) return nullptr;
  AccessSite& site = crew.machine.sites[job.parameter];
  if (!std::exchange(site.planned, true)) site.dense = Plan(job, crew.machine.InstructionOf(job));
  return site.dense ? &site : nullptr;
}

bool Transfer(const AccessSite& site, Crew& crew, const DenseWindow& window, DenseRuns* runs = nullptr) {
  return crew.machine.transfer.dense[site.dense->dwords - 1](*site.dense, crew.file, window, runs);
}

// For `size` bytes from `first` in the region that the instruction reached last. A lane is at its address
// plus `bias(wave)` there.
bool TransferWithin(AccessSite& site, Crew& crew, uint64_t first, uint64_t size, auto bias) {
  Region& region = *site.region;
  const bool stores = site.dense->stores;
  if (stores && region.role == Region::Role::ReadOnly) return false;
  // Only the addresses that are in range for every wave are served.
  std::array<uint64_t, kRows> biases{};
  int64_t below = 0;
  int64_t above = 0;
  for (uint32_t row = 0; row < kRows; ++row) {
    biases[row] = bias(crew.WaveOf(row));
    below = std::min(below, static_cast<int64_t>(biases[row] - biases[0]));
    above = std::max(above, static_cast<int64_t>(biases[row] - biases[0]));
  }
  const uint64_t lowest = biases[0] + static_cast<uint64_t>(below);
  const uint64_t spread = static_cast<uint64_t>(above) - static_cast<uint64_t>(below);
  if (spread >= size) return false;
  DenseWindow window = {.least = 0 - lowest,
                        .size = static_cast<uint32_t>(std::min<uint64_t>(size - spread, kLargestWindow - 1))};
  for (uint32_t row = 0; row < kRows; ++row)
    window.memory[row] = region.host + first + (biases[row] - lowest);
  // The host's own prefetchers do not follow a walk down the rows of a matrix.
  const uint32_t lead = crew.file[site.dense->low] + static_cast<uint32_t>(biases[0]);
  window.next_step = static_cast<int32_t>(lead - std::exchange(site.last_lead, lead));

  const Touch touch = stores ? Touch::Write : Touch::Read;
  const bool logs = region.Logs(touch);
  DenseRuns runs;
  if (!Transfer(site, crew, window, logs ? &runs : nullptr)) return false;
  if (stores) region.written = true;
  for (uint32_t run = 0; logs && run < runs.count; ++run)
    region.log->Add(touch, static_cast<uint64_t>(runs.starts[run] - region.host), runs.bytes);
  return true;
}

}  // namespace

bool AccessLdsDensely(const LaneJob& job, Crew& crew) {
  const AccessSite* site = DenseSite(job, crew);
  return site != nullptr && Transfer(*site, crew, crew.lds);
}

bool AccessGlobalDensely(const LaneJob& job, Crew& crew) {
  AccessSite* site = DenseSite(job, crew);
  if (site == nullptr || site->region == nullptr) return false;
  const Instruction& inst = crew.machine.InstructionOf(job);
  const uint64_t bias = static_cast<uint64_t>(int64_t{inst.offset()}) - Bits(site->region->base);
  const Operand& base = inst.src(2);
  if (!base.IsRegister())
    return TransferWithin(*site, crew, 0, site->region->size, [&](uint32_t) { return bias; });
  return TransferWithin(*site, crew, 0, site->region->size,
                        [&](uint32_t wave) { return bias + crew.Pair(base.reg, wave); });
}

// For the raw buffers that drivers bind, if all waves have the same.
bool AccessBufferDensely(const LaneJob& job, Crew& crew) {
  AccessSite* site = DenseSite(job, crew);
  if (site == nullptr || site->region == nullptr) return false;
  const Instruction& inst = crew.machine.InstructionOf(job);
  if (!crew.AllWavesAgree(inst.src(2).reg, 4)) return false;
  const BufferDescriptor descriptor = DescriptorAt(crew, inst.src(2).reg, 0);
  if (descriptor.check() != BufferDescriptor::Check::Offset || descriptor.swizzled() ||
      descriptor.adds_lane() || !site->region->Contains(descriptor.base(), 1))
    return false;
  const uint64_t first = descriptor.base() - site->region->base;
  return TransferWithin(*site, crew, first,
                        std::min<uint64_t>(descriptor.records(), site->region->size - first),
                        [&](uint32_t wave) {
                          return uint64_t{ScalarOperand(crew, inst.src(3), wave)} + inst.Get(Field::Offset);
                        });
}

}  // namespace halfwave::rdna2
