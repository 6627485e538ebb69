#include "models/json_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "isa/bits.h"
#include "isa/text.h"

namespace halfwave {
namespace {

using Json = JsonInput::Json;

constexpr size_t kMaxBytes = size_t{16} << 20;
constexpr size_t kMaxDepth = 32;
constexpr size_t kMaxKeys = 10'000;

// The library's text starts with its own error number and position.
std::string_view Cause(std::string_view message) {
  const size_t after_number = message.find("] ") + 2;
  const size_t colon = message.find(": ", after_number);
  return message.substr(colon == std::string_view::npos ? after_number : colon + 2, 200);
}

// The library's own builder takes time in the square of an object's keys, and of a list's length if it is
// also to check the depth.
class Builder final : public nlohmann::json_sax<Json> {
 public:
  explicit Builder(const Source& source) : source_(source) {}

  Json Run() {
    open_.push_back({.is_object = false});
    Json::sax_parse(source_.text(), this, Json::input_format_t::json, /*strict=*/true,
                    /*ignore_comments=*/true);
    return std::move(open_.front().values.front());
  }

  bool null() override { return Add(nullptr); }
  bool boolean(bool value) override { return Add(value); }
  bool number_integer(number_integer_t value) override { return Add(value); }
  bool number_unsigned(number_unsigned_t value) override { return Add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return Add(value); }
  bool string(string_t& value) override { return Add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return null(); }
  bool start_array(size_t /*size*/) override { return Open({.is_object = false}); }
  bool start_object(size_t /*size*/) override { return Open({.is_object = true}); }
  bool end_array() override { return Close(); }
  bool end_object() override { return Close(); }

  bool key(string_t& name) override {
    auto& places = open_.back().places;
    if (!places.emplace(name, places.size()).second) {
      const std::string quoted = Json(name).dump();
      throw InputError(
          source_.DescribeOffset(std::min(source_.text().rfind(quoted), source_.text().size() - 1),
                                 fmt::format("the key {:.200} is given twice", quoted)));
    }
    if (places.size() > kMaxKeys) Refuse("{}: an object may have {} keys at most", source_.name(), kMaxKeys);
    return true;
  }

  bool parse_error(size_t end, const std::string& /*token*/, const Json::exception& error) override {
    throw InputError(source_.DescribeOffset(std::clamp<size_t>(end, 1, source_.text().size()) - 1,
                                            fmt::format("this is not JSON: {}", Cause(error.what()))));
  }

 private:
  struct Container {
    bool is_object;
    Json::array_t values;
    std::map<std::string, size_t> places;  // Of each key's value.
  };

  bool Add(Json value) {
    open_.back().values.push_back(std::move(value));
    return true;
  }

  bool Open(Container container) {
    if (open_.size() > kMaxDepth)
      Refuse("{}: the JSON nests deeper than the limit of {}", source_.name(), kMaxDepth);
    open_.push_back(std::move(container));
    return true;
  }

  bool Close() {
    Container done = std::move(open_.back());
    open_.pop_back();
    if (!done.is_object) return Add(std::move(done.values));
    std::vector<const std::string*> keys(done.places.size());
    for (const auto& [name, place] : done.places) keys[place] = &name;
    Json::object_t members;
    members.reserve(keys.size());
    for (size_t i = 0; i < keys.size(); ++i) members.emplace_back(*keys[i], std::move(done.values[i]));
    return Add(std::move(members));
  }

  const Source& source_;
  std::vector<Container> open_;  // The first holds the document.
};

}  // namespace

JsonInput JsonInput::Parse(std::shared_ptr<const Source> source) {
  if (source->text().size() > kMaxBytes)
    Refuse("{}: a JSON file may be {} MiB at most", source->name(), kMaxBytes >> 20);
  Json document = Builder(*source).Run();
  return {std::move(source), std::move(document)};
}

JsonInput::JsonInput(std::shared_ptr<const Source> source, Json document)
    : source_(std::move(source)),
      document_(std::make_shared<const Json>(std::move(document))),
      value_(document_.get()) {}

JsonInput JsonInput::WithValue(Json value) const {
  JsonInput other(source_, std::move(value));
  other.path_ = path_;
  return other;
}

JsonInput JsonInput::Child(const Json& value, std::string step) const {
  JsonInput child = *this;
  child.value_ = &value;
  child.path_ = std::make_shared<const Step>(Step{path_, std::move(step)});
  return child;
}

bool JsonInput::IsObject() const { return value_->is_object(); }
bool JsonInput::IsArray() const { return value_->is_array(); }
bool JsonInput::IsString() const { return value_->is_string(); }

void JsonInput::AllowOnly(std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, member] : Members()) {
    if (std::ranges::count(keys, key) != 0) continue;
    std::string hint = Suggestion(key, keys);
    if (hint.empty()) hint = fmt::format("; the keys here are {}", fmt::join(keys, " "));
    member.Fail("there is no such key" + hint);
  }
}

std::optional<JsonInput> JsonInput::Find(std::string_view key) const {
  if (!IsObject()) Fail("expected an object");
  const auto found = value_->find(std::string(key));
  return found == value_->end() ? std::nullopt : std::optional(Child(*found, std::string(key)));
}

JsonInput JsonInput::Require(std::string_view key) const {
  std::optional<JsonInput> member = Find(key);
  if (!member) Fail(fmt::format("the key \"{}\" is missing", key));
  return std::move(*member);
}

std::vector<std::pair<std::string, JsonInput>> JsonInput::Members() const {
  if (!IsObject()) Fail("expected an object");
  std::vector<std::pair<std::string, JsonInput>> members;
  for (const auto& [key, value] : value_->items()) members.emplace_back(key, Child(value, key));
  return members;
}

std::vector<JsonInput> JsonInput::Elements() const {
  if (!IsArray()) Fail("expected a list");
  std::vector<JsonInput> elements;
  for (const Json& value : *value_) elements.push_back(Child(value, std::to_string(elements.size())));
  return elements;
}

std::string JsonInput::String() const {
  if (!IsString()) Fail("expected a string");
  auto text = value_->get<std::string>();
  // The system would take a path to end there.
  if (text.find('\0') != std::string::npos) Fail("a string cannot hold \\u0000");
  return text;
}

std::vector<std::string> JsonInput::Strings() const {
  std::vector<std::string> strings;
  for (const JsonInput& element : Elements()) strings.push_back(element.String());
  return strings;
}

bool JsonInput::Boolean() const {
  if (!value_->is_boolean()) Fail("expected true or false");
  return value_->get<bool>();
}

double JsonInput::Number() const {
  if (!value_->is_number()) Fail("expected a number");
  return value_->get<double>();
}

uint64_t JsonInput::Unsigned(uint64_t least, uint64_t most) const {
  const double number = Number();
  // 1e6 is a fair way to write a count.
  if (value_->is_number_unsigned() || (number >= 0 && number <= 0x1p53 && number == std::floor(number))) {
    const auto value = value_->get<uint64_t>();
    if (value >= least && value <= most) return value;
  }
  Fail(fmt::format("expected a whole number from {} to {}, not {}", least, most, value_->dump()));
}

uint64_t JsonInput::IntegerBits(unsigned bits, bool is_signed) const {
  if (!is_signed || Number() >= 0) return Unsigned(0, LowBits<uint64_t>(is_signed ? bits - 1 : bits));
  const auto value = value_->is_number_integer() ? value_->get<uint64_t>() : 0;
  if (value == 0 || SignExtend(value, bits) != static_cast<int64_t>(value)) {
    Fail(fmt::format("{} is no {}-bit integer", value_->dump(), bits));
  }
  return value & LowBits<uint64_t>(bits);
}

// The parser keeps no positions, so the keys of the path are looked for in the text, one after another.
void JsonInput::Fail(std::string_view message) const {
  std::vector<std::string> steps;
  for (const Step* step = path_.get(); step != nullptr; step = step->parent.get())
    steps.insert(steps.begin(), step->name);
  size_t offset = 0;
  std::string path;
  for (const std::string& step : steps) {
    const size_t found = source_->text().find('"' + step + '"', offset);
    if (found != std::string_view::npos) offset = found;
    path += (path.empty() ? "" : ".") + step.substr(0, 200);
  }
  throw InputError(
      source_->DescribeOffset(offset, fmt::format("{}{}{}", path, path.empty() ? "" : ": ", message)));
}

}  // namespace halfwave
