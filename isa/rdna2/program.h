#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "isa/data_directives.h"
#include "isa/rdna2/instruction.h"
#include "isa/rdna2/operand_parser.h"
#include "isa/scanner.h"

namespace halfwave::rdna2 {

enum class Stage : uint8_t { Compute, Pixel, Vertex, NggVertex };

std::string_view StageName(Stage stage);

struct Label {
  std::string name;
  InstructionIndex index = 0;
  LineNumber line{};
};

struct KernelArgument {
  std::string kind;  // The metadata's .value_kind
  std::string name;
  std::string type_name;
  uint32_t offset = 0;
  uint32_t size = 0;
};

// What LLVM states of a kernel with an argument list.
struct HsaKernel {
  Symbols directives;                                    // .amdhsa_NAME, by NAME
  std::optional<std::vector<KernelArgument>> arguments;  // Nothing if the listing has no metadata.
  std::optional<uint32_t> max_workgroup_size;
  std::optional<std::array<uint32_t, 3>> required_workgroup;

  int64_t Directive(std::string_view name, int64_t fallback = 0) const;
};

// What the text says about a kernel and the code cannot show.
struct Metadata {
  std::string name;
  std::optional<Stage> stage;
  std::optional<uint32_t> lds_bytes;
  uint32_t scratch_bytes_per_lane = 0;
  std::optional<HsaKernel> hsa;
  std::vector<std::string> half_constants;  // Bindings to which the launch adds an FP16 copy.
};

// One kernel or shader, and then the functions that it calls. After changing `code`, call Link.
struct Program {
  std::shared_ptr<const Source> source;
  Metadata metadata;
  WaveSize wave = WaveSize::Wave64;
  Stage stage = Stage::Compute;
  std::vector<Instruction> code;
  std::vector<Label> labels;  // In order of index.
  ConstantData data;
  std::vector<Relocation> relocations;
  std::vector<std::string> other_entries;
  std::vector<std::string> assumptions;
  // Symbols that the code names and the listing lacks, each with its first use. They bar a run.
  std::map<std::string, LineNumber> missing_symbols;

  // The byte offset of each instruction, and then the size of the code.
  std::vector<uint32_t> offsets;

  InstructionIndex size() const { return static_cast<InstructionIndex>(code.size()); }
  uint32_t code_bytes() const { return offsets.back(); }
  // Where the data lies: after the code and its padding.
  uint32_t data_offset() const;
  std::optional<InstructionIndex> AtOffset(int64_t offset) const;
  // With the name of its branch target or symbol.
  std::string Text(InstructionIndex index) const;
  std::string Describe(InstructionIndex index, std::string_view message) const {
    return source->Describe(code[index].line, message);
  }
};

void ComputeOffsets(Program& program);
// Computes the offsets, and from them every branch distance and relocated literal.
void Link(Program& program);

// The code, its padding and its data, as they lie in memory from `address`.
std::vector<uint8_t> MemoryImage(const Program& program, uint64_t address = 0);

}  // namespace halfwave::rdna2
