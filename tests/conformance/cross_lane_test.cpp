// Instructions that move values between lanes or registers.

#include <gtest/gtest.h>

#include "tests/conformance/harness.h"

namespace halfwave::conformance {
namespace {

class CrossLane : public ::testing::TestWithParam<unsigned> {
 protected:
  using LaneChange = std::function<void(const WaveState& before, WaveState& after, unsigned lane)>;

  void ExpectInActiveLanes(const std::string& code, const Change& prepare, const LaneChange& change) {
    ExpectEffect({code, lanes_}, WithAnyExec(prepare), [&](WaveState& wave) {
      const WaveState before = wave;
      for (unsigned lane = 0; lane < lanes_; ++lane) {
        if (Bit(before.exec, lane)) change(before, wave, lane);
      }
    });
  }

  // v8 of another lane goes to `destination`. An inactive lane gives zero.
  void ExpectGather(const std::string& code, unsigned destination,
                    const std::function<unsigned(const WaveState&, unsigned lane)>& source) {
    ExpectInActiveLanes(code, {}, [&](const WaveState& before, WaveState& after, unsigned lane) {
      const unsigned other = (lane & 32) | (source(before, lane) & 31);
      after.SetVector(destination, lane, Bit(before.exec, other) ? before.Vector(8, other) : 0);
    });
  }

  Change WithAnyExec(const Change& prepare) {
    return [this, prepare](WaveState& wave) {
      wave.exec = random_.OneIn(8) ? 0 : random_.Exec(lanes_);
      if (prepare) prepare(wave);
    };
  }

  const unsigned lanes_ = GetParam();
  Random random_{"lanes"};
};

TEST_P(CrossLane, SingleLanesIgnoreExec) {
  const auto chosen = [&](const WaveState& w) { return static_cast<unsigned>(w.Scalar(17) % lanes_); };
  ExpectEffect({"v_readlane_b32 s16, v8, s17", lanes_}, WithAnyExec({}),
               [&](WaveState& w) { w.SetScalar(16, w.Vector(8, chosen(w))); });
  ExpectEffect({"v_writelane_b32 v8, s16, s17", lanes_}, WithAnyExec({}),
               [&](WaveState& w) { w.SetVector(8, chosen(w), w.Scalar(16)); });
  ExpectEffect({"v_readfirstlane_b32 s16, v8", lanes_}, WithAnyExec({}), [&](WaveState& w) {
    w.SetScalar(16, w.Vector(8, w.exec == 0 ? 0 : static_cast<unsigned>(std::countr_zero(w.exec))));
  });
}

TEST_P(CrossLane, PermlaneSelectsWithinOrAcrossRows) {
  for (unsigned variant = 0; variant < 16; ++variant) {
    const bool fetch_inactive = Bit(variant, 0);
    const bool bound_ctrl = Bit(variant, 1);
    const bool across = Bit(variant, 2);
    const unsigned destination = Bit(variant, 3) ? 8 : 4;
    ExpectInActiveLanes(fmt::format("v_permlane{}16_b32 v{}, v8, s16, s17 op_sel:[{:d},{:d}]",
                                    across ? "x" : "", destination, fetch_inactive, bound_ctrl),
                        {}, [&](const WaveState& before, WaveState& after, unsigned lane) {
                          const unsigned row = lane / 16 ^ (across ? 1 : 0);
                          const unsigned other = 16 * row + (before.Scalar(16, 2) >> lane % 16 * 4 & 15);
                          const bool valid = fetch_inactive || Bit(before.exec, other);
                          if (valid || bound_ctrl)
                            after.SetVector(destination, lane, valid ? before.Vector(8, other) : 0);
                        });
  }
}

TEST_P(CrossLane, RelativeMovesAndSwapsAddM0) {
  const auto index = [&](WaveState& w) { w.m0 = random_.Below(4); };
  const auto indices = [&](WaveState& w) { w.m0 = random_.Below(4) << 16 | random_.Below(4); };
  const auto move = [](unsigned to_shift, unsigned from_shift) {
    return [=](const WaveState& before, WaveState& after, unsigned lane) {
      after.SetVector(4 + (before.m0 >> to_shift & 3), lane,
                      before.Vector(8 + (before.m0 >> from_shift & 3), lane));
    };
  };
  constexpr unsigned kFixed = 8;  // These bits of M0 stay zero.
  ExpectInActiveLanes("v_movreld_b32 v4, v8", index, move(0, kFixed));
  ExpectInActiveLanes("v_movrels_b32 v4, v8", index, move(kFixed, 0));
  ExpectInActiveLanes("v_movrelsd_b32 v4, v8", index, move(0, 0));
  ExpectInActiveLanes("v_movrelsd_2_b32 v4, v8", indices, move(16, 0));
  ExpectInActiveLanes("v_movreld_b32 v4, s16", index,
                      [](const WaveState& before, WaveState& after, unsigned lane) {
                        after.SetVector(4 + before.m0, lane, before.Scalar(16));
                      });
  const auto swap = [](const WaveState& before, WaveState& after, unsigned lane) {
    std::swap(after.vgprs[lane][before.m0 >> 16], after.vgprs[lane][4 + before.m0 % 4]);
  };
  ExpectInActiveLanes("v_swap_b32 v4, v8", [](WaveState& w) { w.m0 = 0; }, swap);
  ExpectInActiveLanes("v_swaprel_b32 v4, v8", indices, swap);
}

TEST_P(CrossLane, PermutesStayWithinHalfAWave) {
  const auto named = [](const WaveState& w, unsigned lane) {
    return static_cast<unsigned>((w.Vector(9, lane) + 13) / 4 % 32);
  };
  for (const unsigned destination : {4U, 8U, 9U}) {
    ExpectGather(fmt::format("ds_bpermute_b32 v{}, v9, v8 offset:13", destination), destination, named);
    ExpectInActiveLanes(fmt::format("ds_permute_b32 v{}, v9, v8 offset:13", destination), {},
                        [&](const WaveState& before, WaveState& after, unsigned lane) {
                          after.SetVector(destination, lane, 0);
                          for (unsigned other = lane & 32; other <= (lane | 31); ++other) {
                            if (Bit(before.exec, other) && named(before, other) == lane % 32)
                              after.SetVector(destination, lane, before.Vector(8, other));
                          }
                        });
  }
}

// Section 12.13.1.
unsigned Swizzled(unsigned offset, unsigned lane) {
  const unsigned mask = offset & 31;
  const unsigned middle = offset >> 5 & 31;
  if (offset >= 0xe000) return static_cast<unsigned>(Reversed(lane, 5)) >> Ones(mask) | (lane & mask);
  if (offset >= 0xc000) return (lane & mask) | ((Bit(offset, 10) ? lane - middle : lane + middle) & ~mask);
  if (offset >= 0x8000) return lane / 4 * 4 + (offset >> lane % 4 * 2 & 3);
  return ((lane & mask) | middle) ^ offset >> 10;
}

TEST_P(CrossLane, SwizzleHasFourModes) {
  for (unsigned trial = 0; trial < 32; ++trial) {
    const unsigned offset = (trial % 8) << 13 | random_.Below(1 << 13);
    const unsigned destination = random_.Of({4U, 8U});
    ExpectGather(fmt::format("ds_swizzle_b32 v{}, v8 offset:{}", destination, offset), destination,
                 [&](const WaveState&, unsigned lane) { return Swizzled(offset, lane); });
  }
}

TEST_P(CrossLane, HintsAndWaitsChangeNothing) {
  for (const std::string& code : Split("v_nop;v_pipeflush;v_clrexcp;ds_nop;s_nop 3;s_version "
                                       "0x4;s_waitcnt_vscnt null, 0;s_waitcnt_vmcnt null, 0;"
                                       "s_waitcnt_expcnt null, 0;s_waitcnt_lgkmcnt null, "
                                       "0;s_gl1_inv;s_dcache_inv;s_atc_probe 7, s[8:9], 0;"
                                       "s_atc_probe_buffer 7, s[16:19], "
                                       "0;buffer_gl0_inv;buffer_gl1_inv;s_sleep 1;s_setprio 1;s_icache_inv",
                                       ';')) {
    ExpectEffect({code, lanes_}, {}, [](WaveState&) {});
  }
}

INSTANTIATE_TEST_SUITE_P(Waves, CrossLane, ::testing::Values(32U, 64U), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace halfwave::conformance
