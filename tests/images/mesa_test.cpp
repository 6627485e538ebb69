// The same GLSL twice: as RADV's listing in halfwave, and under llvmpipe.

#include <gtest/gtest.h>

#include <cstring>

#include "sim/launch/npy.h"
#include "sim/launch/random.h"
#include "sim/rdna2/buffer_descriptor.h"
#include "sim/rdna2/images/layout.h"
#include "tests/images/bench.h"
#include "tests/images/llvmpipe.h"
#include "tests/support/workspace.h"

namespace halfwave::rdna2 {
namespace {

using Wrap = SamplerSpec::Wrap;

constexpr uint32_t kPlaces = 4;
constexpr uint32_t kResults = 5;
constexpr uint32_t kResultFloats = 64 * 4;

// Weights and levels have eight bits of fraction here, and signed texels span 2.
constexpr double kTexelTolerance = 0.012;
// llvmpipe takes logarithms piecewise linearly, so its levels from gradients are up to 0.043 too low.
constexpr double kGradientTolerance = 0.035;

std::string DataFile(const std::string& name) {
  return std::string(Source::Load(testing::ProjectFile("tests/data/images/" + name))->text());
}

// Noise, so that a wrong texel shows. Floats lie from 0 to 1.
Array Noise(const ImageSpec& spec) {
  const RandomField field(1, Describe(spec));
  const TexelFormat format = TexelFormatOf(spec);
  const DataType type = format.kind != NumberKind::Float || format.bits[0] == 11 ? DataType::U8
                        : format.bits[0] == 16                                   ? DataType::F16
                                                                                 : DataType::F32;
  Array texels(type, LinearBytes(spec) / SizeOf(type));
  for (uint64_t i = 0; i < texels.count(); ++i)
    texels.SetBits(i, IsFloat(type) ? ToBits(field.Unit(i), type) : field.Bits(i));
  constexpr uint32_t kBelowOne = 0x1dfU << 22 | 0x3bf << 11 | 0x3bf;
  for (uint32_t& texel : texels.As<uint32_t>()) texel &= format.bits[0] == 11 ? kBelowOne : ~0U;
  return texels;
}

// Binds everything on both sides. The listings find their descriptors in a table that s2 points to.
class BothSides {
 public:
  explicit BothSides(uint32_t results) : theirs_(DataType::F32, uint64_t{results} * kResultFloats) {
    Array places(DataType::F32, uint64_t{64} * 8);
    for (uint64_t i = 0; i < places.count(); ++i) places.SetBits(i, BitsOf(RandomField(results).Unit(i)));
    Buffer(kPlaces, places);
    ours_ = &Buffer(kResults, theirs_);
    bench.scalars[2] = 0x10000;
    bench.SetVector(0, [](uint32_t lane) { return lane; });
  }

  void Texture(uint32_t binding, const ImageSpec& image, const SamplerSpec& sampler) {
    const Array texels = Noise(image);
    mesa.BindTexture(binding, image, texels, sampler, image.format == "r32f");
    const uint32_t offset = 128 + 96 * (binding - 8);
    Describe(offset, MapImage(bench.memory, "texture", Region::Role::ReadOnly, image, texels).words);
    Describe(offset + 80, SamplerDescriptorWords(sampler));
  }

  const Region& Image(uint32_t binding, const ImageSpec& image) {
    const Array texels = Noise(image);
    mesa.BindImage(binding, image, texels);
    const MappedImage mapped = MapImage(bench.memory, "image", Region::Role::Buffer, image, texels);
    Describe(896 + 32 * (binding - 16), mapped.words);
    return *mapped.region;
  }

  // `from_gradients` has a bit for each result whose level is computed.
  void ExpectSameResults(uint32_t from_gradients) {
    mesa.ReadBuffer(kResults, theirs_);
    for (uint64_t first = 0; first < theirs_.count(); first += kResultFloats) {
      double worst = 0;
      double sum = 0;
      for (uint64_t i = first; i < first + kResultFloats; ++i) {
        const double error = std::abs(ours_->contents.Value(i) - theirs_.Value(i));
        if (!(error <= worst)) worst = error;
        sum += std::abs(theirs_.Value(i));
      }
      EXPECT_LE(worst,
                (from_gradients >> first / kResultFloats & 1) != 0 ? kGradientTolerance : kTexelTolerance)
          << "results[" << first / kResultFloats << "]";
      EXPECT_GT(sum, 0) << "results[" << first / kResultFloats << "]";
    }
  }

  Llvmpipe mesa;
  Bench bench{WaveSize::Wave64};

 private:
  void Describe(uint32_t offset, std::span<const uint32_t> words) const {
    std::memcpy(table_.host + offset, words.data(), words.size_bytes());
  }

  Region& Buffer(uint32_t binding, const Array& contents) {
    mesa.BindBuffer(binding, contents);
    Region& region = bench.memory.Add("buffer", Region::Role::Buffer, contents.Clone());
    Describe(16 * binding, BufferDescriptor::Raw(region.base, static_cast<uint32_t>(region.size)).words);
    return region;
  }

  Region& table_ = bench.memory.AddAt(Canonical(0xffff800000010000), "table", Region::Role::ReadOnly,
                                      Array(DataType::U8, 1024));
  Array theirs_;
  const Region* ours_ = nullptr;
};

TEST(AgainstMesa, ExplicitSamplingGathersAndFetchesAgree) {
  const std::array<std::array<const char*, 6>, 2> formats = {
      {{"rgba8", "rgba16f", "rgb10_a2", "rg32f", "rg8_snorm", "rgba16"},
       {"rgba16f", "r8", "r11f_g11f_b10f", "rgba8", "rgb565", "rgba8_srgb"}}};
  const std::array<SamplerSpec, 2> samplers = {{{.address = {Wrap::Repeat, Wrap::Mirror, Wrap::Clamp}},
                                                {.mip_filter = SamplerSpec::MipFilter::Nearest,
                                                 .address = {Wrap::Border, Wrap::MirrorOnce, Wrap::Repeat},
                                                 .compare = SamplerSpec::Compare::Greater}}};
  for (size_t round = 0; round < 2; ++round) {
    SCOPED_TRACE(round);
    const auto& format = formats[round];
    const SamplerSpec& sampler = samplers[round];
    BothSides both(17);
    both.Texture(8, {format[0], Dimension::Plane, {21, 12, 1}, 1, 5}, sampler);
    both.Texture(9, {format[1], Dimension::Volume, {9, 8, 7}, 1, 4, 1, Tiling::Thick}, sampler);
    both.Texture(10, {format[2], Dimension::PlaneArray, {16, 9, 1}, 3, 4}, sampler);
    both.Texture(11, {format[3], Dimension::Cube, {8, 8, 1}, 12, 4}, sampler);
    both.Texture(12, {"r32f", Dimension::Plane, {7, 6, 1}}, sampler);
    both.Texture(13, {format[4], Dimension::LineArray, {19, 1, 1}, 3, 5, 1, Tiling::Linear}, sampler);
    both.Texture(14, {format[5], Dimension::Cube, {3, 3, 1}, 6}, sampler);
    both.mesa.Compute(DataFile("sampling.comp"));
    both.bench.Run(DataFile("sampling.w64.s"));
    both.ExpectSameResults(0b100);
  }
}

TEST(AgainstMesa, LevelsOfDetailFromQuadsAgree) {
  BothSides both(3);
  both.Texture(8, {"rgba8", Dimension::Plane, {32, 20, 1}, 1, 6}, {});
  both.Texture(9, {"rgba16f", Dimension::Volume, {12, 16, 5}, 1, 5}, {});
  both.mesa.Draw(
      "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, "
      "1); }",
      DataFile("implicit.frag"), 8);
  both.bench.SetVector(2, [](uint32_t lane) { return BitsOf((lane >> 1 & 6) + (lane & 1) + 0.5); });
  both.bench.SetVector(3, [](uint32_t lane) { return BitsOf((lane >> 3 & 6) + (lane >> 1 & 1) + 0.5); });
  both.bench.Run(DataFile("implicit.w64.s"));
  both.ExpectSameResults(0b111);
}

TEST(AgainstMesa, StoresAndAtomicsGiveTheSameBytes) {
  for (const char* format :
       {"r8", "rg8_snorm", "rgba8", "rg16_snorm", "rgba16", "rg32f", "rgb10_a2", "r11f_g11f_b10f"}) {
    BothSides both(1);
    const std::array<ImageSpec, 2> specs = {
        {{.format = format, .size = {6, 8, 1}}, {.format = "r32ui", .size = {4, 2, 1}}}};
    const std::array images = {&both.Image(16, specs[0]), &both.Image(17, specs[1])};
    both.mesa.Compute(DataFile("storing.comp"));
    both.bench.Run(DataFile("storing.w64.s"));
    for (uint32_t i = 0; i < 2; ++i) {
      const Array ours = LinearTexels(specs[i], images[i]->contents);
      Array theirs(DataType::U8, ours.bytes().size());
      both.mesa.ReadImage(16 + i, specs[i], theirs);
      const auto first = std::ranges::mismatch(ours.bytes(), theirs.bytes()).in1;
      EXPECT_EQ(first - ours.bytes().begin(), std::ssize(ours.bytes()))
          << specs[i].format << " differs at that byte";
    }
  }
}

// A launch has its first vertex at the corner of pixel (0, 0), and the others a width and a height away.
constexpr const char* kTexturedLaunch = R"({
  "kernel": "shader.s", "grid": [8, 8],
  "buffers": {"texels": {"file": "texels.npy"}},
  "bindings": {
    "s2+128": {"buffer": "texels", "image": {"format": "rgba8", "size": [32, 20], "levels": 6}},
    "s2+208": {"sampler": {"address": "mirror"}},
    "attr0.x": {"f32": [-0.2, 0.5, -0.1]}, "attr0.y": {"f32": [0.6, 0.4, 1.3]},
    "attr0.z": {"f32": [1, 2, 3]}, "attr0.w": {"f32": [-7.3, 0.1, 5]},
    "attr1.x": {"f32": [0, 0, 1]}, "attr1.y": {"f32": [9, -9, 0.3]}, "attr2.x": {"f32": 0.25}
  }
})";

// The same triangle at twice the size, so that it covers all the pixels.
constexpr const char* kTexturedVertices = R"(#version 450
layout(location = 0) out vec2 place;
layout(location = 1) out vec4 tint;
layout(location = 2) flat out float offset;
void main() {
  const vec2 places[] = {{-0.2, 0.6}, {0.5, 0.4}, {-0.1, 1.3}};
  const vec4 tints[] = {{1, -7.3, 0, 9}, {2, 0.1, 0, -9}, {3, 5, 1, 0.3}};
  gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1);
  place = 2 * places[gl_VertexID] - places[0];
  tint = 2 * tints[gl_VertexID] - tints[0];
  offset = 0.25;
})";

std::string KeepingItsOutputs(std::string glsl) {
  return glsl.insert(glsl.find("main()"), "shade_") + R"(
layout(std430, binding = 5) writeonly buffer Results { vec4 results[2][8][8]; };
void main() {
  shade_main();
  results[0][int(gl_FragCoord.y)][int(gl_FragCoord.x)] = varyings;
  results[1][int(gl_FragCoord.y)][int(gl_FragCoord.x)] = textured;
})";
}

TEST(AgainstMesa, ALaunchedPixelShaderInterpolatesAndSamplesAlike) {
  const ImageSpec image = {.size = {32, 20, 1}, .levels = 6};
  const Array texels = Noise(image);
  Array theirs(DataType::F32, uint64_t{2} * kResultFloats);
  Llvmpipe mesa;
  mesa.BindBuffer(kResults, theirs);
  mesa.BindTexture(8, image, texels, {.address = {Wrap::Mirror, Wrap::Mirror}}, false);
  mesa.Draw(kTexturedVertices, KeepingItsOutputs(DataFile("textured.frag")), 8);
  mesa.ReadBuffer(kResults, theirs);

  for (const char* listing : {"textured.w32.s", "textured.w64.s"}) {
    const testing::Workspace folder;
    folder.Write("shader.s", DataFile(listing));
    folder.Write("launch.json", kTexturedLaunch);
    const std::string file = NpyHeader(texels) + std::string(texels.bytes().begin(), texels.bytes().end());
    folder.Write("texels.npy", file);
    const testing::Finished run = folder.Halfwave("run launch.json --save out");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_TRUE(folder.Read("out/texels.npy") == file);
    const Array varyings = ReadNpy(folder.Path("out/mrt0.npy"));
    const Array textured = ReadNpy(folder.Path("out/mrt1.npy"));
    ASSERT_EQ(textured.count(), kResultFloats);
    for (uint64_t i = 0; i < kResultFloats; ++i) {
      ASSERT_NEAR(varyings.Value(i), theirs.Value(i), 1e-5) << listing << ", pixel " << i / 4;
      ASSERT_NEAR(textured.Value(i), theirs.Value(kResultFloats + i), kGradientTolerance)
          << listing << ", pixel " << i / 4;
    }
  }
}

}  // namespace
}  // namespace halfwave::rdna2
