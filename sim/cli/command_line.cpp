#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "isa/lists.h"
#include "isa/scanner.h"
#include "isa/text.h"
#include "sim/cli/command.h"
#include "sim/host/interrupt.h"
#include "sim/host/progress.h"
#include "sim/lanes/targets.h"
#include "sim/output.h"

namespace halfwave::cli {
namespace {

namespace po = boost::program_options;

Arguments Parse(const Command& command, std::span<const std::string> words) {
  po::options_description description;
  std::vector<std::string_view> names;
  for (const Flag& flag : command.flags + Flags{{"help,h"}}) {
    description.add_options()(std::string(flag.name).c_str(), new po::untyped_value(flag.value.empty()));
    names.push_back(flag.word());
  }
  try {
    const auto style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    const po::parsed_options parsed =
        po::command_line_parser({words.begin(), words.end()}).options(description).style(style).run();
    Arguments arguments;
    for (const po::option& option : parsed.options) {
      std::vector<std::string>& values =
          option.string_key.empty() ? arguments.inputs : arguments.flags[option.string_key];
      values.insert(values.end(), option.value.begin(), option.value.end());
    }
    return arguments;
  } catch (const po::unknown_option& error) {
    const std::string flag = error.get_option_name();
    Refuse("halfwave {}: there is no flag {}{}", command.name, flag,
           Suggestion(flag.substr(std::min<size_t>(2, flag.size())), names));
  } catch (const po::error& error) {
    Refuse("halfwave {}: {}", command.name, error.what());
  }
}

ExitStatus Dispatch(std::span<const std::string> words) {
  if (words.empty()) throw InputError(Overview());
  if (words[0] == "help" && words.size() > 1 && words[1] != "help")
    return Dispatch(std::array<std::string, 2>{words[1], "--help"});
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help" || words[0] == "--version") {
    PrintOut(words[0] == "--version" ? fmt::format("halfwave {}\n", Version()) : Overview());
    return ExitStatus::Done;
  }
  const auto command = std::ranges::find(Commands(), words[0], &Command::name);
  if (command == Commands().end()) {
    std::vector<std::string_view> names;
    for (const Command& known : Commands()) names.push_back(known.name);
    if (words[0].find_first_of("./") != std::string::npos)
      Refuse("halfwave: a command comes first, as in 'halfwave run {}' (--help lists them)", words[0]);
    Refuse("halfwave: there is no command '{}' (--help lists them){}", words[0], Suggestion(words[0], names));
  }
  const Arguments arguments = Parse(*command, words.subspan(1));
  if (arguments.Has("help")) {
    PrintOut(Help(*command));
    return ExitStatus::Done;
  }
  if (arguments.inputs.size() < command->least_inputs || arguments.inputs.size() > command->most_inputs) {
    Refuse("usage: halfwave {} [FLAGS]", Synopsis(*command));
  }
  return command->run(arguments);
}

ExitStatus Complain(std::string_view message, ExitStatus status) {
  const std::string line = std::string(message) + '\n';
  std::fputs(line.c_str(), stderr);
  return status;
}

}  // namespace

Flags operator+(Flags a, const Flags& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

std::vector<std::string> Arguments::Values(std::string_view flag) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Arguments::Value(std::string_view flag) const {
  const std::vector<std::string> values = Values(flag);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::optional<uint64_t> Arguments::Number(std::string_view flag, uint64_t least, uint64_t most) const {
  const auto text = Value(flag);
  if (!text) return std::nullopt;
  const auto number = ParseUnsigned(*text);
  if (!number || *number < least || *number > most)
    Refuse("--{} takes a whole number from {} to {}, not '{}'", flag, least, most, *text);
  return number;
}

std::vector<std::string> Arguments::List(std::string_view flag) const {
  std::vector<std::string> items;
  for (const std::string& value : Values(flag)) {
    for (const std::string_view item : Pieces(value, ",")) items.emplace_back(Trim(item));
  }
  return items;
}

ExitStatus Main(std::span<const std::string> words) {
  try {
    Progress::Enable();
    StopCleanlyOnInterrupt();
    if (const char* target = std::getenv("HALFWAVE_SIMD")) UseSimdTarget(target);
    return Dispatch(words);
  } catch (const Error& error) {
    return Complain(error.what(),
                    error.kind == Error::Kind::Fault ? ExitStatus::Fault : ExitStatus::BadInput);
  } catch (const KernelFault& fault) {
    return Complain(fault.what(), ExitStatus::Fault);
  } catch (const std::bad_alloc&) {
    return Complain("halfwave: this machine has too little memory for the job", ExitStatus::Fault);
  } catch (const std::exception& error) {
    return Complain(error.what(), ExitStatus::BadInput);
  }
}

}  // namespace halfwave::cli
