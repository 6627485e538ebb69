#include "isa/rdna2/bindings.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "isa/bits.h"
#include "isa/rdna2/buffer_format.h"
#include "isa/rdna2/half_constants.h"
#include "isa/rdna2/input_uses.h"
#include "isa/rdna2/liveness.h"
#include "isa/text.h"

namespace halfwave::rdna2 {
namespace {

using Tie = Provenance::Tie;

// Stands for all that is in the arrays of a lane's scratch.
constexpr Reg kScratchArrays{129};

// Where an access goes: `offset` plus some multiple of `stride` bytes into what `base` leads to.
struct Target {
  InputId base = 0;
  uint32_t offset = 0;
  uint32_t stride = 0;
};
using Targets = std::vector<Target>;

class Analysis {
 public:
  explicit Analysis(const Program& program)
      : program_(program), flow_(program), liveness_(program, flow_), entering_(flow_.blocks.size()) {}

  // What an input is used for is noted once the provenance of every register is settled.
  ShaderInputs Run() && {
    Receive();
    // Nested loops settle in a few rounds. Loops that overlap could take as many as there are blocks.
    constexpr uint8_t kMostWalks = 64;
    std::vector<uint8_t> walks(flow_.blocks.size());
    while (!pending_.empty()) {
      const BlockIndex block = pending_.extract(pending_.begin()).value();
      if (walks[block] == kMostWalks) continue;
      ++walks[block];
      Walk(block);
      for (const BlockIndex next : flow_.blocks[block].successors) Enter(next, block);
    }
    noting_ = true;
    for (BlockIndex block = 0; block < flow_.blocks.size(); ++block) {
      if (entering_[block]) Walk(block);
    }
    return std::move(inputs_);
  }

 private:
  using Live = std::vector<std::pair<Reg, Provenance>>;

  void Receive() {
    for (Reg reg; reg.code < Reg::kCount; reg = reg + 1) {
      if (!(reg.IsSgpr() || reg.IsVgpr()) || !liveness_.LiveIn(0).Contains(reg)) continue;
      file_[reg] = Provenance::Of(inputs_.Add({ShaderInputs::kRegisters, 4U * reg.code}));
      file_[reg].incoming = IncomingBit(reg);
    }
    Enter(0, 0);
  }

  bool IsIncomingVgpr(const Provenance& value) const {
    return value.written == kNoInstruction && (value.incoming & LowBits(16)) != 0;
  }

  void Join(Provenance& ours, Provenance theirs, const Block& block, bool back_edge) const {
    // A VGPR that one arm of a branch writes and the other leaves alone was not given to the wave.
    if (!back_edge && program_.stage == Stage::Pixel && IsIncomingVgpr(ours) != IsIncomingVgpr(theirs)) {
      if (IsIncomingVgpr(ours)) ours = theirs;
      return;
    }
    theirs.looped |= back_edge && theirs.written != kNoInstruction && theirs.written >= block.first;
    ours.Merge(theirs);
  }

  void Enter(BlockIndex next, BlockIndex from) {
    if (!entering_[next]) {
      Live& live = entering_[next].emplace();
      for (Reg reg; reg.code < Reg::kCount; reg = reg + 1) {
        if (reg == kScratchArrays || liveness_.LiveIn(next).Contains(reg)) live.emplace_back(reg, file_[reg]);
      }
      pending_.insert(next);
      return;
    }
    for (auto& [reg, value] : *entering_[next]) {
      const Provenance before = value;
      Join(value, file_[reg], flow_.blocks[next], next <= from);
      if (value != before) pending_.insert(next);
    }
  }

  void Walk(BlockIndex block) {
    for (const auto& [reg, value] : entering_[block].value()) file_[reg] = value;
    for (InstructionIndex i = flow_.blocks[block].first; i < flow_.blocks[block].end; ++i) Step(i);
  }

  void Step(InstructionIndex index) {
    const Instruction& inst = program_.code[index];
    const bool accesses = inst.info().traits.access != Access::None;
    const Targets targets = accesses ? Reach(inst) : Targets{};
    if (noting_ && !accesses) NoteArithmetic(inputs_, file_, inst);
    boost::container::static_vector<Provenance, 17> results;
    for (unsigned dword = 0; inst.dst().IsRegister() && dword < inst.dst().dwords; ++dword)
      results.push_back(accesses ? Loaded(inst, targets, dword) : Computed(inst, dword));
    if (inst.info().traits.access > Access::Load) Store(inst, targets);
    for (const RegisterUse& use : Writes(inst, program_.wave)) {
      for (unsigned dword = 0; dword < use.dwords; ++dword) file_[use.first + dword] = {.written = index};
    }
    for (unsigned dword = 0; dword < results.size(); ++dword)
      (file_[inst.dst().reg + dword] = results[dword]).written = index;
  }

  Provenance Computed(const Instruction& inst, unsigned dword) {
    if (inst.op == Op::s_getpc_b64)
      return Provenance::Of(inputs_.Add({ShaderInputs::kProgramCounter, 4 * dword}));
    if (inst.info().timing == Class::Interpolate) {
      const InputId attribute = inputs_.Add({ShaderInputs::kAttributes, 4 * AttributeSlot(inst)});
      if (inst.op == Op::v_interp_mov_f32 && inst.Get(Field::InterpSource) == 2)
        return Provenance::Of(attribute);
      inputs_[attribute]
          .uses[inst.info().format == Format::Vintrp ? Use::Interpolated : Use::InterpolatedHalf] = true;
      inputs_[attribute].uses[Use::HighHalf] |= inst.Has(Field::High);
    }
    // Compilers spill SGPRs to the lanes of a VGPR.
    if (inst.op == Op::v_writelane_b32 && inst.src(1).IsConstant())
      spills_[{inst.dst().reg, file_.Source(inst, 1).offset}] = file_.Source(inst, 0);
    if (inst.op == Op::v_readlane_b32 && inst.src(1).IsConstant()) {
      const auto spill = spills_.find({inst.src(0).reg, file_.Source(inst, 1).offset});
      if (spill != spills_.end()) return spill->second;
    }
    return file_.Result(inst, dword);
  }

  void Note(InputId id, Use use) {
    if (noting_) inputs_[id].uses[use] = true;
  }

  void NoteFirstOf(InputId id, Use use, uint32_t dwords) {
    Note(id, use);
    for (uint32_t dword = 1; dword < dwords; ++dword) {
      if (const auto later = inputs_.After(id, dword)) Note(*later, Use::Rest);
    }
  }

  void NoteAddress(const Provenance& address) {
    if (noting_) NoteUse(inputs_, address, Use::Address);
    indexes_ = Sum(indexes_, address);
  }

  bool Continues(InputId id, uint32_t dwords, const Provenance& value) const {
    const auto later = inputs_.After(id, dwords);
    return later && value.Has(*later);
  }

  // A pointer is an addend of the low dword whose next dword goes into the high one, unless the code
  // supplies that itself.
  Targets Pointers(const Provenance& low, const Provenance& high) {
    const bool beside_code =
        high.Sole() && inputs_[*high.Sole()].place.parent == ShaderInputs::kProgramCounter;
    const bool narrow = high.IsConstant() || beside_code;
    Targets targets;
    for (const Provenance::Ingredient ingredient : low.ingredients) {
      const InputId id = ingredient.input;
      if (ingredient.tie == Tie::Mixed || !(narrow || Continues(id, 1, high))) continue;
      if (inputs_[id].place.parent == ShaderInputs::kProgramCounter || (narrow && !targets.empty())) break;
      targets.push_back({id, low.offset, low.StrideBeside(id)});
      NoteFirstOf(id, Use::Pointer, narrow ? 1 : 2);
      if (noting_ && high.IsConstant()) inputs_[id].upper = high.offset;
      inputs_[id].beside_code |= noting_ && beside_code;
    }
    // A pointer that a loop moves on reaches its first place by a copy.
    if (targets.size() > 1) {
      for (Target& target : targets) target.stride = low.stride;
    }
    NoteAddress(low);
    return targets;
  }

  Targets Descriptors(const Operand& operand, Use use) {
    const Provenance first = file_.Read(operand);
    Targets targets;
    for (const Provenance::Ingredient ingredient : first.ingredients) {
      const auto from = [&](uint32_t dword) {
        return Continues(ingredient.input, dword, file_.Read(operand, dword));
      };
      if (!from(2) && !from(3)) continue;
      targets.push_back({ingredient.input});
      NoteFirstOf(ingredient.input, use, operand.dwords);
    }
    if (!targets.empty() || use != Use::Buffer) return targets;
    // The code has built the descriptor around an address.
    constexpr uint32_t kAddsLane = 1U << 23;
    const Provenance last = file_.Read(operand, 3);
    if (!last.IsConstant() || (last.offset & kAddsLane) == 0) return Pointers(first, file_.Read(operand, 1));
    if (!first.ingredients.empty()) NoteFirstOf(first.ingredients[0].input, Use::ScratchBase, 2);
    for (size_t i = 1; i < first.ingredients.size(); ++i)
      Note(first.ingredients[i].input, Use::ScratchOffset);
    return {};
  }

  void Displace(Targets& targets, const Provenance& by) {
    NoteAddress(by);
    if (noting_) NoteUse(inputs_, by, Use::ByteOffset, Tie::Addend);
    for (Target& target : targets) {
      target.offset += by.offset;
      target.stride = std::gcd(target.stride, by.StrideBeside(std::nullopt));
    }
  }

  Targets ReachBuffer(const Instruction& inst) {
    Targets targets = Descriptors(inst.src(2), Use::Buffer);
    if (inst.Has(Field::Offen)) Displace(targets, file_.Read(inst.src(0), inst.Get(Field::Idxen)));
    Displace(targets, file_.Read(inst.src(3)));
    if (inst.Has(Field::Idxen)) NoteAddress(file_.Read(inst.src(0)));
    for (const Target& target : targets) {
      if (inst.info().format == Format::Mubuf && inst.info().traits.element == Element::Formatted)
        Note(target.base, Use::Formatted);
      if (!inst.Has(Field::Idxen) || !noting_) continue;
      Note(target.base, Use::Indexed);
      const uint32_t reach = std::min(target.offset, 2048U) + inst.Get(Field::Offset) + 4 * DataDwords(inst);
      inputs_[target.base].record_bytes = std::max(inputs_[target.base].record_bytes, reach);
    }
    return targets;
  }

  Targets ReachImage(const Instruction& inst) {
    const OpInfo& info = inst.info();
    for (unsigned i = 0; i < inst.src(0).dwords + inst.nsa_count; ++i) {
      const Provenance coordinate =
          i < inst.src(0).dwords ? file_.Read(inst.src(0), i) : file_[Vgpr(inst.nsa[i - inst.src(0).dwords])];
      if (!info.Has(kSampled)) NoteAddress(coordinate);
    }
    for (const Target& sampler : info.Has(kSampled) ? Descriptors(inst.src(3), Use::Sampler) : Targets{}) {
      if (info.Has(kDepthCompare)) Note(sampler.base, Use::DepthCompared);
    }
    const Targets targets = Descriptors(inst.src(2), Use::Image);
    for (const Target& image : targets) {
      inputs_[image.base].dimension = std::max(inputs_[image.base].dimension, inst.Get(Field::Dim));
      if (info.Has(kSampled) || info.Has(kLod)) Note(image.base, Use::Sampled);
      if (info.Has(kDepthCompare)) Note(image.base, Use::DepthCompared);
    }
    const bool asks_about_it = inst.op == Op::image_get_resinfo || inst.op == Op::image_get_lod;
    return asks_about_it ? Targets{} : targets;
  }

  Targets Reach(const Instruction& inst) {
    const OpInfo& info = inst.info();
    const auto pair = [&](const Operand& operand) {
      return Pointers(file_.Read(operand), file_.Read(operand, 1));
    };
    indexes_ = {};
    Targets targets;
    if (info.format == Format::Smem) {
      targets = inst.src(0).dwords == 2 ? pair(inst.src(0)) : Descriptors(inst.src(0), Use::Buffer);
      Displace(targets, file_.Read(inst.src(1)));
    } else if (info.format == Format::Global || info.format == Format::Flat) {
      targets = pair(inst.src(inst.src(2).IsRegister() ? 2 : 0));
      if (inst.src(2).IsRegister()) Displace(targets, file_.Read(inst.src(0)));
    } else if (info.IsBuffer()) {
      targets = ReachBuffer(inst);
    } else if (info.format == Format::Mimg) {
      targets = ReachImage(inst);
    } else {
      NoteAddress(file_.Read(inst.src(0)));
    }
    std::erase_if(targets,
                  [&](const Target& target) { return inputs_[target.base].depth >= ShaderInputs::kDeepest; });
    for (Target& target : targets) {
      target.offset += inst.Get(Field::Offset);
      Note(target.base, info.traits.access == Access::Load ? Use::Read : Use::Written);
      if (info.traits.access == Access::Atomic) Note(target.base, Use::Atomic);
      if (info.IsVector()) Note(target.base, Use::ByLane);
    }
    return targets;
  }

  static uint32_t DataDwords(const Instruction& inst) {
    return std::max(inst.dst().dwords, inst.info().format == Format::Smem ? uint8_t{0} : inst.src(1).dwords);
  }

  InputId WordAt(const Instruction& inst, const Target& target, unsigned dword) {
    uint32_t stride = target.stride % 4 == 0 ? target.stride : 4 * DataDwords(inst);
    // With small steps, a wide load sees the same kind of value in every dword.
    if (stride != 0 && stride < 4 * DataDwords(inst)) dword = 0;
    uint32_t offset = (target.offset & ~3U) + 4 * dword;
    if (static_cast<int32_t>(offset) < 0) {
      stride = std::max(stride, 4U);
      offset = (stride - (0 - offset) % stride) % stride;
    }
    return inputs_.Add({target.base, offset, stride});
  }

  // What the instruction alone says about the data.
  static std::optional<Use> DataUse(const Instruction& inst) {
    const OpInfo& info = inst.info();
    const Element element = info.traits.element;
    if (info.traits.access == Access::Atomic) return Mentions(info.name, "_f") ? Use::Float : Use::Integer;
    if (element == Element::U8 || element == Element::I8) return Use::Byte;
    if (element == Element::U16 || element == Element::I16) return Use::Short;
    if (info.format != Format::Mtbuf) return std::nullopt;
    const std::string format = BufferFormatName(inst.Get(Field::DataFormat));
    if (Mentions(format, "_32_")) return Mentions(format, "FLOAT") ? Use::Float : Use::Integer;
    return Mentions(format, "16_FLOAT") ? Use::Half : Use::Byte;
  }

  // A result that S_LOADCVT packs, or a format converts to 16 bits, is not the dword in memory.
  static bool Converts(const Instruction& inst, unsigned dword) {
    const OpInfo& info = inst.info();
    if (info.Has(dword < inst.dst().dwords / 2U ? kConvertsToLower : kConvertsToUpper)) return true;
    return info.traits.element == Element::Formatted &&
           (info.Has(kLowHalf | kHighHalf) || inst.Has(Field::D16));
  }

  Provenance Loaded(const Instruction& inst, const Targets& targets, unsigned dword) {
    if (inst.info().format == Format::Scratch && inst.src(0).present()) return Sum({}, file_[kScratchArrays]);
    // The launch makes the FP16 copy of a buffer, so its words are no inputs.
    if (!program_.metadata.half_constants.empty() && inst.info().format == Format::Smem &&
        inst.offset() >= int32_t{kHalfConstantsOffset}) {
      return {};
    }
    std::optional<Provenance> value;
    for (const Target& target : targets) {
      const InputId word = WordAt(inst, target, dword);
      if (const auto use = DataUse(inst)) Note(word, *use);
      if (indexes_.looped && indexes_.Has(word)) Note(word, Use::Link);
      value ? value->Merge(Provenance::Of(word)) : static_cast<void>(value = Provenance::Of(word));
    }
    return value && !Converts(inst, dword) ? *value : Provenance{};
  }

  // A plain copy of an input is whatever that is.
  bool IsInteger(const Provenance& data) const {
    if (data.made != Type::None) return false;
    if (data.ingredients.empty()) return data.incoming != 0;
    return std::ranges::any_of(data.ingredients, [&](Provenance::Ingredient one) {
      return one.tie != Tie::Copy || inputs_[one.input].Is(Use::Integer, Use::Address);
    });
  }

  void Store(const Instruction& inst, const Targets& targets) {
    for (unsigned dword = 0; dword < inst.src(1).dwords; ++dword) {
      const Provenance data = file_.Read(inst.src(1), dword);
      if (noting_) NoteUse(inputs_, data, Use::Passed, Tie::Copy);
      if (inst.info().format == Format::Scratch && inst.src(0).present()) file_[kScratchArrays].Merge(data);
      for (const Target& target : noting_ ? targets : Targets{}) {
        ShaderInput& word = inputs_[WordAt(inst, target, dword)];
        word.stored = std::max(word.stored, data.made);
        if (const auto use = DataUse(inst)) word.uses[*use] = true;
        word.uses[Use::Integer] |= IsInteger(data);
      }
    }
  }

  const Program& program_;
  ControlFlow flow_;
  Liveness liveness_;
  ShaderInputs inputs_;
  ProvenanceFile file_;
  std::vector<std::optional<Live>> entering_;
  std::set<BlockIndex> pending_;
  std::map<std::pair<Reg, uint32_t>, Provenance> spills_;
  Provenance indexes_;  // All that goes into the address of the present instruction.
  bool noting_ = false;
};

}  // namespace

ShaderInputs::ShaderInputs() : all_(kProgramCounter + 1) {}

InputId ShaderInputs::Add(ShaderInput::Place place) {
  const auto [at, fresh] = by_place_.try_emplace(place, static_cast<InputId>(all_.size()));
  if (fresh) {
    all_[place.parent].children.push_back(at->second);
    all_.push_back(
        {.place = place, .depth = place.parent > kProgramCounter ? all_[place.parent].depth + 1 : 0});
  }
  return at->second;
}

std::optional<InputId> ShaderInputs::Find(ShaderInput::Place place) const {
  const auto found = by_place_.find(place);
  return found == by_place_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<InputId> ShaderInputs::After(InputId id, uint32_t dwords) const {
  const ShaderInput::Place& place = all_[id].place;
  return Find({place.parent, place.offset + 4 * dwords, place.stride});
}

std::vector<InputId> ShaderInputs::ChildrenInOrder(InputId id) const {
  std::vector<InputId> children = all_[id].children;
  std::ranges::sort(children, {}, [&](InputId child) {
    const ShaderInput::Place& place = all_[child].place;
    return std::tuple(place.stride == 0, place.offset, place.stride);
  });
  return children;
}

std::optional<InputId> ShaderInputs::Named(std::string_view name) const {
  for (InputId id = kProgramCounter + 1; id < all_.size(); ++id) {
    if (all_[id].IsUsed() && all_[id].place.parent != kProgramCounter && Name(id) == name) return id;
  }
  return std::nullopt;
}

std::string AttributeName(uint32_t slot) { return fmt::format("attr{}.{}", slot / 4, "xyzw"[slot % 4]); }

std::string ShaderInputs::Name(InputId id) const {
  const ShaderInput::Place& place = all_[id].place;
  if (place.parent == kRegisters) return OperandName(Registers(RegisterOf(all_[id])));
  if (place.parent == kAttributes) return AttributeName(place.offset / 4);
  return fmt::format("{}+{}", Name(place.parent), place.offset);
}

ShaderInputs FindShaderInputs(const Program& program) { return Analysis(program).Run(); }

}  // namespace halfwave::rdna2
