#include <gmock/gmock.h>

#include <random>
#include <set>

#include "sim/blit/search.h"
#include "sim/launch/npy.h"
#include "sim/rdna2/images/layout.h"
#include "tests/support/workspace.h"

namespace halfwave::blit {
namespace {

using halfwave::testing::Finished;
using halfwave::testing::Workspace;
using rdna2::Tiling;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

// Small caches are quick to set up, and change no result.
Launch QuickOptions() { return {.settings = {{"memory.infinity_cache.kib", 0}, {"memory.l2.kib", 256}}}; }

class RandomJobs {
 public:
  Task NextTask() {
    const auto names = rdna2::ImageFormatNames();
    Request request{.operation = static_cast<Operation>(Below(3))};
    do {
      request.format = names[format_++ % names.size()];
    } while (request.format.starts_with("rgb32"));
    const bool resolves = request.operation == Operation::Resolve;
    request.samples = resolves || Below(4) == 0 ? 2U << Below(3) : 1;
    const bool deep = request.samples == 1 && Below(2) == 0;
    request.size = {1 + Below(Below(4) == 0 ? 3 : 70), 1 + Below(Below(4) == 0 ? 3 : 30),
                    deep ? 1 + Below(9) : 1};
    for (Side* side : {&request.target, &request.source}) {
      Coordinates size = request.size;
      for (size_t axis = 0; axis < (deep ? 3 : 2); ++axis) {
        side->offset[axis] = Below(3) == 0 ? 0 : Below(20);
        size[axis] += side->offset[axis] + Below(4);
      }
      side->image_size = size;
      const bool multisampled = request.samples > 1 && !(resolves && side == &request.target);
      side->tiling = multisampled ? Tiling::Thin : static_cast<Tiling>(Below(request.samples > 1 ? 2 : 3));
    }
    request.flip = request.operation != Operation::Clear && Below(2) == 0;
    if (Below(2) == 0 && !rdna2::FindImageFormat(request.format)->IsInteger())
      request.colour = {Below(1000) / 400.0 - 1, Below(1000) / 1e3, Below(1000) / 1e3, Below(1000) / 1e3};
    return Task(request);
  }

  Shape NextShape(const Task& task, Stage stage) {
    Shape shape{.stage = stage, .wave = 32U << Below(2), .clauses = Below(3) != 0, .a16 = Below(2) == 0};
    const bool narrow = task.AllowsD16() && !(stage == Stage::Pixel && task.format.IsInteger());
    shape.data = static_cast<Data>(Below(!narrow ? 1 : task.AllowsFp16() ? 3 : 2));
    if (stage == Stage::Pixel) return shape;
    shape.lane = OneOf(LaneBlocks(task));
    shape.group = OneOf(WorkGroups(task, shape.lane));
    shape.off_blocks = Below(5) == 0;
    return shape;
  }

 private:
  uint32_t Below(size_t limit) { return static_cast<uint32_t>(random_() % limit); }
  Coordinates OneOf(const std::vector<Coordinates>& all) { return all[Below(all.size())]; }

  std::mt19937 random_{static_cast<uint32_t>(GTEST_FLAG_GET(random_seed))};
  size_t format_ = 0;
};

TEST(Blit, RandomJobsGiveTheReferenceImage) {
  RandomJobs jobs;
  const Launch options = QuickOptions();
  for (int round = 0; round < 180; ++round) {
    const Task task = jobs.NextTask();
    const Bench bench(task, options);
    for (const Stage stage : {Stage::Compute, Stage::Compute, Stage::Pixel}) {
      Variant variant = bench.Prepare(jobs.NextShape(task, stage));
      SCOPED_TRACE(variant.listing + variant.launch);
      bench.Try(variant);
      ASSERT_EQ(variant.mismatch.value_or(""), "");
      ASSERT_TRUE(variant.findings.empty()) << variant.findings[0].message;
    }
  }
}

TEST(Blit, LlvmAssemblesTheShaders) {
  RandomJobs jobs;
  std::map<uint32_t, std::string> listings;
  for (int round = 0; round < 400; ++round) {
    const Task task = jobs.NextTask();
    const Shape shape = jobs.NextShape(task, round % 4 == 0 ? Stage::Pixel : Stage::Compute);
    listings[shape.wave] += Generate(task, shape).listing;
  }
  const Workspace folder;
  for (const auto& [wave, listing] : listings) {
    folder.Write("all.s", listing);
    const Finished llvm = folder.Shell(fmt::format(
        "llvm-mc-19 -triple=amdgcn -mcpu=gfx1030 -mattr=+wavefrontsize{} -filetype=obj all.s -o all.o",
        wave));
    EXPECT_EQ(llvm.status, 0);
    EXPECT_EQ(llvm.err.substr(0, 1000), "");
  }
}

// Takes the address of every texel of the image, and asks which work-group stores it.
BlockWrites CountByAddress(const Task& task, const Shape& shape) {
  const rdna2::ImageLayout layout = LayOut(task.target);
  const Dispatch dispatch(task, shape);
  constexpr Coordinates kNobody = {~0U};
  std::map<uint64_t, std::set<Coordinates>> writers;
  for (uint64_t index = 0; index < Extent{task.target.size}.Volume(); ++index) {
    const Coordinates pixel = Geometry::Unflatten(index, task.target.size);
    Coordinates group{};
    bool inside = true;
    for (size_t axis = 0; axis < 3; ++axis) {
      inside &= pixel[axis] >= task.offset[axis] && pixel[axis] < task.End(axis);
      group[axis] =
          (pixel[axis] - static_cast<uint32_t>(dispatch.origin[axis])) / shape.lane[axis] / shape.group[axis];
    }
    for (uint32_t sample = 0; sample < task.target.samples; ++sample)
      writers[layout.Offset({pixel[0], pixel[1], pixel[2], sample}) / 256].insert(inside ? group : kNobody);
  }
  BlockWrites counts;
  for (const auto& [block, groups] : writers) {
    const size_t storing = groups.size() - groups.count(kNobody);
    counts.partial += groups.size() > 1 ? storing : 0;
    counts.shared += storing > 1 ? 1 : 0;
  }
  return counts;
}

TEST(Blit, OneWorkGroupStoresEachBlockUnlessAskedOtherwise) {
  RandomJobs jobs;
  uint64_t shared_on_request = 0;
  for (int round = 0; round < 120; ++round) {
    const Task task = jobs.NextTask();
    const Shape shape = jobs.NextShape(task, Stage::Compute);
    SCOPED_TRACE(task.Describe() + ' ' + shape.Name());
    const BlockWrites counted = CountByAddress(task, shape);
    EXPECT_EQ(CountBlockWrites(task, shape).partial, counted.partial);
    EXPECT_EQ(CountBlockWrites(task, shape).shared, counted.shared);
    EXPECT_TRUE(shape.off_blocks || counted.shared == 0);
    shared_on_request += counted.shared;
  }
  EXPECT_GT(shared_on_request, 0U);
}

TEST(Blit, FitsTheWorkGroupToTheTilingAndToNarrowAreas) {
  const auto fitted = [](Coordinates size, Tiling tiling) {
    const Side side = {.tiling = tiling};
    return SizeText(WorkGroups(Task({.size = size, .target = side, .source = side}), {1, 1, 1})[0]);
  };
  EXPECT_EQ(fitted({256, 256, 1}, Tiling::Thin), "8x8");
  EXPECT_EQ(fitted({256, 256, 1}, Tiling::Linear), "64x1");
  EXPECT_EQ(fitted({64, 64, 64}, Tiling::Thick), "4x4x4");
  EXPECT_EQ(fitted({2, 256, 1}, Tiling::Thin), "2x32");
  EXPECT_EQ(fitted({256, 1, 1}, Tiling::Thin), "64x1");
}

TEST(Blit, MovesOnlyTheComponentsOfTheFormatInClauses) {
  const Task task({.format = "rg8", .size = {64, 64, 1}});
  const std::string listing = Generate(task, {.lane = {2, 2, 1}, .data = Data::D16, .a16 = true}).listing;
  EXPECT_THAT(
      listing,
      ContainsRegex("s_clause 0x3\n(  image_load v[0-9]+, v[0-9]+, [^\n]*dmask:0x3 [^\n]*a16 d16\n){4}"));
  EXPECT_THAT(listing, ContainsRegex("s_clause 0x3\n(  image_store [^\n]*dmask:0x3 [^\n]*\n){4}"));
  EXPECT_THAT(Generate(task, {.lane = {2, 2, 1}, .clauses = false}).listing, Not(HasSubstr("s_clause")));
}

TEST(BlitReference, ClearsFlipsAndAverages) {
  const Reference clear(Task({.operation = Operation::Clear,
                              .format = "rgb565",
                              .size = {1, 1, 1},
                              .target = {.offset = {1, 0, 0}},
                              .colour = {{1, 0.25, -3}}}),
                        1);
  EXPECT_EQ(clear.expected.Bits(0), clear.target->Bits(0));
  EXPECT_EQ(clear.expected.Bits(1), 31U | 16U << 5);

  const Reference flip(
      Task({.format = "r32ui", .size = {1, 3, 1}, .source = {.offset = {0, 2, 0}}, .flip = true}), 1);
  for (uint64_t row = 0; row < 3; ++row) EXPECT_EQ(flip.expected.Bits(row), flip.source->Bits(4 - row));

  const Reference mean(
      Task({.operation = Operation::Resolve, .format = "r16", .size = {8, 1, 1}, .samples = 2}), 1);
  for (uint64_t x = 0; x < 8; ++x)
    EXPECT_NEAR(mean.expected.Value(x), (mean.source->Value(2 * x) + mean.source->Value(2 * x + 1)) / 2, 0.5);
}

TEST(BlitReference, AllowsAMeanOneStepAndTheSurroundingsNone) {
  const Reference reference(Task({.operation = Operation::Resolve,
                                  .format = "r16",
                                  .size = {2, 1, 1},
                                  .samples = 4,
                                  .target = {{1, 0, 0}}}),
                            1);
  const auto with_error = [&](uint64_t x, uint64_t steps) {
    Array image = reference.expected.Clone();
    image.SetBits(x, image.Bits(x) + steps);
    return reference.Mismatch(image).value_or("none");
  };
  EXPECT_EQ(with_error(1, 1), "none");
  EXPECT_THAT(with_error(2, 2), HasSubstr("pixel (2, 0, 0)"));
  EXPECT_THAT(with_error(0, 1), HasSubstr("pixel (0, 0, 0)"));
}

TEST(Blit, AShaderThatStoresPastTheRectangleFails) {
  const Task task({.operation = Operation::Clear, .size = {8, 8, 1}, .target = {.offset = {3, 0, 0}}});
  const Launch options = QuickOptions();
  const Bench bench(task, options);
  Variant variant = bench.Prepare({});
  variant.listing.replace(variant.listing.find("vcc, 3,"), 7, "vcc, 2,");
  bench.Try(variant);
  EXPECT_THAT(variant.mismatch.value_or(""), HasSubstr("pixel (2, 0, 0)"));
}

// With memory out of the way, at 1 GHz: eight arrays take 128 pixels and 512 bytes a nanosecond.
TEST(BlitColourBlock, BoundsFollowTheRatesOfTheChip) {
  const Chip chip = Chip::Load("rx6900xt", {{"clock_mhz", 1000},
                                            {"dispatch.launch_microseconds", 0},
                                            {"memory.dram.gb_per_s", 1e4},
                                            {"memory.infinity_cache.kib", 0}});
  const auto nanoseconds = [&](Request request, auto bound) {
    request.size = {256, 256, 1};
    const Task task(request);
    return (ColourBlock(task, chip, {}).*bound)().seconds * 1e9;
  };
  constexpr Operation kClear = Operation::Clear;
  EXPECT_DOUBLE_EQ(nanoseconds({kClear, "r8"}, &ColourBlock::draw), 512);
  EXPECT_DOUBLE_EQ(nanoseconds({kClear, "rgba32f"}, &ColourBlock::draw), 2048);
  // A tile's rows fill half of each piece.
  EXPECT_DOUBLE_EQ(nanoseconds({.target = {.tiling = Tiling::Linear}}, &ColourBlock::draw), 1024);
  EXPECT_DOUBLE_EQ(nanoseconds({.operation = Operation::Resolve, .samples = 4}, &ColourBlock::Resolve), 2560);
  // There are 1024 blocks.
  EXPECT_DOUBLE_EQ(nanoseconds({.operation = kClear, .colour = {{0, 0, 0, 1}}}, &ColourBlock::FastClear), 2);
  EXPECT_DOUBLE_EQ(nanoseconds({kClear}, &ColourBlock::FastClear), 2 + 128);
  EXPECT_EQ(ColourBlock(Task({}), Chip::Load("steamdeck"), {}).pixels_per_cycle(), 16);
}

Ranking Ranked(const Request& request, const Choices& choices, const ChipSettings& settings = {}) {
  Launch options = QuickOptions();
  options.settings.insert(settings.begin(), settings.end());
  const Task task(request);
  return Search(Bench(task, options), choices);
}

TEST(BlitSearch, TriesEachDistinctShaderOnce) {
  // For one pixel a lane, clauses change nothing: two wave sizes, with and without D16 and A16, and two
  // draws.
  const Ranking ranking = Ranked({.size = {32, 32, 1}},
                                 {.lanes = {{1, 1, 1}, {1, 1, 1}}, .group = {{8, 8, 1}}, .exhaustive = true});
  EXPECT_EQ(ranking.variants.size(), 2U * 2 * 2 + 2);
  EXPECT_TRUE(ranking.AllVerified());
  EXPECT_TRUE(std::ranges::is_sorted(ranking.variants, {}, &Variant::seconds));
}

TEST(BlitSearch, APathDeclinesWhatItCannotDoOrWouldDoSlowly) {
  const Choices one = {.lanes = {{1, 1, 1}}, .group = {{8, 8, 1}}, .wave = 64, .d16 = false, .a16 = false};
  Request clear = {.operation = Operation::Clear, .size = {256, 256, 1}};
  EXPECT_EQ(Ranked(clear, one).Winner()->name, "fast clear");
  clear.target.offset = {8, 0, 0};
  const Ranking slow_draws = Ranked(clear, one, {{"colour_block.pixels_per_cycle", 0.25}});
  EXPECT_THAT(slow_draws.paths[0].declines, HasSubstr("whole images"));
  EXPECT_EQ(slow_draws.Winner()->name, "compute shader");
  const Ranking slow_dispatch = Ranked(clear, one, {{"dispatch.waves_per_cycle", 0.01}});
  EXPECT_THAT(slow_dispatch.paths[1].declines, HasSubstr("longer than the pixel shader"));
  EXPECT_EQ(slow_dispatch.Winner()->name, "pixel shader");
}

TEST(BlitSearch, AVariantThatSharesBlocksIsShownButNeverBest) {
  const Ranking ranking =
      Ranked({.size = {64, 64, 1}}, {.lanes = {{1, 1, 1}}, .group = {{8, 8, 1}}, .split_blocks = true});
  const auto split =
      std::ranges::find(ranking.variants, true, [](const Variant& one) { return one.shape.off_blocks; });
  ASSERT_NE(split, ranking.variants.end());
  EXPECT_FALSE(split->mismatch);
  EXPECT_EQ(split->blocks->shared, 64U);
  EXPECT_EQ(split->blocks->partial, 4U * 64);
  EXPECT_FALSE(ranking.Best()->shape.off_blocks);
}

TEST(BlitCommand, RunShowsTheImageOfTheSavedShaders) {
  const Workspace folder;
  const Finished blit = folder.Halfwave(
      "blit copy --format r32f --size 20,9 --offset 3,5 --image 30,20 --source-tiling linear --flip --lane "
      "2x2 "
      "--gpu steamdeck -o out --json");
  ASSERT_EQ(blit.status, 0) << blit.err;
  EXPECT_THAT(blit.out,
              ContainsRegex(R"("best": "[cp]s-.*"name": "cs-2x2[^"]*",\s*"verified": true,\s*"seconds")"));
  for (const char* stage : {"compute", "pixel"})
    ASSERT_EQ(folder.Halfwave(fmt::format("run out/{}.json --save saved", stage)).status, 0);
  const auto read = [&](const char* name) { return ReadNpy(folder.Path(name)); };
  const Array source = read("out/source.npy");
  const Array before = read("out/before.npy");
  const Array target = read("saved/target.npy");
  const Array exported = read("saved/mrt0.npy");
  for (uint64_t pixel = 0; pixel < uint64_t{30} * 20; ++pixel) {
    const uint64_t x = pixel % 30 - 3;
    const uint64_t y = pixel / 30 - 5;
    const bool inside = x < 20 && y < 9;
    ASSERT_EQ(target.Bits(pixel), inside ? source.Bits((8 - y) * 20 + x) : before.Bits(pixel));
    ASSERT_TRUE(!inside || exported.Bits(4 * (y * 20 + x)) == target.Bits(pixel));
  }
}

TEST(BlitCommand, NamesTheWinnerAndSaysWhatBacksIt) {
  const Finished blit = Workspace().Halfwave("blit resolve --size 16,16 --flip --lane 1x1 --gpu steamdeck");
  EXPECT_EQ(blit.status, 0);
  for (const char* part :
       {"shader wins", "declines: it cannot move or flip", "-fp16", "GB/s", "no hardware timing"})
    EXPECT_THAT(blit.out, HasSubstr(part));
}

TEST(BlitCommand, RefusesByName) {
  const Workspace folder;
  for (const auto& [arguments, message] : std::map<std::string, std::string>{
           {"copy --size 8,8 --format d32f", "depth and stencil"},
           {"clear --size 8,8 --format stencil8", "depth and stencil"},
           {"copy --size 8,8 --source-size 16,16", "scaled blits"},
           {"copy --size 8,8 --format rgba9", "did you mean 'rgba"},
           {"copy --size 8,8 --format rgb32f", "12 bytes"},
           {"copy", "--size"},
           {"copy --size 0,8", "--size"},
           {"copy --size 20000,8", "from 1 to 16384"},
           {"copy --size 16384,16384", "at most"},
           {"copy --size 8,8 --offset 4,0 --image 8,8", "outside the target"},
           {"copy --size 8,8 --offset -1,0", "--offset"},
           {"copy --size 64,64 --lane 3x1", "powers of two"},
           {"copy --size 64,64 --lane 1x1 --workgroup 64,1", "--split-blocks"},
           {"copy --size 8,8 --gpu hd5870", "RDNA2"},
           {"clear --size 8,8 --flip", "no --flip"},
           {"clear --size 8,8 --format r8ui --colour 0.5", "cannot be cleared"},
           {"resolve --size 8,8 --samples 1", "2, 4 or 8"},
           {"resolve --size 8,8 --samples 3", "1, 2, 4 or 8"},
           {"resolve --size 8,8 --source-tiling linear", "cannot be linear"}}) {
    const Finished blit = folder.Halfwave("blit " + arguments);
    EXPECT_EQ(blit.status, 2) << arguments;
    EXPECT_THAT(blit.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace halfwave::blit
