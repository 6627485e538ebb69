// Short programs whose results are worked out by hand: known traps, control flow, and waves that meet.

#include <gtest/gtest.h>

#include "isa/error.h"
#include "tests/conformance/harness.h"

namespace halfwave::conformance {
namespace {

struct Example {
  const char* code;
  uint32_t v8;
  uint32_t v9;
  uint32_t v4;  // It starts as 0xaaaabbbb.
  Mode mode = {};
};

// The manual's own examples, and what other emulators have got wrong. These also check the references.
TEST(Programs, KnownTrapsGiveTheirValues) {
  constexpr Mode kFlush = {0x100};
  const Example examples[] = {
      {"v_add_f16 v4, v8, v9", 0x3c00, 0x3c00, 0xaaaa4000},
      {"v_pk_add_f16 v4, v8, 1.0", 0x3c003c00, 0, 0x3c004000},
      {"v_pk_add_f16 v4, v8, 1.0 op_sel_hi:[1,0]", 0x3c003c00, 0, 0x40004000},
      {"v_pk_add_u16 v4, v8, -1", 0x00050005, 0, 0x00040004},
      {"v_pk_add_u16 v4, v8, 1.0", 0x00050005, 0, 0x3f850005},
      {"v_fma_mix_f32 v4, v8, v9, v9", 0x40000000, 0x3f800000, 0x40400000},
      {"v_fma_mix_f32 v4, |v8|, v9, v9 op_sel:[1,0,0] op_sel_hi:[1,0,0]", 0xc0000000, 0x3f800000, 0x40400000},
      {"v_fma_mixlo_f16 v4, v8, 1.0, v9", 0x3f801000, 0x30000000, 0xaaaa3c01},
      {"v_mov_b32_sdwa v4, v8 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT", 0x1234569a, 0, 0xffff9a00},
      {"v_mov_b32_sdwa v4, v8 dst_sel:BYTE_2", 0x1234569a, 0, 0xaa9abbbb},
      {"v_mul_f32 v4, v8, v9 mul:2", 0x3f800000, 0x3f800000, 0x3f800000},
      {"v_mul_f32 v4, v8, v9 mul:2", 0x3f800000, 0x3f800000, 0x3f800000, {0x130}},
      {"v_mul_f32 v4, v8, v9 mul:2", 0x3f800000, 0x3f800000, 0x40000000, kFlush},
      {"v_mul_f32 v4, v8, v9 mul:2", 0x80000000, 0x3f800000, 0, kFlush},
      {"v_rcp_f32 v4, v8 mul:2", 0x3f800000, 0, 0x40000000, {0x130}},
      {"v_mul_f32 v4, v8, v9 clamp div:2", 0x3fc00000, 0x3f800000, 0x3f400000, kFlush},
      {"v_add_f32 v4, v8, v9 clamp", 0x7fc00000, 0, 0},
      {"v_add_f32 v4, v8, v9 clamp", 0x7fc00000, 0, 0x7fc00000, {0}},
      {"v_add_nc_i32 v4, v8, v9 clamp", 0x7fffffff, 1, 0x7fffffff},
      {"v_mul_f32 v4, v8, v9", 0x80000001, 0x3f800000, 0x80000000, kFlush},
      {"v_sqrt_f32 v4, v8", 0x00400000, 0, 0},
      {"v_sqrt_f16 v4, v8", 0x0001, 0, 0xaaaa0c00},
      {"v_cvt_f16_f32 v4, v8", 0x3f800001, 0, 0xaaaa3c01, {0xf4}},
      {"v_cvt_f16_f32 v4, v8", 0x3f800001, 0, 0xaaaa3c00, {0xf1}},
      {"v_cvt_pkrtz_f16_f32 v4, v8, v9", 0x3f801fff, 0x7f7fffff, 0x7bff3c00, {0xf5}},
      {"v_mul_f16 v4, v8, v8", 0x7bff, 0, 0xaaaa7bff, {Mode::kHalfOverflow}},
      {"v_min_f32 v4, v8, v9", 0x7f800001, 0x3f800000, 0x7fc00001},
      {"v_min_f32 v4, v8, v9", 0x7f800001, 0x3f800000, 0x3f800000, kFlush},
      {"v_min_f32 v4, v8, v9", 0, 0x80000000, 0x80000000},
      {"v_sub_f32 v4, v8, v8", 0x7f800000, 0, 0xffc00000},
      {"v_mul_f16 v4, v8, v9", 0x7c00, 0, 0xaaaafe00},
      {"v_rsq_f32 v4, v8", 0x80000000, 0, 0xff800000},
      {"v_sin_f32 v4, v8", 0x3e800000, 0, 0x3f800000},
      {"v_sin_f32 v4, v8", 0xff7fffff, 0, 0},
      {"v_sin_f32 v4, v8", 0x80000000, 0, 0x80000000},
      {"v_cos_f32 v4, v8", 0x3e800000, 0, 0},
      {"v_alignbyte_b32 v4, v8, v9, 5", 0x11223344, 0x55667788, 0x44556677},
      {"v_cvt_pk_u8_f32 v4, v8, 1, v9", 0x43960000, 0x11223344, 0x1122ff44},
      {"v_bcnt_u32_b32 v4, v8, v9", 0xf0, 10, 14},
      {"v_sad_u32 v4, v8, v9, 0", 0xffffffff, 1, 0xfffffffe},
      {"v_ffbh_i32 v4, v8", 0xffff0000, 0, 16},
      {"v_add_f64 v[2:3], 0x40080000, 1.0\nv_mov_b32 v4, v3", 0, 0, 0x40100000},
      {"s_mov_b64 s[10:11], 0x80000000\nv_mov_b32 v4, s11", 0, 0, 0},
  };
  for (const Example& example : examples) {
    const auto set = [&](uint32_t v4) {
      return [&example, v4](WaveState& wave) {
        wave.exec = ~uint64_t{0};
        for (unsigned lane = 0; lane < 64; ++lane) {
          wave.SetVector(4, lane, v4);
          wave.SetVector(8, lane, Wide{example.v9} << 32 | example.v8, 2);
        }
      };
    };
    ExpectEffect({example.code, 64, example.mode}, set(0xaaaabbbb), set(example.v4));
  }
}

TEST(Programs, CallsReturnToTheNextInstruction) {
  ExpectEffect({R"(s_branch start
double:
s_mul_i32 s16, s16, 2
s_setpc_b64 s[10:11]
start:
s_call_b64 s[10:11], double
s_getpc_b64 s[12:13]
s_sub_u32 s17, s12, s10
s_sub_u32 s12, s12, 16
s_subb_u32 s13, s13, 0
s_swappc_b64 s[10:11], s[12:13]
s_cmp_eq_u32 0, 0)"},
               {}, [](WaveState& w) {
                 w.SetScalar(16, 4 * w.Scalar(16));
                 w.SetScalar(17, 4);
                 w.scc = 1;
               });
}

TEST(Programs, SubvectorLoopsRunEachHalfInTurn) {
  Random random("halves");
  ExpectEffect(
      {R"(s_mov_b32 s16, 0
s_subvector_loop_begin s10, done
again:
s_add_u32 s16, s16, 1
v_mov_b32 v4, s16
s_subvector_loop_end s10, again
done:
s_cmp_eq_u32 0, 0)"},
      [&](WaveState& w) { w.exec = random.OneIn(5) ? 0 : random.Exec(64); },
      [](WaveState& w) {
        const unsigned low = Unsigned(w.exec, 32) != 0 ? 1 : 0;
        for (unsigned lane = 0; lane < 64; ++lane) {
          if (Bit(w.exec, lane)) w.SetVector(4, lane, lane < 32 ? 1 : 1 + low);
        }
        w.SetScalar(16, low + (w.exec >> 32 != 0 ? 1 : 0));
        w.scc = 1;
      });
}

TEST(Programs, ALoopThatWaitsForAClockEnds) {
  for (const char* clock : {"s_memtime", "s_memrealtime"}) {
    ExpectEffect(
        {fmt::format(
            "{0} s[10:11]\nagain:\n{0} s[12:13]\ns_waitcnt 0\ns_cmp_gt_u32 s12, s10\ns_cbranch_scc0 again",
            clock)},
        {}, [](WaveState& w) { w.scc = 1; });
  }
}

TEST(Programs, IllegalInstructionsStopTheRun) { EXPECT_ANY_THROW(Execute(Program{{"v_illegal"}}, {0})); }

// Each work-item passes its value to the one 40 places on, 9 times, so that every wave needs another's.
TEST(Programs, BarriersOrderTheWavesOfAGroup) {
  constexpr uint32_t kSize = 512;
  const std::string code = R"(v_lshlrev_b32 v1, 2, v0
v_add_nc_u32 v2, 160, v1
v_and_b32 v2, 0x7ff, v2
v_lshl_add_u32 v3, s4, 9, v0
v_lshlrev_b32 v4, 2, v3
v_readfirstlane_b32 s11, v0
s_mov_b32 s10, 9
again:
s_mov_b32 s12, s11
dawdle:
s_sub_u32 s12, s12, 64
s_cbranch_scc0 dawdle
ds_write_b32 v2, v3
s_waitcnt 0
s_barrier
ds_read_b32 v3, v1
s_waitcnt 0
s_barrier
s_sub_u32 s10, s10, 1
s_cmp_lg_u32 s10, 0
s_cbranch_scc1 again
global_store_dword v4, v3, s[6:7])";
  std::vector<uint32_t> expected(5 * kSize);
  for (uint32_t i = 0; i < expected.size(); ++i) expected[i] = i / kSize * kSize + (i - 9 * 40) % kSize;
  for (const unsigned lanes : {32U, 64U}) {
    for (const bool timed : {false, true}) {
      EXPECT_EQ(Execute(Program{{code, lanes, {}, Snippet::Memory::Lds}, kSize, 5, timed},
                        std::vector<uint32_t>(5 * kSize)),
                expected);
    }
  }
}

TEST(Programs, ABarrierDoesNotWaitForWavesThatHaveEnded) {
  const std::string code = R"(v_readfirstlane_b32 s10, v0
s_cmp_lg_u32 s10, 0
s_cbranch_scc1 done
s_barrier
v_mov_b32 v1, 0
v_mov_b32 v2, 7
global_store_dword v1, v2, s[6:7]
done:)";
  EXPECT_EQ(Execute(Program{{code}, 256}, {0}), std::vector<uint32_t>{7});
}

// Wave n waits for word n + 1, then writes one more than it to word n. Only the last can start.
TEST(Programs, WavesThatSpinLetLaterOnesRun) {
  constexpr uint32_t kWaves = 4;
  std::vector<uint32_t> flags(kWaves + 1);
  flags.back() = 1;
  std::vector<uint32_t> expected;
  for (uint32_t i = 0; i <= kWaves; ++i) expected.push_back(kWaves + 1 - i);
  for (const uint32_t waves_per_group : {1U, 4U}) {
    const std::string code = fmt::format(R"(v_lshrrev_b32 v1, 6, v0
v_mad_u32_u24 v1, s4, {}, v1
v_lshlrev_b32 v1, 2, v1
spin:
global_load_dword v2, v1, s[6:7] offset:4 glc dlc
s_waitcnt 0
v_cmp_eq_u32 vcc, 0, v2
s_cbranch_vccnz spin
v_add_nc_u32 v2, 1, v2
global_store_dword v1, v2, s[6:7])",
                                         waves_per_group);
    for (const bool timed : {false, true})
      EXPECT_EQ(Execute(Program{{code}, 64 * waves_per_group, kWaves / waves_per_group, timed}, flags),
                expected);
  }
}

// More groups lie between the two than run at once.
TEST(Programs, TheFirstGroupMayWaitForTheLast) {
  const std::string code = R"(v_mov_b32 v1, 0
v_mov_b32 v2, s4
s_cmp_eq_u32 s4, 0
s_cbranch_scc1 spin
s_cmp_lg_u32 s4, 23
s_cbranch_scc1 done
global_store_dword v1, v2, s[6:7]
s_endpgm
spin:
global_load_dword v2, v1, s[6:7] glc dlc
s_waitcnt 0
v_cmp_eq_u32 vcc, 0, v2
s_cbranch_vccnz spin
global_store_dword v1, v2, s[6:7] offset:4
done:)";
  for (const bool timed : {false, true})
    EXPECT_EQ(Execute(Program{{code}, 64, 24, timed}, {0, 0}), (std::vector<uint32_t>{23, 23}));
}

TEST(Programs, ALockAdmitsOneWaveAtATime) {
  const std::string code = R"(s_mov_b64 exec, 1
v_mov_b32 v1, 0
v_mov_b32 v2, 1
v_mov_b32 v3, 0
spin:
global_atomic_cmpswap v4, v1, v[2:3], s[6:7] glc
s_waitcnt 0
v_cmp_ne_u32 vcc, 0, v4
s_cbranch_vccnz spin
global_load_dword v4, v1, s[6:7] offset:4 glc dlc
s_waitcnt 0
v_add_nc_u32 v4, 1, v4
global_store_dword v1, v4, s[6:7] offset:4
s_waitcnt_vscnt null, 0
global_store_dword v1, v3, s[6:7])";
  EXPECT_EQ(Execute(Program{{code}, 256, 10}, {0, 0}), (std::vector<uint32_t>{0, 40}));
}

}  // namespace
}  // namespace halfwave::conformance
