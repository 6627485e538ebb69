#pragma once

// Between directions and the faces of a cube, in the order +x, -x, +y, -y, +z, -z.

#include <array>
#include <cmath>
#include <cstdint>

namespace halfwave::rdna2 {

inline constexpr uint32_t kCubeFaces = 6;

// Across, down and outward as a face sees them, or x, y and z.
using Vector3 = std::array<float, 3>;

struct FaceFrame {
  std::array<uint32_t, 3> axis;
  Vector3 sign;
};

inline constexpr std::array<FaceFrame, kCubeFaces> kFaceFrames = {{{{2, 1, 0}, {-1, -1, 1}},
                                                                   {{2, 1, 0}, {1, -1, -1}},
                                                                   {{0, 2, 1}, {1, 1, 1}},
                                                                   {{0, 2, 1}, {1, -1, -1}},
                                                                   {{0, 1, 2}, {1, -1, 1}},
                                                                   {{0, 1, 2}, {-1, -1, -1}}}};

inline Vector3 DirectionOf(uint32_t face, const Vector3& point) {
  Vector3 direction{};
  for (size_t i = 0; i < 3; ++i) direction[kFaceFrames[face].axis[i]] = kFaceFrames[face].sign[i] * point[i];
  return direction;
}

inline Vector3 SeenFrom(uint32_t face, const Vector3& direction) {
  Vector3 point{};
  for (size_t i = 0; i < 3; ++i) point[i] = kFaceFrames[face].sign[i] * direction[kFaceFrames[face].axis[i]];
  return point;
}

inline uint32_t FaceOf(const Vector3& direction) {
  uint32_t major = 0;
  for (uint32_t axis = 1; axis < 3; ++axis) {
    if (std::abs(direction[axis]) > std::abs(direction[major])) major = axis;
  }
  return 2 * major + (direction[major] < 0 ? 1 : 0);
}

}  // namespace halfwave::rdna2
