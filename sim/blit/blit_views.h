#pragma once

#include "sim/blit/search.h"

namespace halfwave {

std::string BlitText(const blit::Bench& bench, const blit::Ranking& ranking);
std::string BlitJson(const blit::Bench& bench, const blit::Ranking& ranking);

}  // namespace halfwave
