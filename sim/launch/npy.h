#pragma once

#include <string>

#include "sim/launch/array.h"

namespace halfwave {

// NumPy's .npy format: little-endian numbers in C order.
Array ReadNpy(const std::string& path);
// What comes before the array's bytes.
std::string NpyHeader(const Array& array);

}  // namespace halfwave
