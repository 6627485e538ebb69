#include <gmock/gmock.h>

#include <set>

#include "isa/error.h"
#include "models/json_input.h"
#include "sim/rdna2/images/layout.h"
#include "tests/images/bench.h"

namespace halfwave::rdna2 {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Extents = std::array<uint32_t, 3>;

constexpr std::array kFormatsBySize = {"r8", "rg8", "rgba8", "rgba16f", "rgba32f"};

JsonInput Json(const std::string& text) {
  return JsonInput::Parse(std::make_shared<const Source>("launch.json", text));
}

TEST(ImageLayout, BlocksHaveThePublishedShapes) {
  const std::array<Extents, 5> thin = {{{16, 16, 1}, {16, 8, 1}, {8, 8, 1}, {8, 4, 1}, {4, 4, 1}}};
  const std::array<Extents, 5> thick = {{{8, 4, 8}, {4, 4, 8}, {4, 4, 4}, {4, 2, 4}, {2, 2, 4}}};
  for (size_t i = 0; i < 5; ++i) {
    const std::string format = kFormatsBySize[i];
    EXPECT_EQ(BlockExtent({.format = format}), thin[i]);
    EXPECT_EQ(BlockExtent({.format = format, .dimension = Dimension::Msaa, .samples = 4}), thin[i]);
    EXPECT_EQ(BlockExtent({.format = format, .dimension = Dimension::Volume, .tiling = Tiling::Thick}),
              thick[i]);
    EXPECT_EQ(BlockExtent({.format = format, .tiling = Tiling::Linear}), (Extents{256U >> i, 1, 1}));
  }
}

TEST(ImageLayout, OffsetsFollowTheAddressBits) {
  // x0 x1 y0 y1 x2 y2 from bit 2 on, and tiles of 128 by 128.
  EXPECT_EQ(TexelOffset({}, {5, 2}), 4 + 32 + 64);
  EXPECT_EQ(TexelOffset({}, {128, 128}), 3 << 16);
  EXPECT_EQ(TexelOffset({.size = {65, 4, 1}, .tiling = Tiling::Linear}, {1, 3}), 3 * 512 + 4);
}

TEST(ImageLayout, TexelsNeverOverlapAndBlocksAreWhole) {
  const std::vector<ImageSpec> shapes = {
      {.dimension = Dimension::PlaneArray, .size = {261, 9, 1}, .layers = 2, .levels = 9},
      {.size = {5, 263, 1}, .levels = 9},
      {.dimension = Dimension::MsaaArray, .size = {67, 5, 1}, .layers = 2, .samples = 8},
      {.dimension = Dimension::Volume, .size = {18, 7, 35}, .levels = 6, .tiling = Tiling::Thick},
      {.dimension = Dimension::Volume, .size = {70, 3, 3}, .levels = 4, .tiling = Tiling::Linear}};
  for (size_t i = 0; i < 5 * shapes.size(); ++i) {
    ImageSpec spec = shapes[i / 5];
    spec.format = kFormatsBySize[i % 5];
    const ImageLayout layout = LayOut(spec);
    const auto [across, down, deep] = layout.block();
    std::vector<bool> taken(layout.Bytes(Slices(spec)) >> i % 5);
    for (uint32_t level = 0; level < spec.levels; ++level) {
      const uint32_t width = Minified(spec.size[0], level);
      const uint32_t area = width * Minified(spec.size[1], level);
      for (uint32_t texel = 0; texel < area * Slices(spec, level) * spec.samples; ++texel) {
        const TexelPosition at = {texel % width, texel % area / width, texel / area / spec.samples,
                                  texel / area % spec.samples, level};
        const uint64_t offset = layout.Offset(at);
        ASSERT_FALSE(taken.at(offset >> i % 5)) << Describe(spec);
        taken[offset >> i % 5] = true;
        ASSERT_EQ(offset / 256 * 256, layout.Offset({at.x - at.x % across, at.y - at.y % down,
                                                     at.z - at.z % deep, at.sample, level}))
            << Describe(spec);
      }
    }
  }
}

// Put together by hand from tables 37, 45 and 46 of the manual.
TEST(ImageBinding, DescriptorsHaveTheManualsLayout) {
  EXPECT_THAT(ImageDescriptorWords({.format = "rg16f",
                                    .dimension = Dimension::PlaneArray,
                                    .size = {1920, 1080, 1},
                                    .layers = 3,
                                    .levels = 5},
                                   Address{0xab1234560000}),
              ElementsAre(0x12345600, 0xc1d000ab, 0x810dc1df, 0xd1b4022c, 2, 0x40, 0, 0));
  EXPECT_THAT(SamplerDescriptorWords({.address = {SamplerSpec::Wrap::Clamp, SamplerSpec::Wrap::Border,
                                                  SamplerSpec::Wrap::Mirror},
                                      .border = SamplerSpec::Border::White,
                                      .anisotropy = 16,
                                      .lod_bias = -1,
                                      .min_lod = 0.5}),
              ElementsAre(0x3872, 0x00f00080, 0x08f03f00, 0x80000000));
  EXPECT_THAT(TexelBufferWords(Address{0x1200000034}, 100, "rgba16f"),
              ElementsAre(0x34, 0x00080012, 12, 0x01047fac));
}

TEST(ImageBinding, MissingLevelsAreAveragedAndSavedTexelsAreLinear) {
  Memory memory(Address{1 << 16}, 0);
  const ImageSpec spec = {.format = "r8", .size = {4, 2, 1}, .levels = 3};
  const std::vector<uint8_t> texels = {0, 4, 100, 100, 8, 12, 200, 200};
  MapImage(memory, "made", Region::Role::Buffer, spec, ArrayOf(texels));
  Region& given = memory.Add("given", Region::Role::Buffer, ArrayOf(texels));
  given.contents.shape = {2, 4};
  const MappedImage first = MapAsImage(memory, given, spec);
  EXPECT_EQ(MapAsImage(memory, memory.Named("given"), spec).words, first.words);
  EXPECT_THAT([&] { MapAsImage(memory, memory.Named("given"), {}); },
              ThrowsMessage<InputError>(HasSubstr("bound both")));
  EXPECT_THAT([&] { MapImage(memory, "short", Region::Role::Buffer, {}, ArrayOf(texels)); },
              ThrowsMessage<InputError>(HasSubstr("'short' has 8 bytes")));
  Outputs outputs = memory.TakeOutputs();
  ASSERT_EQ(outputs.size(), 2);
  const auto saved = [&](const char* name) {
    return std::vector(outputs[name].contents.bytes().begin(), outputs[name].contents.bytes().end());
  };
  EXPECT_THAT(saved("made"), ElementsAre(0, 4, 100, 100, 8, 12, 200, 200, 6, 150, 78));
  EXPECT_EQ(saved("given"), texels);
  EXPECT_THAT(outputs["given"].contents.shape, ElementsAre(2, 4));
}

TEST(ImageBinding, SynthesisedTexelsAreSmoothVariedAndSeeded) {
  const ImageSpec spec = {.format = "r32f", .size = {128, 64, 1}};
  Array array = SynthesiseTexels(spec, 1, "a", 8);
  const std::span<float> texels = array.As<float>();
  EXPECT_THAT(array.shape, ElementsAre(64, 128, 1));
  EXPECT_GE(std::ranges::min(texels), 2);
  EXPECT_LE(std::ranges::max(texels), 8);
  EXPECT_GT(std::set(texels.begin(), texels.end()).size(), 500);
  for (size_t i = 0; i < texels.size(); ++i)
    ASSERT_NEAR(texels[i], texels[i / 128 * 128 + (i + 1) % 128], 0.5);
  EXPECT_EQ(SynthesiseTexels(spec, 1, "a", 8).Bits(9), array.Bits(9));
  EXPECT_NE(SynthesiseTexels(spec, 2, "a", 8).Bits(9), array.Bits(9));
  EXPECT_NE(SynthesiseTexels(spec, 1, "b", 8).Bits(9), array.Bits(9));
}

TEST(ImageBinding, SpecsParseBackFromTheirText) {
  for (uint8_t dimension = 0; dimension < 8; ++dimension) {
    const ImageSpec spec = DefaultImage(Dimension{dimension});
    EXPECT_EQ(Describe(ParseImage(Json(ToJsonText(spec)))), Describe(spec));
  }
  EXPECT_EQ(Describe(ParseImage(Json(R"({"size": [64, 32], "samples": 2, "format": "RG16F"})"))),
            "64x32 rg16f 2d_msaa image, 2 samples, thin tiling");
  const SamplerSpec sampler =
      ParseSampler(Json(R"({"address": ["mirror", "border"], "anisotropy": 4, "lod_bias": -0.5})"));
  EXPECT_EQ(Describe(sampler), "linear filter, linear mip filter, mirror/border/border, 4x anisotropic");
  EXPECT_EQ(SamplerDescriptorWords(ParseSampler(Json(ToJsonText(sampler)))), SamplerDescriptorWords(sampler));
}

TEST(ImageBinding, ImpossibleImagesAreRefused) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"format": "rgb9"})", "must be one of r8"},
           {R"({"size": [4, 4], "levels": 4})", "3 mip levels at most"},
           {R"({"dimension": "cube", "size": [4, 8]})", "square"},
           {R"({"dimension": "1d", "size": [4, 8]})", "in y must be 1"},
           {R"({"tiling": "thick"})", "only a 3d image"},
           {R"({"samples": 3})", "1, 2, 4 or 8"},
           {R"({"samples": 2, "tiling": "linear"})", "cannot be linear"},
           {R"({"size": [16384, 16384, 8192]})", "2 GiB"}}) {
    EXPECT_THAT([json = Json(text)] { ParseImage(json); },
                ThrowsMessage<InputError>(::testing::AllOf(HasSubstr("launch.json:1"), HasSubstr(cause))));
  }
}

}  // namespace
}  // namespace halfwave::rdna2
