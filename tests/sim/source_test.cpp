#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstring>

#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

using ::testing::HasSubstr;

class SourceTest : public ::testing::Test {
 protected:
  SourceTest() {
    folder.Write("scale.h", "#define SCALE 3\n");
    folder.Write("k.cl", R"(#include "scale.h"
        kernel void fill(global uint* out) { out[get_global_id(0)] = SCALE * get_global_id(0) + OFFSET; })");
    // It counts its calls.
    folder.Write("clang", "#!/bin/sh\necho >>calls\nexec clang-19 \"$@\"\n");
    folder.Shell("chmod +x clang; touch calls");
  }

  Finished Halfwave(const std::string& arguments, const std::string& environment = "") const {
    return folder.Shell(fmt::format("CLANG=./clang XDG_CACHE_HOME=cache {} '" HALFWAVE_PROGRAM "' {}",
                                    environment, arguments));
  }

  // The last of the 128 values that the kernel writes.
  uint32_t LastValue(const std::string& kernel, const std::string& flags) const {
    folder.Write("l.json",
                 R"({"grid": [128], "workgroup": [64], "buffers": {"out": {"type": "u32", "count": 128}},
        "args": [{"buffer": "out"}], "defines": {"OFFSET": 5}, "kernel": ")" +
                     kernel + "\"}");
    const Finished done = Halfwave("run l.json --save saved " + flags);
    EXPECT_EQ(done.status, 0) << done.err;
    const std::string bytes = folder.Read("saved/out.npy");
    uint32_t value = 0;
    std::memcpy(&value, &bytes[bytes.size() - sizeof value], sizeof value);
    return value;
  }

  size_t Compilations() const { return folder.Read("calls").size(); }

  Workspace folder;
};

TEST_F(SourceTest, CompilesOpenClOnceForEachSetOfInputs) {
  EXPECT_EQ(LastValue("k.cl", ""), 3 * 127 + 5);
  EXPECT_EQ(LastValue("k.cl", "--set clock_mhz=1000"), 3 * 127 + 5);
  EXPECT_EQ(Compilations(), 1);
  EXPECT_EQ(LastValue("k.cl", "-D OFFSET=9 --wave 64"), 3 * 127 + 9);
  folder.Write("scale.h", "#define SCALE 4\n");
  EXPECT_EQ(LastValue("k.cl", ""), 4 * 127 + 5);
  EXPECT_EQ(Compilations(), 3);
}

TEST_F(SourceTest, CompilesForCypress) { EXPECT_EQ(LastValue("k.cl", "--gpu hd5870"), 3 * 127 + 5); }

TEST_F(SourceTest, CompilesHip) {
  folder.Write("k.hip", R"(#include <hip/hip_runtime.h>
      extern "C" __global__ void reverse(unsigned* out) {
        __shared__ unsigned ids[64];
        const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
        ids[threadIdx.x] = id;
        __syncthreads();
        atomicAdd(&out[id], ids[63 - threadIdx.x] + 1000 * gridDim.x + 10000 * __shfl_xor(id, 2) + OFFSET);
      })");
  EXPECT_EQ(LastValue("k.hip", ""), 64 + 1000 * 2 + 10000 * 125 + 5);
}

TEST_F(SourceTest, NamesAndValuesReachNoShellAndAreNoFlags) {
  folder.Write("-o a $(touch x);#.cl", folder.Read("k.cl"));
  EXPECT_EQ(LastValue("-o a $(touch x);#.cl", "-D 'OFFSET=sizeof(\"`touch x` -o y\")'"), 3 * 127 + 15);
  EXPECT_FALSE(folder.Has("x"));
  EXPECT_THAT(Halfwave("analyze k.cl -D 'A B=1'").err, HasSubstr("no name of a macro"));
  folder.Write("plugin.cl", "// flags: -O3 -fplugin=x.so\n");
  EXPECT_THAT(Halfwave("analyze plugin.cl").err, HasSubstr("'-fplugin=x.so' is not allowed"));
}

TEST_F(SourceTest, SaysWhatIsMissingOrWrong) {
  const Finished broken = Halfwave("analyze k.cl");
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, ::testing::AllOf(HasSubstr("k.cl:2:"), HasSubstr("OFFSET")));
  EXPECT_THAT(Halfwave("analyze k.cl", "CLANG= PATH=.missing").err,
              HasSubstr("install the package clang-19"));
  EXPECT_THAT(Halfwave("analyze k.cl", "LIBCLC_DIR=.").err, HasSubstr("install the package libclc-19"));
  folder.Write("a.s", "s_endpgm\n");
  EXPECT_THAT(Halfwave("analyze a.s -D A").err, HasSubstr("is a listing"));
}

}  // namespace
}  // namespace halfwave::testing
