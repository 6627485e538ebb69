#pragma once

#include <string_view>

namespace halfwave {

// A row that embed_files in cmake/folders.cmake writes.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

}  // namespace halfwave
