#include "sim/sweep/journal.h"

#include <fcntl.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>

#include "isa/error.h"
#include "sim/output.h"

namespace halfwave {
namespace {

// A line is "CHECKSUM KEY TEXT".
constexpr size_t kChecksumDigits = 16;
constexpr size_t kKeyStart = kChecksumDigits + 1;
constexpr size_t kTextStart = kKeyStart + Journal::kKeyDigits + 1;

uint64_t Hash(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }
std::string Checksum(std::string_view line) { return fmt::format("{:016x}", Hash(line.substr(kKeyStart))); }

void ForEachLine(const std::string& path, const auto& visit) {
  std::ifstream file(path, std::ios::binary);
  uint64_t offset = 0;
  for (std::string line; std::getline(file, line); offset += line.size() + 1) {
    if (line.size() >= kTextStart) visit(line, offset);
  }
}

[[noreturn]] void RefuseIndex() {
  Refuse("cannot keep the index of earlier results in a temporary file: {}", std::strerror(errno));
}

}  // namespace

struct Journal::Slot {
  uint64_t hash = 0;  // Of the key.
  uint64_t offset = 0;
  uint32_t length = 0;  // Zero if the slot is free.
  uint32_t file = 0;
};

Journal::Journal(std::vector<std::string> folders, std::string series)
    : folders_(std::move(folders)), series_(std::move(series)) {
  MakeFolder(folders_[0]);
  for (const std::string& folder : folders_) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
      if (entry.path().filename().string().starts_with(series_ + '.') && entry.is_regular_file(ignored))
        files_.push_back(entry.path());
    }
    if (&folder == folders_.data()) own_files_ = files_.size();
  }
  BuildIndex();
}

Journal::~Journal() {
  if (output_ >= 0) close(output_);
}

void Journal::BuildIndex() {
  uint64_t room = 0;
  for (const std::string& path : files_) ForEachLine(path, [&](const std::string&, uint64_t) { ++room; });
  if (room == 0) return;
  slots_ = 2 * room;
  index_.reset(std::tmpfile());
  if (!index_) RefuseIndex();
  for (uint32_t file = 0; file < files_.size(); ++file) {
    ForEachLine(files_[file], [&](const std::string& line, uint64_t offset) {
      const Slot slot = {Hash(std::string_view(line).substr(kKeyStart, kKeyDigits)), offset,
                         static_cast<uint32_t>(line.size()), file};
      // The table has no end, so it also takes what other shards have added since the count.
      uint64_t position = slot.hash % slots_;
      while (SlotAt(position).length != 0) ++position;
      if (pwrite(fileno(index_.get()), &slot, sizeof slot, static_cast<off_t>(position * sizeof slot)) !=
          sizeof slot)
        RefuseIndex();
    });
  }
}

Journal::Slot Journal::SlotAt(uint64_t position) const {
  Slot slot;
  if (pread(fileno(index_.get()), &slot, sizeof slot, static_cast<off_t>(position * sizeof slot)) < 0)
    RefuseIndex();
  return slot;
}

// No file stays open, since a job array may leave more of them than a process can hold.
std::optional<std::string> Journal::Read(const Slot& slot, std::string_view key) const {
  const int file = open(files_[slot.file].c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  std::string line(slot.length, '\0');
  const bool whole = pread(file, line.data(), line.size(), static_cast<off_t>(slot.offset)) == slot.length;
  close(file);
  if (!whole || !line.starts_with(Checksum(line)) || line.compare(kKeyStart, kKeyDigits, key) != 0)
    return std::nullopt;
  return line.erase(0, kTextStart);
}

std::optional<std::string> Journal::Find(std::string_view key) {
  if (!index_) return std::nullopt;
  const uint64_t hash = Hash(key);
  for (uint64_t position = hash % slots_;; ++position) {
    const Slot slot = SlotAt(position);
    if (slot.length == 0) return std::nullopt;
    std::optional<std::string> text = slot.hash == hash ? Read(slot, key) : std::nullopt;
    if (!text) continue;
    if (slot.file >= own_files_) Add(key, *text);
    return text;
  }
}

void Journal::Add(std::string_view key, std::string_view text) {
  std::string line;
  line.reserve(kTextStart + text.size() + 1);
  line.append(kKeyStart, ' ').append(key).append(" ").append(text);
  line.replace(0, kChecksumDigits, Checksum(line)) += '\n';
  if (const std::lock_guard lock(creation_); output_ < 0) {
    std::random_device random;
    output_path_ = fmt::format("{}/{}.{:08x}{:08x}.log", folders_[0], series_, random(), random());
    output_ = open(output_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
    if (output_ < 0) Refuse("{}: cannot write: {}", output_path_, std::strerror(errno));
  }
  // One call, which the system does not interleave with those of other threads.
  const ssize_t written = write(output_, line.data(), line.size());
  if (written != std::ssize(line))
    Refuse("{}: cannot write: {}", output_path_, std::strerror(written < 0 ? errno : ENOSPC));
}

}  // namespace halfwave
