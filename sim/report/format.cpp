#include "sim/report/format.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace halfwave {

std::string Amount(double value) {
  if (!(std::abs(value) >= 100 && std::abs(value) < 1e18)) return fmt::format("{:.3g}", value);
  std::string digits = fmt::format("{:.0f}", std::abs(value));
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return value < 0 ? '-' + digits : digits;
}

std::string Percent(double share) {
  return fmt::format("{:.{}f}%", 100 * share, share > 0 && share < 0.0995 ? 1 : 0);
}

std::string Duration(double seconds) {
  if (seconds >= 1) return Amount(seconds) + " s";
  return seconds >= 1e-2 ? Amount(seconds * 1e3) + " ms" : Amount(seconds * 1e6) + " us";
}

std::string FigureText(const Figure& figure) {
  if (figure.unit == "bytes" && figure.AsDouble() >= 1e4) {
    const int thousands = std::min(static_cast<int>(std::log10(figure.AsDouble())) / 3, 4);
    return fmt::format("{} {}B", Amount(figure.AsDouble() / std::pow(1e3, thousands)), " kMGT"[thousands]);
  }
  if (figure.unit == "share") return Percent(figure.AsDouble());
  return Amount(figure.AsDouble()) + (figure.unit.empty() ? "" : ' ' + figure.unit);
}

std::vector<std::string> ShortNames(const std::vector<const Report*>& reports) {
  std::vector<std::string> names(reports.size());
  for (int attempt = 0; attempt < 3; ++attempt) {
    for (size_t i = 0; i < reports.size(); ++i) {
      const std::string& path = reports[i]->source->name();
      names[i] = attempt == 1 ? path : path.substr(path.rfind('/') + 1);
      if (attempt == 2) names[i] += fmt::format(" ({})", i + 1);
    }
    if (std::set(names.begin(), names.end()).size() == names.size()) break;
  }
  return names;
}

std::string Paragraph(std::string_view lead, std::string_view text) {
  constexpr size_t kWidth = 100;
  const size_t room = kWidth - std::min(lead.size(), kWidth / 2);
  std::string out(lead);
  while (text.size() > room) {
    const size_t space = std::min(text.rfind(' ', room), text.find(' ', room));
    if (space == std::string_view::npos) break;
    out += fmt::format("{}\n{:{}}", text.substr(0, space), "", lead.size());
    text.remove_prefix(space + 1);
  }
  return out + std::string(text) + '\n';
}

std::string Table::Text(std::string_view indent) const {
  std::vector<size_t> widths(alignments_.size());
  for (const auto& row : rows_) {
    for (size_t i = 0; i < row.size(); ++i) widths.at(i) = std::max(widths.at(i), row[i].size());
  }
  std::string out;
  for (const auto& row : rows_) {
    std::string line(indent);
    for (size_t i = 0; i < row.size(); ++i) {
      if (alignments_[i] == '-') continue;
      const std::string padding(widths[i] - row[i].size(), ' ');
      line += (alignments_[i] == 'r' ? padding + row[i] : row[i] + padding) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    out += line + '\n';
  }
  return out;
}

}  // namespace halfwave
