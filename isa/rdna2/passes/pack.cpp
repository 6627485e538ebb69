#include <algorithm>
#include <deque>

#include "isa/rdna2/passes/allocation.h"
#include "isa/rdna2/passes/pairing.h"
#include "isa/rdna2/passes/transforms.h"
#include "isa/text.h"

namespace halfwave::rdna2::passes {
namespace {

// How far ahead a partner is sought, and how many are weighed. They keep the pass linear.
constexpr uint32_t kWindow = 64;
constexpr unsigned kMostCandidates = 8;

// Grows chains of packed instructions. Each pair makes its operands share VGPRs, and the other writers and
// readers of those are tried next, so that vectors stay together.
class Packer {
 public:
  explicit Packer(Kernel& kernel)
      : kernel_(kernel),
        def_use_(kernel),
        shared_(kernel),
        order_(kernel.blocks.size()),
        place_(kernel.blocks.size()),
        packed_op_(kernel.blocks.size()),
        read_(kernel.values.size()),
        written_(kernel.values.size()) {
    for (const Site site : kernel.Sites()) {
      order_[site.block].push_back(site.index);
      place_[site.block].push_back(site.index);
      packed_op_[site.block].push_back(PackedOp(kernel[site]));
    }
  }

  // Returns the number of pairs.
  unsigned Run() {
    const std::vector<Site> sites = kernel_.HottestFirst();
    promising_.assign(sites.begin(), sites.end());
    FollowEvidence();
    for (const Site site : sites) {
      if (!kernel_[site].IsHalfCopy()) TryPair(site, 0);
      FollowEvidence();
    }
    NoteLeftovers();
    Reorder();
    return pairs_;
  }

 private:
  std::optional<Op>& PackedOpAt(Site site) { return packed_op_[site.block][site.index]; }

  void FollowEvidence() {
    for (; !promising_.empty(); promising_.pop_front()) TryPair(promising_.front(), 1);
  }

  void Mark(const Node& node) {
    for (const Ref& ref : node.refs) {
      for (const Value value : ref.values) {
        if (value != kNoValue) (ref.Writes() ? written_ : read_)[value] = search_;
      }
    }
  }

  bool MustFollowMarked(const Node& node) const {
    return std::ranges::any_of(node.refs, [&](const Ref& ref) {
      return std::ranges::any_of(ref.values, [&](Value value) {
        return value != kNoValue && (written_[value] == search_ || (ref.Writes() && read_[value] == search_));
      });
    });
  }

  static bool MaySink(const Node& node) {
    return node.IsPure() && node.inst.info().IsValu() &&
           std::ranges::count(node.refs, Ref::kImplied, &Ref::slot) == 0;
  }

  void TryPair(Site site, unsigned least_evidence) {
    const std::optional<Op> op = PackedOpAt(site);
    if (!op) return;
    const std::vector<uint32_t>& order = order_[site.block];
    const uint32_t start = place_[site.block][site.index];
    ++search_;
    Mark(kernel_[site]);
    std::array<bool, kWindow> follows{true};
    std::optional<Pairing> best;
    uint32_t best_distance = 0;
    unsigned candidates = 0;
    for (uint32_t distance = 1;
         distance < kWindow && start + distance < order.size() && candidates < kMostCandidates; ++distance) {
      const Site other{site.block, order[start + distance]};
      const Node& node = kernel_[other];
      if (node.removed) continue;
      follows[distance] = MustFollowMarked(node);
      if (node.ChangesFloatMode() || (follows[distance] && !MaySink(node))) break;
      if (follows[distance]) Mark(node);
      if (follows[distance] || PackedOpAt(other) != op) continue;
      ++candidates;
      std::optional<Pairing> pairing = Pair(kernel_, def_use_, shared_, kernel_[site], node);
      if (!pairing || pairing->evidence < (best ? best->evidence + 1 : least_evidence)) continue;
      best = std::move(pairing);
      best_distance = distance;
    }
    if (best) Commit(site, std::span(follows).first(best_distance + 1), *best);
  }

  // The pair takes the place of its second member, and all that must follow the first sinks below it.
  void Commit(Site site, std::span<const bool> follows, Pairing& pairing) {
    const uint32_t start = place_[site.block][site.index];
    const auto window = std::span(order_[site.block]).subspan(start, follows.size());
    const Site partner{site.block, window.back()};
    std::vector<uint32_t>& place = place_[site.block];
    std::stable_partition(window.begin(), window.end(),
                          [&](uint32_t index) { return !follows[place[index] - start]; });
    for (uint32_t i = 0; i < window.size(); ++i) place[window[i]] = start + i;
    kernel_[partner] = std::move(pairing.packed);
    kernel_[site].removed = true;
    PackedOpAt(site) = PackedOpAt(partner) = std::nullopt;
    ++pairs_;
    for (const auto& [low, high] : pairing.to_share) {
      shared_.Share(low, high);
      for (const Value value : {low, high}) {
        promising_.insert(promising_.end(), def_use_.writes(value).begin(), def_use_.writes(value).end());
        promising_.insert(promising_.end(), def_use_.reads(value).begin(), def_use_.reads(value).end());
      }
    }
  }

  void NoteLeftovers() {
    for (const Site site : kernel_.Sites()) {
      const Node& node = kernel_[site];
      const OpInfo& info = node.inst.info();
      if (node.removed || node.IsHalfCopy() || !info.IsValu() || !Is16Bit(info.result())) continue;
      if (PackedOpAt(site)) {
        kernel_.Note(node, "no independent twin nearby has operands that can share registers with these");
      } else if (info.timing == Class::Convert) {
        kernel_.Note(node, "the only packed conversion rounds toward zero, which would change the result");
      } else if (info.timing != Class::Interpolate) {
        kernel_.Note(node, "RDNA2 has no packed form of this instruction");
      }
    }
  }

  void Reorder() {
    for (BlockIndex block = 0; block < kernel_.blocks.size(); ++block) {
      std::vector<Node> nodes;
      for (const uint32_t index : order_[block]) {
        if (!kernel_[{block, index}].removed) nodes.push_back(std::move(kernel_[{block, index}]));
      }
      kernel_.blocks[block].nodes = std::move(nodes);
    }
  }

  Kernel& kernel_;
  const DefUse def_use_;
  SharedRegisters shared_;
  // By block. Nodes keep their Site until the end, and only these two change.
  std::vector<std::vector<uint32_t>> order_;
  std::vector<std::vector<uint32_t>> place_;
  std::vector<std::vector<std::optional<Op>>> packed_op_;
  std::deque<Site> promising_;
  // By value: the last search in which a node that has to sink read or wrote it.
  std::vector<uint32_t> read_;
  std::vector<uint32_t> written_;
  uint32_t search_ = 0;
  unsigned pairs_ = 0;
};

// An operand outside a loop may fix the half of a value that the loop could pair. A copy frees it, and goes
// again if it turns out not to be needed.
void FreeLoopValues(Kernel& kernel) {
  std::vector<unsigned> packable_depth(kernel.values.size());
  for (const Site site : kernel.Sites()) {
    if (!PackedOp(kernel[site]) || kernel[site].IsHalfCopy()) continue;
    for (const Ref& ref : kernel[site].refs) {
      unsigned& depth = packable_depth[ref.values[0]];
      if (ref.layout == Layout::Half) depth = std::max(depth, kernel.blocks[site.block].loop_depth);
    }
  }
  Edits edits;
  for (const Site site : kernel.Sites()) {
    const auto is_hotter = [&](Value value) {
      return value < packable_depth.size() && packable_depth[value] > kernel.blocks[site.block].loop_depth;
    };
    for (size_t i = 0; i < kernel[site].refs.size(); ++i) {
      if (kernel[site].refs[i].layout == Layout::Fixed) Isolate(kernel, site, i, is_hotter, edits);
    }
  }
  edits.Apply(kernel);
}

// Whether a value is already as v_pack_b32_f16 would make it: no signalling NaN, and no denormal to flush.
bool IsCanonical(const Kernel& kernel, const DefUse& def_use, Value value) {
  return !def_use.ArrivesWithWave(value) && std::ranges::all_of(def_use.writes(value), [&](Site site) {
    const Node& node = kernel[site];
    const Op packed = PackedOp(node).value_or(node.inst.op);
    return node.HasHalfResult() &&
           (packed == Op::v_pk_add_f16 || packed == Op::v_pk_mul_f16 || packed == Op::v_pk_fma_f16 ||
            packed == Op::v_cvt_f16_f32 || node.inst.info().Has(kMixed));
  });
}

// Has the sources of a v_pack_b32_f16 computed side by side, which leaves a move that can vanish.
unsigned DissolvePacks(Kernel& kernel) {
  constexpr int64_t kFlushesOnlyInputs = 2;
  const std::optional<HsaKernel>& hsa = kernel.shell.metadata.hsa;
  if (!FloatModes(kernel).NeverChange() ||
      (hsa && hsa->Directive("float_denorm_mode_16_64") == kFlushesOnlyInputs))
    return 0;
  const DefUse def_use(kernel);
  SharedRegisters shared(kernel);
  unsigned count = 0;
  for (const Site site : kernel.HottestFirst()) {
    Node& node = kernel[site];
    const auto is_plain = [&](const Input& input) {
      return input.layout == Layout::Half && !input.operand.neg && !input.operand.abs &&
             IsCanonical(kernel, def_use, input.values[0]);
    };
    if (node.inst.op != Op::v_pack_b32_f16 || node.inst.Has(Field::Clamp) || !is_plain(node.input(0)) ||
        !is_plain(node.input(1)))
      continue;
    const Values halves = {node.input(0).values[0], node.input(1).values[0]};
    if (!shared.Together(halves[0], halves[1]) && !shared.CanShare(halves[0], halves[1])) continue;
    shared.Share(halves[0], halves[1]);
    node = MakeNode(Op::v_mov_b32, node.inst.line, Layout::Fixed, node.results(),
                    std::array{Input{Registers(Vgpr(0)), Layout::Fixed, halves}});
    node.tie = Slot::Src0;
    ++count;
  }
  return count;
}

}  // namespace

Summary Pack(Kernel& kernel) {
  kernel.shares_vgprs = true;
  LoosenHalves(kernel);
  const unsigned dissolved = DissolvePacks(kernel);
  FreeLoopValues(kernel);
  const unsigned pairs = Packer(kernel).Run();
  if (pairs + dissolved == 0) return std::nullopt;
  return fmt::format("made {} of 16-bit operations{}", Counted(pairs, "pair"),
                     dissolved == 0 ? "" : fmt::format(", and replaced {} v_pack_b32_f16", dissolved));
}

}  // namespace halfwave::rdna2::passes
