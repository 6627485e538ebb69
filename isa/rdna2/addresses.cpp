#include "isa/rdna2/addresses.h"

#include <algorithm>

#include "isa/bits.h"

namespace halfwave::rdna2 {
namespace {

constexpr std::string_view kDataSymbol = ".Ldata";

// The constant that `inst` adds to `reg` in place.
Operand* Addend(Instruction& inst, Op op, Reg reg) {
  if (inst.op != op || inst.dst().reg != reg || inst.relocation != 0) return nullptr;
  Operand& other = inst.src(inst.src(0).reg == reg ? 1 : 0);
  return (inst.src(0).reg == reg || inst.src(1).reg == reg) && other.IsConstant() ? &other : nullptr;
}

// s_getpc_b64, s_add_u32 and perhaps s_addc_u32, which together form an address.
class PcSum {
 public:
  PcSum(std::vector<Instruction>& code, InstructionIndex at) : first_(&code[at]) {
    if (first_->op != Op::s_getpc_b64 || at + 1 >= code.size()) return;
    low_ = Addend(code[at + 1], Op::s_add_u32, first_->dst().reg);
    if (at + 2 < code.size()) high_ = Addend(code[at + 2], Op::s_addc_u32, first_->dst().reg + 1);
  }

  bool found() const { return low_ != nullptr && low_->IsLiteral(); }
  // From the instruction after s_getpc_b64.
  int64_t distance() const { return SignExtend(low_->literal, 32); }

  // A relocation counts from its literal, which lies 4 or 12 bytes after that instruction.
  void PointAt(std::string_view symbol, int64_t offset, std::vector<Relocation>& relocations) {
    relocations.push_back({std::string(symbol), false, offset + 4});
    first_[1].relocation = static_cast<uint32_t>(relocations.size());
    if (high_ == nullptr || (!high_->IsLiteral() && symbol == kDataSymbol && distance() >= 0)) return;
    *high_ = Literal(0);
    relocations.push_back({std::string(symbol), true, offset + 12});
    first_[2].relocation = static_cast<uint32_t>(relocations.size());
  }

 private:
  Instruction* first_;
  Operand* low_ = nullptr;
  Operand* high_ = nullptr;
};

class AddressResolver {
 public:
  explicit AddressResolver(Listing& listing) : listing_(listing), by_address_(listing.code_places) {
    std::ranges::stable_sort(by_address_, {}, &Listing::Place::address);
    std::ranges::stable_sort(listing_.data_places, {}, &Listing::Place::address);
  }

  void Run() {
    std::vector<bool> has_label(listing_.size());
    for (const Listing::Reference& reference : listing_.references) has_label[reference.from] = true;
    for (const auto [address, index] : listing_.code_places) {
      const Instruction& inst = listing_.code[index];
      if (inst.info().traits.immediate == Immediate::Target && !has_label[index]) {
        const auto distance = static_cast<uint64_t>(4 * SignExtend(inst.Get(Field::Simm16), 16));
        if (const auto target = CodeAt(address + 4 + distance, index))
          listing_.references.push_back({index, LabelAt(*target), ScopeOf(index)});
      } else if (PcSum sum(listing_.code, index); sum.found()) {
        Resolve(sum, address + 4 + static_cast<uint64_t>(sum.distance()), index);
      }
    }
    for (auto& [index, name] : new_labels_)
      listing_.labels.push_back({{std::move(name), index, listing_.code[index].line}, ScopeOf(index)});
    std::ranges::stable_sort(listing_.labels, {}, [](const auto& scoped) { return scoped.label.index; });
    std::ranges::stable_sort(listing_.references, {}, &Listing::Reference::from);
  }

 private:
  Listing::Scope ScopeOf(InstructionIndex index) const {
    return {static_cast<uint32_t>(listing_.KernelOf(index))};
  }

  // In an object file every section starts at zero, so an address that comes twice is sought in the same
  // kernel.
  std::optional<InstructionIndex> CodeAt(uint64_t address, InstructionIndex from) const {
    const auto places = std::ranges::equal_range(by_address_, address, {}, &Listing::Place::address);
    const size_t kernel = listing_.KernelOf(from);
    const auto own =
        std::ranges::lower_bound(places, listing_.kernels[kernel].first, {}, &Listing::Place::index);
    if (own != places.end() && own->index < listing_.EndOf(kernel)) return own->index;
    const bool callable =
        places.size() == 1 && listing_.kernels[listing_.KernelOf(places.front().index)].is_function;
    return callable ? std::optional(places.front().index) : std::nullopt;
  }

  std::string LabelAt(InstructionIndex index) {
    const Listing::Kernel& kernel = listing_.kernels[listing_.KernelOf(index)];
    if (kernel.is_function && kernel.first == index) return kernel.metadata.name;
    return new_labels_.emplace(index, fmt::format(".Lat{}", index)).first->second;
  }

  void Resolve(PcSum& sum, uint64_t address, InstructionIndex from) {
    // A distance of zero is one that the linker has yet to fill in.
    if (const auto target = CodeAt(address, from); target && sum.distance() != 0)
      return sum.PointAt(LabelAt(*target), 0, listing_.relocations);
    const std::vector<Listing::Place>& places = listing_.data_places;
    // The data is not in the listing. Give it a name, so that the report can say what is missing.
    if (places.empty() || sum.distance() == 0)
      return sum.PointAt(fmt::format("data_at_{:x}", address), 0, listing_.relocations);
    // An address may lie a little outside its array, and the code add the rest.
    auto place = std::ranges::upper_bound(places, address, {}, &Listing::Place::address);
    if (place != places.begin()) --place;
    listing_.data.symbols.emplace(kDataSymbol, 0);
    sum.PointAt(kDataSymbol, static_cast<int32_t>(place->index + address - place->address),
                listing_.relocations);
  }

  Listing& listing_;
  std::vector<Listing::Place> by_address_;
  std::map<InstructionIndex, std::string> new_labels_;
};

}  // namespace

void ResolveAddresses(Listing& listing) {
  if (!listing.code_places.empty()) AddressResolver(listing).Run();
}

void ResolveConstantData(Program& program) {
  if (program.data.bytes.empty() || !program.data.symbols.empty()) return;
  std::vector<std::pair<PcSum, int64_t>> sums;
  for (InstructionIndex i = 0; i < program.size(); ++i) {
    const PcSum sum(program.code, i);
    if (sum.found()) sums.emplace_back(sum, program.offsets[i + 1] + sum.distance() - program.data_offset());
  }
  if (sums.empty()) return;
  const bool edited = std::ranges::none_of(sums, [](const auto& sum) { return sum.second == 0; });
  if (edited)
    program.assumptions.emplace_back(
        "s_getpc_b64 leads to the start of the constant data, though the code's size has changed");
  program.data.symbols.emplace(kDataSymbol, 0);
  for (auto& [sum, offset] : sums) sum.PointAt(kDataSymbol, edited ? 0 : offset, program.relocations);
}

}  // namespace halfwave::rdna2
