#include "isa/source.h"

#include <iconv.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "isa/text.h"

namespace halfwave {
namespace {

std::string FromUtf16(const std::string& name, std::string& bytes) {
  std::string text(bytes.size() * 3 / 2, '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0)
    Refuse("{}: the file starts as UTF-16 but is broken at byte {}", name, bytes.size() - in_left);
  text.resize(text.size() - out_left);
  return text;
}

// What web pages and word processors put for a blank, a minus or nothing. Zero drops the character.
constexpr auto kLookalikes = std::to_array<std::pair<std::string_view, char>>({{"\u00a0", ' '},
                                                                               {"\u2002", ' '},
                                                                               {"\u2003", ' '},
                                                                               {"\u2007", ' '},
                                                                               {"\u2009", ' '},
                                                                               {"\u202f", ' '},
                                                                               {"\u3000", ' '},
                                                                               {"\u2212", '-'},
                                                                               {"\u200b", '\0'},
                                                                               {"\ufeff", '\0'},
                                                                               {"\x1a", '\0'}});

// Every line end becomes LF, lookalikes become ASCII, and a terminal's colour codes go.
void Normalise(std::string& text) {
  size_t kept = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (c == '\r') {
      if (text[i + 1] == '\n') continue;
      c = '\n';
    } else if (c == '\x1b' && text[i + 1] == '[') {
      i = std::min(text.find_first_not_of("0123456789;", i + 2), text.size() - 1);
      if (text[i] != '\n') continue;
      c = '\n';
    } else if (static_cast<signed char>(c) < 0 || c == '\x1a') {
      const std::string_view rest = std::string_view(text).substr(i);
      const auto* found =
          std::ranges::find_if(kLookalikes, [&](const auto& row) { return rest.starts_with(row.first); });
      if (found != kLookalikes.end()) {
        i += found->first.size() - 1;
        c = found->second;
      }
      if (c == '\0') continue;
    }
    text[kept++] = c;
  }
  text.resize(kept);
}

}  // namespace

std::string ReadFile(const std::string& path, uint64_t max_bytes) {
  using File = std::unique_ptr<FILE, int (*)(FILE*)>;
  const File file =
      path == "-" ? File(stdin, &std::fflush) : File(std::fopen(path.c_str(), "rb"), &std::fclose);
  if (!file) Refuse("{}: cannot read: {}", path, std::strerror(errno));
  constexpr size_t kChunk = 1 << 16;
  const auto check = [&](uint64_t size) {
    if (size > max_bytes)
      Refuse("{}: the file is larger than the limit of {} MiB", InputName(path), max_bytes >> 20);
  };
  std::string bytes;
  if (struct stat status{}; fstat(fileno(file.get()), &status) == 0 && S_ISREG(status.st_mode)) {
    check(static_cast<uint64_t>(status.st_size));
    bytes.reserve(static_cast<size_t>(status.st_size) + kChunk);
  }
  for (size_t got = kChunk; got == kChunk;) {
    const size_t size = bytes.size();
    bytes.resize(size + kChunk);
    got = std::fread(bytes.data() + size, 1, kChunk, file.get());
    bytes.resize(size + got);
    check(bytes.size());
  }
  if (std::ferror(file.get()) != 0) Refuse("{}: cannot read: {}", path, std::strerror(errno));
  return bytes;
}

Source::Source(std::string name, std::string bytes) : name_(std::move(name)), text_(std::move(bytes)) {
  if (text_.starts_with("\xff\xfe") || text_.starts_with("\xfe\xff")) text_ = FromUtf16(name_, text_);
  if (text_.find('\0') != std::string::npos) Refuse("{}: this is a binary file, not text", name_);
  Normalise(text_);
  if (!text_.ends_with('\n')) text_ += '\n';
  line_starts_.push_back(0);
  for (size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
    line_starts_.push_back(static_cast<uint32_t>(end + 1));
  }
}

std::shared_ptr<const Source> Source::Load(const std::string& path) {
  return std::make_shared<const Source>(InputName(path), ReadFile(path, kMaxBytes));
}

std::string_view Source::Line(LineNumber line) const {
  const uint32_t start = line_starts_.at(Number(line) - 1);
  return text().substr(start, line_starts_.at(Number(line)) - start - 1);
}

LineNumber Source::LineAt(size_t offset) const {
  const auto after = std::upper_bound(line_starts_.begin(), line_starts_.end() - 1, offset);
  return LineNumber{static_cast<uint32_t>(after - line_starts_.begin())};
}

std::string Source::Describe(LineNumber line, std::string_view message, uint32_t column) const {
  constexpr size_t kShown = 160;
  const std::string_view whole = Line(line);
  const auto indent = static_cast<size_t>(std::ranges::find_if_not(whole, IsSpace) - whole.begin());
  const size_t at = column == 0 ? indent : std::min<size_t>(column - 1, whole.size());
  const size_t first = std::max(std::min(indent, at), at > kShown / 2 ? at - kShown / 2 : 0);
  std::string shown(whole.substr(first, kShown));
  std::ranges::replace_if(shown, [](char c) { return c >= 0 && c < ' '; }, ' ');
  return fmt::format("{}:{}:{}: {}\n    {}\n    {:>{}}", name_, Number(line), at + 1, message, shown, '^',
                     at - first + 1);
}

std::string Source::DescribeOffset(size_t offset, std::string_view message) const {
  const LineNumber line = LineAt(offset);
  return Describe(line, message, static_cast<uint32_t>(offset - line_starts_[Number(line) - 1] + 1));
}

}  // namespace halfwave
