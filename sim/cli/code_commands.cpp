#include <cstring>

#include "isa/rdna2/code_object.h"
#include "isa/scanner.h"
#include "models/gpus/load.h"
#include "sim/cli/command.h"
#include "sim/loader/kernel_text.h"
#include "sim/loader/loader.h"
#include "sim/output.h"

namespace halfwave::cli {
namespace {

Flags CodeFlags() {
  return {{"hex", "", "machine code is text: one instruction a line, as hex dwords"},
          {"output,o", "FILE", "write to a file, not to standard output"}};
}

void Emit(const Arguments& arguments, std::string_view text, const Launch& launch) {
  const auto path = arguments.Value("output");
  path ? FileWriter(InputsOf(launch)).Write(*path, text) : PrintOut(text);
}

ExitStatus DoAsm(const Arguments& arguments) {
  const Job job = LoadJob(arguments, arguments.inputs[0]);
  const bool hex = arguments.Has("hex");
  if (!hex && !arguments.Has("output"))
    Refuse("halfwave asm: give -o FILE for binary code, or --hex for text");
  std::string out;
  for (const std::vector<uint32_t>& words : job.architecture->Assemble(job)) {
    if (!hex) out.append(reinterpret_cast<const char*>(words.data()), 4 * words.size());
    for (size_t i = 0; hex && i < words.size(); ++i)
      out += fmt::format("{:08X}{}", words[i], i + 1 < words.size() ? ' ' : '\n');
  }
  Emit(arguments, out, job.launch);
  return ExitStatus::Done;
}

CodeInput ReadHex(const std::string& path) {
  CodeInput code{.hex = Source::Load(path)};
  code.name = code.hex->name();
  for (uint32_t number = 1; number <= code.hex->line_count(); ++number) {
    const LineNumber line{number};
    const std::string_view whole = code.hex->Line(line);
    code.hex->Within(line, [&] {
      for (Scanner text(whole.substr(0, whole.find_first_of(";#/"))); !text.AtEnd(); text.Take(',')) {
        std::string_view digits = text.PeekWord();
        if (StartsWith(digits, "0x")) digits.remove_prefix(2);
        const auto word = digits.size() == 8 ? ParseUnsigned(digits, 16) : std::nullopt;
        if (!word) text.Fail("expected a dword of eight hex digits");
        text.Word();
        code.words.push_back(static_cast<uint32_t>(*word));
        code.lines.push_back(line);
      }
    });
  }
  return code;
}

CodeInput ReadBinary(const std::string& path, const std::string& bytes) {
  if (bytes.size() % 4 != 0)
    Refuse("{}: {} bytes are no whole number of dwords; for text, add --hex", path, bytes.size());
  CodeInput code{std::vector<uint32_t>(bytes.size() / 4), path};
  if (!bytes.empty()) std::memcpy(code.words.data(), bytes.data(), bytes.size());
  return code;
}

ExitStatus DoDisasm(const Arguments& arguments) {
  const std::string& path = arguments.inputs[0];
  Launch launch{.file = path};
  ApplyFlags(arguments, launch);
  const std::string bytes = arguments.Has("hex") ? "" : ReadFile(path, Source::kMaxBytes);
  if (rdna2::IsCodeObject(bytes)) {
    Emit(arguments, rdna2::DisassembleCodeObject(path, bytes)->text(), launch);
    return ExitStatus::Done;
  }
  const CodeInput code = arguments.Has("hex") ? ReadHex(path) : ReadBinary(path, bytes);
  if (code.words.empty()) Refuse("{}: the file holds no code", code.name);
  Emit(arguments, ArchitectureOf(LoadChip(launch.gpu.value_or("rx6900xt"))).Disassemble(code, launch),
       launch);
  return ExitStatus::Done;
}

}  // namespace

Command AsmCommand() {
  return {"asm", "FILE", "assemble to machine code", 1, 1, CodeFlags() + KernelFlags(), DoAsm};
}
Command DisasmCommand() {
  return {"disasm", "FILE", "disassemble machine code", 1, 1, CodeFlags() + KernelFlags(), DoDisasm};
}

}  // namespace halfwave::cli
