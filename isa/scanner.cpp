#include "isa/scanner.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace halfwave {
namespace {

struct BinaryOperator {
  std::string_view text;
  int precedence;
  int64_t (*apply)(int64_t, int64_t);
};

constexpr uint64_t U(int64_t value) { return static_cast<uint64_t>(value); }
constexpr int64_t S(uint64_t value) { return static_cast<int64_t>(value); }
// A true comparison is -1 in the GNU assembler.
constexpr int64_t Truth(bool holds) { return holds ? -1 : 0; }

// Longer spellings come first.
constexpr auto kOperators = std::to_array<BinaryOperator>({
    {"<<", 6, [](int64_t a, int64_t b) { return S(U(a) << (b & 63)); }},
    {">>", 6, [](int64_t a, int64_t b) { return S(U(a) >> (b & 63)); }},
    {"==", 3, [](int64_t a, int64_t b) { return Truth(a == b); }},
    {"!=", 3, [](int64_t a, int64_t b) { return Truth(a != b); }},
    {"<=", 3, [](int64_t a, int64_t b) { return Truth(a <= b); }},
    {">=", 3, [](int64_t a, int64_t b) { return Truth(a >= b); }},
    {"&&", 2, [](int64_t a, int64_t b) { return -Truth(a != 0 && b != 0); }},
    {"||", 1, [](int64_t a, int64_t b) { return -Truth(a != 0 || b != 0); }},
    {"*", 6, [](int64_t a, int64_t b) { return S(U(a) * U(b)); }},
    {"/", 6, [](int64_t a, int64_t b) { return b == -1 ? S(0 - U(a)) : a / b; }},
    {"%", 6, [](int64_t a, int64_t b) { return b == -1 ? 0 : a % b; }},
    {"|", 5, [](int64_t a, int64_t b) { return a | b; }},
    {"&", 5, [](int64_t a, int64_t b) { return a & b; }},
    {"^", 5, [](int64_t a, int64_t b) { return a ^ b; }},
    {"+", 4, [](int64_t a, int64_t b) { return S(U(a) + U(b)); }},
    {"-", 4, [](int64_t a, int64_t b) { return S(U(a) - U(b)); }},
    {"<", 3, [](int64_t a, int64_t b) { return Truth(a < b); }},
    {">", 3, [](int64_t a, int64_t b) { return Truth(a > b); }},
});

}  // namespace

std::optional<uint64_t> ParseUnsigned(std::string_view text, int base) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

void Scanner::Expect(char c) {
  if (!Take(c)) Fail("expected '{}'", c);
}

void Scanner::ExpectEnd() {
  if (!AtEnd()) Fail("unexpected '{:.40}'", Trim(Rest()));
}

std::string_view Scanner::PeekWord() {
  const std::string_view rest = Rest();
  size_t size = 0;
  while (size < rest.size() && IsWordCharacter(rest[size])) ++size;
  return rest.substr(0, size);
}

std::string_view Scanner::Word() {
  const std::string_view word = PeekWord();
  at_ += word.size();
  return word;
}

bool Scanner::TakeWord(std::string_view word) {
  if (Lower(Peek()) != Lower(word.front()) || !SameWord(PeekWord(), word)) return false;
  at_ += word.size();
  return true;
}

bool Scanner::TakePhrase(std::string_view phrase) {
  Scanner after = *this;
  for (Scanner wanted(phrase); !wanted.AtEnd();) {
    const std::string_view word = wanted.Word();
    const char sign = wanted.Peek();
    if (word.empty() ? !(after.Take(sign) && wanted.Take(sign)) : !after.TakeWord(word)) return false;
  }
  *this = after;
  return true;
}

bool Scanner::TakeCall(std::string_view name) {
  const size_t start = at_;
  if (TakeWord(name) && Take('(')) return true;
  at_ = start;
  return false;
}

std::string_view Scanner::Quoted() {
  Expect('"');
  const size_t start = at_;
  while (at_ < line_.size() && line_[at_] != '"') at_ += line_[at_] == '\\' ? 2U : 1U;
  at_ = std::min(at_, line_.size());
  const std::string_view text = line_.substr(start, at_ - start);
  Expect('"');
  return text;
}

std::optional<double> Scanner::TakeFloat() {
  const std::string_view rest = Rest();
  const size_t digits = rest.starts_with('-') ? 1 : 0;
  const size_t mark = rest.find_first_not_of("0123456789", digits);
  if (mark == std::string_view::npos) return std::nullopt;
  const bool bare_fraction = rest[mark] == '.' && mark + 1 < rest.size() && IsDigit(rest[mark + 1]);
  if (mark == digits && !bare_fraction) return std::nullopt;
  if (rest[mark] != '.' && Lower(rest[mark]) != 'e') return std::nullopt;
  double value = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
  if (error != std::errc{}) Fail("this number is out of range");
  at_ += static_cast<size_t>(end - rest.data());
  return value;
}

int64_t Scanner::Expression() { return Binary(1); }

int64_t Scanner::Integer(int64_t least, int64_t most, std::string_view what) {
  const uint32_t column = Column();
  const int64_t value = Expression();
  if (value < least || value > most) {
    throw LineError(column, fmt::format("{} must be from {} to {}, not {}", what, least, most, value));
  }
  return value;
}

int64_t Scanner::Binary(int least_precedence) {
  int64_t left = Term();
  while (!AtEnd() && Peek() != ',' && !IsWordCharacter(Peek())) {
    const std::string_view rest = Rest();
    const auto* op =
        std::ranges::find_if(kOperators, [&](const auto& o) { return rest.starts_with(o.text); });
    if (op == kOperators.end() || op->precedence < least_precedence) break;
    at_ += op->text.size();
    const int64_t right = Binary(op->precedence + 1);
    if (right == 0 && (op->text == "/" || op->text == "%")) Fail("division by zero");
    left = op->apply(left, right);
  }
  return left;
}

int64_t Scanner::Term() {
  constexpr int kMaxDepth = 64;
  if (++depth_ > kMaxDepth) Fail("the expression nests deeper than the limit of {}", kMaxDepth);
  int64_t value = 0;
  if (Take('(')) {
    value = Expression();
    Expect(')');
  } else if (Take('-')) {
    value = S(0 - U(Term()));
  } else if (Take('+')) {
    value = Term();
  } else if (Take('~')) {
    value = ~Term();
  } else if (Take('!')) {
    value = Term() == 0 ? 1 : 0;
  } else if (TakeCall("max")) {
    value = Largest();
  } else {
    value = NumberOrSymbol();
  }
  --depth_;
  return value;
}

// LLVM states the stack of a kernel as max(callee.size, ...).
int64_t Scanner::Largest() {
  int64_t value = Expression();
  while (Take(',')) value = std::max(value, Expression());
  Expect(')');
  return value;
}

int64_t Scanner::NumberOrSymbol() {
  const std::string_view word = PeekWord();
  if (word.empty()) Fail("expected a value");
  std::optional<uint64_t> value;
  if (StartsWith(word, "0x")) {
    value = ParseUnsigned(word.substr(2), 16);
  } else if (StartsWith(word, "0b")) {
    value = ParseUnsigned(word.substr(2), 2);
  } else if (IsDigit(word[0])) {
    value = ParseUnsigned(word, word[0] == '0' ? 8 : 10);
  } else if (symbols_ != nullptr && symbols_->contains(word)) {
    value = U(symbols_->find(word)->second);
  } else {
    Fail("'{:.60}' is no register, number or known symbol", word);
  }
  if (!value) Fail("'{:.60}' is not a valid integer", word);
  at_ += word.size();
  return S(*value);
}

}  // namespace halfwave
