#pragma once

#include <functional>
#include <string>
#include <vector>

#include "isa/source.h"

namespace halfwave {

struct WatchRequest {
  enum class View : uint8_t { Hex, F32, F16, I32 };
  struct Item {
    std::string registers;  // As in a listing: v4, s[0:3], exec.
    View view = View::Hex;
  };

  std::vector<Item> items;
  std::vector<LineNumber> lines;  // Empty for all.
  uint64_t group = 0;
  uint32_t wave = 0;  // Within its group.
  uint32_t first_lane = 0;
  uint32_t last_lane = 63;
  uint64_t most_stops = 1000;
  // Text comes as the wave runs, so that a fault loses none.
  std::function<void(std::string_view)> print;
};

}  // namespace halfwave
