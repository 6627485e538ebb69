#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <utility>

namespace halfwave {

// The input is wrong: exit status 2.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The kernel faulted or hit a limit: exit status 3.
struct KernelFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A mistake within one line. Whoever knows the file and line turns it into an InputError.
struct LineError : std::runtime_error {
  LineError(uint32_t at_column, const std::string& message)
      : std::runtime_error(message), column(at_column) {}
  uint32_t column;  // From 1; 0 stands for the line's first word.
};

template <class... Args>
[[noreturn]] void Refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void RefuseLine(fmt::format_string<Args...> format, Args&&... args) {
  throw LineError(0, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace halfwave
