#include "sim/rdna2/images/instructions.h"

#include "isa/rdna2/shape.h"
#include "isa/text.h"
#include "sim/rdna2/images/filter.h"
#include "sim/rdna2/images/texel_transfer.h"

namespace halfwave::rdna2 {
namespace {

// The formats of 1, 2, 4, 8, 12 and 16 bytes that convert nothing, by a texel's bytes.
const TexelFormat& PlainFormat(uint32_t bytes, NumberKind kind) {
  constexpr std::array<uint32_t, 4> kDwordFormats = {20, 62, 72, 75};
  const uint32_t unsigned_code = bytes == 1   ? 5
                                 : bytes == 2 ? 11
                                              : kDwordFormats[std::max(bytes / 4, 1U) - 1];
  return FormatOf(unsigned_code + (kind == NumberKind::Sint ? 1 : 0));
}

template <size_t kCount>
std::array<uint32_t, kCount> ScalarWords(const RowAccess& access, Reg first, uint32_t count = kCount) {
  std::array<uint32_t, kCount> words{};
  for (uint32_t i = 0; i < count; ++i) words[i] = access.crew.Scalar(first + i, access.wave_index);
  return words;
}

// One row's share of an image instruction.
class ImageRow {
 public:
  ImageRow(const LaneJob& job, RowAccess& access)
      : access_(access),
        inst_(access.inst),
        site_(access.crew.machine.sites[job.parameter]),
        image_(View()),
        exec_(access.crew.exec[access.row]),
        registers_{std::max(inst_.Get(Field::Dmask), 1U),
                   inst_.Has(Field::D16) ? Packing::Halves : Packing::Dwords} {}

  void Transfer() { TransferAs(image_.format, image_.swizzle); }
  void TransferPacked() { TransferPlain(NumberKind::Uint); }
  void TransferPackedSigned() { TransferPlain(NumberKind::Sint); }

  // The dmask chooses among four samples, from the given one on, and each gives its x.
  void LoadSamples() {
    TexelAddress address(access_);
    const LaneWords first = address.sample;
    uint32_t* result = access_.result;
    uint32_t position = 0;
    for (const unsigned sample : SetBits(registers_.components)) {
      address.sample = EachLane([&](uint32_t lane) { return first[lane] + sample; });
      const bool halves = registers_.packing == Packing::Halves;
      access_.result = result + size_t{halves ? position / 2 : position} * kRegisterWords;
      Move(address, image_.format, image_.swizzle,
           {1, halves && position % 2 == 1 ? Packing::HighHalf : registers_.packing});
      ++position;
    }
    access_.Close();
  }

  void Atomic() {
    if (image_.bound() && image_.format.bytes != access_.bytes) {
      throw BadDescriptor(fmt::format("an atomic of {} needs texels of that size, but the image's have {}",
                                      Counted(access_.bytes, "byte"), image_.format.bytes));
    }
    RowOffsets offsets;
    const uint32_t inside = Locate(TexelAddress(access_), offsets);
    access_.Global(offsets.at.data(), nullptr, Bits(image_.base), inside);
    access_.Miss(exec_ & ~inside);
    access_.Close();
  }

  // Width, height, depth or layers, and mip levels. A line's layers come second.
  void GetSizes() {
    const TexelAddress address(access_);
    const uint32_t levels = image_.last_level - image_.first_level + 1;
    Texels sizes{};
    for (const unsigned lane : SetBits(image_.bound() ? exec_ : 0)) {
      sizes[3][lane] = levels;
      for (uint32_t axis = 0; axis < 3 && address.level[lane] < levels; ++axis)
        sizes[axis][lane] = image_.Size(axis, image_.first_level + address.level[lane]);
    }
    if (image_.dimension == Dimension::LineArray) std::swap(sizes[1], sizes[2]);
    Return(sizes, registers_.components, PlainFormat(4, NumberKind::Uint));
    access_.Close();
  }

  void GetLod() {
    Texels lods{};
    if (image_.bound()) {
      const Sampler sampler = ReadSampler();
      const Detail detail(ReadSampleAddress(sampler), image_, sampler);
      lods = {std::bit_cast<LaneWords>(detail.level), std::bit_cast<LaneWords>(detail.raw)};
    }
    Return(lods, registers_.components, TexelFormat{.kind = NumberKind::Float});
    access_.Close();
  }

  void Sample() {
    const bool gathers = inst_.info().Has(kGather);
    const uint32_t asked =
        gathers ? registers_.components & (0 - registers_.components) : registers_.components;
    std::optional<Footprint> footprint;
    if (access_.wave.trace != nullptr) footprint.emplace();
    const Texels texels = Filtered(ChannelsFor(asked), footprint ? &*footprint : nullptr);
    uint32_t position = 0;
    for (const unsigned component : SetBits(gathers ? 0xf : asked)) {
      const uint32_t select = image_.swizzle[gathers ? *SetBits(asked) : component];
      registers_.Write(access_.result, position++, image_.format,
                       select >= Swizzle::kRed ? texels[gathers ? component : select - Swizzle::kRed]
                                               : AllLanes(select == Swizzle::kOne ? OneIn(image_.format) : 0),
                       exec_);
    }
    if (footprint) footprint->Record(access_, site_, image_.base);
  }

 private:
  const ImageView& View() {
    const ImageWords words = ScalarWords<8>(access_, inst_.src(2).reg, inst_.Has(Field::R128) ? 4 : 8);
    if (!site_.image || site_.image->words != words)
      site_.image = std::make_shared<ImageView>(words, access_.crew.machine.memory);
    return *site_.image;
  }

  Sampler ReadSampler() const { return Sampler(ScalarWords<4>(access_, inst_.src(3).reg)); }

  SampleAddress ReadSampleAddress(const Sampler& sampler) const {
    SampleAddress address(access_, image_);
    address.unnormalized |= sampler.unnormalized;
    return address;
  }

  uint32_t ChannelsFor(uint32_t components) const {
    uint32_t channels = 0;
    for (const unsigned component : SetBits(components))
      channels |= (1U << image_.swizzle[component]) >> Swizzle::kRed;
    return channels;
  }

  Texels Filtered(uint32_t channels, Footprint* footprint) const {
    if (!image_.bound() || channels == 0) return {};
    if (image_.samples > 1) throw BadDescriptor("a multisampled image cannot be read through a sampler");
    const Sampler sampler = ReadSampler();
    const SampleAddress address = ReadSampleAddress(sampler);
    const Filter filter(
        {image_, sampler, address, access_.crew.machine.transfer, exec_, channels, footprint});
    if (!inst_.info().Has(kGather)) return filter.Sample();
    return inst_.op == Op::image_gather4h ? filter.GatherRow() : filter.GatherSquare();
  }

  void Return(const Texels& values, uint32_t components, const TexelFormat& format) const {
    uint32_t position = 0;
    for (const unsigned component : SetBits(components))
      registers_.Write(access_.result, position++, format, values[component], exec_);
  }

  // Returns the lanes that are on and within the view.
  uint32_t Locate(const TexelAddress& address, RowOffsets& offsets) const {
    offsets = {};
    uint32_t left = image_.bound() ? exec_ : 0;
    uint32_t inside = 0;
    const auto& [x, y, z] = address.at;
    // Each round serves the lanes of one mip level.
    while (left != 0) {
      const uint32_t mip = address.level[*SetBits(left)];
      const uint32_t alike = left & LanesWhere([&](uint32_t lane) { return address.level[lane] == mip; });
      left &= ~alike;
      if (mip > image_.last_level - image_.first_level) continue;
      const uint32_t level = image_.first_level + mip;
      uint32_t within = alike & Below(address.sample, image_.samples);
      for (uint32_t axis = 0; axis < 3; ++axis) within &= Below(address.at[axis], image_.Size(axis, level));
      for (const unsigned lane : SetBits(within))
        offsets.at[lane] = static_cast<uint32_t>(image_.layout.Offset(
            {x[lane], y[lane], image_.first_layer + z[lane], address.sample[lane], level}));
      inside |= within;
    }
    return inside;
  }

  static uint32_t Below(const LaneWords& values, uint32_t limit) {
    return LanesWhere([&](uint32_t lane) { return values[lane] < limit; });
  }

  void Move(const TexelAddress& address, const TexelFormat& format, Swizzle swizzle,
            DataRegisters registers) {
    RowOffsets offsets;
    const uint32_t inside = Locate(address, offsets);
    TexelTransfer transfer(access_, format, swizzle, registers);
    transfer.Move(image_.base, offsets, inside, {0, format.bytes});
    transfer.Finish(inside);
  }

  void TransferAs(const TexelFormat& format, Swizzle swizzle) {
    Move(TexelAddress(access_), format, swizzle, registers_);
    access_.Close();
  }

  void TransferPlain(NumberKind kind) {
    const TexelFormat& format = PlainFormat(image_.format.bytes, kind);
    // A store keeps the low bits of its dword, where a conversion would saturate.
    alignas(64) LaneWords low{};
    if (format.bytes < 4 && inst_.info().traits.access == Access::Store) {
      low = EachLane([&](uint32_t lane) { return access_.data[lane] & LowBits(8 * format.bytes); });
      access_.data = low.data();
    }
    TransferAs(format, Swizzle::Identity(format.components, Swizzle::kZero));
  }

  RowAccess& access_;
  const Instruction& inst_;
  AccessSite& site_;
  const ImageView& image_;
  const uint32_t exec_;
  const DataRegisters registers_;
};

template <void (ImageRow::*kOperation)()>
void EachImageRow(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    try {
      (ImageRow(job, access).*kOperation)();
    } catch (const BadDescriptor& problem) {
      crew.machine.Fault(job.instruction, access.wave, problem.what());
    }
  }
}

LaneKernel KernelOf(const Instruction& inst) {
  switch (inst.op) {
    case Op::image_load_pck:
    case Op::image_load_mip_pck:
    case Op::image_store_pck:
    case Op::image_store_mip_pck: return EachImageRow<&ImageRow::TransferPacked>;
    case Op::image_load_pck_sgn:
    case Op::image_load_mip_pck_sgn: return EachImageRow<&ImageRow::TransferPackedSigned>;
    case Op::image_msaa_load: return EachImageRow<&ImageRow::LoadSamples>;
    case Op::image_get_resinfo: return EachImageRow<&ImageRow::GetSizes>;
    case Op::image_get_lod: return EachImageRow<&ImageRow::GetLod>;
    default: break;
  }
  if (inst.info().Has(kSampled)) return EachImageRow<&ImageRow::Sample>;
  return inst.info().traits.access == Access::Atomic ? EachImageRow<&ImageRow::Atomic>
                                                     : EachImageRow<&ImageRow::Transfer>;
}

// An atomic's dmask counts the dwords that it sends, which include the value to compare with.
void SizeAtomic(const Instruction& inst, LaneJob& job) {
  const AtomicOp op = inst.info().traits.atomic;
  const uint32_t values = op == AtomicOp::CompareSwap || op == AtomicOp::CompareSwapFloat ? 2 : 1;
  const uint32_t dmask = inst.Get(Field::Dmask);
  if ((dmask != LowBits(values) && dmask != LowBits(2 * values)) || inst.Has(Field::D16))
    RefuseLine("{} needs dmask:{:#x} or dmask:{:#x}, and no d16", inst.info().name, LowBits(values),
               LowBits(2 * values));
  const uint32_t dwords = dmask == LowBits(values) ? 1 : 2;
  job.mask_out = 4 * dwords;
  job.in[2].at = job.in[1].at + (values - 1) * dwords * kRegisterWords;
}

}  // namespace

LaneJob ImageJob(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const OpInfo& info = inst.info();
  if (info.Has(kRay)) RefuseLine("{} cannot be run: ray tracing is not modelled", info.name);
  if (inst.src(0).dwords + inst.nsa_count < ImageAddressDwords(inst))
    RefuseLine("{} needs {} for this dim", info.name, Counted(ImageAddressDwords(inst), "address register"));
  LaneJob job = AccessJob(lowering, KernelOf(inst));
  if (info.traits.access == Access::Atomic) SizeAtomic(inst, job);
  return job;
}

}  // namespace halfwave::rdna2
