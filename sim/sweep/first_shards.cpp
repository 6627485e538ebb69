#include "sim/sweep/first_shards.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "sim/report/json_view.h"
#include "sim/sweep/journal.h"

namespace halfwave {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

// It has a file for each point, and no journal.
bool IsOfFirstVersion(const std::string& folder) {
  std::error_code ignored;
  bool found = false;
  for (const auto& entry : fs::directory_iterator(folder + "/points", ignored)) {
    if (entry.path().extension() == ".log") return false;
    found = found || entry.path().filename().string().size() == Journal::kKeyDigits;
  }
  return found;
}

std::optional<Shard> ShardOfFile(const std::string& name) {
  constexpr std::string_view kStart = "results.";
  constexpr std::string_view kBetween = "-of-";
  const size_t between = name.find(kBetween);
  if (!name.starts_with(kStart) || !name.ends_with(".jsonl") || between == std::string::npos)
    return std::nullopt;
  const Shard shard = {std::strtoull(&name[kStart.size()], nullptr, 10) - 1,
                       std::strtoull(&name[between + kBetween.size()], nullptr, 10)};
  return shard.index < shard.count ? std::optional(shard) : std::nullopt;
}

}  // namespace

FirstShards::FirstShards(const Experiment& experiment, const std::vector<std::string>& folders)
    : experiment_(experiment) {
  for (const std::string& folder : folders) {
    if (!IsOfFirstVersion(folder)) continue;
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (const auto shard = ShardOfFile(entry.path().filename())) files_.push_back({entry.path(), *shard});
    }
  }
}

std::optional<PointResult> FirstShards::Next(File& file, uint64_t number) const {
  std::ifstream stream(file.path, std::ios::binary);
  stream.seekg(file.offset);
  for (std::string line; std::getline(stream, line);) {
    const Json row = Json::parse(line);
    if (row.at("point") > number) break;
    file.offset += std::ssize(line) + 1;
    if (row.at("point") != number) continue;
    const Point point = experiment_.PointAt(number);
    Json axes = Json::object();
    for (size_t i = 0; i < point.size(); ++i)
      axes[experiment_.axes[i].name] = Json::parse(experiment_.axes[i].values[point[i]].json);
    if (row.at("axes") != axes) break;
    // A failed requirement is judged anew.
    if (!row.at("report").is_null()) return PointResult{.report = JsonLine(row.at("report")), .reused = true};
    return PointResult{row.at("status") == "fault" ? PointStatus::Fault : PointStatus::Error,
                       row.at("error").get<std::string>(), "null", true};
  }
  return std::nullopt;
}

std::optional<PointResult> FirstShards::Find(uint64_t number) {
  for (File& file : files_) {
    try {
      if (auto result = file.shard.Has(number) ? Next(file, number) : std::nullopt) return result;
    } catch (const Json::exception&) {
      Refuse("{}: the row at byte {} is damaged", file.path, file.offset);
    }
  }
  return std::nullopt;
}

}  // namespace halfwave
