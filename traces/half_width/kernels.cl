// Model-written. kernels.s is clang 19's wave32 output for gfx1030, less the markers of the empty statements.
// flags: -mllvm -disable-promote-alloca-to-vector -fno-slp-vectorize
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

static uint item(void) { return get_group_id(0) * 256 + get_local_id(0); }
#define KERNEL kernel __attribute__((reqd_work_group_size(256, 1, 1))) void

KERNEL add1(global half *x) { x[item()] += (half)1; }
KERNEL add2(global half2 *x) { x[item()] += (half)1; }
KERNEL add8(global half8 *x) { x[item()] += (half)1; }

// Eight chains of 512 fused multiply-adds. The empty statement keeps the compiler from packing single halves.
#define CHAINS(name, type)                                                       \
  KERNEL name(global type *x) {                                                  \
    const type factor = x[item()];                                               \
    type chain[8];                                                               \
    _Pragma("unroll") for (int j = 0; j < 8; j++) chain[j] = (type)j;            \
    _Pragma("nounroll") for (int i = 0; i < 128; i++) {                          \
      _Pragma("unroll") for (int j = 0; j < 32; j++) {                           \
        chain[j % 8] = __builtin_elementwise_fma(chain[j % 8], factor, factor);  \
        __asm("" : "+v"(chain[j % 8]));                                          \
      }                                                                          \
    }                                                                            \
    _Pragma("unroll") for (int j = 1; j < 8; j++) chain[0] += chain[j];          \
    x[item()] = chain[0];                                                        \
  }

CHAINS(fma_f32, float)
CHAINS(fma_f16, half)
CHAINS(fma_packed, half2)
