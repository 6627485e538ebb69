#pragma once

#include "sim/blit/shape.h"

namespace halfwave::blit {

struct Shader {
  std::string listing;                          // The rectangle and the colour are constants in it.
  std::map<std::string, std::string> bindings;  // As JSON, on the buffers "source" and "target".
};

Shader Generate(const Task& task, const Shape& shape);

}  // namespace halfwave::blit
