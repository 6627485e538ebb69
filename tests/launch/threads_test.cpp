// Work-groups on several threads give what their canonical order gives.

#include "isa/error.h"
#include "sim/launch/parallel_groups.h"
#include "sim/report/json_view.h"
#include "tests/launch/launching.h"

namespace halfwave::testing {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

// Two shares of one group each, which touch ten bytes each of a buffer that has been written before.
bool NeedsOne(Touch first, Touch second, uint64_t second_offset) {
  Memory memory(Address{1 << 16}, 0);
  Region& buffer = memory.Add("x", Region::Role::Buffer, Array(DataType::U8, 256));
  buffer.written = true;
  try {
    RunOnThreads(memory, {0, 2, 1, 2}, [&](const std::shared_ptr<Memory>& view) {
      return [=](uint64_t group, uint64_t /*end*/) -> Delivery {
        const Region& region = view->Named("x");
        const Touch touch = group == 0 ? first : second;
        if (region.Logs(touch)) region.log->Add(touch, group == 0 ? 60 : second_offset, 10);
        return [] {};
      };
    });
  } catch (const NeedsOneThread&) {
    return true;
  }
  return false;
}

TEST(ParallelGroups, ConflictsAreExactToTheByte) {
  for (const Touch first : {Touch::Read, Touch::Write}) {
    for (const Touch second : {Touch::Read, Touch::Write}) {
      for (uint64_t offset = 0; offset < 140; ++offset) {
        const bool overlap = offset + 10 > 60 && offset < 70;
        EXPECT_EQ(NeedsOne(first, second, offset),
                  overlap && (first == Touch::Write || second == Touch::Write))
            << offset;
      }
    }
  }
}

class Threads : public Launching {
 protected:
  static constexpr uint32_t kGroups = 600;
  static constexpr uint32_t kSize = 256;

  // s[0:1] points to x, s2 is the number of the group, and v1 the byte offset of each work-item's dword. The
  // loop makes threads worthwhile.
  Job Prepare(const std::string& body, unsigned threads) const {
    const std::string listing =
        "s_mov_b32 s9, 0\nspin:\ns_add_i32 s9, s9, 1\ns_cmp_lt_u32 s9, 40\ns_cbranch_scc1 spin\n"
        "v_lshl_add_u32 v1, s2, 8, v0\nv_lshlrev_b32 v1, 2, v1\nv_mov_b32 v2, s2\nv_mov_b32 v3, 0\n" +
        body + "\ns_endpgm\n";
    Job job = JobFor(folder.Write("kernel.s", listing),
                     fmt::format(R"("wave": 32, "workgroup": [{}], "grid": [{}],
                         "buffers": {{"x": {{"type": "u32", "count": {}, "fill": 0}},
                                      "y": {{"type": "u32", "count": {}, "fill": 0}}}},
                         "bindings": {{"s0": {{"buffer": "x"}}, "s4": {{"buffer": "y"}},
                                       "s2": {{"system": "group_id.x"}}, "v0": {{"system": "local_id.x"}}}})",
                                 kSize, kSize * kGroups, kSize * (kGroups + 1), kSize * kGroups));
    job.launch.threads = threads;
    return job;
  }

  // `want` gives the value of each dword of a group's part of x.
  void Expect(const std::string& body, uint32_t (*want)(uint32_t group), uint32_t groups = kGroups) const {
    const std::string with_y = body + "\nglobal_store_dword v1, v2, s[4:5]";
    const Outcome outcome = halfwave::Run(Prepare(with_y, 3));
    const std::vector<double> values = Values(outcome, "x");
    for (uint32_t group = 0; group < groups; ++group)
      ASSERT_THAT(std::span(values).subspan(size_t{group} * kSize, kSize), Each(want(group))) << group;
    EXPECT_EQ(JsonText(outcome.report, {true}), JsonText(halfwave::Run(Prepare(with_y, 1)).report, {true}));
  }
};

using RacingThreads = Threads;

TEST_F(Threads, IndependentGroupsChangeTheirOwnData) {
  Expect(
      "global_load_dword v4, v1, s[0:1]\ns_waitcnt vmcnt(0)\nv_add3_u32 v4, v4, s2, 5\n"
      "global_store_dword v1, v4, s[0:1]",
      [](uint32_t group) { return group + 5; });
}

TEST_F(RacingThreads, AGroupSeesWhatTheOneBeforeWrote) {
  const std::string store = "\nv_add_nc_u32 v4, 1, v4\nglobal_store_dword v1, v4, s[0:1] offset:1024";
  const auto count = [](uint32_t group) { return group; };
  Expect("global_load_dword v4, v1, s[0:1]\ns_waitcnt vmcnt(0)" + store, count);
  Expect("s_lshl_b32 s8, s2, 10\ns_load_dword s8, s[0:1], s8\ns_waitcnt lgkmcnt(0)\nv_mov_b32 v4, s8" + store,
         count);
}

TEST_F(RacingThreads, AGroupDoesNotSeeWhatTheNextWrites) {
  Expect(
      "global_load_dword v4, v1, s[0:1] offset:1024\ns_waitcnt vmcnt(0)\nv_add_nc_u32 v4, 1, v4\n"
      "global_store_dword v1, v4, s[0:1]",
      [](uint32_t /*group*/) { return 1U; });
}

TEST_F(RacingThreads, ABufferMayBeFirstWrittenLate) {
  Expect(
      "s_cmp_lt_u32 s2, 300\ns_cbranch_scc1 done\nglobal_load_dword v4, v1, s[0:1]\ns_waitcnt vmcnt(0)\n"
      "v_add_nc_u32 v4, 1, v4\nglobal_store_dword v1, v4, s[0:1] offset:1024\ndone:",
      [](uint32_t group) { return std::max(group, 300U) - 300; });
}

TEST_F(RacingThreads, TheLastWriterWins) {
  for (const std::string op : {"global_store_dword", "global_atomic_swap"}) {
    Expect(
        "v_lshlrev_b32 v4, 2, v0\n" + op + " v4, v2, s[0:1]", [](uint32_t /*group*/) { return kGroups - 1; },
        1);
  }
}

TEST_F(Threads, AtomicsAllCount) {
  Expect(
      "v_lshlrev_b32 v4, 2, v0\nglobal_atomic_add v4, v2, s[0:1]",
      [](uint32_t /*group*/) { return kGroups * (kGroups - 1) / 2; }, 1);
}

TEST_F(RacingThreads, ALoadSeesEarlierAtomics) {
  const Outcome outcome = halfwave::Run(
      Prepare("v_lshlrev_b32 v4, 2, v0\nv_mov_b32 v5, 1\nglobal_atomic_add v4, v5, s[0:1]\n"
              "global_load_dword v4, v4, s[0:1]\ns_waitcnt vmcnt(0)\nglobal_store_dword v1, v4, s[4:5]",
              3));
  const std::vector<double> seen = Values(outcome, "y");
  for (uint32_t group = 0; group < kGroups; ++group) ASSERT_EQ(seen[size_t{group} * kSize], group + 1);
}

TEST_F(Threads, TheFirstFaultAndFindingsAreThoseOfTheEarliestGroup) {
  const std::string late =
      "global_store_dword v1, v2, s[4:5]\nglobal_store_dword v1, v2, s[0:1]\n"
      "s_cmp_lt_u32 s2, 333\ns_cbranch_scc1 done\n";
  const Report report =
      halfwave::Run(Prepare(late + "v_rcp_f32 v4, v3\nv_mov_b32 v5, 0x20000\nds_write_b32 v5, v2\ndone:", 3))
          .report;
  EXPECT_THAT(report.run.value().first_non_finite.value().message, HasSubstr("work-group (333, 0, 0)"));
  EXPECT_THAT(report.findings.at(0).message, HasSubstr("work-group (333, 0, 0)"));
  EXPECT_THAT(
      [&] {
        halfwave::Run(
            Prepare(late + "v_mov_b32 v4, 0x10000000\nglobal_store_dword v4, v2, s[0:1]\ndone:", 3));
      },
      ::testing::ThrowsMessage<KernelFault>(HasSubstr("work-group (333, 0, 0)")));
}

TEST_F(Threads, CodeThatOnlyALateGroupRunsIsChecked) {
  const std::string body = R"(s_cmp_lg_u32 s2, 333
      s_cbranch_scc1 done
      global_load_dword v4, v1, s[0:1]
      global_store_dword v1, v4, s[4:5]
    done:)";
  for (const unsigned threads : {1U, 3U}) {
    const std::vector<Finding> findings = halfwave::Run(Prepare(body, threads)).report.findings;
    ASSERT_EQ(findings.size(), 1);
    EXPECT_THAT(findings[0].message, HasSubstr("global_store_dword reads v4 before the global_load_dword"));
  }
}

TEST_F(Threads, ShadersGiveTheSameReportAndOutputs) {
  for (const auto& [file, grid] : {std::pair{"radv/branches.w64.s", "[500, 300]"},
                                   {"radv/particles.w32.s", "[200000]"},
                                   {"radv/culled.w64.s", "[200000]"},
                                   {"images/textured.w64.s", "[500, 300]"}}) {
    for (const bool timing : {false, true}) {
      Job job = JobFor(ProjectFile(std::string("tests/data/") + file), fmt::format(R"("grid": {})", grid));
      job.launch.timing = timing;
      job.launch.threads = 1;
      const Outcome one = halfwave::Run(job);
      job.launch.threads = 4;
      const Outcome four = halfwave::Run(job);
      EXPECT_EQ(JsonText(four.report, {true}), JsonText(one.report, {true})) << file;
      for (const auto& [name, output] : one.outputs)
        EXPECT_TRUE(std::ranges::equal(four.outputs.at(name).contents.bytes(), output.contents.bytes()))
            << name;
    }
  }
}

}  // namespace
}  // namespace halfwave::testing
