#include "sim/report/page.h"

#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "models/embedded_file.h"
#include "sim/report/json_view.h"

namespace halfwave {
namespace {

constexpr auto kFrames = std::to_array<EmbeddedFile>({
#include "page_frame.inc"
});
constexpr auto kStyles = std::to_array<EmbeddedFile>({
#include "page_styles.inc"
});
constexpr auto kScripts = std::to_array<EmbeddedFile>({
#include "page_scripts.inc"
});

constexpr std::string_view kFrame = kFrames[0].content;
constexpr std::string_view kDataMark = "@DATA@";

}  // namespace

std::string Page(const nlohmann::ordered_json& data) { return PageStart() + PageData(data) + PageEnd(); }

std::string PageStart() {
  std::string start(kFrame.substr(0, kFrame.find(kDataMark)));
  boost::replace_first(start, "@STYLE@", kStyles[0].content);
  return start;
}

std::string PageSafe(std::string json) {
  if (json.find('<') != std::string::npos) boost::replace_all(json, "<", "\\u003c");
  return json;
}

std::string PageData(const nlohmann::ordered_json& json) { return PageSafe(JsonLine(json)); }

std::string PageEnd() {
  std::string scripts;
  for (const EmbeddedFile& script : kScripts) scripts += script.content;
  std::string end(kFrame.substr(kFrame.find(kDataMark) + kDataMark.size()));
  boost::replace_first(end, "@SCRIPTS@", scripts);
  return end;
}

}  // namespace halfwave
