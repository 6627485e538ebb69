#pragma once

#include <string>

#include "isa/rdna2/reader.h"

namespace halfwave::rdna2 {

inline Program Read(const std::string& text, const ReadOptions& options = {}) {
  return ReadProgram(std::make_shared<const Source>("test.s", text), options);
}

}  // namespace halfwave::rdna2
