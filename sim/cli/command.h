#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/api/options.h"
#include "sim/architecture.h"

namespace halfwave::cli {

enum class ExitStatus : uint8_t { Done = 0, CheckFailed = 1, BadInput = 2, Fault = 3 };

// The words that help and completion offer.
using Choices = std::vector<std::string> (*)();

struct Flag {
  std::string_view name;   // "output,o" has a short form.
  std::string_view value;  // Empty for a switch.
  std::string_view help;
  Choices choices = nullptr;

  std::string_view word() const { return name.substr(0, name.find(',')); }
  std::string_view letter() const { return name == word() ? "" : name.substr(name.size() - 1); }
};
using Flags = std::vector<Flag>;

Flags operator+(Flags a, const Flags& b);

struct Arguments {
  std::vector<std::string> inputs;
  std::map<std::string, std::vector<std::string>, std::less<>> flags;

  bool Has(std::string_view flag) const { return flags.contains(flag); }
  // The last one given.
  std::optional<std::string> Value(std::string_view flag) const;
  std::optional<uint64_t> Number(std::string_view flag, uint64_t least, uint64_t most) const;
  std::optional<uint64_t> Number(std::string_view flag, OptionRange range) const {
    return Number(flag, range.least, range.most);
  }
  std::vector<std::string> Values(std::string_view flag) const;
  // All values, split at commas.
  std::vector<std::string> List(std::string_view flag) const;
};

struct Command {
  std::string_view name;
  std::string_view inputs;  // For the usage line.
  std::string_view summary;
  size_t least_inputs;
  size_t most_inputs;
  Flags flags;
  ExitStatus (*run)(const Arguments&);
  Choices choices = nullptr;
};

// One function a command, each listed in Commands().
Command AnalyzeCommand();
Command RunCommand();
Command CompareCommand();
Command WhatIfCommand();
Command RewriteCommand();
Command SweepCommand();
Command MergeCommand();
Command BlitCommand();
Command LaunchCommand();
Command WatchCommand();
Command AsmCommand();
Command DisasmCommand();
Command GpusCommand();
Command SchemasCommand();
Command CompletionCommand();
Command ManualCommand();
std::span<const Command> Commands();

std::string Overview();
// The command's name and inputs.
std::string Synopsis(const Command& command);
std::string Help(const Command& command);

// Flags that choose a kernel and its chip, that shape a run, and that choose a view.
Flags KernelFlags();
Flags RunFlags();
Flags ViewFlags();

// Nothing unless the number fills the text.
std::optional<double> ParseReal(std::string_view text);
// "64", "8,8" or "8x8", with at most `most` items in all.
Extent ParseExtentFlag(std::string_view flag, std::string_view value, uint64_t most);

inline constexpr Flag kJsonFlag = {"json", "", "print the report as JSON"};
inline constexpr Flag kHtmlFlag = {"html", "FILE", "write the report as one self-contained page"};
// `analyze` or `compare`, given folders.
ExitStatus DoFolders(const Arguments& arguments);

Options OptionsOf(const Arguments& arguments);
// The flags win over the launch file.
void ApplyFlags(const Arguments& arguments, Launch& launch);
Job LoadJob(const Arguments& arguments, const std::string& path);

// The whole program: never throws.
ExitStatus Main(std::span<const std::string> words);

}  // namespace halfwave::cli
