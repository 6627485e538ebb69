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

// The site's region is the one that the instruction reached last. The window is `size` bytes from `first`
// there.
bool TransferWithin(AccessSite& site, Crew& crew, uint64_t first, uint64_t size) {
  Region& region = *site.region;
  const DenseTransfer& transfer = site.dense.value();
  if (transfer.stores && region.role == Region::Role::ReadOnly) return false;
  site.window.memory.fill(region.host + first);
  site.window.size = static_cast<uint32_t>(std::min<uint64_t>(size, kLargestWindow - 1));
  const Touch touch = transfer.stores ? Touch::Write : Touch::Read;
  const bool logs = region.Logs(touch);
  DenseRuns runs;
  if (crew.machine.transfer.dense(transfer, crew.file, site.window, runs, !logs) == DenseResult::Declined)
    return false;
  if (transfer.stores) region.written = true;
  for (uint32_t run = 0; logs && run < runs.count; ++run)
    region.log->Add(touch, first + runs.starts[run], runs.bytes);
  return true;
}

}  // namespace

bool AccessLdsDensely(const LaneJob& job, Crew& crew) {
  const AccessSite* site = DenseSite(job, crew);
  DenseRuns runs;
  return site != nullptr &&
         crew.machine.transfer.dense(*site->dense, crew.file, crew.lds, runs, true) != DenseResult::Declined;
}

bool AccessGlobalDensely(const LaneJob& job, Crew& crew) {
  AccessSite* site = DenseSite(job, crew);
  if (site == nullptr || site->region == nullptr) return false;
  const Instruction& inst = crew.machine.InstructionOf(job);
  const uint64_t bias = static_cast<uint64_t>(int64_t{inst.offset()}) - Bits(site->region->base);
  site->window.bias.fill(bias);
  for (uint32_t row = 0; row < kRows && inst.src(2).IsRegister(); ++row)
    site->window.bias[row] = bias + crew.Pair(inst.src(2).reg, crew.WaveOf(row));
  return TransferWithin(*site, crew, 0, site->region->size);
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
  for (uint32_t row = 0; row < kRows; ++row)
    site->window.bias[row] =
        uint64_t{ScalarOperand(crew, inst.src(3), crew.WaveOf(row))} + inst.Get(Field::Offset);
  const uint64_t first = descriptor.base() - site->region->base;
  return TransferWithin(*site, crew, first,
                        std::min<uint64_t>(descriptor.records(), site->region->size - first));
}

}  // namespace halfwave::rdna2
