#include "sim/output.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "isa/error.h"
#include "sim/launch/npy.h"

namespace halfwave {
namespace fs = std::filesystem;
namespace {

bool Put(FILE* file, const void* data, size_t size) {
  return size == 0 || std::fwrite(data, 1, size, file) == size;
}

}  // namespace

void PrintOut(std::string_view text) {
  if (!Put(stdout, text.data(), text.size()) || std::fflush(stdout) != 0) {
    Refuse("cannot write to standard output: {}", std::strerror(errno));
  }
}

void MakeFolder(const std::string& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) Refuse("{}: cannot make the folder: {}", folder, error.message());
}

void FileWriter::CheckTarget(const std::string& path) const {
  for (const std::string& input : inputs_) {
    std::error_code ignored;
    if (fs::equivalent(path, input, ignored))
      Refuse("{}: this is an input, and will not be overwritten; choose another place", path);
  }
}

void FileWriter::Write(const std::string& path, std::string_view head, std::span<const uint8_t> body) const {
  CheckTarget(path);
  std::error_code error;
  // A device or pipe cannot be replaced, and a link is followed.
  const bool in_place = fs::exists(path, error) && !fs::is_regular_file(path, error);
  const fs::path target =
      fs::is_symlink(path, error) && !in_place ? fs::weakly_canonical(path, error) : fs::path(path);
  const std::string temporary = in_place ? path : fmt::format("{}.{}.tmp", target.string(), getpid());
  FILE* file = std::fopen(temporary.c_str(), "wb");
  bool done = file != nullptr && Put(file, head.data(), head.size()) && Put(file, body.data(), body.size());
  if (file != nullptr) done = std::fclose(file) == 0 && done;
  if (done && (in_place || std::rename(temporary.c_str(), target.c_str()) == 0)) return;
  const int cause = errno;
  if (!in_place) fs::remove(temporary, error);
  Refuse("{}: cannot write: {}", path, std::strerror(cause));
}

void FileWriter::Save(const std::string& folder, const Outputs& outputs) const {
  const auto path_of = [&](const std::string& name) { return (fs::path(folder) / (name + ".npy")).string(); };
  for (const auto& entry : outputs) CheckTarget(path_of(entry.first));
  MakeFolder(folder);
  for (const auto& [name, output] : outputs)
    Write(path_of(name), NpyHeader(output.contents), output.contents.bytes());
}

}  // namespace halfwave
