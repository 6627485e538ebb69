#include <algorithm>
#include <cstring>

#include "sim/lanes/arithmetic.h"
#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {
namespace {

using enum Op;
using u32 = uint32_t;
using i32 = int32_t;
using u64 = uint64_t;
using i64 = int64_t;

template <class T>
T Join(const u32* low, const u32* high) {
  return static_cast<T>(sizeof(T) == 4 ? *low : u64{*high} << 32 | *low);
}

// Four waves at a time, running or not, which every host has vectors for.
constexpr u32 kChunk = 4;
using Chunk = std::array<u32, kChunk>;

void Blend(u32* to, const Chunk& values, const Chunk& selected) {
  Chunk words;
  std::memcpy(words.data(), to, sizeof(words));
  for (u32 i = 0; i < kChunk; ++i) words[i] ^= (words[i] ^ values[i]) & selected[i];
  std::memcpy(to, words.data(), sizeof(words));
}

// A semantic takes two sources and, if it reads or writes it, SCC. A Result of void is a comparison.
template <class Result, class A, class B, class Function>
void Run(const LaneJob& job, LaneState& state) {
  constexpr bool kUsesScc = !std::is_invocable_v<Function, A, B>;
  const Crew& crew = Crew::Of(state);
  const u32 size = crew.size;
  const u32* a_low = state.file + job.in[0].at;
  const u32* a_high = state.file + (job.in[0].at + job.in[0].high);
  const u32* b_low = state.file + job.in[1].at;
  const u32* b_high = state.file + (job.in[1].at + job.in[1].high);
  u32* out = state.file + job.out;
  u32* scc_words = state.file + job.mask_out;
  for (size_t first = 0; first < size; first += kChunk) {
    Chunk low;
    Chunk high;
    Chunk flags;
    Chunk selected;
    std::memcpy(selected.data(), &crew.selected[first], sizeof(selected));
    const auto run_wave = [&](size_t i) {
      const A a = Join<A>(a_low + first + i, a_high + first + i);
      const B b = Join<B>(b_low + first + i, b_high + first + i);
      if constexpr (std::is_void_v<Result>) {
        flags[i] = Function{}(a, b) ? 1 : 0;
      } else {
        Result result{};
        if constexpr (kUsesScc) {
          bool scc = scc_words[first + i] != 0;
          result = static_cast<Result>(Function{}(a, b, scc));
          flags[i] = scc ? 1 : 0;
        } else {
          result = static_cast<Result>(Function{}(a, b));
        }
        low[i] = static_cast<u32>(result);
        high[i] = static_cast<u32>(static_cast<u64>(result) >> 32);
      }
    };
    // 64-bit values do not vectorise. Unrolled, they at least stay in registers, and stall no load of the
    // chunk. NOLINTNEXTLINE(bugprone-branch-clone): the pragmas differ.
    if constexpr (sizeof(A) == 8) {
#pragma GCC unroll 4
      for (size_t i = 0; i < kChunk; ++i) run_wave(i);
    } else {
      for (size_t i = 0; i < kChunk; ++i) run_wave(i);
    }
    if constexpr (std::is_void_v<Result> || kUsesScc) Blend(scc_words + first, flags, selected);
    if constexpr (!std::is_void_v<Result>) {
      Blend(out + first, low, selected);
      if constexpr (sizeof(Result) == 8) Blend(out + size + first, high, selected);
    }
  }
}

// For a semantic under which each bit stands alone. Its 64 bits are never joined, which would keep the host
// from using vectors. SCC says whether the result is other than zero.
template <u32 kDwords, class Function>
void RunBitwise(const LaneJob& job, LaneState& state) {
  const Crew& crew = Crew::Of(state);
  const auto load = [](const u32* words) {
    Chunk chunk;
    std::memcpy(chunk.data(), words, sizeof(chunk));
    return chunk;
  };
  u32* file = state.file;
  const LaneJob own = job;
  const u32 size = crew.size;
  for (size_t first = 0; first < size; first += kChunk) {
    std::array<Chunk, kDwords> results;
#pragma GCC unroll 2
    for (u32 dword = 0; dword < kDwords; ++dword) {
      const Chunk a = load(file + (own.in[0].at + dword * own.in[0].high) + first);
      const Chunk b = load(file + (own.in[1].at + dword * own.in[1].high) + first);
      for (size_t i = 0; i < kChunk; ++i) results[dword][i] = Function{}(a[i], b[i]);
    }
    const Chunk selected = load(&crew.selected[first]);
    Chunk flags;
    for (size_t i = 0; i < kChunk; ++i) flags[i] = (results.front()[i] | results.back()[i]) != 0 ? 1 : 0;
    Blend(file + own.mask_out + first, flags, selected);
    Blend(file + own.out + first, results[0], selected);
    if constexpr (kDwords == 2) Blend(file + own.out + size + first, results[1], selected);
  }
}

template <class Result, class A = Result, class B = A, class Function>
LaneKernel Scalar(Function /*semantic*/) {
  return Run<Result, A, B, Function>;
}

// SCC says whether the result is other than zero.
template <class Result, class A = Result, class B = A, class Function>
LaneKernel NonZero(Function /*semantic*/) {
  return Scalar<Result, A, B>([](A a, B b, bool& scc) {
    const auto result = static_cast<Result>(Function{}(a, b));
    scc = result != 0;
    return result;
  });
}

// SCC says whether the exact result does not fit.
template <class T, class Function>
LaneKernel Overflowing(Function /*semantic*/) {
  return Scalar<T>([](i64 a, i64 b, bool& scc) {
    const i64 exact = Function{}(a, b, scc ? 1 : 0);
    scc = exact != static_cast<T>(exact);
    return exact;
  });
}

struct Table {
  EnumArray<Op, LaneKernel> kernels;

  void Bind(std::initializer_list<Op> ops, LaneKernel kernel) {
    for (const Op op : ops) kernels[op] = kernel;
  }
  // The same semantic for 32 and 64 bits.
  template <class Function>
  void Logic(Op narrow, Op wide, Function function) {
    kernels[narrow] = NonZero<u32>(function);
    kernels[wide] = NonZero<u64>(function);
  }
  template <class Function>
  void Bitwise(Op narrow, Op wide, Function /*function*/) {
    kernels[narrow] = RunBitwise<1, Function>;
    kernels[wide] = RunBitwise<2, Function>;
  }
  template <class Function>
  void Search(Op narrow, Op wide, Function function) {
    kernels[narrow] = Scalar<u32>(function);
    kernels[wide] = Scalar<u32, u64>(function);
  }
  template <class Function>
  void Compare(std::initializer_list<Op> as_signed, std::initializer_list<Op> as_unsigned,
               Function function) {
    Bind(as_signed, Scalar<void, i32>(function));
    Bind(as_unsigned, Scalar<void, u32>(function));
  }
};

template <class T>
constexpr u32 ShiftCount(u32 count) {
  return count & (sizeof(T) * 8 - 1);
}

template <class T>
constexpr T AnyOfEachQuad(T x) {
  return (x | x >> 1 | x >> 2 | x >> 3) & static_cast<T>(0x1111111111111111);
}

void BindArithmetic(Table& t) {
  t.Bind({s_add_u32}, Scalar<u32>([](u32 a, u32 b, bool& scc) { return scc = a + b < a, a + b; }));
  t.Bind({s_sub_u32}, Scalar<u32>([](u32 a, u32 b, bool& scc) { return scc = a < b, a - b; }));
  t.Bind({s_add_i32, s_addk_i32}, Scalar<u32>([](u32 a, u32 b, bool& scc) {
           return scc = (~(a ^ b) & (a ^ (a + b))) >> 31 != 0, a + b;
         }));
  t.Bind({s_sub_i32}, Scalar<u32>([](u32 a, u32 b, bool& scc) {
           return scc = ((a ^ b) & (a ^ (a - b))) >> 31 != 0, a - b;
         }));
  t.Bind({s_addc_u32}, Overflowing<u32>([](i64 a, i64 b, i64 carry) { return a + b + carry; }));
  t.Bind({s_subb_u32}, Overflowing<u32>([](i64 a, i64 b, i64 borrow) { return a - b - borrow; }));
  t.Bind({s_lshl1_add_u32}, Overflowing<u32>([](i64 a, i64 b, i64) { return a * 2 + b; }));
  t.Bind({s_lshl2_add_u32}, Overflowing<u32>([](i64 a, i64 b, i64) { return a * 4 + b; }));
  t.Bind({s_lshl3_add_u32}, Overflowing<u32>([](i64 a, i64 b, i64) { return a * 8 + b; }));
  t.Bind({s_lshl4_add_u32}, Overflowing<u32>([](i64 a, i64 b, i64) { return a * 16 + b; }));
  t.Bind({s_mul_i32, s_mulk_i32}, Scalar<u32>([](u32 a, u32 b) { return a * b; }));
  t.Bind({s_mul_hi_u32}, Scalar<u32>([](u64 a, u64 b) { return a * b >> 32; }));
  t.Bind({s_mul_hi_i32}, Scalar<i32>([](i64 a, i64 b) { return a * b >> 32; }));
  const auto min = [](auto a, auto b, bool& scc) { return scc = a < b, std::min(a, b); };
  const auto max = [](auto a, auto b, bool& scc) { return scc = a > b, std::max(a, b); };
  t.Bind({s_min_i32}, Scalar<i32>(min));
  t.Bind({s_min_u32}, Scalar<u32>(min));
  t.Bind({s_max_i32}, Scalar<i32>(max));
  t.Bind({s_max_u32}, Scalar<u32>(max));
  t.Bind({s_absdiff_i32, s_abs_i32},
         NonZero<u32>([](u32 a, u32 b) { return static_cast<i32>(a - b) < 0 ? b - a : a - b; }));
}

void BindMoves(Table& t) {
  const auto first = [](auto a, auto) { return a; };
  const auto select = [](auto a, auto b, const bool& scc) { return scc ? a : b; };
  t.Bind({s_mov_b32, s_movk_i32}, Scalar<u32>(first));
  t.Bind({s_mov_b64}, Scalar<u64>(first));
  t.Bind({s_cselect_b32, s_cmov_b32, s_cmovk_i32}, Scalar<u32>(select));
  t.Bind({s_cselect_b64, s_cmov_b64}, Scalar<u64>(select));
  t.Bind({s_sext_i32_i8}, Scalar<u32>([](u32 a, u32) { return SignExtend(a, 8); }));
  t.Bind({s_sext_i32_i16}, Scalar<u32>([](u32 a, u32) { return SignExtend(a, 16); }));
  t.Bind({s_pack_ll_b32_b16}, Scalar<u32>([](u32 a, u32 b) { return (a & 0xffff) | b << 16; }));
  t.Bind({s_pack_lh_b32_b16}, Scalar<u32>([](u32 a, u32 b) { return (a & 0xffff) | (b & 0xffff0000); }));
  t.Bind({s_pack_hh_b32_b16}, Scalar<u32>([](u32 a, u32 b) { return a >> 16 | (b & 0xffff0000); }));
}

void BindLogic(Table& t) {
  t.Bitwise(s_and_b32, s_and_b64, [](auto a, auto b) { return a & b; });
  t.Bitwise(s_or_b32, s_or_b64, [](auto a, auto b) { return a | b; });
  t.Bitwise(s_xor_b32, s_xor_b64, [](auto a, auto b) { return a ^ b; });
  t.Bitwise(s_andn2_b32, s_andn2_b64, [](auto a, auto b) { return a & ~b; });
  t.Bitwise(s_orn2_b32, s_orn2_b64, [](auto a, auto b) { return a | ~b; });
  t.Bitwise(s_nand_b32, s_nand_b64, [](auto a, auto b) { return ~(a & b); });
  t.Bitwise(s_nor_b32, s_nor_b64, [](auto a, auto b) { return ~(a | b); });
  t.Bitwise(s_xnor_b32, s_xnor_b64, [](auto a, auto b) { return ~(a ^ b); });
  t.Bitwise(s_not_b32, s_not_b64, [](auto a, auto) { return ~a; });
  t.Logic(s_wqm_b32, s_wqm_b64, [](auto a, auto) { return AnyOfEachQuad(a) * 15; });
  t.Logic(s_quadmask_b32, s_quadmask_b64, [](auto a, auto) {
    u32 quads = 0;
    for (const unsigned bit : SetBits(AnyOfEachQuad(a))) quads |= 1U << bit / 4;
    return quads;
  });
  t.Bind({s_bitreplicate_b64_b32}, Scalar<u64, u32>([](u32 a, u32) {
           u64 doubled = 0;
           for (const unsigned bit : SetBits(a)) doubled |= u64{3} << 2 * bit;
           return doubled;
         }));
  t.Search(s_ff0_i32_b32, s_ff0_i32_b64, [](auto a, auto) { return lane::LowestOne(~a); });
  t.Search(s_ff1_i32_b32, s_ff1_i32_b64, [](auto a, auto) { return lane::LowestOne(a); });
  t.Search(s_flbit_i32_b32, s_flbit_i32_b64, [](auto a, auto) { return lane::LeadingZeros(a); });
  t.Search(s_flbit_i32, s_flbit_i32_i64,
           []<class T>(T a, T) { return lane::LeadingSignBits(static_cast<std::make_signed_t<T>>(a)); });
  t.Search(s_bcnt0_i32_b32, s_bcnt0_i32_b64,
           [](auto a, auto, bool& scc) { return scc = ~a != 0, std::popcount(~a); });
  t.Search(s_bcnt1_i32_b32, s_bcnt1_i32_b64,
           [](auto a, auto, bool& scc) { return scc = a != 0, std::popcount(a); });
}

// `ops` are: lshl, lshr, ashr, bfe unsigned and signed, bfm, brev, bitset 0 and 1, bitcmp 0 and 1.
template <class T>
void BindBits(Table& t, std::array<Op, 11> ops) {
  using Signed = std::make_signed_t<T>;
  t.Bind({ops[0]}, NonZero<T, T, u32>([](T a, u32 n) { return a << ShiftCount<T>(n); }));
  t.Bind({ops[1]}, NonZero<T, T, u32>([](T a, u32 n) { return a >> ShiftCount<T>(n); }));
  t.Bind({ops[2]}, NonZero<T, Signed, u32>([](Signed a, u32 n) { return a >> ShiftCount<T>(n); }));
  t.Bind({ops[3]}, NonZero<T, T, u32>([](T a, u32 field) {
           return BitField(a, ShiftCount<T>(field), BitField(field, 16, 7));
         }));
  t.Bind({ops[4]}, NonZero<T, Signed, u32>([](i64 a, u32 field) {
           const u32 width = std::min(BitField(field, 16, 7), 64U);
           return width == 0 ? 0 : SignExtend(static_cast<u64>(a >> ShiftCount<T>(field)), width);
         }));
  t.Bind({ops[5]}, Scalar<T, u32>([](u32 width, u32 n) {
           return LowBits<T>(ShiftCount<T>(width)) << ShiftCount<T>(n);
         }));
  t.Bind({ops[6]}, Scalar<T>([](T a, T) { return lane::ReverseBits(a); }));
  t.Bind({ops[7]}, Scalar<T, u32, T>([](u32 n, T old) { return old & ~(T{1} << ShiftCount<T>(n)); }));
  t.Bind({ops[8]}, Scalar<T, u32, T>([](u32 n, T old) { return old | T{1} << ShiftCount<T>(n); }));
  t.Bind({ops[9]}, Scalar<void, T, u32>([](T a, u32 n) { return (a >> ShiftCount<T>(n) & 1) == 0; }));
  t.Bind({ops[10]}, Scalar<void, T, u32>([](T a, u32 n) { return (a >> ShiftCount<T>(n) & 1) != 0; }));
}

Table MakeTable() {
  Table t;
  BindArithmetic(t);
  BindMoves(t);
  BindLogic(t);
  BindBits<u32>(t, {s_lshl_b32, s_lshr_b32, s_ashr_i32, s_bfe_u32, s_bfe_i32, s_bfm_b32, s_brev_b32,
                    s_bitset0_b32, s_bitset1_b32, s_bitcmp0_b32, s_bitcmp1_b32});
  BindBits<u64>(t, {s_lshl_b64, s_lshr_b64, s_ashr_i64, s_bfe_u64, s_bfe_i64, s_bfm_b64, s_brev_b64,
                    s_bitset0_b64, s_bitset1_b64, s_bitcmp0_b64, s_bitcmp1_b64});
  t.Compare({s_cmp_eq_i32, s_cmpk_eq_i32}, {s_cmp_eq_u32, s_cmpk_eq_u32}, std::equal_to<>());
  t.Compare({s_cmp_lg_i32, s_cmpk_lg_i32}, {s_cmp_lg_u32, s_cmpk_lg_u32}, std::not_equal_to<>());
  t.Compare({s_cmp_gt_i32, s_cmpk_gt_i32}, {s_cmp_gt_u32, s_cmpk_gt_u32}, std::greater<>());
  t.Compare({s_cmp_ge_i32, s_cmpk_ge_i32}, {s_cmp_ge_u32, s_cmpk_ge_u32}, std::greater_equal<>());
  t.Compare({s_cmp_lt_i32, s_cmpk_lt_i32}, {s_cmp_lt_u32, s_cmpk_lt_u32}, std::less<>());
  t.Compare({s_cmp_le_i32, s_cmpk_le_i32}, {s_cmp_le_u32, s_cmpk_le_u32}, std::less_equal<>());
  t.Bind({s_cmp_eq_u64}, Scalar<void, u64>(std::equal_to<>()));
  t.Bind({s_cmp_lg_u64}, Scalar<void, u64>(std::not_equal_to<>()));
  return t;
}

void EmitScalar(Lowering& lowering, Op op, uint32_t out, LaneInput a, LaneInput b) {
  static const Table table = MakeTable();
  if (table.kernels[op] == nullptr) RefuseLine("{} cannot be run", Info(op).name);
  lowering.Emit(
      {.run = table.kernels[op], .in = {a, b}, .out = out, .mask_out = lowering.layout.Scalar(kScc)});
}

// s_OP_saveexec_bN and s_OP_wrexec_bN are s_OP_bN on EXEC, and a move. The n1 forms are n2 reversed.
void LowerExecUpdate(Lowering& lowering, LaneInput source) {
  const Instruction& inst = lowering.inst();
  const std::string_view name = inst.info().name;
  std::string logic = fmt::format("{}{}", name.substr(0, name.find('_', 2)), name.substr(name.rfind('_')));
  const size_t reversed = logic.find("n1");
  if (reversed != std::string::npos) logic[reversed + 1] = '2';
  const LaneInput exec = lowering.ScalarRegister(kExec);
  const LaneInput result = lowering.ScalarRegister(FileLayout::kScratchPad);
  const Op move = inst.dst().dwords == 2 ? s_mov_b64 : s_mov_b32;
  const bool n1 = reversed != std::string::npos;
  EmitScalar(lowering, FindOp(logic).value(), result.at, n1 ? exec : source, n1 ? source : exec);
  EmitScalar(lowering, move, lowering.ScalarOutput(inst.dst()),
             name.find("wrexec") != std::string_view::npos ? result : exec, exec);
  EmitScalar(lowering, move, exec.at, result, result);
}

void MoveIndexed(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const Instruction& inst = crew.machine.InstructionOf(job);
  const unsigned dwords = inst.dst().dwords;
  for (const unsigned wave : SetBits(crew.running)) {
    const u32 m0 = crew.Scalar(kM0, wave);
    const bool both = inst.op == s_movrelsd_2_b32;
    const bool to = inst.op == s_movreld_b32 || inst.op == s_movreld_b64;
    const auto steps = [&](const Operand& operand, u32 index) {
      if (index != 0 && (u64{operand.reg.code} + index + dwords > kTtmp.code || index % dwords != 0)) {
        crew.machine.Fault(
            job.instruction, crew.waves[wave],
            fmt::format("M0 adds {} to {}, which is no such SGPR", index, OperandName(operand)));
      }
      return index * crew.size;
    };
    LaneInput source = job.in[0];
    source.at += steps(inst.src(0), both ? BitField(m0, 0, 10) : to ? 0 : m0);
    const u32 out = job.out + steps(inst.dst(), both ? BitField(m0, 16, 10) : to ? m0 : 0);
    const u32* low = crew.file + source.at + wave;
    const u64 value = dwords == 2 ? Join<u64>(low, crew.file + (source.at + source.high) + wave) : *low;
    for (unsigned i = 0; i < dwords; ++i)
      crew.file[out + i * crew.size + wave] = static_cast<u32>(value >> 32 * i);
  }
}

}  // namespace

void EmitScalarMove(Lowering& lowering, uint32_t out, LaneInput value) {
  EmitScalar(lowering, s_mov_b64, out, value, value);
}

void LowerScalar(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const OpInfo& info = inst.info();
  const uint32_t out = lowering.ScalarOutput(inst.dst());
  LaneInput a = lowering.ScalarInput(inst.src(0), info.source(0));
  LaneInput b = info.Has(kTied) ? lowering.ScalarInput(inst.dst(), info.result())
                                : lowering.ScalarInput(inst.src(1), info.source(1));
  if (info.Has(kWritesExec)) return LowerExecUpdate(lowering, a);
  if (info.Has(kIndexed)) {
    if (inst.dst().reg >= kTtmp || (inst.src(0).reg == kNull && info.name.starts_with("s_movrels")))
      RefuseLine("{} can only index SGPRs and VCC", info.name);
    return lowering.Emit({.run = MoveIndexed, .in = {a}, .out = out});
  }
  if (info.format == Format::Sopk) {
    const uint32_t immediate = inst.Get(Field::Simm16);
    (inst.src(0).present() ? b : a) = lowering.Constant(
        info.name.ends_with("u32") ? immediate : static_cast<u32>(SignExtend(immediate, 16)));
  }
  EmitScalar(lowering, inst.op, out, a, b);
}

}  // namespace halfwave::rdna2
