#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace halfwave {

// Lines of text under keys, in files that only grow. Each writer has a file of its own, so machines may share
// a folder. A line has a checksum, and one that is torn or damaged counts as none. Safe on several threads.
class Journal {
 public:
  static constexpr size_t kKeyDigits = 32;

  // Reads the files of `series` in all the folders, and adds to the first.
  Journal(std::vector<std::string> folders, std::string series);
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  // Among the lines that were there at the start. One from another folder is copied to the first.
  std::optional<std::string> Find(std::string_view key);
  // The key is hex digits. Once this returns, the line outlives the process.
  void Add(std::string_view key, std::string_view text);

 private:
  struct Slot;

  void BuildIndex();
  Slot SlotAt(uint64_t position) const;
  std::optional<std::string> Read(const Slot& slot, std::string_view key) const;

  std::vector<std::string> folders_;
  std::string series_;
  std::vector<std::string> files_;
  size_t own_files_ = 0;  // They come first.
  // A hash table in a temporary file, so that memory does not grow with the number of lines.
  std::unique_ptr<FILE, int (*)(FILE*)> index_{nullptr, &std::fclose};
  uint64_t slots_ = 0;
  std::mutex creation_;
  std::string output_path_;
  int output_ = -1;
};

}  // namespace halfwave
