#pragma once

#include "isa/source.h"
#include "sim/launch/launch.h"

namespace halfwave {

// OpenCL C or HIP, by the end of the name.
bool IsSourceCode(std::string_view path);

// The launch's kernel as a listing. Source code goes through the user's clang, whose output is cached.
std::shared_ptr<const Source> LoadKernelText(const Launch& launch);

// What no output may replace: the launch's files, and the headers that its source code includes.
std::vector<std::string> InputsOf(const Launch& launch);

}  // namespace halfwave
