#include "sim/output.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <utility>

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

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(path_) {
  std::error_code error;
  // A device or pipe cannot be replaced, and a link is followed.
  const fs::file_status status = fs::status(path_, error);
  if (!fs::exists(status) || fs::is_regular_file(status)) {
    if (fs::is_symlink(path_, error)) target_ = fs::weakly_canonical(path_, error);
    temporary_ = fmt::format("{}.{}.tmp", target_, gettid());
  }
  file_ = std::fopen((temporary_.empty() ? target_ : temporary_).c_str(), "wbe");
  if (file_ == nullptr) Fail();
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void OutputFile::Fail() const { Refuse("{}: cannot write: {}", path_, std::strerror(errno)); }

void OutputFile::Append(std::string_view text) {
  if (!Put(file_, text.data(), text.size())) Fail();
}

void OutputFile::Commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) Fail();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) Fail();
  temporary_.clear();
}

void OutputFile::RemoveLeftovers(const std::string& path) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(fs::path(path).parent_path(), ignored)) {
    const fs::path& file = entry.path();
    const std::string writer = file.stem().extension();
    if (file.extension() == ".tmp" && file.stem().stem() == fs::path(path).filename() &&
        writer.find_first_not_of(".0123456789") == std::string::npos)
      fs::remove(file, ignored);
  }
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
  OutputFile file(path);
  file.Append(head);
  file.Append({reinterpret_cast<const char*>(body.data()), body.size()});
  file.Commit();
}

void FileWriter::Save(const std::string& folder, const Outputs& outputs) const {
  const auto path_of = [&](const std::string& name) { return (fs::path(folder) / (name + ".npy")).string(); };
  for (const auto& entry : outputs) CheckTarget(path_of(entry.first));
  MakeFolder(folder);
  for (const auto& [name, output] : outputs)
    Write(path_of(name), NpyHeader(output.contents), output.contents.bytes());
}

}  // namespace halfwave
