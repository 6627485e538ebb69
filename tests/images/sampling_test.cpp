// Sampling against a reference in doubles, written from the "Image Operations" chapter of the Vulkan
// specification.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

#include "tests/images/bench.h"

namespace halfwave::rdna2 {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using Colour = std::array<double, 4>;
using Point = std::array<double, 3>;
using Wrap = SamplerSpec::Wrap;

// Weights and levels have eight bits of fraction, and texels lie from 0 to 1.
constexpr double kTolerance = 0.009;

struct Lookup {
  Point at{};
  double layer = 0;
  std::array<int, 3> offset{};
  std::array<Point, 2> gradients{};
  std::optional<double> lod;
  double bias = 0;
  double least_lod = -100;
  std::optional<double> reference;
};

class Reference {
 public:
  Reference(const ImageSpec& image, const SamplerSpec& sampler, std::mt19937& random)
      : axes(image.dimension == Dimension::Volume ? 3
             : image.size[1] > 1                  ? 2
                                                  : 1),
        image_(image),
        sampler_(sampler) {
    for (uint32_t level = 0; level < image.levels; ++level) {
      starts_.push_back(texels.size());
      texels.resize(texels.size() +
                    4 * static_cast<size_t>(Size(0, level) * Size(1, level) * Size(2, level)) * image.layers);
    }
    for (float& texel : texels) texel = static_cast<float>(random() % 1024) / 1024;
  }

  Colour Sample(const Lookup& lookup) {
    const double lod = Lod(lookup);
    const double level = std::min(lod, image_.levels - 1.0);
    const auto at_level = [&](double which) { return AtLevel(lookup, static_cast<uint32_t>(which)); };
    if (sampler_.mip_filter == SamplerSpec::MipFilter::None) return at_level(0);
    if (sampler_.mip_filter == SamplerSpec::MipFilter::Nearest) return at_level(Floor(level + 0.5));
    Colour colour{};
    Accumulate(colour, at_level(std::floor(level)), 1 - (level - std::floor(level)));
    Accumulate(colour, at_level(std::ceil(level)), level - std::floor(level));
    return colour;
  }

  Colour Gather(const Lookup& lookup, size_t component) {
    const bool mipmapped = sampler_.mip_filter != SamplerSpec::MipFilter::None;
    const auto level =
        static_cast<uint32_t>(mipmapped ? Floor(std::min(Lod(lookup), image_.levels - 1.0) + 0.5) : 0);
    const int i = Floor(Unnormalised(lookup, 0, level) - 0.5);
    const int j = Floor(Unnormalised(lookup, 1, level) - 0.5);
    const auto texel = [&](int x, int y) { return Texel(lookup, {x, y, 0}, level)[component]; };
    return {texel(i, j + 1), texel(i + 1, j + 1), texel(i + 1, j), texel(i, j)};
  }

  const size_t axes;
  std::vector<float> texels;
  bool close_call = false;  // Rounding may have chosen another texel or level.

 private:
  int Size(size_t axis, uint32_t level) const {
    return static_cast<int>(std::max(image_.size[axis] >> level, 1U));
  }
  double Unnormalised(const Lookup& lookup, size_t axis, uint32_t level) const {
    return lookup.at[axis] * Size(axis, level) + lookup.offset[axis];
  }

  int Floor(double value) {
    close_call |= std::abs(value - std::round(value)) < 1.0 / 256;
    return static_cast<int>(std::floor(value));
  }

  static void Accumulate(Colour& sum, const Colour& colour, double weight) {
    for (size_t i = 0; i < 4; ++i) sum[i] += colour[i] * weight;
  }

  double Lod(const Lookup& lookup) const {
    const auto length = [&](const Point& gradient) {
      return std::hypot(gradient[0] * Size(0, 0), gradient[1] * Size(1, 0), gradient[2] * Size(2, 0));
    };
    const double base =
        lookup.lod.value_or(std::log2(std::max(length(lookup.gradients[0]), length(lookup.gradients[1]))));
    return std::min<double>(
        std::max({base + lookup.bias + sampler_.lod_bias, lookup.least_lod, double{sampler_.min_lod}}),
        sampler_.max_lod);
  }

  static int Wrapped(int i, int size, Wrap mode) {
    const auto mirror = [](int n) { return n >= 0 ? n : -(1 + n); };
    const auto modulo = [](int a, int b) { return (a % b + b) % b; };
    switch (mode) {
      case Wrap::Repeat: return modulo(i, size);
      case Wrap::Mirror: return size - 1 - mirror(modulo(i, 2 * size) - size);
      case Wrap::Clamp: return std::clamp(i, 0, size - 1);
      case Wrap::MirrorOnce: return std::clamp(mirror(i), 0, size - 1);
      default: return std::clamp(i, -1, size);
    }
  }

  bool Passes(double reference, double depth) const {
    const std::array results = {false,
                                reference < depth,
                                reference == depth,
                                reference <= depth,
                                reference > depth,
                                reference != depth,
                                reference >= depth,
                                true};
    return results[static_cast<size_t>(sampler_.compare)];
  }

  Colour Texel(const Lookup& lookup, std::array<int, 3> at, uint32_t level) const {
    bool border = false;
    for (size_t axis = 0; axis < axes; ++axis) {
      at[axis] = Wrapped(at[axis], Size(axis, level), sampler_.address[axis]);
      border |= at[axis] < 0 || at[axis] == Size(axis, level);
    }
    at[2] += static_cast<int>(std::clamp(std::round(lookup.layer), 0.0, image_.layers - 1.0));
    const double grey = sampler_.border == SamplerSpec::Border::White ? 1 : 0;
    Colour colour = {grey, grey, grey, sampler_.border == SamplerSpec::Border::Transparent ? 0.0 : 1.0};
    if (!border)
      std::copy_n(&texels[starts_[level] +
                          4 * static_cast<size_t>((at[2] * Size(1, level) + at[1]) * Size(0, level) + at[0])],
                  4, colour.begin());
    if (lookup.reference) colour[0] = Passes(*lookup.reference, colour[0]) ? 1 : 0;
    return colour;
  }

  Colour AtLevel(const Lookup& lookup, uint32_t level) {
    const bool linear = sampler_.filter == SamplerSpec::Filter::Linear;
    Colour colour{};
    for (uint32_t corner = 0; corner < (linear ? 1U << axes : 1); ++corner) {
      std::array<int, 3> at{};
      double weight = 1;
      for (size_t axis = 0; axis < axes; ++axis) {
        const double u = Unnormalised(lookup, axis, level);
        at[axis] =
            linear ? static_cast<int>(std::floor(u - 0.5)) + static_cast<int>(corner >> axis & 1) : Floor(u);
        if (linear) weight *= 1 - std::abs(u - 0.5 - at[axis]);
      }
      Accumulate(colour, Texel(lookup, at, level), weight);
    }
    return colour;
  }

  ImageSpec image_;
  SamplerSpec sampler_;
  std::vector<size_t> starts_;
};

// One random use of one opcode. What the opcode takes is read from its name, as the manual explains it.
class Trial {
 public:
  Trial(std::string_view opcode, std::mt19937& random)
      : name_(opcode),
        random_(random),
        gathers_(name_.starts_with("image_gather")),
        a16_(Below(3) == 0),
        d16_(Below(3) == 0),
        image_(RandomImage()),
        sampler_(RandomSampler()),
        reference_(image_, sampler_, random) {}

  // Returns the number of lanes that were checked.
  uint32_t Check() {
    Bench bench(WaveSize::Wave64);
    bench.BindImage(image_, ArrayOf(reference_.texels));
    bench.BindSampler(sampler_);
    std::array<Lookup, 64> lookups;
    size_t registers = 0;
    for (uint32_t lane = 0; lane < 64; ++lane) {
      lookups[lane] = RandomLookup(lane % 4 == 0 ? nullptr : &lookups[lane & ~3U]);
      const std::vector<uint32_t> address = AddressOf(lookups[lane]);
      registers = address.size();
      for (size_t i = 0; i < registers; ++i) bench.vectors[40 - 2 * i][lane] = address[i];
    }
    const uint32_t dmask = Has("c") ? 1 : gathers_ ? 1U << Below(4) : Below(15) + 1;
    const std::string line = Line(registers, dmask);
    SCOPED_TRACE(fmt::format("{}\n{}\n{}", line, ToJsonText(image_), ToJsonText(sampler_)));
    bench.Run(line);
    uint32_t checked = 0;
    for (uint32_t lane = 0; lane < 64 && !::testing::Test::HasFailure(); ++lane) {
      Lookup lookup = lookups[lane];
      for (size_t i = 0; i < 6 && !Has("d") && !Has("cd"); ++i)
        lookup.gradients[i / 3][i % 3] =
            lookups[(lane & ~3U) + 1 + i / 3].at[i % 3] - lookups[lane & ~3U].at[i % 3];
      reference_.close_call = false;
      const Colour want = gathers_ ? reference_.Gather(lookup, *SetBits(dmask)) : reference_.Sample(lookup);
      if (reference_.close_call) continue;
      uint32_t position = 0;
      for (const unsigned component : SetBits(gathers_ ? 0xf : dmask)) {
        const float got =
            d16_ ? HalfToFloat(static_cast<uint16_t>(bench.vectors[position / 2][lane] >> position % 2 * 16))
                 : bench.Float(position, lane);
        EXPECT_NEAR(got, want[component], kTolerance) << "lane " << lane << ", component " << component;
        ++position;
      }
      ++checked;
    }
    return checked;
  }

 private:
  uint32_t Below(uint32_t limit) { return static_cast<uint32_t>(random_() % limit); }
  // FP16 holds it exactly.
  double Number(double least, double most) {
    return HalfToFloat(ToHalf(least + (most - least) * Below(1 << 20) / (1 << 20)));
  }
  bool Has(std::string_view part) const {
    return (name_ + '_').find(fmt::format("_{}_", part)) != std::string::npos;
  }
  bool Layered() const { return image_.layers > 1; }

  ImageSpec RandomImage() {
    constexpr std::array kDimensions = {Dimension::Plane, Dimension::PlaneArray, Dimension::Line,
                                        Dimension::LineArray, Dimension::Volume};
    ImageSpec image = DefaultImage(kDimensions[Below(gathers_ ? 2 : 5)]);
    image.format = "rgba32f";
    for (uint32_t& side : image.size) side = side == 1 ? 1 : Below(14) + 2;
    image.levels = Below(static_cast<uint32_t>(std::bit_width(std::ranges::max(image.size)))) + 1;
    image.tiling = static_cast<Tiling>(Below(image.dimension == Dimension::Volume ? 3 : 2));
    return image;
  }

  SamplerSpec RandomSampler() {
    constexpr std::array kWraps = {Wrap::Repeat, Wrap::Mirror, Wrap::Clamp, Wrap::MirrorOnce, Wrap::Border};
    return {.filter = static_cast<SamplerSpec::Filter>(Below(2)),
            .mip_filter = static_cast<SamplerSpec::MipFilter>(Below(3)),
            .address = {kWraps[Below(5)], kWraps[Below(5)], kWraps[Below(5)]},
            .compare = static_cast<SamplerSpec::Compare>(Below(8)),
            .border = static_cast<SamplerSpec::Border>(Below(3)),
            .lod_bias = static_cast<float>(Below(9)) / 8 - 0.5625F,
            .min_lod = static_cast<float>(Below(3)) / 8,
            .max_lod = static_cast<float>(Below(4)) + 1.25F};
  }

  Lookup RandomLookup(const Lookup* quad_lead) {
    Lookup lookup;
    for (size_t axis = 0; axis < reference_.axes; ++axis) {
      lookup.at[axis] = quad_lead != nullptr ? Number(quad_lead->at[axis] - 0.4, quad_lead->at[axis] + 0.4)
                                             : Number(-1.5, 2.5);
      if (Has("o")) lookup.offset[axis] = static_cast<int>(Below(64)) - 32;
      for (Point& gradient : lookup.gradients) gradient[axis] = Number(-0.4, 0.4);
    }
    if (Layered()) lookup.layer = Below(6) - 1.0 + Number(-0.4, 0.4);
    lookup.layer = HalfToFloat(ToHalf(lookup.layer));
    if (Has("l") || Has("lz")) lookup.lod = Has("l") ? Number(-1, 4) : 0;
    if (Has("b")) lookup.bias = Number(-1, 1);
    if (Has("cl")) lookup.least_lod = Number(0, 2);
    if (Has("c")) lookup.reference = Number(0, 1);
    return lookup;
  }

  std::vector<uint32_t> AddressOf(const Lookup& lookup) const {
    std::vector<uint32_t> words;
    const auto append = [&](const std::vector<double>& values, bool halves) {
      for (size_t i = 0; i < values.size(); ++i) {
        if (!halves || i % 2 == 0) words.push_back(0);
        words.back() |= halves ? uint32_t{ToHalf(values[i])} << i % 2 * 16 : BitsOf(values[i]);
      }
    };
    const auto used = [&](const Point& point) {
      return std::vector(point.data(), point.data() + reference_.axes);
    };
    if (Has("o"))
      words.push_back(static_cast<uint32_t>((lookup.offset[0] & 63) | (lookup.offset[1] & 63) << 8 |
                                            (lookup.offset[2] & 63) << 16));
    if (Has("b")) append({lookup.bias}, a16_);
    if (lookup.reference) append({*lookup.reference}, false);
    for (size_t side = 0; side < 2 && (Has("d") || Has("cd")); ++side)
      append(used(lookup.gradients[side]), Has("g16"));
    std::vector<double> body = used(lookup.at);
    if (Layered()) body.push_back(lookup.layer);
    if (Has("l") || Has("cl")) body.push_back(lookup.lod.value_or(lookup.least_lod));
    append(body, a16_);
    return words;
  }

  std::string Line(size_t registers, uint32_t dmask) const {
    std::string address = "v40";
    for (size_t i = 1; i < registers; ++i) address += fmt::format(", v{}", 40 - 2 * i);
    const int results = CeilDiv(gathers_ ? 4 : std::popcount(dmask), d16_ ? 2 : 1);
    return fmt::format("{} v[0:{}], {}, s[0:7], s[8:11] dmask:{} {}{}{}", name_, results - 1,
                       registers > 1 ? '[' + address + ']' : address, dmask, DimText(image_.dimension),
                       a16_ ? " a16" : "", d16_ ? " d16" : "");
  }

  std::string name_;
  std::mt19937& random_;
  bool gathers_;
  bool a16_;
  bool d16_;
  ImageSpec image_;
  SamplerSpec sampler_;
  Reference reference_;
};

TEST(Sampling, EveryOpcodeFollowsTheVulkanFormulas) {
  constexpr uint32_t kTrials = 10;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
  uint32_t opcodes = 0;
  for (const OpInfo& info : kOpcodes) {
    if (!info.Has(kSampled) || info.name == "image_get_lod" || info.name == "image_gather4h") continue;
    uint32_t checked = 0;
    for (uint32_t trial = 0; trial < kTrials; ++trial) checked += Trial(info.name, random).Check();
    ASSERT_GT(checked, kTrials * 64 * 3 / 4) << info.name;
    ++opcodes;
  }
  EXPECT_EQ(opcodes, 80);
}

class Sampled : public ::testing::Test {
 protected:
  // Texel i of the image, in linear order, holds i.
  void BindCounting(ImageSpec spec) {
    spec.format = "r32f";
    std::vector<float> texels(LinearBytes(spec) / 4);
    std::iota(texels.begin(), texels.end(), 0.0F);
    bench.BindImage(spec, ArrayOf(texels));
  }

  // The address goes to v10 and on, in all lanes.
  float At(const std::string& opcode, const std::vector<double>& address, const std::string& fields) {
    for (uint32_t i = 0; i < address.size(); ++i)
      bench.SetVector(10 + i, [&](uint32_t) { return BitsOf(address[i]); });
    bench.Run(fmt::format("{} {}, v[10:{}], s[0:7], s[8:11] dmask:1 {}", opcode,
                          opcode.starts_with("image_gather") ? "v[0:3]" : "v0", 9 + address.size(), fields));
    return bench.Float(0, 0);
  }
  float Plane(double u, double v) { return At("image_sample_lz", {u, v}, "dim:SQ_RSRC_IMG_2D"); }

  Bench bench;
};

TEST_F(Sampled, WeightsHaveEightBitsOfFraction) {
  BindCounting({.size = {2, 1, 1}});
  bench.BindSampler({});
  EXPECT_EQ(Plane(0.25 + 0.5 / 3, 0.5), 85.0F / 256);
}

TEST_F(Sampled, WildCoordinatesStayInTheImage) {
  BindCounting({.size = {5, 3, 1}});
  for (uint32_t mode = 0; mode < 8; ++mode) {
    bench.BindSampler({});
    bench.scalars[8] |= mode * 9;
    for (const double wild : {1e30, -1e30, 12345678.0, double{INFINITY}, double{NAN}})
      EXPECT_THAT(Plane(wild, -wild), FloatNear(7, 7)) << mode << ' ' << wild;
  }
}

TEST_F(Sampled, HalfBorderStopsHalfwayToTheBorder) {
  BindCounting({.size = {4, 1, 1}});
  bench.BindSampler({});
  bench.scalars[8] |= 4;
  EXPECT_EQ(Plane(7, 0.5), 1.5);
  bench.scalars[8] |= 5;
  EXPECT_EQ(Plane(-7, 0.5), 1.5);
  EXPECT_EQ(Plane(-0.625, 0.5), 2);
}

TEST_F(Sampled, UnnormalisedCoordinatesCountTexels) {
  BindCounting({.size = {8, 8, 1}});
  bench.BindSampler({});
  EXPECT_EQ(At("image_sample_lz", {3.5, 2.5}, "dim:SQ_RSRC_IMG_2D unorm"), 19);
  bench.BindSampler({.unnormalized = true});
  EXPECT_EQ(Plane(4, 2.5), 19.5);
}

TEST_F(Sampled, MinAndMaxFiltersIgnoreTexelsWithoutWeight) {
  BindCounting({.size = {4, 4, 1}});
  bench.BindSampler({});
  bench.scalars[8] |= 1U << 29;
  EXPECT_EQ(Plane(0.5, 0.5), 5);
  bench.scalars[8] ^= 3U << 29;
  EXPECT_EQ(Plane(0.5, 0.5), 10);
  EXPECT_EQ(Plane(0.5, 0.375), 6);
}

TEST_F(Sampled, CubesAreSeamless) {
  BindCounting({.dimension = Dimension::Cube, .size = {2, 2, 1}, .layers = 12});
  bench.BindSampler({});
  const auto cube = [&](double s, double t, double face) {
    return At("image_sample_lz", {s, t, face}, "dim:SQ_RSRC_IMG_CUBE");
  };
  // The right edge of +z (texels 16 to 19) meets the left of +x (0 to 3), and its top the bottom of +y (8 to
  // 11).
  EXPECT_EQ(cube(2, 1.75, 4), (19 + 2) / 2.0);
  EXPECT_EQ(cube(1.25, 1, 4), (16 + 10) / 2.0);
  EXPECT_FLOAT_EQ(cube(2, 1, 4), (17 + 0 + 11) / 3.0F);
  EXPECT_EQ(cube(2, 1.75, 8 + 4), 24 + (19 + 2) / 2.0);
  bench.BindSampler({.address = {Wrap::Clamp, Wrap::Clamp}});
  bench.scalars[8] |= 1U << 28;
  EXPECT_EQ(cube(2, 1.75, 4), 19);
}

TEST_F(Sampled, GetLodGivesTheLevelAndTheUnclampedDetail) {
  BindCounting({.size = {64, 64, 1}, .levels = 3});
  bench.BindSampler({});
  // Quad q steps 2^q / 4 texels in y.
  bench.SetVector(11, [](uint32_t lane) {
    return BitsOf((lane >> 1 & 1) * std::ldexp(1.0 / 256, static_cast<int>(lane / 4)));
  });
  bench.Run("image_get_lod v[0:1], v[10:11], s[0:7], s[8:11] dmask:3 dim:SQ_RSRC_IMG_2D");
  for (uint32_t lane = 0; lane < 32; ++lane) {
    const double lod = (lane >> 2) - 2.0;
    EXPECT_THAT(bench.Registers(0, 2, lane), ElementsAre(BitsOf(std::clamp(lod, 0.0, 2.0)), BitsOf(lod)))
        << lane;
  }
}

TEST_F(Sampled, AQuadAcrossTheEdgeOfACubeKeepsItsDetail) {
  BindCounting({.dimension = Dimension::Cube, .size = {64, 64, 1}, .layers = 6, .levels = 7});
  bench.BindSampler({});
  // One texel each side of the edge from +z to +x.
  bench.SetVector(10, [](uint32_t lane) { return BitsOf(lane % 2 == 0 ? 2 - 1.0 / 64 : 1 + 1.0 / 64); });
  bench.SetVector(11, [](uint32_t) { return BitsOf(1.5); });
  bench.SetVector(12, [](uint32_t lane) { return BitsOf(lane % 2 == 0 ? 4 : 0); });
  bench.Run("image_get_lod v0, v[10:12], s[0:7], s[8:11] dmask:2 dim:SQ_RSRC_IMG_CUBE");
  EXPECT_NEAR(bench.Float(0, 0), 1, 0.03);
}

TEST_F(Sampled, AnisotropyTakesSeveralProbesOfASharperLevel) {
  std::vector<float> texels(64 + 16 + 4 + 1, 100);
  for (size_t i = 0; i < 64; ++i) texels[i] = static_cast<float>(i % 8 * (i % 8));
  bench.BindImage({.format = "r32f", .size = {8, 8, 1}, .levels = 4}, ArrayOf(texels));
  const std::vector<double> address = {3.0 / 8, 0, 0, 1.0 / 8, 3.5 / 8, 0.5};
  bench.BindSampler({});
  EXPECT_EQ(At("image_sample_d", address, "dim:SQ_RSRC_IMG_2D"), 100);
  // Three probes, at 2.25, 3 and 3.75 on the parabola.
  bench.BindSampler({.anisotropy = 8});
  EXPECT_FLOAT_EQ(At("image_sample_d", address, "dim:SQ_RSRC_IMG_2D"), (5.25F + 9 + 14.25F) / 3);
  EXPECT_EQ(bench.trace.accesses.back().filter_passes, 3);
}

TEST_F(Sampled, Gather4hTakesARow) {
  BindCounting({.size = {8, 8, 1}});
  bench.BindSampler({});
  At("image_gather4h", {0.5, 1.5 / 8}, "dim:SQ_RSRC_IMG_2D");
  EXPECT_THAT(bench.Registers(0, 4), ElementsAre(BitsOf(10), BitsOf(11), BitsOf(12), BitsOf(13)));
}

TEST_F(Sampled, TapsThatOverlapAreFetchedOnce) {
  BindCounting({.size = {64, 64, 1}});
  bench.BindSampler({.unnormalized = true});
  // The taps cover 8 by 4 texels: half of one block.
  bench.SetVector(10, [](uint32_t lane) { return BitsOf(1 + lane % 7); });
  bench.SetVector(11, [](uint32_t lane) { return BitsOf(1 + lane % 3); });
  bench.Run("image_sample_lz v0, v[10:11], s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_2D");
  ASSERT_EQ(bench.trace.accesses.size(), 1);
  const auto ranges = bench.shapes->RangesOf(bench.shapes->shapes[bench.trace.accesses[0].shape]);
  ASSERT_EQ(ranges.size(), 1);
  EXPECT_EQ(ranges[0].end - ranges[0].first, 128);
  EXPECT_EQ(bench.trace.accesses[0].base, bench.memory.Named("image").base);
}

}  // namespace
}  // namespace halfwave::rdna2
