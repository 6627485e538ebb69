// Valid programs, run with and without timing, and before and after the rewrite passes.

#include "isa/cypress/encoding.h"
#include "isa/cypress/printer.h"
#include "isa/rdna2/encoding.h"
#include "isa/rdna2/printer.h"
#include "isa/rdna2/rules.h"
#include "models/json_input.h"
#include "sim/passes.h"
#include "tests/fuzz/targets.h"
#include "tests/support/random_kernel.h"

namespace halfwave::fuzz {
namespace {

// The input's first words. Machine code follows them.
struct Choices {
  static constexpr size_t kWords = 4;

  explicit Choices(std::span<const uint32_t> words)
      : kind(words[0] & 0xff),
        wave32((words[0] & 0x100) != 0),
        damaged_sgpr(4 + (words[0] >> 16) % 18),
        damage(words[1]),
        passes(words[2]),
        seed(words[3]) {}

  uint32_t kind;
  bool wave32;
  // Bits to flip in a descriptor or pointer.
  uint32_t damaged_sgpr;
  uint32_t damage;
  uint32_t passes;  // One for each hex digit.
  uint32_t seed;
};

// s[4:7] is a buffer, s[8:15] an image, s[16:19] a sampler, and s[20:21] a pointer.
// v[0:15] hold random bits, and v[16:31] small numbers, which make addresses.
constexpr std::string_view kPrologue = R"(s_mov_b32 s0, s2
s_movk_i32 s1, 0x8000
s_load_dwordx4 s[4:7], s[0:1], 0
s_load_dwordx8 s[8:15], s[0:1], 32
s_load_dwordx4 s[16:19], s[0:1], 64
s_load_dwordx2 s[20:21], s[0:1], 80
v_lshlrev_b32 v32, 6, v0
.irp r,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
v_bfe_u32 v\r, v32, \r/4, \r%4*3
.endr
s_waitcnt lgkmcnt(0)
image_sample v0, v[16:17], s[8:15], s[16:19] dmask:1 dim:SQ_RSRC_IMG_2D
.irp r,0,4,8,12
global_load_dwordx4 v[\r:\r+3], v32, s[20:21] offset:4*\r
.endr
s_waitcnt vmcnt(0)
)";
constexpr std::string_view kEpilogue = R"(s_waitcnt vmcnt(0) lgkmcnt(0)
.irp r,0,4,8,12
buffer_store_dwordx4 v[\r:\r+3], v32, s[4:7], 0 offen offset:4*\r
.endr
s_endpgm
)";

// Random operands would mostly name registers that hold nothing.
void Tame(rdna2::Instruction& inst) {
  using namespace rdna2;
  for (Operand& operand : inst.operands) {
    if (operand.present() && operand.reg.IsVgpr())
      operand.reg = Vgpr((operand.reg.code - Vgpr(0).code) % 32U);
  }
  for (uint8_t& address : inst.nsa) address %= 32;
  const OpInfo& info = inst.info();
  if (info.IsBuffer()) inst.src(2).reg = Sgpr(4);
  if (info.format == Format::Mimg) inst.src(2).reg = Sgpr(8);
  if (info.format == Format::Mimg && inst.src(3).present()) inst.src(3).reg = Sgpr(16);
  if (info.format == Format::Global && inst.src(2).present()) inst.src(2).reg = Sgpr(20);
  if (info.format == Format::Smem && inst.src(0).present())
    inst.src(0).reg = Sgpr(inst.src(0).dwords == 4 ? 4 : 20);
}

// Words that are no instruction are skipped, and branches lead to some instruction.
std::string Rdna2Listing(const Choices& choices, std::span<const uint32_t> words) {
  using namespace rdna2;
  const WaveSize wave = choices.wave32 ? WaveSize::Wave32 : WaveSize::Wave64;
  std::vector<Instruction> code;
  while (!words.empty()) {
    const std::span<const uint32_t> next = words.subspan(1);
    try {
      Instruction inst = Decode(words, wave);
      Tame(inst);
      CheckRules(inst, wave);
      CheckRunnable(inst, wave);
      code.push_back(inst);
    } catch (const LineError&) {
      words = next;
    }
  }
  std::string text = fmt::format("; halfwave: wave {0}\n{1}s_xor_b32 s{2}, s{2}, {3:#x}\n", Lanes(wave),
                                 kPrologue, choices.damaged_sgpr, choices.damage);
  for (size_t i = 0; i < code.size(); ++i) {
    const bool branches = code[i].info().traits.immediate == Immediate::Target;
    const size_t target = (i + 1 + code[i].Get(Field::Simm16)) % (code.size() + 1);
    text += fmt::format("L{}: {}\n", i, Print(code[i], branches ? fmt::format("L{}", target) : ""));
  }
  return text + fmt::format("L{}: {}", code.size(), kEpilogue);
}

Launch LaunchWith(const Choices& choices, std::string_view keys) {
  Launch launch = ParseLaunch(JsonInput::Parse(SourceOf(fmt::format(
      R"({{"kernel": "fuzzed", "max_instructions": 20000, "buffers": {{
        "floats": {{"type": "f32", "count": 256, "random": {{"seed": {0}, "min": -1, "max": 1}}}},
        "halves": {{"type": "f16", "count": 2048, "random": {{"seed": {0}, "min": -1, "max": 1}}}},
        "bits": {{"type": "u32", "count": 4096, "random": {{"seed": {0}, "max": 4294967295}}}},
        "out": {{"type": "u32", "count": 4096}}}}, {1}}})",
      choices.seed, keys))));
  launch.threads = 1;
  return launch;
}

Job MachineCodeJob(const Choices& choices, std::span<const uint32_t> words) {
  constexpr std::array kImages = {
      R"("size": [8, 8], "levels": 3)", R"("size": [5, 3], "format": "r32ui", "tiling": "linear")",
      R"("size": [4, 4, 4], "dimension": "3d", "format": "rgba16f", "tiling": "linear")",
      R"("size": [4, 4], "dimension": "cube", "format": "rgba32f", "tiling": "linear")",
      R"("size": [4, 4], "dimension": "2d_msaa", "samples": 4, "format": "r8")"};
  Launch launch =
      LaunchWith(choices, fmt::format(R"("grid": 150, "workgroup": 128, "lds": 1024, "bindings": {{
      "s2+0": {{"buffer": "out"}}, "s2+32": {{"image": {{{}}}}}, "s2+80": {{"buffer": "bits"}}}})",
                                      kImages[choices.seed % kImages.size()]));
  launch.max_instructions = SmallLaunch().max_instructions;
  return MakeJob(launch, SourceOf(Rdna2Listing(choices, words)));
}

Job CypressJob(const Choices& choices, std::span<const uint32_t> words) {
  Launch launch = LaunchWith(choices, R"("grid": 150, "workgroup": 128, "lds": 1024, "args": [
      {"buffer": "bits"}, {"buffer": "out"}, {"buffer": "floats"}, {"u32": [3, 5, 7, 9]}])");
  launch.max_instructions = SmallLaunch().max_instructions;
  return MakeJob(launch, SourceOf(cypress::Print(cypress::Decode(words, SourceOf("")))));
}

Job GeneratedJob(const Choices& choices) {
  return MakeJob(LaunchWith(choices, R"("grid": 64, "workgroup": 64, "bindings": {
      "s2+0": {"buffer": "floats"}, "s2+16": {"buffer": "halves"}, "s2+32": {"buffer": "out"}})"),
                 SourceOf(testing::RandomHalfKernel(choices.seed, 10 + choices.damage % 100)));
}

bool SameBits(const Outcome& a, const Outcome& b) {
  return std::ranges::equal(a.outputs.at("out").contents.bytes(), b.outputs.at("out").contents.bytes());
}

}  // namespace

void RandomProgram(std::string_view bytes) {
  const std::vector<uint32_t> words = WordsOf(bytes);
  if (words.size() < Choices::kWords) return;
  const Choices choices(words);
  const auto code = std::span(words).subspan(Choices::kWords);
  // Only the generator's kernels are free of races, and so bound to keep their results when rewritten.
  const bool generated = choices.kind == 'g';
  Job job = generated             ? GeneratedJob(choices)
            : choices.kind == 'c' ? CypressJob(choices, code)
                                  : MachineCodeJob(choices, code);
  const Outcome timed = Run(job);
  job.launch.timing = false;
  RequireAccepted([&] { Require(SameBits(Run(job), timed), "timing changes no value"); });

  const std::span<const PassInfo> known = job.architecture->passes();
  PassList passes;
  bool exact = generated;
  for (uint32_t digits = choices.passes & 0xffff; digits != 0; digits >>= 4) {
    const PassInfo& pass = known[(digits & 15) % known.size()];
    passes.emplace_back(pass.name);
    exact &= !pass.changes_results;
  }
  if (passes.empty()) return;
  RequireAccepted([&] { Analyze(job = ApplyPasses(job, passes)); });
  const Outcome rewritten = Run(job);
  Require(!exact || SameBits(rewritten, timed), "these passes change no value");
}

}  // namespace halfwave::fuzz
