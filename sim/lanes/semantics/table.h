#pragma once

// The lane kernels of both families, under the names of RDNA2's opcodes. Cypress picks those that it shares.

#include <initializer_list>

#include "isa/enum_array.h"
#include "isa/rdna2/opcode.h"
#include "sim/lanes/job.h"

namespace halfwave::rdna2 {

// What a vector ALU opcode computes. A packed opcode has the semantic of one half, and a tied one reads
// its destination as the last input.
struct Semantic {
  LaneKernel kernel = nullptr;
  LaneKernel saturating = nullptr;  // For an integer result under `clamp`, if that can change it.
  uint32_t parameter = 0;
  uint32_t mode_clear = 0;
  uint32_t mode_set = 0;
  bool parameter_is_clamp = false;
  bool reversed = false;               // The sources, but for a lane mask, come in the opposite order.
  LaneKernel without_carry = nullptr;  // For where nothing reads the carry out of `kernel`.
};

// The parameter of ModifierKernels::extract and insert.
struct FieldChange {
  uint32_t first_bit : 8 = 0;
  uint32_t bits : 8 = 32;
  uint32_t sign_extend : 1 = 0;
  uint32_t preserve : 1 = 0;   // For insert: the rest comes from the second input.
  uint32_t sign_bit : 5 = 31;  // For extract: what the next two act on.
  uint32_t clear_sign : 1 = 0;
  uint32_t flip_sign : 1 = 0;
  uint32_t value_bits : 7 = 32;  // For insert: how many of the input count.
};

// The parameter of the output modifiers: omod in its low two bits.
inline constexpr uint32_t kClampResult = 4;
inline constexpr uint32_t kScalesInAnyDenormalMode = 8;

struct ModifierKernels {
  LaneKernel extract = nullptr;
  LaneKernel insert = nullptr;
  LaneKernel move_half = nullptr;
  LaneKernel output_f16 = nullptr;
  LaneKernel output_f32 = nullptr;
  LaneKernel output_f64 = nullptr;
};

struct SemanticTable {
  EnumArray<Op, Semantic> ops;
  ModifierKernels modifiers;
  LaneKernel fma_chain = nullptr;

  void Bind(std::initializer_list<Op> opcodes, const Semantic& semantic) {
    for (const Op op : opcodes) ops[op] = semantic;
  }
  void Bind(std::initializer_list<Op> opcodes, LaneKernel kernel) { Bind(opcodes, Semantic{kernel}); }
  void Reverse(Op op, Op of) { (ops[op] = ops[of]).reversed = true; }
};

// Each fills in its part, for the vector instruction set in use.
void BindFloats(SemanticTable& table);
void BindConversions(SemanticTable& table);
void BindIntegers(SemanticTable& table);
void BindComparisons(SemanticTable& table);
void BindDivision(SemanticTable& table);
// Rare instructions, compiled once for all targets.
void BindRare(SemanticTable& table);

}  // namespace halfwave::rdna2
