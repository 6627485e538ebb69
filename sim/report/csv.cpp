#include "sim/report/csv.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "isa/text.h"

namespace halfwave {
namespace {

bool LooksLikeFormula(std::string_view text) {
  const std::string_view word = Trim(text);
  return !word.empty() && std::string_view("=+-@").find(word[0]) != std::string_view::npos &&
         !CellNumber(word);
}

// Leaves `at` on the separator or line end after the cell.
std::string ReadCell(const Source& source, size_t& at, char separator) {
  const std::string_view text = source.text();
  std::string cell;
  bool quoted = false;
  const size_t start = at;
  for (; at < text.size() && (quoted || (text[at] != separator && text[at] != '\n')); ++at) {
    if (text[at] != '"' || (!quoted && !Trim(cell).empty())) {
      cell += text[at];
    } else if (quoted && text.substr(at + 1).starts_with('"')) {
      cell += text[++at];
    } else {
      quoted = !quoted;
    }
  }
  if (quoted) throw InputError(source.DescribeOffset(start, "this quotation mark is never closed"));
  const std::string_view trimmed = Trim(cell);
  return std::string(
      trimmed.substr(trimmed.starts_with('\'') && LooksLikeFormula(trimmed.substr(1)) ? 1 : 0));
}

}  // namespace

std::optional<double> CellNumber(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() && std::isfinite(value) ? std::optional(value)
                                                                           : std::nullopt;
}

std::string CsvLine(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& cell : cells) {
    // Spreadsheets also split at semicolons and tabs, depending on the locale.
    const bool quoted = cell.find_first_of(",;\t\"\r\n") != std::string::npos;
    if (&cell != cells.data()) line += ',';
    if (quoted) line += '"';
    if (LooksLikeFormula(cell)) line += '\'';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    if (quoted) line += '"';
  }
  return line + '\n';
}

std::vector<CsvRecord> ReadCsv(const Source& source) {
  const std::string_view text = source.text();
  const size_t first_separator = text.find_first_of(",;\t");
  const char separator = first_separator == std::string_view::npos ? ',' : text[first_separator];
  std::vector<CsvRecord> records;
  for (size_t at = 0; at < text.size(); ++at) {
    CsvRecord record{source.LineAt(at), {ReadCell(source, at, separator)}};
    while (at < text.size() && text[at] == separator)
      record.cells.push_back(ReadCell(source, ++at, separator));
    if (std::ranges::all_of(record.cells, &std::string::empty)) continue;
    if (!records.empty() && record.cells.size() != records[0].cells.size()) {
      throw InputError(source.Describe(
          record.line, fmt::format("this row has {}, and the header {}", Counted(record.cells.size(), "cell"),
                                   records[0].cells.size())));
    }
    records.push_back(std::move(record));
  }
  if (records.empty()) Refuse("{}: the file is empty", source.name());
  return records;
}

}  // namespace halfwave
