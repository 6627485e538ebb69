#pragma once

#include "sim/studies/folders.h"

namespace halfwave {

// The totals and the first listings, or with `every_listing` all of them.
struct FolderTextOptions {
  bool every_listing = false;
};
std::string FolderText(const FolderStudy& study, FolderTextOptions options);
std::string JsonText(const FolderStudy& study);
std::string Html(const FolderStudy& study);

}  // namespace halfwave
