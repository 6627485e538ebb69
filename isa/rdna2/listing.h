#pragma once

#include <string_view>
#include <vector>

#include "isa/rdna2/program.h"
#include "isa/rdna2/wave_size.h"

namespace halfwave::rdna2 {

// A whole file, read line by line, before a kernel is chosen and its wave size known.
struct Listing {
  static constexpr size_t kMaxInstructions = 4'000'000;

  // A kernel, a shader, or a function that they call.
  struct Kernel {
    Metadata metadata;
    InstructionIndex first = 0;
    bool is_function = false;  // It has a symbol, which other code can refer to.
    uint32_t scratch_bytes_per_wave = 0;
    std::vector<WaveClue> wave_clues;
    std::vector<uint8_t> data;  // RADV gives each shader its own.
  };
  // Each kernel, and each part of a radeonsi shader, has its own label names.
  struct Scope {
    uint32_t kernel = 0;
    uint32_t part = 0;
    auto operator<=>(const Scope&) const = default;
  };
  struct ScopedLabel {
    Label label;
    Scope scope;
  };
  struct Reference {
    InstructionIndex from;
    std::string label;
    Scope scope;
  };
  struct Alignment {
    InstructionIndex before;
    uint32_t bytes;
    LineNumber line;
  };
  // Where a disassembler says that an instruction, or a byte of `data`, was.
  struct Place {
    uint64_t address;
    uint32_t index;
  };

  std::vector<Instruction> code;
  std::vector<ScopedLabel> labels;    // In order of index.
  std::vector<Reference> references;  // In order of `from`.
  std::vector<Alignment> alignments;
  std::vector<Relocation> relocations;
  std::vector<Kernel> kernels = std::vector<Kernel>(1);  // Each runs up to the next.
  std::vector<Place> code_places;
  std::vector<Place> data_places;
  std::vector<InstructionIndex> from_words;  // Given as machine code, which shows no wave size.
  ConstantData data;
  Symbols symbols;
  std::vector<std::string> assumptions;
  uint32_t part = 0;
  bool ended = true;  // Execution cannot run on from the last instruction, padding aside.

  InstructionIndex size() const { return static_cast<InstructionIndex>(code.size()); }
  Scope scope() const { return {static_cast<uint32_t>(kernels.size() - 1), part}; }
  InstructionIndex EndOf(size_t kernel) const {
    return kernel + 1 < kernels.size() ? kernels[kernel + 1].first : size();
  }
  size_t KernelOf(InstructionIndex index) const;
  bool KernelIsEmpty() const { return kernels.back().first == size(); }

  // Starts the next kernel, unless the last has no code yet.
  Kernel& StartKernel();
  void StartFunction(std::string_view name);
  void Append(const Instruction& inst, LineNumber line);
  void AppendWords(std::span<const uint32_t> words, LineNumber line);
  void Assume(std::string assumption);
};

constexpr bool IsPadding(Op op) { return op == Op::s_nop || op == Op::s_code_end; }

Listing ReadListing(const Source& source);

}  // namespace halfwave::rdna2
