#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/launch/memory.h"

namespace halfwave {

// Throws InputError if the text does not get through, as on a full disk.
void PrintOut(std::string_view text);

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
