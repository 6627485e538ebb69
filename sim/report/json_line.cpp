#include "sim/report/json_line.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/report/json_view.h"

namespace halfwave {
namespace {

constexpr std::array<bool, 256> Among(std::string_view characters) {
  std::array<bool, 256> table{};
  for (const char c : characters) table[static_cast<uint8_t>(c)] = true;
  return table;
}

constexpr std::array<bool, 256> kStructural = Among("\"{}[]");
constexpr std::array<bool, 256> kAfterValue = Among(",}]");
constexpr std::array<bool, 256> kEscaped = [] {
  std::array<bool, 256> table = Among("\"\\");
  for (size_t c = 0; c < table.size(); ++c) table[c] = table[c] || c < ' ' || c > '~';
  return table;
}();

}  // namespace

void JsonWriter::Value(std::string_view text) {
  bool escapes = false;
  for (const char c : text) escapes |= kEscaped[static_cast<uint8_t>(c)];
  if (escapes) return Raw(JsonString(text));
  char* out = StartValue(text.size() + 2);
  out[0] = out[text.size() + 1] = '"';
  text.copy(out + 1, text.size());
}

void JsonWriter::Value(uint64_t number) {
  std::array<char, 20> digits{};
  Raw({digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
}

void JsonWriter::Value(double number) {
  if (!std::isfinite(number)) return Raw("null");
  if (number == 0) return Raw(std::signbit(number) ? "-0.0" : "0.0");
  std::array<char, 32> digits{};
  const std::string_view text(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
  Raw(text);
  if (std::ranges::none_of(text, [](char c) { return c == '.' || c == 'e'; }))
    std::copy_n(".0", 2, Extend(2));
}

struct JsonPaths::Search {
  char Next() const { return at < json.size() ? json[at] : '\0'; }

  void SkipString() {
    for (size_t escapes = 1; escapes % 2 == 1 && at < json.size();) {
      at = std::min(json.find('"', at + 1), json.size());
      for (escapes = 0; json[at - 1 - escapes] == '\\';) ++escapes;
    }
    at = std::min(at + 1, json.size());
  }

  void SkipValue() {
    if (!kStructural[static_cast<uint8_t>(Next())]) {
      while (at < json.size() && !kAfterValue[static_cast<uint8_t>(json[at])]) ++at;
      return;
    }
    for (int depth = 0; at < json.size();) {
      if (json[at] == '"') {
        SkipString();
      } else {
        depth += json[at] == '{' || json[at] == '[' ? 1 : -1;
        ++at;
      }
      if (depth <= 0) return;
      while (at < json.size() && !kStructural[static_cast<uint8_t>(json[at])]) ++at;
    }
  }

  // It stops short once all are found.
  void VisitInside(const Node& node) {
    const bool object = json[at++] == '{';
    for (size_t index = 0; missing != 0 && at < json.size() && Next() != '}' && Next() != ']'; ++index) {
      const size_t start = at;
      if (object) SkipString();
      const std::string number = object ? "" : std::to_string(index);
      const std::string_view step = object ? json.substr(start + 1, at - start - 2) : number;
      at += Next() == ':' ? 1U : 0U;
      const auto child = std::ranges::find(node.children, step, &Node::step);
      child == node.children.end() ? SkipValue() : Visit(*child);
      at += Next() == ',' ? 1U : 0U;
    }
    at = std::min(at + 1, json.size());
  }

  void Visit(const Node& node) {
    const size_t start = at;
    !node.children.empty() && (Next() == '{' || Next() == '[') ? VisitInside(node) : SkipValue();
    for (const size_t path : node.paths) values[path] = json.substr(start, at - start);
    missing -= node.paths.size();
  }

  std::string_view json;
  size_t missing;
  Values values = Values(missing);
  size_t at = 0;
};

JsonPaths::JsonPaths(std::span<const std::string> paths) : count_(paths.size()) {
  for (size_t i = 0; i < paths.size(); ++i) {
    Node* node = &root_;
    for (std::string_view rest = paths[i]; !rest.empty();) {
      const std::string_view step = rest.substr(0, rest.find('.'));
      rest.remove_prefix(std::min(step.size() + 1, rest.size()));
      const auto known = std::ranges::find(node->children, step, &Node::step);
      node = known != node->children.end() ? &*known : &node->children.emplace_back(Node{std::string(step)});
    }
    node->paths.push_back(i);
  }
}

JsonPaths::Values JsonPaths::In(std::string_view json) const {
  Search search{json, count_};
  search.Visit(root_);
  return std::move(search.values);
}

std::optional<std::string_view> JsonAt(std::string_view json, const std::string& path) {
  return JsonPaths({&path, 1}).In(json)[0];
}

std::string Unquoted(std::string_view json) {
  if (!json.starts_with('"')) return std::string(json == "null" ? "" : json);
  if (json.find('\\') == std::string_view::npos) return std::string(json.substr(1, json.size() - 2));
  return nlohmann::ordered_json::parse(json).get<std::string>();
}

}  // namespace halfwave
