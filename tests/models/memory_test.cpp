#include <gmock/gmock.h>

#include <list>
#include <random>

#include "models/memory/memory_system.h"
#include "sim/loader/loader.h"

namespace halfwave {
namespace {

TEST(Cache, OneSetBehavesAsAListInOrderOfUse) {
  constexpr uint32_t kWays = 8;
  Cache cache(kWays, kWays);
  std::list<uint64_t> recent;
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    const uint64_t line = random() % 13;
    EXPECT_EQ(cache.Touch(Line{line}).hit, recent.remove(line) == 1);
    recent.push_front(line);
    if (recent.size() > kWays) recent.pop_back();
  }
}

TEST(Cache, HoldsARunOfItsOwnSizeAndWritesBackWhatItEvicts) {
  constexpr uint64_t kLines = 96;
  Cache cache(kLines, 4);
  for (uint64_t line = 0; line < kLines; ++line) cache.Touch(Line{line}).entry.dirty = 1;
  for (uint64_t line = 0; line < kLines; ++line) EXPECT_TRUE(cache.Touch(Line{line}).hit);
  std::vector<Line> written;
  std::vector<Line> expected;
  for (uint64_t line = 0; line < kLines; ++line) {
    written.push_back(cache.Touch(Line{kLines + line}).written_back.value_or(Line{~0ULL}));
    expected.push_back(Line{line});
  }
  EXPECT_THAT(written, ::testing::UnorderedElementsAreArray(expected));
}

MemorySystem TwoClients() {
  const Job job = MakeJob({}, std::make_shared<Source>("test.s", "s_endpgm\n"));
  return {job.chip, {.levels = {{"l0", "L0", 1}, {"l2", "L2"}}, .clients = 2}};
}

// The latencies are those of models/gpus/rdna2.json.
TEST(MemorySystem, ALoadTakesTheLatencyOfTheLevelThatHasItsLine) {
  MemorySystem memory = TwoClients();
  const auto latency = [&](uint32_t client, Cycles at) {
    memory.AdvanceTo(at);
    return (memory.Read(client, Line{7}, at) - at).count;
  };
  EXPECT_EQ(latency(0, {0}), 620);
  EXPECT_EQ(latency(1, {100}), 620 - 100) << "a line on its way is not fetched twice";
  EXPECT_EQ(latency(0, {1000}), 73);
  memory.StartLaunch();
  EXPECT_EQ(latency(0, {2000}), 221);
}

// 512 GB/s at 98.6% and 2,250 MHz is 224.4 bytes a cycle.
TEST(MemorySystem, ABurstOfMissesQueuesAtDram) {
  MemorySystem memory = TwoClients();
  constexpr uint64_t kLines = 10000;
  Cycles last;
  for (uint64_t line = 0; line < kLines; ++line) last = memory.Read(line % 2, Line{line}, {});
  EXPECT_NEAR(last.AsDouble(), 620 + kLines * 128 / 224.4, 5);
  EXPECT_EQ(memory.Traffic().back().reads, kLines);
}

TEST(MemorySystem, AStrideThatKeepsToOneChannelGetsOnlyItsShare) {
  const Job job = MakeJob({}, std::make_shared<Source>("test.s", "s_endpgm\n"));
  const auto cycles = [&](uint64_t stride) {
    MemorySystem memory(job.chip, {.levels = {{"l2", "L2"}}, .dram_channels = 8});
    Cycles last;
    for (uint64_t i = 0; i < 10000; ++i) last = std::max(last, memory.Read(0, Line{i * stride}, {}));
    return last.AsDouble() - 620;
  };
  EXPECT_NEAR(cycles(2048 / 128) / cycles(1), 8, 0.05);
}

}  // namespace
}  // namespace halfwave
