#pragma once

#include "sim/launch/array.h"
#include "sim/launch/random.h"

namespace halfwave {

// Element i is field.Between(i, least, most) * scale. Integers are whole numbers from `least` up to and
// including `most`.
struct RandomRange {
  RandomField field;
  double least = 0;
  double most = 1;
  double scale = 1;
};

// Fills the array's bytes with elements of `type`.
void FillRandomly(Array& array, DataType type, const RandomRange& range, unsigned threads);

}  // namespace halfwave
