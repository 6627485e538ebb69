// The scalar ALU against sections 12.1 to 12.4 of the manual.

#include <gtest/gtest.h>

#include <map>

#include "tests/conformance/harness.h"

namespace halfwave::conformance {
namespace {

using namespace rdna2;

// One instruction's view of the wave. `a` and `b` are sign-extended if the mnemonic ends in a signed type.
struct Step {
  Wide a = 0;
  Wide b = 0;
  Wide d = 0;
  Wide exec = 0;
  bool scc = false;
  unsigned bits = 32;  // Of the first source.

  unsigned Position(Wide x) const { return static_cast<unsigned>(x & (bits - 1)); }
  void Set(Wide result) {
    d = result;
    scc = Unsigned(result, bits) != 0;
  }
  void SetWithCarry(Wide result) {
    d = result;
    scc = result != Unsigned(result, 32);
  }
  void SetWithOverflow(Wide result) {
    d = result;
    scc = result != Signed(result, 32);
  }
};

class References {
 public:
  using Function = std::function<void(Step&)>;

  References() {
    AddArithmetic();
    AddLogic();
    AddFields();
    AddComparisons();
  }

  std::map<std::string, Function, std::less<>> functions;

 private:
  // A "*" stands for each of 32 and 64.
  void Add(const std::string& names, const Function& function) {
    for (const std::string& name : Split(names, ' ')) {
      if (name.ends_with('*')) {
        Add(fmt::format("{0}32 {0}64", name.substr(0, name.size() - 1)), function);
      } else {
        functions["s_" + name] = function;
      }
    }
  }

  void AddArithmetic() {
    Add("mov_b* movk_i32", [](Step& s) { s.d = s.a; });
    Add("cmov_b* cmovk_i32", [](Step& s) { s.d = s.scc ? s.a : s.d; });
    Add("cselect_b*", [](Step& s) { s.d = s.scc ? s.a : s.b; });
    Add("add_u32", [](Step& s) { s.SetWithCarry(s.a + s.b); });
    Add("sub_u32", [](Step& s) { s.SetWithCarry(s.a - s.b); });
    Add("addc_u32", [](Step& s) { s.SetWithCarry(s.a + s.b + s.scc); });
    Add("subb_u32", [](Step& s) { s.SetWithCarry(s.a - s.b - s.scc); });
    Add("add_i32", [](Step& s) { s.SetWithOverflow(s.a + s.b); });
    Add("sub_i32", [](Step& s) { s.SetWithOverflow(s.a - s.b); });
    Add("addk_i32", [](Step& s) { s.SetWithOverflow(Signed(s.d, 32) + s.a); });
    Add("mulk_i32", [](Step& s) { s.d *= s.a; });
    Add("mul_i32", [](Step& s) { s.d = s.a * s.b; });
    Add("mul_hi_u32 mul_hi_i32", [](Step& s) { s.d = s.a * s.b >> 32; });
    Add("min_u32 min_i32", [](Step& s) { s.d = (s.scc = s.a < s.b) ? s.a : s.b; });
    Add("max_u32 max_i32", [](Step& s) { s.d = (s.scc = s.a > s.b) ? s.a : s.b; });
    Add("abs_i32 absdiff_i32", [](Step& s) { s.Set(Signed(s.a - s.b, 32) < 0 ? s.b - s.a : s.a - s.b); });
    for (int n = 1; n <= 4; ++n)
      Add(fmt::format("lshl{}_add_u32", n), [n](Step& s) { s.SetWithCarry((s.a << n) + s.b); });
  }

  void AddLogic(const char* name, Wide (*combine)(Wide, Wide)) {
    Add(fmt::format("{}_b*", name), [=](Step& s) { s.Set(combine(s.a, s.b)); });
    const auto write_exec = [=](Step& s) {
      s.Set(combine(s.a, s.exec));
      s.exec = Inserted(s.exec, s.d, 0, s.bits);
    };
    Add(fmt::format("{}_wrexec_b*", name), write_exec);
    Add(fmt::format("{}_saveexec_b*", name), [=](Step& s) {
      const Wide saved = s.exec;
      write_exec(s);
      s.d = saved;
    });
  }

  void AddLogic() {
    AddLogic("and", [](Wide a, Wide b) { return a & b; });
    AddLogic("or", [](Wide a, Wide b) { return a | b; });
    AddLogic("xor", [](Wide a, Wide b) { return a ^ b; });
    AddLogic("nand", [](Wide a, Wide b) { return ~(a & b); });
    AddLogic("nor", [](Wide a, Wide b) { return ~(a | b); });
    AddLogic("xnor", [](Wide a, Wide b) { return ~(a ^ b); });
    AddLogic("andn1", [](Wide a, Wide b) { return ~a & b; });
    AddLogic("andn2", [](Wide a, Wide b) { return a & ~b; });
    AddLogic("orn1", [](Wide a, Wide b) { return ~a | b; });
    AddLogic("orn2", [](Wide a, Wide b) { return a | ~b; });
    Add("not_b*", [](Step& s) { s.Set(~s.a); });
    Add("lshl_b*", [](Step& s) { s.Set(s.a << s.Position(s.b)); });
    Add("lshr_b* ashr_i*", [](Step& s) { s.Set(s.a >> s.Position(s.b)); });
  }

  template <class Test>
  static Wide BitsWhere(unsigned count, Test holds) {
    Wide result = 0;
    for (unsigned i = 0; i < count; ++i) result |= Wide{holds(i)} << i;
    return result;
  }

  void AddFields() {
    Add("bfm_b32", [](Step& s) { s.d = Unsigned(-1, s.a & 31) << (s.b & 31); });
    Add("bfm_b64", [](Step& s) { s.d = Unsigned(-1, s.a & 63) << (s.b & 63); });
    Add("bfe_u*", [](Step& s) { s.Set(Unsigned(s.a >> s.Position(s.b), s.b >> 16 & 127)); });
    Add("bfe_i*", [](Step& s) {
      const auto width = static_cast<unsigned>(s.b >> 16 & 127);
      s.Set(width == 0 ? 0 : Signed(s.a >> s.Position(s.b), width));
    });
    Add("pack_ll_b32_b16", [](Step& s) { s.d = Inserted(s.a, s.b, 16, 16); });
    Add("pack_lh_b32_b16", [](Step& s) { s.d = Inserted(s.a, s.b >> 16, 16, 16); });
    Add("pack_hh_b32_b16", [](Step& s) { s.d = Inserted(s.a >> 16, s.b >> 16, 16, 16); });
    Add("sext_i32_i8", [](Step& s) { s.d = Signed(s.a, 8); });
    Add("sext_i32_i16", [](Step& s) { s.d = Signed(s.a, 16); });
    Add("bitset0_b32", [](Step& s) { s.d = Inserted(s.d, 0, s.a & 31, 1); });
    Add("bitset1_b32", [](Step& s) { s.d = Inserted(s.d, 1, s.a & 31, 1); });
    Add("bitset0_b64", [](Step& s) { s.d = Inserted(s.d, 0, s.a & 63, 1); });
    Add("bitset1_b64", [](Step& s) { s.d = Inserted(s.d, 1, s.a & 63, 1); });
    Add("brev_b*", [](Step& s) { s.d = Reversed(s.a, s.bits); });
    Add("bcnt0_i32_b*", [](Step& s) { s.Set(s.bits - Ones(s.a)); });
    Add("bcnt1_i32_b*", [](Step& s) { s.Set(Ones(s.a)); });
    Add("ff0_i32_b*", [](Step& s) { s.d = FirstWhere(s.bits, [&](unsigned i) { return !Bit(s.a, i); }); });
    Add("ff1_i32_b*", [](Step& s) { s.d = FirstWhere(s.bits, [&](unsigned i) { return Bit(s.a, i); }); });
    Add("flbit_i32_b* flbit_i32 flbit_i32_i64", [](Step& s) {
      s.d = FirstWhere(s.bits, [&](unsigned i) { return Bit(s.a, s.bits - 1 - i) != (s.a < 0); });
    });
    Add("wqm_b*",
        [](Step& s) { s.Set(BitsWhere(s.bits, [&](unsigned i) { return (s.a >> i / 4 * 4 & 15) != 0; })); });
    Add("quadmask_b*",
        [](Step& s) { s.Set(BitsWhere(16, [&](unsigned i) { return (s.a >> 4 * i & 15) != 0; })); });
    Add("bitreplicate_b64_b32",
        [](Step& s) { s.d = BitsWhere(64, [&](unsigned i) { return Bit(s.a, i / 2); }); });
  }

  void AddComparisons() {
    const auto add = [&](const char* name, bool (*holds)(Wide, Wide)) {
      Add(fmt::format("cmp_{0}_i32 cmp_{0}_u* cmpk_{0}_i32 cmpk_{0}_u32", name),
          [=](Step& s) { s.scc = holds(s.a, s.b); });
    };
    add("eq", [](Wide a, Wide b) { return a == b; });
    add("lg", [](Wide a, Wide b) { return a != b; });
    add("gt", [](Wide a, Wide b) { return a > b; });
    add("ge", [](Wide a, Wide b) { return a >= b; });
    add("lt", [](Wide a, Wide b) { return a < b; });
    add("le", [](Wide a, Wide b) { return a <= b; });
    Add("bitcmp0_b*", [](Step& s) { s.scc = !Bit(s.a, s.Position(s.b)); });
    Add("bitcmp1_b*", [](Step& s) { s.scc = Bit(s.a, s.Position(s.b)); });
  }
};

// An operand: SGPRs, a special register or a constant.
struct Place {
  std::string text;
  unsigned dwords = 1;
  unsigned reg = 0;
  Wide constant = 0;

  Wide Read(const WaveState& wave) const {
    if (reg != 0) return wave.Scalar(reg, dwords);
    if (text.starts_with("vcc")) return Unsigned(wave.vcc >> (text == "vcc_hi" ? 32 : 0), 32 * dwords);
    if (text.starts_with("exec")) return Unsigned(wave.exec, 32 * dwords);
    return text == "m0" ? wave.m0 : constant;
  }
  void Write(WaveState& wave, Wide value) const {
    if (reg != 0) wave.SetScalar(reg, value, dwords);
    if (text.starts_with("vcc"))
      wave.vcc = static_cast<uint64_t>(Inserted(wave.vcc, value, text == "vcc_hi" ? 32 : 0, 32 * dwords));
    if (text.starts_with("exec"))
      wave.exec = static_cast<uint64_t>(Inserted(wave.exec, value, 0, 32 * dwords));
    if (text == "m0") wave.m0 = static_cast<uint32_t>(value);
  }
};

Place Sgprs(unsigned reg, Type type) { return {Registers('s', reg, Dwords(type)), Dwords(type), reg}; }

Place Special(Type type, Random& random) {
  if (Dwords(type) == 2) return {random.Of({"vcc", "exec"}), 2};
  return {random.Of({"vcc_lo", "vcc_hi", "exec_lo", "m0", "null"})};
}

struct Form {
  std::vector<Place> sources;
  std::optional<Place> destination;
};

// Trial 0 is all SGPRs; each later one varies another thing.
Form MakeForm(const OpInfo& op, unsigned trial, Random& random) {
  Form form;
  for (unsigned i = 0; i < op.source_count(); ++i) form.sources.push_back(Sgprs(16 + 2 * i, op.source(i)));
  if (op.result() != Type::None)
    form.destination = Sgprs(trial == 1 ? random.Of({16U, 18U}) : 20, op.result());
  if (trial == 4 && form.destination && !Contains(op.name, "exec"))
    form.destination = Special(op.result(), random);
  if (op.format == Format::Sopk) {
    const uint64_t immediate = random.Integer(16);
    form.sources.push_back({fmt::format("{:#x}", immediate), 1, 0,
                            op.name.ends_with("u32") ? immediate : Unsigned(Signed(immediate, 16), 32)});
  } else if (trial >= 2) {
    const unsigned i = random.Below(op.source_count());
    const Constant constant = (trial == 2 ? InlineConstant : Literal)(op.source(i), random);
    form.sources[i] = trial == 4 ? Special(op.source(i), random)
                                 : Place{constant.text, Dwords(op.source(i)), 0, constant.value};
  }
  return form;
}

WaveState Apply(const OpInfo& op, const References::Function& reference, const Form& form, WaveState wave) {
  const bool is_signed = op.name[op.name.rfind('_') + 1] == 'i';
  const auto read = [&](const Place& place) {
    return is_signed ? Signed(place.Read(wave), 32 * place.dwords) : place.Read(wave);
  };
  Step step = {.a = read(form.sources[0]),
               .exec = wave.exec,
               .scc = wave.scc != 0,
               .bits = 32 * form.sources[0].dwords};
  if (form.sources.size() > 1) step.b = read(form.sources[1]);
  if (form.destination) step.d = form.destination->Read(wave);
  reference(step);
  wave.exec = static_cast<uint64_t>(step.exec);
  wave.scc = step.scc ? 1 : 0;
  if (form.destination) form.destination->Write(wave, step.d);
  return wave;
}

TEST(ScalarAlu, EveryOpcodeMatchesTheReference) {
  // The tests below and programs_test.cpp have these, but for s_rfe_b64, which is for trap handlers.
  const std::string_view elsewhere =
      "s_version s_getreg_b32 s_setreg_b32 s_setreg_imm32_b32 s_call_b64 s_waitcnt_vscnt s_waitcnt_vmcnt "
      "s_waitcnt_expcnt s_waitcnt_lgkmcnt s_subvector_loop_begin s_subvector_loop_end s_getpc_b64 "
      "s_setpc_b64 "
      "s_swappc_b64 s_rfe_b64 s_movrels_b32 s_movrels_b64 s_movreld_b32 s_movreld_b64 s_movrelsd_2_b32";
  const References references;
  for (const OpInfo& op : kOpcodes) {
    if (op.format >= Format::Sopp || Listed(elsewhere, op.name)) continue;
    const auto reference = references.functions.find(op.name);
    ASSERT_NE(reference, references.functions.end()) << op.name;
    Random random(op.name);
    for (unsigned trial = 0; trial < 5; ++trial) {
      const Form form = MakeForm(op, trial, random);
      Snippet snippet = {
          fmt::format("{} {}", op.name, form.destination ? form.destination->text + ", " : "")};
      for (const Place& source : form.sources)
        snippet.code += (snippet.code.back() == ' ' ? "" : ", ") + source.text;
      if (Dwords(op.result()) < 2 && Dwords(op.source(0)) < 2) snippet.lanes = random.Of({32U, 64U});
      Waves before = random.MakeWaves(trial == 0 ? 96 : 12, snippet);
      Waves expected;
      for (WaveState& wave : before) {
        if (form.destination && form.destination->reg != 0)
          form.destination->Write(wave, random.Value(op.result()));
        for (const Place& source : form.sources) {
          if (source.reg != 0)
            source.Write(
                wave, random.OneIn(6) ? form.sources.back().Read(wave) : random.Integer(32 * source.dwords));
        }
        expected.push_back(Apply(op, reference->second, form, wave));
      }
      ExpectStates(snippet, before, expected);
    }
  }
}

TEST(ScalarAlu, RelativeMovesAddM0) {
  Random random("relative");
  const auto index = [&](WaveState& wave) { wave.m0 = 2 * random.Below(4); };
  ExpectEffect({"s_movrels_b32 s17, s21"}, index, [](WaveState& w) { w.SetScalar(17, w.Scalar(21 + w.m0)); });
  ExpectEffect({"s_movreld_b32 s21, s17"}, index, [](WaveState& w) { w.SetScalar(21 + w.m0, w.Scalar(17)); });
  ExpectEffect({"s_movrels_b64 s[16:17], s[20:21]"}, index,
               [](WaveState& w) { w.SetScalar(16, w.Scalar(20 + w.m0, 2), 2); });
  ExpectEffect({"s_movreld_b64 s[20:21], s[16:17]"}, index,
               [](WaveState& w) { w.SetScalar(20 + w.m0, w.Scalar(16, 2), 2); });
  ExpectEffect(
      {"s_movrelsd_2_b32 s17, s21"}, [&](WaveState& w) { w.m0 = random.Below(8) << 16 | random.Below(8); },
      [](WaveState& w) { w.SetScalar(17 + (w.m0 >> 16), w.Scalar(21 + w.m0 % 1024)); });
}

TEST(ScalarAlu, FieldsOfTheModeAreReadAndWritten) {
  const auto set = [](WaveState& w, Wide value, unsigned first, unsigned bits) {
    w.mode = static_cast<uint32_t>(Inserted(w.mode, value, first, bits));
  };
  ExpectEffect({"s_setreg_b32 hwreg(HW_REG_MODE, 2, 7), s16"}, {},
               [&](WaveState& w) { set(w, w.Scalar(16), 2, 7); });
  ExpectEffect({"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0x1235"}, {},
               [&](WaveState& w) { set(w, 1, 4, 2); });
  ExpectEffect({"s_round_mode 9"}, {}, [&](WaveState& w) { set(w, 9, 0, 4); });
  ExpectEffect({"s_denorm_mode 6"}, {}, [&](WaveState& w) { set(w, 6, 4, 4); });
  ExpectEffect({"s_getreg_b32 s16, hwreg(HW_REG_MODE, 3, 5)", 64, {0x2b9}}, {},
               [](WaveState& w) { w.SetScalar(16, 0x17); });
}

TEST(ScalarAlu, ConditionsAreSourcesAndSteerBranches) {
  Random random("conditions");
  for (const unsigned lanes : {32U, 64U}) {
    const auto masks = [&](WaveState& w) {
      w.vcc = random.Of<uint64_t>({0, 1, uint64_t{1} << 40});
      w.exec = static_cast<uint64_t>(Unsigned(random.Of<uint64_t>({0, 1, uint64_t{1} << 40}), lanes));
    };
    const auto check = [&](const char* source, const char* taken, const char* other, auto holds) {
      ExpectEffect({fmt::format("s_mov_b32 s16, {}\ns_cbranch_{} one\ns_mov_b32 s17, 7\none:\n"
                                "s_cbranch_{} two\ns_mov_b32 s18, 7\ntwo:",
                                source, taken, other),
                    lanes},
                   masks, [&](WaveState& w) {
                     w.SetScalar(16, holds(w));
                     w.SetScalar(holds(w) ? 18 : 17, 7);
                   });
    };
    check("src_scc", "scc1", "scc0", [](const WaveState& w) { return w.scc != 0; });
    check("src_vccz", "vccz", "vccnz", [&](const WaveState& w) { return Unsigned(w.vcc, lanes) == 0; });
    check("src_execz", "execz", "execnz", [](const WaveState& w) { return w.exec == 0; });
  }
}

}  // namespace
}  // namespace halfwave::conformance
