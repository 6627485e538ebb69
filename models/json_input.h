#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "isa/source.h"

namespace halfwave {

// A value in a user's JSON file. Every complaint gives the file, the line and the path of the key.
class JsonInput {
 public:
  using Json = nlohmann::ordered_json;

  static JsonInput Parse(std::shared_ptr<const Source> source);
  // A document made from the one in `source`, such as a launch with one key changed.
  JsonInput(std::shared_ptr<const Source> source, Json document);

  // Another value in the place of this one.
  JsonInput WithValue(Json value) const;

  const Json& json() const { return *value_; }
  const Source& source() const { return *source_; }

  bool IsObject() const;
  bool IsArray() const;
  bool IsString() const;

  // Refuses anything but an object whose keys are all among `keys`.
  void AllowOnly(std::initializer_list<std::string_view> keys) const;
  std::optional<JsonInput> Find(std::string_view key) const;
  JsonInput Require(std::string_view key) const;
  std::vector<std::pair<std::string, JsonInput>> Members() const;
  std::vector<JsonInput> Elements() const;

  std::string String() const;
  std::vector<std::string> Strings() const;
  bool Boolean() const;
  double Number() const;
  uint64_t Unsigned(uint64_t least, uint64_t most) const;
  // An integer of `bits` bits, signed or not, in two's complement.
  uint64_t IntegerBits(unsigned bits, bool is_signed) const;

  [[noreturn]] void Fail(std::string_view message) const;

 private:
  // The last key or index of the path to a value. Children share what comes before theirs.
  struct Step {
    std::shared_ptr<const Step> parent;
    std::string name;
  };

  JsonInput Child(const Json& value, std::string step) const;

  std::shared_ptr<const Source> source_;
  std::shared_ptr<const Json> document_;
  const Json* value_;
  std::shared_ptr<const Step> path_;
};

}  // namespace halfwave
