#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "isa/source.h"

namespace halfwave {

// One record of RFC 4180. Text that a spreadsheet would take for a formula gets an apostrophe first.
std::string CsvLine(std::span<const std::string> cells);

struct CsvRecord {
  LineNumber line{};
  std::vector<std::string> cells;
};

// Undoes CsvLine. The header comes first, and decides between commas, semicolons and tabs.
std::vector<CsvRecord> ReadCsv(const Source& source);

// A finite number that fills the text.
std::optional<double> CellNumber(std::string_view text);

}  // namespace halfwave
