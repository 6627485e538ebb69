#pragma once

#include <string_view>
#include <vector>

#include "isa/rdna2/program.h"

namespace halfwave::rdna2 {

// A whole file, read line by line, before a kernel is chosen and its wave size known.
struct Listing {
  struct Kernel {
    Metadata metadata;
    InstructionIndex first = 0;
    size_t first_label = 0;
    uint32_t scratch_bytes_per_wave = 0;
    std::vector<uint8_t> data;  // RADV gives each shader its own.
  };
  struct Reference {
    InstructionIndex from;
    std::string label;
  };
  struct Alignment {
    InstructionIndex before;
    uint32_t bytes;
    LineNumber line;
  };

  std::vector<Instruction> code;
  std::vector<Label> labels;
  std::vector<Reference> references;
  std::vector<Alignment> alignments;
  std::vector<Relocation> relocations;
  std::vector<Kernel> kernels;  // Each runs up to the next.
  ConstantData data;
  Symbols symbols;

  InstructionIndex size() const { return static_cast<InstructionIndex>(code.size()); }
};

Listing ReadListing(const Source& source);

}  // namespace halfwave::rdna2
