#include "models/json_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "isa/bits.h"
#include "isa/text.h"

namespace halfwave {
namespace {

using Json = JsonInput::Json;

constexpr size_t kMaxBytes = size_t{16} << 20;
constexpr int kMaxDepth = 32;
constexpr size_t kMaxKeys = 10'000;

// The library's text starts with its own error number and position.
std::string_view Cause(std::string_view message) {
  const size_t after_number = message.find("] ") + 2;
  const size_t colon = message.find(": ", after_number);
  return message.substr(colon == std::string_view::npos ? after_number : colon + 2, 200);
}

}  // namespace

JsonInput JsonInput::Parse(std::shared_ptr<const Source> source) {
  if (source->text().size() > kMaxBytes)
    Refuse("{}: a JSON file may be {} MiB at most", source->name(), kMaxBytes >> 20);
  std::vector<std::set<std::string>> keys;
  const auto guard = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (depth > kMaxDepth)
      Refuse("{}: the JSON nests deeper than the limit of {}", source->name(), kMaxDepth);
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event != Json::parse_event_t::key) return true;
    if (!keys.back().insert(value.get<std::string>()).second) {
      throw InputError(
          source->DescribeOffset(std::min(source->text().rfind(value.dump()), source->text().size() - 1),
                                 fmt::format("the key {} is given twice", value.dump())));
    }
    if (keys.back().size() > kMaxKeys)
      Refuse("{}: an object may have {} keys at most", source->name(), kMaxKeys);
    return true;
  };
  try {
    Json document = Json::parse(source->text(), guard, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    return {std::move(source), std::move(document)};
  } catch (const Json::parse_error& error) {
    const size_t offset = std::min(std::max<size_t>(error.byte, 1), source->text().size()) - 1;
    throw InputError(
        source->DescribeOffset(offset, fmt::format("this is not JSON: {}", Cause(error.what()))));
  } catch (const Json::exception& error) {
    Refuse("{}: this is not JSON: {}", source->name(), Cause(error.what()));
  }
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
  child.path_.push_back(std::move(step));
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
  return value_->get<std::string>();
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
  size_t offset = 0;
  std::string path;
  for (const std::string& step : path_) {
    const size_t found = source_->text().find('"' + step + '"', offset);
    if (found != std::string_view::npos) offset = found;
    path += (path.empty() ? "" : ".") + step;
  }
  throw InputError(
      source_->DescribeOffset(offset, fmt::format("{}{}{}", path, path.empty() ? "" : ": ", message)));
}

}  // namespace halfwave
