#include "sim/cli/command.h"

namespace halfwave::cli {

std::span<const Command> Commands() {
  static const std::vector<Command> commands = {
      AnalyzeCommand(),     //
      RunCommand(),         //
      CompareCommand(),     //
      WhatIfCommand(),      //
      RewriteCommand(),     //
      SweepCommand(),       //
      MergeCommand(),       //
      BlitCommand(),        //
      LaunchCommand(),      //
      WatchCommand(),       //
      AsmCommand(),         //
      DisasmCommand(),      //
      GpusCommand(),        //
      SchemasCommand(),     //
      CompletionCommand(),  //
      ManualCommand(),      //
  };
  return commands;
}

}  // namespace halfwave::cli
