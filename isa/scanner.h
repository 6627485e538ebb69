#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "isa/error.h"
#include "isa/text.h"

namespace halfwave {

using Symbols = std::map<std::string, int64_t, std::less<>>;

// A cursor over one line of assembly. It skips blanks before every token and ignores letter case.
class Scanner {
 public:
  explicit Scanner(std::string_view line, const Symbols* symbols = nullptr)
      : line_(line), symbols_(symbols) {}

  // 0 at the end of the line.
  char Peek() {
    while (at_ < line_.size() && IsSpace(line_[at_])) ++at_;
    return at_ < line_.size() ? line_[at_] : '\0';
  }
  bool AtEnd() { return Peek() == '\0'; }
  uint32_t Column() {
    Peek();
    return static_cast<uint32_t>(at_ + 1);
  }
  std::string_view Rest() { return line_.substr(Column() - 1); }

  bool Take(char c) {
    if (Peek() != c) return false;
    ++at_;
    return true;
  }
  void Expect(char c);
  void ExpectEnd();

  // Letters, digits, '_', '.' and '$'. Empty if none follows.
  std::string_view PeekWord();
  std::string_view Word();
  bool TakeWord(std::string_view word);
  // Takes the words and signs of `phrase`, with any blanks between them.
  bool TakePhrase(std::string_view phrase);
  // Takes "name(".
  bool TakeCall(std::string_view name);
  // The text between double quotes, escapes untouched.
  std::string_view Quoted();

  bool AtUnknownSymbol() {
    const std::string_view word = PeekWord();
    return !word.empty() && !IsDigit(word[0]) && (symbols_ == nullptr || !symbols_->contains(word));
  }

  // A decimal number with a point or an exponent, if one follows.
  std::optional<double> TakeFloat();
  // An integer expression, with the operators and precedence of the GNU assembler.
  int64_t Expression();
  int64_t Integer(int64_t least, int64_t most, std::string_view what);
  // A number, a symbol or a bracketed expression, with any signs before it.
  int64_t Term();

  template <class... Args>
  [[noreturn]] void Fail(fmt::format_string<Args...> format, Args&&... args) {
    throw LineError(Column(), fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  int64_t Binary(int least_precedence);
  int64_t NumberOrSymbol();
  int64_t Largest();

  std::string_view line_;
  const Symbols* symbols_;
  size_t at_ = 0;
  int depth_ = 0;
};

// The whole of `text` as an unsigned number.
std::optional<uint64_t> ParseUnsigned(std::string_view text, int base = 10);

}  // namespace halfwave
