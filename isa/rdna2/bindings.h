#pragma once

// What a kernel expects of its driver, as far as its code shows.

#include <map>

#include "isa/rdna2/program.h"
#include "isa/rdna2/provenance.h"

namespace halfwave::rdna2 {

enum class Use : uint8_t {
  // The first dword of an address or descriptor, or a later one.
  Pointer,
  Buffer,
  Image,
  Sampler,
  ScratchBase,
  Rest,
  // Data.
  Passed,  // It is stored or exported.
  Float,
  Half,
  DoubleLow,
  DoubleHigh,
  Integer,
  UpperHalf,  // Of a 64-bit integer.
  Byte,
  Short,
  Masked,      // Some of its bits are picked out.
  Address,     // It goes into an address or coordinate.
  ByteOffset,  // It does so unscaled.
  Factor,      // It is multiplied by a variable, or converted to a float.
  Matched,     // It is tested for being `constant`.
  Threshold,   // It is ordered against a constant.
  Compared,
  Bound,  // It ends a loop.
  Start,  // It is the start or step of a loop's counter.
  Link,   // It leads to the next record of the buffer that it came from.
  // What only hardware supplies.
  Barycentric,
  Truncated,
  SignTested,
  PrimitiveMask,
  ScratchOffset,
  // Of an attribute.
  Interpolated,
  InterpolatedHalf,
  HighHalf,
  // Of what a pointer or descriptor leads to.
  ByLane,
  Indexed,
  Formatted,
  Read,
  Written,
  Atomic,
  Sampled,
  DepthCompared,
  Count
};

// A dword that a wave receives or loads; or, with a stride, that dword of each record of an array.
struct ShaderInput {
  // The offset counts bytes within the parent. Registers lie in order of their code, attribute components
  // in theirs, and the components of an image's texels in theirs.
  struct Place {
    InputId parent = 0;
    uint32_t offset = 0;
    uint32_t stride = 0;
    auto operator<=>(const Place&) const = default;
  };

  template <class... Uses>
  bool Is(Uses... any) const {
    return (uses[any] || ...);
  }
  bool IsUsed() const { return uses != decltype(uses){}; }
  bool LeadsOn() const { return Is(Use::Pointer, Use::Buffer, Use::Image); }

  Place place;
  unsigned depth = 0;  // How many loads away from the registers.
  EnumArray<Use, bool> uses;
  std::vector<InputId> children;

  uint32_t constant = 0;     // The last that it is Matched with, or the first that it is Masked with.
  Type stored = Type::None;  // Of the floats that the code writes there.
  IncomingSet compared = 0;  // What the values that it is compared with depend on.
  IncomingSet counters = ~IncomingSet{0};  // What all the counters that it is the Bound of depend on.
  IncomingSet multiplied = 0;
  IncomingSet stepped = 0;        // What the counters that it is added to depend on.
  std::optional<uint32_t> upper;  // Of a 32-bit pointer, if the code supplies it as a constant.
  bool beside_code = false;       // A 32-bit pointer whose upper half is the program counter's.
  uint32_t record_bytes = 0;      // How far Indexed accesses reach into a record.
  uint32_t dimension = 0;         // Of an image, as in the instruction.

  // For an incoming SGPR: it is multiplied by `size` and added to the local id of `axis`.
  struct Scaling {
    unsigned axis = 0;
    uint32_t size = 0;
  };
  std::optional<Scaling> scaling;
};

class ShaderInputs {
 public:
  static constexpr InputId kRegisters = 0;
  static constexpr InputId kAttributes = 1;
  static constexpr InputId kProgramCounter = 2;
  // A chain of pointers is followed this far.
  static constexpr unsigned kDeepest = 4;

  ShaderInputs();

  ShaderInput& operator[](InputId id) { return all_[id]; }
  const ShaderInput& operator[](InputId id) const { return all_[id]; }
  InputId Add(ShaderInput::Place place);
  std::optional<InputId> Find(ShaderInput::Place place) const;
  std::optional<InputId> Incoming(Reg reg) const { return Find({kRegisters, 4U * reg.code}); }
  // The input that lies some dwords after this one.
  std::optional<InputId> After(InputId id, uint32_t dwords) const;

  // Arrays come first, and within either kind the lower offsets.
  std::vector<InputId> ChildrenInOrder(InputId id) const;
  std::optional<InputId> Named(std::string_view name) const;
  // "s2", "s2+16", "attr0.x". An array has the name of its first record.
  std::string Name(InputId id) const;

 private:
  std::vector<ShaderInput> all_;
  std::map<ShaderInput::Place, InputId> by_place_;
};

constexpr Reg RegisterOf(const ShaderInput& input) { return Reg{} + input.place.offset / 4; }
// Counts the components of all attributes.
inline uint32_t AttributeSlot(const Instruction& inst) {
  return 4 * inst.Get(Field::Attr) + inst.Get(Field::AttrChan);
}
std::string AttributeName(uint32_t slot);

ShaderInputs FindShaderInputs(const Program& program);

}  // namespace halfwave::rdna2
