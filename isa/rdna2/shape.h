#pragma once

#include <boost/container/static_vector.hpp>

#include "isa/rdna2/instruction.h"

namespace halfwave::rdna2 {

// What one operand of an instruction may be.
struct Shape {
  enum Kind : uint8_t {
    Vector = 1,
    Scalar = 2,   // Reg::IsScalar
    Inline = 4,   // Inline constants, and read-only sources such as SCC.
    Literal = 8,  //
    Off = 16,     // May be written as `off`.
    OnlyVcc = 32,
  };
  uint8_t kinds = 0;  // Zero if the instruction has no such operand.
  uint8_t dwords = 0;
  Type type = Type::None;

  bool Allows(Kind kind) const { return (kinds & kind) != 0; }
};

// Depends on the opcode, the form, the fields and, in flat formats, the scalar address.
Shape ShapeOf(const Instruction& inst, Slot slot, WaveSize wave);

// The registers that an image instruction's address takes.
unsigned ImageAddressDwords(const Instruction& inst);

// For an integer source of a float instruction outside SDWA, LLVM writes the NEG bit as sext().
bool SpellsNegAsSext(const Instruction& inst, unsigned index);

// What stands between the commas of the text. The first six match Slot.
enum class Item : uint8_t {
  // clang-format off
  Dst, Sdst, Src0, Src1, Src2, Src3,
  Immediate, ScalarOffset, ImageAddress, Attribute, InterpSource, ExportTarget
  // clang-format on
};

using Items = boost::container::static_vector<Item, 6>;
Items ItemsOf(const Instruction& inst);

}  // namespace halfwave::rdna2
