#include "isa/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace halfwave {
namespace {

constexpr auto kSameLetter = [](char a, char b) { return Lower(a) == Lower(b); };

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replace = diagonal + (kSameLetter(letter, b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string Lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = Lower(c);
  return lower;
}

std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

bool SameWord(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), kSameLetter);
}

bool StartsWith(std::string_view text, std::string_view prefix) {
  return SameWord(text.substr(0, prefix.size()), prefix);
}

bool Mentions(std::string_view text, std::string_view part) {
  return std::search(text.begin(), text.end(), part.begin(), part.end(), kSameLetter) != text.end();
}

std::string Suggestion(std::string_view wrong, std::span<const std::string_view> names) {
  constexpr size_t kLongestName = 64;
  if (wrong.size() > kLongestName) return {};
  size_t least = wrong.size() / 4 + 2;
  std::string_view nearest;
  for (const std::string_view name : names) {
    if (const size_t distance = EditDistance(wrong, name); distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest);
}

std::string Counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace halfwave
