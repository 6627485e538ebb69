#include <gmock/gmock.h>

#include <random>

#include "isa/rdna2/code_object.h"
#include "isa/rdna2/encoding.h"
#include "tests/isa/rdna2_reading.h"
#include "tests/support/workspace.h"

namespace halfwave::rdna2 {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class Rdna2CodeObject : public ::testing::Test {
 protected:
  Rdna2CodeObject() {
    folder.Write("a.s", R"(.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
.text
.type unused,@function
unused: s_setpc_b64 s[30:31]
.type twice,@function
twice: v_add_f32 v0, v0, v0
  s_setpc_b64 s[30:31]
.size twice, 8
.globl scale
.p2align 8
.type scale,@function
scale:
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, table@rel32@lo+8
  s_addc_u32 s5, s5, table@rel32@hi+16
  s_getpc_b64 s[6:7]
  s_add_u32 s6, s6, twice@rel32@lo+4
  s_addc_u32 s7, s7, twice@rel32@hi+12
  s_getpc_b64 s[8:9]
  s_add_u32 s8, s8, shared@gotpcrel32@lo+4
  s_addc_u32 s9, s9, shared@gotpcrel32@hi+12
  s_swappc_b64 s[30:31], s[6:7]
  s_endpgm
.rodata
table: .long 11, 22
.globl shared
shared: .ascii "\"\101;\n"
.p2align 6
.amdhsa_kernel scale
  .amdhsa_group_segment_fixed_size 512
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_system_vgpr_workitem_id 2
  .amdhsa_float_denorm_mode_32 1
  .amdhsa_wavefront_size32 1
  .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
  .amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: scale
    .symbol: scale.kd
    .args:
      - {.name: data, .offset: 8, .size: 8, .value_kind: global_buffer}
    .kernarg_segment_size: 16
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 512
    .private_segment_fixed_size: 0
    .wavefront_size: 32
    .sgpr_count: 32
    .vgpr_count: 1
    .max_flat_workgroup_size: 128
.end_amdgpu_metadata
)");
    const auto built = folder.Shell(std::string(kLlvmMc) + "a.s -o a.o && ld.lld-19 -shared a.o -o a.hsaco");
    EXPECT_EQ(built.status, 0) << built.err;
  }

  testing::Workspace folder;
};

TEST_F(Rdna2CodeObject, GivesTheSameKernelAsItsSource) {
  constexpr uint64_t kAddress = 0x7000000000;
  for (const char* file : {"a.s", "a.o", "a.hsaco"}) {
    SCOPED_TRACE(file);
    const Program program = ReadProgram(LoadListing(folder.Path(file)));
    ASSERT_EQ(program.size(), 13U);
    EXPECT_EQ(program.metadata.name, "scale");
    EXPECT_EQ(program.wave, WaveSize::Wave32);
    EXPECT_EQ(program.metadata.lds_bytes, 512U);
    const HsaKernel hsa = program.metadata.hsa.value_or(HsaKernel{});
    EXPECT_EQ(hsa.Directive("user_sgpr_kernarg_segment_ptr"), 1);
    EXPECT_EQ(hsa.Directive("system_vgpr_workitem_id"), 2);
    EXPECT_EQ(hsa.Directive("float_denorm_mode_32"), 1);
    EXPECT_EQ(hsa.max_workgroup_size, 128U);
    EXPECT_EQ(hsa.arguments.value_or(std::vector<KernelArgument>{}).at(0).offset, 8U);

    const std::vector<uint8_t> image = MemoryImage(program, kAddress);
    EXPECT_EQ(At<uint32_t>(image, SumTarget(program, 0)), 22U);
    EXPECT_EQ(program.code[2].src(1).literal, 0U);
    EXPECT_EQ(SumTarget(program, 3), program.offsets[11]);
    EXPECT_EQ(program.code[11].op, Op::v_add_f32);
    EXPECT_EQ(At<uint32_t>(image, At<uint64_t>(image, SumTarget(program, 6)) - kAddress), 0x0a3b4122U);
  }
}

TEST_F(Rdna2CodeObject, ObjdumpsTextNamesTheDataThatItLacks) {
  for (const char* command : {"llvm-objdump-19 -d a.hsaco", "llvm-objdump-19 -dr a.o"}) {
    const Program program = Read(folder.Shell(command).out);
    EXPECT_EQ(program.metadata.name, "scale") << command;
    EXPECT_THAT(program.assumptions, Contains(HasSubstr("is not in the listing"))) << command;
  }
}

TEST_F(Rdna2CodeObject, IsFoundInABundle) {
  const std::string elf = folder.Read("a.hsaco");
  const std::string target = "hipv4-amdgcn-amd-amdhsa--gfx1030";
  std::string bundle = "__CLANG_OFFLOAD_BUNDLE__";
  for (const uint64_t field : {uint64_t{1}, uint64_t{4096}, elf.size(), target.size()})
    bundle.append(reinterpret_cast<const char*>(&field), 8);
  (bundle += target).resize(4096);
  EXPECT_EQ(ReadProgram(DisassembleCodeObject("a.co", bundle + elf)).metadata.name, "scale");
}

TEST_F(Rdna2CodeObject, IsRefusedIfForeignOrDamaged) {
  const std::string elf = folder.Read("a.hsaco");
  const auto outcome = [](std::string bytes) -> std::string {
    try {
      return ReadProgram(DisassembleCodeObject("a.hsaco", std::move(bytes))).metadata.name;
    } catch (const InputError& error) {
      return error.what();
    }
  };
  folder.Shell("echo s_endpgm | llvm-mc-19 -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj -o other.o");
  EXPECT_THAT(outcome(folder.Read("other.o")), HasSubstr("gfx1100 (RDNA3)"));
  EXPECT_THAT(outcome(elf.substr(0, 100)), HasSubstr("a.hsaco"));
  std::mt19937 random(5);
  int refused = 0;
  for (int round = 0; round < 1000; ++round) {
    std::string damaged = round % 2 == 0 ? elf : folder.Read("a.o");
    for (int i = 0; i < 8; ++i) damaged[random() % damaged.size()] = static_cast<char>(random());
    refused += outcome(damaged).starts_with("a.hsaco") ? 1 : 0;
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace halfwave::rdna2
