#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace halfwave {

struct RewriteResult;
struct Variant;
struct WhatIf;

std::string RewriteText(const RewriteResult& result);
std::string WhatIfText(const WhatIf& study);
std::string JsonText(const RewriteResult& result);
std::string JsonText(const WhatIf& study);

nlohmann::ordered_json ToJson(const WhatIf& study);
std::string Verdict(const WhatIf& study);
// How its outputs differ from the original's.
std::string OutputsText(const Variant& variant);

}  // namespace halfwave
