#include "isa/rdna2/program.h"

#include <algorithm>
#include <cstring>

#include "isa/bits.h"
#include "isa/rdna2/encoding.h"
#include "isa/rdna2/printer.h"

namespace halfwave::rdna2 {
namespace {

void SetBranchDistance(const Program& program, InstructionIndex index, Instruction& inst) {
  const int64_t dwords = (int64_t{program.offsets[inst.target]} - program.offsets[index + 1]) / 4;
  if (dwords != static_cast<int16_t>(dwords)) {
    throw InputError(
        program.Describe(index, "the target is further than the 128 KiB that a branch can reach"));
  }
  inst.Set(Field::Simm16, static_cast<uint16_t>(dwords));
}

// The offset of each label and data symbol from the start of the code.
Symbols SymbolOffsets(const Program& program) {
  Symbols offsets;
  if (program.relocations.empty() && program.data.pointers.empty()) return offsets;
  for (const auto& [name, offset] : program.data.symbols)
    offsets.emplace(name, program.data_offset() + offset);
  for (const Label& label : program.labels) offsets.emplace(label.name, program.offsets[label.index]);
  return offsets;
}

void Relocate(const Program& program, const Symbols& offsets, InstructionIndex index, Instruction& inst) {
  const Relocation& relocation = program.relocations[inst.relocation - 1];
  const auto found = offsets.find(relocation.symbol);
  if (found == offsets.end()) {
    throw InputError(program.Describe(
        index, fmt::format("'{}' is not defined in this kernel or its data", relocation.symbol)));
  }
  const int64_t address = found->second;
  const uint32_t literal_offset = program.offsets[index + 1] - 4;
  const uint64_t distance =
      static_cast<uint64_t>(address - literal_offset) + static_cast<uint64_t>(relocation.addend);
  for (Operand& operand : inst.operands) {
    if (operand.IsLiteral())
      operand.literal = static_cast<uint32_t>(relocation.high ? distance >> 32 : distance);
  }
}

}  // namespace

std::string_view StageName(Stage stage) {
  constexpr auto kNames = std::to_array<std::string_view>({"compute", "pixel", "vertex", "NGG vertex"});
  return kNames[static_cast<size_t>(stage)];
}

int64_t HsaKernel::Directive(std::string_view name, int64_t fallback) const {
  const auto found = directives.find(name);
  return found == directives.end() ? fallback : found->second;
}

// RADV and LLVM both pad with three cache lines of s_code_end, for the instruction prefetcher.
uint32_t Program::data_offset() const { return AlignUp<uint32_t>(code_bytes() + 3 * 64, 64); }

std::optional<InstructionIndex> Program::AtOffset(int64_t offset) const {
  const auto found = std::lower_bound(offsets.begin(), offsets.end() - 1, offset);
  if (*found != offset || offset == code_bytes()) return std::nullopt;
  return static_cast<InstructionIndex>(found - offsets.begin());
}

std::string Program::Text(InstructionIndex index) const {
  const Instruction& inst = code[index];
  if (inst.relocation != 0) {
    const Relocation& relocation = relocations[inst.relocation - 1];
    return Print(inst, fmt::format("{}@rel32@{}{:+}", relocation.symbol, relocation.high ? "hi" : "lo",
                                   relocation.addend));
  }
  const auto label = std::ranges::lower_bound(labels, inst.target, {}, &Label::index);
  return Print(inst,
               label != labels.end() && label->index == inst.target ? std::string_view(label->name) : "");
}

void ComputeOffsets(Program& program) {
  program.offsets.assign(1, 0);
  for (const Instruction& inst : program.code)
    program.offsets.push_back(program.offsets.back() + 4 * EncodedDwords(inst));
}

void Link(Program& program) {
  ComputeOffsets(program);
  const Symbols offsets = SymbolOffsets(program);
  for (InstructionIndex index = 0; index < program.size(); ++index) {
    Instruction& inst = program.code[index];
    if (inst.target != kNoInstruction) SetBranchDistance(program, index, inst);
    if (inst.relocation != 0) Relocate(program, offsets, index, inst);
  }
}

std::vector<uint8_t> MemoryImage(const Program& program, uint64_t address) {
  Instruction padding;
  padding.op = Op::s_code_end;
  std::vector<uint32_t> words;
  for (const Instruction& inst : program.code) std::ranges::copy(Encode(inst), std::back_inserter(words));
  words.resize(program.data_offset() / 4, Encode(padding).front());
  std::vector<uint8_t> image(program.data_offset());
  std::memcpy(image.data(), words.data(), image.size());
  image.insert(image.end(), program.data.bytes.begin(), program.data.bytes.end());
  const Symbols offsets = SymbolOffsets(program);
  for (const DataPointer& pointer : program.data.pointers) {
    const auto found = offsets.find(pointer.symbol);
    if (found == offsets.end())
      Refuse("{}: the data holds the address of '{}', which is not defined", program.source->name(),
             pointer.symbol);
    const uint64_t value =
        address + static_cast<uint64_t>(found->second) + static_cast<uint64_t>(pointer.addend);
    std::memcpy(&image[program.data_offset() + pointer.offset], &value, sizeof value);
  }
  return image;
}

}  // namespace halfwave::rdna2
