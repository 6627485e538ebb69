#pragma once

// Lists within a line of text.

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace halfwave {

inline void AppendItem(std::string& list, std::string_view item, std::string_view separator = ", ") {
  if (!list.empty()) list += separator;
  list += item;
}

template <class Items, class TextOf = std::identity>
std::string Joined(const Items& items, std::string_view separator, TextOf text_of = {}) {
  std::string list;
  for (const auto& item : items) AppendItem(list, std::invoke(text_of, item), separator);
  return list;
}

// The pieces between any of the separators, the empty ones too.
inline std::vector<std::string_view> Pieces(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t start = 0; start <= text.size(); start += pieces.back().size() + 1)
    pieces.push_back(
        text.substr(start, std::min(text.find_first_of(separators, start), text.size()) - start));
  return pieces;
}

}  // namespace halfwave
