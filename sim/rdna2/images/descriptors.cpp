#include "sim/rdna2/images/descriptors.h"

#include <fmt/core.h>

#include <cmath>

#include "isa/error.h"
#include "sim/lanes/transfer.h"
#include "sim/rdna2/buffer_descriptor.h"

namespace halfwave::rdna2 {
namespace {

// Bits of a descriptor, numbered through all its dwords.
struct Span {
  uint32_t first;
  uint32_t count;

  uint32_t In(std::span<const uint32_t> words) const {
    const uint64_t next = first % 32 + count > 32 ? words[first / 32 + 1] : 0;
    return static_cast<uint32_t>(BitField(next << 32 | words[first / 32], first % 32, count));
  }
  template <class Value>
  void Put(std::span<uint32_t> words, Value value) const {
    const uint64_t bits = uint64_t{static_cast<uint32_t>(value) & LowBits(count)} << first % 32;
    words[first / 32] |= static_cast<uint32_t>(bits);
    if (bits >> 32 != 0) words[first / 32 + 1] |= static_cast<uint32_t>(bits >> 32);
  }
};

namespace image {
constexpr Span kBaseLow = {0, 32};
constexpr Span kBaseHigh = {32, 8};
constexpr Span kMinLod = {40, 12};
constexpr Span kFormat = {52, 9};
constexpr Span kWidth = {62, 14};
constexpr Span kHeight = {78, 14};
constexpr Span kResourceLevel = {95, 1};
constexpr Span kSelects = {96, 12};
constexpr Span kBaseLevel = {108, 4};
constexpr Span kLastLevel = {112, 4};
constexpr Span kSwizzleMode = {116, 5};
constexpr Span kBorderSwizzle = {121, 3};
constexpr Span kType = {124, 4};
constexpr Span kDepth = {128, 13};
constexpr Span kPitch = {128, 14};
constexpr Span kBaseArray = {144, 13};
constexpr Span kSliceView = {160, 1};
constexpr Span kMaxMip = {164, 4};
constexpr Span kCornerSamples = {183, 1};
constexpr Span kCompression = {213, 1};

constexpr uint32_t kFirstType = 8;
// By Tiling: LINEAR, 64KB_R_X and 64KB_S_X.
constexpr std::array<uint32_t, 3> kSwizzleModes = {0, 27, 25};
// Where the fourth component goes in xyzw, xwyz, wzyx, wxyz, zyxw and yxwz.
constexpr std::array<uint32_t, 8> kBorderAlpha = {3, 1, 0, 0, 3, 2, 3, 3};
}  // namespace image

namespace sampler {
constexpr std::array<Span, 3> kClamp = {{{0, 3}, {3, 3}, {6, 3}}};
constexpr Span kAnisotropy = {9, 3};
constexpr Span kCompare = {12, 3};
constexpr Span kUnnormalized = {15, 1};
constexpr Span kOneBitWeights = {19, 1};
constexpr Span kForceDegamma = {20, 1};
constexpr Span kTruncate = {27, 1};
constexpr Span kDisableCubeWrap = {28, 1};
constexpr Span kFilterMode = {29, 2};
constexpr Span kSkipDegamma = {31, 1};
constexpr Span kMinLod = {32, 12};
constexpr Span kMaxLod = {44, 12};
constexpr Span kLodBias = {64, 14};
constexpr Span kMagFilter = {84, 2};
constexpr Span kMinFilter = {86, 2};
constexpr Span kZFilter = {88, 2};
constexpr Span kMipFilter = {90, 2};
constexpr Span kBorderType = {126, 2};

constexpr uint32_t kLinear = 1;
constexpr uint32_t kAnisotropic = 2;
}  // namespace sampler

// Levels of detail have eight bits of fraction.
float FromFixed(int64_t bits) { return static_cast<float>(bits) / 256; }
int64_t ToFixed(float lod) { return std::lround(lod * 256); }

template <class... Args>
[[noreturn]] void Reject(fmt::format_string<Args...> format, Args&&... args) {
  throw BadDescriptor(fmt::format(format, std::forward<Args>(args)...));
}

Tiling TilingOf(const ImageWords& words, Dimension dimension) {
  const uint32_t mode = image::kSwizzleMode.In(words);
  const auto tiling =
      static_cast<Tiling>(std::ranges::find(image::kSwizzleModes, mode) - image::kSwizzleModes.begin());
  if (tiling > (dimension == Dimension::Volume ? Tiling::Thick : Tiling::Thin))
    Reject("the image's swizzle mode {} is not modelled; 0, 27 and, for volumes, 25 are", mode);
  return tiling;
}

}  // namespace

ImageView::ImageView(const ImageWords& descriptor, const Memory& memory) : words(descriptor) {
  using namespace image;
  const uint32_t type = kType.In(words);
  if (kFormat.In(words) == 0 && (type == 0 || type >= kFirstType)) {
    swizzle = {kSelects.In(words)};
    return;
  }
  if (type < kFirstType) Reject("the resource is no image descriptor: its type is {}", type);
  format = FormatOf(kFormat.In(words));
  if (format.components == 0) Reject("the image's format {} is not modelled", kFormat.In(words));
  if (kCornerSamples.In(words) != 0) Reject("corner-sampled images are not modelled");
  if (kCompression.In(words) != 0) Reject("images with colour compression are not modelled");
  base = Address{(uint64_t{kBaseHigh.In(words)} << 32 | kBaseLow.In(words)) * kBlockBytes};
  swizzle = {kSelects.In(words)};
  dimension = static_cast<Dimension>(type - kFirstType);
  min_lod = FromFixed(kMinLod.In(words));
  border_alpha = kBorderAlpha[kBorderSwizzle.In(words)];
  layout = ImageLayout(ReadShape());
  FindRegion(memory);
}

Surface ImageView::ReadShape() {
  using namespace image;
  const bool volume = dimension == Dimension::Volume;
  shrinks_in_depth = volume && kSliceView.In(words) == 0;
  size[0] = kWidth.In(words) + 1;
  if (AxesOf(dimension) > 1) size[1] = kHeight.In(words) + 1;
  Surface surface = {format.bytes, size[0], size[1]};
  if (volume || HasLayers(dimension)) {
    first_layer = shrinks_in_depth ? 0 : kBaseArray.In(words);
    if (first_layer > kDepth.In(words)) Reject("the image's first layer lies after its last");
    size[2] = kDepth.In(words) - first_layer + 1;
  } else if (kPitch.In(words) + 1 > size[0]) {
    surface.pitch = kPitch.In(words) + 1;
  }
  if (HasSamples(dimension)) {
    surface.samples = samples = 1U << kLastLevel.In(words);
  } else {
    first_level = kBaseLevel.In(words);
    last_level = std::max(kLastLevel.In(words), first_level);
    surface.levels = std::max(kMaxMip.In(words), last_level) + 1;
  }
  surface.tiling = TilingOf(words, dimension);
  if (samples > (surface.tiling == Tiling::Linear ? 1 : 8))
    Reject("no image with this tiling has {} samples", samples);
  if (surface.tiling != Tiling::Linear && !std::has_single_bit(format.bytes))
    Reject("texels of 12 bytes cannot be tiled");
  if (dimension == Dimension::Cube && size[0] != size[1]) Reject("the faces of the cube are not square");
  return surface;
}

void ImageView::FindRegion(const Memory& memory) {
  uint64_t bytes = 0;
  for (uint32_t level = first_level; level <= last_level; ++level) {
    const TexelPosition last = {Size(0, level) - 1, Size(1, level) - 1, first_layer + Size(2, level) - 1,
                                samples - 1, level};
    bytes = std::max(bytes, layout.Offset(last) + format.bytes);
  }
  if (bytes >= kLargestWindow) Reject("the image takes {} bytes; the limit is 2 GiB", bytes);
  region = memory.Find(base);
  if (region == nullptr || !region->Contains(base, bytes)) {
    Reject("the image of {} bytes at {:#x} reaches outside every buffer: it starts {}", bytes, Bits(base),
           memory.Whereabouts(base));
  }
}

Sampler::Sampler(const SamplerWords& words)
    : wrap{static_cast<WrapMode>(sampler::kClamp[0].In(words)),
           static_cast<WrapMode>(sampler::kClamp[1].In(words)),
           static_cast<WrapMode>(sampler::kClamp[2].In(words))},
      linear_magnification((sampler::kMagFilter.In(words) & sampler::kLinear) != 0),
      linear_minification((sampler::kMinFilter.In(words) & sampler::kLinear) != 0),
      mip_filter(static_cast<SamplerSpec::MipFilter>(std::min(sampler::kMipFilter.In(words), 2U))),
      anisotropy((sampler::kMinFilter.In(words) & sampler::kAnisotropic) != 0
                     ? 1U << std::min(sampler::kAnisotropy.In(words), 4U)
                     : 1),
      compare(static_cast<SamplerSpec::Compare>(sampler::kCompare.In(words))),
      border(static_cast<SamplerSpec::Border>(sampler::kBorderType.In(words))),
      reduction(static_cast<Reduction>(sampler::kFilterMode.In(words) % 3)),
      unnormalized(sampler::kUnnormalized.In(words) != 0),
      truncates(sampler::kTruncate.In(words) != 0),
      seamless(sampler::kDisableCubeWrap.In(words) == 0),
      forces_srgb(sampler::kForceDegamma.In(words) != 0),
      skips_srgb(sampler::kSkipDegamma.In(words) != 0),
      min_lod(FromFixed(sampler::kMinLod.In(words))),
      max_lod(FromFixed(sampler::kMaxLod.In(words))),
      lod_bias(FromFixed(SignExtend(sampler::kLodBias.In(words), sampler::kLodBias.count))) {
  if (const uint32_t filter = sampler::kZFilter.In(words); filter != 0) linear_in_depth = filter >= 2;
  if (sampler::kOneBitWeights.In(words) != 0) Reject("the sampler's mc_coord_trunc is not modelled");
  if (border > SamplerSpec::Border::White && std::ranges::max(wrap) >= WrapMode::HalfBorder)
    Reject("the sampler takes its border colour from a table, which is not modelled");
}

ImageWords ImageDescriptorWords(const ImageSpec& spec, Address base) {
  using namespace image;
  LayOut(spec);
  const TexelFormat format = TexelFormatOf(spec);
  const uint32_t last_level =
      HasSamples(spec.dimension) ? static_cast<uint32_t>(std::countr_zero(spec.samples)) : spec.levels - 1;
  ImageWords words{};
  kBaseLow.Put(words, Bits(base) >> 8);
  kBaseHigh.Put(words, Bits(base) >> 40);
  kFormat.Put(words, format.code);
  kWidth.Put(words, spec.size[0] - 1);
  kHeight.Put(words, spec.size[1] - 1);
  kResourceLevel.Put(words, 1);
  kSelects.Put(words, Swizzle::Identity(format.components, Swizzle::kOne).fields);
  kLastLevel.Put(words, last_level);
  kSwizzleMode.Put(words, kSwizzleModes[static_cast<size_t>(spec.tiling)]);
  kType.Put(words, kFirstType + static_cast<uint32_t>(spec.dimension));
  kDepth.Put(words, Slices(spec) - 1);
  kMaxMip.Put(words, last_level);
  return words;
}

SamplerWords SamplerDescriptorWords(const SamplerSpec& spec) {
  using namespace sampler;
  const bool linear = spec.filter == SamplerSpec::Filter::Linear;
  const uint32_t filter = (linear ? kLinear : 0) | (spec.anisotropy > 1 ? kAnisotropic : 0);
  SamplerWords words{};
  for (size_t axis = 0; axis < 3; ++axis) kClamp[axis].Put(words, spec.address[axis]);
  kAnisotropy.Put(words, std::bit_width(spec.anisotropy / 2));
  kCompare.Put(words, spec.compare);
  kUnnormalized.Put(words, spec.unnormalized);
  kTruncate.Put(words, !linear);
  kMinLod.Put(words, ToFixed(spec.min_lod));
  kMaxLod.Put(words, ToFixed(spec.max_lod));
  kLodBias.Put(words, ToFixed(spec.lod_bias));
  kMagFilter.Put(words, filter);
  kMinFilter.Put(words, filter);
  kMipFilter.Put(words, spec.mip_filter);
  kBorderType.Put(words, spec.border);
  return words;
}

std::array<uint32_t, 4> TexelBufferWords(Address base, uint64_t bytes, std::string_view format,
                                         std::optional<uint32_t> stride) {
  constexpr Span kStride = {48, 14};
  constexpr Span kBufferFormat = {108, 7};
  constexpr Span kResourceLevel = {120, 1};
  const std::optional<NamedFormat> texel = FindImageFormat(format);
  if (!texel || texel->code > kLastBufferFormat) Refuse("no buffer can have the format '{}'", format);
  const uint32_t step = stride.value_or(texel->bytes);
  if (step == 0 || step > LowBits(kStride.count))
    Refuse("a stride must be from 1 to {}", LowBits(kStride.count));
  const uint64_t records = bytes < texel->bytes ? 0 : (bytes - texel->bytes) / step + 1;
  std::array<uint32_t, 4> words =
      BufferDescriptor::Raw(base, static_cast<uint32_t>(std::min<uint64_t>(records, ~0U))).words;
  words[3] = Swizzle::Identity(texel->components, Swizzle::kOne).fields;
  kStride.Put(words, step);
  kBufferFormat.Put(words, texel->code);
  kResourceLevel.Put(words, 1);
  return words;
}

}  // namespace halfwave::rdna2
