#include "isa/rdna2/extractor.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "isa/bits.h"
#include "isa/data_directives.h"
#include "isa/rdna2/encoding.h"
#include "isa/rdna2/parser.h"

namespace halfwave::rdna2 {
namespace {

using ScopedLabel = Listing::ScopedLabel;

class Extractor {
 public:
  Extractor(Listing& listing, std::shared_ptr<const Source> source, const ReadOptions& options)
      : listing_(listing), options_(options) {
    program_.source = std::move(source);
    for (const ScopedLabel& label : listing_.labels) by_name_.push_back(&label);
    std::ranges::stable_sort(by_name_, {}, Key);
  }

  Program Run() {
    const size_t chosen = ChooseKernel();
    Listing::Kernel& kernel = listing_.kernels[chosen];
    program_.metadata = kernel.metadata;
    program_.assumptions = std::move(listing_.assumptions);
    program_.data = kernel.data.empty() ? std::move(listing_.data) : ConstantData{std::move(kernel.data)};
    Include(chosen);
    for (const DataPointer& pointer : program_.data.pointers) IncludeSymbol(pointer.symbol, {});
    for (size_t next = 0; next != included_.size();) FollowReferences(included_[next++]);  // The list grows.
    ChooseWaveSize(kernel);
    new_index_.resize(listing_.size());
    for (const size_t index : included_) CopyCode(index);
    for (const auto& [from, label] : branches_) program_.code[new_index_[from]].target = NewIndex(*label);
    CopyLabels();
    program_.relocations = std::move(listing_.relocations);
    Link(program_);
    return std::move(program_);
  }

 private:
  static std::pair<std::string_view, Listing::Scope> Key(const ScopedLabel* scoped) {
    return {scoped->label.name, scoped->scope};
  }
  const Source& source() const { return *program_.source; }
  std::span<Instruction> CodeOf(size_t kernel) {
    return std::span(listing_.code).first(listing_.EndOf(kernel)).subspan(listing_.kernels[kernel].first);
  }

  // A kernel with a descriptor is preferred to other code, code that ends its wave to a function that
  // returns, and that to padding.
  int EntryRank(size_t kernel) {
    if (listing_.kernels[kernel].metadata.hsa) return 3;
    const auto has = [&](Op op) { return std::ranges::count(CodeOf(kernel), op, &Instruction::op) != 0; };
    if (has(Op::s_endpgm)) return 2;
    if (std::ranges::all_of(CodeOf(kernel), IsPadding, &Instruction::op)) return 0;
    return has(Op::s_setpc_b64) ? 1 : 2;
  }

  size_t ChooseKernel() {
    std::vector<Listing::Kernel>& kernels = listing_.kernels;
    if (kernels.empty()) Refuse("{}: the file holds no instructions", source().name());
    std::vector<int> ranks(kernels.size());
    for (size_t i = 0; i < kernels.size(); ++i) ranks[i] = EntryRank(i);
    const int best = std::ranges::max(ranks);
    std::optional<size_t> chosen;
    for (size_t i = 0; i < kernels.size(); ++i) {
      std::string& name = kernels[i].metadata.name;
      if (name.empty() && kernels.size() > 1) name = fmt::format("shader{}", i + 1);
      // A lone listing with no name is whatever the launch calls it.
      if (!chosen && (options_.entry ? name == *options_.entry || name.empty() : ranks[i] == best)) {
        chosen = i;
      } else if (ranks[i] == best) {
        program_.other_entries.push_back(name);
      }
    }
    if (chosen) return *chosen;
    Refuse("{}: there is no kernel '{}'; the file has {}", source().name(), options_.entry.value_or(""),
           fmt::join(program_.other_entries, ", "));
  }

  void Include(size_t kernel) {
    if (kernel < listing_.kernels.size() && is_included_.insert(kernel).second) included_.push_back(kernel);
  }

  // The label of that name in the same part, else in the same kernel, else in a function.
  const ScopedLabel* Find(std::string_view name, Listing::Scope scope) const {
    const auto between = [&](Listing::Scope first, Listing::Scope last) {
      return std::span(std::ranges::lower_bound(by_name_, std::pair(name, first), {}, Key),
                       std::ranges::upper_bound(by_name_, std::pair(name, last), {}, Key));
    };
    auto found = between(scope, scope);
    if (found.empty()) found = between({scope.kernel, 0}, {scope.kernel, ~0U});
    if (found.empty()) found = between({}, {~0U, ~0U});
    if (found.empty()) return nullptr;
    const ScopedLabel& first = *found.front();
    const ScopedLabel& last = *found.back();
    const size_t owner = first.scope.kernel;
    if (owner != scope.kernel && (owner >= listing_.kernels.size() || !listing_.kernels[owner].is_function))
      return nullptr;
    if (first.label.index == last.label.index) return &first;
    throw InputError(source().Describe(last.label.line, fmt::format("the label '{}' is already on line {}",
                                                                    name, Number(first.label.line))));
  }

  bool IncludeSymbol(const std::string& symbol, Listing::Scope scope) {
    if (program_.data.symbols.contains(symbol)) return true;
    const ScopedLabel* label = Find(symbol, scope);
    if (label != nullptr) Include(label->scope.kernel);
    return label != nullptr;
  }

  void FollowBranch(const Listing::Reference& reference) {
    const ScopedLabel* label = Find(reference.label, reference.scope);
    const LineNumber line = listing_.code[reference.from].line;
    if (program_.data.symbols.contains(reference.label))
      throw InputError(source().Describe(line, fmt::format("'{}' names data, not code", reference.label)));
    if (label == nullptr) {
      std::vector<std::string_view> names;
      for (const ScopedLabel& other : listing_.labels) {
        if (other.scope.kernel == reference.scope.kernel) names.push_back(other.label.name);
      }
      throw InputError(source().Describe(line, fmt::format("there is no label '{}'{}", reference.label,
                                                           Suggestion(reference.label, names))));
    }
    Include(label->scope.kernel);
    branches_.emplace_back(reference.from, label);
  }

  // The code loads such an address from a table, which the linker would have made.
  void AddTableEntry(Relocation& relocation) {
    ConstantData& data = program_.data;
    const std::string entry = relocation.symbol + "$address";
    AlignData(data, 8);
    if (data.symbols.emplace(entry, data.bytes.size()).second) {
      data.pointers.push_back({data.bytes.size(), relocation.symbol});
      AppendData(data, 0, 8);
    }
    relocation = {entry, relocation.high, relocation.addend};
  }

  void FollowRelocation(Instruction& inst, uint32_t kernel) {
    Relocation& relocation = listing_.relocations[inst.relocation - 1];
    if (relocation.kind != Relocation::Kind::Absolute && IncludeSymbol(relocation.symbol, {kernel})) {
      if (relocation.kind == Relocation::Kind::ThroughTable) AddTableEntry(relocation);
      return;
    }
    const auto known = listing_.symbols.find(relocation.symbol);
    if (known == listing_.symbols.end() && IncludeSymbol(relocation.symbol, {kernel}))
      RefuseLine("the absolute address of '{}' is not known; use @rel32", relocation.symbol);
    if (known == listing_.symbols.end() &&
        program_.missing_symbols.emplace(relocation.symbol, inst.line).second)
      program_.assumptions.push_back(
          fmt::format("'{}' is not in the listing, so the code cannot be run", relocation.symbol));
    const auto value = known == listing_.symbols.end()
                           ? 0
                           : static_cast<uint64_t>(known->second) + static_cast<uint64_t>(relocation.addend);
    for (Operand& operand : inst.operands) {
      if (operand.IsLiteral()) operand.literal = static_cast<uint32_t>(relocation.high ? value >> 32 : value);
    }
    inst.relocation = 0;
  }

  void FollowReferences(size_t kernel) {
    const auto& references = listing_.references;
    auto reference =
        std::ranges::lower_bound(references, listing_.kernels[kernel].first, {}, &Listing::Reference::from);
    for (; reference != references.end() && reference->from < listing_.EndOf(kernel); ++reference)
      FollowBranch(*reference);
    for (Instruction& inst : CodeOf(kernel)) {
      if (inst.relocation != 0)
        source().Within(inst.line, [&] { FollowRelocation(inst, static_cast<uint32_t>(kernel)); });
    }
  }

  bool IsFromWords(InstructionIndex index) const {
    return std::ranges::binary_search(listing_.from_words, index);
  }

  void ChooseWaveSize(const Listing::Kernel& kernel) {
    WaveEvidence evidence;
    for (const WaveClue clue : kernel.wave_clues) evidence.Add(clue);
    for (const size_t index : included_) {
      for (InstructionIndex i = listing_.kernels[index].first; i < listing_.EndOf(index); ++i) {
        if (!IsFromWords(i)) evidence.Add(listing_.code[i]);
      }
    }
    if (const auto compiled = evidence.Of(Evidence::Descriptor);
        compiled && options_.wave.value_or(*compiled) != compiled) {
      Refuse("{}: the kernel was compiled for wave{}, and cannot run as wave{}", source().name(),
             Lanes(*compiled), 96 - Lanes(*compiled));
    }
    const WaveEvidence::Verdict verdict = evidence.Decide(options_.wave);
    program_.wave = verdict.wave;
    masks_misspelled_ = verdict.masks_misspelled;
    if (!verdict.assumption.empty()) program_.assumptions.push_back(verdict.assumption);
    // Code that was only assumed to be wave64 may need what a wave32 would have.
    const unsigned lanes = verdict.assumption.empty() ? Lanes(program_.wave) : 32;
    if (kernel.scratch_bytes_per_wave != 0)
      program_.metadata.scratch_bytes_per_lane = CeilDiv(kernel.scratch_bytes_per_wave, lanes);
  }

  // Leaves out what fills the gap between two functions.
  InstructionIndex EndBeforePadding(size_t kernel) const {
    InstructionIndex end = listing_.EndOf(kernel);
    while (included_.size() > 1 && end > listing_.kernels[kernel].first + 1 &&
           IsPadding(listing_.code[end - 1].op))
      --end;
    return end;
  }

  // Alignment within the code is padded with s_nop, which the wave executes.
  void CopyCode(size_t kernel) {
    const InstructionIndex first = listing_.kernels[kernel].first;
    auto alignment = std::ranges::upper_bound(listing_.alignments, first, {}, &Listing::Alignment::before);
    uint32_t offset = 0;
    if (program_.code.empty()) program_.code.reserve(listing_.EndOf(kernel) - first + 1);
    const InstructionIndex end = EndBeforePadding(kernel);
    for (InstructionIndex i = first; i < end; ++i) {
      for (; alignment != listing_.alignments.end() && alignment->before == i; ++alignment) {
        for (; offset % std::bit_floor(alignment->bytes) != 0; offset += 4)
          program_.code.emplace_back().line = alignment->line;
        if (program_.size() > Listing::kMaxInstructions)
          throw InputError(source().Describe(alignment->line, "the padding makes the code too long"));
      }
      Instruction& inst = listing_.code[i];
      if (masks_misspelled_ || IsFromWords(i)) ResizeMasks(inst, program_.wave);
      source().Within(inst.line, [&] {
        RequireFeatures(inst, options_.features);
        FitToWave(inst, program_.wave);
      });
      new_index_[i] = program_.size();
      program_.code.push_back(inst);
      offset += 4 * EncodedDwords(inst);
    }
    new_end_[kernel] = program_.size();
    std::fill(new_index_.begin() + end, new_index_.begin() + listing_.EndOf(kernel), program_.size());
  }

  InstructionIndex NewIndex(const ScopedLabel& scoped) {
    const size_t kernel = scoped.scope.kernel;
    return scoped.label.index < listing_.EndOf(kernel) ? new_index_[scoped.label.index] : new_end_[kernel];
  }

  // Names that several parts use get a suffix, so that the program can be written out and read again.
  void CopyLabels() {
    std::unordered_set<std::string_view> names;
    for (const ScopedLabel& scoped : listing_.labels) {
      const Label& label = scoped.label;
      if (!is_included_.contains(scoped.scope.kernel) || program_.data.symbols.contains(label.name)) continue;
      const bool fresh = names.insert(label.name).second;
      program_.labels.push_back(
          {fresh ? label.name : fmt::format("{}.{}", label.name, program_.labels.size()), NewIndex(scoped),
           label.line});
    }
    std::ranges::stable_sort(program_.labels, {}, &Label::index);
  }

  Listing& listing_;
  const ReadOptions& options_;
  Program program_;
  std::vector<const ScopedLabel*> by_name_;
  std::vector<size_t> included_;
  std::unordered_set<size_t> is_included_;
  std::vector<std::pair<InstructionIndex, const ScopedLabel*>> branches_;
  std::vector<InstructionIndex> new_index_;
  std::map<size_t, InstructionIndex> new_end_;
  bool masks_misspelled_ = false;
};

}  // namespace

Program ExtractProgram(Listing listing, std::shared_ptr<const Source> source, const ReadOptions& options) {
  return Extractor(listing, std::move(source), options).Run();
}

}  // namespace halfwave::rdna2
