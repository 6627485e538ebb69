#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "sim/report/comparison.h"

namespace halfwave {

// `listing` adds a row for every instruction.
struct JsonOptions {
  bool listing = false;
  size_t most_stalls = ~size_t{0};
};

std::string ReportLine(const Report& report, JsonOptions options = {});
nlohmann::ordered_json ToJson(const Report& report, JsonOptions options = {});
nlohmann::ordered_json ToJson(const Comparison& comparison, JsonOptions options = {});
nlohmann::ordered_json ToJson(const OutputDifference& difference);

// On one line, with bytes that are no UTF-8 replaced.
std::string JsonLine(const nlohmann::ordered_json& json);
std::string JsonString(std::string_view text);
// Indented, with bytes that are no UTF-8 replaced.
std::string JsonText(const nlohmann::ordered_json& json);
std::string JsonText(const Report& report, JsonOptions options = {});
std::string JsonText(const Comparison& comparison, JsonOptions options = {});

}  // namespace halfwave
