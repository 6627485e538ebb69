// Loads, stores and atomics of images and typed buffers. Expected values are worked out by hand from the
// manual.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

#include "isa/error.h"
#include "sim/rdna2/buffer_descriptor.h"
#include "sim/rdna2/images/texels.h"
#include "tests/images/bench.h"

namespace halfwave::rdna2 {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Words = std::vector<uint32_t>;

constexpr uint32_t kOne = 0x3f800000;

class Formatted : public ::testing::Test {
 protected:
  Region& BindBuffer(const Words& words, std::string_view format, std::optional<uint32_t> stride = {}) {
    Region& region = bench.memory.Add("buffer", Region::Role::Buffer, ArrayOf(words));
    bench.SetScalars(0, TexelBufferWords(region.base, region.size, format, stride));
    return region;
  }

  // Texel i, in linear order, holds i.
  Region& BindCounting(ImageSpec spec) {
    spec.format = "r32ui";
    Words texels(LinearBytes(spec) / 4);
    std::iota(texels.begin(), texels.end(), 0);
    return bench.BindImage(spec, ArrayOf(texels));
  }

  void Set(uint32_t first, const Words& values) {
    for (uint32_t i = 0; i < values.size(); ++i)
      bench.SetVector(first + i, [&](uint32_t) { return values[i]; });
  }
  static Words Contents(Region& region) {
    Array linear = region.linear_order ? region.linear_order(region.contents) : region.contents.Clone();
    return {linear.As<uint32_t>().begin(), linear.As<uint32_t>().end()};
  }

  Bench bench;
};

struct Conversion {
  std::string format;
  Words memory;
  Words registers;
};

TEST_F(Formatted, TypedBuffersConvertBothWays) {
  const std::vector<Conversion> conversions = {
      {"8_UNORM", {51}, {BitsOf(0.2), 0, 0, 0}},
      {"8_8_SNORM", {0x817f}, {kOne, BitsOf(-1), 0, 0}},
      {"8_8_8_8_USCALED", {0xff030201}, {kOne, BitsOf(2), BitsOf(3), BitsOf(255)}},
      {"16_16_SSCALED", {0x8000fffe}, {BitsOf(-2), BitsOf(-32768), 0, 0}},
      {"16_SINT", {0xfffe}, {0xfffffffe, 0, 0, 0}},
      {"16_16_16_16_FLOAT", {0xc0003c00, 0x7c000001}, {kOne, BitsOf(-2), BitsOf(0x1p-24), 0x7f800000}},
      {"2_10_10_10_UINT", {3U << 30 | 5 << 20 | 6 << 10 | 7}, {7, 6, 5, 3}},
      {"10_10_10_2_SINT", {1U << 22 | 2 << 12 | 0x3ff << 2 | 2}, {0xfffffffe, 0xffffffff, 2, 1}},
      {"10_11_11_FLOAT", {0x1c0U << 22 | 0x420 << 11 | 0x3c0}, {kOne, BitsOf(3), BitsOf(0.5), 0}},
      {"32_32_32_FLOAT", {1, 0x7f800001, 3}, {1, 0x7f800001, 3, 0}}};
  for (const auto& [format, memory, registers] : conversions) {
    SCOPED_TRACE(format);
    Words padded = memory;
    padded.resize(4);
    BindBuffer(padded, "rgba32ui");
    bench.Run(fmt::format("tbuffer_load_format_xyzw v[0:3], off, s[0:3], 0 format:[BUF_FMT_{}]", format));
    EXPECT_EQ(bench.Registers(0, 4), registers);
    Region& written = BindBuffer(Words(4), "rgba32ui");
    bench.Run(fmt::format("tbuffer_store_format_xyzw v[0:3], off, s[0:3], 0 format:[BUF_FMT_{}]", format));
    EXPECT_EQ(Contents(written), padded);
  }
}

TEST_F(Formatted, StoresSaturateAndRound) {
  const std::vector<Conversion> conversions = {
      {"rgba8", {0x0080ff00}, {BitsOf(-1), BitsOf(7), BitsOf(0.5), 0x7fc00000}},
      {"rgba8_snorm", {0x00407f81}, {BitsOf(-7), BitsOf(7), BitsOf(0.5), 0x7fc00000}},
      {"rgba8ui", {0xff01ffff}, {256, 255, 1, ~0U}},
      {"rgba8i", {0xff807f7f}, {128, 127, 0xffffff00, ~0U}},
      {"rg16f", {0x7bff3c00}, {kOne + 0x1fff, BitsOf(1e9), 0, 0}},
      {"r11f_g11f_b10f", {0x3e0U << 22 | 0x7bf << 11}, {BitsOf(-1), BitsOf(1e9), 0x7f800000, 0}}};
  for (const auto& [format, memory, registers] : conversions) {
    Region& written = BindBuffer({0}, format);
    Set(0, registers);
    bench.Run("buffer_store_format_xyzw v[0:3], off, s[0:3], 0");
    EXPECT_EQ(Contents(written), memory) << format;
  }
}

TEST(Texels, HalvesRoundAsTheScalarConversionDoes) {
  for (uint32_t half = 0; half < 0x10000; half += 3) {
    const uint32_t exact = BitsOf(HalfToFloat(static_cast<uint16_t>(half)));
    const LaneWords floats =
        EachLane([&](uint32_t lane) { return exact + (lane / 2 << (lane < 16 ? 10 : 20)) - lane % 2; });
    const auto narrowed = [&](const TexelFormat& format) {
      LaneWords halves{};
      RegisterTransfer{format, {Swizzle::kRed}, {1, Packing::Halves}, ~0U, halves.data()}.Write(
          Texels{floats});
      return halves;
    };
    const LaneWords nearest = narrowed({.bits = {8}});
    const LaneWords truncated = narrowed({.bits = {32}, .kind = NumberKind::Float});
    for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
      ASSERT_EQ(nearest[lane], ToHalf(AsFloat(floats[lane]))) << floats[lane];
      ASSERT_EQ(truncated[lane], ToHalf(AsFloat(floats[lane]), Rounding::TowardZero)) << floats[lane];
    }
  }
}

TEST_F(Formatted, BuffersSwizzleAndCheckWholeElements) {
  Region& buffer = BindBuffer({0x00020001, 0, 0x00040003, 0}, "rg16ui", 8);
  bench.scalars[3] = (bench.scalars[3] & ~0xfffU) | 5 | 4 << 3 | 0 << 6 | 1 << 9;  // g, r, 0, 1
  bench.SetVector(10, [](uint32_t lane) { return lane; });
  bench.Run(
      "buffer_load_format_xyzw v[0:3], v10, s[0:3], 0 idxen\nbuffer_load_format_x v4, v10, s[0:3], 0 idxen "
      "offset:6");
  EXPECT_THAT(bench.Registers(0, 5, 1), ElementsAre(4, 3, 0, 1, 0));
  EXPECT_THAT(bench.Registers(0, 4, 2), ElementsAre(0, 0, 0, 1));
  bench.Run("buffer_store_format_xy v[0:1], v10, s[0:3], 0 idxen offset:4");
  EXPECT_THAT(Contents(buffer), ElementsAre(0x00020001, 0x00020001, 0x00040003, 0x00040003));
}

TEST_F(Formatted, SwizzledBuffersInterleaveTheDwordsOfAnElement) {
  Words words(64);
  std::iota(words.begin(), words.end(), 0);
  bench.SetScalars(0, BufferDescriptor::Swizzled(BindBuffer(words, "r32ui").base, 32).words);
  bench.Run("tbuffer_load_format_xy v[0:1], off, s[0:3], 0 format:[BUF_FMT_32_32_UINT]");
  EXPECT_THAT(bench.Registers(0, 2, 5), ElementsAre(5, 37));
}

TEST_F(Formatted, D16PacksHalvesAndKeepsTheRest) {
  Region& buffer = BindBuffer({0x000000ff}, "rg8");
  Set(0, {0x11112222, 0x33334444, 0x55556666, 0x38007777});
  bench.Run(
      "buffer_load_format_d16_xyz v[0:1], off, s[0:3], 0\nbuffer_load_format_d16_hi_x v2, off, s[0:3], 0\n"
      "buffer_store_format_d16_hi_x v3, off, s[0:3], 0");
  EXPECT_THAT(bench.Registers(0, 3), ElementsAre(0x00003c00, 0x33330000, 0x3c006666));
  EXPECT_THAT(Contents(buffer), ElementsAre(0x80));
  BindBuffer({0x12345, 0xffff0000}, "rg32i");
  bench.Run("buffer_load_format_d16_xy v0, off, s[0:3], 0");
  EXPECT_EQ(bench.vectors[0][0], 0x80007fff);
}

TEST_F(Formatted, NullDescriptorsReadZeroAndDropStores) {
  Set(0, Words(10, 7));
  bench.Run(
      "image_store v0, v[10:11], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D\nbuffer_store_format_x v0, off, s[0:3], "
      "0\n"
      "image_load v[0:1], v[10:11], s[0:7] dmask:9 dim:SQ_RSRC_IMG_2D\n"
      "image_load_pck v2, v[10:11], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D\n"
      "image_sample v[3:4], v[10:11], s[0:7], s[8:11] dmask:8 dim:SQ_RSRC_IMG_2D tfe\n"
      "image_get_resinfo v[5:6], v10, s[0:7] dmask:9 dim:SQ_RSRC_IMG_2D\n"
      "image_atomic_add v7, v[10:11], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D glc\n"
      "buffer_load_format_x v8, off, s[0:3], 0\ntbuffer_load_format_x v9, off, s[0:3], 0 "
      "format:[BUF_FMT_32_UINT]");
  EXPECT_EQ(bench.Registers(0, 10), Words(10, 0));
  EXPECT_EQ(std::ranges::count(bench.trace.accesses, true, &AccessRecord::last), 9);
}

TEST_F(Formatted, EveryKindOfImageLoadsAndStoresWhereItShould) {
  std::mt19937 random(2);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
  const auto below = [&](uint32_t limit) { return static_cast<uint32_t>(random() % limit); };
  for (uint32_t trial = 0; trial < 96; ++trial) {
    ImageSpec spec = DefaultImage(static_cast<Dimension>(trial % 8));
    const bool volume = spec.dimension == Dimension::Volume;
    const bool msaa = spec.samples > 1;
    for (uint32_t& side : spec.size) side = side == 1 ? 1 : 4 + below(volume ? 40 : 140);
    if (spec.dimension == Dimension::Cube) spec.size[1] = spec.size[0];
    spec.levels = msaa ? 1 : 3;
    spec.tiling = msaa ? Tiling::Thin : static_cast<Tiling>(below(volume ? 3 : 2));
    SCOPED_TRACE(Describe(spec));
    Region& image = BindCounting(spec);
    const uint32_t level = below(spec.levels);
    const auto extents = [&](uint32_t at) {
      const auto side = [&](size_t axis) { return std::max(spec.size[axis] >> at, 1U); };
      return std::array{side(0), side(1), side(2) * spec.layers, spec.samples};
    };
    uint32_t start = 0;
    for (uint32_t i = 0; i < level; ++i) start += extents(i)[0] * extents(i)[1] * extents(i)[2];
    const std::array<uint32_t, 4> extent = extents(level);
    Words want_memory = Contents(image);
    Words want(32);
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < 32; ++lane) {
      std::array<uint32_t, 4> at{};
      count = 0;
      for (size_t axis = 0; axis < 4; ++axis) {
        if (extents(0)[axis] > 1) bench.vectors[10 + count++][lane] = at[axis] = below(extent[axis] + 1);
      }
      if (!msaa) bench.vectors[10 + count++][lane] = level;
      if (!std::ranges::equal(at, extent, std::less{})) continue;
      want[lane] = start + ((at[2] * extent[1] + at[1]) * extent[0] + at[0]) * extent[3] + at[3];
      want_memory[want[lane]] = ~want[lane];
    }
    bench.Run(
        fmt::format("image_load{0} v0, v[10:{1}], s[0:7] dmask:1 {2}\nv_not_b32 v1, v0\nimage_store{0} v1, "
                    "v[10:{1}], s[0:7] dmask:1 {2}",
                    msaa ? "" : "_mip", 9 + count, DimText(spec.dimension)));
    ASSERT_THAT(want, ElementsAreArray(bench.vectors[0].data(), 32));
    ASSERT_TRUE(Contents(image) == want_memory);
  }
}

TEST_F(Formatted, DmaskA16AndExecSelectWhatMoves) {
  Region& image =
      bench.BindImage({.format = "rgba8ui", .size = {2, 2, 1}}, ArrayOf(Words{0, 0, 0x04030201, 0x08070605}));
  bench.exec = 1;
  Set(0, {77, 77});
  Set(10, {0x00010000, 0x00010001});
  bench.Run(
      "image_load v[0:1], v10, s[0:7] dmask:0xa dim:SQ_RSRC_IMG_2D a16\nimage_store v[0:1], v11, s[0:7] "
      "dmask:5 dim:SQ_RSRC_IMG_2D a16");
  EXPECT_THAT(bench.Registers(0, 2, 0), ElementsAre(2, 4));
  EXPECT_THAT(bench.Registers(0, 2, 1), ElementsAre(77, 77));
  EXPECT_EQ(Contents(image)[3], 0x00040002);
}

TEST_F(Formatted, PackedAccessesConvertNothing) {
  Region& image = bench.BindImage({.format = "rg8", .size = {2, 1, 1}}, ArrayOf(Words{0x8001}));
  Set(2, {0x12345678});
  Set(10, {0, 0, 1, 0});
  bench.Run(
      "image_load_pck v0, v[10:11], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D\nimage_load_pck_sgn v1, v[10:11], "
      "s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D\n"
      "image_store_pck v2, v[12:13], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D");
  EXPECT_THAT(bench.Registers(0, 2), ElementsAre(0x8001, 0xffff8001));
  EXPECT_THAT(Contents(image), ElementsAre(0x56788001));
}

TEST_F(Formatted, MsaaLoadGivesSeveralSamples) {
  BindCounting({.dimension = Dimension::Msaa, .size = {4, 4, 1}, .samples = 8});
  Set(10, {1, 0, 4});
  bench.Run(
      "image_msaa_load v[0:2], v[10:12], s[0:7] dmask:0xd dim:SQ_RSRC_IMG_2D_MSAA\nimage_msaa_load v3, "
      "v[10:12], s[0:7] dmask:3 dim:SQ_RSRC_IMG_2D_MSAA d16");
  EXPECT_THAT(bench.Registers(0, 4), ElementsAre(12, 14, 15, 13 << 16 | 12));
}

TEST_F(Formatted, ViewsBeginAtTheirBaseLevelAndLayer) {
  BindCounting({.dimension = Dimension::PlaneArray, .size = {8, 4, 1}, .layers = 5, .levels = 4});
  bench.scalars[3] |= 1 << 12;
  bench.scalars[4] |= 2 << 16;
  Set(10, {3, 1, 1, 1, 3});
  bench.Run(
      "image_load v0, v[10:12], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D_ARRAY\nimage_get_resinfo v[1:4], v13, "
      "s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D_ARRAY\n"
      "image_get_resinfo v[5:6], v14, s[0:7] dmask:9 dim:SQ_RSRC_IMG_2D_ARRAY");
  EXPECT_THAT(bench.Registers(0, 7), ElementsAre(160 + 3 * 8 + 7, 2, 1, 3, 3, 0, 3));
}

TEST_F(Formatted, AtomicsGoLaneByLane) {
  Region& image = BindCounting({.size = {2, 1, 1}});
  bench.SetVector(10, [](uint32_t lane) { return lane % 4; });
  Set(0, {10});
  bench.Run("image_atomic_add v0, v[10:11], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D glc");
  EXPECT_THAT(Words(&bench.vectors[0][4], &bench.vectors[0][8]), ElementsAre(10, 11, 0, 0));
  Set(0, {5, 81});
  bench.Run("image_atomic_cmpswap v[0:1], v[10:11], s[0:7] dmask:3 dim:SQ_RSRC_IMG_2D");
  EXPECT_THAT(Contents(image), ElementsAre(80, 5));

  Region& wide = bench.BindImage({.format = "rg32ui", .size = {1, 1, 1}}, ArrayOf(Words{~0U, 0}));
  Set(0, {1, 0, 3, 4, 7, 1});
  bench.Run(
      "image_atomic_add v[0:1], v[10:11], s[0:7] dmask:3 dim:SQ_RSRC_IMG_2D\nimage_atomic_cmpswap v[2:5], "
      "v[10:11], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D glc");
  EXPECT_THAT(bench.Registers(2, 2), ElementsAre(7, 1));
  EXPECT_THAT(Contents(wide), ElementsAre(3, 4));
}

TEST_F(Formatted, BadDescriptorsFaultWithTheirLine) {
  const auto fault = [&](size_t word, uint32_t flipped, const char* cause) {
    BindCounting({.size = {4, 4, 1}});
    bench.scalars[word] ^= flipped;
    EXPECT_THAT([&] { bench.Run("s_nop 0\nimage_load v0, v[10:11], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D"); },
                ThrowsMessage<KernelFault>(::testing::AllOf(HasSubstr("test.s:2"), HasSubstr(cause))));
  };
  fault(2, 1 << 20, "outside every buffer");
  fault(3, 8U << 28, "no image descriptor");
  fault(1, (20 ^ 169) << 20, "format 169");
  fault(3, 3 << 20, "swizzle mode 24");
}

TEST_F(Formatted, NoDescriptorLeadsOutsideItsRegion) {
  std::mt19937 random(3);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
  uint32_t ran = 0;
  for (uint32_t trial = 0; trial < 400; ++trial) {
    ImageSpec spec = DefaultImage(static_cast<Dimension>(trial % 6));
    for (uint32_t& side : spec.size) side = std::min(side, 8U);
    spec.levels = 3;
    const Region& image = BindCounting(spec);
    for (int flip = 0; flip < 3; ++flip) bench.scalars[1 + random() % 5] ^= 1U << random() % 32;
    for (size_t word = 8; word < 11; ++word)
      bench.scalars[word] = static_cast<uint32_t>(random()) & ~(1U << 19);
    for (uint32_t index = 10; index < 15; ++index)
      bench.SetVector(index, [&](uint32_t lane) {
        return lane % 2 == 0 ? static_cast<uint32_t>(random()) : BitsOf(lane / 15.0);
      });
    try {
      bench.Run(fmt::format("{} v[0:3], v[10:13], s[0:7], s[8:11] dmask:0xf {}", "image_sample_b",
                            DimText(trial % 4 == 0 ? Dimension::Volume : Dimension::Cube)));
      ++ran;
    } catch (const KernelFault&) {
      continue;
    }
    for (const AccessRecord& record : bench.trace.accesses) {
      for (const ByteRange& range : bench.shapes->RangesOf(bench.shapes->shapes[record.shape]))
        ASSERT_TRUE(image.Contains(record.base + static_cast<uint64_t>(range.first),
                                   static_cast<uint64_t>(range.end - range.first)))
            << trial;
    }
  }
  EXPECT_GT(ran, 80);
}

TEST_F(Formatted, RayTracingIsRefusedByName) {
  EXPECT_THAT([&] { bench.Run("image_bvh_intersect_ray v[0:3], v[4:14], s[0:3]"); },
              ThrowsMessage<InputError>(HasSubstr("ray tracing")));
}

}  // namespace
}  // namespace halfwave::rdna2
