#include "isa/data_directives.h"

#include <algorithm>

#include "isa/bits.h"

namespace halfwave {
namespace {

enum class Syntax : uint8_t { Integers, Floats, Strings, Space, Fill };

struct DataDirective {
  std::string_view name;
  Syntax syntax;
  unsigned size;  // Of a value, or of a string's terminator.
};

constexpr auto kDirectives = std::to_array<DataDirective>({
    // clang-format off
    {".byte", Syntax::Integers, 1}, {".short", Syntax::Integers, 2}, {".hword", Syntax::Integers, 2},
    {".long", Syntax::Integers, 4}, {".int", Syntax::Integers, 4}, {".quad", Syntax::Integers, 8},
    {".float", Syntax::Floats, 4}, {".single", Syntax::Floats, 4}, {".double", Syntax::Floats, 8},
    {".ascii", Syntax::Strings, 0}, {".asciz", Syntax::Strings, 1}, {".string", Syntax::Strings, 1},
    {".zero", Syntax::Space, 1}, {".skip", Syntax::Space, 1}, {".space", Syntax::Space, 1},
    {".fill", Syntax::Fill, 1},
    // clang-format on
});

void AppendString(std::string_view quoted, ConstantData& data) {
  for (size_t i = 0; i < quoted.size(); ++i) {
    auto byte = static_cast<uint8_t>(quoted[i]);
    if (byte == '\\') {
      const bool hex = Lower(quoted[++i]) == 'x';
      std::string_view digits = quoted.substr(hex ? i + 1 : i, hex ? 2 : 3);
      digits = digits.substr(0, digits.find_first_not_of(hex ? "0123456789abcdefABCDEF" : "01234567"));
      const size_t named = std::string_view("bfnrt").find(quoted[i]);
      byte = static_cast<uint8_t>(named == std::string_view::npos ? quoted[i] : "\b\f\n\r\t"[named]);
      if (const auto code = ParseUnsigned(digits, hex ? 16 : 8)) {
        byte = static_cast<uint8_t>(*code);
        i += digits.size() - (hex ? 0 : 1);
      }
    }
    AppendData(data, byte, 1);
  }
}

void AppendValue(const DataDirective& directive, Scanner& text, ConstantData& data) {
  if (directive.syntax == Syntax::Strings) {
    AppendString(text.Quoted(), data);
    return AppendData(data, 0, 1, directive.size);
  }
  uint64_t bits = 0;
  if (directive.syntax == Syntax::Floats) {
    const auto real = text.TakeFloat();
    const double value = real ? *real : static_cast<double>(text.Expression());
    bits = directive.size == 8 ? std::bit_cast<uint64_t>(value)
                               : std::bit_cast<uint32_t>(static_cast<float>(value));
  } else if (directive.size == 8 && text.AtUnknownSymbol()) {
    const std::string symbol(text.Word());
    data.pointers.push_back(
        {data.bytes.size(), symbol, text.Peek() == '+' || text.Peek() == '-' ? text.Expression() : 0});
  } else {
    bits = static_cast<uint64_t>(text.Expression());
  }
  AppendData(data, bits, directive.size);
}

}  // namespace

bool IsDataDirective(std::string_view name) {
  return std::ranges::count(kDirectives, name, &DataDirective::name) != 0;
}

void ReadData(std::string_view name, Scanner& text, ConstantData& data) {
  const DataDirective& directive = *std::ranges::find(kDirectives, name, &DataDirective::name);
  if (directive.syntax >= Syntax::Space) {
    const int64_t count = text.Integer(0, kMaxDataBytes, "the count");
    const bool sized = directive.syntax == Syntax::Fill && text.Take(',');
    const auto size = static_cast<unsigned>(sized ? text.Integer(1, 8, "the size") : 1);
    AppendData(data, text.Take(',') ? static_cast<uint64_t>(text.Expression()) : 0, size, count);
  } else {
    do {
      AppendValue(directive, text, data);
    } while (text.Take(','));
  }
  text.ExpectEnd();
}

void AppendData(ConstantData& data, uint64_t value, unsigned size, int64_t count) {
  if (static_cast<int64_t>(data.bytes.size()) + count * size > kMaxDataBytes)
    RefuseLine("a listing may hold {} MiB of data at most", kMaxDataBytes >> 20);
  for (; count > 0; --count) {
    for (unsigned byte = 0; byte < size; ++byte)
      data.bytes.push_back(static_cast<uint8_t>(value >> 8 * byte));
  }
}

void StartVariables(ConstantData& data) {
  if (data.variables) return;
  // A scalar load may reach past the last constant, but not into the next cache line.
  AlignData(data, 64);
  data.variables = data.bytes.size();
}

void AlignData(ConstantData& data, int64_t alignment) {
  const auto size = static_cast<int64_t>(data.bytes.size());
  AppendData(data, 0, 1, AlignUp(size, alignment) - size);
}

}  // namespace halfwave
