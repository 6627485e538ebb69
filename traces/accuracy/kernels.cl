// Model-written, from the descriptions of the measured benchmarks. docs/accuracy.md has the results.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// As in HIP, with no allowance for a short last group.
static uint item(void) { return get_group_id(0) * __builtin_amdgcn_workgroup_size_x() + get_local_id(0); }

kernel void chase(global const char *ring, global uint *out, uint rounds) {
  uint at = get_local_id(0);
#pragma nounroll
  for (uint round = 0; round < rounds; round++) {
#pragma unroll
    for (int i = 0; i < 32; i++) at = *(global const uint *)(ring + at);
  }
  *out = at;
}

// `step` is zero; it keeps the loads in the loop.
kernel __attribute__((reqd_work_group_size(1024, 1, 1))) void strided(
    global const float *in, global float *out, uint stride, uint rounds, uint step) {
  global const float *own = in + get_local_id(0) % 64 * stride;
  float total = 0;
#pragma nounroll
  for (uint round = 0; round < rounds; round++, own += step) {
#pragma unroll
    for (int i = 0; i < 32; i += 8) total = __builtin_fmaf(own[i], own[i + 4], total);
  }
  out[get_local_id(0)] = total;
}

// Every group reads the same `count` vectors over and over.
kernel __attribute__((reqd_work_group_size(512, 1, 1))) void reread(
    global const float4 *in, global float4 *out, uint count, uint rounds, uint step) {
  float4 total = 0;
  global const float4 *own = in + get_local_id(0);
#pragma unroll 4
  for (uint round = 0, at = 0; round < rounds; round++, own += step) {
    total += own[at] * own[at + count / 2];
    at = at + 512 == count / 2 ? 0 : at + 512;
  }
  out[item()] = total;
}

// Each group reads one of `slices` interleaved slices of 512 KiB.
kernel __attribute__((reqd_work_group_size(1024, 1, 1))) void slices(
    global const double *in, global double *out, uint slices) {
  global const double *own = in + get_group_id(0) % slices * 2048 + get_local_id(0);
  double total = 0;
#pragma unroll 8
  for (uint i = 0; i < 32; i++, own += slices * 2048) total = __builtin_fma(own[0], own[1024], total);
  if (total == 1) *out = total;
}

#define STREAM(name, body)                                                                  \
  kernel __attribute__((amdgpu_flat_work_group_size(1, 1024))) void name(                   \
      global double *a, global const double *b, global const double *c, global const double *d, \
      uint count) {                                                                         \
    const uint i = item();                                                                  \
    if (i < count) body;                                                                    \
  }

STREAM(init, a[i] = 0.5)
STREAM(read, if (b[i] == 1) *a = 1)
STREAM(scale, a[i] = 1.5 * b[i])
STREAM(triad, a[i] = __builtin_fma(b[i], c[i], d[i]))
STREAM(stencil, a[i] = __builtin_fma(0.5, b[i] + b[i + 2], -b[i + 1]))
