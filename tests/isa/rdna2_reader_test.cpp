#include <gmock/gmock.h>

#include <random>

#include "isa/bits.h"
#include "isa/rdna2/code_object.h"
#include "isa/rdna2/encoding.h"
#include "isa/rdna2/printer.h"
#include "tests/isa/rdna2_reading.h"
#include "tests/support/workspace.h"

namespace halfwave::rdna2 {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string Disassembly(const Program& program) {
  std::string text;
  for (const Instruction& inst : program.code) text += Print(inst) + '\n';
  return text;
}

std::string Refusal(const std::string& text, const ReadOptions& options = {}) {
  try {
    Read(text, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string Replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

// Each dialect below spells this loop.
constexpr const char* kLoop = R"(s_mov_b32 s0, 0x1234
v_cmp_lt_f32_e32 vcc, s0, v1
v_add_f32_e64 v0, |v0|, v1
s_waitcnt vmcnt(0) lgkmcnt(0)
s_cbranch_vccnz 65531
exp mrt0 v0, v0, off, off done compr vm
s_endpgm
)";

const std::vector<std::pair<const char*, const char*>> kDialects = {
    {"RADV with its intermediate code", R"(shader: MESA_SHADER_FRAGMENT
impl main {
	block block_0:
	loop {
	}
}
After RA:
ACO shader stage: fragment_fs
BB0
/* logical preds: / linear preds: / kind: top-level, */
	s_waitcnt lgkmcnt(0)
	exp %1:v[0], %2:v[1] compr mrt0
disasm:
BB0:
	s_mov_b32 s0, 0x1234                      ; be8003ff 00001234
BB1:
	v_cmp_lt_f32_e32 vcc, s0, v1              ; 7c020200
	(invalid instruction)                     ; d5030100 00020300
	s_waitcnt vmcnt(0) lgkmcnt(0)             ; bf8c0070
	s_cbranch_vccnz BB1                       ; bf87fffb
	exp mrt0 v0, v0, off, off done compr vm   ; f8001c03 80808000
	s_endpgm                                  ; bf810000

Pixel Shader:
*** SHADER STATS ***
SGPRs: 128
VALU: 2
VOPD: 0
********************
)"},
    {"radeonsi", R"(define amdgpu_ps void @main(float %0) #0 {
main_body:
  ret void
}
source_filename = "mesa-shader"
Pixel Shader:
Shader main disassembly:
main:
BB0_0:
	s_mov_b32 s0, 0x1234          ; BE8003FF 00001234
BB0_1:
	v_cmp_lt_f32_e32 vcc, s0, v1  ; 7C020200
	v_add_f32_e64 v0, |v0|, v1    ; D5030100 00020300
	s_waitcnt vmcnt(0) lgkmcnt(0) ; BF8C0070
	s_cbranch_vccnz BB0_1         ; BF870000
Shader epilog disassembly:
BB0_1:
	exp mrt0 v0, v0, off, off done compr vm ; F8001C03 00000000
	s_endpgm                      ; BF810000
*** SHADER CONFIG ***
SPI_PS_INPUT_ENA  = 0x0020
*** SHADER STATS ***
LDS: 0 blocks
)"},
    {"RGA", R"(; -------- Disassembly --------------------
shader main
  asic(GFX10_3)
  type(PS)
  wave_size(64)
  s_mov_b32     s0, lit(0x00001234)      // 000000000000: BE8003FF 00001234
label_0008:
  v_cmp_lt_f32  vcc, s0, v1              // 000000000008: 7C020200
  v_add_f32     v0, abs(v0), v1          // 00000000000C: D5030100 00020300
  ; 3 | 2 | ^: | v_add_f32 v0, abs(v0), v1
  s_waitcnt     vmcnt(0) & lgkmcnt(0)    // 000000000014: BF8C0070
  s_cbranch_vccnz  label_0008            // 000000000018: BF87FFFB
  exp           mrt0, v0, v0, off, off done compr vm // 00000000001C: F8001C03 00000000
  s_endpgm                               // 000000000024: BF810000
  s_code_end                             // 000000000028: BF9F0000
end
)"},
    {"RGA's CSV",
     R"csv(Address, Source Line Number, Opcode, Operands, Functional Unit, Cycles, Binary Encoding
0x000000, 3, s_mov_b32,"s0, lit(0x00001234)",Scalar ALU,4,BE8003FF 00001234
label_0008:
0x000008, 4, v_cmp_lt_f32,"vcc, s0, v1",Vector ALU,4,7C020200
0x00000C, 4, v_add_f32,"v0, abs(v0), v1",Vector ALU,4,D5030100 00020300
0x000014, 5, s_waitcnt,"vmcnt(0) & lgkmcnt(0)",Flow Control,Varies,BF8C0070
0x000018, 5, s_cbranch_vccnz,label_0008,Branch,4|16,BF87FFFB
0x00001C, 7, exp,"mrt0, v0, v0, off, off done compr vm",Export,Varies,F8001C03 00000000
0x000024, 7, s_endpgm,,Flow Control,1,BF810000
)csv"},
    {"RGA's register report", R"(    1 |   2 | ::   | label_basic_block_1: s_mov_b32 s0, lit(0x00001234)
    2 |   2 | :v   | label_0008: v_cmp_lt_f32 vcc, s0, v1
    3 |   2 | xv   | v_add_f32 v0, abs(v0), v1
    4 |   2 | ::   | s_waitcnt vmcnt(0) & lgkmcnt(0)
    5 |   2 | ::   | s_cbranch_vccnz label_0008
    6 |   1 | v    | exp mrt0, v0, v0, off, off done compr vm
    7 |   0 |      | s_endpgm
Maximum # VGPR used   2, # VGPR allocated:   4
)"},
    {"RGP",
     "1\t_amdgpu_ps_main\n2\ts_mov_b32\ts0, 0x1234\t16\t1 clk\n3\t_L1\n4\tv_cmp_lt_f32_e32 vcc, s0, "
     "v1\t16\t2 clk\n"
     "5\tv_add_f32_e64\tv0, |v0|, v1\t16\t2 clk\n6\ts_waitcnt\tvmcnt(0) lgkmcnt(0)\t16\t90 clk\n"
     "7\ts_cbranch_vccnz\t_L1\t16\t9 clk\n8\texp\tmrt0 v0, v0, off, off done compr "
     "vm\t16\n9\ts_endpgm\t16\t1 clk\n"},
    {"llvm-objdump, with a line added", R"(a.o:	file format elf64-amdgpu
Disassembly of section .rodata:
0000000000000000 <table>:
	v_cndmask_b32_e32 v0, s1, v0, vcc // 000000000000: 02000001
Disassembly of section .text:
0000000000001000 <main>:
	s_mov_b32 s0, 0x1234           // 000000001000: BE8003FF 00001234
	v_cmp_lt_f32_e32 vcc, s0, v1   // 000000001008: 7C020200
	v_add_f32_e64 v0, |v0|, v1
	s_waitcnt vmcnt(0) lgkmcnt(0)  // 00000000100C: BF8C0070
	s_cbranch_vccnz 65533          // 000000001010: BF87FFFD <main+0x8>
	exp mrt0 v0, v0, off, off done compr vm // 000000001014: F8001C03 00000000
	s_endpgm                       // 00000000101C: BF810000
	s_nop 0                        // 000000001020: BF800000
)"},
    {"hand-written", R"(Here is my loop:
```asm
.set base, 0
limit = 0x1000 | 0x234
.macro add_abs to, from=1
  v_add_f32 v[\to], |v[\to]|, v[\from]
.endm
  s_mov_b32 s[base], limit  /* a comment
  of two lines */
1: v_cmp_lt_f32 vcc, s[base], v[base + 1]
.if limit > 5
  add_abs base
.else
  this is never read
.endif
  .long 0xbf8c0070
  s_cbranch_vccnz 1b
  exp mrt0 v0, v0, off, off done compr vm
```
It's slow. Why?
)"},
};

TEST(Rdna2Reader, ReadsEveryDialect) {
  for (const auto& [name, text] : kDialects) {
    SCOPED_TRACE(name);
    const Program program = Read(text);
    EXPECT_EQ(Disassembly(program), kLoop);
    EXPECT_EQ(program.stage, Stage::Pixel);
    EXPECT_EQ(program.wave, WaveSize::Wave64);
    EXPECT_THAT(program.other_entries, IsEmpty());
  }
}

TEST(Rdna2Reader, IgnoresHowAnEditorSavedTheFile) {
  for (const auto& [name, dialect] : kDialects) {
    SCOPED_TRACE(name);
    const std::string text = dialect;
    std::string upper = text;
    for (char& c : upper) c = static_cast<char>(std::toupper(c));
    std::string utf16 = "\xff\xfe";
    for (const char c : Replaced(text, "\n", "\r\n")) utf16 += {c, '\0'};
    for (const std::string& saved :
         {Replaced(text, "\n", "\r\n"), Replaced(text, "\n", "\r"), "\xef\xbb\xbf" + text, utf16, upper,
          Lower(text), Replaced(text, " ", "\u00a0"), Replaced(text, "\t", "    "),
          Replaced(text, "\n", " \n\n"), Replaced(text, "\n", "\x1b[0m\n\x1b[1;32m"),
          "From a post:\n\n" + text + "\nThanks, all.", std::string(Trim(text))}) {
      EXPECT_EQ(Disassembly(Read(saved)), kLoop) << saved;
    }
  }
}

TEST(Rdna2Reader, TakesWhatTheTextLostFromMatchingWordsOnly) {
  const auto first = [](const std::string& text) { return Read(text + "\ns_endpgm").code.front(); };
  EXPECT_EQ(first("v_fma_mix_f32 v6, 0, v3, s4 ; cc200006 001206ff 3f780000").src(0).literal, 0x3f780000U);
  EXPECT_FALSE(first("v_fma_mix_f32 v6, 0, v2, s4 ; cc200006 001206ff 3f780000").src(0).IsLiteral());
  EXPECT_EQ(first("v_add_f32_e32 v0, 0x40400000, v1 ; 060002ff 40a00000").src(0).literal, 0x40400000U);
  EXPECT_EQ(first("v_add_f32 v0, v1, v2 // 000000000000: D5030000 00020501").form, Form::Vop3);
}

TEST(Rdna2Reader, AppliesTheDefaultsOfAmdsSpelling) {
  const Program program = Read(R"(shader main
    image_sample v[0:3], v[4:7], s[0:7], s[8:11] dim:SQ_RSRC_IMG_2D
    buffer_load_dword v0, v0, s[0:3], 0 offset:4
    v_mov_b32 v0, v1 dst_sel:WORD_1
    v_cmpx_gt_f32 exec, v0, v1)");
  EXPECT_EQ(Disassembly(program), R"(image_sample v0, v[4:5], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D
buffer_load_dword v0, off, s[0:3], 0 offset:4
v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD
v_cmpx_gt_f32_e32 v0, v1
s_endpgm
)");
  EXPECT_THAT(program.assumptions, Contains(HasSubstr("s_endpgm")));
}

TEST(Rdna2Reader, SplitsARadvDumpIntoItsShaders) {
  const std::string dump = R"(BB0:
    s_nop 0
    (then repeated 2 times)
    exp pos0 v0, v1, v128, v128 done
    s_endpgm
Vertex Shader as VS:
*** SHADER STATS ***
BB0:
    s_getpc_b64 s[0:1]
    s_add_u32 s0, s0, 0x1234
    s_endpgm
/* constant data */
[000000] 00000007 00000009
Compute Shader:
*** SHADER STATS ***
LDS size: 2048
Scratch size: 1024
)";
  const Program vertex = Read(dump);
  EXPECT_EQ(Disassembly(vertex), "s_nop 0\ns_nop 0\ns_nop 0\nexp pos0 v0, v1, off, off done\ns_endpgm\n");
  EXPECT_THAT(vertex.other_entries, ElementsAre("shader2"));
  const Program compute = Read(dump, {.entry = "shader2"});
  EXPECT_EQ(compute.metadata.lds_bytes, 2048U);
  EXPECT_EQ(compute.metadata.scratch_bytes_per_lane, 32U);  // Its wave size is only assumed.
  EXPECT_EQ(At<uint32_t>(MemoryImage(compute), SumTarget(compute, 0) + 4), 9U);
  EXPECT_THAT(Refusal(dump, {.entry = "third"}), HasSubstr("the file has shader1, shader2"));
}

TEST(Rdna2Reader, ReadsClrxSettingsAndItsWideMasks) {
  const Program program = Read(R"(.rocm
.gpu GFX1000
.arch_minor 3
.kernel scale
    .config
        .pgmrsrc2 0x0000098c
        .use_kernarg_segment_ptr
        .workgroup_group_segment_size 256
        .wavefront_size 32
        .arg n, "int", 4, 4, value, struct
        .arg data, "int*", 8, 8, globalbuf, struct, global, default
.text
scale:
.skip 256
/*000000000100*/ v_cmp_lg_u32    s[1:2], s1, 63
/*000000000108*/ s_endpgm
)");
  EXPECT_EQ(Disassembly(program), "v_cmp_ne_u32_e64 s1, s1, 63\ns_endpgm\n");
  const HsaKernel hsa = program.metadata.hsa.value_or(HsaKernel{});
  EXPECT_EQ(hsa.Directive("user_sgpr_count"), 6);
  EXPECT_EQ(hsa.Directive("system_sgpr_workgroup_id_y"), 1);
  EXPECT_EQ(hsa.Directive("system_vgpr_workitem_id"), 1);
  EXPECT_EQ(program.metadata.lds_bytes, 256U);
  const KernelArgument data = hsa.arguments.value_or(std::vector<KernelArgument>{}).at(1);
  EXPECT_EQ(std::pair(data.kind, data.offset), std::pair(std::string("global_buffer"), 8U));
}

TEST(Rdna2Reader, ReadsMetadataIndentedWithTabs) {
  const Program program = Read(
      "K:\nS_ENDPGM\n.AMDGPU_METADATA\nAMDHSA.KERNELS:\n  - .NAME: K\n\t.ARGS:\n\t  - .SIZE: 8\n\t\t.OFFSET: "
      "0X10\n"
      "\t\t.VALUE_KIND: GLOBAL_BUFFER\n.END_AMDGPU_METADATA");
  const KernelArgument argument =
      program.metadata.hsa.value_or(HsaKernel{}).arguments.value_or(std::vector<KernelArgument>{}).at(0);
  EXPECT_EQ(std::pair(argument.kind, argument.offset), std::pair(std::string("global_buffer"), 16U));
}

TEST(Rdna2Reader, ReadsWhatLlcWritesForEachDriver) {
  const testing::Workspace folder;
  folder.Write("shader.ll", R"(@lds = addrspace(3) global [64 x float] undef
define amdgpu_cs float @_amdgpu_cs_main(i32 %i) {
  %p = getelementptr float, ptr addrspace(3) @lds, i32 %i
  %v = load volatile float, ptr addrspace(3) %p
  ret float %v
})");
  folder.Write("kernel.ll",
               "define amdgpu_kernel void @fill(ptr addrspace(1) %p) {\nstore i32 1, ptr addrspace(1) "
               "%p\nret void\n}");
  const auto compiled = [&](const std::string& arguments) {
    return Read(folder.Shell("llc-19 -mcpu=gfx1030 -o - " + arguments).out);
  };
  const Program part = compiled("-mtriple=amdgcn-amd-amdpal shader.ll");
  EXPECT_EQ(part.metadata.lds_bytes, 256U);
  EXPECT_THAT(part.assumptions, Contains(HasSubstr("s_endpgm")));

  const Program kernel = compiled("-mtriple=amdgcn-mesa-mesa3d kernel.ll");
  EXPECT_EQ(kernel.wave, WaveSize::Wave32);
  EXPECT_EQ(kernel.metadata.hsa.value_or(HsaKernel{}).Directive("user_sgpr_kernarg_segment_ptr"), 1);
}

TEST(Rdna2Reader, FollowsLlvmsLongBranch) {
  const Program program = Read(R"(
    s_getpc_b64 s[0:1]
  .Lpost_getpc0:
    s_add_u32 s0, s0, (.LBB0_2-.Lpost_getpc0)&4294967295
    s_addc_u32 s1, s1, (.LBB0_2-.Lpost_getpc0)>>32
    s_setpc_b64 s[0:1]
    v_nop
  .LBB0_2:
    s_endpgm)");
  EXPECT_EQ(SumTarget(program, 0), program.offsets[5]);
}

TEST(Rdna2Reader, WeighsTheEvidenceForTheWaveSize) {
  const std::string vector32 = "v_cmp_eq_u32 vcc_lo, 0, v0\n";
  const std::string scalar32 = "s_and_saveexec_b32 s0, vcc_lo\n";
  const std::string header64 = "shader main\nwave_size(64)\n";
  const std::vector<std::tuple<std::string, WaveSize, std::string>> cases = {
      {"s_nop 0\n", WaveSize::Wave64, "shows no wave size"},
      {vector32, WaveSize::Wave32, ""},
      {"s_mov_b32 exec_lo, -1\n", WaveSize::Wave32, ""},
      {"s_mov_b32 exec_lo, -1\ns_mov_b32 exec_hi, 0\n", WaveSize::Wave64, ""},
      {"v_mbcnt_hi_u32_b32 v0, exec_hi, v0\n" + vector32, WaveSize::Wave32, ""},
      {"s_version UC_VERSION_GFX10 | UC_VERSION_W32_BIT\n", WaveSize::Wave32, ""},
      {vector32 + "s_and_saveexec_b64 s[0:1], vcc\n", WaveSize::Wave64, "against the vector lane masks"},
      {header64 + vector32, WaveSize::Wave64, "going by the header"},
      {header64 + vector32 + scalar32, WaveSize::Wave32, "against the header"},
  };
  for (const auto& [text, wave, note] : cases) {
    SCOPED_TRACE(text);
    const Program program = Read(text + "s_endpgm");
    EXPECT_EQ(program.wave, wave);
    EXPECT_EQ(program.assumptions.size(), note.empty() ? 0U : 1U);
    for (const std::string& assumption : program.assumptions) EXPECT_THAT(assumption, HasSubstr(note));
  }
  EXPECT_EQ(Read(header64 + vector32, {.wave = WaveSize::Wave32}).wave, WaveSize::Wave32);
  EXPECT_THAT(Refusal(vector32, {.wave = WaveSize::Wave64}), HasSubstr("check --wave"));
}

TEST(Rdna2Reader, ReadsRdna1AndSaysSo) {
  EXPECT_THAT(Read(".amdgcn_target \"amdgcn-amd-amdhsa--gfx1010\"\ns_endpgm").assumptions,
              Contains(HasSubstr("RDNA1")));
}

TEST(Rdna2Reader, RefusesWithThePlaceAndCause) {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases = {
      {"", "test.s", "no instructions"},
      {"s_nop 0\n  v_add_f32 v0, v1, v999", ":2:21:", "the last is v255"},
      {"top:\ns_branch tip", ":2:1:", "did you mean 'top'"},
      {"a:\ns_nop 0\na:\ns_branch a", ":3:1:", "already on line 1"},
      {"s_branch 7\ns_endpgm", ":1:1:", "leads to no instruction"},
      {"s_branch a\na: .long 5\ns_endpgm", ":1:1:", "names data"},
      {"s_nop 0\nand so on\ns_endpgm", ":2:1:", "no instruction, label or directive"},
      {"s_nop 0\n+ v_mov_b32 v0, 1", ":2:1:", "remove the '+'"},
      {"s_nop 0\n.byte 1\ns_endpgm", ":2:1:", "would be executed"},
      {"v_cmp_eq_u32_e64 src_scc, v0, v1", ":1:1:", "where it has src_scc"},
      {".include \"other.s\"", ":1:1:", "not supported"},
      {".set a, 1 / 0\ns_endpgm", ":1:1:", "division by zero"},
      {"s_endpgm\n.amdgpu_metadata\namdhsa.kernels: [\n.end_amdgpu_metadata",
       "test.s:", "metadata is broken"},
      {".amdgcn_target \"amdgcn-amd-amdhsa--gfx90a\"", ":1:1:", "gfx90a (CDNA)"},
      {"shader main\nasic(GFX11)", ":2:1:", "gfx11 (RDNA3)"},
      {"s_load_b64 s[0:1], s[2:3], 0", ":1:1:", "gfx11"},
      {"s_wait_kmcnt 0", ":1:1:", "gfx12"},
      {"v_add_co_u32_e32 v0, vcc, s1, v2, v3\nv_addc_co_u32_e32 v1, vcc, 0, v1, vcc", ":2:1:", "gfx9"},
      {".rept 3\ns_nop 0", ":1:1:", "no .endr"},
      {".if 1\ns_nop 0", ":1:1:", "no .endif"},
      {".endm", ":1:1:", "outside any"},
      {".macro m a:req\n.endm\nm", ":3:1:", "'a' is missing"},
      {".macro m a\n.endm\nm 1, 2", ":3:1:", "takes 1 argument"},
      {".macro m\nm\n.endm\nm", ":2:1:", "limit of 64"},
      {".macro m r\nv_mov_b32 v[\\r], 0\n.endm\nm 256", ":2:", "from 0 to 255"},
      {".rept 1000000000\ns_nop 0\n.endr", ":1:7:", "4000000"},
      {".rept 3000000\ns_nop 0\ns_nop 0\n.endr", ":4:1:", "4000000 lines"},
      {".rept 2000\n.rept 2000\n.rept 2000\ns_nop 0\n.endr\n.endr\n.endr", ":6:1:", "4000000 lines"},
      {".data\n.fill 60000000, 8, 1", ":2:1:", "64 MiB"},
      {"s_branch far\n.rept 40000\ns_nop 0\n.endr\nfar: s_endpgm", ":1:1:", "128 KiB"},
  };
  for (const auto& [text, place, cause] : cases)
    EXPECT_THAT(Refusal(text), AllOf(HasSubstr(place), HasSubstr(cause))) << text;
}

TEST(Rdna2Reader, ReadsOrRefusesDamagedText) {
  std::mt19937 random(3);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = kDialects[random() % kDialects.size()].second;
    const std::string donor = kDialects[random() % kDialects.size()].second;
    text.replace(random() % text.size(), random() % 40, donor.substr(random() % donor.size(), random() % 40));
    const std::string outcome = Refusal(text);
    if (outcome == "accepted") continue;
    EXPECT_THAT(outcome, ::testing::StartsWith("test.s:")) << text;
    ++refused;
  }
  EXPECT_GT(refused, 1000);
}

TEST(Rdna2Macros, ExpandAsLlvmDoes) {
  const std::string text = R"(.text
.set n, 0
.macro fma3 a, b=2, rest:vararg
  v_fma_f32 v[\a], v[\b], v[\a+\b], \rest
.endm
.macro countdown k
  .if \k == 0
    .exitm
  .elseif \k & 1
    s_nop \k
  .else
    s_branch skip\@
    s_sleep \k
    skip\@:
  .endif
  countdown (\k - 1)
.endm
.macro v_both op
  v_\op\()_f32 v0, v1, v2
.endm
start:
.rept 2
  .irp r, 4, 8
    fma3 \r + n, 3, 1.0
    .set n, n + 1
  .endr
.endr
fma3 1,, v9 clamp
fma3 b=5, a=6, rest=s1
countdown 4
.irpc d, 357
  .ifnc \d, 5
    s_mov_b32 s\d, \d << 2
  .endif
.endr
.ifndef missing
  v_both mul
.endif
.p2align 6
s_cbranch_scc0 1f
1: s_endpgm
)";
  const testing::Workspace folder;
  folder.Write("a.s", text);
  ASSERT_EQ(folder.Shell(std::string(kLlvmMc) + "a.s -o a.o").err, "");
  EXPECT_EQ(Disassembly(Read(text)), Disassembly(ReadProgram(LoadListing(folder.Path("a.o")))));
}

TEST(MesaText, WordsThatTheDisassemblerSplitAreJoined) {
  // One gather, whose sampler ends in VCC. LLVM does not know that, and takes its words for three
  // instructions.
  const std::string first =
      "(invalid instruction) ; f15c022a\nv_cndmask_b32_e32 v164, s20, v10, vcc ; 03481414\n";
  const Program program = Read(first + "(invalid instruction) ; 00070302\ns_endpgm ; bf810000\n");
  ASSERT_EQ(program.size(), 2);
  EXPECT_EQ(program.code[0].op, Op::image_gather4_lz_o);
  EXPECT_EQ(Number(program.code[0].line), 1);
  EXPECT_THROW(Read(first + "s_endpgm\n"), InputError);
}

}  // namespace
}  // namespace halfwave::rdna2
