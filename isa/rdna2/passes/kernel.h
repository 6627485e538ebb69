#pragma once

// The form that passes work on: instructions whose operands are values, not yet registers.
// Lift makes it from a Program, and Lower turns it back.

#include <optional>

#include "isa/rdna2/liveness.h"
#include "isa/rdna2/passes/lane_sets.h"
#include "isa/rewriting.h"

namespace halfwave::rdna2::passes {

// Thrown where a whole pass has to give up.
struct Blocked {
  Obstacle obstacle;
};

// One scalar register, or one half of a VGPR, from all the writes that reach a read to all the reads that
// those reach.
using Value = uint32_t;
inline constexpr Value kNoValue = ~Value{0};
using Values = std::vector<Value>;

struct ValueInfo {
  Reg home;  // Where the original code kept it; a new value has only the right file.
  bool high = false;
  bool pinned = false;  // It arrives with the wave, or is VCC, M0, SCC or the like.
  bool fresh = false;

  bool IsVector() const { return home.IsVgpr(); }
};

// Modify may leave some bits or active lanes as they were.
enum class Role : uint8_t { Read, Write, Modify };

enum class Layout : uint8_t {
  Fixed,  // The values lie in order from the start of a register. kNoValue is a half that is not touched.
  Half,   // One value, in either half of a VGPR.
  Pair,   // The values for the low and the high result of a packed instruction, anywhere in one VGPR.
};

struct Ref {
  static constexpr Slot kImplied = Slot::Count;

  Slot slot = kImplied;
  Role role = Role::Read;
  Layout layout = Layout::Fixed;
  uint8_t address = 0;  // From 1 on, a further register of a non-sequential image address.
  Values values;

  bool Reads() const { return role != Role::Write; }
  bool Writes() const { return role != Role::Read; }
};

// A source, ready to be moved to another instruction. A constant has no values.
struct Input {
  Operand operand;
  Layout layout = Layout::Fixed;
  Values values;

  static Input Half(Value value) { return {Registers(Vgpr(0)), Layout::Half, {value}}; }
  static Input Scalar(Value value) { return {Registers(Sgpr(0)), Layout::Fixed, {value}}; }
  bool IsScalar() const { return !values.empty() && !operand.IsVgpr(); }
};

struct Node {
  Instruction inst;  // A branch's target is a block.
  std::vector<Ref> refs;
  // Lower chooses the encoding. Until then no field selects a half of a VGPR, and Operand::high selects
  // that of an SGPR. A v_mov_b32 whose result is a Half moves 16 bits.
  bool open_form = false;
  bool continues_clause = false;
  bool born_dead = false;
  bool removed = false;
  std::optional<Slot> tie;  // The source that had best share the result's register.

  Ref* Find(Slot slot);
  const Ref* Find(Slot slot) const;
  const Values& results() const;
  Input input(unsigned index) const;
  void SetInput(unsigned index, const Input& input);
  void SetResult(Layout layout, Values values);

  bool HasHalfResult() const;
  bool IsHalfCopy() const { return inst.op == Op::v_mov_b32 && HasHalfResult(); }
  // Arithmetic on its own lane's operands, and nothing else.
  bool IsPure() const;
  bool IsScalarLoad() const;
  bool ChangesFloatMode() const;
  bool FitsConstantBus() const;
};

// The lanes whose VGPRs an instruction may read.
enum class Reach : uint8_t { Active, Quads, All };
Reach ReachOf(const Instruction& inst);

// Sets one source's bit of a field such as OpSel.
void SetBit(Instruction& inst, Field field, unsigned index, bool bit);

// An instruction with an open form.
Node MakeNode(Op op, LineNumber line, Layout layout, Values results, std::span<const Input> inputs);
Node MakeHalfCopy(LineNumber line, Value result, const Input& input);
// An inline constant where one has these bits as `type`, else a literal.
Input Constant(uint32_t bits, Type type);

struct CodeBlock {
  std::vector<Node> nodes;
  std::vector<BlockIndex> successors;
  std::vector<BlockIndex> predecessors;
  unsigned loop_depth = 0;
  std::vector<Label> labels;
};

struct Site {
  BlockIndex block = 0;
  uint32_t index = 0;
  auto operator<=>(const Site&) const = default;
};

struct Kernel {
  Program shell;  // All but the code.
  std::vector<CodeBlock> blocks;
  std::vector<ValueInfo> values;
  LaneSets lanes;
  RegistersUsed original_registers;
  bool half_registers = false;
  bool shares_vgprs = false;  // Unrelated 16-bit values may share a VGPR, where that buys waves.
  std::vector<Obstacle> obstacles;

  Node& operator[](Site site) { return blocks[site.block].nodes[site.index]; }
  const Node& operator[](Site site) const { return blocks[site.block].nodes[site.index]; }
  std::vector<Site> Sites() const;
  std::vector<Site> HottestFirst() const;
  Value NewHalf() { return NewValue(Vgpr(0)); }
  Value NewScalar() { return NewValue(Sgpr(0)); }
  void Note(const Node& node, std::string reason);

 private:
  Value NewValue(Reg file);
};

// Nodes to insert. Applying them also drops the removed nodes, and so ends every Site.
class Edits {
 public:
  void Before(Site site, Node node) { inserts_.emplace_back(site, std::move(node)); }
  void After(Site site, Node node) { Before({site.block, site.index + 1}, std::move(node)); }
  // At any one site, those nodes go before these.
  void PutFirst(Edits other) {
    inserts_.insert(inserts_.begin(), other.inserts_.begin(), other.inserts_.end());
  }
  bool empty() const { return inserts_.empty(); }
  void Apply(Kernel& kernel);

 private:
  std::vector<std::pair<Site, Node>> inserts_;
};

// Both throw Blocked.
Kernel Lift(const Program& program);
Program Lower(Kernel& kernel);

}  // namespace halfwave::rdna2::passes
