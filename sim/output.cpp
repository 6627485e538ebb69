#include "sim/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <deque>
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

using Identity = std::pair<uint64_t, uint64_t>;

// Nothing for a device or a pipe, which writing does not destroy.
std::optional<Identity> PlainFile(const char* path) {
  struct stat status{};
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return Identity{status.st_dev, status.st_ino};
}

// A file must not get the number of a standard stream that is closed, or messages would end up in it.
FILE* StreamOf(int descriptor) { return fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 3), "w"); }

FILE* Open(const std::string& path, int flags) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) return nullptr;
  FILE* file = StreamOf(descriptor);
  close(descriptor);
  return file;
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
  const fs::file_status status = fs::status(path_, error);
  if (path_ == "/dev/stdout" || path_ == "/dev/stderr") {
    file_ = StreamOf(path_ == "/dev/stdout" ? STDOUT_FILENO : STDERR_FILENO);
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    file_ = Open(path_, 0);
  } else if (!fs::exists(status) || access(path_.c_str(), W_OK) == 0) {
    if (fs::is_symlink(path_, error)) target_ = fs::weakly_canonical(path_, error);
    // Two names may lead to one target.
    static std::atomic<uint32_t> serial;
    const std::string& temporary =
        temporary_.emplace(fmt::format("{}.{}{:010}.tmp", target_, getpid(), serial++)).path();
    std::remove(temporary.c_str());
    file_ = Open(temporary, O_CREAT | O_EXCL);
    if (file_ != nullptr && fs::exists(status)) fs::permissions(temporary, status.permissions(), error);
  }
  if (file_ == nullptr) Fail();
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
}

void OutputFile::Fail() const { Refuse("{}: cannot write: {}", path_, std::strerror(errno)); }

void OutputFile::Append(std::string_view text) {
  if (!Put(file_, text.data(), text.size())) Fail();
}

void OutputFile::Close() {
  if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) Fail();
}

void OutputFile::Commit() {
  Close();
  if (temporary_ && std::rename(temporary_->path().c_str(), target_.c_str()) != 0) Fail();
  temporary_.reset();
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

FileWriter::FileWriter(const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (const auto file = PlainFile(input == "-" ? "/dev/stdin" : input.c_str())) inputs_.insert(*file);
  }
}

void FileWriter::CheckTarget(const std::string& path) const {
  const auto file = inputs_.empty() ? std::nullopt : PlainFile(path.c_str());
  if (file && inputs_.contains(*file))
    Refuse("{}: this is an input, and will not be overwritten; choose another place", path);
}

void FileWriter::Save(const std::string& folder, const Outputs& outputs,
                      const std::vector<Text>& texts) const {
  if (!folder.empty() || !outputs.empty()) MakeFolder(folder);
  const auto path_of = [&](const std::string& name) { return (fs::path(folder) / (name + ".npy")).string(); };
  for (const auto& entry : outputs) CheckTarget(path_of(entry.first));
  for (const Text& text : texts) CheckTarget(text.path);
  std::deque<OutputFile> files;
  const auto write = [&](const std::string& path, std::string_view head, std::span<const uint8_t> body) {
    OutputFile& file = files.emplace_back(path);
    file.Append(head);
    file.Append({reinterpret_cast<const char*>(body.data()), body.size()});
    file.Close();
  };
  for (const auto& [name, output] : outputs)
    write(path_of(name), NpyHeader(output.contents), output.contents.bytes());
  for (const Text& text : texts) write(text.path, text.content, {});
  for (OutputFile& file : files) file.Commit();
}

}  // namespace halfwave
