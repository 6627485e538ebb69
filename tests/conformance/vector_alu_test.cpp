#include <gtest/gtest.h>

#include <cmath>
#include <fstream>

#include "tests/conformance/vector_form.h"
#include "tests/support/workspace.h"

namespace halfwave::conformance {
namespace {

using namespace rdna2;

const OpInfo& Named(std::string_view name) { return Info(FindOp(name).value_or(Op::v_illegal)); }

void Check(const VectorForm& form, Mode mode, const Waves& before) {
  Waves expected;
  expected.reserve(before.size());
  for (const WaveState& wave : before) expected.push_back(form.Apply(wave));
  ExpectStates({form.Text(), form.lanes, mode}, before, expected);
}

void CheckOnAnyValues(const VectorForm& form, Mode mode, unsigned waves, Random& random) {
  Waves before = random.MakeWaves(waves, {.lanes = form.lanes, .mode = mode});
  for (WaveState& wave : before) form.FillSources(wave, random);
  Check(form, mode, before);
}

// Wave64s with all lanes active, whose work-item `i` is set up by `fill`.
Waves Enumerate(unsigned count, Mode mode,
                const std::function<void(WaveState&, unsigned lane, unsigned i)>& fill) {
  Waves waves = Random("enumerate").MakeWaves(count / 64, {.mode = mode});
  WaveState* const states = waves.data();
  for (unsigned i = 0; i < count; ++i) {
    states[i / 64].exec = ~uint64_t{0};
    fill(states[i / 64], i % 64, i);
  }
  return waves;
}

Mode Rounding(uint32_t both_fields) { return {Mode().bits | both_fields * 5}; }

TEST(VectorAlu, EveryOpcodeHasAReference) {
  // These are in cross_lane_test.cpp, but for v_illegal, which is in programs_test.cpp.
  const std::string_view elsewhere =
      "v_illegal v_nop v_pipeflush v_clrexcp v_readfirstlane_b32 v_readlane_b32 v_writelane_b32 "
      "v_permlane16_b32 "
      "v_permlanex16_b32 v_movreld_b32 v_movrels_b32 v_movrelsd_b32 v_movrelsd_2_b32 v_swap_b32 "
      "v_swaprel_b32";
  for (const OpInfo& op : kOpcodes) {
    if (!op.IsValu() || op.name.starts_with("v_interp") || Listed(elsewhere, op.name)) continue;
    EXPECT_NE(LaneReferences::Find(op.name), nullptr) << op.name;
  }
}

TEST(VectorAlu, PlainFormsMatchTheReference) {
  for (const OpInfo& op : kOpcodes) {
    if (LaneReferences::Find(op.name) == nullptr) continue;
    Random random(op.name);
    const VectorForm form(op, random.Of({32U, 64U}));
    Waves full = random.MakeWaves(kLanesAtOnce / form.lanes, {.lanes = form.lanes});
    for (WaveState& wave : full) {
      wave.exec = ~uint64_t{0} >> (64 - form.lanes);
      form.FillSources(wave, random);
    }
    Check(form, {}, full);
    const unsigned other = 96 - form.lanes;
    CheckOnAnyValues({op, other}, random.AnyMode(), kLanesAtOnce / other, random);
  }
}

TEST(VectorAlu, OperandsAndModifiersMatchTheReference) {
  for (const OpInfo& op : kOpcodes) {
    if (LaneReferences::Find(op.name) == nullptr) continue;
    Random random(op.name);
    const std::vector<Encoding> encodings = EncodingsOf(op);
    for (size_t trial = 0; trial < (op.format == Format::Vopc ? 3 : 8); ++trial) {
      VectorForm form(op, random.Of({32U, 64U}));
      form.Vary(encodings[trial % encodings.size()], random);
      CheckOnAnyValues(form, random.AnyMode(), 3, random);
    }
  }
}

TEST(VectorAlu, ArithmeticObeysEveryRoundingAndDenormalMode) {
  for (const std::string& name : Split("v_add_f16 v_mul_f16 v_fma_f16 v_pk_fma_f16 v_fma_mixlo_f16 "
                                       "v_cvt_f16_f32 v_ldexp_f16 v_add_f32 v_mul_f32 "
                                       "v_fma_f32 v_cvt_f32_f64 v_add_f64 v_mul_f64 v_fma_f64",
                                       ' ')) {
    Random random(name);
    for (uint32_t fields = 0; fields < 16; ++fields) {
      // The fields for FP32 differ from the others, so that obeying the wrong one shows.
      const uint32_t rounding = fields % 4;
      const uint32_t denormals = fields / 4;
      const Mode mode = {(rounding ^ 1) | rounding << 2 | (denormals ^ 3) << 4 | denormals << 6};
      CheckOnAnyValues({Named(name), 64}, mode, 12, random);
    }
  }
}

// One infinity or NaN among many lanes is enough to keep them all off the executor's fastest ways.
TEST(VectorAlu, WavesOfFiniteValuesMatchTheReference) {
  for (const std::string& name :
       Split("v_add_f32 v_sub_f32 v_mul_f32 v_fma_f32 v_fmac_f32 v_min_f32 v_max_f32 v_add_f16 v_mul_f16 "
             "v_fma_f16 v_pk_fma_f16 v_fma_mixlo_f16 v_cvt_f16_f32 v_cvt_f32_f16 v_cmp_ge_f32 v_cmp_neq_f32 "
             "v_div_scale_f32 v_div_fmas_f32 v_div_fixup_f32",
             ' ')) {
    Random random(name);
    const VectorForm form(Named(name), 64);
    // Below two, as a float and as two halves; for division also well above zero.
    const uint32_t least = name.starts_with("v_div") ? 0x30000000 : 0;
    for (const Mode mode : {Mode(), Mode{Mode().bits & ~0x30U}}) {
      Waves waves = Enumerate(4 * kLanesAtOnce, mode, [](WaveState&, unsigned, unsigned) {});
      for (WaveState& wave : waves) {
        form.FillSources(wave, random);
        wave.vcc = 0;
        for (auto& lane : wave.vgprs) {
          for (uint32_t& word : lane) word = (word & 0xbfffbfff) | least;
        }
      }
      Check(form, mode, waves);
    }
  }
}

// The first waves and the last are checked for missing waits, and so run their instructions one by one.
void ExpectOfUncheckedWaves(const Snippet& snippet, Waves before, Waves expected) {
  for (Waves* waves : {&before, &expected}) {
    for (size_t i = 0; i < 24; ++i) waves->push_back(WaveState((*waves)[i]));
  }
  ExpectStates(snippet, before, expected);
}

// The executor reorders such runs to keep sums in the host's registers.
TEST(VectorAlu, RunsOfFmasKeepTheirDependencies) {
  Random random("chains");
  const VectorForm form(Named("v_fma_f32"), 64);
  for (unsigned trial = 0; trial < 24; ++trial) {
    const Mode mode = {Mode().bits & ~(trial % 2 * 0x30U)};
    const uint32_t kept = trial % 3 == 0 ? ~0U : trial % 3 == 1 ? 0xbfffffff : 0x9fffffff;
    Waves before = Enumerate(kLanesAtOnce, mode, [&](WaveState& wave, unsigned lane, unsigned) {
      for (unsigned reg = 4; reg < 16; ++reg) wave.SetVector(reg, lane, random.Float(kSingle) & kept);
    });
    if (trial % 4 == 3) before[1].exec = random.Exec(64);
    Waves expected = before;
    std::string code;
    for (unsigned i = 0; i < 24; ++i) {
      const unsigned out = 4 + random.Below(4);
      std::array<unsigned, 3> in = {6 + random.Below(10), 6 + random.Below(10), 6 + random.Below(10)};
      if (!random.OneIn(5)) in[random.Below(3)] = out;
      code += fmt::format("v_fma_f32 v{}, v{}, v{}, v{}\n", out, in[0], in[1], in[2]);
      // The reference has its sources in v8, v10 and v12, and its result in v4.
      for (WaveState& wave : expected) {
        WaveState moved = wave;
        for (unsigned lane = 0; lane < 64; ++lane) {
          moved.SetVector(4, lane, wave.Vector(out, lane));
          for (unsigned n = 0; n < 3; ++n) moved.SetVector(8 + 2 * n, lane, wave.Vector(in[n], lane));
        }
        moved = form.Apply(moved);
        for (unsigned lane = 0; lane < 64; ++lane) wave.SetVector(out, lane, moved.Vector(4, lane));
      }
    }
    ExpectOfUncheckedWaves({code, 64, mode}, before, expected);
  }
}

// The executor leaves out a carry that is overwritten before anything reads it.
TEST(VectorAlu, CarriesReachEveryReader) {
  Random random("carries");
  for (unsigned trial = 0; trial < 32; ++trial) {
    Snippet snippet = {"s_mov_b32 m0, 2\n", trial % 2 == 0 ? 32U : 64U};
    const unsigned dwords = snippet.lanes / 32;
    const Waves before = random.MakeWaves(kLanesAtOnce / snippet.lanes, snippet);
    Waves expected = before;
    for (WaveState& wave : expected) wave.m0 = 2;
    for (unsigned i = 0; i < 12; ++i) {
      const unsigned out = 18 + 2 * random.Below(2);
      const unsigned in = 18 + 2 * random.Below(2);
      const unsigned kind = random.Below(5);
      if (kind >= 3) {
        const unsigned read = in + random.Below(dwords);
        snippet.code += kind == 3 ? fmt::format("s_mov_b32 s{}, s{}\n", 24 + i % 8, read)
                                  : fmt::format("s_movrels_b32 s{}, s{}\n", 24 + i % 8, read - 2);
        for (WaveState& wave : expected) wave.SetScalar(24 + i % 8, wave.Scalar(read));
        continue;
      }
      const std::string mask = Registers('s', out, dwords);
      snippet.code +=
          kind == 0   ? fmt::format("v_add_co_u32 v4, {}, v4, v6\n", mask)
          : kind == 1 ? fmt::format("v_add_co_ci_u32 v4, {}, v4, v6, {}\n", mask, Registers('s', in, dwords))
                      : fmt::format("v_mad_u64_u32 v[4:5], {}, v6, v7, v[4:5]\n", mask);
      const unsigned width = kind == 2 ? 2 : 1;
      for (WaveState& wave : expected) {
        Wide carries = 0;
        for (unsigned lane = 0; lane < snippet.lanes; ++lane) {
          if (!Bit(wave.exec, lane)) continue;
          const Wide sum = wave.Vector(4, lane, width) +
                           wave.Vector(6, lane) * (kind == 2 ? wave.Vector(7, lane) : 1) +
                           (kind == 1 && Bit(wave.Scalar(in, dwords), lane) ? 1 : 0);
          wave.SetVector(4, lane, sum, width);
          carries |= sum >> 32 * width << lane;
        }
        wave.SetScalar(out, carries, dwords);
      }
    }
    ExpectOfUncheckedWaves(snippet, before, expected);
  }
}

class UnaryHalf : public ::testing::TestWithParam<std::string> {};

TEST_P(UnaryHalf, MatchesTheReferenceOnEveryInput) {
  const VectorForm form(Named(GetParam()), 64);
  const bool rounds = Listed("v_cvt_f16_u16 v_cvt_f16_i16 v_fract_f16", GetParam());
  for (uint32_t rounding = 0; rounding < (rounds ? 4 : 1); ++rounding) {
    Check(form, Rounding(rounding),
          Enumerate(1 << 16, Rounding(rounding), [](WaveState& wave, unsigned lane, unsigned i) {
            wave.SetVector(8, lane, Inserted(wave.Vector(8, lane), i, 0, 16));
          }));
  }
}

std::vector<std::string> UnaryHalfOpcodes() {
  std::vector<std::string> names;
  for (const OpInfo& op : kOpcodes) {
    if (op.format == Format::Vop1 && Is16Bit(op.source(0))) names.emplace_back(op.name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(VectorAlu, UnaryHalf, ::testing::ValuesIn(UnaryHalfOpcodes()),
                         [](const auto& test) { return test.param; });

// A product halfway between two FP16 values, and an addend too small for FP32 to keep beside it.
TEST(VectorAlu, HalfFmaRoundsOnce) {
  Random random("ties");
  for (uint32_t rounding = 0; rounding < 4; ++rounding) {
    const Waves waves = Enumerate(2048, Rounding(rounding), [&](WaveState& wave, unsigned lane, unsigned i) {
      const unsigned odd = 0x4c01 + 2 * random.Below(170) + (random.Below(4) << 10);
      wave.SetVector(8, lane, Wide{odd | random.Below(2) << 15} * 0x10001);
      wave.SetVector(10, lane, random.Of<Wide>({0x52005200, 0x50005200, 0x52005000}));
      // In the second half, a tie stands alone among ordinary sums.
      const bool ordinary = i >= 1024 && i % 17 != 0;
      wave.SetVector(12, lane,
                     ordinary ? (random.Next() & 0x83ff83ff) | 0x20012001 : random.Next() & 0x80038003);
      wave.SetVector(4, lane, wave.Vector(12, lane));
    });
    for (const char* name : {"v_fma_f16", "v_fmac_f16", "v_pk_fma_f16", "v_pk_fmac_f16", "v_fma_mixhi_f16"})
      Check({Named(name), 64}, Rounding(rounding), waves);
  }
}

TEST(VectorAlu, HalvesMatchThoseOfAnotherGpu) {
  std::ifstream file(testing::ProjectFile("tests/data/fp16_vectors.csv"));
  std::vector<std::vector<uint32_t>> rows;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    std::vector<uint32_t>& row = rows.emplace_back();
    for (const std::string& cell : Split(line, ','))
      row.push_back(static_cast<uint32_t>(std::stoul(cell, nullptr, 16)));
  }
  ASSERT_EQ(rows.size(), 2048);
  // Column n is in v(4 + n), the results at first as zeros.
  const auto load = [&](std::initializer_list<unsigned> columns) {
    return Enumerate(2048, {}, [&](WaveState& wave, unsigned lane, unsigned i) {
      for (unsigned column = 0; column < 11; ++column) wave.SetVector(4 + column, lane, 0);
      for (const unsigned column : columns) wave.SetVector(4 + column, lane, rows[i][column]);
    });
  };
  const Waves before = load({0, 1, 2, 6});
  std::string conversions;
  for (unsigned i = 0; i < 4; ++i)
    conversions += fmt::format("s_round_mode {}\nv_cvt_f16_f32 v{}, v10\n", 4 * i, 11 + i);
  ExpectStates({"v_add_f16 v7, v4, v5\nv_mul_f16 v8, v4, v5\nv_fma_f16 v9, v4, v5, v6\n" + conversions +
                "s_round_mode 0"},
               before, load({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}));
  ExpectStates({"v_pk_add_f16 v7, v4, v5\nv_pk_mul_f16 v8, v4, v5\nv_pk_fma_f16 v9, v4, v5, v6"}, before,
               load({0, 1, 2, 3, 4, 5, 6}));
}

TEST(VectorAlu, EachWaveHasItsOwnMode) {
  Random random("modes");
  for (const char* name : {"v_fma_f32", "v_pk_mul_f16", "v_add_f64", "v_max_f32"}) {
    const VectorForm form(Named(name), 32);
    const Snippet snippet = {"s_setreg_b32 hwreg(HW_REG_MODE), s16\n" + form.Text(), 32};
    Waves before = random.MakeWaves(40, snippet);
    Waves expected;
    for (WaveState& wave : before) {
      form.FillSources(wave, random);
      wave.SetScalar(16, wave.mode = random.AnyMode().bits);
      expected.push_back(form.Apply(wave));
    }
    ExpectStates(snippet, before, expected);
  }
}

// `code` is LLVM's sequence for v4 = v8 / v10.
void CheckDivision(FloatFormat format, const std::string& code) {
  Random random(code);
  const unsigned dwords = format.bits / 32;
  const auto operand = [&] {
    return random.OneIn(2) ? random.Float(format) : random.Next() >> (64 - format.bits);
  };
  const Waves before = Enumerate(1 << 15, {}, [&](WaveState& wave, unsigned lane, unsigned) {
    for (const unsigned reg : {8U, 10U}) wave.SetVector(reg, lane, operand(), dwords);
  });
  Waves expected = before;
  for (WaveState& wave : expected) {
    wave.vcc = 0;
    for (unsigned lane = 0; lane < 64; ++lane) {
      const auto a = static_cast<uint64_t>(wave.Vector(8, lane, dwords));
      const auto b = static_cast<uint64_t>(wave.Vector(10, lane, dwords));
      const uint64_t quotient = Round(format, {}, MPFR_RNDN, [&](mpfr_ptr out, mpfr_rnd_t how) {
        return mpfr_div(out, Real(format.Value(a)), Real(format.Value(b)), how);
      });
      wave.SetVector(4, lane,
                     format.IsNan(a)   ? a | format.QuietBit()
                     : format.IsNan(b) ? b | format.QuietBit()
                                       : quotient,
                     dwords);
    }
  }
  ExpectStates({code + "s_mov_b64 vcc, 0"}, before, expected);
}

TEST(VectorAlu, SingleDivisionIsThatOfIeee) {
  CheckDivision(kSingle, R"(v_div_scale_f32 v20, s[10:11], v10, v10, v8
v_rcp_f32 v21, v20
v_fma_f32 v22, -v20, v21, 1.0
v_fmac_f32 v21, v22, v21
v_div_scale_f32 v22, vcc, v8, v10, v8
v_mul_f32 v23, v22, v21
v_fma_f32 v24, -v20, v23, v22
v_fmac_f32 v23, v24, v21
v_fma_f32 v20, -v20, v23, v22
v_div_fmas_f32 v20, v20, v21, v23
v_div_fixup_f32 v4, v20, v10, v8
)");
}

TEST(VectorAlu, DoubleDivisionIsThatOfIeee) {
  CheckDivision(kDouble, R"(v_div_scale_f64 v[20:21], s[10:11], v[10:11], v[10:11], v[8:9]
v_rcp_f64 v[22:23], v[20:21]
v_fma_f64 v[24:25], -v[20:21], v[22:23], 1.0
v_fma_f64 v[22:23], v[22:23], v[24:25], v[22:23]
v_fma_f64 v[24:25], -v[20:21], v[22:23], 1.0
v_fma_f64 v[22:23], v[22:23], v[24:25], v[22:23]
v_div_scale_f64 v[24:25], vcc, v[8:9], v[10:11], v[8:9]
v_mul_f64 v[26:27], v[24:25], v[22:23]
v_fma_f64 v[20:21], -v[20:21], v[26:27], v[24:25]
v_div_fmas_f64 v[20:21], v[20:21], v[22:23], v[26:27]
v_div_fixup_f64 v[4:5], v[20:21], v[10:11], v[8:9]
)");
}

}  // namespace
}  // namespace halfwave::conformance
