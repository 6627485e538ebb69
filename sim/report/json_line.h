#pragma once

// JSON on one line, written and searched as text. A tree of values costs as much as simulating a small
// kernel.

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace halfwave {

class JsonWriter {
 public:
  explicit JsonWriter(size_t expected_bytes = 0) : text_(expected_bytes, ' ') {}

  // Bytes that are no UTF-8 are replaced.
  void Value(std::string_view text);
  void Value(const char* text) { Value(std::string_view(text)); }
  void Value(bool value) { Raw(value ? "true" : "false"); }
  // Null unless it is finite.
  void Value(double number);
  void Value(uint64_t number);
  void Value(std::unsigned_integral auto number) { Value(uint64_t{number}); }
  template <class T>
  void Value(const std::optional<T>& value) {
    value ? Value(*value) : Raw("null");
  }
  // A value that is JSON already.
  void Raw(std::string_view json) { json.copy(StartValue(json.size()), json.size()); }

  JsonWriter& Key(std::string_view key) {
    Value(key);
    *Extend(1) = ':';
    after_value_ = false;
    return *this;
  }
  void Member(std::string_view key, const auto& value) { Key(key).Value(value); }

  void Object(const auto& write_members) { Enclose('{', write_members, '}'); }
  void List(const auto& rows, const auto& write_row) {
    Enclose(
        '[',
        [&] {
          for (const auto& row : rows) write_row(row);
        },
        ']');
  }
  void List(const auto& values) {
    List(values, [this](const auto& value) { Value(value); });
  }
  void Objects(const auto& rows, const auto& write_members) {
    List(rows, [&](const auto& row) { Object([&] { write_members(row); }); });
  }

  std::string Take() {
    text_.resize(size_);
    return std::move(text_);
  }

 private:
  char* Extend(size_t bytes) {
    if (size_ + bytes > text_.size()) text_.resize(2 * (size_ + bytes));
    return text_.data() + std::exchange(size_, size_ + bytes);
  }
  char* StartValue(size_t bytes) {
    if (std::exchange(after_value_, true)) *Extend(1) = ',';
    return Extend(bytes);
  }
  void Enclose(char open, const auto& write, char close) {
    *StartValue(1) = open;
    after_value_ = false;
    write();
    *Extend(1) = close;
    after_value_ = true;
  }

  std::string text_;
  size_t size_ = 0;  // Of the part that is written.
  bool after_value_ = false;
};

// Finds what some dotted paths lead to, in one pass over valid JSON that has no blanks between its tokens.
class JsonPaths {
 public:
  using Values = std::vector<std::optional<std::string_view>>;

  explicit JsonPaths(std::span<const std::string> paths);
  // The text of each value, in the order of the paths.
  Values In(std::string_view json) const;

 private:
  struct Node {
    std::string step;
    std::vector<size_t> paths;  // Those that end here.
    std::vector<Node> children;
  };
  struct Search;

  Node root_;
  size_t count_;
};

std::optional<std::string_view> JsonAt(std::string_view json, const std::string& path);
// A string without its quotes and escapes, nothing for null, and any other value as it is.
std::string Unquoted(std::string_view json);

}  // namespace halfwave
