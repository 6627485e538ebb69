#version 460
// Shared VGPRs, LDS, memory barriers, FP64, 64-bit integers, and a work-group that leaves lanes empty.
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 96) in;
layout(binding = 4) coherent buffer Data { float data[]; };
shared float tile[3000];
void main() {
  uint i = gl_LocalInvocationID.x;
  data[i] = subgroupShuffle(data[i], i * 7u) + float(sqrt(double(i)) * 0.3lf);
  tile[i] = subgroupInclusiveAdd(float(uint64_t(i) * 0x123456789ul >> i));
  memoryBarrier();
  barrier();
  data[i + 96u] = tile[i ^ 1u] * sin(data[i ^ 2u]);
}
