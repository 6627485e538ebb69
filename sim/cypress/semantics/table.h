#pragma once

#include "isa/cypress/opcode.h"
#include "isa/enum_array.h"
#include "sim/lanes/semantics/table.h"

namespace halfwave::cypress {

using rdna2::Semantic;

// The exception flags of STORE_FLAGS.
inline constexpr uint32_t kInvalid = 1, kDenormal = 2, kDivisionByZero = 4, kOverflow = 8, kUnderflow = 16,
                          kInexact = 32;

// What each ALU opcode computes. Inputs that an opcode lacks are zero. An operation that takes another
// slot's result has it as the input after its own. A predicate or kill has its comparison, which gives all
// ones or zero. FP64 operations read and write whole doubles. Opcodes that are put together from others
// have no kernel.
struct Semantics {
  EnumArray<Op, Semantic> ops;
  rdna2::ModifierKernels modifiers;
  LaneKernel nonzero_lanes = nullptr;
  LaneKernel truncate_to_int = nullptr;  // FLT_TO_INT in slot t.
  LaneKernel interpolate = nullptr;      // a * b + c, with no rounding of the product.
  LaneKernel exception_flags = nullptr;  // The parameter is the opcode.
  Semantic frexp_exponent;
  std::array<Semantic, 4> cube;  // By slot.
};

// Where the bits agree, these are RDNA2's kernels.
Semantics ChooseSemantics();
// The common ones that are Cypress's own, for the vector instruction set in use.
void BindOwnKernels(Semantics& semantics);

// Whether `exception_flags` knows the opcode.
bool RaisesKnownFlags(Op op);

}  // namespace halfwave::cypress
