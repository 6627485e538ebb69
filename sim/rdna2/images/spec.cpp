// Images and samplers as launch files and reports spell them.

#include <fmt/core.h>

#include "isa/error.h"
#include "isa/lists.h"
#include "isa/text.h"
#include "models/json_input.h"
#include "sim/lanes/transfer.h"
#include "sim/rdna2/images/descriptors.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint32_t kMostTexelsASide = 16384;
constexpr uint32_t kMostSlices = 8192;

template <class Value>
using Name = std::pair<std::string_view, Value>;

// clang-format off
constexpr auto kFormats = std::to_array<Name<uint32_t>>({
    {"r8", 1},      {"r8_snorm", 2},      {"r8ui", 5},      {"r8i", 6},      {"r8_srgb", 128},
    {"rg8", 14},    {"rg8_snorm", 15},    {"rg8ui", 18},    {"rg8i", 19},    {"rg8_srgb", 129},
    {"rgba8", 56},  {"rgba8_snorm", 57},  {"rgba8ui", 60},  {"rgba8i", 61},  {"rgba8_srgb", 130},
    {"r16", 7},     {"r16_snorm", 8},     {"r16ui", 11},    {"r16i", 12},    {"r16f", 13},
    {"rg16", 23},   {"rg16_snorm", 24},   {"rg16ui", 27},   {"rg16i", 28},   {"rg16f", 29},
    {"rgba16", 65}, {"rgba16_snorm", 66}, {"rgba16ui", 69}, {"rgba16i", 70}, {"rgba16f", 71},
    {"r32ui", 20},    {"r32i", 21},    {"r32f", 22},
    {"rg32ui", 62},   {"rg32i", 63},   {"rg32f", 64},
    {"rgb32ui", 72},  {"rgb32i", 73},  {"rgb32f", 74},
    {"rgba32ui", 75}, {"rgba32i", 76}, {"rgba32f", 77},
    {"r11f_g11f_b10f", 36}, {"rgb10_a2", 50}, {"rgb10_a2ui", 54}, {"rgb565", 133}, {"rgb5_a1", 134}, {"rgba4", 136}});
// clang-format on

constexpr auto kDimensions = std::to_array<Name<Dimension>>({{"1d", Dimension::Line},
                                                             {"2d", Dimension::Plane},
                                                             {"3d", Dimension::Volume},
                                                             {"cube", Dimension::Cube},
                                                             {"1d_array", Dimension::LineArray},
                                                             {"2d_array", Dimension::PlaneArray},
                                                             {"2d_msaa", Dimension::Msaa},
                                                             {"2d_msaa_array", Dimension::MsaaArray}});
constexpr auto kTilings = std::to_array<Name<Tiling>>(
    {{"linear", Tiling::Linear}, {"thin", Tiling::Thin}, {"thick", Tiling::Thick}});

using Filter = SamplerSpec::Filter;
using MipFilter = SamplerSpec::MipFilter;
using Wrap = SamplerSpec::Wrap;
using Compare = SamplerSpec::Compare;
using Border = SamplerSpec::Border;
constexpr auto kFilters =
    std::to_array<Name<Filter>>({{"nearest", Filter::Nearest}, {"linear", Filter::Linear}});
constexpr auto kMipFilters = std::to_array<Name<MipFilter>>(
    {{"none", MipFilter::None}, {"nearest", MipFilter::Nearest}, {"linear", MipFilter::Linear}});
constexpr auto kWraps = std::to_array<Name<Wrap>>({{"repeat", Wrap::Repeat},
                                                   {"mirror", Wrap::Mirror},
                                                   {"clamp", Wrap::Clamp},
                                                   {"mirror_once", Wrap::MirrorOnce},
                                                   {"border", Wrap::Border}});
constexpr auto kCompares = std::to_array<Name<Compare>>({{"never", Compare::Never},
                                                         {"less", Compare::Less},
                                                         {"equal", Compare::Equal},
                                                         {"less_equal", Compare::LessEqual},
                                                         {"greater", Compare::Greater},
                                                         {"not_equal", Compare::NotEqual},
                                                         {"greater_equal", Compare::GreaterEqual},
                                                         {"always", Compare::Always}});
constexpr auto kBorders = std::to_array<Name<Border>>(
    {{"transparent", Border::Transparent}, {"black", Border::Black}, {"white", Border::White}});

template <class Value, size_t kCount>
std::optional<Value> Find(const std::array<Name<Value>, kCount>& names, std::string_view wanted) {
  for (const auto& [name, value] : names) {
    if (SameWord(name, wanted)) return value;
  }
  return std::nullopt;
}

template <class Value, size_t kCount>
std::string_view NameIn(const std::array<Name<Value>, kCount>& names, Value value) {
  return std::ranges::find(names, value, &Name<Value>::second)->first;
}

template <class Value, size_t kCount>
Value Choice(const JsonInput& json, const std::array<Name<Value>, kCount>& names) {
  if (const std::optional<Value> value = Find(names, json.String())) return *value;
  std::string all;
  for (const auto& [name, value] : names) AppendItem(all, name);
  json.Fail(fmt::format("must be one of {}", all));
}

std::string NoSuchFormat(std::string_view name) {
  return fmt::format("there is no image format '{}'{}", name, Suggestion(name, ImageFormatNames()));
}

uint32_t MostLevels(const ImageSpec& spec) {
  return HasSamples(spec.dimension) ? 1 : static_cast<uint32_t>(std::bit_width(std::ranges::max(spec.size)));
}

Surface SurfaceOf(const ImageSpec& spec) {
  return {TexelFormatOf(spec).bytes, spec.size[0], spec.size[1], spec.levels, spec.samples, spec.tiling};
}

std::optional<std::string> ProblemWithShape(const ImageSpec& spec) {
  const std::string_view kind = NameOf(spec.dimension);
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const uint32_t most = axis >= AxesOf(spec.dimension) ? 1 : axis < 2 ? kMostTexelsASide : kMostSlices;
    if (spec.size[axis] - 1 >= most)
      return fmt::format("the size of a {} image in {} must be {}{}", kind, "xyz"[axis],
                         most > 1 ? "from 1 to " : "", most);
  }
  if (spec.layers - 1 >= kMostSlices) return fmt::format("an image has 1 to {} layers", kMostSlices);
  if (spec.layers > 1 && !HasLayers(spec.dimension)) return fmt::format("a {} image has one layer", kind);
  if (spec.dimension == Dimension::Cube && (spec.size[0] != spec.size[1] || spec.layers % 6 != 0))
    return "a cube is square, and has six layers or a multiple";
  if (spec.levels - 1 >= MostLevels(spec))
    return fmt::format("this image can have {} at most", Counted(MostLevels(spec), "mip level"));
  if (!std::has_single_bit(spec.samples) || spec.samples > 8) return "an image has 1, 2, 4 or 8 samples";
  if (spec.samples > 1 && !HasSamples(spec.dimension)) return fmt::format("a {} image has one sample", kind);
  return std::nullopt;
}

// What the other keys imply where "dimension" is left out.
Dimension ImpliedDimension(const JsonInput& json, Dimension fallback) {
  const auto several = [&](std::string_view key) {
    const std::optional<JsonInput> value = json.Find(key);
    return value && value->Unsigned(1, ~0U) > 1;
  };
  if (fallback != Dimension::Plane) return fallback;
  if (several("samples")) return several("layers") ? Dimension::MsaaArray : Dimension::Msaa;
  if (several("layers")) return Dimension::PlaneArray;
  const std::optional<JsonInput> size = json.Find("size");
  const bool deep = size && size->Elements().size() == 3 && size->Elements()[2].Unsigned(1, ~0U) > 1;
  return deep ? Dimension::Volume : fallback;
}

float LevelOfDetail(const JsonInput& json, double least) {
  constexpr double kMost = 4095.0 / 256;
  // Vulkan's "no limit" is 1000.
  if (!(json.Number() >= least)) json.Fail(fmt::format("must be at least {}", least));
  if (least < 0 && json.Number() > 16) json.Fail("must be 16 at most");
  return static_cast<float>(std::min(json.Number(), kMost));
}

}  // namespace

std::optional<NamedFormat> FindImageFormat(std::string_view name) {
  const std::optional<uint32_t> code = Find(kFormats, name);
  if (!code) return std::nullopt;
  return NamedFormat{FormatOf(*code), NameIn(kFormats, *code)};
}

std::span<const std::string_view> ImageFormatNames() {
  static constexpr auto kNames = [] {
    std::array<std::string_view, kFormats.size()> names;
    std::ranges::transform(kFormats, names.begin(), &Name<uint32_t>::first);
    return names;
  }();
  return kNames;
}

std::string_view NameOf(Dimension dimension) { return NameIn(kDimensions, dimension); }
std::string_view NameOf(Tiling tiling) { return NameIn(kTilings, tiling); }
std::optional<Tiling> FindTiling(std::string_view name) { return Find(kTilings, name); }

ImageSpec DefaultImage(Dimension dimension) {
  ImageSpec spec{.dimension = dimension};
  if (dimension == Dimension::Volume) {
    spec.size = {32, 32, 32};
    spec.tiling = Tiling::Thick;
  } else if (AxesOf(dimension) == 1) {
    spec.size[1] = 1;
    spec.tiling = Tiling::Linear;
  } else if (dimension != Dimension::Plane) {
    spec.size = {128, 128, 1};
  }
  spec.layers = dimension == Dimension::Cube ? 6 : HasLayers(dimension) ? 4 : 1;
  spec.samples = HasSamples(dimension) ? 4 : 1;
  spec.levels = MostLevels(spec);
  return spec;
}

std::optional<std::string> ProblemWith(const ImageSpec& spec) {
  const std::optional<NamedFormat> format = FindImageFormat(spec.format);
  if (!format) return NoSuchFormat(spec.format);
  if (auto problem = ProblemWithShape(spec)) return problem;
  if (spec.tiling == Tiling::Thick && spec.dimension != Dimension::Volume)
    return "only a 3d image can have thick tiling";
  if (spec.tiling == Tiling::Linear && spec.samples > 1) return "a multisampled image cannot be linear";
  if (spec.tiling != Tiling::Linear && !std::has_single_bit(format->bytes))
    return fmt::format("{} needs linear tiling", spec.format);
  if (ImageLayout(SurfaceOf(spec)).Bytes(Slices(spec)) >= kLargestWindow)
    return "an image must take less than 2 GiB";
  return std::nullopt;
}

TexelFormat TexelFormatOf(const ImageSpec& spec) {
  if (const std::optional<uint32_t> code = Find(kFormats, spec.format)) return FormatOf(*code);
  throw InputError(NoSuchFormat(spec.format));
}

ImageLayout LayOut(const ImageSpec& spec) {
  if (const std::optional<std::string> problem = ProblemWith(spec)) throw InputError(*problem);
  return ImageLayout(SurfaceOf(spec));
}

ImageSpec ParseImage(const JsonInput& json, const ImageSpec& defaults) {
  json.AllowOnly({"format", "dimension", "size", "layers", "levels", "samples", "tiling"});
  const std::optional<JsonInput> named = json.Find("dimension");
  const Dimension dimension =
      named ? Choice(*named, kDimensions) : ImpliedDimension(json, defaults.dimension);
  ImageSpec spec = dimension == defaults.dimension ? defaults : DefaultImage(dimension);
  spec.format = defaults.format;
  if (const auto format = json.Find("format")) spec.format = NameIn(kFormats, Choice(*format, kFormats));
  if (const auto size = json.Find("size")) {
    const std::vector<JsonInput> sides = size->Elements();
    if (sides.empty() || sides.size() > 3) size->Fail("must have one to three numbers");
    for (size_t axis = 0; axis < 3; ++axis)
      spec.size[axis] =
          axis < sides.size() ? static_cast<uint32_t>(sides[axis].Unsigned(1, kMostTexelsASide)) : 1;
  }
  const auto count = [&](std::string_view key, uint32_t fallback) {
    const std::optional<JsonInput> value = json.Find(key);
    return value ? static_cast<uint32_t>(value->Unsigned(1, kMostSlices)) : fallback;
  };
  spec.layers = count("layers", spec.layers);
  spec.levels = count("levels", defaults.levels > 1 ? MostLevels(spec) : 1);
  spec.samples = count("samples", spec.samples);
  if (const auto tiling = json.Find("tiling")) spec.tiling = Choice(*tiling, kTilings);
  if (const std::optional<std::string> problem = ProblemWith(spec)) json.Fail(*problem);
  return spec;
}

SamplerSpec ParseSampler(const JsonInput& json) {
  json.AllowOnly({"filter", "mip_filter", "address", "compare", "border", "anisotropy", "lod_bias", "min_lod",
                  "max_lod", "unnormalized"});
  SamplerSpec spec;
  if (const auto value = json.Find("filter")) spec.filter = Choice(*value, kFilters);
  if (const auto value = json.Find("mip_filter")) spec.mip_filter = Choice(*value, kMipFilters);
  if (const auto value = json.Find("address")) {
    const std::vector<JsonInput> modes = value->IsArray() ? value->Elements() : std::vector{*value};
    if (modes.empty() || modes.size() > 3) value->Fail("must have one to three modes");
    for (size_t axis = 0; axis < 3; ++axis)
      spec.address[axis] = Choice(modes[std::min(axis, modes.size() - 1)], kWraps);
  }
  if (const auto value = json.Find("compare")) spec.compare = Choice(*value, kCompares);
  if (const auto value = json.Find("border")) spec.border = Choice(*value, kBorders);
  if (const auto value = json.Find("anisotropy")) {
    spec.anisotropy = static_cast<uint32_t>(value->Unsigned(1, 16));
    if (!std::has_single_bit(spec.anisotropy)) value->Fail("must be 1, 2, 4, 8 or 16");
  }
  if (const auto value = json.Find("lod_bias")) spec.lod_bias = LevelOfDetail(*value, -16);
  if (const auto value = json.Find("min_lod")) spec.min_lod = LevelOfDetail(*value, 0);
  if (const auto value = json.Find("max_lod")) spec.max_lod = LevelOfDetail(*value, 0);
  if (const auto value = json.Find("unnormalized")) spec.unnormalized = value->Boolean();
  if (spec.min_lod > spec.max_lod) json.Fail("min_lod must not exceed max_lod");
  return spec;
}

std::string ToJsonText(const ImageSpec& spec) {
  std::string size = std::to_string(spec.size[0]);
  for (uint32_t axis = 1; axis < AxesOf(spec.dimension); ++axis) size += fmt::format(", {}", spec.size[axis]);
  return fmt::format(
      R"({{"format": "{}", "dimension": "{}", "size": [{}], "layers": {}, "levels": {}, "samples": {}, "tiling": "{}"}})",
      spec.format, NameOf(spec.dimension), size, spec.layers, spec.levels, spec.samples, NameOf(spec.tiling));
}

std::string ToJsonText(const SamplerSpec& spec) {
  return fmt::format(
      R"({{"filter": "{}", "mip_filter": "{}", "address": ["{}", "{}", "{}"], "compare": "{}", "border": "{}", )"
      R"("anisotropy": {}, "lod_bias": {}, "min_lod": {}, "max_lod": {}, "unnormalized": {}}})",
      NameIn(kFilters, spec.filter), NameIn(kMipFilters, spec.mip_filter), NameIn(kWraps, spec.address[0]),
      NameIn(kWraps, spec.address[1]), NameIn(kWraps, spec.address[2]), NameIn(kCompares, spec.compare),
      NameIn(kBorders, spec.border), spec.anisotropy, spec.lod_bias, spec.min_lod, spec.max_lod,
      spec.unnormalized);
}

std::string Describe(const ImageSpec& spec) {
  std::string text = std::to_string(spec.size[0]);
  for (uint32_t axis = 1; axis < AxesOf(spec.dimension); ++axis) text += fmt::format("x{}", spec.size[axis]);
  text += fmt::format(" {} {} image", spec.format, NameOf(spec.dimension));
  for (const auto& [noun, count] :
       {Name<uint32_t>{"layer", spec.layers}, {"level", spec.levels}, {"sample", spec.samples}}) {
    if (count > 1) text += ", " + Counted(count, noun);
  }
  return fmt::format("{}, {} tiling", text, NameOf(spec.tiling));
}

std::string Describe(const SamplerSpec& spec) {
  std::string text =
      fmt::format("{} filter, {} mip filter, {}", NameIn(kFilters, spec.filter),
                  spec.mip_filter == MipFilter::None ? "no" : NameIn(kMipFilters, spec.mip_filter),
                  NameIn(kWraps, spec.address[0]));
  if (std::ranges::count(spec.address, spec.address[0]) != 3)
    text += fmt::format("/{}/{}", NameIn(kWraps, spec.address[1]), NameIn(kWraps, spec.address[2]));
  return spec.anisotropy > 1 ? fmt::format("{}, {}x anisotropic", text, spec.anisotropy) : text;
}

}  // namespace halfwave::rdna2
