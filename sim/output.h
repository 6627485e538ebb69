#pragma once

#include <cstdio>
#include <set>
#include <string>
#include <vector>

#include "sim/host/interrupt.h"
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
  // Whatever can fail for lack of space fails here, so close all files of a set before committing any.
  void Close();
  void Commit();
  // Removes what writers of `path` have left beside it when they were killed.
  static void RemoveLeftovers(const std::string& path);

 private:
  [[noreturn]] void Fail() const;

  std::string path_;
  std::string target_;
  std::optional<TemporaryPath> temporary_;  // None if the target is written in place.
  FILE* file_ = nullptr;
};

// Writes files whole or not at all, and never over one of the inputs.
class FileWriter {
 public:
  struct Text {
    std::string path;
    std::string_view content;
  };

  // "-" stands for the file that standard input comes from.
  explicit FileWriter(const std::vector<std::string>& inputs);

  // For refusing before any work is done or any other file written.
  void CheckTarget(const std::string& path) const;
  void Write(const std::string& path, std::string_view text) const { Write({Text{path, text}}); }
  // None takes its name before all are written.
  void Write(const std::vector<Text>& texts) const { Save("", {}, texts); }
  // The same, with each output as NAME.npy.
  void Save(const std::string& folder, const Outputs& outputs, const std::vector<Text>& texts = {}) const;

 private:
  std::set<std::pair<uint64_t, uint64_t>> inputs_;  // By device and inode, which all names of a file share.
};

void MakeFolder(const std::string& folder);

}  // namespace halfwave
