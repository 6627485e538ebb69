// Included before every OpenCL kernel. It replaces the built-ins for
// which libclc 19 does not suit these targets; all others come from libclc.
// The global offset is always zero.
#define HW_INLINE static inline __attribute__((always_inline))
#define HW_OVERLOAD HW_INLINE __attribute__((overloadable))
#define HW_VECTORS(M, T) M(T##2) M(T##3) M(T##4) M(T##8) M(T##16)

#ifdef __AMDGCN__
// libclc's amdgcn bitcode is built for GFX6 and an older hidden-argument layout.

#define HW_BY_DIM(name, other) \
  (d == 0 ? name##_x() : d == 1 ? name##_y() : d == 2 ? name##_z() : other)

HW_INLINE uint hw_block_count(uint d) {
  return d < 3 ? ((__constant uint *)__builtin_amdgcn_implicitarg_ptr())[d] : 1;
}
HW_INLINE uint hw_group_size(uint d) {
  return d < 3 ? ((__constant ushort *)__builtin_amdgcn_implicitarg_ptr())[6 + d] : 1;
}
HW_INLINE uint hw_remainder(uint d) {
  return d < 3 ? ((__constant ushort *)__builtin_amdgcn_implicitarg_ptr())[9 + d] : 0;
}
HW_INLINE size_t hw_local_id(uint d) { return HW_BY_DIM(__builtin_amdgcn_workitem_id, 0); }
HW_INLINE size_t hw_group_id(uint d) { return HW_BY_DIM(__builtin_amdgcn_workgroup_id, 0); }
HW_INLINE size_t hw_global_size(uint d) { return HW_BY_DIM(__builtin_amdgcn_grid_size, 1); }
HW_INLINE size_t hw_num_groups(uint d) { return hw_block_count(d) + (hw_remainder(d) != 0); }
HW_INLINE size_t hw_local_size(uint d) {
  return (uint)hw_group_id(d) < hw_block_count(d) ? hw_group_size(d) : hw_remainder(d);
}
HW_INLINE size_t hw_global_id(uint d) {
  return (uint)hw_group_id(d) * hw_group_size(d) + (uint)hw_local_id(d);
}
HW_INLINE uint hw_work_dim(void) {
  return ((__constant ushort *)__builtin_amdgcn_implicitarg_ptr())[32];
}
HW_INLINE void hw_barrier(uint flags) {
  if (flags) __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  if (flags) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#define get_local_id hw_local_id
#define get_group_id hw_group_id
#define get_global_size hw_global_size
#define get_num_groups hw_num_groups
#define get_local_size hw_local_size
#define get_work_dim hw_work_dim
#define barrier hw_barrier

// libclc turns these into full divisions; the scalar forms are single instructions.
#define HW_FROM_LIBCLC(T) \
  HW_OVERLOAD T hw_native_rsqrt(T a) { return native_rsqrt(a); } \
  HW_OVERLOAD T hw_native_recip(T a) { return native_recip(a); }
HW_OVERLOAD float hw_native_rsqrt(float a) { return __builtin_amdgcn_rsqf(a); }
HW_OVERLOAD float hw_native_recip(float a) { return __builtin_amdgcn_rcpf(a); }
HW_VECTORS(HW_FROM_LIBCLC, float)
#define native_rsqrt hw_native_rsqrt
#define native_recip hw_native_recip

#else

HW_INLINE size_t hw_global_id(uint d) {
  return get_group_id(d) * get_local_size(d) + get_local_id(d);
}

#endif

#define get_global_id hw_global_id
#define get_global_offset(d) ((size_t)0)

// Hand these straight to the back end, which also covers half on gfx1030.
#define HW_NATIVE(T) \
  HW_OVERLOAD T hw_fma(T a, T b, T c) { return __builtin_elementwise_fma(a, b, c); } \
  HW_OVERLOAD T hw_sqrt(T a) { return __builtin_elementwise_sqrt(a); } \
  HW_OVERLOAD T hw_fmin(T a, T b) { return __builtin_elementwise_min(a, b); } \
  HW_OVERLOAD T hw_fmax(T a, T b) { return __builtin_elementwise_max(a, b); }
#define HW_NATIVE_ALL(T) HW_NATIVE(T) HW_VECTORS(HW_NATIVE, T)

HW_NATIVE_ALL(float)
#ifdef __AMDGCN__
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
HW_NATIVE_ALL(half)
HW_NATIVE_ALL(double)
#endif
#define fma hw_fma
#define sqrt hw_sqrt
#define fmin hw_fmin
#define fmax hw_fmax
