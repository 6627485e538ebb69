#include "tests/conformance/harness.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <numbers>

#include "sim/lanes/targets.h"
#include "sim/loader/loader.h"

namespace halfwave::conformance {
namespace {

std::string Listing(const Snippet& snippet) {
  const uint32_t mode = snippet.mode.bits;
  return fmt::format(R"(.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
.text
test:
s_load_dwordx2 s[6:7], s[0:1], 0
s_waitcnt lgkmcnt(0)
{}
s_endpgm
.section .rodata
.amdhsa_kernel test
.amdhsa_group_segment_fixed_size {}
.amdhsa_private_segment_fixed_size {}
.amdhsa_user_sgpr_kernarg_segment_ptr 1
.amdhsa_user_sgpr_flat_scratch_init 1
.amdhsa_wavefront_size32 {:d}
.amdhsa_next_free_vgpr 32
.amdhsa_next_free_sgpr 56
.amdhsa_float_round_mode_32 {}
.amdhsa_float_round_mode_16_64 {}
.amdhsa_float_denorm_mode_32 {}
.amdhsa_float_denorm_mode_16_64 {}
.amdhsa_dx10_clamp {}
.amdhsa_ieee_mode {}
.amdhsa_fp16_overflow {}
.end_amdhsa_kernel
)",
                     snippet.code, snippet.memory == Snippet::Memory::Lds ? WaveState::kMemoryBytes : 0,
                     snippet.memory == Snippet::Memory::Scratch ? WaveState::kScratchBytes : 0,
                     snippet.lanes == 32, mode & 3, mode >> 2 & 3, mode >> 4 & 3, mode >> 6 & 3,
                     mode >> 8 & 1, mode >> 9 & 1, mode >> 23 & 1);
}

template <class T>
std::vector<T> RunOn(const Program& program, const std::vector<T>& buffer) {
  static const Chip chip = Chip::Load("rx6900xt", {});
  const size_t bytes = buffer.size() * sizeof(T);
  const auto contents = std::make_shared<Array>(DataType::U8, bytes);
  std::memcpy(contents->bytes().data(), buffer.data(), bytes);
  const Launch launch = {.file = "test.json",
                         .grid = Extent{{program.workgroup * program.groups, 1, 1}},
                         .workgroup = Extent{{program.workgroup, 1, 1}},
                         .buffers = {{.name = "buffer", .contents = contents}},
                         .args = std::vector<Argument>{{.buffer = "buffer"}},
                         .timing = program.timed};
  Outcome outcome = Run(
      {launch, std::make_shared<Source>("test.s", Listing(program.snippet)), chip, &ArchitectureOf(chip)});
  const std::span<T> result = outcome.outputs.at("buffer").contents.As<T>();
  return {result.data(), result.data() + result.size()};
}

// Copies WaveState::memory in or out, 16 bytes a lane at a time.
struct MemoryCopies {
  std::string in;
  std::string out;
};

MemoryCopies CopyMemory(const Snippet& snippet) {
  if (snippet.memory == Snippet::Memory::Global) return {};
  const bool lds = snippet.memory == Snippet::Memory::Lds;
  const unsigned share = lds ? WaveState::kMemoryBytes / snippet.lanes : WaveState::kScratchBytes;
  MemoryCopies copies = {fmt::format("v_mul_u32_u24 v20, {}, v0\nv_mov_b32 v21, 0\n", share)};
  if (!lds) {
    copies.in += "s_setreg_b32 hwreg(HW_REG_FLAT_SCR_LO), s2\ns_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s3\n";
  }
  for (unsigned at = 0; at < share; at += 16) {
    copies.in +=
        fmt::format("global_load_dwordx4 v[16:19], v20, s[8:9] offset:{0}\ns_waitcnt 0\n{1} offset:{0}\n", at,
                    lds ? "ds_write_b128 v20, v[16:19]" : "scratch_store_dwordx4 v21, v[16:19], off");
    copies.out +=
        fmt::format("{1} offset:{0}\ns_waitcnt 0\nglobal_store_dwordx4 v20, v[16:19], s[8:9] offset:{0}\n",
                    at, lds ? "ds_read_b128 v[16:19], v20" : "scratch_load_dwordx4 v[16:19], v21, off");
  }
  return copies;
}

// The scalar state leaves through the lanes of v16.
std::string SaveScalars(const std::string& code) {
  static_assert(offsetof(WaveState, exec) == 128 && offsetof(WaveState, vgprs) == 160);
  std::string text = "v_lshlrev_b32 v17, 2, v0\nv_mov_b32 v16, 0\n";
  // Only those that the code can reach, which keeps the listings short.
  const unsigned count = Contains(code, "load") ? 32 : 16;
  for (unsigned i = 0; i < count; ++i) text += fmt::format("v_writelane_b32 v16, s{}, {}\n", 16 + i, i);
  text += fmt::format("s_bfm_b64 exec, {}, 0\nglobal_store_dword v17, v16, s[6:7]\n", count);
  unsigned lane = 0;
  for (const char* reg : {"s48", "s49", "vcc_lo", "vcc_hi", "s52", "m0", "s54"})
    text += fmt::format("v_writelane_b32 v16, {}, {}\n", reg, lane++);
  return text + "s_mov_b64 exec, 0x7f\nglobal_store_dword v17, v16, s[6:7] offset:128\n";
}

std::string Wrap(const Snippet& snippet) {
  const MemoryCopies copies = CopyMemory(snippet);
  return fmt::format(R"(s_mul_i32 s5, s4, {}
s_add_u32 s6, s6, s5
s_addc_u32 s7, s7, 0
s_add_u32 s8, s6, {}
s_addc_u32 s9, s7, 0
{}v_mul_u32_u24 v1, 48, v0
global_load_dwordx4 v[4:7], v1, s[6:7] offset:160
global_load_dwordx4 v[8:11], v1, s[6:7] offset:176
global_load_dwordx4 v[12:15], v1, s[6:7] offset:192
s_load_dwordx16 s[16:31], s[6:7], 0
s_load_dwordx16 s[32:47], s[6:7], 64
s_load_dwordx8 s[48:55], s[6:7], 128
s_waitcnt 0
s_mov_b64 exec, s[48:49]
s_mov_b64 vcc, s[50:51]
s_mov_b32 m0, s53
s_cmp_lg_u32 s52, 0
{}
s_waitcnt 0
s_cselect_b32 s52, 1, 0
s_getreg_b32 s54, hwreg(HW_REG_MODE)
s_mov_b64 s[48:49], exec
s_mov_b64 exec, -1
global_store_dwordx4 v1, v[4:7], s[6:7] offset:160
global_store_dwordx4 v1, v[8:11], s[6:7] offset:176
global_store_dwordx4 v1, v[12:15], s[6:7] offset:192
{}{})",
                     sizeof(WaveState), offsetof(WaveState, memory), copies.in, snippet.code, copies.out,
                     SaveScalars(snippet.code));
}

std::string Hex(const uint32_t* words, size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += fmt::format(" {:08x}", words[i]);
  return text;
}

std::string FirstDifference(const WaveState& before, const WaveState& expected, const WaveState& got) {
  const auto show = [&](const std::string& what, size_t offset, size_t words) -> std::string {
    const auto at = [&](const WaveState& state) {
      return reinterpret_cast<const uint32_t*>(&state) + offset / 4;
    };
    if (std::memcmp(at(expected), at(got), 4 * words) == 0) return "";
    return fmt::format("{}\n  before  {}\n  expected{}\n  got     {}\n  s16 on  {}\n  exec {:x} vcc {:x}",
                       what, Hex(at(before), words), Hex(at(expected), words), Hex(at(got), words),
                       Hex(before.sgprs, 12), before.exec, before.vcc);
  };
  std::string text;
  for (unsigned lane = 0; lane < 64 && text.empty(); ++lane)
    text = show(fmt::format("v4 on, lane {}", lane), offsetof(WaveState, vgprs) + 48 * lane, 12);
  for (unsigned i = 0; i < 32 && text.empty(); i += 8) text = show(fmt::format("s{} on", 16 + i), 4 * i, 8);
  if (text.empty()) text = show("exec, vcc, scc, m0 and mode", offsetof(WaveState, exec), 8);
  for (unsigned at = 0; at < WaveState::kMemoryBytes && text.empty(); at += 32)
    text = show(fmt::format("memory at {}", at), offsetof(WaveState, memory) + at, 8);
  return text;
}

Wide ReadBytes(const void* from, unsigned bytes) {
  Wide value = 0;
  std::memcpy(&value, from, bytes);
  return value;
}

}  // namespace

unsigned Ones(Wide x) { return static_cast<unsigned>(std::popcount(static_cast<uint64_t>(x))); }

Wide Reversed(Wide x, unsigned bits) {
  Wide result = 0;
  for (unsigned i = 0; i < bits; ++i) result = result << 1 | (x >> i & 1);
  return result;
}

Wide WaveState::Scalar(unsigned reg, unsigned dwords) const {
  return ReadBytes(&sgprs[reg - kFirstSgpr], 4 * dwords);
}
void WaveState::SetScalar(unsigned reg, Wide value, unsigned dwords) {
  std::memcpy(&sgprs[reg - kFirstSgpr], &value, 4 * dwords);
}
Wide WaveState::Vector(unsigned reg, unsigned lane, unsigned dwords) const {
  return ReadBytes(&vgprs[lane][reg - kFirstVgpr], 4 * dwords);
}
void WaveState::SetVector(unsigned reg, unsigned lane, Wide value, unsigned dwords) {
  std::memcpy(&vgprs[lane][reg - kFirstVgpr], &value, 4 * dwords);
}
Wide WaveState::Load(size_t address, unsigned bytes) const { return ReadBytes(memory + address, bytes); }
void WaveState::Store(size_t address, Wide value, unsigned bytes) {
  std::memcpy(memory + address, &value, bytes);
}

std::vector<uint32_t> Execute(const Program& program, const std::vector<uint32_t>& buffer) {
  return RunOn(program, buffer);
}

Waves Execute(const Snippet& snippet, const Waves& waves) {
  Program program = {snippet, snippet.lanes, static_cast<uint32_t>(waves.size())};
  program.snippet.code = Wrap(snippet);
  return RunOn(program, waves);
}

void ExpectStates(const Snippet& snippet, const Waves& before, const Waves& expected) {
  const std::vector<std::string_view> targets = SimdTargets();
  for (const std::string_view target : targets) {
    UseSimdTarget(target);
    std::string failure;
    try {
      const Waves got = Execute(snippet, before);
      for (size_t i = 0; i < got.size() && failure.empty(); ++i) {
        if (std::memcmp(&got[i], &expected[i], sizeof(WaveState)) != 0)
          failure = fmt::format("wave {}: {}", i, FirstDifference(before[i], expected[i], got[i]));
      }
    } catch (const std::exception& error) {
      failure = error.what();
    }
    if (!failure.empty()) {
      ADD_FAILURE() << fmt::format("{}\n  wave{}, mode {:#x}, {}, {}", snippet.code, snippet.lanes,
                                   snippet.mode.bits, target, failure);
      break;
    }
    // Scalar instructions do not depend on the target.
    if (snippet.code.starts_with("s_") && !Contains(snippet.code, "\n")) break;
  }
  UseSimdTarget(targets.front());
}

void ExpectEffect(const Snippet& snippet, const Change& prepare, const Change& effect) {
  Waves before = Random(snippet.code + std::to_string(snippet.lanes)).MakeWaves(10, snippet);
  if (prepare) std::ranges::for_each(before, prepare);
  Waves expected = before;
  std::ranges::for_each(expected, effect);
  ExpectStates(snippet, before, expected);
}

Random::Random(std::string_view name) : state_(static_cast<uint64_t>(GTEST_FLAG_GET(random_seed))) {
  for (const char c : name) state_ = Next() + static_cast<uint8_t>(c);
}

// SplitMix64.
uint64_t Random::Next() {
  uint64_t z = state_ += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

uint64_t Random::Integer(unsigned bits) {
  const uint64_t all = ~uint64_t{0} >> (64 - bits);
  const uint64_t power = uint64_t{1} << Below(bits);
  switch (Below(8)) {
    case 0: return Of<uint64_t>({0, 1, all, all - 1, all / 2, all / 2 + 1, all / 2 + 2});
    case 1: return (power + Below(3) - 1) & all;
    case 2: return (0 - power + Below(3) - 1) & all;
    case 3: return Below(70);
    case 4: return (uint64_t{Below(600)} - 300) & all;
    case 5:
      return Next() & Of<uint64_t>({0x0f0f0f0f0f0f0f0f, 0xff00ff0000ff00ff, 0x007f003f, power - 1}) & all;
    default: return Next() & all;
  }
}

uint64_t Random::Float(FloatFormat format) {
  const uint64_t sign = Next() & format.Sign();
  const uint64_t least = format.LeastNormal();
  const uint64_t infinity = format.Infinity();
  const auto bias = static_cast<unsigned>(format.Bias());
  // Short fractions make ties.
  const uint64_t fraction =
      OneIn(2) ? Integer(format.fraction_bits) : (Next() << Below(format.fraction_bits)) & (least - 1);
  switch (Below(10)) {
    case 0: return sign | Of<uint64_t>({0, 0, 1, least - 1, least, infinity - 1, infinity, infinity});
    case 1:
      return sign | Of<uint64_t>({bias * least, bias * least - 1, bias * least + 1, (bias - 1) * least,
                                  (bias - 1) * least - 1, infinity | (fraction + (fraction == 0 ? 1 : 0))});
    case 2: return sign | Below(3) * least | fraction;
    case 3: return sign | (2 * bias - Below(3)) * least | fraction;
    case 4: return sign | Below(2 * bias + 1) * least | fraction;
    case 5: {
      // Near the limits of the narrower formats and of the integers.
      const unsigned reach = format == kHalf ? 14 : format == kDouble && OneIn(2) ? 152 : 34;
      return sign | (bias - reach + Below(2 * reach)) * least | fraction;
    }
    default: return sign | (bias - 4 + Below(8)) * least | fraction;
  }
}

Wide Random::Value(Type type) {
  switch (type) {
    case Type::F16:
    case Type::PkF16: return Float(kHalf) << 16 | Float(kHalf);
    case Type::B16:
    case Type::PkB16: return Integer(16) << 16 | Integer(16);
    case Type::F32: return Float(kSingle);
    case Type::F64: return Float(kDouble);
    case Type::B32: return Integer(32);
    case Type::B128: return Value(Type::B32) << 96 | Value(Type::B32) << 64 | Integer(64);
    default: return Integer(64);
  }
}

uint64_t Random::Exec(unsigned lanes) {
  const uint64_t noise = Next();
  return Of<uint64_t>({~uint64_t{0}, noise, noise, noise | Next(), noise << 32, noise >> 32, Integer(64)}) &
         ~uint64_t{0} >> (64 - lanes);
}

Mode Random::AnyMode() {
  // What compilers ask for has the fastest code in the executor, and so gets the most trials.
  if (OneIn(2)) return {Of<uint32_t>({0x3f0, 0x3c0, 0x1c0, 0x100})};
  return {Below(0x400) | (OneIn(4) ? Mode::kHalfOverflow : 0)};
}

Waves Random::MakeWaves(unsigned count, const Snippet& snippet) {
  static const std::vector<uint64_t> noise = [] {
    Random random("noise");
    std::vector<uint64_t> words(sizeof(WaveState));
    for (uint64_t& word : words) word = random.Next();
    return words;
  }();
  const bool all_active = OneIn(2);
  Waves waves(count);
  for (WaveState& wave : waves) {
    std::memcpy(&wave, noise.data() + Below(sizeof(WaveState) / 2), sizeof(WaveState));
    wave.exec = all_active ? ~uint64_t{0} >> (64 - snippet.lanes) : Exec(snippet.lanes);
    wave.scc &= 1;
    wave.mode = snippet.mode.bits;
  }
  return waves;
}

// Section 6.2.
Constant InlineConstant(Type type, Random& random) {
  const unsigned bits = 32 * rdna2::Dwords(type);
  if (type == Type::B16 || type == Type::PkB16 || random.OneIn(2)) {
    const int value = static_cast<int>(random.Below(81)) - 16;
    return {std::to_string(value), Unsigned(value, bits)};
  }
  const FloatFormat format = type == Type::F16 || type == Type::PkF16 ? kHalf : FloatOf(bits);
  if (random.OneIn(5)) {
    if (format == kDouble) return {"0.15915494309189532", 0x3fc45f306dc9c882};
    return {"0.15915494", Round(format, {}, MPFR_RNDN, std::numbers::inv_pi / 2)};
  }
  const double value = random.Of({0.5, 1.0, 2.0, 4.0}) * random.Of({1, -1});
  return {fmt::format("{:.1f}", value), format.Bits(value)};
}

// Section 6.2.1. Bits 8 and 9 keep it apart from every inline constant.
Constant Literal(Type type, Random& random) {
  const Wide word =
      Unsigned(random.Value(type == Type::F64 ? Type::F32 : type), rdna2::Is16Bit(type) ? 16 : 32);
  const Wide literal = Inserted(word, 2, 8, 2);
  return {fmt::format("{:#x}", static_cast<uint32_t>(literal)), type == Type::F64 ? literal << 32
                                                                : type == Type::I64
                                                                    ? Unsigned(Signed(literal, 32), 64)
                                                                    : literal};
}

std::string Registers(char file, unsigned first, unsigned count) {
  return count == 1 ? fmt::format("{}{}", file, first)
                    : fmt::format("{}[{}:{}]", file, first, first + count - 1);
}

bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool Listed(std::string_view words, std::string_view word) {
  return Contains(fmt::format(" {} ", words), fmt::format(" {} ", word));
}

std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

}  // namespace halfwave::conformance
