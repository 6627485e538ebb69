#include "isa/rdna2/writer.h"

#include <algorithm>
#include <map>

#include "isa/rdna2/encoding.h"
#include "isa/rdna2/liveness.h"

namespace halfwave::rdna2 {
namespace {

constexpr std::array kStages = {Stage::Compute, Stage::Pixel, Stage::Vertex, Stage::NggVertex};

std::string Notes(const Program& program) {
  const Metadata& metadata = program.metadata;
  std::string text;
  const auto note = [&](std::string_view key, const auto& value) {
    text += fmt::format("; halfwave: {} {}\n", key, value);
  };
  if (!metadata.hsa) {
    note("stage", StageName(program.stage));
    note("wave", Lanes(program.wave));
    if (metadata.lds_bytes) note("lds", *metadata.lds_bytes);
    if (metadata.scratch_bytes_per_lane != 0) note("scratch", metadata.scratch_bytes_per_lane);
  }
  for (const std::string& binding : metadata.half_constants) note("half_constants", binding);
  return text;
}

void LabelEveryTarget(Program& program) {
  std::erase_if(program.labels, [&](const Label& label) { return label.name == program.metadata.name; });
  std::vector<bool> labelled(program.size() + 1);
  std::map<std::string, unsigned> uses;
  for (Label& label : program.labels) {
    labelled[label.index] = true;
    const bool plain = !IsDigit(label.name[0]) && std::ranges::all_of(label.name, IsWordCharacter);
    if (!plain || uses[label.name]++ != 0)
      label.name = fmt::format(".Lat{}_{}", label.index, Number(label.line));
  }
  for (const Instruction& inst : program.code) {
    if (inst.target == kNoInstruction || labelled[inst.target]) continue;
    labelled[inst.target] = true;
    std::string name = fmt::format(".Lat{}", inst.target);
    while (uses.contains(name)) name += '_';
    program.labels.push_back({name, inst.target});
  }
  std::ranges::stable_sort(program.labels, {}, &Label::index);
}

// LLVM takes no more than 16 bits in the literal of a 16-bit source, nor, wrongly, in that of a v_fma_mix.
std::string Statement(Program& program, InstructionIndex index) {
  Instruction& inst = program.code[index];
  bool unspellable = false;
  for (unsigned i = 0; i < 3; ++i) {
    if (!inst.src(i).IsLiteral() || !Is16Bit(inst.info().source(i))) continue;
    if (inst.info().Has(kMixed)) {
      unspellable = inst.src(i).literal > 0xffff && !HasProposedOperand(inst);
    } else if (std::ranges::count(inst.operands, kLiteral, &Operand::reg) == 1) {
      inst.src(i).literal &= 0xffff;
    }
  }
  if (!unspellable) return program.Text(index);
  const Words words = Encode(inst);
  return fmt::format(".long {:#x}, {:#x}, {:#x} ; {}", words[0], words[1], words[2], program.Text(index));
}

std::string Code(Program program) {
  LabelEveryTarget(program);
  const std::string& name = program.metadata.name;
  std::string text = "\t.text\n";
  if (!name.empty()) text += fmt::format("\t.globl {0}\n\t.p2align 8\n\t.type {0},@function\n{0}:\n", name);
  text += Notes(program);
  auto label = program.labels.begin();
  for (InstructionIndex i = 0; i <= program.size(); ++i) {
    for (; label != program.labels.end() && label->index == i; ++label) text += label->name + ":\n";
    if (i < program.size()) text += '\t' + Statement(program, i) + '\n';
  }
  return text;
}

std::string Data(const ConstantData& data) {
  constexpr size_t kBytesInRow = 16;
  std::map<size_t, std::string> labels = {{data.bytes.size(), ""}};
  if (data.variables) labels[*data.variables] = "\t.data\n\t.p2align 6\n";
  for (const auto& [name, offset] : data.symbols) labels[static_cast<size_t>(offset)] += name + ":\n";
  std::map<size_t, std::string> pointers;
  for (const DataPointer& pointer : data.pointers) {
    pointers[pointer.offset] = fmt::format("\t.quad {}{:+}", pointer.symbol, pointer.addend);
    labels.try_emplace(pointer.offset);
  }
  std::string text = "\t.section .rodata,\"a\",@progbits\n\t.p2align 6\n";
  for (size_t at = 0; at < data.bytes.size(); text += '\n') {
    if (labels.contains(at)) text += labels[at];
    if (pointers.contains(at)) {
      text += pointers[std::exchange(at, at + 8)];
      continue;
    }
    const size_t end = std::min(at + kBytesInRow, labels.upper_bound(at)->first);
    for (std::string_view lead = "\t.byte "; at < end; ++at, lead = ", ")
      text += fmt::format("{}{:#04x}", lead, data.bytes[at]);
  }
  return text + labels[data.bytes.size()];
}

std::string Descriptor(const std::string& name, const HsaKernel& hsa) {
  std::string text =
      fmt::format("\t.section .rodata,\"a\",@progbits\n\t.p2align 6\n\t.amdhsa_kernel {}\n", name);
  for (const auto& [key, value] : hsa.directives) text += fmt::format("\t\t.amdhsa_{} {}\n", key, value);
  return text + "\t.end_amdhsa_kernel\n";
}

std::string YamlString(std::string_view value) {
  std::string text = "'";
  for (const char c : value) text.append(c == '\'' ? 2 : 1, IsSpace(c) ? ' ' : c);
  return text + "'";
}

std::string Yaml(const Program& program, const HsaKernel& hsa, std::span<const KernelArgument> arguments) {
  std::string text =
      fmt::format("\t.amdgpu_metadata\n---\namdhsa.version: [1, 2]\namdhsa.kernels:\n  - .name: {}\n",
                  YamlString(program.metadata.name));
  const auto entry = [&](std::string_view key, const auto& value) {
    text += fmt::format("    .{}: {}\n", key, value);
  };
  const RegistersUsed used = CountRegisters(program);
  entry("symbol", YamlString(program.metadata.name + ".kd"));
  entry(
      "kernarg_segment_size",
      hsa.Directive("kernarg_size", arguments.empty() ? 0 : arguments.back().offset + arguments.back().size));
  entry("kernarg_segment_align", 16);
  entry("group_segment_fixed_size", hsa.Directive("group_segment_fixed_size"));
  entry("private_segment_fixed_size", hsa.Directive("private_segment_fixed_size"));
  entry("wavefront_size", Lanes(program.wave));
  entry("sgpr_count", hsa.Directive("next_free_sgpr", used.sgprs));
  entry("vgpr_count", hsa.Directive("next_free_vgpr", used.vgprs));
  entry("max_flat_workgroup_size", hsa.max_workgroup_size.value_or(1024));
  if (const auto& size = hsa.required_workgroup)
    entry("reqd_workgroup_size", fmt::format("[{}, {}, {}]", (*size)[0], (*size)[1], (*size)[2]));
  if (!arguments.empty()) text += "    .args:\n";
  for (const KernelArgument& argument : arguments) {
    text += fmt::format("      - {{.value_kind: {}, .offset: {}, .size: {}", YamlString(argument.kind),
                        argument.offset, argument.size);
    if (!argument.name.empty()) text += ", .name: " + YamlString(argument.name);
    if (!argument.type_name.empty()) text += ", .type_name: " + YamlString(argument.type_name);
    text += "}\n";
  }
  return text + "...\n\t.end_amdgpu_metadata\n";
}

}  // namespace

std::string WriteListing(const Program& program) {
  std::string text = Code(program);
  if (!program.data.bytes.empty() || !program.data.symbols.empty()) text += Data(program.data);
  if (const std::optional<HsaKernel>& hsa = program.metadata.hsa) {
    text += Descriptor(program.metadata.name, *hsa);
    if (const auto& arguments = hsa->arguments) text += Yaml(program, *hsa, *arguments);
  }
  return text;
}

void ReadListingNote(std::string_view comment, Listing::Kernel& kernel) {
  Metadata& metadata = kernel.metadata;
  Scanner text(comment);
  if (!text.TakeWord("halfwave") || !text.Take(':')) return;
  if (text.TakeWord("stage")) {
    const auto* stage =
        std::ranges::find_if(kStages, [&](Stage one) { return SameWord(StageName(one), Trim(text.Rest())); });
    if (stage == kStages.end()) RefuseLine("the stage is compute, pixel, vertex or NGG vertex");
    metadata.stage = *stage;
  } else if (text.TakeWord("wave")) {
    const auto lanes = static_cast<uint64_t>(text.Integer(32, 64, "the wave size"));
    kernel.wave_clues.push_back(StatedWaveSize(lanes, Evidence::Header));
  } else if (text.TakeWord("lds")) {
    metadata.lds_bytes = static_cast<uint32_t>(text.Integer(0, 65536, "the LDS size"));
  } else if (text.TakeWord("scratch")) {
    metadata.scratch_bytes_per_lane = static_cast<uint32_t>(text.Integer(0, 1 << 18, "the scratch size"));
  } else if (text.TakeWord("half_constants")) {
    metadata.half_constants.push_back(Lower(Trim(text.Rest())));
  }
}

}  // namespace halfwave::rdna2
