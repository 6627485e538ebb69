#pragma once

#include <span>
#include <string>
#include <string_view>

namespace halfwave {

constexpr bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr char Lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool IsWordCharacter(char c) {
  return IsDigit(c) || (Lower(c) >= 'a' && Lower(c) <= 'z') || c == '_' || c == '.' || c == '$';
}

std::string Lower(std::string_view text);
std::string_view Trim(std::string_view text);

// These three ignore letter case.
bool SameWord(std::string_view a, std::string_view b);
bool StartsWith(std::string_view text, std::string_view prefix);
bool Mentions(std::string_view text, std::string_view part);

// "; did you mean 'x'?" for the nearest name, or nothing if none is near.
std::string Suggestion(std::string_view wrong, std::span<const std::string_view> names);

// "1 wave", "2 waves".
std::string Counted(uint64_t count, std::string_view noun);

}  // namespace halfwave
