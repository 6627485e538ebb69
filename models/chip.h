#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace halfwave {

class JsonInput;

// Parameters by dotted path.
using ChipSettings = std::map<std::string, double, std::less<>>;

// The parameters of one GPU: a chip file, the files that it extends, and the user's settings.
class Chip {
 public:
  // `name` is a built-in chip, or the path of a .json file.
  static Chip Load(const std::string& name, const ChipSettings& settings = {});
  // The cards, without the family files that they extend.
  static std::vector<std::string> BuiltInNames();

  const std::string& name() const { return name_; }
  const std::string& title() const { return title_; }
  const std::string& arch() const { return arch_; }

  // These refuse a value outside the range that the model can work with.
  double Number(std::string_view path, double least, double most) const;
  uint32_t Integer(std::string_view path, uint32_t least, uint32_t most) const;
  double ClockHertz() const { return Number("clock_mhz", 1, 1e5) * 1e6; }

  ChipSettings parameters() const;
  // Where a parameter comes from. It starts with measured, documented, compiler model, inferred or fitted.
  std::string SourceOf(std::string_view path) const;
  // A whole chip file that Load reads back.
  std::string Json() const;

 private:
  struct Files {
    ChipSettings parameters;
    std::map<std::string, std::string, std::less<>> sources;
  };

  void Read(const JsonInput& file);
  void ReadParameters(const JsonInput& group, const std::string& prefix, bool is_family);
  std::string NoSuchParameter(std::string_view path) const;

  std::string name_;
  std::string title_;
  std::string arch_;
  std::shared_ptr<Files> files_;  // Copies share it, and it is unchanged once read.
  ChipSettings settings_;
};

}  // namespace halfwave
