#include "sim/launch/npy.h"

#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "isa/bits.h"
#include "isa/enum_array.h"
#include "isa/scanner.h"

namespace halfwave {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr size_t kMaxDimensions = 64;  // As in NumPy.

// Such as "f4".
std::string TypeCode(DataType type) { return fmt::format("{}{}", NameOf(type)[0], SizeOf(type)); }

// The text after a key of the header's dictionary.
std::string_view Entry(const std::string& path, std::string_view header, std::string_view key) {
  const size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) Refuse("{}: the .npy header lacks '{}'", path, key);
  return Trim(header.substr(colon + 1));
}

DataType ReadType(const std::string& path, std::string_view descr) {
  for (const DataType type : kAll<DataType>) {
    const bool little_endian = descr.size() > 2 && (descr[1] == '<' || descr[1] == '|');
    if (little_endian && descr.substr(2, 3) == TypeCode(type) + descr[0]) return type;
  }
  Refuse("{}: the element type {} is not supported; use little-endian integers or floats", path,
         descr.substr(0, descr.find(',')));
}

std::vector<uint64_t> ReadShape(const std::string& path, std::string_view tuple) {
  std::vector<uint64_t> shape;
  Scanner text(tuple);
  for (text.Take('('); !text.Take(')'); text.Take(',')) {
    const auto extent = ParseUnsigned(text.Word());
    if (!extent) Refuse("{}: the shape in the .npy header is broken", path);
    if (shape.size() == kMaxDimensions)
      Refuse("{}: an array may have {} dimensions at most", path, kMaxDimensions);
    shape.push_back(*extent);
  }
  return shape;
}

}  // namespace

Array ReadNpy(const std::string& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
  if (!file) Refuse("{}: cannot read: {}", path, std::strerror(errno));
  const auto read = [&](void* to, size_t size) { return std::fread(to, 1, size, file.get()) == size; };
  std::string header(kMagic.size() + 2, '\0');
  uint32_t header_size = 0;
  if (!read(header.data(), header.size()) || !header.starts_with(kMagic) ||
      !read(&header_size, header[kMagic.size()] == 1 ? 2 : 4) || header_size > 0xffff) {
    Refuse("{}: this is not a .npy file; write it with numpy.save", path);
  }
  header.resize(header_size);
  if (!read(header.data(), header.size())) Refuse("{}: the .npy header is cut short", path);
  const DataType type = ReadType(path, Entry(path, header, "descr"));
  const std::vector<uint64_t> shape = ReadShape(path, Entry(path, header, "shape"));
  if (shape.size() > 1 && Entry(path, header, "fortran_order").starts_with("True")) {
    Refuse("{}: the array is in Fortran order; save numpy.ascontiguousarray of it", path);
  }
  uint64_t count = 1;
  for (const uint64_t extent : shape) {
    if (__builtin_mul_overflow(count, extent, &count) || count > Array::kMaxBytes / SizeOf(type)) {
      Refuse("{}: a buffer may be {} GiB at most", path, Array::kMaxBytes >> 30);
    }
  }
  // A header that promises too much is to cost no memory.
  struct stat status{};
  const bool cut_short = fstat(fileno(file.get()), &status) == 0 && S_ISREG(status.st_mode) &&
                         static_cast<uint64_t>(status.st_size) < count * SizeOf(type);
  Array array(type, cut_short ? 0 : count);
  if (cut_short || !read(array.bytes().data(), array.bytes().size()))
    Refuse("{}: the file ends before its {} elements", path, count);
  if (shape.size() > 1) array.shape = shape;
  return array;
}

std::string NpyHeader(const Array& array) {
  std::string shape;
  for (const uint64_t extent : array.shape.empty() ? std::vector{array.count()} : array.shape)
    shape += fmt::format("{},", extent);
  std::string text = fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({}), }}",
                                 TypeCode(array.type()), shape);
  const size_t prefix = kMagic.size() + 4;
  text.resize(AlignUp(prefix + text.size() + 1, 64) - prefix - 1, ' ');
  text += '\n';
  return std::string(kMagic) + '\1' + '\0' + static_cast<char>(text.size() & 0xff) +
         static_cast<char>(text.size() >> 8) + text;
}

}  // namespace halfwave
