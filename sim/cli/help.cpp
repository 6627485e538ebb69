// --help and the man page, both made from the command table.

#include <boost/algorithm/string/replace.hpp>

#include "isa/lists.h"
#include "sim/cli/command.h"
#include "sim/output.h"
#include "sim/report/format.h"

namespace halfwave::cli {
namespace {

constexpr std::string_view kPurpose = "runs AMD GPU ISA text bit for bit, and says how long it takes and why";
constexpr std::string_view kInputs =
    "INPUT is a listing, a code object, OpenCL or HIP source, a launch file, or - for standard input.";

struct Entry {
  std::string_view term;
  std::string_view meaning;
};

constexpr auto kStatusMeanings = std::to_array<Entry>({
    {"0", "done"},
    {"1", "an expect or require failed"},
    {"2", "bad input"},
    {"3", "the kernel faulted or hit a limit"},
});

constexpr auto kEnvironment = std::to_array<Entry>({
    {"CLANG", "the compiler for OpenCL and HIP source"},
    {"LIBCLC_DIR", "the folder of libclc's bitcode"},
    {"XDG_CACHE_HOME", "compiled listings are kept in its folder halfwave"},
    {"HALFWAVE_SIMD", "the host's vector instructions to use: avx512, avx2 or portable"},
});

constexpr auto kExamples = std::to_array<Entry>({
    {"halfwave run shader.s", "its time, its bottleneck and its stalls, on synthesised inputs"},
    {"halfwave compare f32.s f16.s", "which build is faster, and why"},
    {"halfwave whatif shader.s", "what would make it faster"},
});

std::string Spelling(const Flag& flag) {
  return fmt::format("{}--{}{}{}", flag.letter().empty() ? "" : fmt::format("-{}, ", flag.letter()),
                     flag.word(), flag.value.empty() ? "" : " ", flag.value);
}

std::string Roff(std::string_view text) {
  std::string escaped = boost::replace_all_copy(std::string(text), "\\", "\\e");
  return "\\&" + boost::replace_all_copy(escaped, "-", "\\-");
}

std::string Item(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", Roff(term), Roff(meaning));
}

std::string Section(std::string_view title, std::span<const Entry> entries) {
  std::string text = fmt::format(".SH {}\n", title);
  for (const Entry& entry : entries) text += Item(entry.term, entry.meaning);
  return text;
}

ExitStatus DoManual(const Arguments& /*arguments*/) {
  std::string text = fmt::format(
      ".TH HALFWAVE 1 \"\" \"halfwave {}\"\n.SH NAME\nhalfwave \\- {}\n"
      ".SH SYNOPSIS\n.B halfwave\n.I COMMAND INPUT\n.RI [ FLAGS ]\n.br\n.B halfwave \\-\\-version\n"
      ".SH DESCRIPTION\nhalfwave simulates RDNA2 and Cypress, and needs no GPU.\n{}\n.SH COMMANDS\n",
      Version(), kPurpose, Roff(kInputs));
  for (const Command& command : Commands()) {
    text += fmt::format(".SS {}\n{}\n", Roff(Synopsis(command)), Roff(command.summary));
    for (const Flag& flag : command.flags) text += Item(Spelling(flag), flag.help);
  }
  PrintOut(text + Section("EXIT STATUS", kStatusMeanings) + Section("ENVIRONMENT", kEnvironment) +
           Section("EXAMPLES", kExamples) +
           ".SH SEE ALSO\nThe whole manual is installed in share/doc/halfwave.\n");
  return ExitStatus::Done;
}

}  // namespace

std::string Synopsis(const Command& command) {
  return fmt::format("{}{}{}", command.name, command.inputs.empty() ? "" : " ", command.inputs);
}

std::string Overview() {
  Table commands("ll");
  for (const Command& command : Commands()) commands.Add({Synopsis(command), std::string(command.summary)});
  Table examples("ll");
  for (const Entry& entry : kExamples) examples.Add({std::string(entry.term), std::string(entry.meaning)});
  return fmt::format(
      "halfwave {}.\n\nUsage: halfwave COMMAND ...\n\n{}\n{}\n"
      "'halfwave COMMAND --help' lists the flags, and 'halfwave --version' the version.\n\nTo begin:\n{}",
      kPurpose, commands.Text(), kInputs, examples.Text());
}

std::string Help(const Command& command) {
  Table table("ll");
  for (const Flag& flag : command.flags) table.Add({Spelling(flag), std::string(flag.help)});
  std::string choices;
  for (const Flag& flag : command.flags) {
    if (flag.choices != nullptr)
      choices += Paragraph(fmt::format("--{}: ", flag.word()), Joined(flag.choices(), ", "));
  }
  return fmt::format("halfwave {}: {}\n\nUsage: halfwave {} [FLAGS]\n\n{}{}{}", command.name, command.summary,
                     Synopsis(command), table.Text(), choices.empty() ? "" : "\n", choices);
}

Command ManualCommand() { return {"manual", "", "print the man page", 0, 0, {}, DoManual}; }

}  // namespace halfwave::cli
