#pragma once

// Follows a kernel's inputs through moves and integer arithmetic, without running it.

#include <boost/container/static_vector.hpp>
#include <optional>

#include "isa/rdna2/instruction.h"

namespace halfwave::rdna2 {

// A position in ShaderInputs::all.
using InputId = uint32_t;

// One bit for each of v0 to v15 and s0 to s47 as the wave receives them.
using IncomingSet = uint64_t;
constexpr IncomingSet IncomingBit(Reg reg) {
  const unsigned bit = reg.IsVgpr() ? reg.index() : 16 + reg.index();
  return bit < (reg.IsVgpr() ? 16U : 64U) ? IncomingSet{1} << bit : 0;
}

// What is known of one dword: offset + some multiple of stride + those of its ingredients that are not Mixed.
struct Provenance {
  enum class Tie : uint8_t { Copy, Addend, Mixed };
  struct Ingredient {
    InputId input;
    Tie tie;
    bool operator==(const Ingredient&) const = default;
  };

  static Provenance Constant(uint32_t value) { return {.offset = value, .stride = 0}; }
  static Provenance Of(InputId input);

  bool IsConstant() const { return stride == 0 && ingredients.empty(); }
  bool Has(InputId input) const;
  // Whether it is one input, unchanged.
  std::optional<InputId> Sole() const;
  // The stride when all ingredients but `base` count as unknown numbers.
  uint32_t StrideBeside(std::optional<InputId> base) const;
  // Becomes a value that may also be `other`.
  void Merge(const Provenance& other);

  boost::container::static_vector<Ingredient, 8> ingredients;  // In order; any more are forgotten.
  uint32_t offset = 0;
  uint32_t stride = 1;
  IncomingSet incoming = 0;  // What it depends on, through float arithmetic too but not through memory.
  InstructionIndex written = kNoInstruction;
  bool looped = false;     // It changes from one trip of a loop to the next.
  Type made = Type::None;  // If it is the result of float arithmetic.

  bool operator==(const Provenance&) const = default;
};

Provenance Sum(const Provenance& a, const Provenance& b);

// The state of all registers at one point of the code.
class ProvenanceFile {
 public:
  Provenance& operator[](Reg reg) { return values_[reg.code]; }
  const Provenance& operator[](Reg reg) const { return values_[reg.code]; }

  Provenance Read(const Operand& operand, unsigned dword = 0) const;
  // With SDWA's selection, and the immediate of a Sopk instruction as source 1.
  Provenance Source(const Instruction& inst, unsigned index, unsigned dword = 0) const;

  // The sources that an instruction passes on unchanged but for their sign, one bit each. Zero if it
  // computes.
  unsigned CopiedSources(const Instruction& inst) const;
  // What an instruction adds up. Empty unless it is an integer sum, product or left shift.
  using Terms = boost::container::static_vector<Provenance, 3>;
  Terms TermsOf(const Instruction& inst) const;
  // One dword of the result of an ALU instruction.
  Provenance Result(const Instruction& inst, unsigned dword) const;

 private:
  std::array<Provenance, Reg::kCount> values_;
};

// Whether sources 0 and 1 are multiplied as integers.
bool MultipliesIntegers(const Instruction& inst);

}  // namespace halfwave::rdna2
