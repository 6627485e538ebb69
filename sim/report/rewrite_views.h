#pragma once

#include <string>

namespace halfwave {

struct RewriteResult;
struct WhatIf;

std::string RewriteText(const RewriteResult& result);
std::string WhatIfText(const WhatIf& study);
std::string JsonText(const RewriteResult& result);
std::string JsonText(const WhatIf& study);

}  // namespace halfwave
