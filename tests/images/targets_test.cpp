// Random images, samplers and addresses give the same bits and the same traffic with every vector width.

#include "sim/lanes/targets.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/images/bench.h"

namespace halfwave::rdna2 {
namespace {

struct Operation {
  std::string_view name;
  uint32_t extra_addresses = 0;
  bool gradients = false;
};

constexpr auto kOperations = std::to_array<Operation>({{"image_sample"},
                                                       {"image_sample_lz"},
                                                       {"image_sample_l_o", 2},
                                                       {"image_sample_b_cl", 2},
                                                       {"image_sample_c", 1},
                                                       {"image_sample_d", 0, true},
                                                       {"image_gather4_o", 1},
                                                       {"image_gather4h"},
                                                       {"image_get_lod"},
                                                       {"image_load"},
                                                       {"image_load_mip", 1},
                                                       {"image_store"}});

class TargetTrial {
 public:
  explicit TargetTrial(uint32_t seed) : random_(seed) {}

  // All that the instruction leaves behind.
  std::vector<uint32_t> Run() {
    const Operation& operation = kOperations[Below(kOperations.size())];
    const bool integers = operation.name.starts_with("image_load") || operation.name == "image_store";
    const bool gathers = operation.name.starts_with("image_gather");
    const ImageSpec spec = SomeImage();
    Array texels = BlankTexels(spec);
    for (uint8_t& byte : texels.bytes()) byte = static_cast<uint8_t>(random_());
    const Region& image = bench_.BindImage(spec, texels);
    if (Below(4) == 0) bench_.scalars[3] ^= Below(1 << 12);
    BindSomeSampler();
    for (uint32_t index = 0; index < 24; ++index) FillRegister(index, integers && index >= 10);
    if (Below(2) == 0) bench_.exec = Word();

    const uint32_t dimension = static_cast<uint32_t>(spec.dimension);
    const uint32_t addresses = std::array{1U, 2U, 3U, 3U, 2U, 3U}[dimension] + operation.extra_addresses +
                               (operation.gradients ? std::array{2U, 4U, 6U, 4U, 2U, 4U}[dimension] : 0);
    const uint32_t dmask = gathers ? 1U << Below(4) : 1 + Below(15);
    const bool d16 = Below(4) == 0 && operation.name != "image_get_lod";
    const uint32_t values = gathers ? 4 : static_cast<uint32_t>(std::popcount(dmask));
    bench_.Run(fmt::format("{} v[0:{}], v[10:{}], s[0:7]{} dmask:{} {}{}", operation.name,
                           (d16 ? (values + 1) / 2 : values) - 1, 9 + addresses, integers ? "" : ", s[8:11]",
                           dmask, DimText(spec.dimension), d16 ? " d16" : ""));
    std::vector<uint32_t> results(image.host,
                                  image.host + (operation.name == "image_store" ? image.size : 0));
    for (uint32_t index = 0; index < 4; ++index)
      results.insert(results.end(), bench_.vectors[index].begin(), bench_.vectors[index].end());
    for (const AccessRecord& record : bench_.trace.accesses) {
      results.insert(results.end(), {static_cast<uint32_t>(Bits(record.base)), record.filter_passes});
      for (const ByteRange& range : bench_.shapes->RangesOf(bench_.shapes->shapes[record.shape]))
        results.insert(results.end(), {static_cast<uint32_t>(range.first), static_cast<uint32_t>(range.end)});
    }
    return results;
  }

 private:
  uint32_t Word() { return static_cast<uint32_t>(random_()); }
  uint32_t Below(size_t limit) { return static_cast<uint32_t>(random_() % limit); }

  ImageSpec SomeImage() {
    while (true) {
      ImageSpec spec = DefaultImage(static_cast<Dimension>(Below(6)));
      spec.format = ImageFormatNames()[Below(ImageFormatNames().size())];
      const uint32_t most = spec.dimension == Dimension::Plane && Below(8) == 0 ? 300 : 20;
      for (uint32_t& size : spec.size)
        size = size == 1 ? 1 : Below(2) == 0 ? 1U << Below(5) : 1 + Below(most);
      if (spec.dimension == Dimension::Cube) spec.size[1] = spec.size[0];
      spec.levels = 1 + Below(5);
      spec.tiling = static_cast<Tiling>(Below(3));
      if (!ProblemWith(spec)) return spec;
    }
  }

  void BindSomeSampler() {
    constexpr uint32_t kOneBitWeights = 1 << 19;
    constexpr uint32_t kRare = 0xe0008000;  // Unnormalised coordinates, minimum, maximum, and no sRGB.
    bench_.BindSampler({});
    bench_.scalars[8] = Word() & ~kOneBitWeights & (Below(4) == 0 ? ~0U : ~kRare);
    if (Below(4) == 0) bench_.scalars[9] = Word() & 0x3ff1ff;
    bench_.scalars[10] = Word() & 0x0ff001ff;
    bench_.scalars[11] = Below(3) << 30;
  }

  // Lanes lie near each other, but for a few wild ones.
  void FillRegister(uint32_t index, bool integers) {
    const double centre = Below(3000) / 1000.0 - 0.5;
    const double spread = 1.0 / (1 << Below(10));
    bench_.SetVector(index, [&](uint32_t) {
      if (Below(64) == 0) return Word();
      return integers ? static_cast<uint32_t>(Below(20) * spread * 4)
                      : BitsOf(centre + spread * Below(1000) / 500);
    });
  }

  std::mt19937 random_;
  Bench bench_;
};

TEST(ImageTargets, AllGiveTheSameBits) {
  const std::vector<std::string_view> targets = SimdTargets();
  for (uint32_t seed = 0; seed < 1500; ++seed) {
    UseSimdTarget(targets.back());
    const std::vector<uint32_t> portable = TargetTrial(seed).Run();
    for (const std::string_view target : std::span(targets).first(targets.size() - 1)) {
      UseSimdTarget(target);
      EXPECT_TRUE(TargetTrial(seed).Run() == portable) << target << ", seed " << seed;
    }
  }
  UseSimdTarget(targets.front());
}

}  // namespace
}  // namespace halfwave::rdna2
