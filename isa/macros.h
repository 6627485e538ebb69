#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "isa/scanner.h"
#include "isa/source.h"

namespace halfwave {

// The GNU assembler's .macro, .rept, .irp and .if. It sees statements without their comments, and hands each
// line of an expansion back to be read, under the number of the line that holds its text.
class MacroExpander {
 public:
  static constexpr uint64_t kMaxExpandedLines = 4'000'000;
  static constexpr unsigned kMaxDepth = 64;
  using LineReader = std::function<void(std::string_view, LineNumber)>;

  MacroExpander(const Symbols& symbols, LineReader read) : symbols_(symbols), read_(std::move(read)) {}

  // True if the statement lies in a body or a false branch, and so is not to be read now.
  bool Withholds(std::string_view statement, LineNumber line);
  // False if the statement, which follows any labels, is neither such a directive nor a macro's name.
  bool Read(Scanner text, LineNumber line);
  bool Defines(std::string_view name) const { return macros_.contains(name); }
  // Throws InputError if a body or an .if is still open.
  void Finish(const Source& source) const;

 private:
  struct Parameter {
    std::string name;
    std::string value;
    bool required = false;
    bool takes_rest = false;
  };
  using Parameters = std::vector<Parameter>;
  struct Body {
    Parameters parameters;
    std::vector<std::pair<std::string, LineNumber>> lines;
  };
  struct Recording {
    LineNumber start;
    std::string macro;  // Empty for a repetition.
    uint64_t rounds = 0;
    std::vector<std::string> values;  // Of an .irp, by round.
    Body body;
    unsigned depth = 1;
  };
  struct Condition {
    LineNumber start;
    bool active;
    bool decided;
  };

  bool ReadConditional(std::string_view name, Scanner& text, LineNumber line);
  bool Holds(std::string_view name, Scanner& text) const;
  void StartMacro(Scanner& text, LineNumber line);
  void StartRepetition(std::string_view name, Scanner& text, LineNumber line);
  void EndRecording(Recording done);
  void Invoke(const Body& macro, std::string_view arguments);
  void Expand(const Body& body, const Parameters& parameters, uint64_t serial);
  void Spend(uint64_t lines, uint64_t bytes);
  std::string Substitute(std::string_view text, const Parameters& parameters, uint64_t serial);

  const Symbols& symbols_;
  LineReader read_;
  std::map<std::string, std::shared_ptr<const Body>, std::less<>> macros_;
  std::optional<Recording> recording_;
  std::vector<Condition> conditions_;
  uint64_t lines_left_ = kMaxExpandedLines;
  uint64_t bytes_left_ = Source::kMaxBytes;
  uint64_t invocations_ = 0;
  unsigned depth_ = 0;
  bool exiting_ = false;
};

}  // namespace halfwave
