#include "models/chip.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "isa/text.h"
#include "models/embedded_file.h"
#include "models/json_input.h"

namespace halfwave {
namespace {

constexpr auto kChipFiles = std::to_array<EmbeddedFile>({
#include "chip_files.inc"
});

constexpr auto kHeaderKeys =
    std::to_array<std::string_view>({"$schema", "schema", "title", "arch", "extends", "sources"});

bool IsFamily(const EmbeddedFile& file) { return file.content.find("\"extends\"") == std::string_view::npos; }

std::string NoSuchChip(std::string_view name) {
  std::vector<std::string_view> names(kChipFiles.size());
  std::ranges::transform(kChipFiles, names.begin(), &EmbeddedFile::name);
  return fmt::format("there is no chip '{}' ('halfwave gpus' lists them){}", name, Suggestion(name, names));
}

std::optional<JsonInput> BuiltIn(std::string_view name) {
  const auto* file =
      std::ranges::find_if(kChipFiles, [&](const EmbeddedFile& one) { return SameWord(one.name, name); });
  if (file == kChipFiles.end()) return std::nullopt;
  return JsonInput::Parse(
      std::make_shared<const Source>(std::string(file->name) + ".json", std::string(file->content)));
}

bool IsGroup(const ChipSettings& parameters, const std::string& path) {
  const auto first = parameters.lower_bound(path + '.');
  return first != parameters.end() && first->first.starts_with(path + '.');
}

}  // namespace

std::vector<std::string> Chip::BuiltInNames() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : kChipFiles) {
    if (!IsFamily(file)) names.emplace_back(file.name);
  }
  return names;
}

// Reading a chip takes as long as timing a small kernel, and a sweep loads one for every point.
Chip Chip::Load(const std::string& name, const ChipSettings& settings) {
  constexpr size_t kMostKnown = 16;
  thread_local std::map<std::string, Chip> known;  // By name and contents.
  const bool own = Lower(name).ends_with(".json");
  const std::shared_ptr<const Source> source = own ? Source::Load(name) : nullptr;
  const std::string key = own ? fmt::format("{}\n{}", name, source->text()) : name;
  Chip chip;
  if (!known.contains(key)) {
    const std::optional<JsonInput> file = own ? JsonInput::Parse(source) : BuiltIn(name);
    if (!file) throw InputError(NoSuchChip(name));
    if (own) file->Require("extends");
    chip.Read(*file);
    if (known.size() == kMostKnown) known.clear();
  }
  chip = known.try_emplace(key, chip).first->second;
  chip.name_ = own ? name : Lower(name);
  for (const auto& [path, value] : settings) {
    if (!chip.files_->parameters.contains(path))
      Refuse("{}: {}: {}", chip.name_, path, chip.NoSuchParameter(path));
    chip.settings_[path] = value;
  }
  return chip;
}

void Chip::Read(const JsonInput& file) {
  if (const auto schema = file.Find("schema")) schema->Unsigned(1, 1);
  const auto base = file.Find("extends");
  if (base) {
    const auto extended = BuiltIn(base->String());
    if (!extended) base->Fail(NoSuchChip(base->String()));
    Read(*extended);
  } else {
    arch_ = file.Require("arch").String();
    files_ = std::make_shared<Files>();
  }
  if (const auto arch = file.Find("arch"); arch && arch->String() != arch_)
    arch->Fail("the chip that this extends is " + arch_);
  if (const auto title = file.Find("title")) title_ = title->String();
  ReadParameters(file, "", !base);
  if (const auto sources = file.Find("sources")) {
    // In order, so that a group's source comes before those of its members.
    const auto members = sources->Members();
    for (const auto& [path, text] : std::map(members.begin(), members.end())) {
      files_->sources.erase(files_->sources.lower_bound(path + '.'),
                            files_->sources.lower_bound(path + char{'.' + 1}));
      files_->sources[path] = text.String();
    }
  }
}

void Chip::ReadParameters(const JsonInput& group, const std::string& prefix, bool is_family) {
  for (const auto& [key, value] : group.Members()) {
    const std::string path = prefix + key;
    if (std::ranges::count(kHeaderKeys, path) != 0) continue;
    if (value.IsObject() && (is_family || IsGroup(files_->parameters, path))) {
      ReadParameters(value, path + '.', is_family);
      continue;
    }
    if (value.IsObject() && value.json().empty()) continue;
    if (!is_family && !files_->parameters.contains(path)) value.Fail(NoSuchParameter(path));
    if (!is_family && files_->parameters[path] != value.Number()) files_->sources[path] = "not stated";
    files_->parameters[path] = value.Number();
  }
}

std::string Chip::NoSuchParameter(std::string_view path) const {
  std::vector<std::string_view> paths;
  for (const auto& parameter : files_->parameters) paths.emplace_back(parameter.first);
  return "the chip has no such parameter" + Suggestion(path, paths);
}

double Chip::Number(std::string_view path, double least, double most) const {
  const ChipSettings& values = settings_.contains(path) ? settings_ : files_->parameters;
  const auto found = values.find(path);
  if (found == values.end()) Refuse("{}: {}: {}", name_, path, NoSuchParameter(path));
  if (!(found->second >= least && found->second <= most)) {
    Refuse("{}: {} must be from {} to {}, not {}", name_, path, least, most, found->second);
  }
  return found->second;
}

uint32_t Chip::Integer(std::string_view path, uint32_t least, uint32_t most) const {
  const double value = Number(path, least, most);
  if (value != std::floor(value)) Refuse("{}: {} must be a whole number, not {}", name_, path, value);
  return static_cast<uint32_t>(value);
}

ChipSettings Chip::parameters() const {
  ChipSettings all = settings_;
  all.insert(files_->parameters.begin(), files_->parameters.end());
  return all;
}

std::string Chip::SourceOf(std::string_view path) const {
  if (settings_.contains(path)) return "set by the user";
  while (true) {
    if (const auto found = files_->sources.find(path); found != files_->sources.end()) return found->second;
    if (path.find('.') == std::string_view::npos) return "not stated";
    path = path.substr(0, path.rfind('.'));
  }
}

std::string Chip::Json() const {
  const auto* family = std::ranges::find_if(kChipFiles, [&](const EmbeddedFile& file) {
    return IsFamily(file) && BuiltIn(file.name)->Require("arch").String() == arch_;
  });
  JsonInput::Json file = {{"schema", 1}, {"title", title_}, {"extends", family->name}};
  for (const auto& [path, value] : parameters()) {
    std::string pointer = '/' + path;
    std::ranges::replace(pointer, '.', '/');
    auto& entry = file[JsonInput::Json::json_pointer(pointer)];
    entry = value;
    if (value == std::floor(value) && std::abs(value) < 0x1p53) entry = static_cast<int64_t>(value);
  }
  file["sources"] = files_->sources;
  for (const auto& setting : settings_) file["sources"][setting.first] = SourceOf(setting.first);
  return file.dump(2) + '\n';
}

}  // namespace halfwave
