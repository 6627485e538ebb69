#include "tests/support/random_kernel.h"

#include <fmt/core.h>

#include <array>
#include <random>
#include <utility>

namespace halfwave::testing {
namespace {

// v0 is the lane, v1 its byte offset, v[4:19] the data, and v20 on the counters of divergent loops.
// s[4:15] are descriptors, s[16:23] constants, and each level of nesting has eight SGPRs from s32 on.
class Generator {
 public:
  explicit Generator(uint64_t seed) : random_(seed), wave32_(seed % 2 == 1), bits_(wave32_ ? "b32" : "b64") {}

  std::string Run(size_t least_instructions) {
    Add("; halfwave: wave {}", wave32_ ? 32 : 64);
    Add("s_mov_b32 s0, s2\ns_movk_i32 s1, 0x8000");
    for (unsigned i = 0; i < 3; ++i) Add("s_load_dwordx4 s[{}:{}], s[0:1], {}", 4 + 4 * i, 7 + 4 * i, 16 * i);
    Add("v_lshlrev_b32 v1, 6, v0\ns_waitcnt lgkmcnt(0)\ns_buffer_load_dwordx8 s[16:23], s[4:7], 0");
    for (unsigned i = 0; i < 16; i += 4)
      Add("buffer_load_dwordx4 v[{}:{}], v1, s[8:11], 0 offen offset:{}", 4 + i, 7 + i, 4 * i);
    Add("s_waitcnt vmcnt(0) lgkmcnt(0)");
    for (unsigned i = 0; i < 12; ++i) {
      if (!Chance(8)) Add("v_min_f16 v{0}, 1.0, v{0}", 4 + i);
    }
    for (const size_t end = count_ + least_instructions; count_ < end;) Statement(0);
    for (unsigned i = 0; i < 16; ++i) {
      if (Chance(2))
        Add("buffer_store_{} v{}, v1, s[12:15], 0 offen offset:{}", i >= 12 || Chance(12) ? "dword" : "short",
            4 + i, 4 * i);
    }
    Add("buffer_store_short v4, v1, s[12:15], 0 offen\ns_endpgm");
    return text_;
  }

 private:
  static constexpr unsigned kDeepest = 3;

  template <class... Args>
  void Add(fmt::format_string<Args...> format, Args&&... args) {
    text_ += fmt::format(format, std::forward<Args>(args)...) + '\n';
    ++count_;
  }
  unsigned Below(unsigned end) { return static_cast<unsigned>(random_() % end); }
  bool Chance(unsigned one_in) { return Below(one_in) == 0; }
  const char* Pick(std::initializer_list<const char*> words) {
    return words.begin()[Below(static_cast<unsigned>(words.size()))];
  }
  std::string Data() { return fmt::format("v{}", 4 + Below(16)); }
  // Most registers are left to 16-bit operations, which can then be paired.
  std::string Whole() { return Chance(4) ? Data() : fmt::format("v{}", 16 + Below(4)); }
  std::string Label() { return fmt::format("L{}", labels_++); }
  std::string Mask(unsigned first) const {
    return wave32_ ? fmt::format("s{}", first) : fmt::format("s[{}:{}]", first, first + 1);
  }
  const char* Exec() const { return wave32_ ? "exec_lo" : "exec"; }
  const char* Vcc() const { return wave32_ ? "vcc_lo" : "vcc"; }

  // The same operation on two to four components. Some sources are one value for all of them.
  void Vector() {
    const std::string op = Pick({"add_f16", "sub_f16", "subrev_f16", "mul_f16", "mul_f16", "min_f16",
                                 "max_f16", "fma_f16", "fmac_f16", "min_u16"});
    const bool floats = op.ends_with("f16");
    const auto source = [&](bool constant) -> std::pair<std::string, unsigned> {
      if (constant) return {floats ? Pick({"0.5", "-1.0", "0x3555", "0"}) : Pick({"7", "0x3a00"}), 0};
      return {floats && Chance(5) ? "-v{}" : "v{}", 4 + 4 * Below(4)};
    };
    const std::array sources = {source(Chance(5)), source(false), source(false)};
    const unsigned broadcast = Below(8);
    const unsigned result = 4 + 4 * Below(4);
    const char* clamp = floats && Chance(4) ? " clamp" : "";
    for (unsigned lane = 0, lanes = 2 + Below(3); lane < lanes; ++lane) {
      std::string operands;
      for (unsigned i = 0; i < (op == "fma_f16" ? 3U : 2U); ++i)
        operands += ", " + fmt::format(fmt::runtime(sources[i].first),
                                       sources[i].second + (i == broadcast ? 0 : lane));
      Add("v_{} v{}{}{}", op, result + lane, operands, clamp);
    }
  }

  void Constants(unsigned depth) {
    const unsigned count = 1U << Below(4);
    const bool indexed = counter_ != 0 && Chance(2);
    if (indexed) Add("s_lshl_b32 s24, s{}, {}", counter_, Pick({"2", "4"}));
    const std::string offset = indexed ? "s24" : std::to_string(4 * Below(32));
    if (count == 1) {
      Add("s_buffer_load_dword s16, s[4:7], {}", offset);
    } else {
      Add("s_buffer_load_dwordx{} s[16:{}], s[4:7], {}", count, 15 + count, offset);
    }
    Add("s_waitcnt lgkmcnt(0)");
    if (Chance(6)) Statement(depth + 1);
    for (unsigned i = 0, first = 4 + 4 * Below(3); i < count; ++i) {
      if (!Chance(8)) Add("v_cvt_f16_f32 v{}, s{}", first + i, 16 + i);
    }
    Vector();
  }

  // Each argument is drawn in a statement of its own, so that a seed means the same to every compiler.
  void Odd() {
    const std::string d = Whole();
    const std::string a = Whole();
    const std::string b = Whole();
    const unsigned n = Below(8);
    switch (Below(19)) {
      case 0: return Add("v_mov_b32 {}, {}", d, n < 4 ? a : "0x38003400");
      case 1:
        return Add("v_mov_b32_sdwa {}, {} dst_sel:WORD_{} dst_unused:UNUSED_PRESERVE src0_sel:WORD_{}", d, a,
                   n % 2, n / 4);
      case 2:
        return Add(
            "v_mul_f16_sdwa {}, {}, {} dst_sel:WORD_{} dst_unused:UNUSED_{} src0_sel:WORD_{} src1_sel:WORD_0",
            d, a, b, n % 2, n < 6 ? "PRESERVE" : "PAD", n / 2 % 2);
      case 3: return Add("v_pk_mul_f16 {}, {}, {} op_sel:[{},0] op_sel_hi:[1,{}]", d, a, b, n % 2, n / 4);
      case 4: return Add("v_pk_fmac_f16 {}, {}, {}", d, a, b);
      case 5:
        return Add("v_fma_mix{}_f16 {}, s{}, {}, {} op_sel_hi:[0,1,1]", n % 2 == 0 ? "lo" : "hi", d, 16 + n,
                   a, b);
      case 6: return Add("v_{}_f16 {}, |{}|", n < 4 ? "sqrt" : "fract", d, a);
      case 7: return Add("v_cmp_lt_f16 {3}, {1}, {2}\nv_cndmask_b32 {0}, {1}, {2}, {3}", d, a, b, Vcc());
      case 8:
        return Add("v_mov_b32_dpp {}, {} quad_perm:[1,0,3,2] row_mask:0xf bank_mask:{} {}", d, a,
                   n == 0 ? 5 : 15, n < 4 ? "fi:1" : "bound_ctrl:1");
      case 9: return Add("v_readlane_b32 s25, {}, {}\nv_add_f16 {}, s25, {}", a, n, d, b);
      case 10:
        return Add("buffer_load_short_d16{} {}, v1, s[8:11], 0 offen offset:{}\ns_waitcnt vmcnt(0)",
                   n < 4 ? "_hi" : "", d, 2 * n);
      case 11: return Add("v_cvt_f32_f16 v2, {}\nv_mul_f32 v2, s{}, v2\nv_cvt_f16_f32 {}, v2", a, 16 + n, d);
      case 12: return Add("v_lshrrev_b32 {}, 16, {}", d, a);
      case 13:
        return Add("v_fma{}k_f16 {}, {}, {}", n < 4 ? "a" : "m", d, a,
                   n < 4 ? b + ", 0x3266" : "0x3266, " + b);
      case 14: return n < 2 ? Add("s_round_mode {}", 12 * n) : Add("v_cvt_f16_f32 {}, s{}", d, 16 + n);
      case 16:
      case 17:
        return Add("v_add_f16 v2, {0}, {1}\nv_add_f16 v3, {1}, {0}\nv_pack_b32_f16 {2}, v2, v3", a, b, d);
      case 15:
        return Add("buffer_load_ushort {}, v1, s[8:11], 0 offen offset:{}\ns_waitcnt vmcnt(0)", Data(),
                   2 * n);
      default: return Add("buffer_store_short {}, v1, s[12:15], 0 offen offset:{}", a, 2 + 4 * n);
    }
  }

  void Body(unsigned depth) {
    for (unsigned count = 1 + Below(5); count > 0; --count) Statement(depth + 1);
  }

  void Compare() {
    const std::string a = Data();
    Add("v_cmp_gt_f16 {}, {}, {}", Vcc(), a, Data());
  }

  // As Mesa and as LLVM lay it out.
  void Branch(unsigned depth, const std::string& saved) {
    const bool mesa = Chance(2);
    const std::string otherwise = Label();
    Compare();
    Add("s_and_saveexec_{} {}, {}", bits_, saved, Vcc());
    if (!mesa) Add("s_xor_{0} {1}, {2}, {1}", bits_, saved, Exec());
    Add("s_cbranch_execz {}", otherwise);
    Body(depth);
    Add(fmt::runtime(mesa ? "{3}:\ns_andn2_{0} {2}, {1}, {2}" : "{3}:\ns_andn2_saveexec_{0} {1}, {1}"), bits_,
        saved, Exec(), otherwise);
    if (Chance(2)) Body(depth);
    Add(fmt::runtime(mesa ? "s_mov_{0} {2}, {1}" : "s_or_{0} {2}, {2}, {1}"), bits_, saved, Exec());
  }

  void UniformLoop(unsigned depth, unsigned counter) {
    const std::string top = Label();
    const std::string end = Label();
    const bool tests_first = Chance(2);
    const unsigned trips = Below(4);
    Add("s_mov_b32 s{}, 0\n{}:", counter, top);
    if (tests_first) Add("s_cmp_ge_u32 s{}, {}\ns_cbranch_scc1 {}", counter, trips, end);
    const unsigned outer = std::exchange(counter_, counter);
    Body(depth);
    counter_ = outer;
    Add("s_add_u32 s{0}, s{0}, 1\ns_cmp_lt_u32 s{0}, {1}\ns_cbranch_scc1 {2}\n{3}:", counter, trips, top,
        end);
  }

  void DivergentLoop(unsigned depth, const std::string& done) {
    const std::string top = Label();
    Add("v_bfe_u32 v{}, v0, {}, 2\ns_mov_{} {}, 0\n{}:", 20 + depth, Below(3), bits_, done, top);
    Body(depth);
    Add("v_add_nc_u32 v{0}, -1, v{0}\nv_cmp_gt_i32 {1}, 0, v{0}", 20 + depth, Vcc());
    Add("s_or_{0} {1}, {2}, {1}\ns_andn2_{0} {3}, {3}, {1}\ns_cbranch_execnz {4}\ns_or_{0} {3}, {3}, {1}",
        bits_, done, Vcc(), Exec(), top);
  }

  void MoreLanes(unsigned depth, const std::string& saved) {
    Add(fmt::runtime(Chance(2) ? "s_mov_{0} {1}, {2}\ns_wqm_{0} {2}, {2}" : "s_or_saveexec_{0} {1}, -1"),
        bits_, saved, Exec());
    Body(std::max(depth, kDeepest));
    Add("s_mov_{} {}, {}", bits_, Exec(), saved);
  }

  void Statement(unsigned depth) {
    const unsigned own = 32 + 8 * depth;
    const unsigned kind = Below(depth < kDeepest ? 16 : 10);
    if (kind < 5) return Vector();
    if (kind < 7) return Constants(depth);
    if (kind < 10) return Odd();
    if (kind < 12) return Branch(depth, Mask(own));
    if (kind < 14) return UniformLoop(depth, own);
    return kind == 14 ? DivergentLoop(depth, Mask(own)) : MoreLanes(depth, Mask(own));
  }

  std::mt19937_64 random_;
  bool wave32_;
  const char* bits_;
  std::string text_;
  size_t count_ = 0;
  unsigned labels_ = 0;
  unsigned counter_ = 0;  // The SGPR that counts the innermost uniform loop.
};

}  // namespace

std::string RandomHalfKernel(uint64_t seed, size_t least_instructions) {
  return Generator(seed).Run(least_instructions);
}

}  // namespace halfwave::testing
