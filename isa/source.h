#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "isa/error.h"

namespace halfwave {

// Counted from 1.
enum class LineNumber : uint32_t {};

constexpr uint32_t Number(LineNumber line) { return static_cast<uint32_t>(line); }

// The bytes of a file, or of standard input for "-". Refuses more than `max_bytes`.
std::string ReadFile(const std::string& path, uint64_t max_bytes);

inline std::string InputName(const std::string& path) { return path == "-" ? "<stdin>" : path; }

// A user's text as UTF-8 lines, with the means to point at a place in it.
class Source {
 public:
  static constexpr uint64_t kMaxBytes = uint64_t{256} << 20;

  Source(std::string name, std::string bytes);
  static std::shared_ptr<const Source> Load(const std::string& path);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  uint32_t line_count() const { return static_cast<uint32_t>(line_starts_.size() - 1); }
  std::string_view Line(LineNumber line) const;
  LineNumber LineAt(size_t offset) const;

  // "FILE:LINE:COLUMN: message", then the line with a caret. Column 0 stands for its first word.
  std::string Describe(LineNumber line, std::string_view message, uint32_t column = 0) const;
  std::string DescribeOffset(size_t offset, std::string_view message) const;

  // Runs `read`, and reports its LineError as a mistake in `line`.
  template <class Read>
  decltype(auto) Within(LineNumber line, Read read) const {
    try {
      return read();
    } catch (const LineError& error) {
      throw InputError(Describe(line, error.what(), error.column));
    }
  }

 private:
  std::string name_;
  std::string text_;
  std::vector<uint32_t> line_starts_;
};

}  // namespace halfwave
