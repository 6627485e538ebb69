#include <algorithm>

#include "isa/bits.h"
#include "isa/lists.h"
#include "isa/rdna2/half_constants.h"
#include "isa/rdna2/passes/scalar_halves.h"
#include "isa/rdna2/passes/transforms.h"
#include "isa/text.h"

namespace halfwave::rdna2::passes {
namespace {

constexpr unsigned kDeepestTrace = 8;

std::optional<uint32_t> ConstantOf(const Input& input) {
  if (!input.operand.IsConstant()) return std::nullopt;
  return static_cast<uint32_t>(ConstantBits(input.operand, Type::B32));
}

bool Adds(const Node& node) { return node.inst.op == Op::s_add_u32 || node.inst.op == Op::s_add_i32; }

class HalfConstants {
 public:
  explicit HalfConstants(Kernel& kernel)
      : kernel_(kernel), def_use_(kernel), scc_(kernel, def_use_), modes_(kernel) {
    for (const Site site : kernel.Sites()) {
      const Node& node = kernel[site];
      const OpInfo& info = node.inst.info();
      if (info.IsBuffer() && info.traits.access > Access::Load) written_.push_back(BindingOf(node.input(2)));
    }
  }

  Summary Run() {
    unsigned conversions = 0;
    std::vector<std::string>& bindings = kernel_.shell.metadata.half_constants;
    for (const Site site : kernel_.Sites()) {
      const Node& load = kernel_[site];
      const std::vector<DwordReaders> dwords = ReadersOf(kernel_, def_use_, modes_, site);
      if (dwords.empty()) continue;
      const std::string binding = BindingOf(load.input(0));
      if (const auto obstacle = ObstacleFor(site, binding)) {
        kernel_.Note(load, std::string(*obstacle));
        continue;
      }
      const auto first_half = static_cast<unsigned>(load.inst.offset() / 4 % 2);
      conversions += CopyFromHalves(kernel_, dwords, AddLoad(site, first_half), first_half);
      kernel_[site].removed = std::ranges::none_of(dwords, &DwordReaders::needs_fp32);
      if (std::ranges::count(bindings, binding) == 0) bindings.push_back(binding);
    }
    if (conversions == 0) return std::nullopt;
    edits_.Apply(kernel_);
    ForwardScalars(kernel_, Forwarded::Copies);
    return fmt::format(
        "removed {}; the layout of {} changes: its floats follow again as FP16 from byte {:#x} on",
        Counted(conversions, "conversion"), Joined(bindings, ", "), kHalfConstantsOffset);
  }

 private:
  // The SGPR that a pointer arrives in, and the bytes added to it since.
  std::optional<std::pair<Reg, uint32_t>> PointerOf(const Input& input, unsigned depth) const {
    if (!input.IsScalar() || depth == kDeepestTrace) return std::nullopt;
    const Value value = input.values[0];
    if (def_use_.writes(value).empty()) return std::pair(kernel_.values[value].home, 0U);
    const std::optional<Site> site = def_use_.Definition(value);
    if (!site) return std::nullopt;
    const Node& node = kernel_[*site];
    if (node.inst.op == Op::s_mov_b32) return PointerOf(node.input(0), depth + 1);
    for (unsigned i = 0; i < 2 && Adds(node); ++i) {
      const auto added = ConstantOf(node.input(i));
      const auto pointer = added ? PointerOf(node.input(1 - i), depth + 1) : std::nullopt;
      if (pointer) return std::pair(pointer->first, pointer->second + *added);
    }
    return std::nullopt;
  }

  // Empty unless the descriptor is loaded from a table that arrives with the wave.
  std::string BindingOf(const Input& descriptor) const {
    const auto site =
        descriptor.values.size() == 4 ? def_use_.Definition(descriptor.values[0]) : std::nullopt;
    if (!site || !kernel_[*site].IsScalarLoad() || kernel_.shell.metadata.hsa) return "";
    const Node& load = kernel_[*site];
    const auto pointer = PointerOf(load.input(0), 0);
    const bool whole = std::ranges::all_of(descriptor.values,
                                           [&](Value value) { return def_use_.Definition(value) == site; });
    if (!pointer || !whole || load.inst.src(0).dwords != 2 || load.inst.src(1).reg != kNull) return "";
    const auto dword = std::ranges::find(load.results(), descriptor.values[0]) - load.results().begin();
    return fmt::format("s{}+{}", pointer->first.index(),
                       int64_t{pointer->second} + load.inst.offset() + 4 * dword);
  }

  // The low bits that are zero whichever way the value came about.
  unsigned LowZeros(const Input& input, Values& tracing) const {
    if (const auto constant = ConstantOf(input)) return static_cast<unsigned>(std::countr_zero(*constant));
    if (!input.IsScalar() || def_use_.ArrivesWithWave(input.values[0]) || tracing.size() == kDeepestTrace)
      return 0;
    unsigned zeros = 32;
    if (std::ranges::count(tracing, input.values[0]) != 0) return zeros;
    const DefUse::Sites& writes = def_use_.writes(input.values[0]);
    if (writes.size() > 3) return 0;
    tracing.push_back(input.values[0]);
    for (const Site site : writes) zeros = std::min(zeros, LowZerosOfResult(kernel_[site], tracing));
    tracing.pop_back();
    return zeros;
  }

  unsigned LowZerosOfResult(const Node& node, Values& tracing) const {
    const auto of = [&](unsigned index) { return LowZeros(node.input(index), tracing); };
    switch (node.inst.op) {
      case Op::s_mov_b32: return of(0);
      case Op::s_movk_i32:
      case Op::s_addk_i32:
      case Op::s_mulk_i32: return static_cast<unsigned>(std::countr_zero(node.inst.Get(Field::Simm16)));
      case Op::s_lshl_b32: return of(0) + ConstantOf(node.input(1)).value_or(0) % 32;
      case Op::s_mul_i32: return of(0) + of(1);
      case Op::s_and_b32: return std::max(of(0), of(1));
      default: return Adds(node) ? std::min(of(0), of(1)) : 0;
    }
  }

  std::optional<std::string_view> ObstacleFor(Site site, const std::string& binding) const {
    const Node& load = kernel_[site];
    if (binding.empty()) return "the load is from no constant buffer that a binding names";
    if (!modes_.NeverChange()) return "the shader sets its float mode, and the application rounds to nearest";
    if (std::ranges::count(written_, binding) + std::ranges::count(written_, "") != 0)
      return "the shader may write this buffer";
    if (load.inst.offset() < 0 || load.inst.Get(Field::Offset) >= kHalfConstantsOffset)
      return "the offset is too large";
    if (load.inst.src(1).reg == kNull) return std::nullopt;
    Values tracing;
    if (LowZeros(load.input(1), tracing) < 3)
      return "the offset is not provably a multiple of 8, so the halves may straddle SGPRs";
    if (scc_.LiveBefore(site)) return "halving the offset would overwrite SCC";
    return std::nullopt;
  }

  Values AddLoad(Site site, unsigned first_half) {
    constexpr std::array kLoads = {Op::s_buffer_load_dword, Op::s_buffer_load_dwordx2,
                                   Op::s_buffer_load_dwordx4, Op::s_buffer_load_dwordx8,
                                   Op::s_buffer_load_dwordx16};
    Node load = kernel_[site];
    Values packed(std::bit_ceil(CeilDiv<size_t>(load.results().size() + first_half, 2)));
    std::ranges::generate(packed, [&] { return kernel_.NewScalar(); });
    load.inst.op = kLoads[static_cast<size_t>(std::countr_zero(packed.size()))];
    load.inst.Set(Field::Offset, kHalfConstantsOffset + load.inst.Get(Field::Offset) / 8 * 4);
    load.SetResult(Layout::Fixed, packed);
    if (load.inst.src(1).reg != kNull) {
      const Value halved = kernel_.NewScalar();
      edits_.Before(site, MakeNode(Op::s_lshr_b32, load.inst.line, Layout::Fixed, {halved},
                                   std::array{load.input(1), Constant(1, Type::B32)}));
      load.SetInput(1, Input::Scalar(halved));
    }
    edits_.Before(site, std::move(load));
    return packed;
  }

  Kernel& kernel_;
  const DefUse def_use_;
  const SccLife scc_;
  const FloatModes modes_;
  std::vector<std::string> written_;
  Edits edits_;
};

}  // namespace

Summary ReadHalfConstants(Kernel& kernel) {
  LoosenHalves(kernel);
  NoteOtherConversions(kernel);
  return HalfConstants(kernel).Run();
}

}  // namespace halfwave::rdna2::passes
