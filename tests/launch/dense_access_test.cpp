// Accesses by all lanes of several waves, in the patterns that the executor has short ways for and in some
// that only look like them.

#include <numeric>
#include <ranges>

#include "isa/error.h"
#include "tests/launch/launching.h"

namespace halfwave::testing {
namespace {

constexpr uint32_t kItems = 256;
constexpr uint32_t kDataBytes = 8192;

std::shared_ptr<Array> Words(uint32_t count, const std::function<uint32_t(uint32_t)>& word) {
  auto array = std::make_shared<Array>(DataType::U32, count);
  for (uint32_t i = 0; i < count; ++i) array->SetBits(i, word(i));
  return array;
}

// The byte offset of a work-item's access.
using Pattern = std::function<uint32_t(uint32_t item)>;

std::vector<Pattern> Patterns(uint32_t bytes) {
  return {[=](uint32_t i) { return kDataBytes - (kItems - i) * bytes; },
          [=](uint32_t i) { return i / 16 * 512 + i % 16 * bytes; },
          [=](uint32_t i) { return (31 - i / 8) * 256 + i % 8 * bytes; },
          [=](uint32_t i) { return (i == 203 ? 300 : i) * bytes; },
          [=](uint32_t i) { return i * 37 % kItems * bytes; },
          [](uint32_t i) { return i / 32 * 20; },
          [](uint32_t i) { return i / 8 * 20; },
          [](uint32_t i) { return i == 255 ? 64 : 0; }};
}

class DenseAccess : public Launching {
 protected:
  // v1 holds the pattern's offset, and v[10:11] its address in "data", which s[4:5] points to and s[12:15]
  // describes. `access` runs twice, since its first run finds the buffer. v[4:7] start as four times the
  // item's number plus 0 to 3, and end in "out".
  Outcome Access(const std::string& access, const Pattern& pattern, uint32_t wave,
                 uint32_t records = kDataBytes) const {
    const std::string vcc = wave == 32 ? "vcc_lo" : "vcc";
    const std::string listing = fmt::format(R"(
        s_mov_b64 s[12:13], s[4:5]
        s_mov_b32 s14, {2}
        s_mov_b32 s15, 0x31016fac
        v_lshlrev_b32 v2, 2, v0
        v_lshlrev_b32 v3, 4, v0
        global_load_dword v1, v2, s[0:1]
        global_load_dwordx4 v[4:7], v3, s[4:5]
        v_add_nc_u32 v9, 4096, v3
        global_load_dwordx4 v[12:15], v9, s[4:5]
        s_waitcnt vmcnt(0)
        ds_write_b128 v3, v[4:7]
        ds_write_b128 v9, v[12:15]
        s_waitcnt lgkmcnt(0)
        s_barrier
        v_mov_b32 v11, s5
        v_add_co_u32 v10, {1}, s4, v1
        v_add_co_ci_u32 v11, {1}, 0, v11, {1}
        s_mov_b32 s20, 0
      again:
        v_mov_b32 v4, v2
        v_add_nc_u32 v5, 1, v2
        v_add_nc_u32 v6, 2, v2
        v_add_nc_u32 v7, 3, v2
        s_cmp_eq_u32 s20, 0
        s_cbranch_scc1 first
        v_add_nc_u32 v4, 0x10000, v4
      first:
        {0}
        s_waitcnt vmcnt(0) lgkmcnt(0)
        s_add_i32 s20, s20, 1
        s_cmp_lt_u32 s20, 2
        s_cbranch_scc1 again
        global_store_dwordx4 v3, v[4:7], s[8:9]
        s_endpgm
)",
                                            access, vcc, records);
    Job job = JobFor(folder.Write("kernel.s", listing),
                     fmt::format(R"("wave": {}, "workgroup": [256], "grid": [256],
        "lds": 8192, "buffers": {{"offsets": {{"type": "u32", "count": 1}}, "data": {{"type": "u32", "count": 1}},
                     "out": {{"type": "u32", "count": 1024}}}},
        "bindings": {{"s0": {{"buffer": "offsets"}}, "s4": {{"buffer": "data"}}, "s8": {{"buffer": "out"}},
                      "v0": {{"system": "local_id.x"}}}})",
                                 wave));
    for (BufferSpec& buffer : job.launch.buffers) {
      if (buffer.name == "offsets") buffer.contents = Words(kItems, pattern);
      if (buffer.name == "data") buffer.contents = Words(kDataBytes / 4, [](uint32_t i) { return 5000 + i; });
    }
    return halfwave::Run(job);
  }

  static std::string Registers(uint32_t dwords) {
    return dwords == 1 ? "v4" : fmt::format("v[4:{}]", 3 + dwords);
  }
  static std::string Width(uint32_t dwords) {
    return dwords == 1 ? "dword" : fmt::format("dwordx{}", dwords);
  }
};

TEST_F(DenseAccess, LoadsFollowEachLanesAddress) {
  for (uint32_t dwords = 1; dwords <= 4; ++dwords) {
    const std::string to = Width(dwords) + ' ' + Registers(dwords);
    for (const std::string& load :
         {"global_load_" + to + ", v[10:11], off", "global_load_" + to + ", v1, s[4:5]",
          "buffer_load_" + to + ", v1, s[12:15], 0 offen",
          fmt::format("ds_read_b{} {}, v1", 32 * dwords, Registers(dwords))}) {
      for (uint32_t wave = 32; const Pattern& pattern : Patterns(4 * dwords)) {
        const std::vector<double> out = Values(Access(load, pattern, wave = 96 - wave), "out");
        for (uint32_t i = 0; i < kItems * dwords; ++i)
          ASSERT_EQ(out[i / dwords * 4 + i % dwords], 5000 + pattern(i / dwords) / 4 + i % dwords) << load;
      }
    }
  }
}

TEST_F(DenseAccess, StoresFollowEachLanesAddress) {
  for (uint32_t dwords = 1; dwords <= 4; ++dwords) {
    for (const std::string& store :
         {fmt::format("global_store_{} v[10:11], {}, off", Width(dwords), Registers(dwords)),
          fmt::format("buffer_store_{} {}, v1, s[12:15], 0 offen", Width(dwords), Registers(dwords))}) {
      // In the other patterns lanes share an address.
      for (const Pattern& pattern : Patterns(4 * dwords) | std::views::take(5)) {
        std::vector<double> want(kDataBytes / 4);
        std::iota(want.begin(), want.end(), 5000);
        for (uint32_t item = 0; item < kItems; ++item) {
          for (uint32_t dword = 0; dword < dwords; ++dword)
            want[pattern(item) / 4 + dword] = 4 * item + dword + (dword == 0 ? 0x10000 : 0);
        }
        ASSERT_EQ(Values(Access(store, pattern, 32), "data"), want) << store;
      }
    }
  }
}

TEST_F(DenseAccess, TheLastLaneAloneMayBeOutOfRange) {
  const Pattern to_the_end = Patterns(4).front();
  for (const Outcome& outcome :
       {Access("buffer_load_dword v4, v1, s[12:15], 0 offen", to_the_end, 32, kDataBytes - 4),
        Access("ds_read_b32 v4, v1", [&](uint32_t i) { return to_the_end(i) + 4; }, 32)}) {
    const std::vector<double> out = Values(outcome, "out");
    EXPECT_GT(out[4 * (kItems - 2)], 5000);
    EXPECT_EQ(out[4 * (kItems - 1)], 0);
  }
  EXPECT_THROW(Access("global_load_dword v4, v1, s[4:5]\nv_add_nc_u32 v1, 4, v1", to_the_end, 32),
               KernelFault);
}

}  // namespace
}  // namespace halfwave::testing
