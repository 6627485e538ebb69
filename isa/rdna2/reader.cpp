#include "isa/rdna2/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "isa/bits.h"
#include "isa/rdna2/encoding.h"
#include "isa/rdna2/immediates.h"
#include "isa/rdna2/listing.h"
#include "isa/rdna2/parser.h"
#include "isa/rdna2/wave_size.h"

namespace halfwave::rdna2 {
namespace {

class KernelExtractor {
 public:
  KernelExtractor(std::shared_ptr<const Source> source, const ReadOptions& options)
      : listing_(ReadListing(*source)), options_(options) {
    program_.source = std::move(source);
  }

  Program Run() {
    const size_t chosen = ChooseKernel();
    Listing::Kernel& kernel = listing_.kernels[chosen];
    const bool last = chosen + 1 == listing_.kernels.size();
    first_ = kernel.first;
    end_ = last ? listing_.size() : listing_.kernels[chosen + 1].first;
    program_.metadata = std::move(kernel.metadata);
    program_.data = kernel.data.empty() ? std::move(listing_.data) : ConstantData{std::move(kernel.data), {}};
    program_.relocations = std::move(listing_.relocations);
    ChooseWaveSize();
    if (kernel.scratch_bytes_per_wave != 0) {
      program_.metadata.scratch_bytes_per_lane = CeilDiv(kernel.scratch_bytes_per_wave, Lanes(program_.wave));
    }
    CopyCode();
    ResolveLabels(kernel.first_label,
                  last ? listing_.labels.size() : listing_.kernels[chosen + 1].first_label);
    Link(program_);
    return std::move(program_);
  }

 private:
  const Source& source() const { return *program_.source; }

  size_t ChooseKernel() {
    std::vector<Listing::Kernel>& kernels = listing_.kernels;
    if (kernels.back().first == listing_.size() && kernels.size() > 1) {
      listing_.labels.resize(kernels.back().first_label);
      kernels.pop_back();
    }
    if (listing_.code.empty()) Refuse("{}: the file holds no instructions", source().name());
    const bool any_hsa =
        std::ranges::any_of(kernels, [](const auto& kernel) { return kernel.metadata.hsa.has_value(); });
    std::optional<size_t> chosen;
    for (size_t i = 0; i < kernels.size(); ++i) {
      Metadata& metadata = kernels[i].metadata;
      if (metadata.name.empty() && kernels.size() > 1) metadata.name = fmt::format("shader{}", i + 1);
      const bool is_entry = !any_hsa || metadata.hsa;
      // A lone listing with no name is whatever the launch calls it.
      if (!chosen &&
          (options_.entry ? metadata.name == *options_.entry || metadata.name.empty() : is_entry)) {
        chosen = i;
      } else if (is_entry) {
        program_.other_entries.push_back(metadata.name);
      }
    }
    if (chosen) return *chosen;
    Refuse("{}: there is no kernel '{}'; the file has {}", source().name(), options_.entry.value_or(""),
           fmt::join(program_.other_entries, ", "));
  }

  void ChooseWaveSize() {
    const auto shown =
        InferWaveSize(program_.metadata, std::span(listing_.code).subspan(first_, end_ - first_));
    if (program_.metadata.hsa && shown && options_.wave && *options_.wave != *shown) {
      Refuse("{}: the kernel was compiled for wave{}, and cannot run as wave{}", source().name(),
             Lanes(*shown), Lanes(*options_.wave));
    }
    program_.wave = options_.wave.value_or(shown.value_or(WaveSize::Wave64));
    if (!shown && !options_.wave) {
      program_.assumptions.emplace_back("wave64, since the code shows no wave size (--wave sets it)");
    }
  }

  // Alignment within the code is padded with s_nop, which the wave executes.
  void CopyCode() {
    auto alignment = std::ranges::lower_bound(listing_.alignments, first_, {}, &Listing::Alignment::before);
    uint32_t offset = 0;
    program_.code.reserve(end_ - first_);
    for (InstructionIndex i = first_; i < end_; ++i) {
      for (; alignment != listing_.alignments.end() && alignment->before == i; ++alignment) {
        for (; offset % std::bit_floor(alignment->bytes) != 0; offset += 4)
          program_.code.emplace_back().line = alignment->line;
      }
      Instruction& inst = listing_.code[i];
      source().Within(inst.line, [&] {
        RequireFeatures(inst, options_.features);
        FitToWave(inst, program_.wave);
      });
      new_index_.push_back(program_.size());
      program_.code.push_back(inst);
      offset += 4 * EncodedDwords(inst);
    }
    new_index_.push_back(program_.size());
  }

  void ResolveLabels(size_t first_label, size_t end_label) {
    std::unordered_map<std::string_view, const Label*> by_name;
    std::vector<std::string_view> names;
    for (size_t i = first_label; i < end_label; ++i) {
      const Label& label = listing_.labels[i];
      const auto [earlier, fresh] = by_name.emplace(label.name, &label);
      if (!fresh && earlier->second->index != label.index) {
        throw InputError(source().Describe(
            label.line,
            fmt::format("the label '{}' is already on line {}", label.name, Number(earlier->second->line))));
      }
      names.push_back(label.name);
      program_.labels.push_back({label.name, new_index_[label.index - first_], label.line});
    }
    for (const Listing::Reference& reference : listing_.references) {
      if (reference.from < first_ || reference.from >= end_) continue;
      const InstructionIndex from = new_index_[reference.from - first_];
      const auto label = by_name.find(reference.label);
      if (label == by_name.end()) {
        throw InputError(program_.Describe(from, fmt::format("there is no label '{}'{}", reference.label,
                                                             Suggestion(reference.label, names))));
      }
      program_.code[from].target = new_index_[label->second->index - first_];
    }
  }

  Listing listing_;
  const ReadOptions& options_;
  Program program_;
  InstructionIndex first_ = 0;
  InstructionIndex end_ = 0;
  std::vector<InstructionIndex> new_index_;
};

void ResolveNumericBranches(Program& program) {
  for (InstructionIndex index = 0; index < program.size(); ++index) {
    Instruction& inst = program.code[index];
    if (inst.info().traits.immediate != Immediate::Target) continue;
    const auto target =
        program.AtOffset(program.offsets[index + 1] + 4 * SignExtend(inst.Get(Field::Simm16), 16));
    if (!target) throw InputError(program.Describe(index, "the branch leads to no instruction"));
    inst.target = *target;
  }
}

// RADV exports a channel whose value is undefined from v128, whether or not the shader has that register.
void DropUndefinedExports(Program& program) {
  constexpr Reg kUndefined = Vgpr(128);
  const auto holds_it = [&](const Operand& operand) {
    return operand.reg <= kUndefined && kUndefined < operand.reg + operand.dwords;
  };
  if (std::ranges::any_of(program.code, [&](const Instruction& inst) { return holds_it(inst.dst()); }))
    return;
  for (Instruction& inst : program.code) {
    if (inst.op == Op::exp) std::ranges::replace_if(inst.operands, holds_it, Operand{});
  }
}

Stage InferStage(const Program& program) {
  Stage stage = Stage::Compute;
  for (const Instruction& inst : program.code) {
    const uint32_t target = inst.Get(Field::Target);
    if (inst.op == Op::exp && target == kTargetPrim) return Stage::NggVertex;
    if (inst.op == Op::exp && target >= kTargetPos0) stage = Stage::Vertex;
    if ((inst.op == Op::exp && target <= kTargetNull) || inst.info().timing == Class::Interpolate)
      return Stage::Pixel;
  }
  return stage;
}

}  // namespace

Program ReadInstructions(std::shared_ptr<const Source> source, const ReadOptions& options) {
  return KernelExtractor(std::move(source), options).Run();
}

Program ReadProgram(std::shared_ptr<const Source> source, const ReadOptions& options) {
  Program program = ReadInstructions(std::move(source), options);
  while (program.size() > 1 && program.code.back().op == Op::s_code_end) program.code.pop_back();
  for (Label& label : program.labels) label.index = std::min(label.index, program.size());
  ComputeOffsets(program);
  ResolveNumericBranches(program);
  DropUndefinedExports(program);
  Link(program);
  program.stage = program.metadata.stage.value_or(InferStage(program));
  return program;
}

}  // namespace halfwave::rdna2
