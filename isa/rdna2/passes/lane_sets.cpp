#include "isa/rdna2/passes/lane_sets.h"

#include <optional>

#include "isa/rdna2/effects.h"
#include "isa/rdna2/passes/kernel.h"

namespace halfwave::rdna2::passes {

// Follows lane masks through the scalar registers. Each sweep assumes what the loops brought back in the
// sweeps before, so a sweep that brings back nothing new is a proof.
class LaneSetProver {
 public:
  LaneSetProver(const Program& program, const ControlFlow& flow, LaneSets& sets)
      : program_(program), flow_(flow), sets_(sets), looped_(flow.blocks.size()) {}

  void Run() {
    constexpr unsigned kMostSweeps = 64;
    for (unsigned sweep = 0; sweep < kMostSweeps; ++sweep) {
      if (!Sweep()) return;
    }
    throw Blocked{{program_.code.front().line, "the loops are nested too deeply to follow EXEC"}};
  }

 private:
  enum class Relation : uint8_t { Within, Equal, Empty };
  struct Fact {
    LaneSet set = LaneSets::kAll;
    Relation relation = Relation::Within;
    bool operator==(const Fact&) const = default;
  };
  using State = std::array<Fact, kExec.code + 2>;  // By register code.

  static Fact Loosened(Fact fact) { return fact.relation == Relation::Empty ? fact : Fact{fact.set}; }

  Fact Either(Fact a, Fact b) const {
    if (a == b) return a;
    if (a.relation == Relation::Empty || b.relation == Relation::Empty)
      return Loosened(a.relation == Relation::Empty ? b : a);
    return {sets_.Union(a.set, b.set)};
  }

  bool Covers(Fact outer, Fact inner) const {
    return inner.relation == Relation::Empty ||
           (outer.relation == Relation::Equal && sets_.Contains(outer.set, inner.set));
  }
  Fact And(Fact a, Fact b) const {
    if (Covers(a, b) || Covers(b, a)) return Covers(a, b) ? b : a;
    return {std::max(a.set, b.set)};
  }
  Fact Or(Fact a, Fact b) const {
    if (Covers(a, b) || Covers(b, a)) return Covers(a, b) ? a : b;
    return Loosened(Either(a, b));
  }

  Fact Read(const State& state, const Operand& operand) const {
    if (operand.present() && operand.reg.IsInlineInteger()) {
      const uint64_t bits = ConstantBits(operand, Type::B32);
      if (bits == 0) return {LaneSets::kAll, Relation::Empty};
      if (bits == ~uint32_t{0}) return {LaneSets::kAll, Relation::Equal};
    }
    const bool mask =
        operand.IsRegister() && operand.reg.IsScalar() && operand.dwords == Halves(program_.wave);
    return mask ? state[operand.reg.code] : Fact{};
  }

  Fact Compute(const Instruction& inst, const State& state) const {
    const OpInfo& info = inst.info();
    if (info.IsValu()) return info.Has(kScalarResult) ? Fact{} : Loosened(state[kExec.code]);
    if (inst.dst().dwords != Halves(program_.wave)) return {};
    const auto is = [&](std::string_view prefix) { return info.name.starts_with(prefix); };
    const Fact a = Read(state, inst.src(0));
    const Fact b = info.Has(kWritesExec) ? state[kExec.code] : Read(state, inst.src(1));
    if (is("s_mov_b")) return a;
    if (is("s_and_")) return And(a, b);
    if (is("s_or_")) return Or(a, b);
    if (is("s_andn2_")) return Loosened(a);
    if (is("s_andn1_")) return Loosened(b);
    if (is("s_xor_") || is("s_cselect_")) return Loosened(Either(a, b));
    if (!is("s_wqm_")) return {};
    const bool whole = a.relation == Relation::Equal && a.set <= LaneSets::kLaunched;
    return {sets_.WholeQuads(a.set), whole ? Relation::Equal : Relation::Within};
  }

  void Step(const Instruction& inst, BlockIndex block, State& state) {
    const Fact exec = state[kExec.code];
    const Fact result = Compute(inst, state);
    const unsigned width = Halves(program_.wave);
    for (const RegisterUse& write : Writes(inst, program_.wave)) {
      if (!write.first.IsScalar()) continue;
      const unsigned first = write.first.code;
      for (unsigned code = first - first % width; code < first + write.dwords; ++code) state[code] = {};
      const bool saves = write.first != kExec && inst.info().name.find("saveexec") != std::string_view::npos;
      if (write.dwords == width && first % width == 0) state[first] = saves ? exec : result;
    }
    if (WritesExec(inst)) Name(state[kExec.code], LaneSets::WrittenBy(block));
  }

  void Name(Fact& exec, LaneSet name) {
    if (exec.relation == Relation::Equal) return;
    sets_.Nest(name, exec.set);
    exec = {name, Relation::Equal};
  }

  // True if that changed anything.
  bool Merge(std::optional<State>& into, const State& state) const {
    const std::optional<State> before = into;
    if (!into) into = state;
    for (size_t i = 0; i < state.size(); ++i) (*into)[i] = Either((*into)[i], state[i]);
    return into != before;
  }

  State AsSeenFrom(BlockIndex header, State state) const {
    for (Fact& fact : state) {
      if (const LaneSet older = sets_.ComputedBefore(fact.set, header); older != fact.set) fact = {older};
    }
    return state;
  }

  bool Sweep() {
    std::vector<std::optional<State>> entering = looped_;
    State launch;
    launch[kExec.code] = {LaneSets::kLaunched, Relation::Equal};
    Merge(entering[0], launch);
    bool changed = false;
    for (BlockIndex block = 0; block < flow_.blocks.size(); ++block) {
      std::optional<State>& state = entering[block];
      if (!state) continue;
      Name((*state)[kExec.code], LaneSets::AtMerge(block));
      sets_.active_[block] = (*state)[kExec.code].set;
      for (InstructionIndex i = flow_.blocks[block].first; i < flow_.blocks[block].end; ++i)
        Step(program_.code[i], block, *state);
      for (const BlockIndex next : flow_.blocks[block].successors) {
        if (next > block) {
          Merge(entering[next], *state);
        } else {
          changed |= Merge(looped_[next], AsSeenFrom(next, *state));
        }
      }
    }
    return changed;
  }

  const Program& program_;
  const ControlFlow& flow_;
  LaneSets& sets_;
  std::vector<std::optional<State>> looped_;
};

LaneSets::LaneSets(const Program& program, const ControlFlow& flow)
    : tree_(AtMerge(static_cast<BlockIndex>(flow.blocks.size()))), active_(flow.blocks.size(), kAll) {
  Nest(kLaunchedQuads, kAll);
  Nest(kLaunched, kLaunchedQuads);
  LaneSetProver(program, flow, *this).Run();
}

void LaneSets::Nest(LaneSet set, LaneSet parent) {
  const Link& up = tree_[parent];
  const Link& far = tree_[up.jump];
  tree_[set] = {parent, up.depth - far.depth == far.depth - tree_[far.jump].depth ? far.jump : parent,
                up.depth + 1};
}

LaneSet LaneSets::Union(LaneSet a, LaneSet b) const {
  while (a != b) {
    if (a < b) std::swap(a, b);
    a = Within(a, b + 1);
  }
  return a;
}

}  // namespace halfwave::rdna2::passes
