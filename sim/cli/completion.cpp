// Shell completion, made from the command table.

#include <boost/algorithm/string/replace.hpp>

#include "isa/lists.h"
#include "isa/text.h"
#include "sim/cli/command.h"
#include "sim/output.h"

namespace halfwave::cli {
namespace {

// What may stand after a flag, or among the inputs.
struct Offer {
  std::string words;
  bool files = false;
};

// A placeholder such as "32|64" lists its words, and one in capitals stands for something.
std::string WordsIn(std::string_view placeholder) {
  const std::string first(placeholder.substr(0, placeholder.find(' ')));
  return Mentions(first, "|") && Lower(first) == first ? boost::replace_all_copy(first, "|", " ") : "";
}

Offer OfferAfter(const Flag& flag) {
  return {flag.choices != nullptr ? Joined(flag.choices(), " ") : WordsIn(flag.value),
          Mentions(flag.value, "FILE") || Mentions(flag.value, "DIR")};
}

Offer OfferAsInput(const Command& command) {
  const std::string words =
      command.choices != nullptr ? Joined(command.choices(), " ") : WordsIn(command.inputs);
  return {words, words.empty() && command.most_inputs > 0};
}

std::string Quoted(std::string_view text) {
  return "'" + boost::replace_all_copy(std::string(text), "'", "'\\''") + "'";
}

std::string Bash() {
  const auto reply = [](const Offer& offer) {
    return fmt::format("words='{}' files={}", offer.words, offer.files ? "yes" : "");
  };
  std::string names;
  std::string cases;
  for (const Command& command : Commands()) {
    names += fmt::format("{} ", command.name);
    std::string flags;
    for (const Flag& flag : command.flags) {
      flags += fmt::format("--{} ", flag.word());
      if (flag.value.empty()) continue;
      const std::string brief =
          flag.letter().empty() ? "" : fmt::format("|{}:-{}:*", command.name, flag.letter());
      cases +=
          fmt::format("    {}:--{}:*{}) {} ;;\n", command.name, flag.word(), brief, reply(OfferAfter(flag)));
    }
    cases += fmt::format("    {0}:*:-*) words='{1}--help' ;;\n    {0}:*) {2} ;;\n", command.name, flags,
                         reply(OfferAsInput(command)));
  }
  return fmt::format(R"(_halfwave() {{
  local words='' files=''
  case ${{COMP_WORDS[1]}}:$3:$2 in
    "$2:$1:$2") words='{}--help --version' ;;
{}  esac
  mapfile -t COMPREPLY < <(compgen ${{files:+-f}} -W "$words" -- "$2")
}}
complete -o filenames -F _halfwave halfwave
)",
                     names, cases);
}

std::string Zsh() {
  const auto action = [](const Offer& offer) {
    if (offer.files) return fmt::format("{{compadd -- {}; _files}}", offer.words);
    return offer.words.empty() ? std::string(" ") : fmt::format("({})", offer.words);
  };
  std::string names;
  std::string cases;
  for (const Command& command : Commands()) {
    names += fmt::format("    {}\n", Quoted(fmt::format("{}:{}", command.name, command.summary)));
    cases += fmt::format("  {}) _arguments --help", command.name);
    for (const Flag& flag : command.flags) {
      const std::string help = boost::replace_all_copy(std::string(flag.help), "]", "\\]");
      const std::string value =
          flag.value.empty() ? "" : fmt::format(":{}:{}", flag.value, action(OfferAfter(flag)));
      cases += " \\\n    " + Quoted(fmt::format("*--{}[{}]{}", flag.word(), help, value));
      if (!flag.letter().empty())
        cases += ' ' + Quoted(fmt::format("*-{}[{}]{}", flag.letter(), help, value));
    }
    cases += fmt::format(" \\\n    {} ;;\n", Quoted("*:input:" + action(OfferAsInput(command))));
  }
  return fmt::format(R"(#compdef halfwave
if ((CURRENT == 2)); then
  local -a names=(
{}  )
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string Fish() {
  const auto offer = [](const Offer& what) {
    return (what.files ? " -F" : " -f") + (what.words.empty() ? "" : " -a " + Quoted(what.words));
  };
  std::string text =
      "complete -c halfwave -l help\ncomplete -c halfwave -n __fish_use_subcommand -l version\n";
  for (const Command& command : Commands()) {
    text += fmt::format("complete -c halfwave -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                        Quoted(command.summary));
    const std::string start =
        fmt::format("complete -c halfwave -n '__fish_seen_subcommand_from {}'", command.name);
    text += start + offer(OfferAsInput(command)) + '\n';
    for (const Flag& flag : command.flags) {
      text += fmt::format("{} -l {}{}{}{} -d {}\n", start, flag.word(), flag.letter().empty() ? "" : " -s ",
                          flag.letter(), flag.value.empty() ? "" : " -r" + offer(OfferAfter(flag)),
                          Quoted(flag.help));
    }
  }
  return text;
}

ExitStatus DoCompletion(const Arguments& arguments) {
  const std::string& shell = arguments.inputs[0];
  if (shell != "bash" && shell != "zsh" && shell != "fish")
    Refuse("halfwave completion: the shell is bash, zsh or fish, not '{}'", shell);
  PrintOut(shell == "bash" ? Bash() : shell == "zsh" ? Zsh() : Fish());
  return ExitStatus::Done;
}

}  // namespace

Command CompletionCommand() {
  return {"completion", "bash|zsh|fish", "print a completion script for the shell", 1, 1, {}, DoCompletion};
}

}  // namespace halfwave::cli
