#include "sim/launch/launch.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "isa/text.h"
#include "models/json_input.h"

namespace halfwave {
namespace {

Extent ParseExtent(const JsonInput& json, uint64_t most) {
  const std::vector<JsonInput> sizes = json.IsArray() ? json.Elements() : std::vector{json};
  if (sizes.empty() || sizes.size() > 3) json.Fail("expected one to three sizes");
  Extent extent{.dimensions = static_cast<unsigned>(sizes.size())};
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    extent.size[axis] =
        static_cast<uint32_t>(sizes[axis].Unsigned(1, std::min<uint64_t>(most, ~uint32_t{0})));
  }
  try {
    CheckVolume(extent, most, "it");
  } catch (const InputError& error) {
    json.Fail(error.what());
  }
  return extent;
}

uint64_t ParseElement(const JsonInput& json, DataType type) {
  if (!IsFloat(type)) return json.IntegerBits(8 * SizeOf(type), IsSigned(type));
  const uint64_t bits = ToBits(json.Number(), type);
  if (std::isinf(FromBits(bits, type)))
    json.Fail(fmt::format("{} is too large for {}", json.Number(), NameOf(type)));
  return bits;
}

BufferSpec::Random ParseRandom(const JsonInput& json, DataType type) {
  json.AllowOnly({"seed", "min", "max"});
  BufferSpec::Random random{.max = IsFloat(type) ? 1.0 : 127.0};
  if (const auto seed = json.Find("seed")) random.seed = seed->Unsigned(0, ~uint64_t{0});
  for (const auto& [key, bound] : {std::pair{"min", &random.min}, {"max", &random.max}}) {
    if (const auto given = json.Find(key)) {
      ParseElement(*given, type);
      *bound = given->Number();
    }
  }
  if (random.min > random.max) json.Fail("min is above max");
  return random;
}

BufferSpec ParseBuffer(const std::string& name, const JsonInput& json) {
  // The name becomes a file name under --save.
  if (name.empty() || name[0] == '.' ||
      !std::ranges::all_of(name, [](char c) { return IsWordCharacter(c) || c == '-' || c == '+'; })) {
    json.Fail("a buffer's name is made of letters, digits and _ . + -");
  }
  json.AllowOnly({"file", "type", "count", "fill", "random"});
  BufferSpec buffer{name};
  if (const auto file = json.Find("file")) {
    if (json.Members().size() > 1)
      json.Fail("a buffer with a \"file\" takes its type, count and contents from there");
    buffer.file = PathBeside(*file);
    return buffer;
  }
  const JsonInput type_name = json.Require("type");
  const auto type = FindDataType(type_name.String());
  if (!type) type_name.Fail("the types are u8 i8 u16 i16 u32 i32 u64 i64 f16 f32 f64");
  buffer.type = *type;
  buffer.count = json.Require("count").Unsigned(1, Array::kMaxBytes / SizeOf(*type));
  if (json.Find("fill") && json.Find("random")) json.Fail(R"(give "fill" or "random", not both)");
  if (const auto fill = json.Find("fill")) buffer.fill_bits = ParseElement(*fill, *type);
  if (const auto random = json.Find("random")) buffer.random = ParseRandom(*random, *type);
  return buffer;
}

using BufferNames = std::vector<std::string_view>;  // Sorted.

std::string ParseBufferName(const JsonInput& json, const BufferNames& names) {
  std::string name = json.String();
  if (!std::ranges::binary_search(names, name))
    json.Fail(fmt::format("there is no buffer '{}'{}", name, Suggestion(name, names)));
  return name;
}

Argument ParseArgument(const JsonInput& json, const BufferNames& buffers) {
  json.AllowOnly(
      {"buffer", "local", "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f16", "f32", "f64"});
  const auto members = json.Members();
  if (members.size() != 1) json.Fail(R"(expected one key, as in {"buffer": "x"} or {"f32": 2.0})");
  const auto& [key, value] = members[0];
  if (key == "buffer") return {.buffer = ParseBufferName(value, buffers)};
  const auto type = FindDataType(key);
  if (!type) return {.local_bytes = static_cast<uint32_t>(value.Unsigned(0, 65536))};
  Argument argument{.type = *type};
  for (const JsonInput& element : value.IsArray() ? value.Elements() : std::vector{value}) {
    const uint64_t bits = ParseElement(element, *type);
    for (unsigned i = 0; i < SizeOf(*type); ++i)
      argument.bytes.push_back(static_cast<uint8_t>(bits >> (8 * i)));
  }
  if (argument.bytes.empty()) value.Fail("the list is empty");
  return argument;
}

Argument ParseBinding(const JsonInput& json, const BufferNames& buffers) {
  const auto has = [&](std::string_view key) { return json.IsObject() && json.Find(key); };
  const auto kept = [&](std::string_view key) {
    return std::make_shared<const JsonInput>(json.Require(key));
  };
  Argument bound;
  if (has("system")) {
    json.AllowOnly({"system"});
    bound.system = Lower(json.Require("system").String());
  } else if (has("attribute")) {
    json.AllowOnly({"attribute"});
    bound.attribute = Lower(json.Require("attribute").String());
  } else if (has("sampler")) {
    json.AllowOnly({"sampler"});
    bound.sampler = kept("sampler");
  } else if (has("image")) {
    json.AllowOnly({"image", "buffer"});
    bound.image = kept("image");
  } else if (has("buffer")) {
    json.AllowOnly({"buffer", "format", "stride", "image"});
    if (const auto format = json.Find("format")) bound.format = Lower(format->String());
    if (const auto stride = json.Find("stride"))
      bound.stride = static_cast<uint32_t>(stride->Unsigned(1, 16383));
  } else {
    bound = ParseArgument(json, buffers);
    if (bound.local_bytes) json.Fail(R"("local" is for "args")");
  }
  if (has("buffer")) bound.buffer = ParseBufferName(json.Require("buffer"), buffers);
  return bound;
}

Expectation ParseExpectation(const std::string& buffer, const JsonInput& json) {
  json.AllowOnly({"file", "ulp", "abs", "rel"});
  Expectation expectation{buffer, PathBeside(json.Require("file"))};
  const auto abs = json.Find("abs");
  const auto rel = json.Find("rel");
  const auto ulp = json.Find("ulp");
  if (ulp && (abs || rel)) json.Fail(R"(give "ulp", or "abs" and "rel", not both)");
  if (abs) expectation.abs = abs->Number();
  if (rel) expectation.rel = rel->Number();
  if (expectation.abs < 0 || expectation.rel < 0) json.Fail("a tolerance cannot be negative");
  if (!abs && !rel) expectation.ulp = ulp ? ulp->Unsigned(0, ~uint64_t{0}) : 0;
  return expectation;
}

void ParseSettings(const JsonInput& json, const std::string& prefix, ChipSettings& settings) {
  constexpr size_t kLongestPath = 200;
  for (const auto& [key, value] : json.Members()) {
    if (prefix.size() + key.size() > kLongestPath) value.Fail("the chip has no such parameter");
    if (value.IsObject()) {
      ParseSettings(value, prefix + key + '.', settings);
    } else {
      settings[prefix + key] = value.Number();
    }
  }
}

// A file that cannot be read counts as empty here, and is refused when it is needed.
uint64_t BytesOf(const BufferSpec& buffer) {
  if (!buffer.file) return buffer.count * SizeOf(buffer.type);
  constexpr uint64_t kUsualHeader = 128;
  std::error_code error;
  const uint64_t bytes = std::filesystem::file_size(*buffer.file, error);
  return error ? 0 : bytes - std::min(bytes, kUsualHeader);
}

void ParseData(const JsonInput& json, Launch& launch) {
  if (const auto buffers = json.Find("buffers")) {
    uint64_t total = 0;
    for (const auto& [name, value] : buffers->Members()) {
      const BufferSpec& buffer = launch.buffers.emplace_back(ParseBuffer(name, value));
      total += BytesOf(buffer);
      if (total > Array::kMaxBytes)
        value.Fail(fmt::format("the buffers may be {} GiB together", Array::kMaxBytes >> 30));
    }
  }
  BufferNames names(launch.buffers.size());
  std::ranges::transform(launch.buffers, names.begin(), &BufferSpec::name);
  std::ranges::sort(names);
  if (const auto args = json.Find("args")) {
    std::vector<Argument>& arguments = launch.args.emplace();
    for (const JsonInput& value : args->Elements()) arguments.push_back(ParseArgument(value, names));
  }
  if (const auto bindings = json.Find("bindings")) {
    for (const auto& [name, value] : bindings->Members())
      launch.bindings[Lower(name)] = ParseBinding(value, names);
  }
  if (const auto expect = json.Find("expect")) {
    for (const auto& [name, value] : expect->Members())
      launch.expect.push_back(ParseExpectation(name, value));
  }
}

}  // namespace

std::string Extent::Text() const {
  std::string text = std::to_string(size[0]);
  for (size_t axis = 1; axis < dimensions; ++axis) text += fmt::format(" x {}", size[axis]);
  return text;
}

uint64_t Argument::ElementBits(size_t index) const {
  uint64_t bits = 0;
  std::copy_n(&bytes[index * SizeOf(type)], SizeOf(type), reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

void CheckVolume(const Extent& extent, uint64_t most, std::string_view what) {
  if (static_cast<double>(extent[0]) * extent[1] * extent[2] > static_cast<double>(most)) {
    Refuse("{} may have {} work-items at most", what, most);
  }
}

std::string PathBeside(const JsonInput& path) {
  if (path.String().empty()) path.Fail("the path is empty");
  const std::filesystem::path folder = std::filesystem::path(path.source().name()).parent_path();
  return (folder / path.String()).string();
}

void CheckLaunchKeys(const JsonInput& json) {
  json.AllowOnly({"$schema",
                  "schema",
                  "kernel",
                  "entry",
                  "gpu",
                  "wave",
                  "lds",
                  "grid",
                  "workgroup",
                  "buffers",
                  "args",
                  "bindings",
                  "expect",
                  "features",
                  "passes",
                  "defines",
                  "compiler_flags",
                  "set",
                  "seed",
                  "scale",
                  "signed",
                  "max_instructions",
                  "warm"});
}

Launch ParseLaunch(const JsonInput& json) {
  CheckLaunchKeys(json);
  if (const auto schema = json.Find("schema")) schema->Unsigned(1, 1);
  Launch launch{.file = json.source().name(), .kernel = PathBeside(json.Require("kernel"))};
  if (const auto entry = json.Find("entry")) launch.entry = entry->String();
  if (const auto gpu = json.Find("gpu"))
    launch.gpu = Lower(gpu->String()).ends_with(".json") ? PathBeside(*gpu) : gpu->String();
  if (const auto wave = json.Find("wave")) {
    launch.wave = static_cast<uint32_t>(wave->Unsigned(32, 64));
    if (*launch.wave % 32 != 0) wave->Fail("the wave size is 32 or 64");
  }
  if (const auto lds = json.Find("lds")) launch.lds = static_cast<uint32_t>(lds->Unsigned(0, 65536));
  if (const auto grid = json.Find("grid")) launch.grid = ParseExtent(*grid, Launch::kMaxWorkItems);
  if (const auto group = json.Find("workgroup"))
    launch.workgroup = ParseExtent(*group, Launch::kMaxWorkgroupSize);
  if (const auto features = json.Find("features")) launch.features = features->Strings();
  if (const auto passes = json.Find("passes")) launch.passes = passes->Strings();
  if (const auto defines = json.Find("defines")) {
    for (const auto& [name, value] : defines->Members()) {
      launch.defines[name] = value.IsString() ? value.String() : fmt::format("{}", value.Number());
    }
  }
  if (const auto flags = json.Find("compiler_flags")) launch.compiler_flags = flags->Strings();
  if (const auto settings = json.Find("set")) ParseSettings(*settings, "", launch.settings);
  if (const auto seed = json.Find("seed")) launch.seed = seed->Unsigned(0, ~uint64_t{0});
  if (const auto scale = json.Find("scale")) launch.scale = scale->Number();
  if (const auto is_signed = json.Find("signed")) launch.signed_floats = is_signed->Boolean();
  launch.range_given = json.Find("scale") || json.Find("signed");
  if (const auto most = json.Find("max_instructions"))
    launch.max_instructions = most->Unsigned(1, uint64_t{1} << 40);
  if (const auto warm = json.Find("warm")) launch.warm = warm->Boolean();
  ParseData(json, launch);
  return launch;
}

std::vector<std::string> Launch::Inputs() const {
  std::vector<std::string> inputs = {file, kernel};
  if (gpu) inputs.push_back(*gpu);
  for (const BufferSpec& buffer : buffers) {
    if (buffer.file) inputs.push_back(*buffer.file);
  }
  for (const Expectation& expectation : expect) inputs.push_back(expectation.file);
  return inputs;
}

}  // namespace halfwave
