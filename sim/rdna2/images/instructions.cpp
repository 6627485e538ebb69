#include "sim/rdna2/images/instructions.h"

#include "isa/rdna2/shape.h"
#include "isa/text.h"
#include "sim/rdna2/images/lookup.h"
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

// Word by word: a wider load would wait for the stores that have just gathered them.
template <size_t kCount>
bool SameWords(const std::array<uint32_t, kCount>& a, const std::array<uint32_t, kCount>& b) {
#pragma GCC unroll 8
  for (size_t i = 0; i < kCount; ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

LodSource SourceOfLod(const OpInfo& info) {
  if (info.Has(kGradients)) return LodSource::FromGradients;
  const bool given = info.name.find("_l") != std::string_view::npos && !info.name.ends_with("get_lod");
  return given ? LodSource::Given : LodSource::FromQuad;
}

// What the rows of one execution nearly always share.
struct SamplerMemo {
  SamplerWords words;
  Sampler sampler;
  LodSource lod_source;
};

// One row's share of an image instruction.
class ImageRow {
 public:
  ImageRow(const LaneJob& job, RowAccess& access, std::optional<SamplerMemo>& memo)
      : access_(access),
        inst_(access.inst),
        site_(access.crew.machine.sites[job.parameter]),
        memo_(memo),
        image_(View()),
        exec_(access.crew.exec[access.row]),
        registers_{std::max(inst_.Get(Field::Dmask), 1U),
                   inst_.Has(Field::D16) ? Packing::Halves : Packing::Dwords} {}

  void Transfer() { TransferAs(image_.format, image_.swizzle); }
  void TransferPacked() { TransferPlain(NumberKind::Uint); }
  void TransferPackedSigned() { TransferPlain(NumberKind::Sint); }

  // The dmask chooses among four samples, from the given one on, and each gives its x.
  void LoadSamples() {
    // All are located first, since a result may replace the address.
    std::array<RowOffsets, 4> offsets;
    std::array<uint32_t, 4> inside{};
    for (const unsigned sample : SetBits(registers_.components))
      inside[sample] = LocateTexels(access_, image_, exec_, sample, offsets[sample]);
    uint32_t* result = access_.result;
    uint32_t position = 0;
    for (const unsigned sample : SetBits(registers_.components)) {
      const bool halves = registers_.packing == Packing::Halves;
      access_.result = result + size_t{halves ? position / 2 : position} * kRegisterWords;
      Move(offsets[sample], inside[sample], image_.format, image_.swizzle,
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
    const uint32_t inside = LocateTexels(access_, image_, exec_, 0, offsets);
    access_.Global(offsets.at.data(), nullptr, Bits(image_.base), inside);
    access_.Miss(exec_ & ~inside);
    access_.Close();
  }

  // Width, height, depth or layers, and mip levels. A line's layers come second.
  void GetSizes() {
    const uint32_t* address = access_.crew.Row(FileLayout::Vector(inst_.src(0).reg), access_.row);
    const uint32_t levels = image_.last_level - image_.first_level + 1;
    Texels sizes{};
    for (const unsigned lane : SetBits(image_.bound() ? exec_ : 0)) {
      sizes[3][lane] = levels;
      const uint32_t mip = address[lane] & (inst_.Has(Field::A16) ? 0xffff : ~0U);
      for (uint32_t axis = 0; axis < 3 && mip < levels; ++axis)
        sizes[axis][lane] = image_.Size(axis, image_.first_level + mip);
    }
    if (image_.dimension == Dimension::LineArray) std::swap(sizes[1], sizes[2]);
    Return(sizes, PlainFormat(4, NumberKind::Uint));
    access_.Close();
  }

  void GetLod() {
    Texels lods{};
    if (image_.bound()) RunSampler(JobFor(SamplerJob::Kind::Levels), lods);
    Return(lods, TexelFormat{.kind = NumberKind::Float});
    access_.Close();
  }

  void Sample() {
    const bool gathers = inst_.info().Has(kGather);
    const uint32_t asked =
        gathers ? registers_.components & (0 - registers_.components) : registers_.components;
    const uint32_t channels = ChannelsFor(asked);
    Footprint footprint;
    alignas(64) Texels texels;
    if (image_.bound() && channels != 0) {
      if (image_.samples > 1) throw BadDescriptor("a multisampled image cannot be read through a sampler");
      using enum SamplerJob::Kind;
      SamplerJob job = JobFor(!gathers ? Filter : inst_.op == Op::image_gather4h ? GatherRow : GatherSquare);
      job.channels = channels;
      image_.region->LogRead(image_.region->base, image_.region->size);
      if (access_.wave.trace != nullptr) job.footprint = &footprint;
      RunSampler(job, texels);
    } else {
      texels = {};
    }
    RegisterTransfer transfer = {image_.format, image_.swizzle, registers_, exec_, access_.result};
    if (gathers) {
      constexpr uint32_t kEachField = 01111;
      transfer.swizzle = channels != 0 ? kAsTheyAre : Swizzle{image_.swizzle[*SetBits(asked)] * kEachField};
      transfer.registers.components = 0xf;
    }
    transfer.Write(texels);
    if (access_.wave.trace != nullptr) footprint.Record(access_, site_, image_.base);
  }

 private:
  static constexpr Swizzle kAsTheyAre = Swizzle::Identity(4, Swizzle::kOne);

  const ImageView& View() {
    const ImageWords words = ScalarWords<8>(access_, inst_.src(2).reg, inst_.Has(Field::R128) ? 4 : 8);
    if (!site_.image || !SameWords(site_.image->words, words))
      site_.image = std::make_shared<ImageView>(words, access_.crew.machine.memory);
    return *site_.image;
  }

  SamplerJob JobFor(SamplerJob::Kind kind) const {
    const SamplerWords words = ScalarWords<4>(access_, inst_.src(3).reg);
    const SamplerMemo& memo =
        memo_ && SameWords(memo_->words, words)
            ? *memo_
            : memo_.emplace(SamplerMemo{words, Sampler(words), SourceOfLod(inst_.info())});
    return {kind, memo.lod_source, access_, image_, memo.sampler, exec_};
  }

  uint32_t ChannelsFor(uint32_t components) const {
    uint32_t channels = 0;
    for (const unsigned component : SetBits(components))
      channels |= (1U << image_.swizzle[component]) >> Swizzle::kRed;
    return channels;
  }

  void Return(const Texels& values, const TexelFormat& format) const {
    RegisterTransfer{format, kAsTheyAre, registers_, exec_, access_.result}.Write(values);
  }

  void Move(const RowOffsets& offsets, uint32_t inside, const TexelFormat& format, Swizzle swizzle,
            DataRegisters registers) {
    TexelTransfer transfer(access_, format, swizzle, registers);
    transfer.Move(image_.base, offsets, inside, {0, format.bytes});
    transfer.Finish(inside);
  }

  void TransferAs(const TexelFormat& format, Swizzle swizzle) {
    RowOffsets offsets;
    const uint32_t inside = LocateTexels(access_, image_, exec_, 0, offsets);
    Move(offsets, inside, format, swizzle, registers_);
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
  std::optional<SamplerMemo>& memo_;
  const ImageView& image_;
  const uint32_t exec_;
  const DataRegisters registers_;
};

template <void (ImageRow::*kOperation)()>
void EachImageRow(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  std::optional<SamplerMemo> memo;
  for (const unsigned row : SetBits(crew.live_rows)) {
    RowAccess access(job, crew, row);
    try {
      (ImageRow(job, access, memo).*kOperation)();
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
