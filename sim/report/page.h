#pragma once

// Every HTML view is the same self-contained page around different JSON. Its files are in page/.

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace halfwave {

std::string Page(const nlohmann::ordered_json& data);

// The parts, for data that is written piece by piece.
std::string PageStart();
// JSON in which no text can end the element that holds it.
std::string PageData(const nlohmann::ordered_json& json);
// The same for data that is JSON text already.
std::string PageSafe(std::string json);
std::string PageEnd();

}  // namespace halfwave
