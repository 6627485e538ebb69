#include "sim/launch/launch_writer.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "isa/bits.h"
#include "isa/text.h"
#include "models/json_input.h"

namespace halfwave {
namespace {

using Json = JsonInput::Json;

// A float has as few digits as tell it from its neighbours.
Json ElementJson(uint64_t bits, DataType type) {
  if (type == DataType::F64) return FromBits(bits, type);
  if (IsFloat(type)) return Json::parse(fmt::format("{}", static_cast<float>(FromBits(bits, type))));
  return IsSigned(type) ? Json(SignExtend(bits, 8 * SizeOf(type)))
                        : Json(bits & LowBits<uint64_t>(8 * SizeOf(type)));
}

Json ExtentJson(const Extent& extent) {
  return std::vector(extent.size.begin(), extent.size.begin() + extent.dimensions);
}

Json ArgumentJson(const Argument& argument) {
  Json json = Json::object();
  if (argument.buffer) json["buffer"] = *argument.buffer;
  if (argument.local_bytes) json["local"] = *argument.local_bytes;
  if (!argument.system.empty()) json["system"] = argument.system;
  if (!argument.attribute.empty()) json["attribute"] = argument.attribute;
  if (argument.format) json["format"] = *argument.format;
  if (argument.stride) json["stride"] = *argument.stride;
  if (argument.image) json["image"] = argument.image->json();
  if (argument.sampler) json["sampler"] = argument.sampler->json();
  Json values;
  for (size_t i = 0; i < argument.bytes.size() / SizeOf(argument.type); ++i)
    values.push_back(ElementJson(argument.ElementBits(i), argument.type));
  if (!values.empty()) json[NameOf(argument.type)] = values.size() == 1 ? values[0] : values;
  return json;
}

class Writer {
 public:
  Writer(const Launch& launch, const std::string& folder)
      : launch_(launch), folder_(folder.empty() ? "." : folder) {}

  Json Document() const {
    Json json = {{"kernel", Path(launch_.kernel)}};
    const auto optional = [&](const char* key, const auto& value) {
      if (value) json[key] = *value;
    };
    const auto list = [&](const char* key, const auto& values) {
      if (!values.empty()) json[key] = values;
    };
    optional("entry", launch_.entry);
    if (launch_.gpu) json["gpu"] = Lower(*launch_.gpu).ends_with(".json") ? Path(*launch_.gpu) : *launch_.gpu;
    optional("wave", launch_.wave);
    optional("lds", launch_.lds);
    if (launch_.grid) json["grid"] = ExtentJson(*launch_.grid);
    if (launch_.workgroup) json["workgroup"] = ExtentJson(*launch_.workgroup);
    list("features", launch_.features);
    list("passes", launch_.passes);
    list("defines", launch_.defines);
    list("compiler_flags", launch_.compiler_flags);
    list("set", launch_.settings);
    const Launch defaults;
    if (launch_.seed != defaults.seed) json["seed"] = launch_.seed;
    if (launch_.range_given || launch_.scale != defaults.scale) json["scale"] = launch_.scale;
    if (launch_.signed_floats) json["signed"] = true;
    if (launch_.max_instructions != defaults.max_instructions)
      json["max_instructions"] = launch_.max_instructions;
    if (launch_.warm) json["warm"] = true;
    AddData(json);
    return json;
  }

 private:
  std::string Path(const std::string& path) const {
    std::error_code error;
    const std::filesystem::path near = std::filesystem::proximate(path, folder_, error);
    return (error ? std::filesystem::absolute(path) : near).string();
  }

  Json BufferJson(const BufferSpec& buffer) const {
    if (buffer.file) return {{"file", Path(*buffer.file)}};
    Json json = {{"type", NameOf(buffer.type)}, {"count", buffer.count}};
    if (!buffer.random) {
      json["fill"] = ElementJson(buffer.fill_bits, buffer.type);
      return json;
    }
    const auto bound = [&](double value) {
      return IsFloat(buffer.type)
                 ? Json(value)
                 : ElementJson(value >= 0x1p64 ? ~uint64_t{0} : ToBits(value, buffer.type), buffer.type);
    };
    json["random"] = {{"seed", buffer.random->seed},
                      {"min", bound(buffer.random->min)},
                      {"max", bound(buffer.random->max)}};
    return json;
  }

  void AddData(Json& json) const {
    for (const BufferSpec& buffer : launch_.buffers) json["buffers"][buffer.name] = BufferJson(buffer);
    if (launch_.args) json["args"] = Json::array();
    for (const Argument& argument : launch_.args.value_or(std::vector<Argument>{}))
      json["args"].push_back(ArgumentJson(argument));
    for (const auto& [name, bound] : launch_.bindings) json["bindings"][name] = ArgumentJson(bound);
    for (const Expectation& expectation : launch_.expect) {
      Json& entry = json["expect"][expectation.buffer] = {{"file", Path(expectation.file)}};
      entry.update(expectation.ulp ? Json{{"ulp", *expectation.ulp}}
                                   : Json{{"abs", expectation.abs}, {"rel", expectation.rel}});
    }
  }

  const Launch& launch_;
  std::string folder_;
};

// Spreads a value over lines, down to the given depth.
std::string Spread(const Json& json, unsigned depth, const std::string& indent) {
  const bool has_objects =
      json.is_structured() && !json.empty() && (indent.empty() || json.front().is_object());
  if (depth == 0 || !has_objects) return json.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string text;
  for (const auto& [key, value] : json.items()) {
    text +=
        fmt::format("{}\n{}  {}{}", text.empty() ? "" : ",", indent,
                    json.is_object() ? Json(key).dump() + ": " : "", Spread(value, depth - 1, indent + "  "));
  }
  return json.is_object() ? fmt::format("{{{}\n{}}}", text, indent) : fmt::format("[{}\n{}]", text, indent);
}

}  // namespace

std::string LaunchText(const Launch& launch, const std::string& folder) {
  return Spread(Writer(launch, folder).Document(), 2, "") + '\n';
}

}  // namespace halfwave
