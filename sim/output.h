#pragma once

#include <cstdio>
#include <span>
#include <string>
#include <vector>

#include "sim/launch/memory.h"

namespace halfwave {

// Throws InputError if the text does not get through, as on a full disk.
void PrintOut(std::string_view text);

// A file that is written piece by piece, and takes its name only once it is whole.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void Append(std::string_view text);
  void Commit();
  // Removes what writers of `path` have left beside it when they were killed.
  static void RemoveLeftovers(const std::string& path);

 private:
  [[noreturn]] void Fail() const;

  std::string path_;
  std::string target_;
  std::string temporary_;  // Empty if the target is written in place.
  FILE* file_ = nullptr;
};

// Writes files whole or not at all, and never over one of the inputs.
class FileWriter {
 public:
  explicit FileWriter(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}

  // For refusing before any work is done or any other file written.
  void CheckTarget(const std::string& path) const;
  void Write(const std::string& path, std::string_view text) const { Write(path, text, {}); }
  // Each output as NAME.npy.
  void Save(const std::string& folder, const Outputs& outputs) const;

 private:
  void Write(const std::string& path, std::string_view head, std::span<const uint8_t> body) const;

  std::vector<std::string> inputs_;
};

void MakeFolder(const std::string& folder);

}  // namespace halfwave
