#pragma once

// The plain CPU version of each job. It works on texels in linear order, and shares no conversion with the
// executor.

#include "sim/blit/task.h"

namespace halfwave::blit {

// The clear colour, rounded to what the format holds.
std::array<double, 4> StoredColour(const Task& task);

class Reference {
 public:
  Reference(const Task& task, uint64_t seed);

  // Where `image` first differs from what is expected, or nothing. A mean may be a step off, or in FP32
  // a step for each level of its additions; all else must match bit for bit.
  std::optional<std::string> Mismatch(const Array& image) const;

  // Random texels. The source is null for a clear.
  std::shared_ptr<const Array> source;
  std::shared_ptr<const Array> target;
  Array expected;

 private:
  Task task_;
};

// Of a pixel's first sample, in linear order.
uint64_t ByteOf(const rdna2::ImageSpec& image, uint32_t texel_bytes, const Coordinates& pixel);

}  // namespace halfwave::blit
