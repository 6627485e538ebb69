// Included before every HIP kernel, in place of <hip/hip_runtime.h>: the common device functions, over
// clang's built-ins, so that no ROCm is needed.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __noinline__ __attribute__((noinline))
#define __launch_bounds__(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define HW_DEVICE static __device__ __forceinline__

#include <stddef.h>
#include <stdint.h>

struct dim3 {
  unsigned x, y, z;
};
#define HW_XYZ(name) dim3{(unsigned)name##_x(), (unsigned)name##_y(), (unsigned)name##_z()}
HW_DEVICE dim3 hw_block_counts() {
  const auto* counts = (const unsigned*)__builtin_amdgcn_implicitarg_ptr();
  return {counts[0], counts[1], counts[2]};
}
#define threadIdx (HW_XYZ(__builtin_amdgcn_workitem_id))
#define blockIdx (HW_XYZ(__builtin_amdgcn_workgroup_id))
#define blockDim (HW_XYZ(__builtin_amdgcn_workgroup_size))
#define gridDim (hw_block_counts())
constexpr int warpSize = HW_WAVE_SIZE;

#define HW_VECTORS(name, T)                                         \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                \
  struct name##3 { T x, y, z; };                                    \
  struct alignas(4 * sizeof(T)) name##4 { T x, y, z, w; };          \
  HW_DEVICE name##2 make_##name##2(T x, T y) { return {x, y}; }     \
  HW_DEVICE name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  HW_DEVICE name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
HW_VECTORS(float, float)
HW_VECTORS(double, double)
HW_VECTORS(int, int)
HW_VECTORS(uint, unsigned)
HW_VECTORS(uchar, unsigned char)

HW_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
HW_DEVICE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// The second operand takes the type of the first.
#define HW_ATOMIC(name, operation)                                                          \
  template <class T, class U>                                                               \
  HW_DEVICE T name(T* at, U value) {                                                        \
    return __hip_atomic_##operation(at, (T)value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); \
  }
HW_ATOMIC(atomicAdd, fetch_add)
HW_ATOMIC(atomicMin, fetch_min)
HW_ATOMIC(atomicMax, fetch_max)
HW_ATOMIC(atomicAnd, fetch_and)
HW_ATOMIC(atomicOr, fetch_or)
HW_ATOMIC(atomicXor, fetch_xor)
HW_ATOMIC(atomicExch, exchange)

// A permute of RDNA2 reaches only the 32 lanes of its half of a wave.
#if HW_WAVE_SIZE == 32
HW_DEVICE int hw_lane() { return (int)__builtin_amdgcn_mbcnt_lo(~0u, 0); }
template <class T>
HW_DEVICE T __shfl(T value, int lane, int width = warpSize) {
  const int from = (hw_lane() & ~(width - 1)) + (lane & (width - 1));
  return __builtin_bit_cast(T, __builtin_amdgcn_ds_bpermute(4 * from, __builtin_bit_cast(int, value)));
}
template <class T>
HW_DEVICE T __shfl_down(T value, unsigned delta, int width = warpSize) {
  const int own = hw_lane() & (width - 1);
  return __shfl(value, own + (int)delta < width ? own + (int)delta : own, width);
}
template <class T>
HW_DEVICE T __shfl_up(T value, unsigned delta, int width = warpSize) {
  const int own = hw_lane() & (width - 1);
  return __shfl(value, own >= (int)delta ? own - (int)delta : own, width);
}
template <class T>
HW_DEVICE T __shfl_xor(T value, int mask, int width = warpSize) {
  const int other = hw_lane() ^ mask;
  return __shfl(value, other <= (hw_lane() | (width - 1)) ? other : hw_lane());
}
#endif

template <class T, class U>
HW_DEVICE auto min(T a, U b) { return a < b ? a : b; }
template <class T, class U>
HW_DEVICE auto max(T a, U b) { return a > b ? a : b; }
HW_DEVICE float min(float a, float b) { return __builtin_fminf(a, b); }
HW_DEVICE float max(float a, float b) { return __builtin_fmaxf(a, b); }
HW_DEVICE int __popc(unsigned a) { return __builtin_popcount(a); }
HW_DEVICE float fmaf(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
HW_DEVICE double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
HW_DEVICE float fminf(float a, float b) { return __builtin_fminf(a, b); }
HW_DEVICE float fmaxf(float a, float b) { return __builtin_fmaxf(a, b); }
HW_DEVICE float rsqrtf(float a) { return 1 / __builtin_sqrtf(a); }
#define HW_UNARY(name) \
  HW_DEVICE float name(float a) { return __builtin_##name(a); }
HW_UNARY(fabsf)
HW_UNARY(sqrtf)
HW_UNARY(floorf)
HW_UNARY(ceilf)
HW_UNARY(truncf)
HW_UNARY(rintf)
HW_UNARY(expf)
HW_UNARY(exp2f)
HW_UNARY(logf)
HW_UNARY(log2f)
